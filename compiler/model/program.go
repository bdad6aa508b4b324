package model

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"ex/compiler/diag"
	"ex/compiler/module"
)

// A Program is the analysis of a whole graph in one configuration. It is safe for concurrent use.
//
// It does only the work that a question needs, and no answer depends on what was asked before.
// Once the run's context is cancelled, a question about whole modules may return nothing.
type Program struct {
	Language Language
	Config   module.Config
	// Modules are those of the graph.
	Modules []*module.Module

	analysis  programAnalysis
	relations func() *relations
	shapes    func() *shapes
	scans     atomic.Int64
	scopes    func() map[scopedName][]*Symbol
	labels    func() *labels
	named     func() map[string][]*Symbol
}

// A programAnalysis answers the questions that are about more than one file.
type programAnalysis interface {
	// Files returns the modules' files. With withBodies it checks all their bodies first, side by side.
	Files(modules []*module.Module, withBodies bool) []*File
	File(path string) *File
	References(*Symbol) []Reference
	Diagnostics() diag.List
}

// NewProgram is how analysis makes a program. Transformers get theirs from their context.
func NewProgram(language Language, config module.Config, modules []*module.Module, analysis programAnalysis) *Program {
	p := &Program{Language: language, Config: config, Modules: modules, analysis: analysis}
	p.relations = sync.OnceValue(p.indexRelations)
	p.shapes = sync.OnceValue(p.indexShapes)
	p.scopes = sync.OnceValue(p.indexScopes)
	p.labels = sync.OnceValue(p.indexLabels)
	p.named = sync.OnceValue(p.indexNames)
	return p
}

// Files yields every file, module by module.
func (p *Program) Files() iter.Seq[*File] { return slices.Values(p.FilesOf(p.Modules...)) }

// OwnFiles yields the files of the target and of what it imports by a local path: no library's, and no remote module's.
func (p *Program) OwnFiles() iter.Seq[*File] {
	return slices.Values(p.FilesOf(filter(p.Modules, func(m *module.Module) bool { return m.Origin == module.Own })...))
}

// FilesOf returns the files of some of the program's modules.
func (p *Program) FilesOf(modules ...*module.Module) []*File { return p.analysis.Files(modules, false) }

// Symbols yields every symbol that is neither Local nor Builtin, file by file.
func (p *Program) Symbols() iter.Seq[*Symbol] {
	return func(yield func(*Symbol) bool) {
		for file := range p.Files() {
			for _, symbol := range file.Symbols {
				if !yield(symbol) {
					return
				}
			}
		}
	}
}

// File returns the file with the given real path, or nil. Of several modules that hold it, the first counts.
func (p *Program) File(path string) *File { return p.analysis.File(path) }

// QualifiedName returns a symbol's path as its language writes it.
func (p *Program) QualifiedName(symbol *Symbol) string {
	return strings.Join(symbol.Path(), p.Language.Separator())
}

// References returns every occurrence of a symbol, definitions and implicit uses included, file by file.
func (p *Program) References(symbol *Symbol) []Reference { return p.analysis.References(symbol) }

// Diagnostics returns all that analysis finds, also in libraries and their manifests, in no particular order.
func (p *Program) Diagnostics() diag.List { return p.analysis.Diagnostics() }
