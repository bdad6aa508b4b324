package parser

import (
	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// Func = "func" [ TypeParams ] [ "(" Name ":" Type ")" ] Name Params [ ":" Type ] [ Where ] [ Effects ] [ Block ] .
func (p *Parser) function(before prefix, mayExtend bool) node {
	annotations := p.keyword(before)
	typeParams := p.typeParams()
	var receiver, result, body node
	if mayExtend && p.Accept(syntax.LParen) {
		receiver = p.namedParam(noDefault)
		p.expect(syntax.RParen)
	}
	name := p.name()
	params := p.params(0)
	if p.Accept(syntax.Colon) {
		p.skipLines()
		result = p.wrapIfFailed(p.resultType())
	}
	effects := p.effects()
	where := p.where()
	if effects == 0 {
		effects = p.effects()
	}
	p.skipLines()
	if p.Kind == syntax.LBrace {
		p.rejectMissingBrace("`{`")
		body = p.block()
	}
	return p.declare(syntax.KindFuncDecl, before, annotations, name, typeParams, receiver, params, result, where, effects, body)
}

// Effects = "[" Name { "," Name } "]" .
func (p *Parser) effects() node {
	if !p.Accept(syntax.LBracket) {
		return 0
	}
	effects := p.builder.Open()
	for isName(p.Kind) {
		p.builder.Push(p.name())
		if !p.Accept(syntax.Comma) {
			break
		}
	}
	p.expect(syntax.RBracket)
	return p.builder.CloseList(effects)
}

// paramRules say what a parameter can leave out, or cannot have.
type paramRules uint8

const (
	optionalType paramRules = 1 << iota
	noDefault
)

// Params = "(" [ Param ] { "," [ Param ] } ")" . Nothing follows a variadic one.
func (p *Parser) params(rules paramRules) node {
	p.expect(syntax.LParen)
	params := p.builder.Open()
	for more := true; more; {
		p.skipLines()
		param := p.param(rules)
		p.builder.Push(param)
		more = p.builder.Header(param).Flags&syntax.FlagVariadic == 0 && p.Accept(syntax.Comma)
	}
	p.skipLines()
	p.expect(syntax.RParen)
	return p.builder.CloseList(params)
}

// Param = "self" | "&" [ lifetime ] [ "mut" ] Name | NamedParam .
func (p *Parser) param(rules paramRules) node {
	first := p.index()
	flags := syntax.FlagImplicit
	switch {
	case p.Accept(syntax.Ampersand):
		flags |= syntax.FlagReference | p.mutability()
	case p.Kind == syntax.KwSelf && p.peek(1) != syntax.Colon:
	case isName(p.Kind):
		return p.namedParam(rules)
	default:
		return 0
	}
	name := p.name()
	return p.addWith(syntax.KindParam, syntax.NoToken, flags, first, name, 0, 0)
}

// NamedParam = Name ":" Type [ "..." | "=" Expression ] .
func (p *Parser) namedParam(rules paramRules) node {
	if p.atMetavariable() {
		rules |= optionalType
	}
	first := p.index()
	name := p.name()
	if name == 0 {
		return 0
	}
	var (
		declared, value node
		flags           syntax.Flags
	)
	if p.Kind == syntax.Colon || rules&optionalType == 0 {
		p.expect(syntax.Colon)
		declared = p.wrapIfFailed(p.typ())
		flags = p.flagIf(syntax.Ellipsis, syntax.FlagVariadic)
		if flags == 0 && rules&noDefault == 0 && p.Accept(syntax.Assign) {
			value = p.wrapIfFailed(p.expression(withLambda))
		}
	}
	return p.addWith(syntax.KindParam, syntax.NoToken, flags, first, name, declared, value)
}

// TypeParams = [ "<" [ TypeParam { "," TypeParam } [ "," ] ] ">" ] { lifetime } .
func (p *Parser) typeParams() node {
	params := p.builder.Open()
	if p.Accept(syntax.Less) {
		for isName(p.Kind) || p.Kind == syntax.Lifetime {
			p.builder.Push(p.typeParam())
			if !p.Accept(syntax.Comma) {
				break
			}
		}
		p.expectCloseAngle()
	}
	for p.Kind == syntax.Lifetime {
		p.builder.Push(p.lifetime())
	}
	return p.builder.CloseList(params)
}

// TypeParam = lifetime [ ":" lifetime { "+" lifetime } ] | Name [ ":" Bounds ] [ "=" Type ] .
func (p *Parser) typeParam() node {
	if p.Kind == syntax.Lifetime {
		lifetime := p.lifetime()
		if p.Accept(syntax.Colon) {
			p.skipLifetimes(syntax.Plus)
		}
		return lifetime
	}
	first := p.index()
	name := p.name()
	var bounds, fallback node
	if p.Accept(syntax.Colon) {
		bounds = p.bounds()
	}
	if p.Accept(syntax.Assign) {
		fallback = p.wrapIfFailed(p.typ())
	}
	return p.add(syntax.KindTypeParam, first, name, bounds, fallback)
}

func (p *Parser) lifetime() node { return p.leaf(syntax.KindLifetime, syntax.NoToken) }

// Bounds = TypeArgument { "+" TypeArgument } .
func (p *Parser) bounds() node {
	bounds := p.builder.Open()
	for more := true; more; more = p.boundSeparator() {
		p.skipLines()
		p.builder.Push(p.typeArgument())
	}
	return p.builder.CloseList(bounds)
}

// boundSeparator reads a `+`. The `|` of releases before 0.5.3 is an error that reading goes on after.
func (p *Parser) boundSeparator() bool {
	if p.Kind == syntax.Pipe {
		p.report(diag.New(OldBoundSyntax, p.span(p.Pos), "bounds are joined with `+`, not with `|`"))
	}
	return p.Accept(syntax.Plus) || p.Accept(syntax.Pipe)
}

// Where = "where" TypeArgument ":" Bounds { "," TypeArgument ":" Bounds } .
func (p *Parser) where() node {
	constraints := p.builder.Open()
	if p.Tokens[p.Pos].Kind == kw.Where {
		p.skipLines()
	}
	for more := p.Accept(kw.Where); more; more = p.Accept(syntax.Comma) {
		p.skipLines()
		first := p.index()
		subject := p.typeArgument()
		if subject == 0 {
			break
		}
		p.expect(syntax.Colon)
		bounds := p.bounds()
		p.builder.Push(p.add(syntax.KindConstraint, first, subject, bounds))
	}
	return p.builder.CloseList(constraints)
}

// Lambda = [ "async" ] [ "|" [ Capture { "," Capture } ] "|" ] Params [ ":" Type ] "=>" ( Block | Expression ) .
func (p *Parser) lambda() node {
	first := p.index()
	flags := p.flagIf(kw.Async, syntax.FlagAsync)
	var captures, result, body node
	if p.Kind == syntax.Pipe {
		captures = p.captures()
		flags |= syntax.FlagCapturing
	} else {
		flags |= p.flagIf(syntax.OrOr, syntax.FlagCapturing)
	}
	params := p.params(optionalType | noDefault)
	if p.Accept(syntax.Colon) {
		result = p.typ()
	}
	p.expect(syntax.FatArrow)
	p.skipLines()
	if p.Kind == syntax.LBrace {
		body = p.block()
	} else {
		body = p.expression(withLambda)
	}
	return p.addWith(syntax.KindLambda, syntax.NoToken, flags, first, captures, params, result, body)
}

// Capture = [ "&" [ "mut" ] ] Name .
func (p *Parser) captures() node {
	p.Advance()
	captures := p.builder.Open()
	for more := true; more; more = p.Accept(syntax.Comma) {
		p.skipLines()
		first := p.index()
		flags := p.flagIf(syntax.Ampersand, syntax.FlagReference)
		if flags != 0 {
			flags |= p.flagIf(kw.Mut, syntax.FlagMutable)
		} else if !isName(p.Kind) {
			continue
		}
		name := p.name()
		p.builder.Push(p.addWith(syntax.KindParam, syntax.NoToken, flags, first, name, 0, 0))
	}
	p.expect(syntax.Pipe)
	return p.builder.CloseList(captures)
}

// atLambda is like atLambdaParams, and reports a name in parentheses that the compiler would take for them.
func (p *Parser) atLambda(forms allowed) bool {
	if p.atLambdaParams() {
		return true
	}
	name := p.peek(1)
	isLoneName := (isPlainName(name) || name == syntax.KwSelf) && p.peek(2) == syntax.RParen
	if isLoneName && forms&withLoneName == 0 && !p.isPattern {
		at := p.File.Span(p.Ahead(0).Start, p.Ahead(2).End())
		p.report(diag.New(Misplaced, at, "a value cannot start with a lone name in parentheses").
			Because("the compiler reads this as the parameters of a lambda").
			Fix("Remove the parentheses.").
			Fix("For a lambda, add `=>` and a body."))
	}
	return false
}

// atLambdaParams reports whether the `(` starts a lambda's parameters, not a value.
func (p *Parser) atLambdaParams() bool {
	for ahead := 1; ; ahead += 2 {
		switch kind := p.peekPastLines(ahead); {
		case kind == syntax.RParen:
			return p.startsLambdaBody(ahead + 1)
		case !isName(kind):
			return false
		}
		switch p.peekPastLines(ahead + 1) {
		case syntax.Colon:
			return p.peekPastLines(ahead) != kw.Zeroed
		case syntax.RParen:
			return p.startsLambdaBody(ahead + 2)
		case syntax.Comma:
		default:
			return false
		}
	}
}

func (p *Parser) startsLambdaBody(ahead int) bool {
	kind := p.peek(ahead)
	return kind == syntax.FatArrow || kind == syntax.Colon
}
