package parser

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/parsekit"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A cursor is a position among a file's tokens. It sees line ends, and after an error its Kind is NoToken.
type cursor struct {
	parsekit.Cursor
	// splits holds the position of each `>>` that closed two lists. They become two tokens at the end,
	// so a token's index in the tree is its position plus the splits before it:
	//
	//	var m : map<int, vector<int>> = make()
	//	                            ^^ one token to the lexer, two in the tree
	splits []int
}

// index returns the index that the current token has in the tree.
func (c *cursor) index() syntax.TokenID { return syntax.TokenID(c.Pos + len(c.splits)) }

// take is like Advance, and returns the token's index.
func (c *cursor) take() syntax.TokenID {
	c.Advance()
	return c.index() - 1
}

// flagIf returns flags if it accepts a token of the given kind.
func (c *cursor) flagIf(kind syntax.TokenKind, flags syntax.Flags) syntax.Flags {
	if c.Accept(kind) {
		return flags
	}
	return 0
}

func (c *cursor) skipLines() {
	if c.Kind == syntax.Newline {
		c.Kind = c.Tokens[c.Pos].Kind
	}
}

// peek returns the kind of a later token, or Newline if it starts a line.
func (c *cursor) peek(ahead int) syntax.TokenKind {
	token := c.Ahead(ahead)
	if token.AfterNewline {
		return syntax.Newline
	}
	return token.Kind
}

// peekPastLines returns the kind of a later token, on whatever line.
func (c *cursor) peekPastLines(ahead int) syntax.TokenKind { return c.Ahead(ahead).Kind }

// maxLookahead is how many tokens are searched for a closing bracket, which keeps nested brackets linear.
const maxLookahead = 256

// pastBrackets returns how far ahead the token is that follows the brackets that open at ahead, or 0.
func (c *cursor) pastBrackets(ahead int) int {
	depth := 0
	for limit := ahead + maxLookahead; ahead < limit; ahead++ {
		switch c.peekPastLines(ahead) {
		case syntax.LParen, syntax.LBracket, syntax.LBrace:
			depth++
		case syntax.RParen, syntax.RBracket, syntax.RBrace:
			depth--
			if depth == 0 {
				return ahead + 1
			}
		case syntax.EOF:
			return 0
		}
	}
	return 0
}

// acceptCloseAngle accepts a `>`, or the first half of a `>>`.
func (c *cursor) acceptCloseAngle() bool {
	if c.Kind != syntax.ShiftRight {
		return c.Accept(syntax.Greater)
	}
	both := c.Tokens[c.Pos]
	c.Tokens[c.Pos] = syntax.NewToken(syntax.Greater, both.Start+1, both.End())
	c.Kind = syntax.Greater
	c.splits = append(c.splits, c.Pos)
	return true
}

// finalTokens returns the tokens with the first half of each split `>>` put back.
func (c *cursor) finalTokens() []syntax.Token {
	end := len(c.Tokens)
	tokens := slices.Grow(c.Tokens, len(c.splits))[:end+len(c.splits)]
	for before, pos := range slices.Backward(c.splits) {
		second := tokens[pos].Start
		copy(tokens[pos+before+1:], tokens[pos:end])
		tokens[pos+before] = syntax.NewToken(syntax.Greater, second-1, second)
		end = pos
	}
	return tokens
}

func (p *Parser) span(pos int) source.Span { return p.Span(p.Tokens[pos]) }

func (p *Parser) text() string { return p.span(p.Pos).Text() }

func (p *Parser) expect(kind syntax.TokenKind) {
	if p.Kind == kind {
		p.Advance()
	} else {
		p.expectedToken(kind)
	}
}

func (p *Parser) expectCloseAngle() {
	if !p.acceptCloseAngle() {
		p.expectedToken(syntax.Greater)
	}
}

// isName reports whether a token can be a name. All keywords but three can, where nothing else is meant.
func isName(kind syntax.TokenKind) bool {
	return kind.IsWord() && kind != kw.For && kind != kw.Const && kind != kw.Where
}

// isPlainName reports whether a token is a name where keywords are not. Version 0.5.9 lacks the newest three.
func isPlainName(kind syntax.TokenKind) bool {
	return kind == syntax.Identifier || kind == kw.Async || kind == kw.Await || kind == kw.Asm
}

// Name = identifier | keyword .
func (p *Parser) name() node {
	if p.Kind == syntax.Identifier {
		return p.leaf(syntax.KindIdent, syntax.Identifier)
	}
	if !isName(p.Kind) {
		p.expected("a name")
		return 0
	}
	if isPlainName(p.Kind) {
		p.Tokens[p.Pos].Kind = syntax.Identifier
	}
	return p.leaf(syntax.KindIdent, p.Tokens[p.Pos].Kind)
}

// PlainName = identifier .
func (p *Parser) plainName() node {
	if !isPlainName(p.Kind) {
		p.expected("a name")
	}
	return p.name()
}

// Path = Name { ( "::" | "." ) Name } .
func (p *Parser) path() node {
	first := p.index()
	path := p.name()
	for p.Kind == syntax.ColonColon || p.Kind == syntax.Dot {
		separator := p.Kind
		p.Advance()
		name := p.name()
		path = p.addWith(syntax.KindMember, separator, 0, first, path, name)
	}
	return path
}

// atMetavariable reports whether a pattern's $X or $$$XS is next.
func (p *Parser) atMetavariable() bool {
	return p.isPattern && p.Kind == syntax.Identifier && p.text()[0] == '$'
}
