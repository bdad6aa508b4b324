package analysis

import (
	"slices"
	"sync"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// An edit within a function's body leaves every outline as it is, but for the places of its own file's declarations.
// So the file's analysis is moved to the new tree: its symbols stay the same pointers, and are given their new nodes.
// All that other files and modules have found then still holds, and only the file's own bodies are checked again.
//
// Moving changes what is otherwise immutable. Nothing may use the units meanwhile, or the old answers afterwards.

// A Mover is an [Analyzer] whose outlines do not depend on the bodies of functions.
type Mover interface {
	// CanMove reports whether the file's outline would be the same with the new tree, in every configuration.
	// The answer depends only on the two trees and the origin of the file's module.
	CanMove(*File, *Shift) bool
	// Move gives the front end's own records of the file their new nodes.
	Move(*File, *Shift)
	// AffectsOtherBodies reports whether what is in the file's bodies can change the facts of bodies in other files.
	AffectsOtherBodies(*File) bool
	// Resume drops what the analyzer has concluded from bodies, some of which have changed.
	Resume()
}

// Move moves the analysis of a file, in every unit that has it, from one tree to another.
// If the two differ in more than bodies, it changes nothing and reports false. The analyzer has to be a [Mover].
func Move(units *Units, from, to *syntax.Tree) bool {
	all := units.All()
	var files, quoting []*File
	for _, unit := range all {
		if index := slices.Index(unit.trees, from); index >= 0 {
			files = append(files, unit.Files[index])
		}
		quoting = append(quoting, unit.withDiagnostics...)
	}
	if len(files) == 0 {
		return true
	}
	shift := findMovableShift(files, to)
	if shift == nil || slices.ContainsFunc(quoting, func(file *File) bool { return file.outline.quotes(from.File) }) {
		return false
	}

	affectsOthers := slices.ContainsFunc(files, affectsOtherBodies)
	for _, file := range quoting {
		file.forgetBodies(func(body *Body) bool { return body.facts.quotes(from.File) })
	}
	for _, file := range files {
		file.move(shift)
	}
	if affectsOthers || slices.ContainsFunc(files, affectsOtherBodies) {
		for _, unit := range all {
			for _, file := range unit.Files {
				file.forgetBodies(everyBody)
			}
		}
	}
	return true
}

// findMovableShift returns the shift that all the files, which have one tree, can make to another, or nil.
func findMovableShift(files []*File, to *syntax.Tree) *Shift {
	shift := FindShift(files[0].Tree, to)
	if shift == nil {
		return nil
	}
	canMove := map[module.Origin]bool{}
	for _, file := range files {
		origin := file.Unit.Module.Origin
		canMove[origin] = canMove[origin] || file.mover().CanMove(file, shift)
		if !canMove[origin] {
			return nil
		}
	}
	return shift
}

func (f *File) mover() Mover {
	return f.Unit.program.Load().request.Analyzer.(Mover)
}

func affectsOtherBodies(file *File) bool { return file.mover().AffectsOtherBodies(file) }

// noteDiagnostics lists a file among those of its unit that a move has to look at, if the facts give a reason.
func (f *File) noteDiagnostics(found *facts) {
	if len(found.rare().diagnostics) == 0 {
		return
	}
	f.Unit.mutex.Lock()
	defer f.Unit.mutex.Unlock()
	if !f.hasDiagnostics {
		f.hasDiagnostics = true
		f.Unit.withDiagnostics = append(f.Unit.withDiagnostics, f)
	}
}

// quotes reports whether one of the diagnostics has a place in a text.
func (f *facts) quotes(text *source.File) bool {
	for _, each := range f.rare().diagnostics {
		if each.diagnostic.Span.File == text {
			return true
		}
		for _, note := range each.diagnostic.Related {
			if note.Span.File == text {
				return true
			}
		}
	}
	return false
}

func everyBody(*Body) bool { return true }

// forgetBodies takes the selected bodies back to where the outline left them.
func (f *File) forgetBodies(selected func(*Body) bool) {
	for index := range f.bodies {
		body := &f.bodies[index]
		if !body.reached(checked) || !selected(body) {
			continue
		}
		first, count := ordinalsIn(body.extent(f))
		f.names.clear(first, count)
		if body.outlined != nil {
			f.names.copyFrom(*body.outlined, first)
		}
		body.facts, body.types = facts{}, nil
		body.progress.Store(uint32(unchecked))
		f.unchecked.Add(1)
		f.implicitOnce, f.implicit = sync.Once{}, nil
	}
}

// keepMacroNames copies the names that the outline has bound in the macros among declarations, before their checks add more.
func (f *File) keepMacroNames() {
	for index := range f.bodies {
		if body := &f.bodies[index]; !body.isRepeatable(f) {
			body.outlined = new(f.names.part(ordinalsIn(body.extent(f))))
		}
	}
}

func (f *File) move(shift *Shift) {
	f.forgetBodies(everyBody)
	for symbol := range f.outlineSymbols() {
		symbol.Decl, symbol.Ident = shift.Node(symbol.Decl).ID, shift.Node(symbol.Ident).ID
	}
	names := newNameTable(0, shift.New.Ordinals())
	for before, after := range shift.All() {
		symbol, role := f.names.get(before)
		names.set(after, symbol, role)
	}
	f.names = names
	f.Tree, f.Unit.trees[f.Index] = shift.New, shift.New
	f.outline.move(shift)
	f.outlineTypes.move(shift)
	f.moveBodies(shift)
	f.implicitOnce, f.implicit = sync.Once{}, nil

	symbols := f.Model.Symbols
	*f.Model = *model.NewFile(f.Tree, f.Model.Module, f.Model.Name, f.language(), f)
	f.Model.Symbols = symbols
	f.mover().Move(f, shift)
}

// outlineSymbols returns all that the outline has declared in the file. The bodies have to be unchecked.
func (f *File) outlineSymbols() map[*model.Symbol]bool {
	symbols := map[*model.Symbol]bool{}
	add := func(some ...*model.Symbol) {
		for _, symbol := range some {
			if symbol != nil && symbol.File == f.Model {
				symbols[symbol] = true
			}
		}
	}
	add(f.names.symbols...)
	for _, symbol := range f.Model.Symbols {
		add(symbol)
		add(symbol.Params()...)
		add(symbol.TypeParams()...)
	}
	add(f.outline.rare().unnamed...)
	for _, r := range f.outline.implicit {
		add(r.Symbol)
	}
	return symbols
}

func (f *File) moveBodies(shift *Shift) {
	for index := range f.bodies {
		place := &f.bodies[index].bodyPlace
		*place = placeOf(int(place.task), shift.Node(place.declaration), shift.Node(place.node))
	}
}

func (f *facts) move(shift *Shift) {
	for index := range f.implicit {
		f.implicit[index].ID = shift.Node(f.implicit[index].ID).ID
	}
	if f.uncommon == nil {
		return
	}
	for index, branch := range f.uncommon.dead {
		f.uncommon.dead[index] = shift.Node(branch).ID
	}
}

func (f *typeFacts) move(shift *Shift) {
	f.scattered.move(shift)
	f.conversions.move(shift)
	f.typeArgs.move(shift)
}

// move leaves the entries in order, since a shift keeps that of the nodes.
func (s *sparse[Fact]) move(shift *Shift) {
	for index := range s.entries {
		s.entries[index].node = shift.Node(s.entries[index].node).ID
	}
}
