package compiler

import (
	"cmp"

	"ex/compiler/module"
)

// A Change says how a derived context differs. The zero Change only loads the graph again.
type Change struct {
	// Config, if set, is another configuration.
	Config *module.Config
	// Target, if set, is the absolute path of another target in the same language, such as a plugin's script.
	Target string
	// Texts replace the decoded text of the files with these real paths.
	Texts map[string]string
	// FilesOf, if set, is a related context whose texts, trees and folder listings are taken in place of this one's.
	FilesOf *TransformerContext
}

// Derive returns a context that shares every unchanged tree with c. It also shares the analysis of each module
// that no change reaches and that cannot tell the two configurations apart.
// The new context has diagnostics of its own, which the run does not print.
func (c *TransformerContext) Derive(change Change) *TransformerContext { return c.derive(change, nil) }

// derive also reads the files with the stale real paths from disk again.
func (c *TransformerContext) derive(change Change, stale []string) *TransformerContext {
	job := c.job
	job.Target = cmp.Or(change.Target, job.Target)
	if change.Config != nil {
		job.Config = *change.Config
	}
	derived := newContext(c.run, job, c.frontEnd, c.names, cmp.Or(change.FilesOf, c).files.with(change.Texts, stale), c.remotes)
	if change.FilesOf != nil {
		derived.paths = change.FilesOf.paths
	}
	return derived
}
