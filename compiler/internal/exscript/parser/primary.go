package parser

import (
	"ex/compiler/diag"
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

func (p *Parser) primary() id {
	first := p.index()
	switch p.Kind {
	case syntax.Number, syntax.String, syntax.MultilineString, syntax.Char, syntax.KwTrue, syntax.KwFalse, syntax.KwNone:
		return p.literal()
	case syntax.TemplateText:
		return p.template()
	case syntax.KwSelf, syntax.KwThis, kw.Super:
		return p.leaf(syntax.KindIdent, 0, 0)
	case syntax.LBracket:
		return p.collection(syntax.RBracket)
	case syntax.LBrace:
		p.rejectMissingBrace("an expression")
		return p.bracedExpression()
	case kw.If:
		return p.ifChain()
	case kw.Match:
		return p.match()
	case kw.Try:
		return p.try()
	case kw.With:
		return p.with()
	case kw.For:
		return p.forIn()
	case kw.While:
		return p.while()
	case kw.Return:
		return p.jump(syntax.KindReturn)
	case kw.Raise:
		return p.jump(syntax.KindThrow)
	case kw.Break:
		return p.leaf(syntax.KindBreak, 0, 0)
	case kw.Continue:
		return p.leaf(syntax.KindContinue, 0, 0)
	}
	switch {
	case p.failed:
		return 0
	case p.Kind == kw.Let && p.restrict&noStruct != 0:
		return p.letCondition()
	case p.Kind == kw.Loop && p.peek(1) == syntax.LBrace && p.restrict&noStruct == 0:
		p.advance()
		return p.add(syntax.KindLoop, first, p.block())
	case p.Kind == kw.New && p.beforeWord() && p.peek(1) == syntax.Identifier:
		p.advance()
		class := p.namedType()
		if p.Kind != syntax.LParen {
			p.expected("`(`")
		}
		return p.add(syntax.KindCall, first, class, p.list(syntax.RParen, (*Parser).argument))
	case p.Kind == kw.Async && !p.Ahead(1).AfterNewline && p.atLambda(1):
		p.advance()
		return p.lambda(first, syntax.FlagAsync)
	case p.atLambda(0):
		return p.lambda(first, 0)
	case p.Kind == syntax.LParen:
		return p.parenthesized((*Parser).expression)
	case p.atName():
		return p.name()
	}
	p.expected("an expression")
	return 0
}

func (p *Parser) literal() id { return p.leaf(syntax.KindLiteral, p.Kind, 0) }

// template reads a string with embedded expressions.
func (p *Parser) template() id {
	first := p.index()
	parts := p.builder.Open()
	outer := p.restrict
	p.restrict = 0
	for open := true; open; {
		p.advance()
		p.builder.Push(p.expression())
		if p.Kind == syntax.Colon || p.Kind == syntax.Comma {
			p.fail(diag.New(UnexpectedToken, p.span(), "expected `}`, found `%s`", p.Kind).
				Because("a `{` in a string starts an embedded expression").Fix("write `\\{` for a brace that is text, and `\\\"` for a quote"))
		} else if p.Kind != syntax.TemplateResume {
			p.expected("`}`")
		}
		open = !p.failed && p.opensEmbedding(p.Ahead(0))
	}
	p.advance()
	p.restrict = outer
	return p.builder.Close(parts, p.header(syntax.KindTemplate, first))
}

// opensEmbedding reports whether an expression follows a template's piece of text.
func (p *Parser) opensEmbedding(text syntax.Token) bool { return p.File.Text[text.End()-1] == '{' }

// parenthesized reads: "(" item ")" | "(" [ item "," { item "," } [ item ] ] ")"
func (p *Parser) parenthesized(item func(*Parser) id) id {
	first := p.index()
	items := p.builder.Open()
	outer := p.restrict
	p.advance()
	if p.Kind != syntax.RParen {
		p.restrict = 0
		only := item(p)
		p.restrict = outer
		if !p.Accept(syntax.Comma) {
			p.expect(syntax.RParen)
			return p.add(syntax.KindParen, first, only)
		}
		p.builder.Push(only)
	}
	return p.add(syntax.KindTuple, first, p.listFrom(items, syntax.RParen, item))
}

// collection reads a list, a set in braces, or a map. A map has FlagBracketed, and its entries are Binary nodes with a Colon.
//
//	( "[" | "{" ) ( { element "," } | { expression ":" expression "," } | ":" ) ( "]" | "}" )
func (p *Parser) collection(closer syntax.TokenKind) id {
	first := p.index()
	flags := syntax.Flags(0)
	if p.peek(1) == syntax.Colon && p.peek(2) == closer {
		flags = syntax.FlagBracketed
		p.advance()
	}
	entries := 0
	items := p.list(closer, func(p *Parser) id {
		start := p.index()
		spreads := p.Kind == syntax.Ellipsis
		key := p.element()
		if spreads {
			return key
		}
		entries++
		if entries == 1 && p.Kind == syntax.Colon {
			flags = syntax.FlagBracketed
		}
		if flags == 0 {
			return key
		}
		p.expect(syntax.Colon)
		return p.addWith(syntax.KindBinary, start, syntax.Colon, 0, key, p.expression())
	})
	return p.addWith(syntax.KindArrayLit, first, 0, flags, items)
}

// atLambda reports whether a function literal starts at a distance from the current token.
func (p *Parser) atLambda(distance int) bool {
	kind := p.peek(distance)
	switch {
	case kind == kw.Fun || kind == syntax.Pipe || kind == syntax.OrOr:
		return true
	case p.restrict&noArrow != 0:
		return false
	case kind != syntax.LParen:
		return p.peek(distance+1) == syntax.FatArrow && lexer.IsName(kind)
	}
	for distance++; ; distance++ {
		end := p.afterParameter(distance)
		if end == distance {
			break
		}
		distance = end
		if p.peek(distance) != syntax.Comma {
			break
		}
	}
	if p.peek(distance) != syntax.RParen {
		return p.peek(distance) == syntax.Colon
	}
	after := p.peek(distance + 1)
	hasColonResult := after == syntax.Colon && p.peek(distance+3) == syntax.FatArrow
	return after == syntax.FatArrow || after == syntax.Arrow || hasColonResult
}

// maxPatternLookahead bounds the search for the end of a parameter that is a pattern.
const maxPatternLookahead = 64

// afterParameter returns the distance past a name or a pattern in brackets, or the same distance if neither starts there.
func (p *Parser) afterParameter(start int) int {
	if p.peek(start) == kw.Mut && lexer.IsName(p.peek(start+1)) {
		return start + 2
	}
	depth := 0
	for distance := start; distance < start+maxPatternLookahead; distance++ {
		switch kind := p.peek(distance); {
		case kind == syntax.LParen || kind == syntax.LBracket || kind == syntax.LBrace:
			depth++
		case kind == syntax.RParen || kind == syntax.RBracket || kind == syntax.RBrace:
			depth--
		case !lexer.IsName(kind) && (depth == 0 || kind != syntax.Comma && kind != syntax.Colon && kind != syntax.DotDot && kind != kw.Mut):
			return start
		}
		if depth < 0 {
			return start
		} else if depth == 0 {
			return distance + 1
		}
	}
	return start
}

// lambda reads: "fun" params [ result ] ( block | "=>" body ) | ( name | params [ result ] ) "=>" body | "|" params "|" body
func (p *Parser) lambda(first syntax.TokenID, flags syntax.Flags) id {
	var params id
	opener := p.Kind
	p.Accept(kw.Fun)
	switch {
	case p.Kind == syntax.LParen:
		params = p.list(syntax.RParen, func(p *Parser) id { return p.lambdaParam((*Parser).typ) })
	case opener == kw.Fun:
		p.expected("`(`")
	case opener == syntax.Pipe:
		params = p.list(syntax.Pipe, func(p *Parser) id { return p.lambdaParam((*Parser).suffixedType) })
	case opener == syntax.OrOr:
		p.advance()
	default:
		only := p.builder.Open()
		start := p.index()
		p.builder.Push(p.add(syntax.KindParam, start, p.name(), 0, 0))
		params = p.builder.CloseList(only)
	}
	result := p.restricted(noArrow, (*Parser).result)
	if opener == kw.Fun && p.Kind != syntax.FatArrow {
		return p.addWith(syntax.KindLambda, first, 0, flags, 0, params, result, p.block())
	}
	if opener != syntax.Pipe && opener != syntax.OrOr {
		p.expect(syntax.FatArrow)
	}
	return p.addWith(syntax.KindLambda, first, 0, flags, 0, params, result, p.body())
}

// lambdaParam reads: [ "mut" ] name [ ":" type ] | pattern.
func (p *Parser) lambdaParam(readType func(*Parser) id) id {
	if p.Kind == syntax.LParen || p.Kind == syntax.LBrace || p.Kind == syntax.LBracket {
		return p.alternative()
	}
	if p.atMetavariable() && p.File.Text[p.Ahead(0).Start+1] == '$' {
		return p.name()
	}
	first := p.index()
	flags := syntax.Flags(0)
	typ := id(0)
	if p.Accept(kw.Mut) {
		flags = syntax.FlagMutable
	}
	name := p.name()
	if p.Accept(syntax.Colon) {
		typ = readType(p)
	}
	return p.addWith(syntax.KindParam, first, 0, flags, name, typ, 0)
}
