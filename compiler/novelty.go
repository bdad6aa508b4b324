package compiler

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// IsNovel reports whether one of [TransformerContext.Variants] compiles code in a tree that no
// configuration before it does.
func (c *TransformerContext) IsNovel(tree *syntax.Tree) bool { return c.novel[tree] }

// AnalyzeNovelty analyzes just enough of a variant to resolve its novel files. A module that none of
// those can see has no files in the result, and other files have symbols but no references.
// The context keeps neither the program nor its diagnostics, so its memory is free once it has been used.
func (c *TransformerContext) AnalyzeNovelty() *model.Program {
	modules, trees := c.Graph().Modules, c.trees()
	defer c.Time("analyze variants")()
	needed := make([]bool, len(modules))
	for index, m := range slices.Backward(modules) {
		if needed[index] = needed[index] || slices.ContainsFunc(trees[index], c.IsNovel); needed[index] {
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
	request.Skim = func(file *model.File) bool { return !c.novel[file.Tree] }
	return model.NewProgram(c.frontEnd, request, c.frontEnd.Analyze)
}

// findNovelty tells each variant which of its files, or branches in them, no earlier configuration has.
func (s *survey) findNovelty() {
	type place struct {
		module string
		tree   *syntax.Tree
	}
	// dead has the conditions of each known file's branches that have not been live yet.
	dead := map[place][]module.Condition{}
	for index, c := range append(s.tried[:1:1], s.variants...) {
		novel, config := map[*syntax.Tree]bool{}, c.settled()
		for _, m := range c.Graph().Modules {
			for _, tree := range c.Trees(m) {
				before, known := dead[place{m.ID, tree}]
				if !known {
					before = s.liveness.conditionsIn(tree)
				} else if len(before) == 0 {
					continue
				}
				after := without(before, config)
				if dead[place{m.ID, tree}] = after; index > 0 && (!known || len(after) < len(before)) {
					novel[tree] = true
				}
			}
		}
		if index > 0 {
			c.novel = novel
		}
	}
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
