package parsekit

import (
	"strings"
	"testing"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

func TestLogCountsErrorsAndWarningsApart(t *testing.T) {
	log := NewLog("Chemical", "E0009")
	for _, code := range []diag.Code{"W0001", "E0001"} {
		for range 2 * MaxDiagnostics {
			log.Add(diag.New(code, source.Span{}, "wrong"))
		}
	}
	all := log.Diagnostics
	if len(all) != 2*MaxDiagnostics+1 || !log.Full() {
		t.Fatalf("got %d diagnostics", len(all))
	}
	if all[MaxDiagnostics].Code != "E0001" || all[len(all)-1].Code != "E0009" {
		t.Errorf("the errors run from %v to %v", all[MaxDiagnostics], all[len(all)-1])
	}
}

func TestCursorAtALineEnd(t *testing.T) {
	var scanner Scanner
	scanner.Start(source.NewFile("a", "(\n)"), Log{})
	scanner.Emit(syntax.LParen, 0, 1)
	scanner.AfterNewline = true
	scanner.Emit(syntax.RParen, 2, 3)
	scanner.Emit(syntax.EOF, 3, 3)
	for seesLineEnds, want := range map[bool]syntax.TokenKind{false: syntax.RParen, true: syntax.Newline} {
		cursor := Cursor{File: scanner.File, Tokens: scanner.Tokens, SeesLineEnds: seesLineEnds}
		cursor.MoveTo(0)
		if cursor.Accept(syntax.RParen) || !cursor.Accept(syntax.LParen) || cursor.Kind != want {
			t.Errorf("the cursor is at %s, want %s", cursor.Kind, want)
		}
		got := cursor.Describe(cursor.Behind(9)) + " to " + cursor.Describe(cursor.Ahead(9))
		if got != "`(` to the end of the file" {
			t.Errorf("the tokens run from %s", got)
		}
	}
}

func TestLineEnd(t *testing.T) {
	for _, length := range []int{0, 1, 255, 256, 257, 1000} {
		for _, rest := range []string{"", "\n", "\r", "\r\n", "\nx\r"} {
			if got := LineEnd("\n"+strings.Repeat("x", length)+rest, 1); got != 1+length {
				t.Errorf("a line of %d bytes before %q ends at %d", length, rest, got)
			}
		}
	}
}
