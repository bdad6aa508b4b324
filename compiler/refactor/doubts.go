package refactor

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// The reasons for doubts.
const (
	deadReason   = "no configuration reaches this code"
	pluginReason = "a plugin can put a name into the code that it generates"
)

// couldMean reports whether a name that means nothing in any configuration stands where it could mean the symbol.
func couldMean(o site, symbol *model.Symbol) bool {
	parent := o.node.Parent()
	isSelected := parent.Name() == o.node && (parent.Kind() == syntax.KindMember || parent.Kind() == syntax.KindFieldInit)
	switch {
	case parent.Kind() == syntax.KindForeign && symbol.Kind == model.Field && o.isLive():
		return false // an attribute or a prop of another component
	case isProp(symbol):
		return parent.Kind() == syntax.KindForeign
	case symbol.Is(model.Local):
		scope := symbol.File.Enclosing(symbol.Node())
		return !isSelected && o.node.Tree == symbol.File.Tree && (scope == nil || scope.Node().Contains(o.node))
	case isSelected && symbol.Owner() == nil && o.isLive():
		return false
	case symbol.Visibility == model.Private:
		return o.node.Tree == symbol.File.Tree
	}
	return true
}

func unresolvedUse(o site, name string) diag.Diagnostic {
	if !o.isLive() {
		return mayBeUse(o.node.Span(), name, deadReason)
	}
	return mayBeUse(o.node.Span(), name, "analysis cannot tell what it means")
}

func mayBeUse(at source.Span, name, reason string) diag.Diagnostic {
	return diag.New(UnreachedCode, at, "this may be a use of `%s`, and is not changed", name).Because("%s", reason)
}

// outsideUses lists the symbol's name in scripts, in unused files, in code that does not parse and in the strings of plugins.
func (r *step) outsideUses(symbol *model.Symbol) (doubts diag.List) {
	if symbol.Is(model.Local) || symbol.Visibility == model.Private {
		return unparsedUsesNear(symbol)
	}
	targets := r.session.Targets()
	isInTarget := func(tree *syntax.Tree) bool {
		return slices.ContainsFunc(targets[0].Files, func(file *view.File) bool { return file.Tree == tree })
	}
	if isInTarget(symbol.File.Tree) {
		for _, plugin := range targets[1:] {
			for _, file := range plugin.Files {
				for text := range quoted(file.Tree, symbol.Name) {
					if !isInTarget(file.Tree) {
						doubts = append(doubts, mayBeUse(text.Span(), symbol.Name, pluginReason))
					}
				}
			}
		}
	}
	return append(doubts, r.outsideNames(symbol.Name)...)
}

// unparsedUsesNear lists the name of a local or private symbol in the code that does not parse and could see it.
func unparsedUsesNear(symbol *model.Symbol) (doubts diag.List) {
	tree := symbol.File.Tree
	if !tree.Diagnostics.HasErrors() {
		return nil
	}
	scope := tree.Root()
	if enclosing := symbol.File.Enclosing(symbol.Node()); enclosing != nil && symbol.Is(model.Local) {
		scope = enclosing.Node()
	}
	for _, at := range unparsedIn(tree, []string{symbol.Name}) {
		if scope.Span().Contains(at) {
			doubts = append(doubts, mayBeUse(at, symbol.Name, unparsedReason))
		}
	}
	return doubts
}

func (r *step) outsideNames(word string) (doubts diag.List) {
	for _, at := range r.current().unparsed(word) {
		doubts = append(doubts, mayBeUse(at, word, unparsedReason))
	}
	for _, file := range r.outsideFiles() {
		for name := range spelled(file.tree, word) {
			doubts = append(doubts, mayBeUse(name.Span(), word, file.reason()))
		}
	}
	return doubts
}
