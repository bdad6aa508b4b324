// Package module describes a program's module graph, and the configuration that it is loaded in.
package module

import "ex/compiler/source"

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
	// LibraryURL is the repository in which the modules of origin Library are published, if that is one place.
	// LibraryFolder is their folder in it.
	LibraryURL, LibraryFolder string
	// Manifests are all the files that were read to build the graph.
	Manifests []*source.File
}
