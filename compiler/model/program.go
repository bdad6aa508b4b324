package model

import (
	"iter"
	"strings"
	"sync"
	"sync/atomic"

	"ex/compiler/diag"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/sealed"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A Unit is one module's analysis. It depends only on the module's files and on the units it imports,
// and no importer changes it, so programs share the units that an edit leaves alone.
type Unit struct {
	Module *module.Module
	Files  []*File
	// Imports has the unit of each of Module.Imports.
	Imports []*Unit
	// State is set by the front end. A unit that has it is analyzed.
	State sealed.State
	// Diagnostics are those about the module's imports.
	Diagnostics diag.List
}

// A Request asks a front end to analyze the units that have no State yet.
type Request struct {
	// Units are in the order of the graph's modules.
	Units  []*Unit
	Config module.Config
	Names  *intern.Table
	// Tree parses one of a module's files. A front end gets the trees through [Request.Parse].
	Tree func(m *module.Module, index int) *syntax.Tree
	// Base, if set, is the program in another configuration. Only what it left out has to be checked.
	Base *Program
	// Only, if set, selects the bodies and values that have to be checked.
	Only func(file *File, body syntax.Node) bool
	// Skim, if set, selects the files that are needed only to resolve the rest. They get no references, types or
	// diagnostics, and a function in them that the rest does not name may get no symbol.
	Skim func(*File) bool
	// IgnoreTypes says that nothing will call [File.TypeOf].
	IgnoreTypes bool
}

// Parse gives one of a unit's files its tree. Goroutines may call it at once, for different files.
func (r *Request) Parse(unit *Unit, index int) { unit.Files[index].Tree = r.Tree(unit.Module, index) }

// A Program is the analysis of a whole graph in one configuration. It is safe for concurrent use.
type Program struct {
	Language Language
	Config   module.Config
	// Units are in the order of the graph's modules.
	Units []*Unit

	files      func() map[string]*File
	relations  func() *relations
	structural func() map[*Symbol][]*Symbol
	scans      atomic.Int64
	scopes     func() map[scopedName][]*Symbol
	uses       func() map[*Symbol][]Reference
	identity   func() *identity
	named      func() map[string][]*Symbol
}

// NewProgram has analyze fill the request's units, and returns them as a program.
func NewProgram(language Language, request Request, analyze func(Request)) *Program {
	var fresh []*File
	for _, unit := range request.Units {
		if unit.State == nil {
			fresh = append(fresh, unit.Files...)
		}
	}
	analyze(request)
	for _, file := range fresh {
		file.language = language
		file.seal()
	}
	p := &Program{Language: language, Config: request.Config, Units: request.Units}
	p.files = sync.OnceValue(p.indexFiles)
	p.relations = sync.OnceValue(p.indexRelations)
	p.structural = sync.OnceValue(p.indexStructural)
	p.scopes = sync.OnceValue(p.indexScopes)
	p.uses = sync.OnceValue(p.indexUses)
	p.identity = sync.OnceValue(p.indexIdentity)
	p.named = sync.OnceValue(p.indexNames)
	return p
}

// Files yields every file, module by module.
func (p *Program) Files() iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for _, unit := range p.Units {
			for _, file := range unit.Files {
				if !yield(file) {
					return
				}
			}
		}
	}
}

// OwnFiles yields the files of the target and of what it imports by a local path: no library's, and no remote module's.
func (p *Program) OwnFiles() iter.Seq[*File] {
	return func(yield func(*File) bool) {
		for file := range p.Files() {
			if file.Module.Origin == module.Own && !yield(file) {
				return
			}
		}
	}
}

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
func (p *Program) File(path string) *File { return p.files()[path] }

func (p *Program) indexFiles() map[string]*File {
	files := map[string]*File{}
	for file := range p.Files() {
		if files[file.Path()] == nil {
			files[file.Path()] = file
		}
	}
	return files
}

// QualifiedName returns a symbol's path as its language writes it.
func (p *Program) QualifiedName(symbol *Symbol) string {
	return strings.Join(symbol.Path(), p.Language.Separator())
}

// Diagnostics returns what analysis reported, in no particular order.
func (p *Program) Diagnostics() diag.List {
	var all diag.List
	for _, unit := range p.Units {
		all = append(all, unit.Diagnostics...)
		for _, file := range unit.Files {
			all = append(all, file.diagnostics...)
		}
	}
	return all
}
