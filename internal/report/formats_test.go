package report

import (
	"bufio"
	"strings"
	"testing"

	"ex/compiler/diag"
	"ex/compiler/source"
)

func written(t *testing.T, format Format, list ...diag.Diagnostic) string {
	t.Helper()
	var text strings.Builder
	out := bufio.NewWriter(&text)
	whole := Report{Tool: "tool", Target: "chemical.mod", Findings: FindingsOf(list)}
	if err := whole.Write(out, format); err != nil || out.Flush() != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestGitHubTextCannotBecomeACommand(t *testing.T) {
	file := source.NewFile("a,b:c\n.ch", "one\ntwo")
	got := written(t, "github",
		diag.New("W0001", file.Span(1, 6), "100%%\n::stop-commands::x").Fix("fix"),
		diag.New("E0002", source.Span{}, "nowhere"))
	want := "::warning title=W0001,file=a%2Cb%3Ac%0A.ch,line=1,endLine=2::100%25%0A::stop-commands::x%0A- fix\n" +
		"::error title=E0002::nowhere\n"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestJSONCountsBytes(t *testing.T) {
	file := source.NewFile("a.ch", "é x")
	got := written(t, "json", diag.New("E0001", file.Span(3, 4), "what").Because("why").See(file.Span(0, 2), "here"))
	want := `[{"severity":"error","code":"E0001","path":"a.ch","line":1,"column":4,"endLine":1,"endColumn":5,` +
		`"message":"what","why":"why","fixes":[],` +
		`"related":[{"path":"a.ch","line":1,"column":1,"endLine":1,"endColumn":3,"message":"here"}]}]`
	got = strings.Join(strings.Fields(got), "")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestShortIsOneLineEach(t *testing.T) {
	file := source.NewFile("a.ch", "one\ntwo")
	got := written(t, Short, diag.New("W0001", file.Span(5, 6), "first\nb.ch:1:1: second"), diag.New("E0002", source.Span{}, "nowhere"))
	if want := "a.ch:2:2: warning[W0001]: first␊b.ch:1:1: second\nex: error[E0002]: nowhere\n"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
