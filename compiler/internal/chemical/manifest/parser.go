package manifest

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/parsekit"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A parser reads one manifest. A statement ends with its line; once one has failed, the rest of it is skipped.
type parser struct {
	parsekit.Cursor
	failed   bool
	log      parsekit.Log
	manifest Manifest
}

// Parse reads a manifest. After an error it goes on with the next line.
func Parse(file *source.File, lex *lexer.Lexer) (*Manifest, diag.List) {
	lexed := lex.Lex(file)
	p := parser{Cursor: parsekit.Cursor{File: file, Tokens: lexed.Tokens}, log: lexed.Log}
	p.MoveTo(0)
	p.header()
	for p.peek().Kind != syntax.EOF && !p.log.Full() {
		start := p.Pos
		p.statement()
		for p.failed && p.peek().Kind != syntax.EOF && (p.Pos == start || p.onLine()) {
			p.Advance()
		}
		p.failed = false
	}
	p.manifest.MayLackCode = p.manifest.MayLackCode || p.log.Full()
	return &p.manifest, p.log.Diagnostics
}

// header = ("module" | "library" | "application") word [("." | "::") word]
func (p *parser) header() {
	keyword := p.Text(p.peek())
	if keyword != "module" && keyword != "library" && keyword != "application" {
		p.log.Add(diag.New(Malformed, p.Span(p.peek()), "a manifest starts by naming its module").
			Fix("Write `module NAME` or `application NAME` first."))
		return
	}
	p.Advance()
	p.manifest.Application = keyword == "application"
	p.manifest.Name = p.word("the module's name")
	if p.accept(syntax.Dot) || p.accept(syntax.ColonColon) {
		p.manifest.Scope = p.manifest.Name
		p.manifest.Name = p.word("the module's name after its scope")
	}
	if !p.failed && p.onLine() && !p.peek().Kind.IsWord() && p.peek().Kind != syntax.Semicolon {
		p.expected("the end of the module's name")
	}
	for p.failed && p.onLine() {
		p.Advance()
	}
	p.failed = false
}

func (p *parser) peek() syntax.Token { return p.Tokens[p.Pos] }

// since returns the bytes from the token at start to the last that was read.
func (p *parser) since(start int) source.Span {
	return p.File.Span(p.Tokens[start].Start, p.Tokens[max(start, p.Pos-1)].End())
}

// onLine reports whether the next token goes on the current line.
func (p *parser) onLine() bool { return p.peek().Kind != syntax.EOF && !p.peek().AfterNewline }

// accept is like Accept, within the statement.
func (p *parser) accept(kind syntax.TokenKind) bool { return !p.failed && p.onLine() && p.Accept(kind) }

func (p *parser) acceptWord(words ...string) bool {
	return slices.Contains(words, p.Text(p.peek())) && p.accept(p.peek().Kind)
}

func (p *parser) word(what string) string {
	if token := p.peek(); token.Kind.IsWord() && p.accept(token.Kind) {
		return p.Text(token)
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
	// The lexer has reported a string that is not closed. It names nothing, unless the file ends with it,
	// which older compilers allow.
	text := p.Text(token)
	if len(text) > 1 && !strings.HasSuffix(text, `"`) && int(token.End()) == len(p.File.Text) {
		text += `"`
	}
	p.failed = len(text) < 2 || !strings.HasSuffix(text, `"`)
	value, err := lexer.DecodeString(text)
	if err != nil && !p.failed {
		p.fail(diag.New(Malformed, p.Span(token), "%v", err).Fix("Write a path with `/`, also on Windows."))
	}
	return value
}

func (p *parser) expected(what string) {
	token := p.peek()
	at := p.Span(token)
	found := p.Describe(token)
	switch {
	case token.Kind == syntax.Unexpected:
		p.failed = true // the lexer has said so
	case !p.onLine():
		end := p.Behind(1).End()
		at = p.File.Span(end, end)
		found = "the end of the line"
	}
	p.fail(diag.New(Malformed, at, "expected %s, found %s", what, found))
}

func (p *parser) fail(d diag.Diagnostic) {
	if !p.failed {
		p.log.Add(d)
	}
	p.failed = true
}
