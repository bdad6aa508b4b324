package parsekit

import (
	"strings"

	"ex/compiler/diag"
)

// MaxDiagnostics is the number of errors, and of warnings, that are reported for one file.
const MaxDiagnostics = 100

// A Log holds a file's diagnostics, up to [MaxDiagnostics] errors and as many warnings.
// Putting back a copy of a Log takes back what was added since.
type Log struct {
	Diagnostics diag.List

	limitCode        diag.Code
	language         string
	errors, warnings int
}

// NewLog returns an empty log for a file in a language. One error too many is reported with limitCode.
func NewLog(language string, limitCode diag.Code) Log {
	return Log{language: language, limitCode: limitCode}
}

// Accepts reports whether there is room for a diagnostic with the given code.
func (l *Log) Accepts(code diag.Code) bool {
	if code.IsError() {
		return !l.Full()
	}
	return l.warnings < MaxDiagnostics
}

// Add adds a diagnostic if there is room. In place of the first error too many, it says so.
func (l *Log) Add(d diag.Diagnostic) {
	switch {
	case !l.Accepts(d.Code):
		return
	case !d.Code.IsError():
		l.warnings++
	default:
		l.errors++
		if l.Full() {
			d = diag.New(l.limitCode, d.Span, "this file has more than the limit of %d syntax errors", MaxDiagnostics).
				Because("no more are shown").
				Fix("Fix the first errors, or check that this file is %s source.", l.language)
		}
	}
	l.Diagnostics = append(l.Diagnostics, d)
}

// Close makes the log full, after an error from which any other would only follow.
func (l *Log) Close() { l.errors = MaxDiagnostics + 1 }

// HasErrors reports whether an error was added.
func (l *Log) HasErrors() bool { return l.errors > 0 }

// Errors returns how many errors were added.
func (l *Log) Errors() int { return l.errors }

// Full reports whether the log takes no more errors.
func (l *Log) Full() bool { return l.errors > MaxDiagnostics }

// BlameEncoding returns only the first error about a NUL byte if there is one, since the others then follow from it.
func BlameEncoding(diagnostics diag.List) diag.List {
	for _, d := range diagnostics {
		if d.Code.IsError() && d.Span.File != nil && strings.HasPrefix(d.Span.Text(), "\x00") {
			return diag.List{d.Because("a file with NUL bytes is binary, or UTF-16 without a byte order mark").
				Fix("save it as UTF-8").Fix("if it is no source, move it or give it another ending")}
		}
	}
	return diagnostics
}
