package compiler

import (
	"slices"

	"ex/compiler/model"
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

// AnalyzeNovelty analyzes just enough of a variant to resolve its novel code. A module that none of
// it can see has no files in the result. Other files have no references, and may lack the functions that it does not name.
// The context keeps neither the program nor its diagnostics, so its memory is free once it has been used.
func (c *TransformerContext) AnalyzeNovelty() *model.Program {
	modules, trees := c.Graph().Modules, c.trees()
	defer c.Time("analyze variants")()
	needed := make([]bool, len(modules))
	for index, m := range slices.Backward(modules) {
		needed[index] = needed[index] || slices.ContainsFunc(trees[index], c.IsNovel)
		if needed[index] {
			for _, imported := range m.Imports {
				needed[imported.Module.Index] = true
			}
		}
	}
	units := make([]*model.Unit, len(modules))
	for index, m := range modules {
		if imports := importedUnits(m, units); needed[index] {
			units[index] = newUnit(m, imports)
		} else {
			units[index] = &model.Unit{Module: m, Imports: imports}
		}
	}
	request := model.Request{Units: units, Config: c.settled(), Names: c.names, Tree: c.parsing().treeOf, IgnoreTypes: c.job.IgnoreTypes}
	request.Skim = func(file *model.File) bool { return !c.IsNovel(file.Tree) }
	request.Only = func(_ *model.File, body syntax.Node) bool { return c.IsNovelAt(body) || holdsCompileTimeIf(body) }
	return model.NewProgram(c.frontEnd, request, c.frontEnd.Analyze)
}

// holdsCompileTimeIf reports whether code may take another branch by a condition that only analysis can decide.
func holdsCompileTimeIf(code syntax.Node) (found bool) {
	code.Walk(func(node syntax.Node) bool {
		found = found || node.Kind() == syntax.KindIf && node.Has(syntax.FlagComptime)
		return !found
	})
	return found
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
