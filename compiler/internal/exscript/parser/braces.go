package parser

import (
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/syntax"
)

// bracedExpression reads a block, a record, a set or a map.
func (p *Parser) bracedExpression() id {
	first := p.index()
	switch {
	case p.atRecord():
		return p.add(syntax.KindStructLit, first, 0, p.list(syntax.RBrace, (*Parser).fieldInit))
	case p.atBracedLiteral():
		return p.collection(syntax.RBrace)
	}
	return p.block()
}

// atRecord reports whether a brace opens a record. A keyword can name a field, as in `{ true: 1 }`, but `{ true, false }` is a set.
func (p *Parser) atRecord() bool {
	inside, after := p.peek(1), p.peek(2)
	return inside == syntax.RBrace || inside == syntax.Ellipsis ||
		inside.IsWord() && after == syntax.Colon || lexer.IsName(inside) && after == syntax.Comma
}

// atBracedLiteral reports whether a brace opens a record, a set or a map, and not a block.
func (p *Parser) atBracedLiteral() bool {
	after := p.peek(p.afterFirstElement())
	return p.atRecord() || after == syntax.Comma || after == syntax.Colon
}

// afterFirstElement returns the distance past the operands and the arithmetic that follow a brace: to the comma in
// `{ f(a, b) + 1, 2 }`, and to the `=` in `{ a.b = 1 }`. No statement has a comma or a colon there.
func (p *Parser) afterFirstElement() int {
	depth := 0
	for distance := 1; ; distance++ {
		token := p.Ahead(distance)
		if token.Kind == syntax.EOF || depth > MaxNesting || depth == 0 && !continuesElement(p.peek(distance-1), token.Kind) {
			return distance
		}
		depth += p.nestingChange(token)
	}
}

// continuesElement reports whether a token outside brackets can be part of an element or a key.
func continuesElement(previous, kind syntax.TokenKind) bool {
	switch kind {
	case syntax.LParen, syntax.LBracket, syntax.LBrace, syntax.Dot:
		return true
	case syntax.Number, syntax.String, syntax.MultilineString, syntax.Char, syntax.TemplateText,
		syntax.KwTrue, syntax.KwFalse, syntax.KwNone, syntax.KwSelf, syntax.KwThis:
		return precedesOperand(previous)
	}
	return isArithmetic(kind) || lexer.IsName(kind) && precedesOperand(previous) || kind.IsWord() && previous == syntax.Dot
}

func precedesOperand(kind syntax.TokenKind) bool {
	return kind == syntax.LBrace || kind == syntax.Dot || isArithmetic(kind)
}

func isArithmetic(kind syntax.TokenKind) bool {
	return infix[kind] == precSum || infix[kind] == precProduct
}

// nestingChange is 1 for a token that opens a bracket or a template, and -1 for one that closes it.
func (p *Parser) nestingChange(token syntax.Token) int {
	switch token.Kind {
	case syntax.LParen, syntax.LBracket, syntax.LBrace, syntax.TemplateText:
		return 1
	case syntax.RParen, syntax.RBracket, syntax.RBrace:
		return -1
	case syntax.TemplateResume:
		if !p.opensEmbedding(token) {
			return -1
		}
	}
	return 0
}
