// Package link chooses the pieces of a program that are needed, and lays them out as files of JavaScript.
package link

import (
	"cmp"
	"maps"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/transformers/js/internal/emit"
	"ex/transformers/js/internal/support"
)

// A Request says what to build.
type Request struct {
	Language model.Language
	// Files are all that is compiled, each after those that it imports.
	Files []*model.File
	// Entry is the file that the program starts with, or whose exports a library offers. It may be nil.
	Entry *model.File
	// Prod drops the declarations that nothing reaches. Those of the standard library are always dropped.
	Prod bool
	// Tests runs the tests in place of main: those whose title holds Filter.
	Tests  bool
	Filter string
}

// A Program is the pieces that a request needs, translated.
type Program struct {
	Request
	emitted *emit.Program
	pieceOf map[*model.Symbol]*emit.Piece
	fileOf  map[*module.Module]*model.File
	exports map[*model.File]map[string]*model.Symbol
	// offered has the result of offerOf for each file.
	offered map[*model.File]map[string]*model.Symbol
	needed  map[*emit.Piece]bool
	// start calls main, if there is one to call.
	start   *emit.Piece
	support map[string]*support.Declaration
	// reportsPanics says that the program writes a panic's stack trace with the places of its source.
	reportsPanics bool
}

// New translates all that a request needs.
func New(request Request) *Program {
	p := &Program{
		Request: request,
		support: map[string]*support.Declaration{},
		fileOf:  map[*module.Module]*model.File{}, exports: map[*model.File]map[string]*model.Symbol{},
		offered: map[*model.File]map[string]*model.Symbol{},
	}
	for _, file := range p.Files {
		p.fileOf[file.Module] = file
	}
	p.emitted = emit.NewProgram(p.Language, p.Files, p.isLibrary())
	count := 0
	for _, pieces := range p.emitted.Pieces {
		count += len(pieces)
	}
	p.pieceOf = make(map[*model.Symbol]*emit.Piece, count)
	p.needed = make(map[*emit.Piece]bool, count)
	round := make([]*emit.Piece, 0, count)
	need := func(piece *emit.Piece) {
		if piece != nil && !p.needed[piece] {
			p.needed[piece] = true
			round = append(round, piece)
		}
	}
	follow := func(piece *emit.Piece) {
		for _, symbol := range piece.Uses {
			need(p.pieceOf[symbol])
		}
		for _, declaration := range piece.Support {
			p.needSupport(declaration)
		}
	}
	for _, file := range p.Files {
		keepsAll := !p.Prod && file.Module.Origin != module.Embedded
		for _, piece := range p.emitted.Pieces[file] {
			for _, symbol := range piece.Declares {
				p.pieceOf[symbol] = piece
			}
			if (piece.HasEffect || keepsAll) && (piece.Stage != emit.Test || p.Tests) {
				need(piece)
			}
		}
	}
	if main := MainOf(p.Language, p.Entry); main != nil && !p.Tests {
		p.start = p.emitted.Start(main)
		follow(p.start)
	}
	for _, file := range p.Files {
		p.offered[file] = p.offerOf(file)
		for _, symbol := range p.offered[file] {
			need(p.pieceOf[symbol])
		}
	}
	for len(round) > 0 {
		pieces := round
		round = nil
		parallel.Each(len(pieces), func(index int) { p.emitted.Translate(pieces[index]) })
		for _, piece := range pieces {
			follow(piece)
		}
	}
	p.needStart()
	return p
}

// isLibrary reports whether the output is there for JavaScript to import, and not to be run.
func (p *Program) isLibrary() bool {
	return !p.Tests && MainOf(p.Language, p.Entry) == nil && (p.Entry == nil || len(p.exportsOf(p.Entry)) > 0)
}

// needStart adds what runs the tests and reports panics. A library leaves its panics to the code that imports it.
func (p *Program) needStart() {
	if p.Tests {
		p.needSupport(p.emitted.Library["$runTests"])
	}
	p.reportsPanics = !p.isLibrary() && (!p.Prod || p.support["$Panic"] != nil)
	if p.reportsPanics {
		p.needSupport(p.emitted.Library["$reportPanics"])
	}
}

func (p *Program) needSupport(declaration *support.Declaration) {
	if p.support[declaration.Name] == nil {
		p.support[declaration.Name] = declaration
		for _, other := range p.emitted.Library.Needs(declaration) {
			p.needSupport(other)
		}
	}
}

func (p *Program) supportInOrder() []*support.Declaration {
	return slices.SortedFunc(maps.Values(p.support), func(a, b *support.Declaration) int {
		return cmp.Or(cmp.Compare(a.Index, b.Index), cmp.Compare(a.Name, b.Name))
	})
}

// MainOf returns the `main` of a file, or nil.
func MainOf(language model.Language, file *model.File) *model.Symbol {
	if file == nil {
		return nil
	}
	if index := slices.IndexFunc(file.Symbols, language.IsMain); index >= 0 {
		return file.Symbols[index]
	}
	return nil
}

// neededIn returns the pieces of a file that are written, in order.
func (p *Program) neededIn(file *model.File) []*emit.Piece {
	pieces := slices.DeleteFunc(slices.Clone(p.emitted.Pieces[file]), func(piece *emit.Piece) bool { return !p.needed[piece] })
	if p.start != nil && file == p.Entry {
		pieces = append(pieces, p.start)
	}
	return pieces
}
