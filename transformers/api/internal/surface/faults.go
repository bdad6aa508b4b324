package surface

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/view"
	"ex/transformers/api/internal/listing"
)

// unknownType is how [ex/compiler/model.Type.Canonical] spells a type that is not known.
const unknownType = "_"

// Faults returns the errors that can have kept something out of the listing, or made it wrong: those in loading,
// those in the syntax of any platform's files, and those in the public declarations that have an unknown type or base.
func (s *Surface) Faults() diag.List {
	all := s.Context.View()
	faults := slices.Clone(s.loading)
	var suspects []*view.File
	// vague has the declarations with an unknown type or base, by their files.
	vague := map[*source.File][]source.Span{}
	for _, e := range s.Entries {
		if e.Symbol != nil && !e.Foreign && (hasUnknownType(e) || lacksBase(e.Symbol)) {
			vague[e.At.File] = append(vague[e.At.File], headerOf(e))
		}
	}
	for _, file := range all.OwnFiles() {
		faults = append(faults, file.Tree.Diagnostics...)
		if vague[file.Tree.File] != nil {
			suspects = append(suspects, file)
		}
	}
	if suspects != nil {
		findings, _ := all.Diagnostics(suspects) // a limit only leaves some out
		for _, finding := range findings {
			if slices.ContainsFunc(vague[finding.Span.File], func(header source.Span) bool { return header.Contains(finding.Span) }) {
				faults = append(faults, finding.Diagnostic)
			}
		}
	}
	return slices.DeleteFunc(faults, func(d diag.Diagnostic) bool { return !d.Code.IsError() }).Sorted()
}

func hasUnknownType(e *listing.Entry) bool {
	isUnknown := func(text string) bool {
		return strings.Contains(text, unknownType) && slices.Contains(listing.Words(text), unknownType)
	}
	return isUnknown(e.Type) || slices.ContainsFunc(e.Params, func(param listing.Param) bool { return isUnknown(param.Type) })
}

// lacksBase reports whether a type has fewer bases than are written, as when one is not found or leads back to it.
func lacksBase(symbol *model.Symbol) bool {
	return symbol.Kind.IsType() && len(symbol.Bases()) < symbol.Node().Bases().Len()
}

// headerOf returns a declaration without its body.
func headerOf(e *listing.Entry) source.Span {
	header := e.Symbol.Node().Span()
	if body := e.Symbol.Node().Body(); body.Exists() {
		header.End = body.Span().Start
	}
	return header
}
