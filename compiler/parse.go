package compiler

import (
	"sync"
	"sync/atomic"

	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// A parsing is the parse phase under way. Its files can be asked for one by one, in any order and more than once.
type parsing struct {
	ctx   *TransformerContext
	parse func(*module.Module, module.File) *syntax.Tree
	files []pendingTree
	// starts has the place in files of each module's first.
	starts []int
	done   atomic.Int64
	stop   func()
}

type pendingTree struct {
	module *module.Module
	file   *module.File
	once   sync.Once
	tree   *syntax.Tree
}

func (c *TransformerContext) startParsing(parse func(*module.Module, module.File) *syntax.Tree) *parsing {
	modules := c.Graph().Modules
	p := &parsing{ctx: c, parse: parse, starts: make([]int, len(modules)+1), stop: c.Time("parse")}
	for index, m := range modules {
		p.starts[index+1] = p.starts[index] + len(m.Files)
	}
	p.files = make([]pendingTree, p.starts[len(modules)])
	for index, m := range modules {
		for i := range m.Files {
			p.files[p.starts[index]+i].module = m
			p.files[p.starts[index]+i].file = &m.Files[i]
		}
	}
	return p
}

// treeOf returns the tree of one of a module's files.
func (c *TransformerContext) treeOf(m *module.Module, index int) *syntax.Tree {
	if c.job.Host.Progress == nil && c.job.Host.Timing == nil {
		return c.tree(m.Files[index]) // nobody follows the phase, so its files need not be counted
	}
	return c.parsing().treeOf(m, index)
}

func (c *TransformerContext) fullTree(_ *module.Module, file module.File) *syntax.Tree {
	return c.tree(file)
}

func (p *parsing) treeOf(m *module.Module, index int) *syntax.Tree {
	return p.tree(p.starts[m.Index] + index)
}

func (p *parsing) tree(index int) *syntax.Tree {
	pending := &p.files[index]
	pending.once.Do(func() {
		pending.tree = p.parse(pending.module, *pending.file)
		done := int(p.done.Add(1))
		p.ctx.Progress("parsing", done, len(p.files))
		if done == len(p.files) {
			p.stop()
		}
	})
	return pending.tree
}

// parse finishes the phase, and reports its diagnostics.
func (c *TransformerContext) parse() [][]*syntax.Tree {
	c.isParsed.Store(true)
	p, modules := c.parsing(), c.Graph().Modules
	all := make([]*syntax.Tree, len(p.files))
	parallel.Each(len(all), func(index int) { all[index] = p.tree(index) })
	trees := make([][]*syntax.Tree, len(modules))
	for index, m := range modules {
		trees[index] = all[p.starts[index]:p.starts[index+1]:p.starts[index+1]]
		for _, tree := range trees[index] {
			c.Report(c.reportOrTolerate(m, tree, tree.Diagnostics)...)
		}
	}
	return trees
}
