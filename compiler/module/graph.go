// Package module describes a program's module graph, and finds libraries and remote modules for it.
package module

import (
	"context"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// An Origin says whose code a module is.
type Origin uint8

// The origins.
const (
	Own      Origin = iota // the target, and what it imports by a local path
	Library                // from the libraries folder, or an installed package
	Remote                 // fetched into the cache
	Embedded               // built into ex
)

// A Module is a set of files that see each other's internal names. It is immutable.
type Module struct {
	// Name is as declared, with its scope if it has one. Two modules can have the same.
	Name string
	// ID is the name, made unique within the graph. It does not depend on where the checkout is.
	ID string
	// Index is the module's place in [Graph.Modules].
	Index int
	// Dir is the real path of its folder, and Manifest that of the file that declares it.
	Dir, Manifest string
	Origin        Origin
	Version       string
	// Incomplete says that its manifest has an error, so that files or imports may be missing.
	Incomplete  bool
	Application bool
	// Links says that it adds libraries or objects in another language to the link, in some configuration.
	Links   bool
	Files   []File
	Imports []Import
}

// A File is a source file of a module.
type File struct {
	// Path is the real, absolute path, or a name for an embedded file.
	Path string
	// Name is the path from the module's folder, with slashes. It starts with ../ for a file outside it.
	Name string
	// Embedded is the text of a file that is built into ex.
	Embedded string
}

// An Import is an edge of the graph.
type Import struct {
	Module *Module
	Span   source.Span
	// Statement is all the text of the import. One that a script computes has none.
	Statement source.Span
	// Exported says that the importer passes the names on to its own importers.
	Exported bool
	// Alias, if set, is the one name under which the module's names are reached.
	Alias string
	// Items, if any, are the only names that the import brings.
	Items []ImportItem
}

// An ImportItem is one name that an import selects.
type ImportItem struct {
	Path  []string
	Alias string
	// Span covers the last name of Path, and Extent the whole item in a list of them.
	Span, Extent source.Span
}

// A Plugin is a module that provides macros. Its importers get an empty module.
type Plugin struct {
	Module *Module
	// Script, as a target, gives the graph of the plugin's real sources.
	Script string
	Macros []string
}

// A Graph is a flattened module graph.
type Graph struct {
	Name string
	// Dir is the real path of the target's folder.
	Dir string
	// Modules has each module once, children first, in a stable order.
	Modules []*Module
	// Roots are the modules that the target names.
	Roots   []*Module
	Plugins []Plugin
	// Conditions are those that decided a source or an import, whether they held or not.
	Conditions []Condition
	// ModuleConditions and FileConditions say when the graph has each, by ID and by path.
	// What is always there may have no entry.
	ModuleConditions, FileConditions map[string]Condition
	// Flags, Definitions and Annotations are what build scripts add for the sources; see [Graph.Settle].
	Flags, Definitions, Annotations []string
	// LibraryHome is where the modules of origin Library are published, if that is one place.
	LibraryHome Home
	// Manifests and Folders are all that was read and listed to build the graph.
	Manifests []*source.File
	Folders   []string
}

// A Home is a folder of a repository on the web.
type Home struct{ URL, Folder string }

// A Request asks a front end for a target's graph.
type Request struct {
	Context context.Context
	// Target is the absolute path of a manifest, a script, a source file or a folder.
	Target string
	Config Config
	// Libs is the libraries folder, if one was given.
	Libs    string
	Args    map[string]string
	Offline bool
	// Remotes is shared by related contexts, so that all see one revision of a branch.
	Remotes *Cache
	// Paths is the view of the disk.
	Paths *Paths
	// Progress, if set, is told how far slow work has come.
	Progress func(task string, done, total int)

	Names *syntax.Names
	// Read and Parse go through the context, so they see replaced text and work once per file.
	Read  func(path string) (*source.File, error)
	Parse func(File) *syntax.Tree
}

// Settle returns the configuration that the sources see: config, and what a build script adds to it.
func (g *Graph) Settle(config Config) Config {
	for _, name := range g.Flags {
		config = config.Default(name)
	}
	config.Definitions, config.Annotations = g.Definitions, g.Annotations
	return config
}

// MarkIncomplete marks the modules whose manifests have one of the errors of loading.
func (g *Graph) MarkIncomplete(found diag.List) {
	faulty := map[string]bool{}
	for _, d := range found {
		if d.Code.IsError() && d.Span.File != nil {
			faulty[d.Span.File.Path] = true
		}
	}
	for _, m := range g.Modules {
		m.Incomplete = faulty[m.Manifest]
	}
}

// Adopt replaces each module that is just as in an earlier graph with the earlier one,
// so that what was worked out about it stays valid.
func (g *Graph) Adopt(earlier *Graph) {
	adopted := func(m *Module) *Module { return g.Modules[m.Index] }
	for index, m := range g.Modules {
		for i := range m.Imports {
			m.Imports[i].Module = adopted(m.Imports[i].Module)
		}
		if index < len(earlier.Modules) && m.equals(earlier.Modules[index]) {
			g.Modules[index] = earlier.Modules[index]
		}
	}
	for i, root := range g.Roots {
		g.Roots[i] = adopted(root)
	}
	for i, plugin := range g.Plugins {
		g.Plugins[i].Module = adopted(plugin.Module)
	}
}

func (m *Module) equals(other *Module) bool {
	return m.Name == other.Name && m.ID == other.ID && m.Dir == other.Dir && m.Manifest == other.Manifest &&
		m.Origin == other.Origin && m.Version == other.Version && m.Application == other.Application && m.Incomplete == other.Incomplete &&
		m.Links == other.Links && slices.Equal(m.Files, other.Files) &&
		// An unchanged manifest is the same *source.File, so equal spans mean equal imports.
		slices.EqualFunc(m.Imports, other.Imports, func(a, b Import) bool { return a.Module == b.Module && a.Span == b.Span })
}
