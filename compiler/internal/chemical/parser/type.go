package parser

import (
	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// Type = BareType { "[" [ Expression ] "]" } { "*" } [ "&" ] . The suffixes are deprecated, and always mutable.
func (p *Parser) typ() node {
	first := p.index()
	bare := p.bareType()
	if p.Kind == syntax.LBracket || p.Kind == syntax.Star || p.Kind == syntax.Ampersand {
		return p.oldSuffixes(first, bare)
	}
	return bare
}

func (p *Parser) oldSuffixes(first syntax.TokenID, element node) node {
	if p.atEffects(0) {
		return element
	}
	at := p.span(p.Pos)
	for p.Kind == syntax.LBracket {
		length := p.arrayLength()
		element = p.add(syntax.KindArrayType, first, length, element)
	}
	for p.Accept(syntax.Star) {
		element = p.addWith(syntax.KindPointerType, syntax.NoToken, syntax.FlagMutable, first, element)
	}
	if p.Accept(syntax.Ampersand) {
		element = p.addWith(syntax.KindReferenceType, syntax.NoToken, syntax.FlagMutable, first, element)
	}
	at.End = p.Tokens[p.Pos-1].End()
	if !p.failed() && p.lexed.Accepts(OldTypeSyntax) {
		p.lexed.Add(diag.New(OldTypeSyntax, at, "brackets, `*` and `&` belong before a type"))
	}
	return element
}

// atEffects reports whether a function's effects follow its result type. They stand apart, unlike an array's length.
func (p *Parser) atEffects(ahead int) bool {
	return p.inResult && p.peek(ahead) == syntax.LBracket && p.peek(ahead+1) == syntax.Identifier &&
		p.Tokens[p.Pos+ahead-1].End() < p.Tokens[p.Pos+ahead].Start
}

// ResultType = [ lifetime ] Type .
func (p *Parser) resultType() node {
	p.Accept(syntax.Lifetime)
	outer := p.inResult
	p.inResult = true
	result := p.typ()
	p.inResult = outer
	return result
}

// BareType = primitive | "Self" | NamedType | ( "*" | "&" [ lifetime ] ) [ "mut" ] Type | "mut" Type | ArrayType
//
//	| DynType | FuncType | TupleType | InlineType | MagicType .
func (p *Parser) bareType() node {
	if p.Kind.IsPrimitiveType() {
		return p.leaf(syntax.KindPrimitiveType, p.Kind)
	}
	p.enter()
	result := p.compoundType()
	p.leave()
	return result
}

func (p *Parser) compoundType() node {
	switch p.Kind {
	case syntax.Star:
		first := p.take()
		flags := p.mutability()
		element := p.typ()
		return p.addWith(syntax.KindPointerType, syntax.NoToken, flags, first, element)
	case syntax.Ampersand:
		first := p.take()
		flags := p.mutability()
		element := p.typ()
		return p.addWith(syntax.KindReferenceType, syntax.NoToken, flags, first, element)
	case kw.Mut:
		first := p.take()
		element := p.typ()
		return p.add(syntax.KindMutType, first, element)
	case kw.Dyn:
		return p.dynType()
	case syntax.LBracket:
		return p.arrayType()
	case syntax.LParen:
		if p.atTupleType() {
			return p.tupleType()
		}
		return p.funcType()
	case kw.For:
		if p.peek(1) == syntax.Less {
			return p.funcType()
		}
	case kw.Unsafe:
		if p.peek(1) == syntax.LParen {
			return p.funcType()
		}
	case kw.Struct, kw.Union:
		return p.inlineType()
	case syntax.Percent:
		return p.magicType()
	}
	if !isName(p.Kind) {
		p.expected("a type")
		return 0
	}
	return p.namedType()
}

// Mutability = [ lifetime ] [ "mut" ] .
func (p *Parser) mutability() syntax.Flags {
	p.Accept(syntax.Lifetime)
	return p.flagIf(kw.Mut, syntax.FlagMutable)
}

func startsType(kind syntax.TokenKind) bool {
	return isName(kind) || kind == syntax.Star || kind == syntax.Ampersand || kind == syntax.LBracket ||
		kind == syntax.LParen || kind == syntax.Percent || kind == kw.For
}

// NamedType = Path [ TypeArguments ] .
func (p *Parser) namedType() node {
	first := p.index()
	path := p.path()
	if p.Kind == syntax.Less {
		return p.instantiate(first, path)
	}
	return path
}

func (p *Parser) instantiate(first syntax.TokenID, generic node) node {
	args := p.typeArguments()
	return p.add(syntax.KindInstantiate, first, generic, args)
}

// TypeArguments = "<" [ TypeArgument { "," TypeArgument } [ "," ] ] ">" .
func (p *Parser) typeArguments() node {
	p.expect(syntax.Less)
	args := p.builder.Open()
	for startsType(p.Kind) || p.Kind == syntax.Lifetime {
		p.builder.Push(p.typeArgument())
		if !p.Accept(syntax.Comma) {
			break
		}
	}
	p.expectCloseAngle()
	return p.builder.CloseList(args)
}

// TypeArgument = lifetime | Type .
func (p *Parser) typeArgument() node {
	if p.Kind == syntax.Lifetime {
		return p.lifetime()
	}
	return p.typ()
}

// DynType = "dyn" Type { "+" TypeArgument } .
func (p *Parser) dynType() node {
	first := p.take()
	bounds := p.builder.Open()
	for p.builder.Push(p.typ()); p.Accept(syntax.Plus); {
		p.builder.Push(p.typeArgument())
	}
	list := p.builder.CloseList(bounds)
	return p.add(syntax.KindDynType, first, list)
}

// ArrayType = "[" [ Expression ] "]" Type | "[" Type "]" .
func (p *Parser) arrayType() node {
	first := p.index()
	if p.atSlice() {
		p.Advance()
		element := p.typ()
		p.expect(syntax.RBracket)
		return p.add(syntax.KindSliceType, first, element)
	}
	length := p.arrayLength()
	element := p.typ()
	return p.add(syntax.KindArrayType, first, length, element)
}

func (p *Parser) atSlice() bool {
	if !startsType(p.peek(1)) {
		return false
	}
	after := p.pastBrackets(0)
	next := p.peek(after)
	return after != 0 && (!startsType(next) || next == kw.For || p.atEffects(after))
}

func (p *Parser) arrayLength() node {
	var length node
	p.Advance()
	if p.Kind != syntax.RBracket {
		length = p.expression(withLambda)
	}
	p.expect(syntax.RBracket)
	return length
}

// FuncType = [ "unsafe" ] [ "for" "<" lifetime { "," lifetime } ">" ] Params ( "=>" | ":" ) Type .
func (p *Parser) funcType() node {
	first := p.index()
	p.Accept(kw.Unsafe)
	if p.Accept(kw.For) {
		p.expect(syntax.Less)
		p.skipLifetimes(syntax.Comma)
		p.expectCloseAngle()
	}
	params := p.params(0)
	if !p.Accept(syntax.Colon) {
		p.expect(syntax.FatArrow)
	}
	result := p.typ()
	return p.add(syntax.KindFuncType, first, params, result)
}

func (p *Parser) skipLifetimes(separator syntax.TokenKind) {
	for more := true; more; more = p.Accept(separator) {
		if !p.Accept(syntax.Lifetime) {
			p.expected("a lifetime")
		}
	}
}

// TupleType = "(" [ Type "," [ Type { "," Type } [ "," ] ] ] ")" .
func (p *Parser) tupleType() node {
	first := p.take()
	elements := p.builder.Open()
	for p.skipLines(); p.Kind != syntax.RParen; p.skipLines() {
		p.builder.Push(p.typ())
		if !p.Accept(syntax.Comma) {
			break
		}
	}
	p.closeList(syntax.RParen)
	items := p.builder.CloseList(elements)
	return p.add(syntax.KindTuple, first, items)
}

func (p *Parser) atTupleType() bool {
	if p.peekPastLines(1) != syntax.RParen && p.peekPastLines(2) == syntax.Colon {
		return false
	}
	after := p.pastBrackets(0)
	return after == 0 || !p.startsLambdaBody(after)
}

// MagicType = "%" ( "expressive_string" | "literal_string" | ( "literal" | "runtime" | "maybe_runtime" ) "<" Type ">"
//
//	| "capture" "<" Type "," Type ">" ) .
func (p *Parser) magicType() node {
	first := p.take()
	name := p.magicName("type", "expressive_string", "literal_string", "literal", "runtime", "maybe_runtime", "capture")
	args := p.builder.Open()
	if name != "expressive_string" && name != "literal_string" {
		p.expect(syntax.Less)
		p.builder.Push(p.typ())
		if name == "capture" {
			p.expect(syntax.Comma)
			p.builder.Push(p.typ())
		}
		p.expectCloseAngle()
	}
	list := p.builder.CloseList(args)
	return p.add(syntax.KindMagic, first, list, 0)
}

// IfType = "if" "(" Expression ")" Type "else" ( IfType | Type ) .
func (p *Parser) ifType() node {
	start := len(p.arms)
	for p.Kind == kw.If {
		first := p.take()
		p.expect(syntax.LParen)
		p.skipLines()
		condition := p.expression(0)
		p.skipLines()
		p.expect(syntax.RParen)
		then := p.typ()
		p.arms = append(p.arms, arm{first, condition, then})
		p.expect(kw.Else)
	}
	return p.linkArms(start, syntax.FlagComptime, p.typ())
}
