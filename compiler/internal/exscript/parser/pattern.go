package parser

import (
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// pattern reads: alternative { "|" alternative }
func (p *Parser) pattern() id {
	return p.joined((*Parser).alternative, syntax.Pipe, syntax.Pipe)
}

// alternative reads: "is" type | plainPattern [ ( ":" | "is" ) type ]
func (p *Parser) alternative() id {
	first := p.index()
	node := id(0)
	if p.Kind != kw.Is {
		node = p.nested((*Parser).plainPattern)
	}
	if p.Accept(syntax.Colon) || p.Accept(kw.Is) {
		return p.add(syntax.KindIs, first, node, p.suffixedType())
	}
	return node
}

// plainPattern reads:
//
//	"_" | "else" | [ "mut" ] name | constant [ ( ".." | "..=" ) constant ] | "(" patterns ")" | "[" patterns "]" |
//	path [ "(" patterns ")" ] | [ path ] "{" fieldPatterns "}"
func (p *Parser) plainPattern() id {
	first := p.index()
	switch {
	case p.Kind == kw.Else || p.Kind == syntax.Identifier && p.Text(p.Ahead(0)) == "_":
		return p.leaf(syntax.KindDefault, 0, 0)
	case p.Accept(kw.Mut):
		if !p.atName() {
			p.expected("a name")
			return 0
		}
		return p.leaf(syntax.KindIdent, 0, syntax.FlagMutable)
	case p.Kind == syntax.LParen:
		return p.parenthesized((*Parser).pattern)
	case p.Kind == syntax.LBracket:
		return p.add(syntax.KindArrayLit, first, p.list(syntax.RBracket, (*Parser).elementPattern))
	case p.Kind == syntax.LBrace:
		return p.fieldPatterns(first, 0)
	case !p.atName():
		low := p.constant()
		if op := p.Kind; p.Accept(syntax.DotDot) || p.Accept(syntax.Ellipsis) {
			return p.addWith(syntax.KindBinary, first, op, 0, low, p.constant())
		}
		return low
	}
	path := p.path()
	switch {
	case p.Kind == syntax.LParen:
		return p.add(syntax.KindCasePattern, first, path, p.list(syntax.RParen, (*Parser).payloadPattern))
	case p.Kind == syntax.LBrace && p.restrict&noStruct == 0, p.Kind == syntax.LBrace && p.Tokens[max(first, 1)-1].Kind == kw.Let:
		return p.fieldPatterns(first, path)
	}
	return path
}

// constant reads: [ "-" ] number | string | char | "true" | "false" | "none"
func (p *Parser) constant() id {
	switch first := p.index(); p.Kind {
	case syntax.Minus:
		p.advance()
		if p.Kind == syntax.Number {
			return p.addWith(syntax.KindUnary, first, syntax.Minus, 0, p.literal())
		}
	case syntax.Number, syntax.String, syntax.Char, syntax.KwTrue, syntax.KwFalse, syntax.KwNone:
		return p.literal()
	}
	p.expected("a pattern")
	return 0
}

func (p *Parser) fieldPatterns(first syntax.TokenID, path id) id {
	return p.addWith(syntax.KindCasePattern, first, 0, syntax.FlagBracketed, path, p.list(syntax.RBrace, (*Parser).fieldPattern))
}

func (p *Parser) atRest() bool { return p.Kind == syntax.DotDot || p.Kind == syntax.Ellipsis }

// elementPattern reads: pattern | ".." [ name ]
func (p *Parser) elementPattern() id {
	first := p.index()
	if !p.atRest() {
		return p.pattern()
	}
	p.advance()
	if p.atName() {
		return p.add(syntax.KindRest, first, p.name())
	}
	return p.add(syntax.KindRest, first)
}

// payloadPattern reads: pattern | ".."
func (p *Parser) payloadPattern() id {
	if p.atRest() {
		return p.leaf(syntax.KindRest, 0, 0)
	}
	return p.pattern()
}

// fieldPattern reads: word ":" pattern | name | ".."
func (p *Parser) fieldPattern() id {
	first := p.index()
	switch {
	case p.atRest():
		return p.leaf(syntax.KindRest, 0, 0)
	case p.peek(1) != syntax.Colon:
		return p.add(syntax.KindFieldInit, first, p.name(), 0)
	}
	name := p.word()
	p.advance()
	return p.add(syntax.KindFieldInit, first, name, p.pattern())
}
