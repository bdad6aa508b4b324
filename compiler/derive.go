package compiler

import (
	"cmp"

	"ex/compiler/module"
)

// A Change says how a derived context differs. With the zero Change, only its diagnostics are its own.
type Change struct {
	// Config, if set, is another configuration.
	Config *module.Config
	// Target, if set, is the absolute path of another target in the same language, such as a plugin's script.
	Target string
	// Args, if set, take the place of the job's.
	Args []string
	// Texts replace the decoded text of the files with these real paths. One that is not on disk is seen as a new file.
	Texts map[string]string
	// Removed are the real paths of files that are taken to be gone, with the folders that they leave empty.
	Removed []string
	// FilesOf, if set, is a related context whose texts, trees and folder listings are taken in place of this one's.
	FilesOf *TransformerContext
}

// Derive returns a context that shares every unchanged tree with c. It also shares the analysis of each module
// that no change reaches and that cannot tell the two configurations apart.
// The new context has diagnostics of its own, which the run does not print.
func (c *TransformerContext) Derive(change Change) *TransformerContext {
	files := cmp.Or(change.FilesOf, c).files
	if len(change.Texts) > 0 || len(change.Removed) > 0 {
		files = files.with(change.Texts, nil)
		files.remove(change.Removed)
	}
	return c.derive(change, files)
}

func (c *TransformerContext) derive(change Change, files *fileCache) *TransformerContext {
	job := c.job
	job.Target = cmp.Or(change.Target, job.Target)
	if change.Args != nil {
		job.Args = change.Args
	}
	if change.Config != nil {
		job.Config = *change.Config
	}
	derived := newContext(c.run, job, c.frontEnd, c.names, files, c.remotes)
	if change.FilesOf != nil && files == change.FilesOf.files {
		derived.paths = change.FilesOf.paths
	} else if files == c.files && (change.Config != nil || change.Target == "") { // both see one state of the folders
		derived.paths = c.paths
	}
	return derived
}
