package parser

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// An arm is one condition of a chain of `else if`, with its branch.
type arm struct {
	first           syntax.TokenID
	condition, then node
}

// If = "if" "(" ( Match | Expression ) ")" Branch [ "else" ( If | Branch ) ] .
func (p *Parser) ifChain(first syntax.TokenID, flags syntax.Flags, in listContext) node {
	chain, _ := p.ifArms(first, flags, in)
	return chain
}

// ifArms reads a chain of any length without recursing, and reports whether it ends in a plain `else`.
func (p *Parser) ifArms(first syntax.TokenID, flags syntax.Flags, in listContext) (chain node, hasElse bool) {
	start := len(p.arms)
	for {
		p.Advance()
		condition := p.ifCondition()
		then := p.branch(in)
		p.arms = append(p.arms, arm{first, condition, then})
		if !p.acceptElse() {
			break
		}
		first = p.index()
		if p.Kind != kw.If {
			chain = p.branch(in)
			hasElse = true
			break
		}
	}
	return p.linkArms(start, flags, chain), hasElse
}

// linkArms makes a chain of the arms from start on.
func (p *Parser) linkArms(start int, flags syntax.Flags, otherwise node) node {
	for _, arm := range slices.Backward(p.arms[start:]) {
		otherwise = p.addWith(syntax.KindIf, syntax.NoToken, flags, arm.first, arm.condition, arm.then, otherwise)
	}
	p.arms = p.arms[:start]
	return otherwise
}

func (p *Parser) ifCondition() node {
	p.expect(syntax.LParen)
	var condition node
	if p.Kind == kw.Var || p.Kind == kw.Const {
		condition = p.match(false)
	} else {
		condition = p.expression(withLambda)
	}
	if p.Tokens[p.Pos].Kind == syntax.RParen {
		p.skipLines()
	}
	p.expect(syntax.RParen)
	return condition
}

func (p *Parser) acceptElse() bool {
	p.skipLines()
	if p.Kind == syntax.Semicolon && p.Pos == p.spareSemicolon && p.peekPastLines(1) == kw.Else {
		p.Advance()
		p.skipLines()
	}
	if !p.Accept(kw.Else) {
		return false
	}
	p.skipLines()
	return true
}

// IfValue = If . It has an `else`, and its branches are values.
func (p *Parser) ifValue() node {
	at := p.Pos
	chain, hasElse := p.ifArms(p.index(), 0, listContext{list: inValueBlock})
	if !hasElse && !p.isPattern {
		p.report(diag.New(MissingPart, p.span(at), "an `if` that gives a value needs an `else`").
			Because("without one, it has no value when the condition is false").Fix("Add `else` and a value."))
	}
	return chain
}

// Branch = { newline } Body | Item . A single statement has to stand on the same line.
func (p *Parser) branch(in listContext) node {
	onNextLine := p.Kind == syntax.Newline
	p.skipLines()
	var branch node
	switch {
	case p.Kind == syntax.LBrace, in.list == inNamespace, p.failed():
		return p.body(in)
	case !in.list.hasStatements():
		first := p.index()
		items := p.builder.Open()
		p.builder.Push(p.item(&in))
		if p.index() == first {
			return p.builder.CloseList(items)
		}
		branch = p.closeAs(syntax.KindBlock, first, items)
	case onNextLine && in.list != inValueBlock && !p.isPattern:
		if p.unclosedBraces() < 0 {
			return p.body(in)
		}
		p.Kind = syntax.Newline
		p.report(p.unexpected("`{` or a statement").Because("a statement without braces has to stand on this line").
			Fix("Put the statement in braces."))
		p.skipLines()
		fallthrough
	default:
		branch = p.statement(in.list)
	}
	p.skipLines()
	if p.Kind == syntax.Semicolon {
		p.spareSemicolon = p.Pos
	}
	return branch
}

// Condition = "(" Expression ")" .
func (p *Parser) condition() node {
	p.expect(syntax.LParen)
	condition := p.expression(withLambda)
	p.expect(syntax.RParen)
	return condition
}

// While = "while" Condition Branch .
func (p *Parser) while() node {
	first := p.take()
	condition := p.condition()
	body := p.branch(listContext{})
	return p.add(syntax.KindWhile, first, condition, body)
}

// DoWhile = "do" Block "while" Condition .
func (p *Parser) doWhile() node {
	first := p.take()
	body := p.block()
	p.expect(kw.While)
	condition := p.condition()
	return p.add(syntax.KindDoWhile, first, body, condition)
}

// Loop = "loop" Block .
func (p *Parser) loop() node {
	first := p.take()
	body := p.block()
	return p.add(syntax.KindLoop, first, body)
}

// For = "for" "(" ( Var | Simple ) ";" Expression ";" Simple ")" Branch | ForIn .
func (p *Parser) forLoop() node {
	first := p.take()
	p.expect(syntax.LParen)
	if p.atForIn() {
		return p.forIn(first)
	}
	var start node
	if p.Kind == kw.Var || p.Kind == kw.Const {
		start = p.variable(p.emptyPrefix(), loopVariable)
	} else {
		start = p.simple(inBlock)
	}
	p.expect(syntax.Semicolon)
	condition := p.expression(withLambda)
	p.expect(syntax.Semicolon)
	step := p.simple(inBlock)
	p.expect(syntax.RParen)
	body := p.branch(listContext{})
	return p.add(syntax.KindFor, first, start, condition, step, body)
}

func (p *Parser) atForIn() bool {
	name := 0
	if p.Kind == kw.Var || p.Kind == kw.Const {
		name++
		if p.peek(name) == syntax.Ampersand {
			name++
		}
	}
	after := p.peek(name + 1)
	return !p.failed() && isPlainName(p.peek(name)) && (after == kw.In || after == syntax.Comma)
}

// ForIn = "for" "(" [ ( "var" | "const" ) [ "&" ] ] PlainName [ "," PlainName ] "in" Expression [ "reversed" ] ")" Branch .
func (p *Parser) forIn(first syntax.TokenID) node {
	start := p.index()
	isVar := p.Accept(kw.Var)
	flags := p.flagIf(kw.Const, syntax.FlagConst) | p.flagIf(syntax.Ampersand, syntax.FlagReference)
	if isVar && flags&syntax.FlagReference != 0 {
		flags |= syntax.FlagMutable
	}
	name := p.plainName()
	element := p.addWith(syntax.KindParam, syntax.NoToken, flags, start, name, 0, 0)
	var index node
	if p.Accept(syntax.Comma) {
		name = p.plainName()
		if name != 0 {
			index = p.add(syntax.KindParam, p.index()-1, name, 0, 0)
		}
	}
	p.expect(kw.In)
	sequence := p.expression(0)
	direction := p.flagIf(kw.Reversed, syntax.FlagReversed)
	p.expect(syntax.RParen)
	body := p.branch(listContext{})
	return p.addWith(syntax.KindForIn, syntax.NoToken, direction, first, element, index, sequence, body)
}

// Switch = "switch" Condition { newline } "{" { Case } "}" .
func (p *Parser) switchOn(in listKind) node {
	first := p.take()
	value := p.condition()
	p.skipLines()
	opened := p.Pos
	cases := p.builder.Open()
	defaultAt := 0
	if p.openBrace() {
		for p.skipLines(); p.Kind == kw.Default || !p.atListEnd(inBlock); p.skipLines() {
			start := p.mark()
			if clause := p.switchCase(in, &defaultAt); p.failed() {
				p.recover(start, clause, in)
			} else {
				p.builder.Push(clause)
				if p.Pos == p.spareSemicolon {
					p.Accept(syntax.Semicolon)
				}
			}
		}
		p.closeBrace(opened)
	}
	items := p.builder.CloseList(cases)
	return p.add(syntax.KindSwitch, first, value, items)
}

// Case = Label { "," Label } [ "," ] ( "=>" Branch | ":" Items ) .
func (p *Parser) switchCase(in listKind, defaultAt *int) node {
	first := p.index()
	labels := p.builder.Open()
	for p.builder.Push(p.label(defaultAt)); p.Accept(syntax.Comma); {
		p.skipLines()
		if p.Kind != syntax.FatArrow && p.Kind != syntax.Colon {
			p.builder.Push(p.label(defaultAt))
		}
	}
	items := p.builder.CloseList(labels)
	var body node
	switch {
	case items == 0:
		return 0
	case p.Kind == syntax.Colon:
		colon := p.take()
		statements := p.builder.Open()
		p.items(listContext{list: inCase})
		body = p.closeAs(syntax.KindBlock, colon, statements)
	case p.isPattern && p.Kind != syntax.FatArrow && p.span(p.Pos - 1).Text()[0] == '$':
	default:
		p.expect(syntax.FatArrow)
		body = p.branch(listContext{list: in})
	}
	return p.add(syntax.KindCase, first, items, 0, body)
}

// Label = "default" | PlainName "{" Names "}" | Expression .
func (p *Parser) label(defaultAt *int) node {
	switch {
	case p.Kind == kw.Default:
		if *defaultAt != 0 {
			p.report(diag.New(Repeated, p.span(p.Pos), "this `switch` already has a `default`").
				See(p.span(*defaultAt), "the first one is here"))
		}
		*defaultAt = p.Pos
		return p.leaf(syntax.KindDefault, syntax.NoToken)
	case isPlainName(p.Kind) && p.peek(1) == syntax.LBrace:
		return p.casePattern()
	}
	return p.expression(0)
}
