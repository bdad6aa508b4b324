package parser

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// block reads: "{" { statement } "}"
func (p *Parser) block() id { return p.braced((*Parser).statement) }

// statement reads: ( declaration | simple ) [ ";" ]
func (p *Parser) statement() id {
	node, declares := p.declaration()
	if !declares {
		node = p.simple()
	}
	if p.Kind != syntax.RBrace && p.Kind != syntax.EOF && !p.atItemEnd() && !startsStatement(p.Kind) {
		p.expected("the end of the statement")
	}
	return node
}

// atItemEnd reports whether something separates the item just read from the next one.
func (p *Parser) atItemEnd() bool {
	before := p.Behind(1)
	return !p.sameLine() || p.Kind == syntax.Semicolon || before.Kind == syntax.RBrace ||
		p.lexer.Metavariables && (p.File.Text[before.Start] == '$' || p.File.Text[p.Ahead(0).Start] == '$')
}

// simple reads: expression [ ( "=" | "+=" | "-=" | "*=" | "/=" | "%=" ) expression | "++" | "--" ]
func (p *Parser) simple() id {
	first := p.index()
	target := p.expression()
	op := p.Kind
	switch {
	case (op == syntax.PlusPlus || op == syntax.MinusMinus) && p.sameLine():
		p.advance()
		return p.addWith(syntax.KindUnary, first, op, syntax.FlagPostfix, target)
	case p.atCompoundAssignment():
		p.advance()
	case op != syntax.Assign:
		return target
	}
	p.advance()
	return p.addWith(syntax.KindAssign, first, op, 0, target, p.expression())
}

func (p *Parser) atCompoundAssignment() bool {
	return syntax.Plus <= p.Kind && p.Kind <= syntax.Percent && p.peek(1) == syntax.Assign && p.touchesNext()
}

// body reads what follows "=>": a block, or one statement.
func (p *Parser) body() id {
	if p.Kind == syntax.LBrace && (p.peek(1) == syntax.RBrace || !p.atBracedLiteral()) {
		return p.block()
	}
	return p.simple()
}

// head reads an expression that a block follows.
func (p *Parser) head() id { return p.restricted(noStruct, (*Parser).expression) }

// ifChain reads: "if" condition block { "else" "if" condition block } [ "else" block ]
func (p *Parser) ifChain() id {
	type link struct {
		first           syntax.TokenID
		condition, then id
	}
	var otherwise id
	links := make([]link, 0, 4)
	for {
		first := p.index()
		p.advance()
		links = append(links, link{first, p.condition(), p.block()})
		// In a match, `else =>` starts the next arm.
		if p.peek(1) == syntax.FatArrow || !p.Accept(kw.Else) {
			break
		}
		if p.Kind != kw.If {
			otherwise = p.block()
			break
		}
	}
	for _, link := range slices.Backward(links) {
		otherwise = p.add(syntax.KindIf, link.first, link.condition, link.then, otherwise)
	}
	return otherwise
}

// condition reads: expression { "," expression }, where a comma means "&&".
func (p *Parser) condition() id {
	return p.joined((*Parser).head, syntax.Comma, syntax.AndAnd)
}

// letCondition reads: "let" [ "mut" ] pattern "=" expression, in which the expression binds tighter than "&&".
func (p *Parser) letCondition() id {
	first := p.index()
	flags := syntax.FlagConst
	p.advance()
	if p.Accept(kw.Mut) {
		flags = syntax.FlagMutable
	}
	pattern := p.pattern()
	p.expect(syntax.Assign)
	return p.addWith(syntax.KindMatch, first, 0, flags, pattern, p.binary(precAnd+1), 0)
}

// while reads: "while" condition block
func (p *Parser) while() id {
	first := p.index()
	p.advance()
	return p.add(syntax.KindWhile, first, p.condition(), p.block())
}

// forIn reads: "for" pattern { "," pattern } "in" expression block | "for" "(" name "in" expression ")" block
func (p *Parser) forIn() id {
	first := p.index()
	p.advance()
	parenthesized := p.peek(2) == kw.In && p.Accept(syntax.LParen)
	start := p.index()
	pattern := p.pattern()
	if p.Kind == syntax.Comma {
		items := p.builder.Open()
		for p.builder.Push(pattern); p.Accept(syntax.Comma); {
			p.builder.Push(p.pattern())
		}
		pattern = p.add(syntax.KindTuple, start, p.builder.CloseList(items))
	} else if h := p.builder.Header(pattern); h.Kind == syntax.KindIdent {
		pattern = p.addWith(syntax.KindParam, start, 0, h.Flags, pattern, 0, 0)
	}
	p.expect(kw.In)
	collection := p.head()
	if parenthesized {
		p.expect(syntax.RParen)
	}
	return p.add(syntax.KindForIn, first, pattern, 0, collection, p.block())
}

// match reads: "match" expression "{" { arm [ "," ] } "}"
func (p *Parser) match() id {
	first := p.index()
	p.advance()
	value := p.head()
	arms := p.builder.Open()
	p.rejectMissingBrace("`{`")
	if open, outer := p.index(), p.restrict; p.Accept(syntax.LBrace) {
		p.restrict = 0
		p.items(syntax.RBrace, (*Parser).arm)
		p.restrict = outer
		p.closeBrace(open)
	} else {
		p.expected("`{`")
	}
	return p.add(syntax.KindSwitch, first, value, p.builder.CloseList(arms))
}

// arm reads: pattern { "|" pattern } [ ( "if" | "where" ) expression ] "=>" body
func (p *Parser) arm() id {
	defer p.endMember()
	if p.atMetavariable() {
		return p.name()
	}
	p.rejectForeignKeyword()
	first := p.index()
	alternatives := p.builder.Open()
	guard := id(0)
	for more := true; more; more = p.Accept(syntax.Pipe) || p.Accept(syntax.Comma) {
		p.builder.Push(p.restricted(noArrow, (*Parser).alternative))
	}
	patterns := p.builder.CloseList(alternatives)
	if p.Accept(kw.If) || p.Accept(kw.Where) {
		guard = p.restricted(noArrow, (*Parser).expression)
	}
	p.expect(syntax.FatArrow)
	return p.add(syntax.KindCase, first, patterns, guard, p.body())
}

// try reads: "try" block "catch" [ pattern ] block
func (p *Parser) try() id {
	first := p.index()
	pattern := id(0)
	p.advance()
	body := p.block()
	p.expect(kw.Catch)
	if p.Kind != syntax.LBrace {
		pattern = p.restricted(noStruct, (*Parser).pattern)
	}
	handler := p.block()
	if p.Kind == syntax.Identifier && p.peek(1) == syntax.LBrace && p.Text(p.Ahead(0)) == "finally" {
		p.fail(diag.New(UnexpectedToken, p.span(), "a `try` has no `finally`").
			Because("cleaning up is the job of `with`").Fix("hold what needs closing in a `with`"))
	}
	return p.add(syntax.KindTry, first, body, pattern, handler)
}

// with reads: "with" resource { "," resource } block. Each further resource is the Body of the one before.
//
//	resource = [ "let" ] name "=" expression | expression [ "as" name ]
func (p *Parser) with() id {
	first := p.index()
	p.advance()
	if p.Tokens[first].Kind == syntax.Comma {
		first = p.index()
	}
	var name, value id
	if p.Accept(kw.Let) || p.atName() && p.peek(1) == syntax.Assign {
		name = p.name()
		p.expect(syntax.Assign)
		value = p.head()
	} else {
		value = p.head()
		if p.Accept(kw.As) {
			name = p.name()
		}
	}
	if p.Kind == syntax.Comma {
		return p.add(syntax.KindProvide, first, value, name, p.nested((*Parser).with))
	}
	return p.add(syntax.KindProvide, first, value, name, p.block())
}

// jump reads: "return" [ expression ] | "raise" expression
func (p *Parser) jump(kind syntax.Kind) id {
	first := p.index()
	value := id(0)
	p.advance()
	switch p.Kind {
	case syntax.RBrace, syntax.RParen, syntax.RBracket, syntax.Semicolon, syntax.Comma, syntax.EOF:
		if kind == syntax.KindThrow {
			p.expected("an error to raise")
		}
	default:
		if p.sameLine() || kind == syntax.KindThrow {
			value = p.expression()
		}
	}
	return p.add(kind, first, value)
}
