package refactor

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// deadReason explains a doubt about code that no view has live.
const deadReason = "no configuration reaches this code"

// couldMean reports whether a name that means nothing in any view stands where it could mean the symbol.
func couldMean(o occurrence, symbol member) bool {
	parent := o.name.Parent()
	isSelected := parent.Name() == o.name && (parent.Kind() == syntax.KindMember || parent.Kind() == syntax.KindFieldInit)
	switch {
	case parent.Kind() == syntax.KindForeign && symbol.Kind == model.Field && o.file.analysisOf(o.name) != nil:
		return false // an attribute or a prop of another component
	case isProp(symbol.Symbol):
		return parent.Kind() == syntax.KindForeign
	case symbol.Is(model.Local):
		scope := symbol.File.Enclosing(symbol.Node())
		return !isSelected && o.name.Tree == symbol.File.Tree && (scope == nil || scope.Node().Contains(o.name))
	case isSelected && symbol.Owner() == nil && o.file.analysisOf(o.name) != nil:
		return false
	case symbol.Visibility == model.Private:
		return o.name.Tree == symbol.File.Tree
	}
	return true
}

func unresolvedUse(o occurrence, name string) diag.Diagnostic {
	if o.file.analysisOf(o.name) == nil {
		return mayBeUse(o.name.Span(), name, deadReason)
	}
	return mayBeUse(o.name.Span(), name, "analysis cannot tell what it means")
}

func mayBeUse(at source.Span, name, reason string) diag.Diagnostic {
	return diag.New(UnreachedCode, at, "this may be a use of `%s`, and is not renamed", name).Because("%s", reason)
}

// outsideUses lists the symbol's name in scripts, in unused files and in the strings of plugins.
func (r *step) outsideUses(files []*covered, symbol member) (doubts diag.List) {
	if symbol.Is(model.Local) || symbol.Visibility == model.Private {
		return nil
	}
	if slices.ContainsFunc(files, func(c *covered) bool { return c.tree == symbol.File.Tree && !c.isPlugin }) {
		for _, c := range files {
			if !c.isPlugin {
				continue
			}
			for text := range quoted(c.tree, symbol.Name) {
				doubts = append(doubts, mayBeUse(text.Span(), symbol.Name, "a plugin can put a name into the code that it generates"))
			}
		}
	}
	return append(doubts, r.outsideNames(symbol.Name)...)
}

func (r *step) outsideNames(word string) (doubts diag.List) {
	for _, file := range r.outsideFiles() {
		for name := range spelled(file.tree, word) {
			doubts = append(doubts, mayBeUse(name.Span(), word, file.reason()))
		}
	}
	return doubts
}
