package pattern_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/refactor/internal/pattern"
	"ex/compiler/syntax"
)

const chemicalProgram = `-- chemical.mod --
module app
source "src"
-- src/main.ch --
namespace math { public func max(a : int, b : int) : int { return a } }
struct Box<T> {
    var item : T // kept
    @inline public func size(&self) : int { return 1; }
}
variant V { Some(n : int) None() }
func twice(x : int) : int { return x * 2 }
func run(a : int, p : *mut Box<int>, v : V) : int {
    var b = twice(/* c */ twice(a + 1), // d
        ) ; var box = Box<int> { item : 2 }
    if(p.size() == 0) b++ else { b = math::max(a, -b) }
    for(var i = 0; i < 3; i++) { var f = |a|(x : int) => x + a }
    switch(v) { Some(n) => { return n } None() => {} }
    return [1, 2][0] as int
}
`

const scriptProgram = `-- main.xan --
struct Point { x: Int, y: Int }
fun twice(x: Int) -> Int { return x * 2 }
export fun run(a: Int) -> String {
    let x = twice(/* c */ twice(a + 1)) // d
    let p = Point { x, y: 2 }
    if p.x == 0 { return "zero" } else { for i in [1, 2] { twice(i) } }
    return "at {twice(p.y)}"
}
`

// FuzzPattern holds that any text is refused as a wrong call or gives well-formed edits,
// and that a pattern which is its own replacement changes nothing.
func FuzzPattern(f *testing.F) {
	for _, seed := range [][3]string{
		{"twice($X)", "$X * 2", ""}, {"$S.size() == 0", "$S.empty()", "S: Box<$_>"}, {"$F($$$A)", "$F(0, $$$A)", ""},
		{"var $X = $V; $$$R", "$$$R\nvar $X = $V // moved", ""}, {"*mut $T", "&$T", ""}, {"$X", "($X)", "X: int"},
		{"func $F($$$P) : int { $$$B }", "@a func $F(x : int, $$$P) {\n\t$$$B;\n}", ""}, {"math::max", "top", ""},
		{"fun $F($$$P) -> $R { $$$B }", "fun $F($$$P) { $$$B }", ""}, {"if($C) $A else { $$$B }", "$$$B", ""},
		{"$T { $$$F }", "$T { z: 1, $$$F }", ""}, {"return $_", "", ""}, {"switch($V) { $$$C }", "switch($V + 1) { $$$C }", ""},
		{"$A + $B", "\"{$A}\" /* x */ - $B", ""}, {"struct $S<$$$T> { $$$M }", "union $S { $$$M }", ""},
	} {
		f.Add(seed[0], seed[1], seed[2])
	}
	programs := []*model.Program{extest.Load(f, chemicalProgram).Analyze(), extest.Load(f, scriptProgram).Analyze()}
	f.Fuzz(func(t *testing.T, code, replacement, where string) {
		for _, program := range programs {
			if !strings.Contains(code, "\r") {
				tryRule(t, program, code, code, "")
			}
			tryRule(t, program, code, replacement, where)
		}
	})
}

func tryRule(t *testing.T, program *model.Program, code, replacement, where string) {
	p, err := pattern.Parse(program.Language, code, slices.DeleteFunc([]string{where}, func(s string) bool { return s == "" }))
	var template *pattern.Template
	if err == nil {
		template, err = p.Template(replacement)
	}
	if err == nil {
		err = p.Resolve(program.FindAll, func(string) bool { return false })
	}
	if err != nil {
		if !errors.Is(err, compiler.ErrUsage) {
			t.Fatal(err)
		}
		return
	}
	template.Resolve(program.FindAll)
	file := program.FilesOf(program.Modules[len(program.Modules)-1])[0]
	matches, err := p.Find(file.Tree, func(syntax.Node) []*model.File { return []*model.File{file} })
	if err != nil {
		return // the step limit
	}
	edits, err := template.Rewrite(file.Tree, matches).Edits()
	if err != nil {
		return // the size limit
	}
	for _, e := range edits {
		if code == replacement && e.Text != e.Span.Text() {
			t.Errorf("%q becomes %q", e.Span.Text(), e.Text)
		}
		end := 0
		for _, kept := range e.Kept {
			if kept.Start < end || e.Text[kept.Start:kept.End] != kept.From.Text() {
				t.Fatalf("%q does not keep %q at %d", e.Text, kept.From.Text(), kept.Start)
			}
			end = kept.End
		}
	}
}
