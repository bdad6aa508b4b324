package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// maxTypeArgsLookahead bounds the search for the `>` that tells type arguments from a comparison.
const maxTypeArgsLookahead = 128

func (p *Parser) expression() id { return p.binary(precDefault) }

// binary reads operands and the operators between them that bind at least as tightly as lowest.
func (p *Parser) binary(lowest precedence) id {
	first := p.index()
	left := p.nested((*Parser).unary)
	for {
		op := p.Kind
		flags := syntax.Flags(0)
		if op == kw.Not && p.peek(1) == kw.In && lowest <= precComparison {
			op = kw.In
			flags = syntax.FlagNegated
			p.advance()
		}
		if infix[op] < lowest || op == syntax.Pipe || p.atCompoundAssignment() || p.startsNewLine() {
			return left
		}
		p.advance()
		switch op {
		case kw.Is:
			if p.Accept(kw.Not) {
				flags = syntax.FlagNegated
			}
			left = p.addWith(syntax.KindIs, first, 0, flags, left, p.typ())
		case kw.And:
			op = syntax.AndAnd
			fallthrough
		default:
			left = p.addWith(syntax.KindBinary, first, op, flags, left, p.binary(infix[op]+1))
		}
	}
}

// startsNewLine reports whether an operator at the start of a line begins something, like `-1` or `is Int =>`.
func (p *Parser) startsNewLine() bool {
	return !p.sameLine() && (p.Kind == syntax.Minus && p.touchesNext() || p.Kind == kw.Is || infix[p.Kind] == precRange)
}

// unary reads: ( "-" | "!" | "not" ) unary | "await" postfix | postfix
func (p *Parser) unary() id {
	first := p.index()
	op := p.Kind
	switch op {
	case kw.Not:
		op = syntax.Bang
	case syntax.Minus, syntax.Bang:
	case kw.Await:
		// A `?` applies to what the future gives.
		return p.postfix(first, p.await(), true)
	default:
		return p.postfix(first, p.primary(), true)
	}
	p.advance()
	return p.addWith(syntax.KindUnary, first, op, 0, p.nested((*Parser).unary))
}

func (p *Parser) await() id {
	first := p.index()
	p.advance()
	if p.Kind == kw.Await {
		return p.addWith(syntax.KindUnary, first, kw.Await, 0, p.nested((*Parser).await))
	}
	return p.addWith(syntax.KindUnary, first, kw.Await, 0, p.postfix(first+1, p.primary(), false))
}

// postfix reads: { ( "." | "?." ) word | [ "?." ] ( arguments | "[" expression "]" ) | "?" | typeArgs | fields }
func (p *Parser) postfix(first syntax.TokenID, node id, propagates bool) id {
	for {
		var link syntax.TokenKind
		if p.Kind == syntax.QuestionDot && (p.peek(1) == syntax.LParen || p.peek(1) == syntax.LBracket) && p.touchesNext() {
			link = syntax.QuestionDot
			p.advance()
		}
		switch op := p.Kind; {
		case op == syntax.Dot || op == syntax.QuestionDot:
			var name id
			p.advance()
			if p.Kind == syntax.Number {
				name = p.literal()
			} else {
				name = p.word()
			}
			node = p.addWith(syntax.KindMember, first, op, 0, node, name)
		case !op.IsPunctuation() || !p.sameLine():
			return node
		case op == syntax.LParen:
			node = p.addWith(syntax.KindCall, first, link, 0, node, p.list(syntax.RParen, (*Parser).argument))
		case op == syntax.LBracket:
			outer := p.restrict
			p.restrict = 0
			p.advance()
			index := p.expression()
			p.restrict = outer
			p.expect(syntax.RBracket)
			node = p.addWith(syntax.KindIndex, first, link, 0, node, index)
		case op == syntax.Question && propagates:
			p.advance()
			node = p.addWith(syntax.KindUnary, first, op, syntax.FlagPostfix, node)
		case op == syntax.Less && p.isPath(node) && p.atTypeArgs():
			node = p.add(syntax.KindInstantiate, first, node, p.list(syntax.Greater, (*Parser).typ))
		case op == syntax.LBrace && p.isPath(node) && p.atFields():
			node = p.add(syntax.KindStructLit, first, node, p.list(syntax.RBrace, (*Parser).fieldInit))
		default:
			return node
		}
	}
}

func (p *Parser) isPath(node id) bool {
	kind := p.builder.Header(node).Kind
	return kind == syntax.KindIdent || kind == syntax.KindMember || kind == syntax.KindInstantiate
}

// atFields reports whether the brace after a name opens a struct literal.
// Where a block is due, only `Capitalized { name:` does.
func (p *Parser) atFields() bool {
	if p.restrict&noStruct == 0 {
		return true
	}
	name := p.Text(p.Behind(1))
	first, _ := utf8.DecodeRuneInString(name)
	return p.peek(1).IsWord() && p.peek(2) == syntax.Colon && unicode.IsUpper(first) && strings.ContainsFunc(name, unicode.IsLower)
}

// atTypeArgs reports whether `<` starts a list of types that is followed by `(`, `{` or `.`.
func (p *Parser) atTypeArgs() bool {
	angles := 0
	brackets := 0
	for distance := range maxTypeArgsLookahead {
		switch kind := p.peek(distance); kind {
		case syntax.Less:
			angles++
		case syntax.Greater:
			angles--
			if angles == 0 {
				after := p.peek(distance + 1)
				return brackets == 0 && (after == syntax.LParen || after == syntax.LBrace || after == syntax.Dot)
			}
		case syntax.LParen, syntax.LBracket:
			brackets++
		case syntax.LBrace:
			// Only a record type has a brace, and no name comes before that.
			if lexer.IsName(p.peek(distance-1)) || p.peek(distance+2) != syntax.Colon {
				return false
			}
			brackets++
		case syntax.RParen, syntax.RBracket, syntax.RBrace:
			brackets--
			if brackets < 0 {
				return false
			}
		case syntax.Comma, syntax.Dot, syntax.Question, syntax.Bang, syntax.Pipe, syntax.Arrow, kw.Fun, syntax.KwNone:
		default:
			if !lexer.IsName(kind) && (kind != syntax.Colon || brackets == 0) {
				return false
			}
		}
	}
	return false
}

// argument reads: word ":" expression | element
func (p *Parser) argument() id {
	if p.Kind.IsWord() && p.peek(1) == syntax.Colon {
		return p.fieldInit()
	}
	return p.element()
}

// element reads: [ "..." ] expression
func (p *Parser) element() id {
	if first := p.index(); p.Accept(syntax.Ellipsis) || p.Accept(syntax.DotDot) {
		return p.addWith(syntax.KindUnary, first, syntax.Ellipsis, 0, p.expression())
	}
	return p.expression()
}

// fieldInit reads: word ":" expression | name | "..." expression
func (p *Parser) fieldInit() id {
	first := p.index()
	switch {
	case p.Kind == syntax.Ellipsis || p.Kind == syntax.DotDot:
		return p.element()
	case p.atMetavariable():
		return p.name()
	case p.peek(1) != syntax.Colon:
		return p.add(syntax.KindFieldInit, first, p.name(), 0)
	}
	name := p.word()
	p.advance()
	return p.add(syntax.KindFieldInit, first, name, p.expression())
}
