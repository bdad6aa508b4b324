// Package analysis drives a front end's checker, and keeps what it finds. It knows no rule of any language.
//
// Nothing is analyzed until a question needs it. A module is first outlined: its names are declared and its
// signatures resolved. The outline leaves [Body] values behind, each of which is checked by itself.
// A body's facts follow from the outlines alone, so no answer depends on the order of the questions.
package analysis

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"ex/compiler/diag"
	"ex/compiler/internal/fold"
	"ex/compiler/internal/reuse"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// An Analyzer is a front end's side of one program.
type Analyzer interface {
	// CanAdopt reports whether a unit that was outlined in another configuration would be just the same in this one.
	// The units that it imports are.
	CanAdopt(*Unit) bool
	// Adopt takes in a unit that another program has outlined. Calls come first, in the order of the graph.
	Adopt(*Unit)
	// HasPrelude reports whether every module sees the first one without importing it.
	HasPrelude() bool
	// ConstantRules returns what the language says about constant expressions.
	ConstantRules() fold.Rules
	// NewChecker returns a checker for one goroutine.
	NewChecker() Checker
	// IsAlwaysNamed reports whether only code that spells a symbol's name, or a macro, can use it.
	IsAlwaysNamed(*model.Symbol) bool
	// MacroMayUse reports whether a use of a macro can depend on what a name means.
	MacroMayUse(use syntax.Node, name string) bool
}

// A Checker applies a language's rules.
type Checker interface {
	// Outline declares a unit's names and resolves its signatures. Its files are parsed, and its imports outlined.
	// It records through [File.Outline], and leaves the rest to [File.Defer].
	Outline(*Unit)
	// Check does one of the tasks that the outline has deferred. It changes nothing but through the recorder,
	// since the same task may be done again.
	Check(file *File, task int, record *Recorder)
	// Conformances returns what follows from the notes that a check or an outline has left.
	Conformances(file *File, notes Notes) []model.Conformance
}

// Notes are a front end's own record of a unit, an outline or a body.
type Notes interface{ FrontEndNotes() }

// A Unit is one module's analysis. It depends only on the module's files and on the units that it imports,
// and on what its code asks of the configuration. So programs share the units that their differences leave alone.
type Unit struct {
	Module *module.Module
	Files  []*File
	// Imports has the unit of each of Module.Imports, and then any prelude.
	Imports []*Unit
	// Notes and Diagnostics are set by the outline. The diagnostics are those about the module's imports.
	Notes       Notes
	Diagnostics diag.List

	outlined atomic.Bool
	// trees has that of each file, side by side for a quick search. It is set by the outline.
	trees []*syntax.Tree
	// program is the latest that has the unit. Any would give the same answers, but would keep old units alive.
	program atomic.Pointer[Program]

	mutex sync.Mutex
	// withDiagnostics are the files in which analysis has found any.
	withDiagnostics []*File
}

// Units are the outlined units of related programs, by their modules.
type Units = reuse.Pool[*module.Module, *Unit]

// A Request describes a program.
type Request struct {
	// Context stops the work of a question that is about many files.
	Context  context.Context
	Language model.Language
	Analyzer Analyzer
	Config   module.Config
	Modules  []*module.Module
	// Tolerated are the errors in the manifests of dependencies, which only [Program.Diagnostics] gives.
	Tolerated diag.List
	// Tree parses one of a module's files, once. Goroutines call it at the same time.
	Tree func(m *module.Module, index int) *syntax.Tree
	// CheckedFaulty is told of each body that is checked in a file about which the parser has said something.
	// Goroutines call it at the same time.
	CheckedFaulty func(m *module.Module, body syntax.Node)
	// Shared has units to take over. Those that the program outlines are added, unless it IsTransient.
	Shared      *Units
	IsTransient bool
	// Time starts timing a stretch of work, and returns the function that ends it.
	Time func() (stop func())
}

// A Program is the analysis of a graph in one configuration. It is safe for concurrent use.
type Program struct {
	// Model is what transformers see of it.
	Model *model.Program
	// Units are in the order of the graph's modules.
	Units []*Unit

	request Request
	// outlining is held by the one schedule that may outline.
	outlining sync.Mutex
	workers   workerPool
	byPath    func() map[string][]*File
	importers func() [][]int
	uses      *useIndex
	constants *fold.Folder
	// hasPanicked says that an outline may be half done.
	hasPanicked atomic.Bool
}

// New returns a program of which nothing is analyzed yet, beyond what it takes over from others.
func New(request Request) *Program {
	p := &Program{Units: make([]*Unit, len(request.Modules)), request: request}
	p.workers.analyzer = request.Analyzer
	p.byPath = sync.OnceValue(p.indexPaths)
	p.importers = sync.OnceValue(p.indexImporters)
	for index, m := range request.Modules {
		imports := p.importsOf(m)
		if shared, found := request.Shared.Find(m, func(unit *Unit) bool { return p.canShare(unit, imports) }); found {
			p.Units[index] = shared
			request.Analyzer.Adopt(shared)
		} else {
			p.Units[index] = p.newUnit(m, imports)
			p.Units[index].program.Store(p)
		}
	}
	p.start() // only now does the analyzer know all that a shared unit's bodies can ask for
	return p
}

// importsOf returns what [Unit.Imports] is for a module.
func (p *Program) importsOf(m *module.Module) []*Unit {
	imports := make([]*Unit, 0, len(m.Imports)+1)
	for _, imported := range m.Imports {
		imports = append(imports, p.Units[imported.Module.Index])
	}
	if m.Index > 0 && p.request.Analyzer.HasPrelude() {
		imports = append(imports, p.Units[0])
	}
	return imports
}

// start makes the program that of its units, with no answer yet that is about more than one file.
func (p *Program) start() {
	p.Model = model.NewProgram(p.request.Language, p.request.Config, p.request.Modules, p)
	p.uses = newUseIndex(p)
	p.constants = new(fold.Folder)
	for _, unit := range p.Units {
		if unit.program.Load() != p {
			unit.program.Store(p)
		}
	}
}

// Resume makes the program that of another request for the same modules, after any [Move] of its files.
// Nothing may be using it. It reports false if the program cannot go on.
func (p *Program) Resume(request Request) bool {
	if p.hasPanicked.Load() {
		return false
	}
	request.Analyzer = p.request.Analyzer
	if mover, ok := request.Analyzer.(Mover); ok {
		mover.Resume()
	}
	p.request = request
	p.start()
	return true
}

// canShare reports whether another program's unit is what this one would make of its module.
func (p *Program) canShare(unit *Unit, imports []*Unit) bool {
	if !slices.Equal(unit.Imports, imports) {
		return false
	}
	for index, tree := range unit.trees {
		if tree != p.request.Tree(unit.Module, index) {
			return false
		}
	}
	return p.request.Analyzer.CanAdopt(unit)
}

func (p *Program) newUnit(m *module.Module, imports []*Unit) *Unit {
	unit := &Unit{Module: m, Imports: imports, Files: make([]*File, len(m.Files))}
	files := make([]File, len(m.Files))
	for index := range files {
		files[index].Unit = unit
		files[index].Index = index
		unit.Files[index] = &files[index]
	}
	return unit
}

func (p *Program) indexPaths() map[string][]*File {
	files := make(map[string][]*File, len(p.Units))
	for _, unit := range p.Units {
		for index, listed := range unit.Module.Files {
			if earlier := files[listed.Path]; earlier != nil {
				files[listed.Path] = append(earlier, unit.Files[index])
			} else {
				files[listed.Path] = unit.Files[index : index+1 : index+1]
			}
		}
	}
	return files
}

// FilesAt returns the file with a real path in each module that has it. Their units may not be outlined yet.
func (p *Program) FilesAt(path string) []*File { return p.byPath()[path] }

// HasStarted reports whether any of its modules is outlined.
func (p *Program) HasStarted() bool {
	return slices.ContainsFunc(p.Units, func(unit *Unit) bool { return unit.outlined.Load() })
}

// Outline outlines the units, with all that they import. It reports false if it was cancelled first.
func (p *Program) Outline(units ...*Unit) bool { return p.run(units, nil) }

// Check outlines the units and checks all their bodies. It reports false if it was cancelled first.
func (p *Program) Check(units ...*Unit) bool { return p.run(units, units) }

// Files implements [model.Program.FilesOf].
func (p *Program) Files(modules []*module.Module, withBodies bool) []*model.File {
	units := make([]*Unit, len(modules))
	for index, m := range modules {
		units[index] = p.Units[m.Index]
	}
	if withBodies && !p.Check(units...) || !p.Outline(units...) {
		return nil
	}
	var files []*model.File
	for _, unit := range units {
		for _, file := range unit.Files {
			files = append(files, file.Model)
		}
	}
	return files
}

// File implements [model.Program.File].
func (p *Program) File(path string) *model.File {
	if files := p.FilesAt(path); len(files) > 0 && p.Outline(files[0].Unit) {
		return files[0].Model
	}
	return nil
}

// Diagnostics implements [model.Program.Diagnostics].
func (p *Program) Diagnostics() diag.List {
	return append(p.DiagnosticsOf(func(*module.Module) bool { return true }), p.request.Tolerated...)
}

// DiagnosticsOf outlines every module, and returns all the diagnostics of the selected ones.
func (p *Program) DiagnosticsOf(selected func(*module.Module) bool) diag.List {
	checked := slices.DeleteFunc(slices.Clone(p.Units), func(unit *Unit) bool { return !selected(unit.Module) })
	if !p.run(p.Units, checked) {
		return nil
	}
	var all diag.List
	var quota SuggestionQuota
	for _, unit := range checked {
		all = append(all, unit.Diagnostics...)
		for _, file := range unit.Files {
			all = append(all, file.Diagnostics(p.request.Config, &quota)...)
		}
	}
	return all
}
