package parser

import (
	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

func declarationKind(keyword syntax.TokenKind) syntax.Kind {
	switch keyword {
	case kw.Union:
		return syntax.KindUnionDecl
	case kw.Variant:
		return syntax.KindVariantDecl
	case kw.Interface:
		return syntax.KindInterfaceDecl
	}
	return syntax.KindStructDecl
}

// TypeDecl = ( "struct" | "union" | "variant" | "interface" ) Name [ TypeParams ] ( [ Bases ] Body | TupleBody ) .
func (p *Parser) typeDeclaration(before prefix) node {
	kind := declarationKind(p.Kind)
	annotations := p.keyword(before)
	name := p.name()
	typeParams := p.typeParams()
	var bases, body node
	if kind != syntax.KindUnionDecl && p.Accept(syntax.Colon) {
		bases = p.bases()
	}
	switch {
	case kind == syntax.KindStructDecl && p.Kind == syntax.LParen:
		body = p.tupleBody()
	case kind == syntax.KindVariantDecl:
		body = p.caseList(inVariant)
	default:
		body = p.members(listContext{list: inType, isInterface: kind == syntax.KindInterfaceDecl})
	}
	return p.declare(kind, before, annotations, name, typeParams, bases, body)
}

// Bases = ":" [ Visibility ] Type { "," [ Visibility ] Type } .
func (p *Parser) bases() node {
	bases := p.builder.Open()
	for more := true; more; more = p.Accept(syntax.Comma) {
		p.skipLines()
		if isVisibility(p.Kind) {
			visibility := p.Kind
			first := p.take()
			base := p.typ()
			p.builder.Push(p.addWith(syntax.KindBase, visibility, 0, first, base))
		} else {
			p.builder.Push(p.typ())
		}
	}
	return p.builder.CloseList(bases)
}

// TupleBody = "(" [ Type { "," Type } [ "," ] ] ")" [ Body ] .
func (p *Parser) tupleBody() node {
	first := p.take()
	fields := p.builder.Open()
	for p.skipLines(); p.Kind != syntax.RParen && !p.failed(); p.skipLines() {
		before := p.emptyPrefix()
		p.modifiers(&before)
		if fieldType := p.typ(); fieldType != 0 {
			p.builder.Push(p.declare(syntax.KindVarDecl, before, 0, 0, fieldType, 0))
		}
		if !p.Accept(syntax.Comma) {
			break
		}
	}
	p.skipLines()
	p.expect(syntax.RParen)
	if opened := p.Pos; p.Accept(syntax.LBrace) {
		p.items(listContext{list: inType})
		p.closeBrace(opened)
	}
	return p.closeAs(syntax.KindBlock, first, fields)
}

// InlineType = ( "struct" | "union" ) [ Name ] Body .
func (p *Parser) inlineType() node {
	kind := declarationKind(p.Kind)
	first := p.take()
	var name node
	if isName(p.Kind) {
		name = p.name()
	}
	body := p.members(listContext{list: inType})
	return p.declare(kind, prefix{first: first}, 0, name, 0, 0, body)
}

// Impl = "impl" [ TypeParams ] [ "!" ] NamedType [ "for" Type ] [ Where ] Body .
func (p *Parser) impl(before prefix) node {
	annotations := p.keyword(before)
	typeParams := p.typeParams()
	before.flags |= p.flagIf(syntax.Bang, syntax.FlagNegated)
	implemented := p.wrapIfFailed(p.namedType())
	var target, body node
	if p.Accept(kw.For) {
		target = p.wrapIfFailed(p.typ())
	}
	where := p.where()
	if p.Kind == syntax.LBrace || before.flags&(syntax.FlagNegated|syntax.FlagUnsafe) == 0 {
		body = p.members(listContext{list: inType})
	}
	return p.declare(syntax.KindImplDecl, before, annotations, typeParams, implemented, target, where, body)
}

// Member = Visibility ":" | Modifiers ( Var | Func | TypeAlias | Alias | Impl | InlineField | Macro ) | Comptime | MemberIf .
func (p *Parser) member(before prefix, in *listContext) node {
	if isVisibility(p.Kind) && p.peek(1) == syntax.Colon {
		in.visibility = p.Kind
		p.Advance()
		p.Advance()
		return 0
	}
	before.visibility = in.visibility
	hasVisibility := p.modifiers(&before)
	switch p.Kind {
	case kw.Var, kw.Const:
		return p.variable(before, field)
	case kw.Func:
		return p.function(before, false)
	case kw.Type:
		return p.typeAlias(before, in.isInterface)
	case kw.Alias:
		return p.alias(before)
	case kw.Impl:
		return p.impl(before)
	case syntax.MacroName:
		return p.macro(before, macro.Member)
	case kw.Comptime:
		return p.comptime(*in)
	case kw.If:
		if !hasVisibility {
			return p.ifChain(p.index(), syntax.FlagComptime, *in)
		}
	case kw.Struct, kw.Union:
		if p.peek(1) == syntax.LBrace {
			return p.inlineField(before)
		}
	}
	if keyword := p.declarationAhead(); keyword != syntax.NoToken && !p.failed() {
		p.fail(diag.New(Misplaced, p.span(p.Pos), "`%s` cannot declare a member of a type", keyword))
	}
	p.expected("a member, such as `var` or `func`")
	return 0
}

// InlineField = InlineType [ Name ] .
func (p *Parser) inlineField(before prefix) node {
	annotations := p.builder.CloseList(before.annotations)
	fieldType := p.inlineType()
	var name node
	if isName(p.Kind) {
		name = p.name()
	}
	return p.declare(syntax.KindVarDecl, before, annotations, name, fieldType, 0)
}

// Enum = "enum" Name [ ":" Type ] Body .
func (p *Parser) enum(before prefix) node {
	annotations := p.keyword(before)
	name := p.name()
	var underlying node
	if p.Accept(syntax.Colon) {
		underlying = p.listOf(p.typ())
	}
	body := p.caseList(inEnum)
	return p.declare(syntax.KindEnumDecl, before, annotations, name, 0, underlying, body)
}

func (p *Parser) caseList(in listKind) node {
	p.enums++
	return p.members(listContext{list: in, owner: p.enums})
}

// A caseSite is where a case is declared.
type caseSite struct{ owner, pos int }

func (p *Parser) caseName(owner int) node {
	if word := p.Tokens[p.Pos].Name(); isName(p.Kind) && !p.atMetavariable() {
		if earlier := p.cases[word]; earlier.owner == owner {
			p.report(diag.New(Repeated, p.span(p.Pos), "there is already a case named `%s`", p.text()).
				See(p.span(earlier.pos), "it is first declared here"))
		} else {
			p.cases[word] = caseSite{owner, p.Pos}
		}
	}
	return p.name()
}

// EnumCase = Name [ "=" Expression ] . A "," or a line end follows.
func (p *Parser) enumCase(before prefix, owner int) node {
	if !isName(p.Kind) {
		p.expected("the name of a case")
		return 0
	}
	annotations := p.builder.CloseList(before.annotations)
	name := p.caseName(owner)
	var value node
	if p.Accept(syntax.Assign) {
		value = p.wrapIfFailed(p.expression(0))
	}
	if p.Kind != syntax.Comma && p.Kind != syntax.Newline && p.Kind != syntax.RBrace && !p.failed() {
		p.report(p.unexpected("`,` or `}`"))
		if !isName(p.Kind) {
			p.Kind = syntax.NoToken
		}
	}
	return p.declare(syntax.KindCaseDecl, before, annotations, name, 0, value)
}

// VariantMember = Modifiers ( Func | Impl ) | Comptime | Name [ "(" { Name ":" Type [ "=" Expression ] [ "," ] } ")" ] .
func (p *Parser) variantMember(before prefix, owner int) node {
	if keyword := p.declarationAhead(); p.Kind == kw.Comptime || p.modifier() != 0 ||
		keyword == kw.Func || keyword == kw.Impl {
		return p.member(before, &listContext{list: inType})
	}
	if !isName(p.Kind) {
		p.expected("a case or a function")
		return 0
	}
	annotations := p.builder.CloseList(before.annotations)
	name := p.caseName(owner)
	params := p.builder.Open()
	if p.Accept(syntax.LParen) {
		for isName(p.Kind) {
			p.builder.Push(p.namedParam(0))
			p.Accept(syntax.Comma)
		}
		p.expect(syntax.RParen)
	}
	fields := p.builder.CloseList(params)
	return p.declare(syntax.KindCaseDecl, before, annotations, name, fields, 0)
}
