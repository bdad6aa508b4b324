package codemod_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"ex/compiler/extest"
	"ex/transformers/codemod"
)

func TestConstraints(t *testing.T) {
	const logs = "func log(n : int) {}\nfunc trace(n : int) {}\n"
	toTrace := func(more ...string) []string { return rewrite("log($X)", "trace($X)", more...) }
	runAll(t, []scenario{
		{name: "inside", words: toTrace("--inside", "while($_) { $$$_ }"), archive: chemical(logs + `
func f(on : bool) {
    log(1)
    while(on) { if(on) { «log»trace»(2) } }
    log(3)
}`)},
		{name: "inside and not inside", words: toTrace("--inside", "while $_ { $$$_ }", "--not-inside", "if $_ { $$$_ }"), archive: script(`
fun log(n: Int) {}
fun trace(n: Int) {}
fun f(on: Bool) {
    log(1)
    while on { «log»trace»(2); if on { log(3) } }
}`)},
		{name: "a match is not inside itself", words: rewrite("id($X)", "$X", "--inside", "id($_)"),
			archive: chemical("func id(n : int) : int { return n }\nvar a = id(«id(1)»1»)")},
		{name: "a variable of both", words: toTrace("--inside", "if($X > 0) { $$$_ }"),
			archive: chemical(logs + "func f(a : int, b : int) { if(a > 0) { «log»trace»(a); log(b) } }")},
		{name: "a variable of the surrounding", words: toTrace("--inside", "func $F() { $$$_ }", "--where", "F ~ ^test_"),
			archive: chemical(logs + "func test_a() { «log»trace»(1) }\nfunc a_test_() { log(2) }")},
		{name: "an unsure surrounding", words: toTrace("--not-inside", "if($C) { $$$_ }", "--where", "C: bool"), says: []string{"W1502", "around it"},
			archive: chemical(logs + "func f() {\n    if(unknown) { log(1) }\n    «log»trace»(2)\n}")},
		{name: "regular expressions", words: toTrace("--where", "X ~ ^a", "--where", "$X !~ b$"),
			archive: chemical(logs + "func f(a : int, ab : int, c : int) { «log»trace»(a); log(ab); log(c) }")},
		{name: "an exact type", words: rewrite("$T.id", "$T.key", "--where", "T == Tag"), archive: chemical(`
struct Tag { var id : int; var key : int }
type Label = Tag
func f(a : Tag, b : &Tag, c : *Tag, d : Label) : int { return a.«id»key» + b.id + c.id + d.«id»key» }`)},
		{name: "exactly a reference", words: rewrite("$T.id", "$T.key", "--where", "T == &Tag"), archive: chemical(`
struct Tag { var id : int; var key : int }
func f(a : Tag, b : &Tag, c : &mut Tag) : int { return a.id + b.«id»key» + c.id }`)},
		{name: "paths", words: toTrace("--path", "src/a/**/*.ch", "--path", "src/b", "--path", "!**/old.ch"), archive: chemical(logs+"func f() { log(1) }") + `
-- src/a/deep/x.ch --
func x() { «log»trace»(1) }
-- src/b/y.ch --
func y() { «log»trace»(1) }
-- src/b/old.ch --
func z() { log(1) }
-- unused/u.ch --
func u() { log(1) }
`},
		{name: "a bad expression", words: toTrace("--where", "X ~ ("), refused: true, says: []string{"the constraint on $X"}, archive: chemical(logs)},
		{name: "a bad glob", words: toTrace("--path", "[a"), refused: true, says: []string{"is not a glob"}, archive: chemical(logs)},
		{name: "a bad surrounding", words: toTrace("--inside", "if("), refused: true, says: []string{"surrounding pattern does not parse"}, archive: chemical(logs)},
	})
}

func TestMatchesAsJSON(t *testing.T) {
	archive := script("fun f(...all: [Int]) {}\nf(1 +\n 2)")
	for pattern, want := range map[string]string{
		"g($X)": `[]`,
		"f($X, $$$REST)": `[{"path": "main.xan", "line": 2, "column": 1, "endLine": 3, "endColumn": 4, "text": "f(1 +\n 2)", "variables": {
			"X": {"line": 2, "column": 3, "endLine": 3, "endColumn": 3, "text": "1 +\n 2"}, "REST": {"text": ""}}}]`,
	} {
		result := extest.Run(t, codemod.New(), archive, "--pattern", pattern, "--format", "json")
		var got, wanted any
		if json.Unmarshal([]byte(result.Stdout), &got) != nil || json.Unmarshal([]byte(want), &wanted) != nil || !reflect.DeepEqual(got, wanted) {
			t.Errorf("%s gives %s%s", pattern, result.Stdout, messages(result))
		}
	}
}

func TestRulesForAPackage(t *testing.T) {
	// The client has a file of the same path as the package's, with the same names.
	client := func(ours, theirs, library string) string {
		return script("import * as ours from \"./web/html\"\nimport * as theirs from \"pkg:web/html\"\n"+ours+"\n"+theirs) +
			"-- web/html.xan --\nexport fun sub(a: Int, b: Int) {}\n-- deps/web/html.xan --\n" + library + "\n"
	}
	const ours = "ours.sub(1, 2)"
	runAll(t, []scenario{
		{name: "a rename", words: rename("pkg:web/html:sub=minus"),
			archive: client(ours, "theirs.«sub»minus»(1, 2)", "export fun minus(a: Int, b: Int) {}")},
		{name: "a signature", words: signature("pkg:web/html:sub(a, b) => (a)"), archive: client(ours, "theirs.sub(1«, 2»»)", "export fun sub(a: Int) {}")},
		{name: "a pattern", words: rewrite("sub($A, $B)", "sub($A, 0)", "--where", "from pkg:web/html"), says: []string{"W1504"},
			archive: script("import { sub } from \"pkg:web\"\nimport \"./own\"\nsub(1, «2»0»)") +
				"-- own.xan --\nfun sub(a: Int, b: Int) {}\nsub(1, 2)\n-- deps/web/index.xan --\nexport * from \"./html\"\n" +
				"-- deps/web/html.xan --\nexport fun sub(a: Int, b: Int) {}\n"},
		{name: "a package that the target lacks", words: rename("pkg:web/html:sub=minus"), refused: true, says: []string{"no symbol is named"},
			archive: script("import { sub } from \"./web/html\"\nsub()") + "-- web/html.xan --\nexport fun sub() {}\n"},
		{name: "a module that the target lacks", words: rewrite("f()", "g()", "--where", "from web"), refused: true, says: []string{"no module named `web`"},
			archive: script("fun f() {}\nf()")},
	})
}
