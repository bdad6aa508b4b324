// Package survey reads from Chemical's syntax what code can depend on. It mirrors the lookups of package check,
// and a property test of package view holds the two together.
package survey

import (
	"cmp"
	"iter"
	"slices"

	"ex/compiler/internal/chemical/condition"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/variability"
	"ex/compiler/macro"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A Surveyor implements [variability.Surveyor].
type Surveyor struct {
	names *intern.Table
	// own are the transformer's macros.
	own []macro.Macro
}

// New returns the surveyor for a transformer with the given macros of its own.
func New(names *intern.Table, own []macro.Macro) *Surveyor { return &Surveyor{names, own} }

// An arm is one `if` of a compile-time chain.
type arm struct {
	node syntax.Node
	// taken is where its condition is true.
	taken module.Condition
}

// armsOf returns the arms of a chain, and reports whether the configuration alone decides all their conditions.
// If it does not, the checker may look at every arm, so none of the conditions counts.
func armsOf(chain syntax.Node) (arms []arm, closed bool) {
	closed = true
	for node := chain; node.Kind() == syntax.KindIf; node = node.Else() {
		taken, known := condition.Of(node.Condition())
		arms = append(arms, arm{node, taken})
		closed = closed && known
	}
	return arms, closed
}

func isCompileTimeIf(node syntax.Node) bool {
	return node.Kind() == syntax.KindIf && node.Has(syntax.FlagComptime)
}

// Branches implements [variability.Surveyor].
func (*Surveyor) Branches(tree *syntax.Tree) []variability.Branch {
	var branches []variability.Branch
	followers := map[syntax.Node]bool{}
	// The first `if` of a chain has the highest index.
	for _, chain := range slices.Backward(slices.Collect(compileTimeIfs(tree))) {
		if followers[chain] {
			continue
		}
		arms, closed := armsOf(chain)
		for _, each := range arms {
			followers[each.node] = true
			then := variability.Branch{Node: each.node.Then(), Condition: each.taken}
			otherwise := variability.Branch{Node: each.node.Else(), Condition: each.taken.Not()}
			if !closed {
				then = variability.Branch{Node: then.Node, DecidedBy: each.node.Condition()}
				otherwise = variability.Branch{Node: otherwise.Node, DecidedBy: each.node.Condition()}
			}
			branches = append(branches, then, otherwise)
		}
	}
	branches = slices.DeleteFunc(branches, func(b variability.Branch) bool { return !b.Node.Exists() })
	slices.SortFunc(branches, func(a, b variability.Branch) int {
		return cmp.Or(cmp.Compare(a.Node.First(), b.Node.First()), cmp.Compare(b.Node.ID, a.Node.ID))
	})
	return branches
}

func compileTimeIfs(tree *syntax.Tree) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for node := range tree.Nodes(syntax.KindIf) {
			if isCompileTimeIf(node) && !yield(node) {
				return
			}
		}
	}
}
