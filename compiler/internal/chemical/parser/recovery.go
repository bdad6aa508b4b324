package parser

import (
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/parsekit"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A recovery is what the parser remembers in order to give one diagnostic for one mistake.
type recovery struct {
	// lexerDiagnostics counts the diagnostics that came from the lexer, which are the first ones.
	lexerDiagnostics int
	// lastErrorAt is the position of the last error, and lastErrorLine that of a token on its line.
	lastErrorAt, lastErrorLine int
	// inMacro is set while a macro parses its body, and macroFailed from the first error in it to its end.
	inMacro, macroFailed bool
	// outOfSync is set by an error after which the parser may be at the wrong level of nesting: one in a file
	// whose braces do not pair up, or one that follows stray tokens, which afterStrayTokens records.
	// Errors are then not reported until a declaration starts in the first column:
	//
	//	func f() {
	//	    var a = = 1  // reported, and the file lacks a `}`
	//	    var b = = 2  // not reported
	//	func g() { }     // in sync again
	outOfSync, afterStrayTokens bool
	// skips counts the items that were skipped after an error.
	skips    int
	cutLines parsekit.CutLines
	// overLimit is set once the file is past a limit.
	overLimit bool
	// unclosed is how many more `{` than `}` the file has, less those that were reported.
	unclosed      int
	bracesCounted bool
}

func (p *Parser) failed() bool { return p.Kind == syntax.NoToken }

// fail reports an error, and abandons the statement or declaration that is being read.
func (p *Parser) fail(d diag.Diagnostic) {
	p.report(d)
	p.Kind = syntax.NoToken
}

// report reports an error that reading can go on after, unless it follows from another.
func (p *Parser) report(d diag.Diagnostic) {
	if p.failed() || p.macroFailed || p.overLimit {
		return
	}
	if !p.outOfSync && !p.onLineOfLastError() && !p.followsLexerError() {
		p.lexed.Add(d)
	}
	p.outOfSync = p.afterStrayTokens || p.outOfSync || p.unclosedBraces() != 0
	p.macroFailed = p.inMacro
	p.lastErrorAt = p.Pos
	p.lastErrorLine = p.Pos
	if p.Kind == syntax.Newline {
		p.lastErrorLine--
	}
}

func (p *Parser) onLineOfLastError() bool {
	if p.lastErrorAt < 0 || p.lastErrorAt == p.Pos {
		return p.lastErrorAt == p.Pos
	}
	if p.Kind == syntax.Newline && p.lastErrorAt == p.Pos-1 && parsekit.IsMissing(p.Tokens[p.lastErrorAt]) {
		return true
	}
	for pos := p.lastErrorLine + 1; pos <= p.Pos; pos++ {
		if p.Tokens[pos].AfterNewline || p.Tokens[pos].Kind == syntax.Semicolon {
			return false
		}
	}
	return true
}

// resynchronize clears outOfSync if the current token is in the first column.
func (p *Parser) resynchronize() {
	if !p.afterStrayTokens && !p.outOfSync {
		return
	}
	if token := p.Tokens[p.Pos]; token.AfterNewline && p.File.Text[token.Start-1] == '\n' {
		p.afterStrayTokens = false
		p.outOfSync = false
	}
}

// followsLexerError reports whether the lexer found an error in the current token or on the line of the last one.
func (p *Parser) followsLexerError() bool {
	from, to := p.Behind(1).Start, p.Tokens[p.Pos].End()
	for _, fault := range p.lexed.Diagnostics[:p.lexerDiagnostics] {
		start := fault.Span.Start
		if !fault.Code.IsError() || start > to {
			continue
		}
		if start >= from || !strings.Contains(p.File.Text[start:from], "\n") {
			return true
		}
	}
	return false
}

func (p *Parser) exceedLimit(at source.Span, format string, limit int) {
	if !p.overLimit {
		p.lexed.Diagnostics = append(p.lexed.Diagnostics, diag.New(lexer.LimitExceeded, at, format, limit))
	}
	p.overLimit = true
	p.Kind = syntax.NoToken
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
	at := p.span(p.Pos)
	found := p.Kind.String()
	switch {
	case (p.Kind == syntax.Newline || p.Kind == syntax.EOF) && p.Pos > 0:
		at = p.span(p.Pos - 1)
		at.Start = at.End
		if p.Kind == syntax.Newline {
			found = "the end of the line"
		} else if p.inMacro {
			found = "the end of the macro"
		}
	case p.Kind == p.Tokens[p.Pos].Kind:
		found = p.Describe(p.Tokens[p.Pos])
	}
	d := diag.New(UnexpectedToken, at, "expected %s, found %s", what, found)
	if next := p.Tokens[p.Pos].Kind; p.Kind == syntax.Newline && (continuesLine(next) || what == "`"+next.String()+"`") {
		d = d.Because("a line cannot break here").Fix("Move the `%s` up to the end of this line.", next)
	}
	return d
}

// continuesLine reports whether a line that starts with the token can only be the rest of the one before.
func continuesLine(kind syntax.TokenKind) bool {
	return precedence[kind] != 0 && kind != syntax.Star || kind == syntax.Dot || kind == syntax.Comma || kind == kw.Else
}

// wrapIfFailed returns a part of a declaration, within a Bad node if an error cut it short.
func (p *Parser) wrapIfFailed(part node) node {
	switch {
	case !p.failed() || p.index() == 0:
		return part
	case part == 0:
		return p.add(syntax.KindBad, p.index()-1)
	}
	return p.add(syntax.KindBad, p.builder.Header(part).First, part)
}

// unclosedBraces returns how many `}` the file lacks, which is negative if it has too many.
func (p *Parser) unclosedBraces() int {
	if !p.bracesCounted {
		p.bracesCounted = true
		p.unclosed += countUnclosedBraces(p.Tokens)
	}
	return p.unclosed
}

func countUnclosedBraces(tokens []syntax.Token) (count int) {
	for _, token := range tokens {
		switch token.Kind {
		case syntax.LBrace:
			count++
		case syntax.RBrace:
			count--
		}
	}
	return count
}

// openBrace reads a `{`. One that is missing from the end of a line is made up for, if its `}` is there.
func (p *Parser) openBrace() bool {
	if p.Accept(syntax.LBrace) {
		return true
	}
	if !p.failed() && p.Tokens[p.Pos].AfterNewline {
		p.Kind = syntax.Newline
		if p.Tokens[p.Pos].Kind == syntax.LBrace {
			p.report(p.unexpected("`{`"))
			p.Advance()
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
	if p.Accept(syntax.RBrace) || p.failed() {
		return
	}
	// At the end of the file, an earlier error has most likely taken the `}` with it.
	hadError := p.lastErrorAt >= 0 || p.lexed.HasErrors()
	isExplained := p.Kind == syntax.EOF && hadError
	if !isExplained && !p.outOfSync && !p.macroFailed && !p.overLimit {
		p.report(diag.New(UnclosedBlock, p.span(p.likelyUnclosed(opened)), "this `{` is never closed").
			See(p.span(p.Pos), "it is still open here"))
	}
	p.unclosed = p.unclosedBraces() - 1
}

// likelyUnclosed returns the position of the first `{` from opened on whose `}` stands further left than
// its own line starts, and so was meant for an outer one:
//
//	func f() {
//	    if(a) {  // this one
//	}
func (p *Parser) likelyUnclosed(opened int) int {
	type brace struct{ pos, indentation int }
	var open []brace
	indentation := func(pos int) int { return p.span(pos).Position().Column }
	lineStart := opened
	for lineStart > 0 && !p.Tokens[lineStart].AfterNewline {
		lineStart--
	}
	for pos := opened; pos < p.Pos && p.lexed.Accepts(UnclosedBlock); pos++ {
		if p.Tokens[pos].AfterNewline {
			lineStart = pos
		}
		switch kind := p.Tokens[pos].Kind; {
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

func (p *Parser) mark() mark { return mark{p.Pos, p.index()} }

// recover skips the rest of the item that failed, and pushes what was saved of it. A declaration stays one,
// so that its uses still resolve.
func (p *Parser) recover(start mark, item node, in listKind) {
	p.noteCutLine()
	if kind := p.kindOf(item); kind.IsDeclaration() || kind == syntax.KindMatch {
		p.builder.Push(item)
		start.index = p.index()
		item = 0
	}
	p.MoveTo(p.itemEnd(start.pos, in))
	if item != 0 {
		start.index = min(start.index, p.builder.Header(item).First)
	}
	if p.index() > start.index {
		saved := p.builder.Open()
		p.builder.Push(item)
		p.builder.Push(p.closeAs(syntax.KindBad, start.index, saved))
	}
}

// maxSkips is how many items of a file are skipped one by one. Each skip looks back over its item,
// so without a limit, errors at every level of a deep nest would take quadratic time.
const maxSkips = 10 * parsekit.MaxDiagnostics

// itemEnd returns the position at which the item after the one at start most likely begins.
func (p *Parser) itemEnd(start int, in listKind) int {
	pos := p.Pos
	p.skips++
	if p.overLimit || p.macroFailed || p.lexed.Full() || p.skips > maxSkips || p.Tokens[pos].Kind == syntax.EOF {
		for p.Tokens[pos].Kind != syntax.EOF {
			pos++
		}
		return pos
	}
	indentation := parsekit.Indentation(p.File.Text, p.Tokens[start])
	var open openBrackets
	for _, token := range p.Tokens[start:pos] {
		open.count(token.Kind)
	}
	if open.braces > 0 && p.unclosedBraces() > 0 {
		open.braces--
		p.unclosed--
	}
	for ; ; pos++ {
		token := p.Tokens[pos]
		if token.Kind == syntax.EOF {
			return pos
		}
		if pos > start && open.braces == 0 {
			last := p.Tokens[pos-1].Kind
			if open.others > 0 && token.AfterNewline && token.Kind.IsWord() && parsekit.Indentation(p.File.Text, token) <= indentation {
				return pos // what is inside the brackets would be indented further
			}
			if endsItem(last, token, open.others > 0 || last == syntax.Comma && !in.hasCases()) {
				return pos
			}
		}
		open.count(token.Kind)
	}
}

// endsItem reports whether an item most likely ends between two tokens. isOpen says that it is within
// parentheses or a list.
func endsItem(last syntax.TokenKind, next syntax.Token, isOpen bool) bool {
	switch {
	case next.Kind == syntax.RBrace:
		return true
	case isOpen, last == syntax.AndAnd, last == syntax.OrOr, last == syntax.Pipe, last == syntax.Plus:
		return next.AfterNewline && startsOnlyItems[next.Kind]
	}
	if last == syntax.Semicolon && next.Kind != kw.Else {
		return true
	}
	isBracket := next.Kind == syntax.LBrace || next.Kind == syntax.RParen || next.Kind == syntax.RBracket
	return next.AfterNewline && !continuesLine(next.Kind) && !isBracket
}

// startsOnlyItems holds the tokens that, first on a line, are hardly ever inside an expression.
var startsOnlyItems = [256]bool{
	kw.Var: true, kw.Const: true, kw.Return: true, kw.If: true, kw.For: true,
	kw.While: true, kw.Switch: true, kw.Func: true, syntax.KwPublic: true, syntax.KwPrivate: true,
	kw.Struct: true, kw.Enum: true, kw.Variant: true, kw.Interface: true, kw.Impl: true,
	kw.Namespace: true, kw.Comptime: true, kw.Using: true, syntax.Annotation: true,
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
