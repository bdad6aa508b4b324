// Package parser builds the trees of EX Script.
//
// After a mistake the parser sees only EOF, so every production returns what it has. The nearest list of
// statements or members then wraps that in a Bad node, and reads on from the start of the next one.
package parser

import (
	"ex/compiler/diag"
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/parsekit"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// UnexpectedToken is code that does not follow the grammar.
const UnexpectedToken diag.Code = "E2001"

// MaxNesting is how deep brackets, blocks and prefix operators can nest. Chains have no limit.
const MaxNesting = 1000

type id = syntax.NodeID

// restrictions switch off forms that would swallow what follows an expression.
type restrictions uint8

const (
	noStruct restrictions = 1 << iota // a block follows
	noArrow                           // `=>` follows
)

// A Parser parses one file after another.
type Parser struct {
	lexer   *lexer.Lexer
	builder parsekit.Builder

	parsekit.Cursor
	log      parsekit.Log
	depth    int
	restrict restrictions
	// failed lasts until the next statement, and abandoned until the end of the file.
	failed, abandoned bool
	cutLines          parsekit.CutLines
	// strayMethods counts the functions that take `self` outside of a type. They tell of a brace in the wrong place.
	strayMethods int
}

// New returns a parser that interns its words in names.
func New(names *intern.Table) *Parser { return &Parser{lexer: lexer.New(names)} }

// Parse parses a file. Code with mistakes still gives a tree.
func (p *Parser) Parse(file *source.File) *syntax.Tree {
	return p.parse(file, false, func() { p.items(syntax.EOF, (*Parser).statement) })
}

// ParseFragment parses a piece of code in which $X, $$$XS and $_ are names.
func (p *Parser) ParseFragment(file *source.File, fragment model.Fragment) *syntax.Tree {
	return p.parse(file, true, func() {
		switch fragment {
		case model.ExpressionFragment:
			p.builder.Push(p.expression())
		case model.TypeFragment:
			p.builder.Push(p.typ())
		default:
			p.items(syntax.EOF, (*Parser).statement)
		}
		if p.Kind != syntax.EOF {
			p.expected("the end of the code")
		}
	})
}

func (p *Parser) parse(file *source.File, metavariables bool, content func()) *syntax.Tree {
	p.lexer.Metavariables = metavariables
	p.read(file, nil, content)
	if !metavariables && !p.abandoned && p.log.HasErrors() {
		parsekit.ReadRepaired(p.repairs(), func(gaps parsekit.Repair) int {
			p.read(file, gaps, content)
			p.reportGaps(gaps)
			return p.log.Errors() + p.strayMethods
		})
	}
	return p.builder.Finish(file, p.lexer.Keep(p.Tokens), p.lexer.Comments, p.log.Diagnostics)
}

// read builds the nodes of a file, with the tokens that it is known to lack.
func (p *Parser) read(file *source.File, gaps parsekit.Repair, content func()) {
	p.lexer.Lex(file)
	p.Cursor = parsekit.Cursor{File: file, Tokens: gaps.Fill(p.lexer.Tokens)}
	p.builder.Start(len(p.Tokens))
	p.log = p.lexer.Log
	p.depth = 0
	p.restrict = 0
	p.abandoned = false
	p.cutLines = parsekit.CutLines{}
	p.strayMethods = 0
	p.resume(0)
	all := p.builder.Open()
	content()
	p.builder.Close(all, syntax.Header{Kind: syntax.KindFile, Last: p.end()})
}

func (p *Parser) end() syntax.TokenID { return syntax.TokenID(len(p.Tokens) - 1) }

// index returns the index of the current token.
func (p *Parser) index() syntax.TokenID { return syntax.TokenID(p.Pos) }

func (p *Parser) resume(at syntax.TokenID) {
	p.MoveTo(int(at))
	p.failed = false
}

// advance is like Advance, and stays put at the end of the file and after a mistake.
func (p *Parser) advance() {
	if p.Kind != syntax.EOF {
		p.Advance()
	}
}

func (p *Parser) peek(distance int) syntax.TokenKind { return p.Ahead(distance).Kind }

// sameLine reports whether the current token is on the line of the one before it.
func (p *Parser) sameLine() bool { return !p.Tokens[p.Pos].AfterNewline }

// touchesNext reports whether no space follows the current token.
func (p *Parser) touchesNext() bool { return p.Ahead(0).End() == p.Ahead(1).Start }

func (p *Parser) expect(kind syntax.TokenKind) {
	if !p.Accept(kind) {
		p.expected("`" + kind.String() + "`")
	}
}

// header describes a node that runs from first to the last token read.
func (p *Parser) header(kind syntax.Kind, first syntax.TokenID) syntax.Header {
	return syntax.Header{Kind: kind, First: first, Last: p.index() - 1}
}

func (p *Parser) add(kind syntax.Kind, first syntax.TokenID, children ...id) id {
	return p.addWith(kind, first, 0, 0, children...)
}

func (p *Parser) addWith(kind syntax.Kind, first syntax.TokenID, op syntax.TokenKind, flags syntax.Flags, children ...id) id {
	if p.index() == first {
		return 0 // a mistake came before its first token
	}
	return p.builder.Append(kind, op, flags, first, p.index()-1, children)
}

// leaf makes a node of the current token.
func (p *Parser) leaf(kind syntax.Kind, op syntax.TokenKind, flags syntax.Flags) id {
	first := p.index()
	p.advance()
	return p.addWith(kind, first, op, flags)
}

func (p *Parser) atName() bool { return lexer.IsName(p.Kind) }

// atMetavariable reports whether a $X stands here for a whole parameter, member or arm.
func (p *Parser) atMetavariable() bool {
	if !p.lexer.Metavariables || p.Kind != syntax.Identifier || p.File.Text[p.Ahead(0).Start] != '$' {
		return false
	}
	switch next := p.Ahead(1); next.Kind {
	case syntax.Comma, syntax.Semicolon, syntax.RParen, syntax.RBrace:
		return true
	default:
		return next.AfterNewline || next.Kind.IsWord() && next.Kind != kw.If && next.Kind != kw.Is
	}
}

func (p *Parser) name() id {
	if !p.atName() {
		p.expected("a name")
		return 0
	}
	return p.word()
}

// word reads the name of a member, which can be any keyword too.
func (p *Parser) word() id {
	// After `list.` at the end of a line, `let x` is the next statement.
	startsLine := !p.sameLine() && p.Behind(1).Kind == syntax.Dot && startsStatement(p.Kind) && p.peek(1).IsWord() && !p.Ahead(1).AfterNewline
	if !p.Kind.IsWord() || startsLine && infix[p.peek(1)] == 0 {
		p.expected("a name")
		return 0
	}
	p.Tokens[p.Pos].Kind = syntax.Identifier
	return p.leaf(syntax.KindIdent, 0, 0)
}

// list reads: open [ item { "," item } [ "," ] ] closer, where open is the current token.
func (p *Parser) list(closer syntax.TokenKind, item func(*Parser) id) id {
	p.advance()
	return p.listFrom(p.builder.Open(), closer, item)
}

// listFrom reads the rest of a list. Between braces a line end does for a comma.
func (p *Parser) listFrom(items syntax.Sequence, closer syntax.TokenKind, item func(*Parser) id) id {
	outer := p.restrict
	p.restrict = 0
	for p.Kind != closer && p.Kind != syntax.EOF {
		p.builder.Push(item(p))
		if !p.Accept(syntax.Comma) && p.Kind != closer && (closer != syntax.RBrace || p.sameLine()) {
			p.expected("`,` or `" + closer.String() + "`")
		}
	}
	p.restrict = outer
	if closer == syntax.RBrace {
		p.rejectMissingBrace("`}`")
	}
	p.expect(closer)
	return p.builder.CloseList(items)
}

// restricted reads something under more restrictions.
func (p *Parser) restricted(more restrictions, read func(*Parser) id) id {
	outer := p.restrict
	p.restrict |= more
	node := read(p)
	p.restrict = outer
	return node
}

// nested reads something that can hold more of its kind.
func (p *Parser) nested(read func(*Parser) id) id {
	if p.depth >= MaxNesting && !p.failed {
		p.abandon(diag.New(lexer.OverLimit, p.span(), "this code is over the nesting limit of %d", MaxNesting).
			Because("the rest of the file is not read").Fix("move the inner parts into functions or variables"))
	}
	p.depth++
	node := read(p)
	p.depth--
	return node
}

// joined reads: item { separator item }, as binary nodes of op that lean left.
func (p *Parser) joined(item func(*Parser) id, separator, op syntax.TokenKind) id {
	first := p.index()
	node := item(p)
	for p.Accept(separator) {
		node = p.addWith(syntax.KindBinary, first, op, 0, node, item(p))
	}
	return node
}
