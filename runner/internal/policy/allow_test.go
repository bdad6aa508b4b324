package policy

import (
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/source"
)

func languages(t testing.TB) []model.Language {
	t.Helper()
	return []model.Language{
		extest.Load(t, "-- chemical.mod --\nmodule demo\n").Language(),
		extest.Load(t, "-- main.xan --\n").Language(),
	}
}

func TestWhatACommentAllows(t *testing.T) {
	for _, c := range []struct {
		text, fault, without string
		line                 int
	}{
		{text: "f() // ex:allow W9001\ng()\n", line: 1, without: "f()\ng()\n"},
		{text: "f()\t//ex:allow W9001 why \r\ng()\r\n", line: 1, without: "f()\r\ng()\r\n"},
		{text: "f()\r\n\t// ex:allow W9001: why\r\n// more\r\n\r\ng()", line: 5, without: "f()\r\n// more\r\n\r\ng()"},
		{text: "// ex:allow W9001", line: 1},
		{text: "/* ex:allow W9001 */ f()", fault: "has to start with `// ex:allow`"},
		{text: "/// ex:allow W9001", fault: "has to start with `// ex:allow`"},
		{text: "// ex:allow dropped-result", fault: "write its code, W1907"},
		{text: "// ex:allow", fault: "names no code"},
		{text: "// ex:allow W1001, W1003", fault: "one code"},
		{text: "// ex:allow W1001 W1003", fault: "one code"},
		{text: "// ex:allow E8003", fault: "has not done what was asked"},
	} {
		for _, language := range languages(t) {
			found := allowancesIn(source.NewFile("a", c.text), language)
			if len(found) != 1 {
				t.Fatalf("%q: got %v", c.text, found)
			}
			a := found[0]
			if c.fault != "" {
				if a.fault == nil || !strings.Contains(a.fault.Error(), c.fault) {
					t.Errorf("%q: the fault is %v", c.text, a.fault)
				}
				continue
			}
			gone := removal(a.comment).Span
			if without := c.text[:gone.Start] + c.text[gone.End:]; a.code != "W9001" || a.firstLine != c.line || without != c.without {
				t.Errorf("%q: it allows %s on line %d, and leaves %q", c.text, a.code, a.firstLine, without)
			}
		}
	}
}

func TestHalfOfAReasonIsNotRemovedUnasked(t *testing.T) {
	language := languages(t)[0]
	for text, want := range map[string]bool{
		"// ex:allow W9001 since the\n  // rest is here\nf()": true,
		"// ex:allow W9001\n// about f\nf()":                  false,
		"// ex:allow W9001 why\n// ex:allow W9002\nf()":       false,
		"f() // ex:allow W9001 why":                           false,
	} {
		if got := needless(&allowancesIn(source.NewFile("a", text), language)[0]).NeedsReview; got != want {
			t.Errorf("%q: NeedsReview is %t", text, got)
		}
	}
}

func FuzzAllowances(f *testing.F) {
	f.Add("// ex:allow W1001\n@a @b(1\n// ex:allow E3101\n@")
	f.Add("\"// ex:allow\" /* ex:allow */ `${ // ex:allow W1001\n}` #html { // ex:allow")
	both := languages(f)
	f.Fuzz(func(t *testing.T, text string) {
		for _, language := range both {
			for _, a := range allowancesIn(source.NewFile("a", text), language) {
				if a.firstLine > a.lastLine || strings.TrimSpace(removal(a.comment).Span.Text()) != strings.TrimSpace(a.comment.Text()) {
					t.Errorf("got %+v", a)
				}
			}
		}
	})
}
