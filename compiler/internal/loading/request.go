// Package loading is what the front ends share to build a module graph: a view of the disk, the listing of
// source folders, the search for the libraries, and the steps that finish a graph.
package loading

import (
	"context"

	"ex/compiler/internal/intern"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/internal/gitcache"
)

// A Request asks a front end for a target's graph.
type Request struct {
	Context context.Context
	// Target is the absolute path of a manifest, a script, a source file or a folder.
	Target string
	Config module.Config
	// Libs is the libraries folder, if one was given.
	Libs    string
	Args    map[string]string
	Offline bool
	// Remotes is shared by related contexts, so that all see one revision of a branch.
	Remotes *gitcache.Cache
	// Paths is the view of the disk.
	Paths *Paths
	// Progress, if set, is told how far slow work has come.
	Progress func(task string, done, total int)

	Names *intern.Table
	// Read and Parse go through the context, so they see replaced text and work once per file.
	Read  func(path string) (*source.File, error)
	Parse func(module.File) *syntax.Tree
}
