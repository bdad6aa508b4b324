package parser

import (
	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// Operand = literal | Chain | Parenthesized | Template | Lambda | IfValue | Switch | Loop | New | Layout | Zeroed
//
//	| DynValue | ( "unsafe" | "comptime" ) Enclosed | "struct" StructFields | MagicValue | Macro .
func (p *Parser) keywordOperand(mayBeStruct bool) node {
	switch p.Kind {
	case syntax.TemplateText:
		return p.template()
	case syntax.Pipe, syntax.OrOr:
		return p.lambda()
	case kw.If:
		return p.ifValue()
	case kw.Switch:
		return p.switchOn(inValueBlock)
	case kw.Loop:
		return p.loop()
	case kw.New:
		return p.new()
	case kw.SizeOf, kw.AlignOf, kw.OffsetOf:
		return p.layout()
	case kw.Zeroed:
		return p.zeroed()
	case kw.Dyn:
		return p.dynValue()
	case kw.Unsafe:
		first := p.take()
		value := p.enclosed()
		return p.add(syntax.KindUnsafe, first, 0, value)
	case kw.Comptime:
		first := p.take()
		value := p.enclosed()
		return p.add(syntax.KindComptime, first, value)
	case kw.Struct:
		return p.structLit(p.take(), 0)
	case syntax.Percent:
		return p.magicValue()
	case syntax.MacroName:
		return p.macro(p.emptyPrefix(), macro.Value)
	}
	switch {
	case p.atAwait():
		return p.prefixed()
	case p.atAsyncLambda():
		return p.lambda()
	case startsChain(p.Kind):
		return p.chain(mayBeStruct)
	}
	p.expected("a value")
	return 0
}

// atAsyncLambda reports whether `async` starts a lambda, and is no name.
func (p *Parser) atAsyncLambda() bool {
	if p.Kind != kw.Async {
		return false
	}
	params := 1
	switch p.peek(1) {
	case syntax.OrOr:
		params++
	case syntax.Pipe:
		for params++; params < maxLookahead && p.peek(params) != syntax.Pipe; {
			params++
		}
		params++
	}
	return p.peek(params) == syntax.LParen && p.startsLambdaBody(p.pastBrackets(params))
}

// Template = templateText { "${" Expression templateResume } .
func (p *Parser) template() node {
	first := p.take()
	values := p.builder.Open()
	for p.Accept(syntax.TemplateOpen) {
		p.builder.Push(p.expression(withLambda | withStruct))
		if !p.Accept(syntax.TemplateResume) {
			p.expected("`}`")
		}
	}
	return p.closeAs(syntax.KindTemplate, first, values)
}

// openEither reads a `(` or a `{`, and returns the token that closes it.
func (p *Parser) openEither() syntax.TokenKind {
	if p.Accept(syntax.LBrace) {
		return syntax.RBrace
	}
	p.expect(syntax.LParen)
	return syntax.RParen
}

// Enclosed = "(" Expression ")" | "{" Expression "}" .
func (p *Parser) enclosed() node {
	closing := p.openEither()
	value := p.expression(withLambda)
	p.expect(closing)
	return value
}

// Layout = ( "sizeof" | "alignof" ) "(" Type ")" | "offsetof" "(" Type "," PlainName ")" . Braces do as well.
func (p *Parser) layout() node {
	op := p.Kind
	first := p.take()
	closing := p.openEither()
	measured := p.typ()
	var field node
	if op == kw.OffsetOf {
		p.expect(syntax.Comma)
		field = p.plainName()
	}
	p.expect(closing)
	return p.addWith(syntax.KindLayout, op, 0, first, measured, field)
}

// Zeroed = "zeroed" [ ":" "unsafe" ] [ "<" Type ">" ] "(" ")" .
func (p *Parser) zeroed() node {
	first := p.take()
	flags := p.flagIf(syntax.Colon, syntax.FlagUnsafe)
	if flags != 0 {
		p.expect(kw.Unsafe)
	}
	var zeroed node
	if p.Accept(syntax.Less) {
		zeroed = p.typ()
		p.expectCloseAngle()
	}
	p.expect(syntax.LParen)
	p.expect(syntax.RParen)
	return p.addWith(syntax.KindZeroed, syntax.NoToken, flags, first, zeroed)
}

// DynValue = "dyn" "<" Type ">" "(" Expression ")" .
func (p *Parser) dynValue() node {
	first := p.take()
	p.expect(syntax.Less)
	implemented := p.typ()
	p.expectCloseAngle()
	p.expect(syntax.LParen)
	value := p.expression(withStruct)
	p.expect(syntax.RParen)
	return p.add(syntax.KindDynValue, first, implemented, value)
}

// New = "new" ( "(" Expression ")" Expression | NamedType ( Arguments | StructFields ) | Type ) .
func (p *Parser) new() node {
	first := p.take()
	var target, allocated, value node
	if p.Kind == syntax.LParen {
		target = p.condition()
		value = p.expression(withLambda | withStruct)
		return p.add(syntax.KindNew, first, target, allocated, value)
	}
	isNamed := isPlainName(p.Kind)
	allocated = p.typ()
	switch {
	case isNamed && p.Kind == syntax.LParen:
		args := p.arguments()
		value = p.add(syntax.KindCall, first+1, allocated, args)
		allocated = 0
	case isNamed && p.Kind == syntax.LBrace:
		value = p.structLit(first+1, allocated)
		allocated = 0
	}
	return p.add(syntax.KindNew, first, target, allocated, value)
}

// MagicValue = "%" ( "runtime_value" "(" Expression ")" | "runtime_block_value" Block ) .
func (p *Parser) magicValue() node {
	first := p.take()
	var args, body node
	switch p.magicName("value", "runtime_value", "runtime_block_value") {
	case "runtime_value":
		p.expect(syntax.LParen)
		args = p.listOf(p.expression(withLambda | withStruct))
		p.expect(syntax.RParen)
	case "runtime_block_value":
		body = p.block()
	}
	return p.add(syntax.KindMagic, first, args, body)
}

// magicName reads the name after a `%`, which has to be a known one.
func (p *Parser) magicName(what string, known ...string) string {
	if !isName(p.Kind) {
		p.expected("a name after `%`")
		return ""
	}
	for _, name := range known {
		if p.text() == name {
			p.Advance()
			return name
		}
	}
	p.fail(diag.New(UnknownMagic, p.span(p.Pos), "`%%%s` is not a built-in %s", p.text(), what))
	return ""
}
