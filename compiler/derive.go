package compiler

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A Change says how a derived context differs. The zero Change only loads the graph again.
type Change struct {
	// Config, if set, is another configuration.
	Config *module.Config
	// Remainder, with Config, limits analysis to the code that this context's configuration leaves out.
	// Every declaration gets its symbol, but other code may have no references and no types.
	Remainder bool
	// Only, if set, limits analysis in the same way to the bodies that it selects. Goroutines call it at once.
	Only func(file *model.File, body syntax.Node) bool
	// Target, if set, is the absolute path of another target in the same language, such as a plugin's script.
	Target string
	// Texts replace the decoded text of the files with these real paths.
	Texts map[string]string
	// Stale are the real paths of files to read from disk again.
	Stale []string
	// FilesOf, if set, is a related context whose texts, trees and folder listings are taken in place of this one's.
	FilesOf *TransformerContext
}

// Derive returns a context that shares every unchanged tree with c. If c has been analyzed in the same
// configuration, it also shares the analysis of each module that no change reaches.
// The new context has diagnostics of its own, which the run does not print.
func (c *TransformerContext) Derive(change Change) *TransformerContext {
	job := c.job
	job.Target = cmp.Or(change.Target, job.Target)
	if change.Config != nil {
		job.Config = *change.Config
	}
	derived := newContext(c.run, job, c.frontEnd, c.names, cmp.Or(change.FilesOf, c).files.with(change.Texts, change.Stale), c.remotes)
	if !c.hasReplacers() {
		derived.only = change.Only
	}
	if change.FilesOf != nil {
		derived.paths = change.FilesOf.paths
	}
	derived.earlier.graph = c.loaded.Load()
	if job.Config.Equal(c.job.Config) {
		derived.earlier.program = c.checked.Load()
		if derived.earlier.program != nil {
			derived.earlier.config = c.settled()
		}
	} else if change.Remainder && !c.hasReplacers() { // a Replacer can ask about any code
		derived.earlier.base = c.program
	}
	return derived
}

// unchangedUnit returns the earlier analysis of a module, if nothing that it depends on has changed.
func (c *TransformerContext) unchangedUnit(m *module.Module, trees []*syntax.Tree, imports []*model.Unit) *model.Unit {
	if c.earlier.program == nil || m.Index >= len(c.earlier.program.Units) || !c.earlier.config.Equal(c.settled()) {
		return nil
	}
	unit := c.earlier.program.Units[m.Index]
	sameTree := func(file *model.File, tree *syntax.Tree) bool { return file.Tree == tree }
	if unit.Module != m || !slices.Equal(unit.Imports, imports) || !slices.EqualFunc(unit.Files, trees, sameTree) {
		return nil
	}
	return unit
}
