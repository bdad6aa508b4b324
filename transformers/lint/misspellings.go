package lint

import (
	"maps"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

const codeMisspelledRule diag.Code = "W1914"

// findMisspellings warns of each of some patterns without a match that has a name which the program lacks.
// Matching nothing is no fault by itself: that is what a clean project does.
func findMisspellings(s scope, idle []pattern) diag.List {
	if len(idle) == 0 || !s.isWhole {
		return nil
	}
	known := namesIn(s.ctx.View().Files())
	var warnings diag.List
	for _, p := range idle {
		unknown := slices.DeleteFunc(p.Search.Names(), func(name string) bool { return known[name] })
		if len(unknown) == 0 {
			continue
		}
		warning := diag.New(codeMisspelledRule, source.Span{}, "%s can match nothing: no code has the name `%s`", p.Origin, unknown[0])
		meant, isClose := diag.Closest(unknown[0], slices.Values(slices.Sorted(maps.Keys(known))))
		if isClose {
			warning.Message += "; did you mean `" + meant + "`?"
		}
		warnings = append(warnings, warning)
	}
	return warnings
}

// namesIn returns every name that some files declare or use. A pattern's can be that of a member or of a local.
func namesIn(files []*view.File) map[string]bool {
	names := map[string]bool{}
	for _, file := range files {
		for name := range file.Tree.Nodes(syntax.KindIdent) {
			names[name.Text()] = true
		}
	}
	return names
}
