package parser

import (
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// allowed says which forms an expression can start with. No later operand can have them.
type allowed uint8

const (
	withLambda   allowed = 1 << iota // a lambda without a capture list
	withStruct                       // Name { … }
	withLoneName                     // (name), which is otherwise taken for a lambda's parameter wherever a lambda can stand
)

// precedence holds how tightly each binary operator binds, as in C. All group to the left.
var precedence = [256]uint8{
	syntax.OrOr: 1, syntax.AndAnd: 2, syntax.Pipe: 3, syntax.Caret: 4, syntax.Ampersand: 5,
	syntax.Equal: 6, syntax.NotEqual: 6,
	syntax.Less: 7, syntax.LessEqual: 7, syntax.Greater: 7, syntax.GreaterEqual: 7,
	syntax.ShiftLeft: 8, syntax.ShiftRight: 8, syntax.Plus: 9, syntax.Minus: 9,
	syntax.Star: 10, syntax.Slash: 10, syntax.Percent: 10,
}

// Value = ArrayLit | StructFields | Expression .
func (p *Parser) value() node { return p.valueWith(0) }

func (p *Parser) valueWith(forms allowed) node {
	switch p.Kind {
	case syntax.LBracket:
		return p.arrayLit()
	case syntax.LBrace:
		return p.structLit(p.index(), 0)
	}
	return p.expression(forms | withLambda | withStruct)
}

// Expression = Lambda | StructLit | Term { operator { newline } Term } .
func (p *Parser) expression(forms allowed) node {
	p.enter()
	var result node
	if first := p.index(); p.Kind == syntax.LParen && forms&withLambda != 0 && p.atLambda(forms) {
		result = p.lambda()
	} else {
		result = p.suffixed(first, p.unary(forms&withStruct != 0))
		if precedence[p.Kind] != 0 && p.kindOf(result) != syntax.KindStructLit {
			result = p.binary(first, result, 1)
		}
	}
	p.leave()
	return result
}

// binary extends left with the operators that bind at least as tightly as loosest.
func (p *Parser) binary(first syntax.TokenID, left node, loosest uint8) node {
	for precedence[p.Kind] >= loosest && p.peek(1) != syntax.Assign {
		op := p.Kind
		p.Advance()
		p.skipLines()
		start := p.index()
		right := p.term()
		if p.Kind == syntax.LParen && p.peek(1) == syntax.RParen && p.kindOf(right) == syntax.KindIs {
			// The compiler skips the brackets of `a && b is Option.None()`.
			p.Advance()
			p.Advance()
		}
		if precedence[p.Kind] > precedence[op] {
			right = p.binary(start, right, precedence[op]+1)
		}
		left = p.addWith(syntax.KindBinary, op, 0, first, left, right)
	}
	return left
}

// Term = Unary { Suffix } .
func (p *Parser) term() node {
	first := p.index()
	return p.suffixed(first, p.unary(false))
}

var startsSuffix = [256]bool{
	syntax.PlusPlus: true, syntax.MinusMinus: true, kw.As: true, kw.Is: true, kw.In: true, syntax.Bang: true,
}

func (p *Parser) suffixed(first syntax.TokenID, operand node) node {
	if startsSuffix[p.Kind] {
		return p.suffixes(first, operand)
	}
	return operand
}

// Suffix = "++" | "--" | "as" BareType | [ "!" ] "is" Type | [ "!" ] "in" Expression { "," Expression } .
func (p *Parser) suffixes(first syntax.TokenID, operand node) node {
	// A branch has taken the line end after it, so a `++` there starts a statement.
	if !p.Tokens[p.Pos].AfterNewline {
		operand = p.increment(first, operand)
	}
	for p.Accept(kw.As) {
		target := p.bareType()
		operand = p.add(syntax.KindCast, first, operand, target)
	}
	switch flags := p.flagIf(syntax.Bang, syntax.FlagNegated); {
	case p.Accept(kw.Is):
		tested := p.typ()
		return p.addWith(syntax.KindIs, syntax.NoToken, flags, first, operand, tested)
	case p.Accept(kw.In):
		values := p.builder.Open()
		for p.startsValue() {
			p.builder.Push(p.expression(0))
			if !p.Accept(syntax.Comma) {
				break
			}
		}
		items := p.builder.CloseList(values)
		return p.addWith(syntax.KindIn, syntax.NoToken, flags, first, operand, items)
	case flags != 0:
		p.expected("`is` or `in` after `!`")
	}
	return operand
}

// Increment = operand [ "++" | "--" ] .
func (p *Parser) increment(first syntax.TokenID, operand node) node {
	op := p.Kind
	if op != syntax.PlusPlus && op != syntax.MinusMinus {
		return operand
	}
	p.Advance()
	return p.addWith(syntax.KindUnary, op, syntax.FlagPostfix, first, operand)
}

// Unary = Prefixed | Operand .
func (p *Parser) unary(mayBeStruct bool) node {
	switch p.Kind {
	case syntax.Identifier, syntax.KwSelf:
		return p.chain(mayBeStruct)
	case syntax.Number, syntax.String, syntax.MultilineString, syntax.Char, syntax.KwTrue, syntax.KwFalse, syntax.KwNull:
		return p.literal()
	case syntax.LParen:
		return p.parenthesized()
	case syntax.Bang, syntax.Minus, syntax.Tilde, syntax.Star, syntax.Ampersand, syntax.PlusPlus, syntax.MinusMinus:
		return p.prefixed()
	}
	return p.keywordOperand(mayBeStruct)
}

// Prefixed = ( "!" | "-" | "~" ) Increment | ( "*" | "++" | "--" | "await" ) Unary | "&" [ "raw" ] [ "mut" ] Unary .
// After `!`, `-`, `~` and `*`, an operand in parentheses keeps its suffix: `-(a) as T` negates the cast.
func (p *Parser) prefixed() node {
	op := p.Kind
	first := p.take()
	var flags syntax.Flags
	if op == syntax.Ampersand {
		flags = p.flagIf(kw.Raw, syntax.FlagRaw) | p.flagIf(kw.Mut, syntax.FlagMutable)
	}
	p.enter()
	start := p.index()
	inParens := p.Kind == syntax.LParen
	operand := p.unary(op == syntax.Ampersand || op == kw.Await)
	if inParens && takesSuffixedParens(op) {
		operand = p.suffixed(start, operand)
	} else if takesIncrement(op) {
		operand = p.increment(start, operand)
	}
	p.leave()
	return p.addWith(syntax.KindUnary, op, flags, first, operand)
}

func takesIncrement(prefix syntax.TokenKind) bool {
	return prefix == syntax.Bang || prefix == syntax.Minus || prefix == syntax.Tilde
}

func takesSuffixedParens(prefix syntax.TokenKind) bool {
	return takesIncrement(prefix) || prefix == syntax.Star
}

// atAwait reports whether `await` is the operator here. Where it can be a name, as in `await(x)`, it is one.
func (p *Parser) atAwait() bool {
	if p.Kind != kw.Await {
		return false
	}
	next := p.peek(1)
	if next == syntax.LParen {
		return p.Tokens[p.Pos].End() < p.Tokens[p.Pos+1].Start
	}
	return next == syntax.Number || startsChain(next) && !startsSuffix[next] && next != kw.Reversed
}

// startsChain reports whether a token is a name where a value is expected. The compiler takes any keyword
// for one, but a program that has these as variables is far less likely than a mistake.
func startsChain(kind syntax.TokenKind) bool {
	return isName(kind) && kind != kw.Else && kind != kw.Return && kind != kw.While && kind != kw.Var
}

func (p *Parser) startsValue() bool {
	switch p.Kind {
	case syntax.Number, syntax.String, syntax.MultilineString, syntax.Char, syntax.TemplateText, syntax.MacroName,
		syntax.LParen, syntax.LBracket, syntax.LBrace, syntax.Bang, syntax.Minus, syntax.Tilde, syntax.Star,
		syntax.Ampersand, syntax.PlusPlus, syntax.MinusMinus, syntax.Pipe, syntax.OrOr, syntax.Percent:
		return true
	}
	return startsChain(p.Kind)
}

func (p *Parser) literal() node { return p.leaf(syntax.KindLiteral, p.Kind) }

// Parenthesized = "(" [ Value { "," Value } [ "," ] ] ")" [ "." Name { Selector } ] . One value without a comma is no tuple.
func (p *Parser) parenthesized() node {
	first := p.take()
	p.skipLines()
	var inner node
	kind := syntax.KindTuple
	if p.Kind != syntax.RParen {
		inner = p.valueWith(withLoneName)
		kind = syntax.KindParen
	}
	if p.Kind == syntax.Comma {
		elements := p.builder.Open()
		for p.builder.Push(inner); p.Accept(syntax.Comma); {
			p.skipLines()
			if p.Kind != syntax.RParen {
				p.builder.Push(p.valueWith(withLoneName))
			}
		}
		inner = p.builder.CloseList(elements)
		kind = syntax.KindTuple
		p.skipLines()
	}
	p.expect(syntax.RParen)
	inner = p.add(kind, first, inner)
	if p.Kind == syntax.Dot {
		return p.selectors(first, inner, false)
	}
	return inner
}
