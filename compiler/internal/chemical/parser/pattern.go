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
	if p.kind == kw.Const {
		flags = syntax.FlagConst
	}
	first := p.take()
	var pattern, value, otherwise node
	isCase := p.kind != syntax.LParen && p.kind != syntax.LBracket
	if isCase {
		pattern = p.casePattern()
		p.expect(syntax.Assign)
		value = p.guard(p.expression(0))
	} else {
		pattern = p.pattern()
		p.expect(syntax.Assign)
		value = p.guard(p.value())
	}
	if isStatement && (isCase || p.kind == kw.Else) {
		p.expect(kw.Else)
		otherwise = p.otherwise()
	}
	return p.addWith(syntax.KindMatch, syntax.NoToken, flags, first, pattern, value, otherwise)
}

// Otherwise = Return | Break | "continue" | "unreachable" | Unsafe | Expression .
func (p *Parser) otherwise() node {
	switch p.kind {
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
	names := p.build.Open()
	for isName(p.kind) {
		p.build.Push(p.name())
		if !p.accept(syntax.Comma) && flags == 0 {
			break
		}
	}
	p.expect(closing)
	items := p.build.CloseList(names)
	return p.addWith(syntax.KindCasePattern, syntax.NoToken, flags, first, name, items)
}

// Pattern = Name | "_" | ".." | "(" Patterns ")" | "[" Patterns "]" .
func (p *Parser) pattern() node {
	kind := syntax.KindTuple
	closing := syntax.RParen
	switch {
	case p.kind == syntax.DotDot:
		return p.leaf(syntax.KindRest, syntax.NoToken)
	case p.kind == syntax.Identifier && p.text() == "_":
		return p.leaf(syntax.KindDefault, syntax.NoToken)
	case p.kind == syntax.LBracket:
		kind = syntax.KindArrayLit
		closing = syntax.RBracket
	case p.kind != syntax.LParen:
		return p.name()
	}
	first := p.take()
	patterns := p.build.Open()
	p.enter()
	for p.skipLines(); p.kind != closing; p.skipLines() {
		p.build.Push(p.pattern())
		if !p.accept(syntax.Comma) {
			break
		}
	}
	p.leave()
	p.skipLines()
	p.expect(closing)
	items := p.build.CloseList(patterns)
	return p.add(kind, first, items)
}
