package variability

import (
	"math/big"
	"sort"
	"sync"

	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// A Module is the modules of all configurations that have one ID.
type Module struct {
	// Number tells it from the others. Reaches has a bit for that of itself, and of each module that it depends on
	// in some configuration, however indirectly.
	Number  int
	Reaches big.Int

	// everywhere stands for its items that reach all of it and all its importers.
	everywhere vertex
}

// A Survey is what a [Surveyor] reads from one tree. All views that have the tree can share it.
type Survey struct {
	Tree     *syntax.Tree
	Branches Branches

	items func() []Item
}

// NewSurvey reads a tree's branches. Its items are read when they are first needed.
func NewSurvey(surveyor Surveyor, tree *syntax.Tree) *Survey {
	items := func() []Item {
		defer parallel.Blame(tree.File.Path)
		return surveyor.Items(tree)
	}
	return &Survey{Tree: tree, Branches: Nest(surveyor.Branches(tree)), items: sync.OnceValue(items)}
}

// A File is a source file of one module.
type File struct {
	*Survey
	Module *Module
	// Condition says when the module has the file.
	Condition module.Condition

	cutOnce sync.Once
	pieces  []Piece
	// usings stands for the items that reach the whole file. It is set with the pieces.
	usings vertex
}

// A Piece is an item that is explored by itself.
type Piece struct {
	*Item
	File *File
	// Condition says where syntax allows it to be compiled.
	Condition module.Condition

	// signature is what other code depends on.
	signature vertex
}

// parent returns the piece around it. The root is its own.
func (p *Piece) parent() *Piece { return &p.File.pieces[p.Parent] }

// Pieces returns one for each item of the file. Most questions need those of only a few files.
func (f *File) Pieces() []Piece {
	f.cutOnce.Do(f.cut)
	return f.pieces
}

func (f *File) cut() {
	items := f.items()
	f.pieces = make([]Piece, len(items))
	for index := range items {
		piece := &f.pieces[index]
		*piece = Piece{Item: &items[index], File: f, Condition: f.conditionOf(&items[index])}
		piece.signature.piece = piece
		switch piece.Reach {
		case ByFile:
			f.usings.need(&piece.signature)
		case ByParent:
			piece.parent().signature.need(&piece.signature)
		}
	}
}

// conditionOf returns where syntax allows an item of the file to be compiled.
func (f *File) conditionOf(item *Item) module.Condition {
	return f.Condition.And(f.Branches.reached(f.Branches.Around(item.Node)))
}

// PieceAt returns the innermost piece whose node holds a token.
func (f *File) PieceAt(token syntax.TokenID) *Piece {
	pieces := f.Pieces()
	after := sort.Search(len(pieces), func(i int) bool { return i > 0 && pieces[i].Node.First() > token })
	piece := &pieces[max(after-1, 0)]
	for piece != piece.parent() && piece.Node.Last() < token {
		piece = piece.parent()
	}
	return piece
}
