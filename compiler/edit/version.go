package edit

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/evaluation"
	"ex/compiler/module"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// versionErrors returns an error for each changed file that would have syntax of the language's newest version,
// if no file of the program or its libraries had any. The user's compiler may be too old to read it.
func (s *Session) versionErrors() (found diag.List) {
	rules := evaluation.RulesOf(s.ctx.Language())
	for _, target := range s.current {
		for _, file := range target.Files {
			if s.files[file.Tree.File.Path] == nil {
				continue
			}
			if node := firstNewer(rules, file.Tree); node.Exists() {
				found = append(found, diag.New(newerSyntax, node.Span(), "the change would need a newer compiler, for %s", rules.NewerSyntax(node)))
			}
		}
	}
	hasNewer := func(file *view.File) bool {
		return file.Module.Origin != module.Embedded && firstNewer(rules, file.Tree).Exists()
	}
	isNewer := func(target Target) bool { return slices.ContainsFunc(target.Files, hasNewer) }
	if found == nil || slices.ContainsFunc(s.original, isNewer) {
		return nil
	}
	return found
}

// firstNewer returns a node that only the newest version of the language has. It is absent if there is none.
func firstNewer(rules evaluation.Rules, tree *syntax.Tree) syntax.Node {
	for id := 1; id < tree.Size(); id++ {
		if node := tree.Node(syntax.NodeID(id)); rules.NewerSyntax(node) != "" {
			return node
		}
	}
	return tree.Node(0)
}
