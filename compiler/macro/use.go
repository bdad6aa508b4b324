package macro

import (
	"cmp"
	"iter"
	"slices"

	"ex/compiler/internal/macrokit"
	"ex/compiler/syntax"
)

// Nodes returns what Parse pushed for a KindMacro node: its children but for the annotations.
// Callers must not change it.
func Nodes(use syntax.Node) []syntax.NodeID {
	nodes := use.ChildIDs()
	for len(nodes) > 0 && use.Tree.Node(nodes[0]).Kind() == syntax.KindAnnotation {
		nodes = nodes[1:]
	}
	return nodes
}

// OwnTokens yields a use's tokens from its #name on, without those of the macros nested in it.
func OwnTokens(use syntax.Node) iter.Seq2[syntax.TokenID, syntax.Token] {
	return func(yield func(syntax.TokenID, syntax.Token) bool) {
		start := macrokit.NameToken(use)
		var nested []syntax.Node
		use.Walk(func(node syntax.Node) bool {
			found := node != use && node.Kind() == syntax.KindMacro
			if found && node.First() > start {
				nested = append(nested, node)
			}
			return !found
		})
		slices.SortFunc(nested, func(a, b syntax.Node) int { return cmp.Compare(a.First(), b.First()) })
		for id := start; id <= use.Last(); id++ {
			if len(nested) > 0 && id == nested[0].First() {
				id = nested[0].Last()
				nested = nested[1:]
			} else if !yield(id, use.Tree.Tokens[id]) {
				return
			}
		}
	}
}
