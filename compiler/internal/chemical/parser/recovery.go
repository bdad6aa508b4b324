package parser

import (
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A recovery is what the parser remembers in order to give one diagnostic for one mistake.
type recovery struct {
	// lexerFaults counts the diagnostics that came from the lexer, which are the first ones.
	lexerFaults int
	// lastErrorAt is the position of the last error, and lastErrorLine that of a token on its line.
	lastErrorAt, lastErrorLine int
	// muted is set from the first error in a macro to its end.
	muted, inMacro bool
	// astray is set from stray tokens, and adrift from an error that leaves the nesting in doubt. Both last
	// until a declaration starts in the first column. While adrift, errors are not reported.
	astray, adrift bool
	skips          int
	// refused is set once the file is past a limit.
	refused bool
	// unclosed is how many more `{` than `}` the file has, less those that were reported.
	unclosed      int
	bracesCounted bool
}

func (p *Parser) failed() bool { return p.kind == syntax.NoToken }

// fail reports an error, and abandons the statement or declaration that is being read.
func (p *Parser) fail(d diag.Diagnostic) {
	p.report(d)
	p.kind = syntax.NoToken
}

// report reports an error that reading can go on after, unless it follows from another.
func (p *Parser) report(d diag.Diagnostic) {
	if p.failed() || p.muted || p.refused {
		return
	}
	if !p.adrift && !p.onLineOfLastError() && !p.followsLexerFault() {
		p.lexed.Add(d)
	}
	p.adrift = p.astray || p.adrift || p.unclosedBraces() != 0
	p.muted = p.inMacro
	p.lastErrorAt = p.pos
	p.lastErrorLine = p.pos
	if p.kind == syntax.Newline {
		p.lastErrorLine--
	}
}

func (p *Parser) onLineOfLastError() bool {
	if p.lastErrorAt < 0 || p.lastErrorAt == p.pos {
		return p.lastErrorAt == p.pos
	}
	for pos := p.lastErrorLine + 1; pos <= p.pos; pos++ {
		if p.tokens[pos].AfterNewline || p.tokens[pos].Kind == syntax.Semicolon {
			return false
		}
	}
	return true
}

// findFooting ends any doubt about the nesting, if the current token is in the first column.
func (p *Parser) findFooting() {
	if (p.astray || p.adrift) && p.tokens[p.pos].AfterNewline && p.file.Text[p.tokens[p.pos].Start-1] == '\n' {
		p.astray = false
		p.adrift = false
	}
}

// followsLexerFault reports whether the lexer found an error in the current token or on the line of the last one.
func (p *Parser) followsLexerFault() bool {
	from, to := p.tokens[max(p.pos-1, 0)].Start, p.tokens[p.pos].End()
	for _, fault := range p.lexed.Diagnostics[:p.lexerFaults] {
		if start := fault.Span.Start; fault.Code.IsError() && start <= to &&
			(start >= from || !strings.Contains(p.file.Text[start:from], "\n")) {
			return true
		}
	}
	return false
}

func (p *Parser) refuse(at source.Span, format string, limit int) {
	if !p.refused {
		p.lexed.Diagnostics = append(p.lexed.Diagnostics, diag.New(lexer.LimitExceeded, at, format, limit))
	}
	p.refused = true
	p.kind = syntax.NoToken
}

func (p *Parser) expectedToken(kind syntax.TokenKind) {
	if !p.failed() {
		p.expected("`" + kind.String() + "`")
	}
}

func (p *Parser) expected(what string) {
	if !p.failed() {
		p.fail(p.unexpected(what))
	}
}

// unexpected describes what stands where something else was expected.
func (p *Parser) unexpected(what string) diag.Diagnostic {
	at := p.span(p.pos)
	found := p.kind.String()
	switch {
	case (p.kind == syntax.Newline || p.kind == syntax.EOF) && p.pos > 0:
		at = p.span(p.pos - 1)
		at.Start = at.End
		if p.kind == syntax.Newline {
			found = "the end of the line"
		} else if p.inMacro {
			found = "the end of the macro"
		}
	case p.kind.IsPunctuation(), p.kind.IsWord() && len(at.Text()) <= 60:
		found = "`" + at.Text() + "`"
	}
	d := diag.New(UnexpectedToken, at, "expected %s, found %s", what, found)
	if next := p.tokens[p.pos].Kind; p.kind == syntax.Newline && (continuesLine(next) || what == "`"+next.String()+"`") {
		d = d.Because("a line cannot break here").Fix("Move the `%s` up to the end of this line.", next)
	}
	return d
}

// continuesLine reports whether a line that starts with the token can only be the rest of the one before.
func continuesLine(kind syntax.TokenKind) bool {
	return precedence[kind] != 0 && kind != syntax.Star || kind == syntax.Dot || kind == syntax.Comma || kind == kw.Else
}

// guard returns a part of a declaration, within a Bad node if an error cut it short.
func (p *Parser) guard(part node) node {
	switch {
	case !p.failed() || p.index() == 0:
		return part
	case part == 0:
		return p.add(syntax.KindBad, p.index()-1)
	}
	return p.add(syntax.KindBad, p.build.Header(part).First, part)
}

// unclosedBraces returns how many `}` the file lacks, which is negative if it has too many.
func (p *Parser) unclosedBraces() int {
	if !p.bracesCounted {
		p.bracesCounted = true
		for _, token := range p.tokens {
			switch token.Kind {
			case syntax.LBrace:
				p.unclosed++
			case syntax.RBrace:
				p.unclosed--
			}
		}
	}
	return p.unclosed
}

// openBrace reads a `{`. One that is missing from the end of a line is made up for, if its `}` is there.
func (p *Parser) openBrace() bool {
	if p.accept(syntax.LBrace) {
		return true
	}
	if !p.failed() && p.tokens[p.pos].AfterNewline {
		p.kind = syntax.Newline
		if p.tokens[p.pos].Kind == syntax.LBrace {
			p.report(p.unexpected("`{`"))
			p.advance()
			return true
		}
		if p.unclosedBraces() < 0 {
			p.report(p.unexpected("`{`"))
			p.unclosed++
			return true
		}
	}
	p.expectedToken(syntax.LBrace)
	return false
}

// closeBrace reads the `}` of the list that was opened at the given position, or reports that it is missing.
func (p *Parser) closeBrace(opened int) {
	if p.accept(syntax.RBrace) || p.failed() {
		return
	}
	// At the end of the file, an earlier error has most likely taken the `}` with it.
	if !p.adrift && !p.muted && !p.refused && (p.kind != syntax.EOF || p.lastErrorAt < 0 && !p.lexed.HasErrors()) {
		p.report(diag.New(UnclosedBlock, p.span(p.likelyUnclosed(opened)), "this `{` is never closed").
			See(p.span(p.pos), "it is still open here"))
	}
	p.unclosed = p.unclosedBraces() - 1
}

// likelyUnclosed returns the position of the first `{` from opened on whose `}` stands further left than
// its own line starts, and so was meant for an outer one.
func (p *Parser) likelyUnclosed(opened int) int {
	type brace struct{ pos, indentation int }
	var open []brace
	indentation := func(pos int) int { return p.span(pos).Position().Column }
	lineStart := opened
	for lineStart > 0 && !p.tokens[lineStart].AfterNewline {
		lineStart--
	}
	for pos := opened; pos < p.pos && p.lexed.Accepts(UnclosedBlock); pos++ {
		if p.tokens[pos].AfterNewline {
			lineStart = pos
		}
		switch kind := p.tokens[pos].Kind; {
		case kind == syntax.LBrace:
			open = append(open, brace{pos, indentation(lineStart)})
		case kind == syntax.RBrace && len(open) > 0:
			inner := open[len(open)-1]
			open = open[:len(open)-1]
			if pos == lineStart && len(open) > 0 &&
				indentation(pos) < inner.indentation && indentation(pos) == open[len(open)-1].indentation {
				return inner.pos
			}
		}
	}
	return opened
}

// A mark is where an item of a list starts.
type mark struct {
	pos   int
	index syntax.TokenID
}

func (p *Parser) mark() mark { return mark{p.pos, p.index()} }

// recover skips the rest of the item that failed, and pushes what was saved of it. A declaration stays one,
// so that its uses still resolve.
func (p *Parser) recover(start mark, item node, in list) {
	if kind := p.kindOf(item); kind.IsDeclaration() || kind == syntax.KindMatch {
		p.build.Push(item)
		start.index = p.index()
		item = 0
	}
	p.moveTo(p.itemEnd(start.pos, in))
	if item != 0 {
		start.index = min(start.index, p.build.Header(item).First)
	}
	if p.index() > start.index {
		saved := p.build.Open()
		p.build.Push(item)
		p.build.Push(p.closeAs(syntax.KindBad, start.index, saved))
	}
}

// maxSkips is how many items of a file are skipped one by one. Each skip looks back over its item,
// so without a limit, errors at every level of a deep nest would take quadratic time.
const maxSkips = 10 * lexer.MaxDiagnostics

// itemEnd returns the position at which the item after the one at start most likely begins.
func (p *Parser) itemEnd(start int, in list) int {
	pos := p.pos
	p.skips++
	if p.refused || p.muted || p.lexed.Full() || p.skips > maxSkips || p.tokens[pos].Kind == syntax.EOF {
		for p.tokens[pos].Kind != syntax.EOF {
			pos++
		}
		return pos
	}
	var open openBrackets
	for _, token := range p.tokens[start:pos] {
		open.count(token.Kind)
	}
	if open.braces > 0 && p.unclosedBraces() > 0 {
		open.braces--
		p.unclosed--
	}
	for ; ; pos++ {
		token := p.tokens[pos]
		if token.Kind == syntax.EOF {
			return pos
		}
		if pos > start && open.braces == 0 {
			last := p.tokens[pos-1].Kind
			if endsItem(last, token, open.others > 0 || last == syntax.Comma && !in.hasCases()) {
				return pos
			}
		}
		open.count(token.Kind)
	}
}

func endsItem(last syntax.TokenKind, next syntax.Token, isOpen bool) bool {
	switch {
	case next.Kind == syntax.RBrace:
		return true
	case isOpen, last == syntax.AndAnd, last == syntax.OrOr, last == syntax.Pipe, last == syntax.Plus:
		return next.AfterNewline && startsOnlyItems[next.Kind]
	}
	return last == syntax.Semicolon && next.Kind != kw.Else || next.AfterNewline && !continuesLine(next.Kind) && next.Kind != syntax.LBrace &&
		next.Kind != syntax.RParen && next.Kind != syntax.RBracket
}

// startsOnlyItems holds the tokens that, first on a line, are hardly ever inside an expression.
var startsOnlyItems = [256]bool{
	kw.Var: true, kw.Const: true, kw.Return: true, kw.If: true, kw.For: true,
	kw.While: true, kw.Switch: true, kw.Func: true, syntax.KwPublic: true, syntax.KwPrivate: true,
	kw.Struct: true, kw.Enum: true, kw.Variant: true, kw.Interface: true, kw.Impl: true,
	syntax.KwNamespace: true, kw.Comptime: true, kw.Using: true, syntax.Annotation: true,
}

type openBrackets struct{ braces, others int }

func (o *openBrackets) count(kind syntax.TokenKind) {
	switch kind {
	case syntax.LBrace:
		o.braces++
	case syntax.RBrace:
		o.braces = max(o.braces-1, 0)
	case syntax.LParen, syntax.LBracket:
		o.others++
	case syntax.RParen, syntax.RBracket:
		o.others--
	}
}
