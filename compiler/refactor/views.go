package refactor

import (
	"cmp"
	"slices"
	"strings"

	"ex/compiler/edit"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/refactor/internal/pattern"
	"ex/compiler/syntax"
)

// viewsFor returns the first view, and the others only if they hold code that it leaves out and that may
// match. Analyzing them is most of what a search costs.
func (r *Refactorer) viewsFor(p *pattern.Pattern) ([]edit.View, error) {
	views := r.session.Views()
	first, words := views[0].Program(), p.Words()
	holders := map[*syntax.Tree][]int{}
	var trees []*syntax.Tree
	hasAlias := false
	for index, view := range views {
		hasAlias = hasAlias || slices.ContainsFunc(view.Context.Graph().Modules, func(m *module.Module) bool { return importsUnderAlias(m, words) })
		for _, tree := range view.Context.Parse() {
			if holders[tree] == nil {
				trees = append(trees, tree)
			}
			holders[tree] = append(holders[tree], index)
		}
	}
	hasAlias = hasAlias || len(views) > 1 && slices.ContainsFunc(trees, func(tree *syntax.Tree) bool { return declaresAlias(tree, words) })
	wanted, errs := make([][]int, len(trees)), make([]error, len(trees))
	parallel.Each(len(trees), func(index int) {
		tree := trees[index]
		file := first.File(tree.File.Path)
		if !r.session.Editable(tree.File.Path) || file != nil && file.Dead() == nil {
			return
		}
		var candidates []*pattern.Match
		candidates, errs[index] = p.Candidates(tree)
		if hasAlias || slices.ContainsFunc(candidates, func(m *pattern.Match) bool { return file == nil || file.IsDead(m.First()) }) {
			wanted[index] = holders[tree]
		}
	})
	needed := slices.Compact(slices.Sorted(slices.Values(append(slices.Concat(wanted...), 0))))
	chosen := make([]edit.View, len(needed))
	for position, index := range needed {
		chosen[position] = views[index]
	}
	return chosen, cmp.Or(errs...)
}

func importsUnderAlias(m *module.Module, words []string) bool {
	return slices.ContainsFunc(m.Imports, func(imported module.Import) bool {
		return slices.ContainsFunc(imported.Items, func(item module.ImportItem) bool {
			return item.Alias != "" && slices.Contains(words, item.Path[len(item.Path)-1])
		})
	})
}

// declaresAlias reports whether a tree may give another name to something that is named by one of the words.
func declaresAlias(tree *syntax.Tree, words []string) bool {
	mentions := func(text string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
	}
	if !mentions(tree.File.Text) {
		return false
	}
	for _, kind := range []syntax.Kind{syntax.KindAliasDecl, syntax.KindExport} {
		for node := range tree.Nodes(kind) {
			if (kind == syntax.KindAliasDecl || node.Alias().Exists()) && mentions(node.Value().Text()) {
				return true
			}
		}
	}
	return false
}
