package parser

import (
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// atPattern reports whether the `var` or `const` takes a value apart.
func (p *Parser) atPattern() bool {
	next := p.peek(1)
	if isName(next) {
		next = p.peek(2)
		return next == syntax.LParen || next == syntax.LBrace
	}
	return next == syntax.LParen || next == syntax.LBracket
}

// Match = ( "var" | "const" ) Pattern "=" Expression [ "else" Otherwise ] .
// As a statement, a case pattern needs the `else`.
func (p *Parser) match(isStatement bool) node {
	var flags syntax.Flags
	if p.Kind == kw.Const {
		flags = syntax.FlagConst
	}
	first := p.take()
	var pattern, value, otherwise node
	isCase := p.Kind != syntax.LParen && p.Kind != syntax.LBracket
	if isCase {
		pattern = p.casePattern()
		p.expect(syntax.Assign)
		value = p.wrapIfFailed(p.expression(0))
	} else {
		pattern = p.pattern()
		p.expect(syntax.Assign)
		value = p.wrapIfFailed(p.value())
	}
	if isStatement && (isCase || p.Kind == kw.Else) {
		p.expect(kw.Else)
		otherwise = p.otherwise()
	}
	return p.addWith(syntax.KindMatch, syntax.NoToken, flags, first, pattern, value, otherwise)
}

// Otherwise = Return | Break | "continue" | "unreachable" | Unsafe | Expression .
func (p *Parser) otherwise() node {
	switch p.Kind {
	case kw.Return, kw.Continue, kw.Unreachable:
		return p.statement(inBlock)
	case kw.Unsafe:
		if jump := p.peek(2); p.peek(1) == syntax.LBrace && (jump == syntax.Newline || isJump(jump)) {
			return p.unsafeBlock()
		}
	case kw.Break:
		return p.jump(syntax.KindBreak, (*Parser).value)
	}
	return p.expression(withLambda | withStruct)
}

func isJump(kind syntax.TokenKind) bool {
	return kind == kw.Return || kind == kw.Break || kind == kw.Continue || kind == kw.Unreachable
}

// CasePattern = Name ( "(" Names ")" | "{" Names "}" ) .
func (p *Parser) casePattern() node {
	first := p.index()
	name := p.name()
	if name == 0 {
		return 0
	}
	closing := syntax.RParen
	flags := p.flagIf(syntax.LBrace, syntax.FlagBracketed)
	if flags == 0 {
		p.expect(syntax.LParen)
	} else {
		closing = syntax.RBrace
	}
	names := p.builder.Open()
	for isName(p.Kind) {
		p.builder.Push(p.name())
		if !p.Accept(syntax.Comma) && flags == 0 {
			break
		}
	}
	p.expect(closing)
	items := p.builder.CloseList(names)
	return p.addWith(syntax.KindCasePattern, syntax.NoToken, flags, first, name, items)
}

// Pattern = Name | "_" | ".." | "(" Patterns ")" | "[" Patterns "]" .
func (p *Parser) pattern() node {
	kind := syntax.KindTuple
	closing := syntax.RParen
	switch {
	case p.Kind == syntax.DotDot:
		return p.leaf(syntax.KindRest, syntax.NoToken)
	case p.Kind == syntax.Identifier && p.text() == "_":
		return p.leaf(syntax.KindDefault, syntax.NoToken)
	case p.Kind == syntax.LBracket:
		kind = syntax.KindArrayLit
		closing = syntax.RBracket
	case p.Kind != syntax.LParen:
		return p.name()
	}
	first := p.take()
	patterns := p.builder.Open()
	p.enter()
	for p.skipLines(); p.Kind != closing; p.skipLines() {
		p.builder.Push(p.pattern())
		if !p.Accept(syntax.Comma) {
			break
		}
	}
	p.leave()
	p.skipLines()
	p.expect(closing)
	items := p.builder.CloseList(patterns)
	return p.add(kind, first, items)
}
