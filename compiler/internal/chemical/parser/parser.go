// Package parser builds the syntax trees of Chemical, from version 0.5.9 to 0.6.
//
// Each method reads one production, which is its comment. A line end is a token to the parser, as it is to
// the compiler: it ends whatever is being read, except where a production skips it.
package parser

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/parsekit"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// The parser's diagnostics.
const (
	UnexpectedToken diag.Code = "E2110"
	UnclosedBlock   diag.Code = "E2111"
	Misplaced       diag.Code = "E2112"
	MissingPart     diag.Code = "E2113"
	Repeated        diag.Code = "E2114"
	UnknownMagic    diag.Code = "E2115"
	OldBoundSyntax  diag.Code = "E2116"
	StrayTokens     diag.Code = "W1103"
	OldTypeSyntax   diag.Code = "W1104"
)

const (
	// MaxNesting is how deep blocks, brackets, types and prefix operators can lie within each other.
	MaxNesting = 20_000
	// MaxOwners is how deep namespaces and types can lie within each other. Every qualified name spells them all.
	MaxOwners = 200
	// MaxHeight is the height of the tallest tree, in which each link of a chain of `+`, `.` or `else if` counts.
	MaxHeight = 250_000
)

type node = syntax.NodeID

// A Parser parses one file after another, and keeps its buffers in between. It is for one goroutine.
type Parser struct {
	lexer   *lexer.Lexer
	builder parsekit.Builder
	// cases holds where each name was last declared as a case, to find one that is repeated.
	cases map[syntax.Name]caseSite
	enums int
	// arms holds those of every chain of `else if` that is being read.
	arms []arm
	state
}

// A state is what lasts for one file.
type state struct {
	cursor
	recovery
	lexed lexer.Result
	// depth counts all nesting, and owners the namespaces and types that are open.
	depth, owners int
	// isPattern admits metavariables wherever a list has items.
	isPattern bool
	// inResult is set within the result type of a function, which its effects can follow.
	inResult bool
	// spareSemicolon is the position of the last `;` that belongs to a branch without braces.
	spareSemicolon int
}

// New returns a parser that interns its words in names, and hands over to the first of macros that has a name.
func New(names *intern.Table, macros []macro.Macro) *Parser {
	return &Parser{lexer: lexer.New(names, macros), cases: map[syntax.Name]caseSite{}}
}

// Parse parses a file. Broken code gives a tree too, with Bad nodes and diagnostics.
func (p *Parser) Parse(file *source.File) *syntax.Tree {
	root := p.begin(file, false)
	p.items(listContext{list: inFile})
	parsekit.ReadRepaired(p.repairs(), func(gaps parsekit.Repair) int {
		root = p.begin(file, false)
		p.fillGaps(gaps)
		p.items(listContext{list: inFile})
		p.reportGaps(gaps)
		return p.lexed.Errors()
	})
	return p.finish(root)
}

// ParseFragment implements [model.Language].
func (p *Parser) ParseFragment(file *source.File, fragment model.Fragment) *syntax.Tree {
	root := p.begin(file, true)
	p.skipLines()
	switch fragment {
	case model.ExpressionFragment:
		p.builder.Push(p.wrapIfFailed(p.value()))
	case model.TypeFragment:
		p.builder.Push(p.wrapIfFailed(p.typ()))
	case model.StatementsFragment:
		p.items(listContext{list: inValueBlock})
	case model.DeclarationsFragment:
		p.items(listContext{list: inNamespace})
	}
	p.skipLines()
	if p.Kind != syntax.EOF {
		p.expected("the end of the code")
	}
	return p.finish(root)
}

func (p *Parser) begin(file *source.File, isPattern bool) syntax.Sequence {
	p.lexer.Metavariables = isPattern
	splits := p.splits[:0]
	p.state = state{lexed: p.lexer.Lex(file), isPattern: isPattern, spareSemicolon: -1}
	p.Cursor = parsekit.Cursor{File: file, Tokens: p.lexed.Tokens, SeesLineEnds: true}
	p.splits = splits
	p.lexerDiagnostics = len(p.lexed.Diagnostics)
	p.lastErrorAt = -1
	p.MoveTo(0)
	if p.lexed.Full() {
		// This is hardly Chemical, and what parsed by chance would only give more errors.
		p.overLimit = true
		p.Kind = syntax.NoToken
	}
	p.builder.Start(len(p.Tokens))
	return p.builder.Open()
}

func (p *Parser) finish(root syntax.Sequence) *syntax.Tree {
	tokens := p.lexer.Keep(p.finalTokens())
	whole := syntax.Header{Kind: syntax.KindFile, Last: syntax.TokenID(len(tokens) - 1)}
	if !p.overLimit {
		p.builder.Close(root, whole)
		tree := p.tree(tokens)
		tallest := tooTall(tree)
		if !tallest.Exists() {
			return tree
		}
		p.exceedLimit(tree.Span(tallest.Token()), "this code makes a chain longer than the limit of %d", MaxHeight)
	}
	// No later pass has to survive a tree that is past a limit.
	p.builder.Start(0)
	p.builder.Add(whole, p.builder.Add(syntax.Header{Kind: syntax.KindBad, Last: whole.Last - 1}))
	return p.tree(tokens)
}

func (p *Parser) tree(tokens []syntax.Token) *syntax.Tree {
	diagnostics := p.lexed.Diagnostics
	if len(diagnostics) > 1 {
		diagnostics = diagnostics.Sorted()
	}
	return p.builder.Finish(p.File, tokens, p.lexed.Comments, slices.Clip(diagnostics))
}

// tooTall returns a node that is more than MaxHeight above a leaf, if there is one.
func tooTall(tree *syntax.Tree) syntax.Node {
	if tree.Size() <= MaxHeight {
		return tree.Node(0)
	}
	heights := make([]uint32, tree.Size())
	for id := node(1); int(id) < len(heights); id++ {
		for _, child := range tree.Node(id).ChildIDs() {
			heights[id] = max(heights[id], heights[child]+1)
		}
		if heights[id] > MaxHeight {
			return tree.Node(id)
		}
	}
	return tree.Node(0)
}

// enter counts a level of nesting, and fails past the limit. Each call is paired with one of leave.
func (p *Parser) enter() {
	p.depth++
	if p.depth > MaxNesting {
		p.nestedTooDeep()
	}
}

func (p *Parser) leave() { p.depth-- }

func (p *Parser) nestedTooDeep() {
	p.exceedLimit(p.span(p.Pos), "this code nests deeper than the limit of %d", MaxNesting)
}

// add adds a node that runs from first to the last token read.
func (p *Parser) add(kind syntax.Kind, first syntax.TokenID, children ...node) node {
	return p.builder.Append(kind, syntax.NoToken, 0, first, p.index()-1, children)
}

// addWith is like add, for a node that has an operator or modifiers.
func (p *Parser) addWith(kind syntax.Kind, op syntax.TokenKind, flags syntax.Flags, first syntax.TokenID, children ...node) node {
	return p.builder.Append(kind, op, flags, first, p.index()-1, children)
}

// closeAs is like add, with a sequence as the children.
func (p *Parser) closeAs(kind syntax.Kind, first syntax.TokenID, children syntax.Sequence) node {
	return p.builder.Close(children, syntax.Header{Kind: kind, First: first, Last: p.index() - 1})
}

// leaf makes a node of the current token.
func (p *Parser) leaf(kind syntax.Kind, op syntax.TokenKind) node {
	at := p.take()
	return p.builder.Append(kind, op, 0, at, at, nil)
}

// listOf returns a list of one item, or none.
func (p *Parser) listOf(item node) node {
	list := p.builder.Open()
	p.builder.Push(item)
	return p.builder.CloseList(list)
}

func (p *Parser) kindOf(id node) syntax.Kind { return p.builder.Header(id).Kind }
