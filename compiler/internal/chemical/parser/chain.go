package parser

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// Chain = Name { Selector } [ StructFields ] .
func (p *Parser) chain(mayBeStruct bool) node {
	first := p.index()
	return p.selectors(first, p.name(), mayBeStruct)
}

// Selector = ( "." | "::" ) Name | Arguments | "[" Expression "]" | TypeArguments .
func (p *Parser) selectors(first syntax.TokenID, operand node, mayBeStruct bool) node {
	for isPath := true; ; {
		switch op := p.Kind; op {
		case syntax.Dot, syntax.ColonColon:
			p.Advance()
			name := p.name()
			operand = p.addWith(syntax.KindMember, op, 0, first, operand, name)
		case syntax.LParen:
			args := p.arguments()
			operand = p.add(syntax.KindCall, first, operand, args)
			isPath = false
		case syntax.LBracket:
			p.Advance()
			index := p.expression(withLambda)
			p.expect(syntax.RBracket)
			operand = p.add(syntax.KindIndex, first, operand, index)
			isPath = false
		case syntax.Less:
			if kind := p.kindOf(operand); kind != syntax.KindIdent && kind != syntax.KindMember || !p.atTypeArguments() {
				return operand
			}
			operand = p.instantiate(first, operand)
		case syntax.LBrace:
			if isPath && (mayBeStruct || p.atStructFields()) {
				return p.namedStructLit(first, operand, mayBeStruct)
			}
			p.unexpectedBrace()
			return operand
		default:
			return operand
		}
	}
}

// atStructFields reports whether the `{` is followed by what only a struct value has.
func (p *Parser) atStructFields() bool {
	return isName(p.peekPastLines(1)) && p.peek(2) == syntax.Colon
}

func (p *Parser) namedStructLit(first syntax.TokenID, name node, isAllowed bool) node {
	if !isAllowed && !p.isPattern {
		p.report(diag.New(Misplaced, p.span(p.Pos), "a struct value cannot stand here").
			Because("it can only be the whole of a value, an argument or a result").Fix("Assign it to a variable first."))
	}
	return p.structLit(first, name)
}

func (p *Parser) unexpectedBrace() {
	p.fail(diag.New(UnexpectedToken, p.span(p.Pos), "unexpected `{` after a value").
		Because("a block cannot start here").Fix("Check for a missing `)`, `=>` or keyword before it."))
}

// atTypeArguments reports whether the `<` opens type arguments, and is no comparison.
// As in the compiler, it does if what could be types runs from it to a `>` on the same line.
func (p *Parser) atTypeArguments() bool {
	depth := 1
	atStart := true
	isDyn := false
	for ahead := 1; ahead < maxLookahead; ahead++ {
		switch kind := p.peek(ahead); {
		case kind == syntax.Newline, parsekit.IsMissing(p.Ahead(ahead)):
			return p.atHalfTypedArguments(ahead)
		case kind == syntax.Colon && p.peek(ahead+1) == syntax.Newline: // half of a `::`
			return p.atHalfTypedArguments(ahead + 1)
		case kind == syntax.Greater, kind == syntax.ShiftRight:
			depth--
			if kind == syntax.ShiftRight {
				depth--
			}
			atStart = false
			if depth <= 0 {
				return depth == 0
			}
		case atStart:
			switch kind {
			case syntax.Star, syntax.Ampersand, kw.Mut, kw.Dyn:
				isDyn = isDyn || kind == kw.Dyn
			case syntax.Lifetime:
				atStart = p.peek(ahead-1) == syntax.Ampersand
			case syntax.LParen, syntax.LBracket, syntax.Percent:
				return p.atCallWithTypeArguments()
			default:
				atStart = false
				if !kind.IsWord() {
					return false
				}
			}
		case kind == syntax.Less:
			depth++
			atStart = true
		case kind == syntax.Comma, kind == syntax.Dot, kind == syntax.ColonColon:
			atStart = true
		case kind == syntax.Plus && isDyn:
			atStart = true
		case kind == syntax.LBracket:
			ahead++
			if p.peek(ahead) == syntax.Number {
				ahead++
			}
			if p.peek(ahead) != syntax.RBracket {
				return false
			}
		case kind != syntax.Star:
			return false
		}
	}
	return false
}

// atHalfTypedArguments reports whether the tokens from the `<` to the end of its line, which could be types,
// cannot be a comparison. Read as one, they would give errors about its type:
//
//	var list = vector<*mut No
//	return Result.Ok<int, Err
func (p *Parser) atHalfTypedArguments(length int) bool {
	rest := p.Tokens[p.Pos:min(p.Pos+length, len(p.Tokens))]
	if len(rest) > 3 && rest[1].Kind == syntax.Star && rest[2].Kind == kw.Mut && rest[3].Kind.IsWord() && !startsSuffix[rest[3].Kind] {
		return true
	}
	if !slices.ContainsFunc(rest, func(token syntax.Token) bool { return token.Kind == syntax.Comma || token.Kind == syntax.Colon }) {
		return false
	}
	// Only brackets would make room for that.
	start := p.Pos - 1
	for ; start > max(p.Pos-maxLookahead, 0) && !p.startsStatementAt(start); start-- {
		if kind := p.Tokens[start].Kind; kind != syntax.Identifier && kind != syntax.Dot && kind != syntax.ColonColon && kind != syntax.Assign {
			return false
		}
	}
	kind := p.Tokens[start].Kind
	return kind == kw.Return || kind == kw.Var || kind == kw.Const
}

func (p *Parser) startsStatementAt(pos int) bool {
	before := p.Tokens[pos-1].Kind
	return p.Tokens[pos].AfterNewline || before == syntax.LBrace || before == syntax.Semicolon
}

// atCallWithTypeArguments decides for types that look like values, such as tuples: the `>` has to be
// followed at once by `(` or `{`, with no operator in between that a type lacks.
func (p *Parser) atCallWithTypeArguments() bool {
	angles := 1
	brackets := 0
	for ahead := 1; ahead < maxLookahead && brackets >= 0; ahead++ {
		switch kind := p.peek(ahead); kind {
		case syntax.Less:
			angles++
		case syntax.Greater, syntax.ShiftRight:
			angles--
			if kind == syntax.ShiftRight {
				angles--
			}
			if next := p.peek(ahead + 1); angles <= 0 {
				return angles == 0 && brackets == 0 && (next == syntax.LBrace ||
					next == syntax.LParen && p.Tokens[p.Pos].Start == p.Tokens[p.Pos-1].End())
			}
		case syntax.LParen, syntax.LBracket:
			brackets++
		case syntax.RParen, syntax.RBracket:
			brackets--
		case syntax.Star, syntax.Ampersand, syntax.Percent, syntax.Comma, syntax.Dot, syntax.ColonColon, syntax.Colon,
			syntax.FatArrow, syntax.Number, syntax.Lifetime:
		default:
			if !kind.IsWord() {
				return false
			}
		}
	}
	return false
}

// Arguments = "(" [ Value { "," Value } [ "," ] ] ")" . A line can break after the "(" or a ",", and before the ")".
func (p *Parser) arguments() node {
	p.Advance()
	args := p.builder.Open()
	for p.skipLines(); p.Kind != syntax.RParen; p.skipLines() {
		p.builder.Push(p.value())
		if !p.Accept(syntax.Comma) {
			break
		}
	}
	p.closeList(syntax.RParen)
	return p.builder.CloseList(args)
}

// closeList reads the bracket that ends a list with commas, on this line or a later one.
func (p *Parser) closeList(closing syntax.TokenKind) {
	switch {
	case p.failed():
	case p.Tokens[p.Pos].Kind == closing:
		p.Advance()
	default:
		p.expected("`,` or `" + closing.String() + "`")
	}
}

// ArrayLit = "[" [ Value { "," Value } [ "," ] ] "]" .
func (p *Parser) arrayLit() node {
	first := p.take()
	elements := p.builder.Open()
	p.enter()
	for p.skipLines(); p.Kind != syntax.RBracket; p.skipLines() {
		p.builder.Push(p.value())
		p.skipLines()
		if !p.Accept(syntax.Comma) {
			break
		}
	}
	p.leave()
	p.closeList(syntax.RBracket)
	items := p.builder.CloseList(elements)
	return p.add(syntax.KindArrayLit, first, items)
}

// StructFields = "{" { ( Name | string ) ( ":" | "=" ) Value [ "," | ";" ] } "}" .
func (p *Parser) structLit(first syntax.TokenID, named node) node {
	p.rejectMissingBrace("a value")
	if p.failed() && p.index() == first {
		return 0
	}
	p.expect(syntax.LBrace)
	fields := p.builder.Open()
	p.enter()
	for p.skipLines(); isName(p.Kind) || p.Kind == syntax.String; p.skipLines() {
		p.builder.Push(p.fieldInit())
		if !p.Accept(syntax.Comma) {
			p.Accept(syntax.Semicolon)
		}
	}
	p.leave()
	p.rejectMissingBrace("a field or `}`")
	if !p.Accept(syntax.RBrace) {
		p.expected("a field or `}`")
	}
	items := p.builder.CloseList(fields)
	return p.add(syntax.KindStructLit, first, named, items)
}

func (p *Parser) fieldInit() node {
	first := p.index()
	isMetavariable := p.atMetavariable()
	var name, value node
	if p.Kind == syntax.String {
		name = p.literal()
	} else {
		name = p.name()
	}
	if p.Accept(syntax.Colon) || p.Accept(syntax.Assign) {
		value = p.value()
	} else if !isMetavariable {
		p.expected("`:` and the field's value")
	}
	return p.add(syntax.KindFieldInit, first, name, value)
}
