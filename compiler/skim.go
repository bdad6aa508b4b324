package compiler

import (
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// The diagnostics of the target's own code do not depend on the bodies in its dependencies, but for generic ones. So if they
// are all that is asked of a program, they come from a twin of it in which the others need not even be parsed.
// No tree or symbol of that twin reaches a transformer.

// A skimmingFrontEnd can leave the bodies out of a tree.
type skimmingFrontEnd interface {
	// NewParsers is like NewParser, with a second function that skims. The two share their buffers.
	NewParsers() (parse, skim func(*source.File) *syntax.Tree)
}

// programToCheck returns the program whose diagnostics are the context's.
func (c *TransformerContext) programToCheck() *analysis.Program {
	program := c.program()
	if _, canSkim := c.frontEnd.(skimmingFrontEnd); !canSkim || program.HasStarted() || c.isParsed.Load() || c.hasReplacers() {
		return program
	}
	return analysis.New(c.newRequest(c.startParsing(c.skimmedTree).treeOf))
}

// skimmedTree returns a file's tree, without bodies if the module is a dependency.
func (c *TransformerContext) skimmedTree(m *module.Module, file module.File) *syntax.Tree {
	if !loading.IsDependency(m.Origin) {
		return c.tree(file)
	}
	entry := c.files.entry(file.Path)
	entry.skimOnce.Do(func() {
		c.withWorker(file, func(worker *fileWorker) { entry.skimmed = entry.parse(file, worker.skim) })
	})
	return entry.skimmed
}
