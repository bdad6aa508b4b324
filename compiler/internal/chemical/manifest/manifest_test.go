package manifest

import (
	"fmt"
	"strings"
	"testing"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/parsekit"
	"ex/compiler/source"
)

func parse(text string) (*Manifest, diag.List) {
	return Parse(source.NewFile("m", text), lexer.New(intern.NewTable(), nil))
}

func summary(m *Manifest) string {
	lines := []string{fmt.Sprint(m.Scope, "/", m.Name, " ", m.Application)}
	for _, s := range m.Sources {
		lines = append(lines, fmt.Sprintf("source %s [%s]", s.Path, s.Condition.Set))
	}
	for _, i := range m.Imports {
		var line strings.Builder
		fmt.Fprintf(&line, "import %s library=%t remote=%t as=%s [%s]", i.From, i.Library, i.IsRemote(), i.Alias, i.Condition.Set)
		for _, item := range i.Items {
			fmt.Fprintf(&line, " %s>%s@%s", strings.Join(item.Path, "."), item.Alias, item.Span.Text())
		}
		if i.IsRemote() {
			fmt.Fprintf(&line, " %s|%s|%s|%s|%t", i.Version, i.Branch, i.Commit, i.Subdir, i.Orphan)
		}
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}

const everything = `// A comment.
library shop::server;
application
source "src" /* another */ source "a\\b.ch" if !windows and test || macos && aarch64
import std
import text.case.upper as up
import trim from text
import { a, b.c as d,
	type, } from "../x" if posix
import "acme/json" as j version "v1" subdir "lib"
import "acme/json" orphan branch "win" commit "abcd" if windows
link "m" if linux
link path "./lib"
link c "x.c" if tcc {
	include "inc" if windows
}
include "inc"
ship "data.bin"
interface Lexer
index_with "one", "two"
option checks.bounds = false
option level = 3
no_panic = true
host = "js"
`

func TestEveryStatement(t *testing.T) {
	const want = `shop/server true
source src []
source a\b.ch [not windows and test or macos and aarch64]
import std library=true remote=false as= []
import text library=true remote=false as=up [] case.upper>@upper
import text library=true remote=false as= [] trim>@trim
import ../x library=false remote=false as= [not windows] a>@a b.c>d@c type>@type
import acme/json library=false remote=true as=j [] v1|||lib|false
import acme/json library=false remote=true as= [windows] |win|abcd||true`
	for name, text := range map[string]string{
		"clean":   everything,
		"CRLF":    strings.ReplaceAll(everything, "\n", " \t\r\n\r\n"),
		"tabs":    strings.ReplaceAll(everything, " ", "\t"),
		"unended": strings.TrimSpace(everything),
	} {
		if m, diagnostics := parse(text); len(diagnostics) > 0 || summary(m) != want {
			t.Errorf("%s: got %v\n%s", name, diagnostics, summary(m))
		}
	}
}

func TestOneMistakeGivesOneErrorAndSparesTheNextLine(t *testing.T) {
	for line, want := range map[string]string{
		`source src`:                  "2:8: E2301: expected a folder or a file in double quotes, found `src`",
		`source`:                      "2:7: E2301: expected a folder or a file in double quotes, found the end of the line",
		`source "a" if`:               "2:14: E2301: expected a condition",
		`source "a" if (linux)`:       "2:15: E2301: expected a condition, such as `windows`, found `(`",
		`source "a" if window`:        "2:15: E2302: no condition is named `window`",
		`source "a`:                   "2:8: E2102",
		`link "a" if window`:          "2:13: W1602",
		`sourcx "a"`:                  "2:1: E2301: `sourcx` does not start a statement",
		`import`:                      "2:7: E2301: expected a library's name",
		`import { a } "x"`:            "2:14: E2301: expected `from`",
		`import "a/b" tag "v1"`:       "2:14: E2301: expected `version`",
		`import std as`:               "2:14: E2301: expected a name after `as`",
		`option level`:                "2:13: E2301: expected `=`",
		`module again`:                "2:1: E2301: a manifest names its module once",
		"source \"a\" if \x01 or tcc": "2:15: E2101",
	} {
		m, diagnostics := parse("module app\n" + line + "\nimport last\n")
		if len(diagnostics) != 1 || !strings.HasPrefix(diagnostics[0].String(), "m:"+want) {
			t.Errorf("%s: got %v, want %s", line, diagnostics, want)
		}
		if len(m.Imports) != 1 || m.Imports[0].From != "last" {
			t.Errorf("%s: the imports are %v", line, m.Imports)
		}
	}
}

func TestBrokenHeaders(t *testing.T) {
	for _, text := range []string{"", "module\n", "module my-app\n", "module \"app\"\n", "module a.\n"} {
		if m, diagnostics := parse(text + "import std"); len(diagnostics) != 1 || len(m.Imports) != 1 {
			t.Errorf("%q: got %v, and %d imports", text, diagnostics, len(m.Imports))
		}
	}
}

func TestErrorsAreLimited(t *testing.T) {
	if _, diagnostics := parse("module a\n" + strings.Repeat("nonsense\n", 100_000)); len(diagnostics) != parsekit.MaxDiagnostics+1 {
		t.Errorf("got %d diagnostics", len(diagnostics))
	}
}

func FuzzManifest(f *testing.F) {
	for _, seed := range []string{everything, "", "module", "module a\nimport {", "module a\nlink c \"x\" {", "module a\nsource \"\\q\" if !"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, diagnostics := parse(text)
		if m.Name == "" && !diagnostics.HasErrors() {
			t.Error("a manifest without a name is accepted")
		}
		for _, d := range diagnostics {
			if d.Span.Start > d.Span.End || int(d.Span.End) > len(text) {
				t.Errorf("%s lies outside the text", d.Message)
			}
		}
		summary(m)
	})
}
