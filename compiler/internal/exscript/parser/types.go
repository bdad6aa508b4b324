package parser

import (
	"ex/compiler/diag"
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// typ reads: [ "|" ] suffixedType { "|" suffixedType }
func (p *Parser) typ() id {
	p.Accept(syntax.Pipe)
	return p.joined((*Parser).suffixedType, syntax.Pipe, syntax.Pipe)
}

// suffixedType reads: plainType { "?" | "[" "]" | "!" [ plainType ] }. Before "!", Void can be left out.
func (p *Parser) suffixedType() id {
	first := p.index()
	node := id(0)
	if p.Kind != syntax.Bang || !p.sameLine() {
		node = p.nested((*Parser).plainType)
	}
	for suffixes := 0; p.sameLine(); suffixes++ {
		switch {
		case suffixes > MaxNesting:
			p.fail(diag.New(lexer.OverLimit, p.span(), "this type is over the nesting limit of %d", MaxNesting))
			return node
		case p.Accept(syntax.Question):
			node = p.add(syntax.KindOptionalType, first, node)
		case p.Kind == syntax.LBracket && p.peek(1) == syntax.RBracket:
			p.advance()
			p.advance()
			node = p.add(syntax.KindSliceType, first, node)
		case p.Accept(syntax.Bang):
			var failure id
			if p.sameLine() && (p.Kind == syntax.Identifier || p.Kind == syntax.LParen) {
				failure = p.nested((*Parser).plainType)
			}
			node = p.add(syntax.KindResultType, first, node, failure)
		default:
			return node
		}
	}
	return node
}

// plainType reads:
//
//	path [ typeArgs ] | "none" | string | "[" type [ ":" type ] "]" | "(" types ")" | "{" { field } "}" |
//	[ "async" ] "fun" "(" types ")" [ "->" type ] | "(" types ")" "->" type
func (p *Parser) plainType() id {
	first := p.index()
	flags := syntax.Flags(0)
	if p.Kind == kw.Async && (p.peek(1) == kw.Fun || p.peek(1) == syntax.LParen) {
		flags = syntax.FlagAsync
		p.advance()
	}
	switch {
	case p.Kind == kw.Fun || p.Kind == syntax.LParen && (flags != 0 || p.atFuncType()):
		p.Accept(kw.Fun)
		if p.Kind != syntax.LParen {
			p.expected("`(`")
		}
		params := p.list(syntax.RParen, (*Parser).payload)
		result := id(0)
		if p.Accept(syntax.Arrow) || p.restrict&noArrow == 0 && p.Accept(syntax.FatArrow) {
			result = p.typ()
		}
		return p.addWith(syntax.KindFuncType, first, 0, flags, params, result)
	case p.Kind == syntax.LParen:
		return p.parenthesized((*Parser).typ)
	case p.Kind == syntax.KwNone || p.Kind == syntax.String:
		return p.literal()
	case p.Kind == syntax.LBrace:
		p.rejectMissingBrace("a type")
		return p.add(syntax.KindStructDecl, first, 0, 0, 0, 0, p.braced((*Parser).recordField))
	case p.Accept(syntax.LBracket):
		start := p.index()
		element := p.typ()
		if p.Accept(syntax.Colon) {
			element = p.addWith(syntax.KindBinary, start, syntax.Colon, 0, element, p.typ())
		}
		p.expect(syntax.RBracket)
		return p.add(syntax.KindSliceType, first, element)
	case p.atName():
		return p.namedType()
	}
	p.expected("a type")
	return 0
}

// atFuncType reports whether an arrow follows the parenthesis that matches the current one.
func (p *Parser) atFuncType() bool {
	depth := 0
	for distance := 0; depth <= MaxNesting; distance++ {
		switch p.peek(distance) {
		case syntax.LParen:
			depth++
		case syntax.RParen:
			depth--
			if depth == 0 {
				after := p.peek(distance + 1)
				return after == syntax.Arrow || after == syntax.FatArrow && p.restrict&noArrow == 0
			}
		case syntax.EOF, syntax.Assign, kw.Let:
			return false
		}
	}
	return false
}

// recordField reads: word [ "?" ] ":" type [ "," ]
func (p *Parser) recordField() id {
	defer p.endMember()
	first := p.index()
	name := p.word()
	flags := p.optionalMark()
	p.expect(syntax.Colon)
	return p.addWith(syntax.KindVarDecl, first, 0, flags, 0, name, p.typ(), 0)
}

// optionalMark reads the "?" of `name?: type`, which gives a field or a parameter FlagPostfix.
func (p *Parser) optionalMark() syntax.Flags {
	if p.peek(1) == syntax.Colon && p.Accept(syntax.Question) {
		return syntax.FlagPostfix
	}
	return 0
}

// namedType reads: path [ "<" type { "," type } ">" ]
func (p *Parser) namedType() id {
	first := p.index()
	node := p.path()
	if p.Kind == syntax.Less && p.sameLine() {
		return p.add(syntax.KindInstantiate, first, node, p.list(syntax.Greater, (*Parser).typ))
	}
	return node
}

// path reads: name { "." word }
func (p *Parser) path() id {
	first := p.index()
	node := p.name()
	for parts := 1; p.Accept(syntax.Dot); parts++ {
		if parts > MaxNesting {
			p.fail(diag.New(lexer.OverLimit, p.span(), "this name is over the limit of %d parts", MaxNesting))
		}
		node = p.addWith(syntax.KindMember, first, syntax.Dot, 0, node, p.word())
	}
	return node
}
