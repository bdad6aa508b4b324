package compiler

import (
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A novelty is how much of a file a variant is the first to compile.
type novelty uint8

const (
	nothingNew novelty = iota
	newBranches
	newFile
)

// IsNovel reports whether one of [TransformerContext.Variants] compiles code in a tree that no
// configuration before it does.
func (c *TransformerContext) IsNovel(tree *syntax.Tree) bool { return c.novel[tree] != nothingNew }

// IsNovelAt reports whether a node may hold or lie in such code. Any other is in an earlier configuration too.
func (c *TransformerContext) IsNovelAt(node syntax.Node) bool {
	found := c.novel[node.Tree]
	return found == newFile || found == newBranches && c.surveyed.touchesBranch(node)
}

// findNovelty tells each variant which of its files, or branches in them, no earlier configuration has.
func (s *survey) findNovelty() {
	type place struct {
		module string
		tree   *syntax.Tree
	}
	// dead has the conditions of each known file's branches that have not been live yet.
	dead, undecided := map[place][]module.Condition{}, map[*syntax.Tree]bool{}
	for index, c := range append(s.tried[:1:1], s.variants...) {
		novel, config := map[*syntax.Tree]novelty{}, c.settled()
		for _, m := range c.Graph().Modules {
			for _, tree := range c.Trees(m) {
				before, known := dead[place{m.ID, tree}]
				if !known {
					before, undecided[tree] = s.liveness.conditionsIn(tree), len(s.variants) > 0 && s.liveness.declaresByAnalysis(tree)
				} else if len(before) == 0 && !undecided[tree] {
					continue
				}
				after := without(before, config)
				dead[place{m.ID, tree}] = after
				if !known || undecided[tree] {
					novel[tree] = newFile
				} else if len(after) < len(before) {
					novel[tree] = max(novel[tree], newBranches)
				}
			}
		}
		if index > 0 {
			c.novel, c.surveyed = novel, &s.liveness
		}
	}
}

// declaresByAnalysis reports whether a tree has declarations under a condition that only analysis can decide,
// such as a constant. Those may differ in any configuration.
func (l *Liveness) declaresByAnalysis(tree *syntax.Tree) (found bool) {
	tree.Root().Walk(func(node syntax.Node) bool {
		kind := node.Kind()
		found = found || kind == syntax.KindIf && !l.startsBranch(node.Then())
		_, isType := syntax.As[syntax.TypeDecl](node)
		return !found && (kind.HoldsDeclarations() || isType)
	})
	return found
}

// conditionsIn returns the conditions of a tree's branches.
func (l *Liveness) conditionsIn(tree *syntax.Tree) []module.Condition {
	var conditions []module.Condition
	for _, stretch := range l.branches[tree] {
		if stretch.branch != nil {
			conditions = append(conditions, stretch.branch.Condition)
		}
	}
	return module.Distinct(conditions)
}
