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
	first := p.at
	node := id(0)
	if p.tok != kw.Is {
		node = p.nested((*Parser).plainPattern)
	}
	if p.got(syntax.Colon) || p.got(kw.Is) {
		return p.add(syntax.KindIs, first, node, p.suffixedType())
	}
	return node
}

// plainPattern reads:
//
//	"_" | "else" | [ "mut" ] name | constant [ ( ".." | "..=" ) constant ] | "(" patterns ")" | "[" patterns "]" |
//	path [ "(" patterns ")" ] | [ path ] "{" fieldPatterns "}"
func (p *Parser) plainPattern() id {
	first := p.at
	switch {
	case p.tok == kw.Else || p.tok == syntax.Identifier && p.text(p.ahead(0)) == "_":
		return p.leaf(syntax.KindDefault, 0, 0)
	case p.got(kw.Mut):
		if !p.atName() {
			p.expected("a name")
			return 0
		}
		return p.leaf(syntax.KindIdent, 0, syntax.FlagMutable)
	case p.tok == syntax.LParen:
		return p.parenthesized((*Parser).pattern)
	case p.tok == syntax.LBracket:
		return p.add(syntax.KindArrayLit, first, p.list(syntax.RBracket, (*Parser).elementPattern))
	case p.tok == syntax.LBrace:
		return p.fieldPatterns(first, 0)
	case !p.atName():
		low := p.constant()
		if op := p.tok; p.got(syntax.DotDot) || p.got(syntax.Ellipsis) {
			return p.addWith(syntax.KindBinary, first, op, 0, low, p.constant())
		}
		return low
	}
	path := p.path()
	switch {
	case p.tok == syntax.LParen:
		return p.add(syntax.KindCasePattern, first, path, p.list(syntax.RParen, (*Parser).payloadPattern))
	case p.tok == syntax.LBrace && p.restrict&noStruct == 0, p.tok == syntax.LBrace && p.tokens[max(first, 1)-1].Kind == kw.Let:
		return p.fieldPatterns(first, path)
	}
	return path
}

// constant reads: [ "-" ] number | string | char | "true" | "false" | "none"
func (p *Parser) constant() id {
	switch first := p.at; p.tok {
	case syntax.Minus:
		p.next()
		if p.tok == syntax.Number {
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

func (p *Parser) atRest() bool { return p.tok == syntax.DotDot || p.tok == syntax.Ellipsis }

// elementPattern reads: pattern | ".." [ name ]
func (p *Parser) elementPattern() id {
	first := p.at
	if !p.atRest() {
		return p.pattern()
	}
	p.next()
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
	first := p.at
	switch {
	case p.atRest():
		return p.leaf(syntax.KindRest, 0, 0)
	case p.peek(1) != syntax.Colon:
		return p.add(syntax.KindFieldInit, first, p.name(), 0)
	}
	name := p.word()
	p.next()
	return p.add(syntax.KindFieldInit, first, name, p.pattern())
}
