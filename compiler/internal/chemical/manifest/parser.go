package manifest

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A parser reads one manifest. A statement ends with its line; once one has failed, the rest of it is skipped.
type parser struct {
	file     *source.File
	tokens   []syntax.Token
	next     int
	failed   bool
	log      lexer.Log
	manifest Manifest
}

// Parse reads a manifest. After an error it goes on with the next line.
func Parse(file *source.File, lex *lexer.Lexer) (*Manifest, diag.List) {
	lexed := lex.Lex(file)
	p := parser{file: file, tokens: lexed.Tokens, log: lexed.Log}
	p.header()
	for p.peek().Kind != syntax.EOF && !p.log.Full() {
		start := p.next
		p.statement()
		for p.failed && p.peek().Kind != syntax.EOF && (p.next == start || p.onLine()) {
			p.next++
		}
		p.failed = false
	}
	return &p.manifest, p.log.Diagnostics
}

// header = ("module" | "library" | "application") word [("." | "::") word]
func (p *parser) header() {
	keyword := p.text(p.peek())
	if keyword != "module" && keyword != "library" && keyword != "application" {
		p.log.Add(diag.New(Malformed, p.span(p.peek()), "a manifest starts by naming its module").
			Fix("Write `module NAME` or `application NAME` first."))
		return
	}
	p.next++
	p.manifest.Application = keyword == "application"
	p.manifest.Name = p.word("the module's name")
	if p.accept(syntax.Dot) || p.accept(syntax.ColonColon) {
		p.manifest.Scope, p.manifest.Name = p.manifest.Name, p.word("the module's name after its scope")
	}
	if !p.failed && p.onLine() && !p.peek().Kind.IsWord() && p.peek().Kind != syntax.Semicolon {
		p.expected("the end of the module's name")
	}
	for p.failed && p.onLine() {
		p.next++
	}
	p.failed = false
}

func (p *parser) peek() syntax.Token { return p.tokens[p.next] }

func (p *parser) text(token syntax.Token) string { return p.file.Text[token.Start:token.End()] }

func (p *parser) span(token syntax.Token) source.Span { return p.file.Span(token.Start, token.End()) }

// since returns the bytes from the token at start to the last that was read.
func (p *parser) since(start int) source.Span {
	return p.file.Span(p.tokens[start].Start, p.tokens[max(start, p.next-1)].End())
}

// onLine reports whether the next token goes on the current line.
func (p *parser) onLine() bool { return p.peek().Kind != syntax.EOF && !p.peek().AfterNewline }

func (p *parser) accept(kind syntax.TokenKind) bool {
	if p.failed || !p.onLine() || p.peek().Kind != kind {
		return false
	}
	p.next++
	return true
}

func (p *parser) acceptWord(words ...string) bool {
	return slices.Contains(words, p.text(p.peek())) && p.accept(p.peek().Kind)
}

func (p *parser) word(what string) string {
	if token := p.peek(); token.Kind.IsWord() && p.accept(token.Kind) {
		return p.text(token)
	}
	p.expected(what)
	return ""
}

func (p *parser) atString() bool {
	return p.onLine() && (p.peek().Kind == syntax.String || p.peek().Kind == syntax.MultilineString)
}

func (p *parser) string(what string) string {
	token := p.peek()
	if !p.atString() || !p.accept(token.Kind) {
		p.expected(what + " in double quotes")
		return ""
	}
	// The lexer has reported a string that is not closed, and it names nothing.
	text := p.text(token)
	p.failed = len(text) < 2 || !strings.HasSuffix(text, `"`)
	value, err := lexer.DecodeString(text)
	if err != nil && !p.failed {
		p.fail(diag.New(Malformed, p.span(token), "%v", err).Fix("Write a path with `/`, also on Windows."))
	}
	return value
}

func (p *parser) expected(what string) {
	token := p.peek()
	at := p.span(token)
	found := token.Kind.String()
	switch {
	case token.Kind == syntax.Unexpected:
		p.failed = true // the lexer has said so
	case !p.onLine():
		end := p.tokens[max(p.next-1, 0)].End()
		at = p.file.Span(end, end)
		found = "the end of the line"
	case token.Kind.IsWord() || token.Kind.IsPunctuation():
		found = "`" + p.text(token) + "`"
	}
	p.fail(diag.New(Malformed, at, "expected %s, found %s", what, found))
}

func (p *parser) fail(d diag.Diagnostic) {
	if !p.failed {
		p.log.Add(d)
	}
	p.failed = true
}
