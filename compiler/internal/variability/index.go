package variability

import (
	"math/big"
	"slices"
	"sort"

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

// A File is a source file of one module.
type File struct {
	Tree   *syntax.Tree
	Module *Module
	// Condition says when the module has the file.
	Condition module.Condition
	Branches  Branches
	// Pieces are set by [NewIndex].
	Pieces []Piece

	// usings stands for the items that reach the whole file.
	usings vertex
}

// A Piece is an item that is explored by itself.
type Piece struct {
	Item
	File *File
	// Condition says where syntax allows it to be compiled.
	Condition module.Condition

	// signature is what other code depends on.
	signature vertex
	// reopens says, for an opening, where an earlier one of its module has declared the namespace.
	reopens module.Condition
}

// PieceAt returns the innermost piece whose node holds a token.
func (f *File) PieceAt(token syntax.TokenID) *Piece {
	index := max(sort.Search(len(f.Pieces), func(i int) bool { return i > 0 && f.Pieces[i].Node.First() > token })-1, 0)
	for index > 0 && f.Pieces[index].Node.Last() < token {
		index = f.Pieces[index].Parent
	}
	return &f.Pieces[index]
}

// A vertex is something that code can depend on: a signature, a word, a file's usings, a module's impls.
type vertex struct {
	// id is given when an [Agreement] first meets the vertex, and counts from 1.
	id int
	// clauses may lack those of piece, whose syntax is read when they are first needed.
	clauses []clause
	piece   *Piece
}

// A clause is what matters in the configurations that meet a guard.
type clause struct {
	guard module.Condition
	tests []module.Condition
	needs []*vertex
}

// need adds a dependency that holds everywhere.
func (v *vertex) need(other *vertex) {
	always := v.always()
	always.needs = append(always.needs, other)
}

func (v *vertex) always() *clause {
	if len(v.clauses) == 0 {
		v.clauses = []clause{{}}
	}
	return &v.clauses[0]
}

// An Index leads from each word to its declarations in every configuration. It serves one goroutine at a time,
// but for [Index.Dependencies].
type Index struct {
	surveyor Surveyor
	words    map[Word]*word
	vertices int
}

// Imports are the names that manifests give.
type Imports struct {
	// Aliases has the names on the path that each alias stands for.
	Aliases map[syntax.Name][]syntax.Name
	// Qualified says that a module is imported under a name, so that its top-level names follow a qualifier.
	Qualified bool
}

// NewIndex cuts the files into pieces, and indexes those. The files of a module are in the order in which it has them.
func NewIndex(surveyor Surveyor, files []*File, imports Imports) *Index {
	index := &Index{surveyor: surveyor, words: map[Word]*word{}}
	parallel.Each(len(files), func(i int) { files[i].cut(surveyor) })
	d := declarer{
		Index: index, imports: imports, aliases: map[syntax.Name]bool{}, watched: map[syntax.Name]bool{},
		openings: map[opening]*vertex{}, marks: map[mark]bool{},
	}
	for _, file := range files {
		for i := range file.Pieces {
			d.noteNames(&file.Pieces[i])
		}
	}
	for alias, path := range imports.Aliases {
		d.aliases[alias] = true
		for _, name := range path {
			index.word(Word{Name: alias}).add(&index.word(Word{Name: name}).all, nil)
		}
	}
	for _, file := range files {
		for i := range file.Pieces {
			d.declare(&file.Pieces[i])
		}
	}
	return index
}

func (f *File) cut(surveyor Surveyor) {
	defer parallel.Blame(f.Tree.File.Path)
	items := surveyor.Items(f.Tree)
	f.Pieces = make([]Piece, len(items))
	for index, item := range items {
		piece := &f.Pieces[index]
		*piece = Piece{Item: item, File: f, Condition: f.Condition.And(f.Branches.reached(f.Branches.Around(item.Node)))}
		piece.signature.piece = piece
	}
}

// A word has the declarations that looking it up can find.
type word struct {
	all          vertex
	declarations []declaration
}

type declaration struct {
	*vertex
	// in is the module that code has to reach to find it. It is nil for an impl, which comes with its type's values.
	in *Module
}

func (w *word) add(v *vertex, in *Module) {
	w.all.need(v)
	w.declarations = append(w.declarations, declaration{v, in})
}

func (index *Index) word(spelled Word) *word {
	if index.words[spelled] == nil {
		index.words[spelled] = new(word)
	}
	return index.words[spelled]
}

// A declarer makes each piece a dependency of the code that it reaches.
type declarer struct {
	*Index
	imports Imports
	// aliases and watched have the names of the items that are aliases, and of those that are KnowsImplementers.
	aliases, watched map[syntax.Name]bool
	openings         map[opening]*vertex
	marks            map[mark]bool
}

// A mark stands for all the pieces of a module that have one of [Item.Marks] under one condition.
type mark struct {
	name      syntax.Name
	module    *Module
	condition module.Condition
}

// An opening stands for all that open one namespace in one module.
type opening struct {
	module    *Module
	namespace string
}

func (d *declarer) noteNames(piece *Piece) {
	if piece.Alias != 0 {
		d.aliases[piece.Alias] = true
	}
	for _, name := range piece.Names {
		if piece.KnowsImplementers {
			d.watched[name] = true
		}
	}
}

func (d *declarer) declare(piece *Piece) {
	signature := &piece.signature
	if piece.Opening != "" {
		d.open(piece)
		return
	}
	for _, name := range piece.Names {
		d.addToWord(name, piece.Reach, signature, piece.File.Module)
	}
	for _, name := range piece.Marks {
		d.mark(mark{name, piece.File.Module, piece.Condition})
	}
	if piece.Extends != 0 {
		d.addToWord(piece.Extends, ByAnyName, signature, nil)
	}
	if d.watched[piece.Implements] {
		d.addToWord(piece.Implements, ByAnyName, signature, nil)
	}
	switch {
	case piece.Reach == ByModule, d.aliases[piece.Extends], d.aliases[piece.Implements]: // the users of the real type never spell the alias
		piece.File.Module.everywhere.need(signature)
	case piece.Reach == ByFile:
		piece.File.usings.need(signature)
	case piece.Reach == ByParent:
		piece.File.Pieces[piece.Parent].signature.need(signature)
	}
}

func (d *declarer) mark(m mark) {
	if !d.marks[m] && !m.condition.Always() {
		d.marks[m] = true
		d.addToWord(m.name, ByBareName, &vertex{clauses: []clause{{guard: m.condition}}}, m.module)
	}
}

func (d *declarer) addToWord(name syntax.Name, reach Reach, declaration *vertex, in *Module) {
	d.word(Word{Name: name}).add(declaration, in)
	if reach == ByAnyName || d.imports.Qualified {
		d.word(Word{Name: name, Selected: true}).add(declaration, in)
	}
}

// open makes a namespace's name depend on whether the module opens it at all, and not on each opening.
// Otherwise every `std::` would depend on the condition of every file of that library.
func (d *declarer) open(piece *Piece) {
	key := opening{piece.File.Module, piece.Opening}
	merged := d.openings[key]
	if merged == nil {
		merged = new(vertex)
		merged.always().tests = []module.Condition{module.Never()}
		d.openings[key] = merged
		d.addToWord(piece.Names[0], piece.Reach, merged, piece.File.Module)
	}
	isOpened := &merged.always().tests[0]
	piece.reopens = *isOpened
	*isOpened = isOpened.Or(piece.Condition)
}

// signatureClauses returns what a piece's signature depends on.
func (index *Index) signatureClauses(piece *Piece) []clause {
	around := clause{guard: piece.Condition, needs: []*vertex{&piece.File.usings}}
	if parent := &piece.File.Pieces[piece.Parent]; parent != piece {
		around.needs = append(around.needs, &parent.signature)
	}
	for _, name := range piece.Names {
		index.addMention(&around, Mention{Word: Word{Name: name}}, piece.File.Module) // for those that it clashes with
	}
	if piece.IsClosed {
		return []clause{around}
	}
	return append(index.clausesOf(piece.File, piece.Parts, piece.Private), around)
}

// clausesOf returns what some code of a file mentions, with a clause for each branch.
func (index *Index) clausesOf(file *File, code []syntax.Node, except syntax.Node) []clause {
	var clauses []clause
	branch := 0
	add := func(m Mention) {
		if at := file.Branches.at(m.Token); at != branch || clauses == nil {
			branch = at
			clauses = append(clauses, clause{guard: file.Condition.And(file.Branches.reached(at))})
		}
		index.addMention(&clauses[len(clauses)-1], m, file.Module)
	}
	for _, node := range code {
		add(Mention{Token: node.First()})
		index.surveyor.Mentions(node, except, add)
	}
	return clauses
}

// maxSelected is how many declarations of a word are told apart by their modules. With more, a mention
// depends on all, so that many mentions of many declarations stay cheap.
const maxSelected = 32

func (index *Index) addMention(to *clause, m Mention, from *Module) {
	if !m.Test.Always() {
		to.tests = append(to.tests, m.Test)
	}
	w := index.words[m.Word]
	switch {
	case w == nil:
	case len(w.declarations) > maxSelected:
		to.need(&w.all)
	default:
		for _, d := range w.declarations {
			if d.in == nil || from.Reaches.Bit(d.in.Number) == 1 {
				to.need(d.vertex)
			}
		}
	}
}

func (c *clause) need(v *vertex) {
	const recent = 8 // most repeats are near each other
	if !slices.Contains(c.needs[max(len(c.needs)-recent, 0):], v) {
		c.needs = append(c.needs, v)
	}
}

// Dependencies are what the meaning of some code depends on.
type Dependencies struct{ clauses []clause }

// Dependencies returns those of a piece. Goroutines may call it at once.
func (index *Index) Dependencies(piece *Piece) Dependencies {
	own := clause{needs: []*vertex{&piece.signature}}
	// The rules for duplicates differ within the first opening of a namespace.
	for around := piece; around != &piece.File.Pieces[0]; around = &piece.File.Pieces[around.Parent] {
		if !around.reopens.Always() {
			own.tests = append(own.tests, around.reopens)
		}
		if around.Opening != "" && around != piece {
			break
		}
	}
	if !piece.Private.Exists() {
		return Dependencies{[]clause{own}}
	}
	return Dependencies{append(index.clausesOf(piece.File, []syntax.Node{piece.Private}, syntax.Node{}), own)}
}

// OnNames returns the dependencies of looking names up in a module, in any position.
func (index *Index) OnNames(from *Module, names []syntax.Name) Dependencies {
	var all clause
	for _, name := range names {
		index.addMention(&all, Mention{Word: Word{Name: name}}, from) // every declaration is found by its bare name too
	}
	return Dependencies{[]clause{all}}
}

// OnCode returns the dependencies of a module's code that is in no file, such as a macro's expansion.
func (index *Index) OnCode(from *Module, tree *syntax.Tree) Dependencies {
	file := &File{Tree: tree, Module: from, Branches: Nest(index.surveyor.Branches(tree))}
	return Dependencies{index.clausesOf(file, []syntax.Node{tree.Root()}, syntax.Node{})}
}

// Dependencies returns what all code depends on that is in the module or imports it, however indirectly.
func (m *Module) Dependencies() Dependencies { return Dependencies{m.everywhere.clauses} }
