// Package plan holds what manifests and build scripts describe: jobs, and the modules that each builds.
// Nothing in it has been listed, fetched or flattened yet.
package plan

import (
	"path/filepath"

	"ex/compiler/module"
	"ex/compiler/source"
)

// A File is a manifest, a build script, or a source file that a script imports.
type File struct {
	// Path is a real path.
	Path   string
	Origin module.Origin
	// Checkout is the folder of the repository that a remote file is from, and Version its revision.
	Checkout, Version string
}

// Dir returns the file's folder.
func (f *File) Dir() string { return filepath.Dir(f.Path) }

// IsManifest reports whether the file is a manifest, and not code.
func (f *File) IsManifest() bool { return filepath.Ext(f.Path) == ".mod" }

// Resolve returns the clean, absolute form of a path that the file gives.
func (f *File) Resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(f.Dir(), path)
}

// A Job builds some modules for one configuration.
type Job struct {
	Name string
	// File is the one that made the job.
	File   *File
	Config module.Config
	Roots  []Import
	// Definitions are the names that intrinsics::defined sees.
	Definitions map[string]bool
	Strategy    Strategy
	// Plugin marks the job of a macro plugin, which provides Macros.
	Plugin bool
	Macros []string
}

// NewJob returns a job without a name or modules.
func NewJob(file *File, config module.Config) *Job {
	return &Job{File: file, Config: config, Definitions: map[string]bool{}}
}

// A Module is one job's description of a module.
type Module struct {
	File        *File
	Scope, Name string
	Application bool
	// Foreign marks C, C++ or object files, which are not listed.
	Foreign bool
	// Links marks one that adds libraries to the link.
	Links bool
	// Exported marks what a script gives its importers.
	Exported bool
	Sources  []Source
	Imports  []Import
	// Placeholder marks one that stands for Target, or for nothing if that stays nil.
	Placeholder bool
	Target      *Module
}

// FullName returns the name, with its scope if it has one.
func (m *Module) FullName() string {
	if m.Scope == "" {
		return m.Name
	}
	return m.Scope + "." + m.Name
}

// A Source is a folder or a file of a module.
type Source struct {
	// Path is clean and absolute.
	Path string
	Span source.Span
}

// An Import leads to a Module, or else to a Remote.
type Import struct {
	Module *Module
	Remote *Remote
	Span   source.Span
	Alias  string
	Items  []module.ImportItem
}

// A Remote asks for a module from a git repository.
type Remote struct {
	// Address is as written.
	Address                         string
	Version, Branch, Commit, Subdir string
	// Orphan says that the branch is a module of its own, not another version.
	Orphan   bool
	Strategy Strategy
	// File is the one that asks.
	File *File
}

// A Strategy chooses between two revisions of one remote.
type Strategy uint8

// The strategies, in the order of Chemical's ConflictResolutionStrategy.
const (
	DefaultStrategy Strategy = iota
	PreferNewer
	PreferOlder
	RaiseError
	OverridePrevious
	KeepPrevious
)
