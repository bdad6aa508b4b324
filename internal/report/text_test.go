package report

import (
	"strings"
	"testing"
	"unicode/utf8"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/internal/explain"
)

// spanOf returns the place of the last needle in a file with the given text.
func spanOf(text, needle string) source.Span {
	start := strings.LastIndex(text, needle)
	return source.NewFile("a.xan", text).Span(uint32(start), uint32(start+len(needle)))
}

// render returns one diagnostic, without the summary that follows the last empty line.
func render(d diag.Diagnostic) string {
	text := Renderer{}.Render(FindingsOf(diag.List{d}), 0)
	return text[:strings.LastIndex(text, "\n\n")+1]
}

func TestRenderHasFourParts(t *testing.T) {
	text := "let name = read()\n" + strings.Repeat("\n", 10) + "    greet(name)\r\n"
	use := spanOf(text, "name")
	d := diag.New("E0001", use, "`name` may be missing here").Because("`name` has type `String?`").
		Fix("give it a default").Fix("test it first").See(use.File.Span(4, 8), "declared here")
	want := "error[E0001]: `name` may be missing here\n" + `   ┌─ a.xan:12:11
   │
12 │     greet(name)
   │           ^^^^ ` + "`name` has type `String?`" + `
   ├─ a.xan:1:5
   │
 1 │ let name = read()
   │     ---- declared here
   │
Possible fixes:
  1. give it a default
  2. test it first
`
	if got := render(d); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestCaretsLineUp(t *testing.T) {
	long := strings.Repeat("é", 100_000)
	for name, c := range map[string]struct{ text, needle, line, marks string }{
		"tabs":       {"\ta\tbad", "bad", "    a   bad", "        ^^^"},
		"wide":       {`"日本" + 語`, "語", `"日本" + 語`, "         ^^"},
		"combining":  {"e\u0301 bad", "bad", "e\u0301 bad", "  ^^^"},
		"many lines": {"a {\nb\n}", "{\nb\n}", "a {", "  ^"},
		"at the end": {"abc", "", "abc", "   ^"},
		"control":    {"\x1b[2J\u202e\xff bad", "bad", "␛[2J\ufffd\ufffd bad", "       ^^^"},
		"long": {
			long + "bad" + long, "bad",
			"…" + long[:80] + "bad" + long[:76] + "…", strings.Repeat(" ", 41) + "^^^",
		},
	} {
		got := render(diag.New("E0001", spanOf(c.text, c.needle), "wrong"))
		if want := "1 │ " + c.line + "\n  │ " + c.marks + "\n"; !strings.HasSuffix(got, want) {
			t.Errorf("%s: got\n%s\nwant it to end with\n%s", name, got, want)
		}
	}
}

func TestExplanationSuppliesWhyAndFixes(t *testing.T) {
	explanation, _ := explain.Find("E8001")
	got := render(diag.New("E8001", source.Span{}, "cannot read it"))
	if !strings.Contains(got, "│ "+explanation.Why+"\n") || !strings.Contains(got, "2. "+explanation.Fixes[1]+"\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestLimitKeepsErrorsBeforeWarnings(t *testing.T) {
	var list diag.List
	for _, code := range []diag.Code{"W0001", "W0002", "E0003", "E0004"} {
		list = append(list, diag.New(code, source.Span{}, "x"))
	}
	want := "warning[W0001]: x\n\nerror[E0003]: x\n\nerror[E0004]: x\n\n" +
		"2 errors, 2 warnings; the limit of 3 shown is reached (--max-diagnostics 0 shows all)\n"
	if got := (Renderer{}).Render(FindingsOf(list), 3); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := (Renderer{Color: true}).Render(FindingsOf(list), 0); strings.Count(got, "\x1b[1;33mwarning") != 2 {
		t.Errorf("want two yellow warnings, got %q", got)
	}
}

func FuzzRender(f *testing.F) {
	f.Add("a\tb\r\n日本\x1b", "bad\n::error::x", uint32(2), uint32(9))
	f.Add(strings.Repeat("\x80", 400), "", uint32(200), uint32(400))
	f.Fuzz(func(t *testing.T, text, message string, a, b uint32) {
		a, b = a%uint32(len(text)+1), b%uint32(len(text)+1)
		got := render(diag.New("E0001", source.NewFile("a", text).Span(min(a, b), max(a, b)), "%s", message))
		if !utf8.ValidString(got) || strings.ContainsAny(got, "\x1b\r\x00") || strings.Contains(got, "\n::") {
			t.Errorf("a terminal could act on %q", got)
		}
	})
}

func TestALongMessageKeepsItsEnd(t *testing.T) {
	got := render(diag.New("E9001", source.Span{}, "cannot read `%s`: the name is too long", strings.Repeat("é", 9000)))
	if len(got) > 5000 || !strings.Contains(got, "é…é") || !strings.Contains(got, "the name is too long") {
		t.Errorf("got %d bytes: %.80s", len(got), got)
	}
}
