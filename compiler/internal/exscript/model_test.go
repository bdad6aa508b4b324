package exscript_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/module"
)

const project = `-- main.xan --
import std.text
import { Named, greet as hello } from "./names"
import { tiny } from "pkg:tiny"
struct User { name: String }
class Log { init() {} fun close() {} }
fun main() { let name = ""
    let mut user = User { name }
    user.name += text.trim(tiny)
    with log = Log() { hello(user) }
}
test "runs" { main() }
-- names.xan --
export contract Named { name: String }
export fun greet(who: Named) { print(who.name) }
-- deps/tiny/index.xan --
export let tiny = ""
`

func find(t *testing.T, program *model.Program, query string) *model.Symbol {
	t.Helper()
	symbol, err := program.Find(query)
	if err != nil {
		t.Fatal(err)
	}
	return symbol
}

func TestGraph(t *testing.T) {
	graph := extest.Load(t, project, "main.xan").Graph()
	var got []string
	for _, m := range graph.Modules {
		got = append(got, fmt.Sprint(m.Name, ":", [...]string{module.Own: "own", module.Library: "library", module.Embedded: "embedded"}[m.Origin]))
	}
	if want := "std.core:embedded std.text:embedded names:own tiny:library main:own"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
	if root := graph.Roots[0]; len(graph.Roots) != 1 || !root.Application || root.Imports[1].Span.Text() != `"./names"` {
		t.Errorf("the root is %+v", root)
	}
}

func TestReferences(t *testing.T) {
	program := load(t, project).Analyze()
	for query, want := range map[string]string{
		"User.name":   "4 definition, 8 write, 7 write implicit",
		"Named.name":  "1 definition, 2 read",
		"names:greet": "2 definition, 2 mention",
		"hello":       "2 definition, 9 call",
		"Log":         "5 definition, 9 type",
		"Log.init":    "5 definition, 9 call implicit",
		"Log.close":   "5 definition, 9 call implicit",
	} {
		var got []string
		for _, r := range program.References(find(t, program, query)) {
			got = append(got, fmt.Sprint(r.Span().Position().Line, " ", r.Role, map[bool]string{true: " implicit"}[r.Implicit]))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s has %q, want %s", query, got, want)
		}
	}
	if !find(t, program, "runs").Is(model.EntryPoint) || !find(t, program, "main:main").Is(model.EntryPoint) {
		t.Error("main or the test is no entry point")
	}
}

func TestConformanceByShape(t *testing.T) {
	program := load(t, project).Analyze()
	if got := program.Implementers(find(t, program, "Named")); !slices.Equal(got, []*model.Symbol{find(t, program, "User")}) {
		t.Errorf("Named is implemented by %v", got)
	}
	if got := program.Implemented(find(t, program, "User.name")); !slices.Equal(got, []*model.Symbol{find(t, program, "Named.name")}) {
		t.Errorf("User.name implements %v", got)
	}
}

func TestAnEditKeepsTheModulesThatItDoesNotReach(t *testing.T) {
	ctx := load(t, project)
	before, main := ctx.Analyze(), find(t, ctx.Analyze(), "User").File
	edited := ctx.Derive(compiler.Change{Texts: map[string]string{main.Path(): strings.Replace(main.Tree.File.Text, "hello(user)", "print(user)", 1)}})
	after := edited.Analyze()
	for file := range after.Files() {
		if kept := file == before.File(file.Path()); kept == (file.Module.Name == "main") {
			t.Errorf("%s is kept: %v", file.Module.Name, kept)
		}
	}
	if got := after.Implementers(find(t, after, "Named")); len(got) > 0 || edited.Diagnostics().HasErrors() {
		t.Errorf("got the implementers %v, and %v", got, edited.Diagnostics())
	}
}

func TestHowAFileIsSavedDoesNotMatter(t *testing.T) {
	e := newEditor(t)
	for _, text := range programs(t) {
		messages := func(text string) (all []string) {
			for _, d := range e.analyze(t, text) {
				all = append(all, fmt.Sprint(d.Span.Position().Line, d.Code, d.Message, d.Why, d.Fixes))
			}
			return all
		}
		saved := strings.TrimSpace(strings.NewReplacer("\n", " \r\n", "\n    ", "\r\n\t").Replace(text))
		if want, got := messages(text), messages(saved); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
