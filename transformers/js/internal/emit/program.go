// Package emit translates checked EX Script into JavaScript, one top-level declaration or statement at a time.
//
// In EX Script nearly everything is an expression, and in JavaScript it is not. So translating an expression gives
// the text of a JavaScript expression, and may first add statements to the current block:
//
//	let total = price(item)? + tax      const $result1 = price(item);
//	                                    if (!$result1.ok) return $result1;
//	                                    const total = $int($result1.value + tax);
//
// Package forms says how each value is represented, and package ownership when one is copied.
package emit

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
	"ex/transformers/js/internal/ownership"
	"ex/transformers/js/internal/support"
)

// A Stage says when a piece runs, among those of its module.
type Stage uint8

// The stages, in order.
const (
	Hoisted   Stage = iota // a function or a type
	Statement              // also a variable, and the static fields of a type
	Test
)

// A Piece is the code for one top-level declaration or statement.
type Piece struct {
	File     *model.File
	Node     syntax.Node
	Stage    Stage
	Declares []*model.Symbol
	// HasEffect says that it has to run even if nothing uses what it declares.
	HasEffect bool

	// [Program.Translate] sets the rest.

	Text    string
	Uses    []*model.Symbol
	Support []*support.Declaration
}

// A Program is a checked program, cut into pieces that can be translated side by side.
type Program struct {
	Library support.Library
	// Pieces has those of each file in the order in which they run.
	Pieces map[*model.File][]*Piece
	// names has the name of each top-level symbol, which is its own in the whole program. Taken holds the same names.
	names    map[*model.Symbol]string
	taken    map[string]bool
	facts    *ownership.Facts
	language model.Language
	// builtIns are the types whose values are JavaScript's own. Their members are here by type, and by name alone.
	builtIns       []*model.Symbol
	builtInMembers map[*model.Symbol]map[string]*model.Symbol
	builtInNames   map[string]bool
	// copiesInstances says that `{ ...instance }` may occur, which could not copy a #private field.
	copiesInstances bool
	markers         markers
	// outlines has an *outline for each type that was asked about.
	outlines sync.Map
}

// NewProgram prepares the files of a program that has no errors. Each comes after those that it imports.
// A library is there to be called by JavaScript.
func NewProgram(language model.Language, files []*model.File, isLibrary bool) *Program {
	p := &Program{
		language: language, Pieces: map[*model.File][]*Piece{},
		names: map[*model.Symbol]string{}, taken: map[string]bool{},
		builtInMembers: map[*model.Symbol]map[string]*model.Symbol{}, builtInNames: map[string]bool{},
	}
	preparations := []func(){
		func() { p.facts = ownership.Analyze(files, isLibrary) },
		func() { p.cutAndName(files) },
		func() { p.Library = support.Load() },
	}
	parallel.Each(len(preparations), func(index int) { preparations[index]() })
	p.findMarkers(files)
	if isLibrary || slices.ContainsFunc(files, mayMakeSurrogates) {
		p.Library.ExpectSurrogates()
	}
	return p
}

func (p *Program) cutAndName(files []*model.File) {
	for _, file := range files {
		p.Pieces[file] = piecesOf(file)
		p.copiesInstances = p.copiesInstances || copiesInstances(file)
	}
	lastSuffix := map[string]int{}
	// A name that two modules declare stays plain in the one that is nearer to main.
	for _, file := range slices.Backward(files) {
		for _, piece := range p.Pieces[file] {
			for _, symbol := range piece.Declares {
				p.nameGlobal(symbol, lastSuffix)
			}
		}
	}
	for _, symbol := range files[0].Symbols {
		if forms.IsBuiltInType(symbol) {
			p.builtIns = append(p.builtIns, symbol)
			p.builtInMembers[symbol] = map[string]*model.Symbol{}
		} else if forms.IsBuiltInType(symbol.Parent) {
			p.builtInMembers[symbol.Parent][symbol.Name] = symbol
			p.builtInNames[symbol.Name] = true
		}
	}
}

// Name returns what a top-level symbol is called in JavaScript. It is empty for one that has no code.
func (p *Program) Name(symbol *model.Symbol) string { return p.names[symbol] }

func (p *Program) nameGlobal(symbol *model.Symbol, lastSuffix map[string]int) {
	base := spellable(symbol.Name)
	if forms.IsStandard(symbol) && !symbol.Kind.IsType() { // a type's name is printed with its values
		base = standardModule(symbol) + "$" + base
	}
	name := base
	for p.taken[name] || isReserved(name) {
		lastSuffix[base]++
		name = base + "$" + strconv.Itoa(lastSuffix[base])
	}
	p.names[symbol] = name
	p.taken[name] = true
}

// standardModule returns "text" for a symbol of std.text.
func standardModule(symbol *model.Symbol) string {
	return strings.TrimPrefix(symbol.File.Module.Name, "std.")
}

func piecesOf(file *model.File) []*Piece {
	var pieces []*Piece
	add := func(node syntax.Node, stage Stage, hasEffect bool, declares ...*model.Symbol) {
		pieces = append(pieces, &Piece{File: file, Node: node, Stage: stage, HasEffect: hasEffect, Declares: declares})
	}
	root := file.Tree.Root()
	for _, symbol := range hoistedIn(file, root) {
		if !forms.IsBuiltInType(symbol) && !isFromSupport(symbol) {
			add(symbol.Node(), Hoisted, false, symbol)
		}
	}
	for node := range root.Children() {
		switch node.Kind() {
		case syntax.KindImport, syntax.KindExport, syntax.KindFuncDecl, syntax.KindTypeDecl, syntax.KindTestDecl:
		case syntax.KindVarDecl:
			add(node, Statement, !isInert(file, node.Value()), file.SymbolOf(node))
		case syntax.KindMatch:
			add(node, Statement, true, forms.PatternVariables(file, node.Pattern())...)
		default:
			if !isTypeDeclaration(node) || len(computedStatics(file.SymbolOf(node))) > 0 {
				add(node, Statement, true)
			}
		}
	}
	for node := range root.Children() {
		if node.Kind() == syntax.KindTestDecl && file.Module.Origin == module.Own {
			add(node, Test, true)
		}
	}
	return pieces
}

// isInert reports whether evaluating an expression can neither change anything nor panic.
func isInert(file *model.File, value syntax.Node) bool {
	inert := true
	value.Walk(func(node syntax.Node) bool {
		switch node.Kind() {
		case syntax.KindLambda:
			return false
		case syntax.KindLiteral, syntax.KindIdent, syntax.KindList, syntax.KindParen, syntax.KindArrayLit, syntax.KindTuple,
			syntax.KindMember, syntax.KindFieldInit:
		case syntax.KindBinary, syntax.KindUnary:
			if node.Op() != syntax.Colon {
				inert = inert && file.ConstantOf(node) != nil
				return false
			}
		default:
			inert = false
		}
		return inert
	})
	return inert
}

// mayMakeSurrogates reports whether a file can bring in a code point that takes two UTF-16 units, unseen by the support library.
func mayMakeSurrogates(file *model.File) bool {
	text := file.Tree.File.Text
	isFromHost := func(symbol *model.Symbol) bool { return symbol.Is(model.External) && !forms.IsStandard(symbol) }
	isWide := func(char rune) bool { return utf16.RuneLen(char) == 2 }
	return strings.Contains(text, `\u{`) || strings.ContainsFunc(text, isWide) || slices.ContainsFunc(file.Symbols, isFromHost)
}

func copiesInstances(file *model.File) bool {
	for literal := range file.Tree.Nodes(syntax.KindStructLit) {
		for item := range literal.Items().Children() {
			if forms.IsSpread(item) && forms.Of(file.TypeOf(literal)).May(forms.Class|forms.Error|forms.Shape) {
				return true
			}
		}
	}
	return false
}

// Translate fills in a piece.
func (p *Program) Translate(piece *Piece) {
	defer parallel.Blame(piece.File.Path())
	e := p.newEmitter(piece)
	switch piece.Stage {
	case Test:
		e.test(piece.Node)
	case Hoisted:
		e.declaration(piece.Declares[0])
	default:
		e.topLevelStatement(piece)
	}
	piece.Text = e.block.Text()
}

// Start returns the piece that calls main.
func (p *Program) Start(main *model.Symbol) *Piece {
	piece := &Piece{File: main.File, Node: main.Node(), Stage: Statement, HasEffect: true}
	e := p.newEmitter(piece)
	var args []code.Expr
	if len(main.Params()) > 0 {
		args = append(args, e.helper("$os_args", code.Pure))
	}
	call := e.reference(main).Call(code.Effect, args...)
	result := main.Type.Result()
	isAsync := forms.Of(result) == forms.Future
	if isAsync {
		call = code.Prefix("await ", call)
		result = forms.Arg(result, 0)
	}
	if forms.Of(result).May(forms.Result | forms.Int) {
		call = e.helper("$finish", code.Effect, call)
	}
	piece.Text = code.Mark(code.Nowhere) + call.Text + ";"
	return piece
}
