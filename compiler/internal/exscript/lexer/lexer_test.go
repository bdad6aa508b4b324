package lexer_test

import (
	"strings"
	"testing"

	"ex/compiler/diag"
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/parsekit"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

func lex(text string) *lexer.Lexer {
	l := lexer.New(intern.NewTable())
	l.Lex(source.NewFile("test.xan", text))
	return l
}

var splits = [][2]string{
	{"a?.b ?..c", "a|?.|b|?|..|c"},
	{"1_000 0xFF 1.5e-3 1..2 1..=2 a.0.1 1.abs", "1_000|0xFF|1.5e-3|1|..|2|1|..=|2|a|.|0|.|1|1|.|abs"},
	{`"a {b} c {{d: "e"}}" "{}" "\{"`, `"a {|b|} c {|{|d|:|"e"|}|}"|"{}"|"\{"`},
	{"\"\"\"a \"\n{b\n}\"\"\"", "\"\"\"a \"\n{|b|}\"\"\""},
	{`'a' '\'' 'é' größe`, `'a'|'\''|'é'|größe`},
	{"#!/bin/ex\na /* b */ // c\r\nList<List<d>>", "a|List|<|List|<|d|>|>"},
}

func TestTokens(t *testing.T) {
	for _, test := range splits {
		l := lex(test[0])
		var texts []string
		for _, token := range l.Tokens[:len(l.Tokens)-1] {
			texts = append(texts, test[0][token.Start:token.End()])
		}
		if got := strings.Join(texts, "|"); got != test[1] || len(l.Log.Diagnostics) > 0 {
			t.Errorf("%q gives %s %v", test[0], got, l.Log.Diagnostics)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, code := range map[string]diag.Code{
		"@": lexer.UnexpectedCharacter, "\xff": lexer.UnexpectedCharacter, `"a`: lexer.Unterminated, "'a": lexer.Unterminated,
		`"{a"`: lexer.Unterminated, "/*": lexer.Unterminated, "1__0": lexer.BadLiteral, "0b2": lexer.BadLiteral, "''": lexer.BadLiteral,
		"99999999999999999999": lexer.BadLiteral, `"\u{D800}"`: lexer.BadLiteral, strings.Repeat("a", 70_000): lexer.OverLimit,
	} {
		if got := lex(text).Log.Diagnostics; len(got) != 1 || got[0].Code != code {
			t.Errorf("%.20q gives %v, want %s", text, got, code)
		}
	}
}

func TestUnquote(t *testing.T) {
	if got := lexer.Unquote(`"a\n\{\u{e9}\\"`); got != "a\n{é\\" {
		t.Errorf("got %q", got)
	}
}

func FuzzLex(f *testing.F) {
	for _, test := range splits {
		f.Add(test[0])
	}
	f.Add(strings.Repeat("#", parsekit.MaxDiagnostics-1) + `"`)
	f.Fuzz(func(t *testing.T, text string) {
		l, end := lex(text), uint32(0)
		for _, token := range l.Tokens {
			if token.Start < end || token.End() == token.Start && token.Kind != syntax.EOF {
				t.Fatalf("%s at %d is empty or out of order", token.Kind, token.Start)
			}
			end = token.End()
			if token.Kind == syntax.String || token.Kind == syntax.MultilineString || token.Kind == syntax.Char {
				lexer.Unquote(text[token.Start:end])
			}
		}
		if int(end) != len(text) || len(l.Log.Diagnostics) > parsekit.MaxDiagnostics+1 {
			t.Fatalf("the tokens end at %d of %d, with %d diagnostics", end, len(text), len(l.Log.Diagnostics))
		}
	})
}
