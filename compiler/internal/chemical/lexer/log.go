package lexer

import "ex/compiler/diag"

// A Log holds a file's diagnostics, up to [MaxDiagnostics] errors and as many warnings.
type Log struct {
	Diagnostics      diag.List
	errors, warnings int
}

// Accepts reports whether there is room for a diagnostic with the given code.
func (l *Log) Accepts(code diag.Code) bool {
	if code.IsError() {
		return l.errors <= MaxDiagnostics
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
			d = diag.New(LimitExceeded, d.Span, "this file has more than the limit of %d syntax errors", MaxDiagnostics).
				Because("no more are shown").Fix("Fix the first errors, or check that this is a Chemical file.")
		}
	}
	l.Diagnostics = append(l.Diagnostics, d)
}

// HasErrors reports whether an error was added.
func (l *Log) HasErrors() bool { return l.errors > 0 }

// Full reports whether there were too many errors.
func (l *Log) Full() bool { return l.errors > MaxDiagnostics }
