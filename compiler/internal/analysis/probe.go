package analysis

import (
	"slices"

	"ex/compiler/internal/assist"
	"ex/compiler/internal/fold"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A Prober is a [Checker] that can stop at a node, to answer an editor.
type Prober interface {
	// Probe checks the code around a node once more, through [File.Recheck] or [File.Reoutline].
	// The checker is used for nothing else, before or after.
	Probe(file *File, node syntax.Node) assist.Place
}

// PlaceAt returns what a checker knows at a node of a file that [Program.File] has returned.
func (p *Program) PlaceAt(file *model.File, node syntax.Node) assist.Place {
	for _, own := range p.Units[file.Module.Index].Files {
		if own.Model == file {
			return p.request.Analyzer.NewChecker().(Prober).Probe(own, node)
		}
	}
	panic("the file is of another program")
}

// Recheck has a checker do the body around a node, if there is one. No question sees what the returned recorder holds.
// That has room for all of the declaration around the node.
func (f *File) Recheck(checker Checker, node syntax.Node) *Recorder {
	declaration := node
	for declaration.Parent().Parent().Exists() {
		declaration = declaration.Parent()
	}
	var body *Body
	if found := f.bodiesAt(node.First(), node.First()); len(found) > 0 && found[0].extent(f).Contains(node) {
		body = &found[0]
		declaration = body.extent(f)
	}
	first, size := nodesIn(declaration)
	record := &Recorder{file: f, names: newNameTable(ordinalsIn(declaration)), types: &typeFacts{}}
	record.window = typeTable{first, make([]*model.Type, size)}
	record.types.table = record.window
	if body == nil {
		return record
	}
	if body.outlined != nil {
		record.names.copyFrom(*body.outlined, record.names.first)
	}
	checker.Check(f, int(body.task), record)
	for _, task := range body.nested {
		checker.Check(f, task, record)
	}
	return record
}

// Reoutline has a checker outline a copy of the file's unit, which no question sees.
func (f *File) Reoutline(checker Checker) {
	unit := f.Unit.program.Load().newUnit(f.Unit.Module, f.Unit.Imports)
	unit.program.Store(f.Unit.program.Load())
	for index, file := range unit.Files {
		file.Tree = f.Unit.Files[index].Tree
		file.startOutline()
	}
	checker.Outline(unit)
}

// WithInsertion returns a program that is only for asking [Program.PlaceAt] about the returned file. That is one of
// p's, with the tree of a text in which something is inserted at an offset. The analyzer has to be new.
// It costs the outline of the file's module, and nothing for the modules that this does not depend on.
func (p *Program) WithInsertion(analyzer Analyzer, file *model.File, tree *syntax.Tree, offset uint32) (*Program, *model.File) {
	original := p.Units[file.Module.Index]
	for _, dependency := range original.Dependencies() {
		analyzer.Adopt(dependency)
	}
	m := *file.Module
	m.Imports = slices.Clone(m.Imports)
	for index := range m.Imports {
		if span := &m.Imports[index].Span; span.File != nil && span.File.Path == file.Path() && span.Start >= offset {
			grown := uint32(len(tree.File.Text) - len(file.Tree.File.Text))
			*span = tree.File.Span(span.Start+grown, span.End+grown)
		}
	}
	fork := &Program{Units: slices.Clone(p.Units), request: p.request, constants: new(fold.Folder)}
	fork.request.Analyzer = analyzer
	fork.workers.analyzer = analyzer
	unit := fork.newUnit(&m, original.Imports)
	unit.program.Store(fork)
	fork.Units[m.Index] = unit
	var changed *File
	for index, each := range unit.Files {
		each.Tree = original.Files[index].Tree
		if original.Files[index].Model == file {
			changed = each
			changed.Tree = tree
		}
	}
	fork.workers.get().outline(unit)
	return fork, changed.Model
}

// Dependencies returns the units that a unit imports, however indirectly, in the order of the graph.
func (u *Unit) Dependencies() []*Unit {
	units := []*Unit{u}
	seen := map[*Unit]bool{u: true}
	for index := 0; index < len(units); index++ {
		for _, imported := range units[index].Imports {
			if !seen[imported] {
				seen[imported] = true
				units = append(units, imported)
			}
		}
	}
	slices.SortFunc(units, func(a, b *Unit) int { return a.Module.Index - b.Module.Index })
	return slices.DeleteFunc(units, func(each *Unit) bool { return each == u })
}
