package compiler

import (
	"sort"

	"ex/compiler/module"
	"ex/compiler/syntax"
)

// Liveness says in which configurations each piece of a program is compiled.
type Liveness struct {
	modules  map[string]module.Condition
	files    map[string]module.Condition
	branches map[*syntax.Tree][]stretch
}

// A stretch is the tokens from first up to the next stretch, which are all live together.
type stretch struct {
	first syntax.TokenID
	// branch is the innermost one around them, or nil.
	branch *nestedBranch
}

type nestedBranch struct {
	module.Branch
	outer *nestedBranch
}

// Liveness returns the conditions of all the code in [TransformerContext.Configurations].
func (c *TransformerContext) Liveness() *Liveness { return &c.survey().liveness }

func newLiveness() Liveness {
	return Liveness{map[string]module.Condition{}, map[string]module.Condition{}, map[*syntax.Tree][]stretch{}}
}

// OfModule returns when the graph has a module.
func (l *Liveness) OfModule(m *module.Module) module.Condition { return l.modules[m.ID] }

// OfFile returns when the graph has the file with the given real path.
func (l *Liveness) OfFile(path string) module.Condition { return l.files[path] }

// HasBranches reports whether a part of a file is compiled only under some condition.
func (l *Liveness) HasBranches(tree *syntax.Tree) bool { return len(l.branches[tree]) > 0 }

// Of returns when a node is compiled: when its file is in the graph, and each branch around it is taken.
func (l *Liveness) Of(node syntax.Node) module.Condition {
	condition, stretches := l.OfFile(node.Tree.File.Path), l.branches[node.Tree]
	after := stretchAfter(stretches, node.First())
	if after == 0 {
		return condition
	}
	for branch := stretches[after-1].branch; branch != nil; branch = branch.outer {
		if branch.Node.Contains(node) {
			return condition.And(branch.Condition)
		}
	}
	return condition
}

// touchesBranch reports whether a node lies in a branch or holds one.
func (l *Liveness) touchesBranch(node syntax.Node) bool {
	stretches := l.branches[node.Tree]
	after := stretchAfter(stretches, node.First())
	return after > 0 && stretches[after-1].branch != nil || after < len(stretches) && stretches[after].first <= node.Last()
}

// startsBranch reports whether a node is one of the branches.
func (l *Liveness) startsBranch(node syntax.Node) bool {
	stretches := l.branches[node.Tree]
	after := stretchAfter(stretches, node.First())
	return after > 0 && stretches[after-1].branch != nil && stretches[after-1].branch.Node == node
}

func stretchAfter(stretches []stretch, token syntax.TokenID) int {
	return sort.Search(len(stretches), func(i int) bool { return stretches[i].first > token })
}

// add widens the conditions by those of one more configuration's graph.
func (l *Liveness) add(graph *module.Graph) {
	for _, m := range graph.Modules {
		module.Widen(l.modules, m.ID, graph.ModuleConditions[m.ID])
		for _, file := range m.Files {
			module.Widen(l.files, file.Path, graph.FileConditions[file.Path])
		}
	}
}

// nest cuts a file into stretches, so that finding the branch around a token is one search at any depth.
func nest(branches []module.Branch) []stretch {
	var stretches []stretch
	var open *nestedBranch
	leave := func() {
		stretches, open = append(stretches, stretch{open.Node.Last() + 1, open.outer}), open.outer
	}
	for _, branch := range branches {
		for open != nil && !open.Node.Contains(branch.Node) {
			leave()
		}
		open = &nestedBranch{branch, open}
		stretches = append(stretches, stretch{branch.Node.First(), open})
	}
	for open != nil {
		leave()
	}
	return stretches
}
