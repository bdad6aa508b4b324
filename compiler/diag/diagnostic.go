// Package diag defines diagnostics: their codes, their fixes and their explanations.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"ex/compiler/source"
)

// A Code is the stable name of a kind of diagnostic, such as E1007. Warnings start with W.
type Code string

// IsError reports whether a diagnostic with this code fails a run.
func (c Code) IsError() bool { return !strings.HasPrefix(string(c), "W") }

// A Diagnostic says what is wrong, where, why, and how to fix it.
type Diagnostic struct {
	Code    Code
	Span    source.Span
	Message string
	// Why stands under the carets. If it is empty, the code's explanation supplies it.
	Why string
	// Fixes are things to try, best first. If there are none, the code's explanation supplies them.
	Fixes []string
	// Edits, if there are any, carry out the first of the Fixes.
	Edits []source.Edit
	// NeedsReview says that the Edits may not be what the author wants. An editor offers them, and --fix leaves them.
	NeedsReview bool
	Related     []Note
}

// A Note points at another place that bears on a diagnostic.
type Note struct {
	Span    source.Span
	Message string
}

// New returns a diagnostic with a formatted message.
func New(code Code, at source.Span, format string, args ...any) Diagnostic {
	return Diagnostic{Code: code, Span: at, Message: fmt.Sprintf(format, args...)}
}

// Because returns d with a formatted reason.
func (d Diagnostic) Because(format string, args ...any) Diagnostic {
	d.Why = fmt.Sprintf(format, args...)
	return d
}

// Fix returns d with one more formatted fix.
func (d Diagnostic) Fix(format string, args ...any) Diagnostic {
	d.Fixes = append(slices.Clip(d.Fixes), fmt.Sprintf(format, args...))
	return d
}

// FixWith returns d with a first fix that edits carry out. They must keep what the program does, since --fix applies them.
func (d Diagnostic) FixWith(title string, edits ...source.Edit) Diagnostic {
	d.Fixes = slices.Concat([]string{title}, d.Fixes)
	d.Edits = edits
	d.NeedsReview = false
	return d
}

// OfferFix is like [Diagnostic.FixWith], for edits that are made only when a person chooses them.
func (d Diagnostic) OfferFix(title string, edits ...source.Edit) Diagnostic {
	d = d.FixWith(title, edits...)
	d.NeedsReview = true
	return d
}

// See returns d with one more related place.
func (d Diagnostic) See(at source.Span, message string) Diagnostic {
	d.Related = append(slices.Clip(d.Related), Note{at, message})
	return d
}

// String returns the diagnostic on one line.
func (d Diagnostic) String() string {
	if d.Span.File == nil {
		return fmt.Sprintf("%s: %s", d.Code, d.Message)
	}
	return fmt.Sprintf("%s: %s: %s", d.Span.Position(), d.Code, d.Message)
}

// A List is a sequence of diagnostics.
type List []Diagnostic

// HasErrors reports whether any diagnostic is an error.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Code.IsError() })
}

// Sorted returns a copy in order of place, with each diagnostic once.
func (l List) Sorted() List {
	compare := func(a, b Diagnostic) int {
		return cmp.Or(a.Span.Compare(b.Span), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	}
	sorted := slices.Clone(l)
	slices.SortStableFunc(sorted, compare)
	return slices.CompactFunc(sorted, func(a, b Diagnostic) bool { return compare(a, b) == 0 })
}
