package parser

import (
	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// Statement = Local | If | Switch | While | DoWhile | For | Loop | Return | Break | "continue" | "unreachable"
//
//	| Throw | Destruct | Provide | Unsafe | Comptime | Asm | Block | Import | Using | TypeAlias | Alias
//	| PlacementNew | Macro | Simple .
func (p *Parser) statement(in listKind) node {
	p.enter()
	var statement node
	if p.Kind == syntax.Identifier {
		statement = p.simple(in)
	} else {
		statement = p.keywordStatement(in)
	}
	p.leave()
	return statement
}

func (p *Parser) keywordStatement(in listKind) node {
	if in != inValueBlock {
		in = inBlock
	}
	switch p.Kind {
	case kw.Var, kw.Const, kw.Type, kw.Alias:
		return p.annotatedStatement(p.emptyPrefix(), in)
	case kw.If:
		return p.ifChain(p.index(), 0, listContext{list: in})
	case kw.Return:
		return p.jump(syntax.KindReturn, (*Parser).value)
	case kw.Break:
		return p.jump(syntax.KindBreak, (*Parser).term)
	case kw.Continue:
		return p.leaf(syntax.KindContinue, syntax.NoToken)
	case kw.Unreachable:
		return p.leaf(syntax.KindUnreachable, syntax.NoToken)
	case kw.Switch:
		return p.switchOn(in)
	case kw.While:
		return p.while()
	case kw.Do:
		return p.doWhile()
	case kw.For:
		return p.forLoop()
	case kw.Loop:
		return p.loop()
	case syntax.LBrace:
		p.rejectMissingBrace("`{`")
		return p.block()
	}
	return p.rareStatement(in)
}

func (p *Parser) rareStatement(in listKind) node {
	switch p.Kind {
	case kw.Throw:
		first := p.take()
		value := p.expression(withLambda)
		return p.add(syntax.KindThrow, first, value)
	case kw.Destruct, kw.Delete, kw.Dealloc:
		return p.destruct()
	case kw.Provide:
		return p.provide()
	case kw.Import:
		return p.importStatement()
	case kw.Using:
		return p.using()
	case syntax.MacroName:
		return p.macro(p.emptyPrefix(), macro.Statement)
	case kw.Unsafe:
		if next := p.peek(1); next == kw.Var || next == kw.Const {
			return p.annotatedStatement(p.emptyPrefix(), in)
		} else if next != syntax.LParen {
			return p.unsafeBlock()
		}
	case kw.Comptime:
		if in != inValueBlock || p.peek(1) != syntax.LParen {
			return p.comptime(listContext{list: inBlock})
		}
	case kw.Asm:
		if p.peek(1) == syntax.LParen && isString(p.peekPastLines(2)) {
			return p.asm()
		}
	case kw.New:
		if in == inValueBlock {
			break
		}
		if p.peek(1) != syntax.LParen {
			p.fail(diag.New(Misplaced, p.span(p.Pos), "`new` cannot stand as a statement").
				Because("nothing could free the memory").Fix("Assign the result to a variable."))
			return 0
		}
		return p.new()
	case kw.Try:
		p.fail(diag.New(Misplaced, p.span(p.Pos), "`try` is reserved, but Chemical has no such statement").
			Because("errors are values").Fix("Return a `Result`, and test it with `switch` or `is`."))
		return 0
	}
	if keyword := p.declarationAhead(); keyword != syntax.NoToken && !p.failed() {
		p.fail(diag.New(Misplaced, p.span(p.Pos), "`%s` cannot declare anything inside a function", keyword))
		return 0
	}
	return p.simple(in)
}

// annotatedStatement reads a statement that takes the annotations before it, if it declares something.
func (p *Parser) annotatedStatement(before prefix, in listKind) node {
	switch p.Kind {
	case kw.Unsafe:
		if next := p.peek(1); next == kw.Var || next == kw.Const {
			before.flags |= p.flagIf(kw.Unsafe, syntax.FlagUnsafe)
			return p.variable(before, local)
		}
	case kw.Var, kw.Const:
		if p.atPattern() {
			return p.match(true)
		}
		return p.variable(before, local)
	case kw.Type:
		return p.typeAlias(before, false)
	case kw.Alias:
		return p.alias(before)
	}
	return p.statement(in)
}

// Simple = Target [ AssignOperator Value ] .
// Outside a value block, a target is a chain, a dereference, an increment or in parentheses.
func (p *Parser) simple(in listKind) node {
	first := p.index()
	var target node
	mustAssign := false
	switch {
	case in == inValueBlock:
		target = p.valueWith(withLoneName)
	case p.Kind == syntax.Identifier:
		target = p.increment(first, p.chain(false))
	case p.Kind == syntax.Star, p.Kind == syntax.KwNull, p.Kind == syntax.KwTrue, p.Kind == syntax.KwFalse:
		target = p.unary(false)
		mustAssign = true
	case p.Kind == syntax.LParen && p.peek(1) != syntax.RParen,
		p.Kind == syntax.PlusPlus, p.Kind == syntax.MinusMinus,
		p.Kind == kw.Unsafe, p.atAwait():
		target = p.increment(first, p.unary(false))
	case startsChain(p.Kind):
		target = p.increment(first, p.chain(false))
	default:
		p.expectedStatement()
		return 0
	}
	op := p.Kind
	if isCompoundOperator(op) {
		p.Advance()
	} else if op != syntax.Assign && !mustAssign {
		return target
	}
	p.expect(syntax.Assign)
	value := p.value()
	return p.addWith(syntax.KindAssign, op, 0, first, target, value)
}

func (p *Parser) expectedStatement() {
	if p.failed() {
		return
	}
	d := p.unexpected("a statement")
	if p.Tokens[p.Pos].AfterNewline && continuesLine(p.Kind) && p.Kind != kw.Else {
		d = d.Because("the line before is complete, so this starts a statement").
			Fix("Move the `%s` up to the end of the line before.", p.Kind)
	}
	p.fail(d)
}

func isCompoundOperator(kind syntax.TokenKind) bool {
	return syntax.Plus <= kind && kind <= syntax.Percent || syntax.ShiftLeft <= kind && kind <= syntax.Caret
}

// Jump = ( "return" | "break" ) [ value ] .
func (p *Parser) jump(kind syntax.Kind, value func(*Parser) node) node {
	first := p.take()
	var result node
	if p.startsValue() {
		result = value(p)
	}
	return p.add(kind, first, result)
}

// Destruct = ( "destruct" | "delete" ) [ "[" [ Term ] "]" ] Term | "dealloc" Unary .
func (p *Parser) destruct() node {
	op := p.Kind
	first := p.take()
	var length node
	flags := p.flagIf(syntax.LBracket, syntax.FlagBracketed)
	if flags != 0 {
		if p.Kind != syntax.RBracket {
			length = p.term()
		}
		p.expect(syntax.RBracket)
	}
	value := p.term()
	return p.addWith(syntax.KindDestruct, op, flags, first, length, value)
}

// Provide = "provide" Unary "as" Name Block .
func (p *Parser) provide() node {
	first := p.take()
	value := p.unary(false)
	p.expect(kw.As)
	name := p.name()
	body := p.block()
	return p.add(syntax.KindProvide, first, value, name, body)
}

// Unsafe = "unsafe" [ string ] Block .
func (p *Parser) unsafeBlock() node {
	first := p.take()
	var flag node
	if p.Kind == syntax.String {
		flag = p.literal()
	}
	body := p.block()
	return p.add(syntax.KindUnsafe, first, flag, body)
}

// Comptime = "comptime" ( If | Block ) .
func (p *Parser) comptime(branches listContext) node {
	first := p.take()
	if p.Kind == kw.If {
		return p.ifChain(first, syntax.FlagComptime, branches)
	}
	body := p.block()
	return p.add(syntax.KindComptime, first, body)
}

// Asm = "asm" "(" { string [ "(" Expression ")" ] | "[" Name "]" | ":" | "::" | "," } ")" .
func (p *Parser) asm() node {
	first := p.take()
	operands := p.builder.Open()
	for p.Advance(); ; {
		p.skipLines()
		switch p.Kind {
		case syntax.String, syntax.MultilineString, syntax.Colon, syntax.ColonColon, syntax.Comma:
			p.Advance()
		case syntax.LBracket:
			p.Advance()
			if isName(p.Kind) {
				p.Advance()
			}
			p.expect(syntax.RBracket)
		case syntax.LParen:
			p.Advance()
			p.builder.Push(p.expression(0))
			p.expect(syntax.RParen)
		default:
			p.expect(syntax.RParen)
			return p.closeAs(syntax.KindAsm, first, operands)
		}
	}
}
