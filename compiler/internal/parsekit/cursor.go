package parsekit

import (
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Cursor is a parser's position among the tokens of a file.
type Cursor struct {
	File *source.File
	// Tokens ends with EOF, and Pos is the index of the current one.
	Tokens []syntax.Token
	Pos    int
	// Kind is that of the current token. After an error a parser puts another here, which no production
	// takes, so that they all return up to the list that recovers.
	Kind syntax.TokenKind
	// SeesLineEnds makes Kind a Newline at the first token of a line, until the parser skips the line end.
	SeesLineEnds bool
}

// MoveTo makes the token at pos the current one.
func (c *Cursor) MoveTo(pos int) {
	token := &c.Tokens[pos]
	c.Pos = pos
	c.Kind = token.Kind
	if c.SeesLineEnds && token.AfterNewline {
		c.Kind = syntax.Newline
	}
}

// Advance moves past the current token, which is not EOF.
func (c *Cursor) Advance() { c.MoveTo(c.Pos + 1) }

// Accept moves past the current token if it is of the given kind.
func (c *Cursor) Accept(kind syntax.TokenKind) bool {
	if c.Kind != kind {
		return false
	}
	c.Advance()
	return true
}

// Ahead returns the token at a distance after the current one, or EOF.
func (c *Cursor) Ahead(distance int) syntax.Token {
	return c.Tokens[min(c.Pos+distance, len(c.Tokens)-1)]
}

// Behind returns the token at a distance before the current one, or the first.
func (c *Cursor) Behind(distance int) syntax.Token { return c.Tokens[max(c.Pos-distance, 0)] }

// Text returns a token's source.
func (c *Cursor) Text(token syntax.Token) string { return c.File.Text[token.Start:token.End()] }

// Span returns a token's bytes.
func (c *Cursor) Span(token syntax.Token) source.Span { return c.File.Span(token.Start, token.End()) }

// maxQuoted is the size in bytes of the longest word that a message repeats.
const maxQuoted = 60

// Describe names a token as in "expected a type, found `)`" or "found a string".
func (c *Cursor) Describe(token syntax.Token) string {
	if IsMissing(token) {
		return "the end of the line"
	}
	text := c.Text(token)
	if token.Kind.IsPunctuation() || token.Kind.IsWord() && len(text) <= maxQuoted {
		return "`" + text + "`"
	}
	return token.Kind.String()
}
