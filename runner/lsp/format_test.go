package lsp

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

func (e *editor) formatted(name, text string) string {
	at := e.set(name, text)
	e.applyTo(name, must(e.Formatting(e.t.Context(), &protocol.DocumentFormattingParams{TextDocument: at.TextDocument})))
	return e.text(name)
}

func TestFormatting(t *testing.T) {
	e := newEditor(t, "-- ex.toml --\nexclude = [\"made.ch\"]\n"+oneFile)
	const untidy = "func f() {\n/* 😀 */ f( )\n      f( )\n}\n"
	const tidy = "func f() {\n    /* 😀 */ f()\n    f()\n}\n"
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	e.expect(e.formatted("main.ch", untidy), tidy)
	e.expect(e.formatted("main.ch", crlf(untidy)), crlf(tidy))
	e.expect(e.formatted("main.ch", untidy+"func ("), untidy+"func (")
	e.expect(e.formatted("made.ch", untidy), untidy)
	e.expect(e.formatted("run.xan", "print( 1+2 )\n"), "print(1 + 2)\n")
	e.expect(e.formatted("chemical.mod", "module   app\nsource  \"main.ch\"\n"), "module app\nsource \"main.ch\"\n")

	line := protocol.Range{Start: protocol.Position{Line: 2}, End: protocol.Position{Line: 3}}
	params := &protocol.DocumentRangeFormattingParams{TextDocument: e.set("main.ch", untidy).TextDocument, Range: line}
	e.applyTo("main.ch", must(e.RangeFormatting(t.Context(), params)))
	e.expect(e.text("main.ch"), "func f() {\n/* 😀 */ f( )\n    f()\n}\n")
}
