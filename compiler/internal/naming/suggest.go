package naming

import (
	"iter"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/source"
)

// Suggest returns d with a "did you mean" fix, if a candidate is close to name.
// If d points at the name, or at code that ends in it, the fix has an edit, which needs review.
func Suggest(d diag.Diagnostic, name string, candidates iter.Seq[string]) diag.Diagnostic {
	best, found := diag.Closest(name, candidates)
	if !found {
		return d
	}
	title := "did you mean `" + best + "`?"
	if d.Span.File == nil || len(d.Edits) > 0 || !strings.HasSuffix(d.Span.Text(), name) {
		return d.Fix("%s", title)
	}
	misspelled := d.Span.File.Span(d.Span.End-uint32(len(name)), d.Span.End)
	return d.OfferFix(title, source.Edit{Span: misspelled, Text: best})
}
