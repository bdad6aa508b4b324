package api

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/extest"
	"ex/compiler/module"
	"ex/compiler/refactor"
	"ex/transformers/internal/rulefile"
)

func contextFor(t testing.TB, target, libs string) *compiler.TransformerContext {
	t.Helper()
	ctx, err := compiler.NewContext(t.Context(), compiler.Job{Target: target, Libs: libs, Config: module.HostConfig(), Offline: true})
	if err != nil {
		t.Fatal(err)
	}
	return ctx
}

// applyRules does what codemod does with a rules file, and writes the result.
func applyRules(t testing.TB, ctx *compiler.TransformerContext, path string, options edit.Options) error {
	t.Helper()
	if !strings.Contains(read(t, path), "[[rule]]") {
		return nil
	}
	rules, err := rulefile.Read(ctx, path)
	if err != nil {
		t.Fatal(err)
	}
	var plan []refactor.Refactoring
	for _, rule := range rules {
		compiled, err := rule.Compile(ctx.Language())
		if err != nil {
			t.Fatal(err)
		}
		plan = append(plan, compiled.Refactoring)
	}
	options.Write = true
	session, err := edit.Begin(ctx, &options)
	if err != nil {
		t.Fatal(err)
	}
	refactorer := refactor.New(ctx, session, plan...)
	for _, try := range []func(refactor.Refactoring) (refactor.Result, error){refactorer.Apply, refactorer.Mend} {
		for _, next := range plan {
			_, err := try(next)
			if _, isIdle := errors.AsType[*refactor.NotFoundError](err); err != nil && !isIdle {
				return err
			}
		}
	}
	return session.Finish()
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// A migration is a library before and after a change, and a client before and after the rules. The rules file has the note.
type migration struct{ name, before, after, client, migrated, note string }

func (m migration) run(t *testing.T, in language, target, client string) {
	dir := extest.Unpack(t, in("old", m.before, m.client)+in("new", m.after, m.client))
	for _, sound := range []string{"old/app", "new/lib"} {
		if found := errorsOf(t, filepath.Join(dir, sound), ""); found != nil {
			t.Fatalf("%s has errors: %v", sound, found)
		}
	}
	result := extest.RunIn(t, New(), dir, "new/"+target, "--against", "old/"+target, "--write-rules", "migrate.toml")
	rules := result.File(t, "migrate.toml")
	if !strings.Contains(rules, m.note) {
		t.Errorf("the rules lack %q:\n%s", m.note, rules)
	}
	// The client's library has to be one that it cannot edit, as an installed one is.
	app := filepath.Join(dir, "new/app")
	libs := filepath.Join(dir, "new")
	if manifest := filepath.Join(app, "chemical.mod"); strings.HasSuffix(client, ".ch") {
		must(t, os.WriteFile(manifest, []byte(strings.Replace(read(t, manifest), `"../lib"`, "lib", 1)), 0o666))
	} else {
		must(t, os.CopyFS(filepath.Join(app, "deps/lib"), os.DirFS(filepath.Join(dir, "new/lib"))))
		must(t, os.WriteFile(filepath.Join(app, client), []byte(installed(m.client)+"\n"), 0o666))
	}
	ctx := contextFor(t, app, libs)
	if err := applyRules(t, ctx, filepath.Join(dir, "migrate.toml"), edit.Options{}); err != nil {
		t.Fatalf("%v: %v\n%s", err, ctx.Diagnostics(), rules)
	}
	if got := strings.TrimSpace(read(t, filepath.Join(app, client))); got != installed(m.migrated) {
		t.Errorf("got  %s\nwant %s\n%s", got, installed(m.migrated), rules)
	}
	if found := errorsOf(t, app, libs); found != nil && m.migrated != m.client {
		t.Errorf("the migrated client has errors: %v", found)
	}
}

func installed(client string) string { return strings.ReplaceAll(client, `"../lib/`, `"pkg:lib/`) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestChemicalRules(t *testing.T) {
	const point = "public struct P { var x : int }\n"
	const inner = "func inner(a : int) : int { return deep(a) }\n"
	platforms := func(value string) string {
		return "if(def.windows) { func k() : int { return " + value + " } } else { func k() : int { return 0 } }\n"
	}
	unmended := func(name, before, after string) migration {
		const client = "func c() : int { return old(1) }"
		return migration{name, before, after, client, client, "Hint: `other` is new"}
	}
	for _, m := range []migration{
		{"a function with the same body", "public func old(a : int) : int { var n = a; return n * 3 }", "public func triple(b : int) : int { var m = b; return m * 3 }",
			"func c() : int { return old(1) }", "func c() : int { return triple(1) }", "Not verified"},
		{"one of two alike that its callers have followed",
			"public func old(a : int) : int { return a * 3 }\npublic func other(a : int) : int { return a * 3 }\nfunc user() : int { return old(2) }",
			"public func triple(a : int) : int { return a * 3 }\npublic func more(a : int) : int { return a * 3 }\nfunc user() : int { return triple(2) }",
			"func c() : int { return old(1) }", "func c() : int { return triple(1) }", "1 of 1 mended"},
		unmended("a caller that has changed its mind", "public func old(a : int) : int { return a - 1 }\nfunc user() : int { return old(2) }",
			"public func other(a : int) : int { return a + 100 }\nfunc user() : int { return other(2) }"),
		unmended("a private callee that has changed", "func deep(a : int) : int { return a - 1 }\n"+inner+"public func old(a : int) : int { return inner(a) + 1 }",
			"func deep(a : int) : int { return a + 100 }\n"+inner+"public func other(a : int) : int { return inner(a) + 1 }"),
		unmended("another function of C", "@extern public func old(a : int) : int\nfunc user() : int { return old(2) }",
			"@extern public func other(a : int) : int\nfunc user() : int { return other(2) }"),
		unmended("a private constant that has changed", "const K = 1\npublic func old(a : int) : int { return a * K }", "const K = 2\npublic func other(a : int) : int { return a * K }"),
		unmended("a callee that has changed on one platform", platforms("1")+"public func old(a : int) : int { return a * k() }",
			platforms("2")+"public func other(a : int) : int { return a * k() }"),
		unmended("another default", "public func old(a : int, b : int = 1) : int { return a * b }", "public func other(a : int, b : int = 2) : int { return a * b }"),
		unmended("operands that have changed places", "public func old(a : int, b : int = 1) : int { return a - b }", "public func other(a : int, b : int = 1) : int { return b - a }"),
		{"a private callee that is as it was", "func deep(a : int) : int { return a - 1 }\n" + inner + "public func old(a : int) : int { return inner(a) + 1 }",
			"func deep(b : int) : int { return b - 1 }\n" + inner + "public func other(a : int) : int { return inner(a) + 1 }",
			"func c() : int { return old(1) }", "func c() : int { return other(1) }", "is now `other`"},
		{"a constant that a caller has exchanged", "public const LOW = 1\nfunc user() : int { return LOW }", "public const HIGH = 9\nfunc user() : int { return HIGH }",
			"var n = LOW", "var n = LOW", "No change has a rule"},
		{"a client's function named like a wrapper that is gone", "public func mul(a : int, b : int) : int { return a * b }\npublic func grow(a : int) : int { return mul(a, 2) }",
			"public func mul(a : int, b : int) : int { return a * b }", "namespace n { func grow(a : int) : int { return a }\nfunc c() { grow(1) } }",
			"namespace n { func grow(a : int) : int { return a }\nfunc c() { grow(1) } }", "only wraps"},
		{"only the same signature", "public func upper(a : int) : int { return a + 1 }", "public func lower(a : int) : int { return a - 1 }",
			"func c() : int { return upper(1) }", "func c() : int { return upper(1) }", "Hint: `lower` is new and has the same signature"},
		{"a type, a field and a method",
			"public struct Rect { var w : int; var h : int; var z : int\nfunc area(&self) : int { return w * h }\nfunc twin(&self) : Rect { return Rect { w : w, h : h, z : 0 } } }",
			"public struct Box { var width : int; var h : int; var z : int\nfunc size(&self) : int { return width * h }\nfunc twin(&self) : Box { return Box { width : width, h : h, z : 0 } } }",
			"func c(r : &Rect) : int { return r.twin().area() + r.w }", "func c(r : &Box) : int { return r.twin().size() + r.width }", `rename = 'lib:Box::w=width'`},
		{"a case", "public enum E { Red, Green }\npublic func first() : E { return E.Red }", "public enum E { Crimson, Green }\npublic func first() : E { return E.Crimson }",
			"func c() : E { return E.Red }", "func c() : E { return E.Crimson }", "1 of 1 mended"},
		{"an interface's method", "public interface I { func stop(&self) }\npublic func <T : I> end(i : &T) { i.stop() }",
			"public interface I { func halt(&self) }\npublic func <T : I> end(i : &T) { i.halt() }",
			"struct S {}\nimpl I for S { func stop(&self) {} }", "struct S {}\nimpl I for S { func halt(&self) {} }", "1 of 1 mended"},
		{"a move", "public func area(a : int) : int { return a }\npublic struct S { var a : int }\nfunc user() : int { return area(1) }",
			"public namespace geo { public func area(a : int) : int { return a }\npublic struct S { var a : int } }\nfunc user() : int { return geo::area(1) }",
			"func c(s : &S) : int { return area(s.a) }", "func c(s : &geo::S) : int { return geo::area(s.a) }", "1 of 1 mended"},
		{"a move that needs a qualifier", "public namespace a { public func k() : int { return 1 }\npublic func f() : int { return k() } }",
			"public namespace a { public func k() : int { return 1 } }\npublic namespace b { public func f() : int { return a::k() } }",
			"func c() : int { return a::f() }", "func c() : int { return b::f() }", "move = "},
		{"a namesake with another body", "public namespace a { public func k() {}\npublic func f() : int { return 1 } }",
			"public namespace a { public func k() {} }\npublic namespace b { public func f() : int { return 2 } }",
			"func c() : int { return a::f() }", "func c() : int { return a::f() }", "Hint: `b::f` is new"},
		{"a move between namespaces", "public namespace io { public struct B { var x : int\n@make func make() { return B { x : 1 } } } }\npublic namespace net { public func f() {} }",
			"public namespace net { public func f() {}\npublic struct B { var x : int\n@make func make() { return B { x : 1 } } } }",
			"func c(p : *io::B) { var a = io::B(); var b = new io::B() }", "func c(p : *net::B) { var a = net::B(); var b = new net::B() }", "move = "},
		{"a deprecated operation", "public struct S { func size(&self) : int { return 1 }\nfunc empty(&self) : bool { return true } }",
			"public struct S { func size(&self) : int { return 1 }\n@deprecated func empty(&self) : bool { return size() == 0 } }",
			"func c(s : &S) : bool { return !s.empty() }", "func c(s : &S) : bool { return !(s.size() == 0) }", "only wraps"},
		{"a namespace", "public namespace a { public func f() {}\npublic func g() {} }", "public namespace b { public func f() {}\npublic func g() {} }",
			"using namespace a\nfunc c() { a::f(); g() }", "using namespace b\nfunc c() { b::f(); g() }", "`a` is now `b`"},
		{"parameters in another order", "public func put(n : int, s : *char) {}\nfunc user() { put(1, \"a\") }", "public func put(s : *char, n : int) {}\nfunc user() { put(\"a\", 1) }",
			`func c() { put(2, "b") }`, `func c() { put("b", 2) }`, "1 of 1 mended"},
		{"parameters of one type in another order", "public struct S { func sub(&self, a : int, b : int) : int { return a - b } }",
			"public struct S { func sub(&self, b : int, a : int) : int { return a - b } }",
			"func c(s : &S) : int { return s.sub(5, 3) }", "func c(s : &S) : int { return s.sub(3, 5) }", "(B, A)"},
		{"a rename and another order", "public func put(n : int, b : bool) : int { if(b) { return n } else { return 0 } }",
			"public func pick(b : bool, n : int) : int { if(b) { return n } else { return 0 } }",
			"func c() { put(2, true) }", "func c() { pick(true, 2) }", ""},
		{"a parameter that was unused", "public func f(a : int, unused : int) : int { return a }", "public func f(a : int) : int { return a }",
			"func c() { f(1, 2) }", "func c() { f(1) }", ""},
		{"a parameter that was used", "public func f(a : int, b : int) : int { return a + b }", "public func f(a : int) : int { return a }",
			"func c() { f(1, 2) }", "func c() { f(1, 2) }", "- changed function `f`"},
		{"a value that became a reference", point + "public func show(p : P, n : int) {}\nfunc user(p : P) { show(p, 1) }",
			point + "public func show(p : &P, n : &int) {}\nfunc user(p : P) { show(&p, 1) }",
			"func c(p : P, n : int) { show(p, n); show(P { x : 1 }, 2); show(p, p.x) }",
			"func c(p : P, n : int) { show(&p, &n); show(P { x : 1 }, 2); show(&p, &p.x) }", "1 of 1 mended"},
		{"a deprecated wrapper", "public namespace n { public func area(w : int, h : int) : int { return w * h } }",
			"public namespace n { public func scaled(h : int, w : int, by : int) : int { return w * h * by }\n" +
				"@deprecated public func area(w : int, h : int) : int { return scaled(h, w, 1) } }",
			"func c() : int { return n::area(2, 3) }", "func c() : int { return n::scaled(3, 2, 1) }", "only wraps"},
		{"a wrapper that is gone", "public struct S { func at(&self, i : int) : int { return i }\n@deprecated func first(&self) : int { return at(0) } }",
			"public struct S { func at(&self, i : int) : int { return i } }",
			"func c(s : &S) : int { return s.first() }", "func c(s : &S) : int { return s.at(0) }", "only wraps"},
		{"a wrapper of something internal", "public func f() : int { return 1 }", "func inner(a : int) : int { return a }\n@deprecated public func f() : int { return inner(1) }",
			"func c() : int { return f() }", "func c() : int { return f() }", "No change has a rule"},
	} {
		t.Run(m.name, func(t *testing.T) { m.run(t, chemical, "lib", "app.ch") })
	}
}

func TestScriptRules(t *testing.T) {
	const ownBag = "class Bag {\n fun at(i: Int) -> Int { i }\n fun first() -> Int { 9 }\n}\n"
	use := func(names, code string) string { return "import { " + names + " } from \"../lib/lib\"\n" + code }
	for _, m := range []migration{
		{"a function", "export fun old(a: Int) -> Int { a * 3 }\ntest \"t\" { assert(old(1) == 3) }", "export fun triple(a: Int) -> Int { a * 3 }",
			use("old", "print(old(1))"), use("triple", "print(triple(1))"), "1 of 1 mended"},
		{"a class and its method", "export class Bag {\n n = 0\n m = 0\n fun count() -> Int { self.n }\n}", "export class Sack {\n n = 0\n m = 0\n fun size() -> Int { self.n }\n}",
			use("Bag", "print(Bag().count())"), use("Sack", "print(Sack().size())"), ""},
		{"parameters in another order", "export fun pad(text: String, n: Int) -> String { text.repeat(n) }", "export fun pad(n: Int, text: String) -> String { text.repeat(n) }",
			use("pad", `print(pad("a", 2), pad(n: 1, text: "b"))`), use("pad", `print(pad(2, "a"), pad(n: 1, text: "b"))`), ""},
		{"a wrapper that is gone", "export fun size(a: String) -> Int { a.length }\nexport fun len(a: String) -> Int { size(a) }", "export fun size(a: String) -> Int { a.length }",
			use("len", `print(len("a"))`), use("size", `print(size("a"))`), "only wraps"},
		{"a move to another file", "export fun f() -> Int { 1 }\nexport fun g() {}", "import { f } from \"./more\"\nexport fun g() { print(f()) }\n-- more.xan --\nexport fun f() -> Int { 1 }",
			use("f", "print(f())"), "import { f } from \"../lib/more\"\nprint(f())", "move = "},
		{"a parameter's name", "export fun pad(n: Int, s: String) -> String { s.repeat(n) }", "export fun pad(times: Int, s: String) -> String { s.repeat(times) }",
			use("pad", `print(pad(n: 1, s: "a"), pad(2, "b"))`), use("pad", `print(pad(times: 1, s: "a"), pad(2, "b"))`), "is now `times`"},
		{"a parameter with another meaning", "export fun wait(seconds: Int) -> Int { seconds * 1000 }", "export fun wait(ms: Int) -> Int { ms }",
			use("wait", "print(wait(seconds: 1))"), use("wait", "print(wait(seconds: 1))"), "No change has a rule"},
		{"parameters that have only swapped names", "export fun sub(a: Int, b: Int) -> Int { a - b }", "export fun sub(b: Int, a: Int) -> Int { b - a }",
			use("sub", "print(sub(5, 1))"), use("sub", "print(sub(5, 1))"), "No change has a rule"},
		{"an optional parameter is gone", "export fun sum(a: Int, b: Int = 1, c: Int = 2) -> Int { a + c }", "export fun sum(a: Int, c: Int = 2) -> Int { a + c }",
			use("sum", "print(sum(1, 5), sum(1, 5, 7), sum(1, c: 9))"), use("sum", "print(sum(1), sum(1, 7), sum(1, c: 9))"), "(A, B = _, C = _) => (A, C)"},
		{"a case's parts in another order", "export enum E { Box(w: Int, h: Int) }", "export enum E { Box(h: Int, w: Int) }",
			use("E", "match E.Box(1, 2) { E.Box(a, b) => print(a, b) }"), use("E", "match E.Box(1, 2) { E.Box(a, b) => print(a, b) }"), "by position"},
		{"a client's function named like a wrapper that is gone", "export fun mul(a: Int, b: Int) -> Int { a * b }\nexport fun grow(a: Int) -> Int { mul(a, 2) }",
			"export fun mul(a: Int, b: Int) -> Int { a * b }", use("mul", "fun grow(a: Int) -> Int { a }\nprint(grow(1), mul(1, 1))"),
			use("mul", "fun grow(a: Int) -> Int { a }\nprint(grow(1), mul(1, 1))"), "only wraps `mul($A, 2)`"},
		{"a client's function named like one that is renamed", "export fun old(a: Int) -> Int { a * 3 }", "export fun triple(a: Int) -> Int { a * 3 }",
			use("old as theirs", "fun old() {}\nold()\nprint(theirs(1))"), use("triple as theirs", "fun old() {}\nold()\nprint(theirs(1))"), "pkg:lib/lib:old=triple"},
		{"a client's type named like one whose method is renamed", "export class Bag { fun count() -> Int { 7 } }", "export class Bag { fun size() -> Int { 7 } }",
			use("Bag as Theirs", "class Bag { fun count() {} }\nBag().count()\nprint(Theirs().count())"),
			use("Bag as Theirs", "class Bag { fun count() {} }\nBag().count()\nprint(Theirs().size())"), ""},
		{"a client's function named like one with other parameters", "export fun pad(s: String, n: Int) -> String { s.repeat(n) }", "export fun pad(n: Int, s: String) -> String { s.repeat(n) }",
			use("pad as theirs", "fun pad(a: Int, b: Int) {}\npad(1, 2)\nprint(theirs(\"a\", 2))"), use("pad as theirs", "fun pad(a: Int, b: Int) {}\npad(1, 2)\nprint(theirs(2, \"a\"))"), ""},
		{"a client's function named like one that a pattern reorders", "export fun sub(a: Int, b: Int) -> Int { a - b }", "export fun sub(b: Int, a: Int, c: String = \"\") -> Int { a - b }",
			"import * as lib from \"../lib/lib\"\nfun sub(a: Int, b: Int) {}\nsub(1, 2)", "import * as lib from \"../lib/lib\"\nfun sub(a: Int, b: Int) {}\nsub(1, 2)", "from pkg:lib/lib"},
		{"a client's type named like one whose wrapper is gone", "export class Bag {\n fun at(i: Int) -> Int { i }\n fun first(self) -> Int { self.at(0) }\n}", "export class Bag { fun at(i: Int) -> Int { i } }",
			use("Bag as Theirs", ownBag+"print(Bag().first(), Theirs().first())"), use("Bag as Theirs", ownBag+"print(Bag().first(), Theirs().at(0))"), "only wraps"},
		{"a rename in a file of a folder", "export * from \"./a/b\"\n-- a/b.xan --\nexport fun old() -> Int { 3 }", "export * from \"./a/b\"\n-- a/b.xan --\nexport fun three() -> Int { 3 }",
			use("old", "print(old())"), use("three", "print(three())"), "pkg:lib/a/b:old=three"},
		{"a parameter's name, and a callee that has changed", "fun nap(n: Int) -> Int { n * 1000 }\nexport fun wait(seconds: Int) -> Int { nap(seconds) }",
			"fun nap(n: Int) -> Int { n }\nexport fun wait(ms: Int) -> Int { nap(ms) }",
			use("wait", "print(wait(seconds: 1))"), use("wait", "print(wait(seconds: 1))"), "No change has a rule"},
		{"a wrapper with a shorthand", "export struct P { x: Int }\nexport fun show(p: P) {}\nexport fun at(x: Int) { show(P { x }) }",
			"export struct P { x: Int }\nexport fun show(p: P) {}", use("at", "let x = 2\nat(x + 1)"), use("at", "let x = 2\nat(x + 1)"), "No change has a rule"},
	} {
		t.Run(m.name, func(t *testing.T) { m.run(t, script, "lib", "app.xan") })
	}
}

func TestAMoveToADependency(t *testing.T) {
	module := func(release, name, imports, code string) string {
		folder := "-- " + release + "/" + name
		return folder + "/chemical.mod --\nmodule " + name + "\nsource \"a.ch\"\n" + imports + "\n" + folder + "/a.ch --\n" + code + "\n"
	}
	const (
		token = "public struct Token { var kind : int }\n"
		least = "public func least(a : int) : int { return a }\n"
	)
	dir := extest.Unpack(t, module("old", "base", "", least)+module("old", "lib", "import base", token+"public func next(t : &Token) {}\npublic namespace n { "+least+"}")+
		module("new", "base", "", least+"public namespace lex { "+token+"}")+module("new", "lib", "import base", "public func next(t : &lex::Token) {}")+
		module("new", "app", "import lib\nimport base", "func c(t : &Token) { next(t) }"))
	changes := compareIn(t, dir, "new/lib", "--libs", "new", "--against", "old/lib", "--write-rules", "migrate.toml")
	if got := summarize(changes); got != "breaking moved lib:Token; breaking removed lib:n::least" {
		t.Errorf("got %s", got)
	}
	ctx := contextFor(t, filepath.Join(dir, "new/app"), filepath.Join(dir, "new"))
	must(t, applyRules(t, ctx, filepath.Join(dir, "migrate.toml"), edit.Options{}))
	if got := read(t, filepath.Join(dir, "new/app/a.ch")); got != "func c(t : &lex::Token) { next(t) }\n" {
		t.Errorf("got %s", got)
	}
}

func TestRulesPastTheLimitSayThatTheyAreNotVerified(t *testing.T) {
	var library strings.Builder
	for number := range 102 {
		fmt.Fprintf(&library, "public func NAME%[1]d() : int { return %[1]d }\nfunc user%[1]d() : int { return NAME%[1]d() }\n", number)
	}
	release := func(name string) string {
		return chemical(name, strings.ReplaceAll(library.String(), "NAME", name), "")
	}
	result := extest.Run(t, New(), release("old")+release("now"), "now/lib", "--against", "old/lib", "--write-rules", "migrate.toml")
	rules := result.File(t, "migrate.toml")
	if strings.Count(rules, "1 of 1 mended") != 100 || strings.Count(rules, "Not verified: only the rules for the first 100") != 2 {
		t.Errorf("got %s", rules)
	}
}

func TestAListingGivesNoRuleForALongerNameOfAFunction(t *testing.T) {
	release := func(name, first, second string) string {
		return chemical(name, "public func "+first+"(a : float) : float { return a }\npublic func "+second+"(a : int) {}", "")
	}
	dir := extest.Unpack(t, release("old", "sin", "toInt")+release("new", "sinh", "to_int"))
	must(t, extest.RunIn(t, New(), dir, "old/lib", "-o", "api.txt").Err)
	got := summarize(compareIn(t, dir, "new/lib", "--against", "api.txt"))
	if got != "breaking removed lib:sin; breaking renamed lib:toInt; compatible added lib:sinh" {
		t.Errorf("got %s", got)
	}
}
