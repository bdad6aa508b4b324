package parser

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/parsekit"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

const bodyWanted = "the function's body"

func (p *Parser) span() source.Span { return p.Span(p.Ahead(0)) }

// expected fails because the current token is not what the grammar needs.
func (p *Parser) expected(what string) {
	if p.failed {
		return
	}
	token := p.Ahead(0)
	d := diag.New(UnexpectedToken, p.span(), "expected %s, found %s", what, p.Describe(token)).Because("%s has to come here", what)
	if p.index() > 0 && (parsekit.IsMissing(token) || (token.AfterNewline || token.Kind == syntax.EOF) && what != "an expression") {
		// What is missing belongs to the end of the line before.
		before := p.Behind(1)
		d.Span = p.Span(before)
		d.Why = what + " has to follow this"
	}
	if fix := p.likelyFix(what); fix != "" {
		d = d.Fix("%s", fix)
	}
	p.fail(d)
}

// likelyFix knows the habits that people bring from other languages.
func (p *Parser) likelyFix(what string) string {
	before := p.Behind(1)
	switch {
	case what == bodyWanted && p.Kind == kw.Where:
		return "write bounds after the type parameter, as in `<T: Comparable>`"
	case what == bodyWanted:
		return "write `->` before the result's type, and the body between `{` and `}`"
	case p.Kind == syntax.ColonColon:
		return "write `.` between the parts of a name"
	case p.Kind == syntax.Assign && (before.Kind == syntax.Equal || before.Kind == syntax.NotEqual):
		return "write `" + before.Kind.String() + "`, which never converts its operands"
	case p.Kind == syntax.Assign && what == "`{`":
		return "write `==` to compare"
	case before.Kind == syntax.Question && p.Behind(2).Kind == syntax.Question:
		return "write `value or fallback` for a default"
	case before.Kind == syntax.Question && p.sameLine():
		return "write `if condition { a } else { b }` to choose a value"
	case p.Kind == syntax.Bang && p.sameLine():
		return "unwrap with `or`, `if let` or `?`"
	case p.Kind == kw.As:
		return "test a type with `is`, or convert with a method such as `toInt()`"
	case p.Kind == syntax.Dot:
		return "write the enum's name before the `.`"
	case (what == "a name" || what == "a pattern") && p.Kind.IsKeyword():
		return "choose another name: `" + p.Kind.String() + "` is reserved"
	case what[0] == '`':
		return "add " + what
	}
	return ""
}

// foreignKeyword returns how EX Script spells what another language starts with word.
func foreignKeyword(word string) string {
	switch word {
	case "const", "val":
		return "write `let`"
	case "var":
		return "write `let mut`"
	case "fn", "func", "function", "def":
		return "write `fun`"
	case "interface", "trait", "protocol":
		return "write `contract`"
	case "throw":
		return "write `raise`"
	case "switch", "when":
		return "write `match`"
	case "pub", "public":
		return "write `export`"
	case "use":
		return "write `import`"
	case "guard":
		return "write `let pattern = value else { return }`"
	case "mutating":
		return "write `mut self` as the method's first parameter"
	case "impl", "extension":
		return "declare methods between the braces of their type"
	case "case":
		return "leave `case` out"
	}
	return ""
}

// rejectForeignKeyword fails at a word of another language that is followed by what it would introduce.
func (p *Parser) rejectForeignKeyword() {
	next := p.Ahead(1)
	if !p.atName() || next.AfterNewline || !lexer.IsName(next.Kind) && next.Kind != syntax.String &&
		next.Kind != kw.Fun && next.Kind != kw.Let && next.Kind != kw.Struct {
		return
	}
	if word := p.Text(p.Ahead(0)); foreignKeyword(word) != "" {
		p.fail(diag.New(UnexpectedToken, p.span(), "`%s` does not start anything here", word).
			Because("EX Script spells this another way").Fix("%s", foreignKeyword(word)))
	}
}

func (p *Parser) fail(d diag.Diagnostic) {
	if p.failed {
		return
	}
	// The lexer has explained an Unexpected token, and an end that comes after one.
	explained := p.Kind == syntax.Unexpected || p.Kind == syntax.EOF && p.log.HasErrors()
	p.failed = true
	p.Kind = syntax.EOF
	if !explained {
		p.log.Add(d)
		p.abandoned = p.abandoned || p.log.Full()
	}
}

// abandon reports a limit, past which the rest of the file is not read.
func (p *Parser) abandon(d diag.Diagnostic) {
	p.log.Add(d)
	p.failed = true
	p.abandoned = true
	p.Kind = syntax.EOF
}

// items reads statements or members up to closer, into the open sequence.
func (p *Parser) items(closer syntax.TokenKind, item func(*Parser) id) {
	for p.Kind != closer && p.Kind != syntax.EOF {
		if p.Accept(syntax.Semicolon) {
			continue
		}
		first := p.index()
		node := item(p)
		if opener, isCut := p.CutBlock(); isCut {
			p.fail(p.neverClosed(opener))
		}
		if p.failed {
			p.cutLines.Note(&p.Cursor, p.startsItem)
			p.resume(p.nextItem(first))
			node = p.add(syntax.KindBad, first, node)
		}
		p.builder.Push(node)
	}
}

func (p *Parser) startsItem(index int) bool {
	kind := p.Tokens[index].Kind
	return startsStatement(kind) || isModifier(kind) || kind == kw.Init
}

// countStrayMethod is called at the name of a function that is no member.
func (p *Parser) countStrayMethod() {
	if p.peek(2) == syntax.KwSelf || p.peek(2) == kw.Mut && p.peek(3) == syntax.KwSelf {
		p.strayMethods++
	}
}

// repairs returns what the file that was just read may lack.
func (p *Parser) repairs() []parsekit.Repair {
	repairs := parsekit.RepairBraces(p.File.Text, p.Tokens, p.log.Diagnostics, func(int) bool { return false })
	if repairs == nil {
		return p.cutLines.Repairs()
	}
	return repairs
}

// nextItem returns where to read on after a mistake in the item that starts at first.
func (p *Parser) nextItem(first syntax.TokenID) syntax.TokenID {
	if p.abandoned {
		return p.end()
	}
	indentation := parsekit.Indentation(p.File.Text, p.Tokens[first])
	braces := 0
	brackets := 0
	for at := first; at < p.end(); at++ {
		token := p.Tokens[at]
		if at >= p.index() && at > first && braces <= 0 {
			continues := token.Kind.IsPunctuation() || token.Kind == kw.Else || token.Kind == kw.Catch
			fresh := brackets <= 0 && !continues || startsStatement(token.Kind)
			if token.AfterNewline && !continues && parsekit.Indentation(p.File.Text, token) <= indentation {
				return at // what is inside brackets would be indented further
			}
			if token.Kind == syntax.RBrace && p.depth > 0 || token.AfterNewline && fresh {
				return at
			}
		}
		switch token.Kind {
		case syntax.LBrace:
			braces++
		case syntax.RBrace:
			braces--
			if braces <= 0 && at >= p.index() {
				brackets = 0
			}
		case syntax.LParen, syntax.LBracket:
			brackets++
		case syntax.RParen, syntax.RBracket:
			brackets--
		}
	}
	return p.end()
}

func startsStatement(kind syntax.TokenKind) bool {
	switch kind {
	case kw.Let, kw.Fun, kw.Struct, kw.Enum, kw.Class, kw.Import, syntax.KwExport,
		kw.If, kw.For, kw.While, kw.Return, kw.Raise, kw.Try, kw.With,
		kw.Match, kw.Break, kw.Continue:
		return true
	}
	return false
}

// braced reads: "{" { item } "}"
func (p *Parser) braced(item func(*Parser) id) id {
	first := p.index()
	if !p.Accept(syntax.LBrace) {
		p.expected("`{`")
		return 0
	}
	outer := p.restrict
	items := p.builder.Open()
	p.restrict = 0
	p.nested(func(p *Parser) id {
		p.items(syntax.RBrace, item)
		return 0
	})
	p.restrict = outer
	p.closeBrace(first)
	return p.builder.Close(items, p.header(syntax.KindBlock, first))
}

func (p *Parser) closeBrace(open syntax.TokenID) {
	if p.index() == open+1 && parsekit.IsMissing(p.Ahead(0)) {
		p.fail(p.neverClosed(p.Tokens[open])) // the block is yet to be typed, so that nothing follows from its being empty
	}
	if !p.Accept(syntax.RBrace) {
		p.fail(diag.New(UnexpectedToken, p.Span(p.Tokens[open]), "this `{` is never closed").
			Because("the file ends before its `}`").Fix("add the missing `}`"))
	}
}

// reportGaps reports the missing tokens that no other error stands for.
func (p *Parser) reportGaps(gaps parsekit.Repair) {
	for _, gap := range gaps {
		switch {
		case gap.IsExplained(p.File.Text, p.log.Diagnostics):
		case gap.Missing.Kind == syntax.Semicolon:
			p.log.Add(diag.New(UnexpectedToken, p.Span(gap.Missing), "this line is not finished"))
		case gap.Missing.Kind == syntax.LBrace:
			before := p.Tokens[slices.Index(p.Tokens, gap.Missing)-1]
			p.log.Add(diag.New(UnexpectedToken, p.Span(before), "expected `{`, found the end of the line").
				Because("`{` has to follow this").Fix("add `{`"))
		default:
			p.log.Add(p.neverClosed(gap.Opener))
		}
	}
}

func (p *Parser) neverClosed(opener syntax.Token) diag.Diagnostic {
	return diag.New(UnexpectedToken, p.Span(opener), "this `{` is never closed").
		Because("the code that is indented under it ends without a `}`").Fix("add the missing `}`")
}

// rejectMissingBrace fails at a brace that is not written, where only a block could make do with it.
func (p *Parser) rejectMissingBrace(expected string) {
	if parsekit.IsMissing(p.Ahead(0)) {
		p.expected(expected)
	}
}
