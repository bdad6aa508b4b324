package api

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/extest"
)

// A change is what the JSON format has of one.
type change struct {
	Verdict, Action, Kind, Name, Condition string
	Reasons                                []string
}

func (c change) String() string {
	text := c.Verdict + " " + c.Action + " " + c.Name
	if c.Condition != "" {
		text += " (" + c.Condition + ")"
	}
	return text
}

// compareIn runs a comparison, and checks that its status agrees with its changes.
func compareIn(t testing.TB, dir string, words ...string) []change {
	t.Helper()
	result := extest.RunIn(t, New(), dir, append(words, "--format", "json")...)
	changes := changesIn(t, result)
	breaks := slices.ContainsFunc(changes, func(c change) bool { return c.Verdict == "breaking" })
	if breaks != errors.Is(result.Err, compiler.ErrFindings) || !breaks && result.Err != nil {
		t.Errorf("the run ended with %v for %v", result.Err, changes)
	}
	return changes
}

// changesIn returns those of a run with `--format json`.
func changesIn(t testing.TB, result extest.Result) []change {
	t.Helper()
	var parsed struct{ Changes []change }
	if err := json.Unmarshal([]byte(result.Stdout), &parsed); err != nil {
		t.Fatalf("%v; the run ended with %v", err, result.Err)
	}
	return parsed.Changes
}

func summarize(changes []change) string {
	var lines []string
	for _, c := range changes {
		lines = append(lines, c.String())
	}
	return strings.Join(lines, "; ")
}

// errorsOf returns those of a target's own code, in any configuration.
func errorsOf(t testing.TB, target, libs string) (found diag.List) {
	t.Helper()
	ctx := contextFor(t, target, libs)
	findings, err := ctx.View().Diagnostics(ctx.View().OwnFiles())
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range findings {
		if finding.Code.IsError() {
			found = append(found, finding.Diagnostic)
		}
	}
	return found
}

// A language writes a library and its client into folders, for either release.
// A library can have further files, each after a line `-- name --`.
type language func(release, library, client string) string

func chemical(release, library, client string) string {
	library = strings.ReplaceAll(library, "\n-- ", "\n-- "+release+"/lib/")
	return "-- " + release + "/lib/chemical.mod --\nmodule lib\nsource \"src\"\n-- " + release + "/lib/src/lib.ch --\n" + library +
		"\n-- " + release + "/app/chemical.mod --\nmodule app\nsource \"app.ch\"\nimport \"../lib\"\n-- " + release + "/app/app.ch --\n" + client + "\n"
}

func script(release, library, client string) string {
	library = strings.ReplaceAll(library, "\n-- ", "\n-- "+release+"/lib/")
	return "-- " + release + "/lib/lib.xan --\n" + library + "\n-- " + release + "/app/app.xan --\n" + client + "\n"
}

// A revision is a library before and after a change. Its client is correct before it, and is the judge:
// it has to stop compiling exactly if a change is called breaking.
type revision struct{ name, before, after, client, want string }

func (r revision) run(t *testing.T, in language, target string) {
	dir := extest.Unpack(t, in("old", r.before, r.client)+in("new", r.after, r.client))
	changes := compareIn(t, dir, "new/"+target, "--against", "old/"+target)
	if got := summarize(changes); got != r.want {
		t.Errorf("got  %s\nwant %s\n%v", got, r.want, describe(changes))
	}
	for _, sound := range []string{"old/app", "new/lib"} {
		if found := errorsOf(t, filepath.Join(dir, sound), ""); found != nil {
			t.Fatalf("%s has errors: %v", sound, found)
		}
	}
	if found := errorsOf(t, filepath.Join(dir, "new/app"), ""); (found != nil) != strings.Contains(r.want, "breaking") {
		t.Errorf("against the new release, the client has the errors %v", found)
	}

	// A saved listing gives the same verdict. It has no code, so it may show a rename as a removal and an addition.
	if result := extest.RunIn(t, New(), dir, "old/"+target, "-o", "api.txt"); result.Err != nil {
		t.Fatal(result.Err)
	}
	if same := compareIn(t, dir, "old/"+target, "--against", "api.txt"); len(same) > 0 {
		t.Errorf("a release differs from its own listing: %v", same)
	}
	saved := summarize(compareIn(t, dir, "new/"+target, "--against", "api.txt"))
	if needsCode := strings.Contains(r.want, "renamed") || strings.Contains(r.name, "one type"); saved != r.want && !needsCode {
		t.Errorf("against the saved listing, got %s", saved)
	}
}

func describe(changes []change) (reasons []string) {
	for _, c := range changes {
		reasons = append(reasons, c.Name+": "+strings.Join(c.Reasons, "; ")+"\n")
	}
	return reasons
}

func TestChemicalChanges(t *testing.T) {
	const point = "public struct P { var x : int }\n"
	const view = "public struct V 'a {}\npublic struct S { @delete func delete(&mut self) {}\n"
	for _, r := range []revision{
		{"a removal", "public func f() {}\npublic func g() {}", "public func g() {}", "func c() { f() }", "breaking removed lib:f"},
		{"an addition", "", "public func f() {}", "", "compatible added lib:f"},
		{"a new type with members", "", "public interface I { func f(&self) }", "", "compatible added lib:I"},
		{"a removed type with members", point, "", "func c(p : P) {}", "breaking removed lib:P"},
		{"lower visibility", "public func f() {}", "func f() {}", "func c() { f() }", "breaking removed lib:f"},
		{"a field that became private", "public struct P { var x : int = 0 }", "public struct P { private var x : int = 0 }",
			"func c(p : P) : int { return p.x }", "breaking removed lib:P::x"},
		{"a parameter", "public func f(a : int) {}", "public func f(a : *char) {}", "func c() { f(1) }", "breaking changed lib:f"},
		{"a result", "public func f() : int { return 1 }", "public func f() {}", "func c() : int { return f() }", "breaking changed lib:f"},
		{"a new parameter", "public func f() {}", "public func f(a : int) {}", "func c() { f() }", "breaking changed lib:f"},
		{"a new parameter with a default", "public func f() {}", "public func f(a : int = 1) {}", "func c() { f() }", "compatible changed lib:f"},
		{"a default taken away", "public func f(a : int = 1) {}", "public func f(a : int) {}", "func c() { f() }", "breaking changed lib:f"},
		{"a receiver that became mutable", "public struct S { func f(&self) {} }", "public struct S { func f(&mut self) {} }",
			"func c(s : &S) { s.f() }", "breaking changed lib:S::f"},
		{"a receiver that is no longer mutable", "public struct S { func f(&mut self) {} }", "public struct S { func f(&self) {} }",
			"func c(s : &mut S) { s.f() }", "compatible changed lib:S::f"},
		{"a new receiver", "public struct S { func f() {} }", "public struct S { func f(&self) {} }", "func c() { var call : () => void = S::f }", "breaking changed lib:S::f"},
		{"a pointer that became mutable", "public func f(p : *int) {}", "public func f(p : *mut int) {}", "func c(p : *int) { f(p) }", "breaking changed lib:f"},
		{"a variable that became constant", "public var v : int = 1", "public const v : int = 1", "func c() { v = 2 }", "breaking changed lib:v"},
		{"a new bound", "public interface I { func g(&self) }\npublic struct B<T> { func f(&self) {} }",
			"public interface I { func g(&self) }\npublic struct B<T> { func f(&self) where T : I {} }",
			"struct S {}\nfunc c(b : B<S>) { b.f() }", "breaking changed lib:B::f"},
		{"a new method with a bound of its own", "public interface I {}\npublic struct B<T> { }", "public interface I {}\npublic struct B<T> { func f(&self) where T : I {} }",
			"func c(b : &B<int>) {}", "compatible added lib:B::f"},
		{"a bound taken away", "public interface I { func g(&self) }\npublic struct B<T> { func f(&self) where T : I {} }",
			"public interface I { func g(&self) }\npublic struct B<T> { func f(&self) {} }", "", "compatible changed lib:B::f"},
		{"a new type parameter", "public struct B<T> {}", "public struct B<T, U> {}", "func c(b : B<int>) {}", "breaking changed lib:B"},
		{"a result that borrows", view + "func view(&self) : V { return V {} } }", view + "func view(&self) : 'self V { return V {} } }",
			"func make() : S { return S {} }\nfunc c() { var v = make().view() }", "breaking changed lib:S::view"},
		{"a body that is no longer kept", "@retained public func f() : int { return 1 }", "public func f() : int { return 1 }",
			"public comptime func c() : int { return f() }", "breaking changed lib:f"},
		{"a field that became constant", point, "public struct P { const x : int }", "func c(p : &mut P) { p.x = 1 }", "breaking changed lib:P::x"},
		{"a field's type", point, "public struct P { var x : *char }", "func c(p : &P) : int { return p.x }", "breaking changed lib:P::x"},
		{"a removed case", "public enum E { A, B }", "public enum E { A }", "func c() : E { return E.B }", "breaking removed lib:E::B"},
		{"a case's parameter", "public variant V { A(n : int) }", "public variant V { A(n : *char) }", "func c() : V { return V.A(1) }", "breaking changed lib:V::A"},
		{"a method of a type and of its impl", "public interface I { func f(&self) }\npublic struct S { func f(&self) {} }\nimpl I for S { func f(&self) {} }",
			"public interface I { func f(&self) }\nimpl I for S { func f(&self) {} }\npublic struct S { func f(&self) {} }", "", ""},
		{"another file", "public func f() {}\n" + point, "public func f() {}\n-- src/more/p.ch --\n" + point, "func c(p : P) { f() }", ""},
		{"a lost type parameter", "public struct B<T, U> {}", "public struct B<T> {}", "func c(b : B<int, int>) {}", "breaking changed lib:B"},
		{"a new type parameter with a default", "public struct B<T> { func me(&self) : *B<T> { return null } }\npublic func f(b : &B<int>) {}",
			"public struct B<T, U = char> { func me(&self) : *B<T, U> { return null } }\npublic func f(b : &B<int>) {}",
			"func c(b : &B<int>) { f(b) }", "compatible changed lib:B"},
		{"a field that literals must give", point, "public struct P { var x : int; var y : int }", "func c() : P { return P { x : 1 } }", "breaking added lib:P::y"},
		{"a field with a default", point, "public struct P { var x : int; var y : int = 0 }", "func c() : P { return P { x : 1 } }", "compatible added lib:P::y"},
		{"a private field that literals must give", point, "public struct P { var x : int; private var y : int }",
			"func c() : P { return P { x : 1 } }", "breaking changed lib:P"},
		{"a field behind a constructor", "public struct P { var x : int; @make func make() { return P { x : 1 } } }",
			"public struct P { var x : int; var y : int; @make func make() { return P { x : 1, y : 1 } } }", "func c() : P { return P() }", "compatible added lib:P::y"},
		{"a field's default taken away", "public struct P { var x : int = 0; var y : int }", "public struct P { var x : int; var y : int }",
			"func c() : P { return P { y : 1 } }", "breaking changed lib:P::x"},
		{"a first constructor", point, "public struct P { var x : int; @make func make() { return P { x : 1 } } }",
			"func c() : P { return P { x : 1 } }", "breaking changed lib:P; compatible added lib:P::make"},
		{"one of two constructors", "public struct P { @make func make(a : int) { return P {} }\n@make func make(a : *char) { return P {} } }",
			"public struct P { @make func make(a : int) { return P {} } }", `func c() : P { return P("") }`, "breaking removed lib:P::make"},
		{"a new destructor", point, "public struct P { var x : int; @delete func delete(&mut self) {} }",
			"func take(p : P) {}\nfunc c(p : P) { take(p); take(p) }", "breaking changed lib:P"},
		{"a new case of a variant", "public variant V { A(); B() }", "public variant V { A(); B(); C() }",
			"func c(v : &V) { switch(v) { A() => {} B() => {} } }", "breaking added lib:V::C"},
		{"a new case of an enum", "public enum E { A, B }", "public enum E { A, B, C }", "func c(e : E) { switch(e) { E.A => {} E.B => {} } }", "compatible added lib:E::C"},
		{"a renumbered enum", "public enum E { A, B }", "public enum E { B, A }", "func c() : E { return E.A }", "behavior changed lib:E::A; behavior changed lib:E::B"},
		{"an enum whose numbers are written out", "public enum E { A, B }", "public enum E { B = 1, A = 0 }", "", ""},
		{"a constant", "public const N : int = 1", "public const N : int = 2", "func c() : int { return N }", "behavior changed lib:N"},
		{"a constant in other words", "public const N : int = 16", "public const N : int = 0x10", "", ""},
		{"an external layout", "@extern public struct T { var a : int; var b : int }", "@extern public struct T { var b : int; var a : int }", "", "behavior changed lib:T"},
		{"a method that implementers must write", "public interface I { func f(&self) }", "public interface I { func f(&self)\nfunc g(&self) }",
			"struct S {}\nimpl I for S { func f(&self) {} }", "breaking added lib:I::g"},
		{"a method with a body", "public interface I { func f(&self) }", "public interface I { func f(&self)\nfunc g(&self) {} }",
			"struct S {}\nimpl I for S { func f(&self) {} }", "compatible added lib:I::g"},
		{"an interface's new base", "public interface B {}\npublic interface I {}", "public interface B {}\npublic interface I : B {}",
			"struct S {}\nimpl I for S {}", "breaking changed lib:I"},
		{"a lost base", "public struct B { func f(&self) {} }\npublic struct S : B {}", "public struct B { func f(&self) {} }\npublic struct S {}",
			"func c(s : &S) { s.f() }", "breaking changed lib:S"},
		{"a base between", "public struct B {}\npublic struct S : B {}", "public struct B {}\npublic struct M : B {}\npublic struct S : M {}",
			"func c(s : *S) : *B { return s }", "compatible added lib:M; compatible changed lib:S"},
		{"a lost impl", point + "public interface I { func f(&self) }\nimpl I for P { func f(&self) {} }", point + "public interface I { func f(&self) }",
			"func c(p : &P) { p.f() }", "breaking removed lib:P"},
		{"a method moved into an impl", "public struct S { func f(&self) {} }", "public struct S {}\npublic interface I { func f(&self) }\nimpl I for S { func f(&self) {} }",
			"func c(s : &S) { s.f() }", "compatible added lib:I; compatible added lib:S"},
		{"a method that became an extension", "public struct S { func f(&self) {} }", "public struct S {}\npublic func (s : &S) f() {}", "func c(s : &S) { s.f() }", ""},
		{"a retargeted alias", "public type T = int", "public type T = *char", "func c() : T { return 1 }", "breaking changed lib:T"},
		{"a platform lost", "public func f() {}", "if(!def.windows) { public func f() {} }", "func c() { f() }", "breaking removed lib:f (windows)"},
		{"a platform gained", "if(def.linux) { public func f() {} }", "if(def.linux || def.macos) { public func f() {} }", "", "compatible added lib:f (macos)"},
		{"a declaration for each platform", "public func f() {}", "if(def.windows) { public func f() {} } else { public func f() {} }", "func c() { f() }", ""},
		{"a change on one platform", "if(def.windows) { public func f(a : int) {} } else { public func f(a : int) {} }",
			"if(def.windows) { public func f() {} } else { public func f(a : int) {} }", "func c() { f(1) }", "breaking changed lib:f (windows)"},
		{"an alias for each platform", "if(def.windows) { public func f(a : u16) {} } else { public func f(a : char) {} }",
			"public type C = if(def.windows) u16 else char\npublic func f(a : C) {}", "", "compatible added lib:C"},
		{"an alias retargeted on one platform", "public type C = if(def.windows) int else char\npublic func f(a : C) {}",
			"public type C = if(def.windows) *u16 else char\npublic func f(a : C) {}", "func c() { f(1) }", "breaking changed lib:C (windows)"},
		{"a destructor on one platform", point, "public struct P { var x : int\nif(def.windows) { @delete func delete(&mut self) {} } }",
			"func take(p : P) {}\nfunc c(p : P) { take(p); take(p) }", "breaking changed lib:P (windows)"},
		{"names, order and bodies", "public func <T> f(a : T, b : int) : int { return 1 }\npublic struct S<A> { var x : A; var y : int }",
			"// S\npublic struct S<B> { var y : int\n var x : B }\npublic func <U> f( c:U , d:int ):int { return d }", "", ""},
		{"a type through an alias", "public type N = int\npublic func f(a : int) {}", "public type N = int\npublic func f(a : N) {}", "", ""},
		{"a rename that leaves an alias", "public struct Old { var x : int; func f(&self, o : &Old) {} }\npublic func g(o : *Old) {}",
			"public struct New { var x : int; func f(&self, o : &New) {} }\npublic type Old = New\npublic func g(o : *New) {}",
			"func c(o : &Old) : int { o.f(o); return o.x }", "compatible changed lib:Old"},
		{"a function that leaves an alias", "public func old() {}", "public func current() {}\npublic alias old = current", "func c() { old() }", "compatible changed lib:old"},
		{"an alias of a type that lacks a member", "public struct Old { func f(&self) {} }", "public struct New {}\npublic type Old = New",
			"func c(o : &Old) { o.f() }", "breaking removed lib:Old::f; compatible changed lib:Old"},
		{"a method moved to a base", "public struct B<T> {}\npublic struct S : B<int> { func f(&self, a : int) {} }",
			"public struct B<T> { func f(&self, a : T) {} }\npublic struct S : B<int> {}", "func c(s : &S) { s.f(1) }", "compatible changed lib:S::f"},
		{"a rename", "public func old(a : int) : int { return a * 3 }", "public func current(b : int) : int { return b * 3 }", "func c() { old(1) }", "breaking renamed lib:old"},
		{"a move", "public func f() {}", "public namespace n { public func f() {} }", "func c() { f() }", "breaking moved lib:f"},
		{"parameters of one type in another order", "public func f(a : int, b : int) : int { return a - b }",
			"public func f(b : int, a : int) : int { return a - b }", "", "behavior changed lib:f"},
		{"parameters with each other's names", "public func f(a : int, b : int) : int { return a - b }", "public func f(b : int, a : int) : int { return b - a }", "", ""},
		{"a deprecation", "public func f() {}", "@deprecated public func f() {}", "func c() { f() }", "compatible deprecated lib:f"},
		{"a hidden type's member", "protected struct H { var x : int }\npublic func f() : *H { return null }", "protected struct H {}\npublic func f() : *H { return null }",
			"func c() : int { return f().x }", "breaking removed lib:H::x; compatible changed lib:H"},
		{"a hidden type's name", "protected struct H { var x : int }\npublic func f() : *H { return null }",
			"protected struct G { var x : int }\npublic func f() : *G { return null }", "func c() : int { return f().x }", ""},
		{"a member of a union with no name", "public struct N { union { var a : int; var b : float } }", "public struct N { union { var a : int } }",
			"func c(n : &N) : float { return n.b }", "breaking removed lib:N::b"},
	} {
		t.Run(r.name, func(t *testing.T) { r.run(t, chemical, "lib") })
	}
}

func TestScriptChanges(t *testing.T) {
	use := func(names, code string) string { return "import { " + names + " } from \"../lib/lib\"\n" + code }
	const point = "export struct P { x: Int }"
	box := func(hidden string) string {
		return "export struct Box<T> {\n value: T\n private hidden: (" + hidden + ")?\n}\n"
	}
	widened := use("Box", "fun c(b: Box<Int>) -> Box<Any> { b }")
	for _, r := range []revision{
		{"no longer exported", "export fun f() {}", "fun f() {}", use("f", "f()"), "breaking removed lib:f"},
		{"a removal", "export fun f() {}\nexport fun g() {}", "export fun g() {}", use("f", "f()"), "breaking removed lib:f"},
		{"an addition", "export fun f() {}", "export fun f() {}\nexport fun g() {}", use("f", "f()"), "compatible added lib:g"},
		{"a method that became private", "export class C { fun f() {} }", "export class C { private fun f() {} }", use("C", "C().f()"), "breaking removed lib:C.f"},
		{"a parameter", "export fun f(a: Int) {}", "export fun f(a: String) {}", use("f", "f(1)"), "breaking changed lib:f"},
		{"a new parameter", "export fun f() {}", "export fun f(a: Int) {}", use("f", "f()"), "breaking changed lib:f"},
		{"a default taken away", "export fun f(a: Int = 1) {}", "export fun f(a: Int) {}", use("f", "f()"), "breaking changed lib:f"},
		{"a result", "export fun f() -> Int { 1 }", `export fun f() -> String { "" }`, use("f", "let n: Int = f()\nprint(n)"), "breaking changed lib:f"},
		{"a method that became static", "export struct S { fun f() {} }", "export struct S { static fun f() {} }", use("S", "fun c(s: S) { s.f() }"), "breaking changed lib:S.f"},
		{"a new bound", "export contract I { fun g() }\nexport fun f<T>(a: T) {}", "export contract I { fun g() }\nexport fun f<T: I>(a: T) {}", use("f", "f(1)"), "breaking changed lib:f"},
		{"a bound taken away", "export contract I { fun g() }\nexport fun f<T: I>(a: T) {}", "export contract I { fun g() }\nexport fun f<T>(a: T) {}", "", "compatible changed lib:f"},
		{"a new type parameter", "export struct B<T> { x: T }", "export struct B<T, U> { x: T }", use("B", "fun c(b: B<Int>) {}"), "breaking changed lib:B"},
		{"a lost base", "export class B { fun f() {} }\nexport class C extends B {}", "export class B { fun f() {} }\nexport class C {}", use("C", "C().f()"), "breaking changed lib:C"},
		{"a retargeted alias", "export type T = Int", "export type T = String", use("T", "let t: T = 1\nprint(t)"), "breaking changed lib:T"},
		{"a type through an alias", "export type N = Int\nexport fun f(a: Int) {}", "export type N = Int\nexport fun f(a: N) {}", "", ""},
		{"a type's rename that leaves an alias", "export struct Old { x: Int }\nexport fun f(o: Old) {}", "export struct New { x: Int }\nexport type Old = New\nexport fun f(o: New) {}",
			use("Old, f", "fun c(o: Old) { f(o) }\nc(Old { x: 1 })"), "compatible changed lib:Old"},
		{"order, comments and bodies", "export fun f() -> Int { 1 }\nexport fun g() {}", "// G\nexport fun g( ) { print(1) }\n\nexport fun f()->Int { 2 }", "", ""},
		{"a field's default taken away", "export struct P { x: Int = 0 }", point, use("P", "print(P {})"), "breaking changed lib:P.x"},
		{"a removed case", "export enum E { A, B }", "export enum E { A }", use("E", "print(E.B)"), "breaking removed lib:E.B"},
		{"a case's value", "export enum E { A = 1, B = 2 }", "export enum E { A = 1, B = 3 }", use("E", "print(E.B)"), "behavior changed lib:E.B"},
		{"a contract's method with a body", "export contract I { fun f() }", "export contract I {\n fun f()\n fun g() {}\n}", use("I", "struct S: I { fun f() {} }"), "compatible added lib:I.g"},
		{"a contract's new field", "export contract I { fun f() }", "export contract I {\n n: Int\n fun f()\n}", use("I", "struct S: I { fun f() {} }"), "breaking added lib:I.n"},
		{"a lost conformance", "export contract I { fun f() }\nexport struct S: I { fun f() {} }", "export contract I { fun f() }\nexport struct S {}",
			use("I, S", "let i: I = S {}\nprint(i)"), "breaking changed lib:S; breaking removed lib:S.f"},
		{"a new default parameter of a class's method", "export class C { fun f() {} }", "export class C { fun f(a: Int = 1) {} }",
			use("C", "class D extends C { override fun f() {} }\nC().f()"), "compatible changed lib:C.f"},
		{"a parameter's name", "export fun f(a: Int) {}", "export fun f(b: Int) {}", use("f", "f(a: 1)"), "breaking changed lib:f"},
		{"a type parameter's name", "export fun f<T>(a: T) {}", "export fun f<U>(a: U) {}", "", ""},
		{"a new parameter with a default", "export fun f() {}", "export fun f(a: Int = 1) {}", use("f", "f()"), "compatible changed lib:f"},
		{"a result that may fail", "export fun f() -> Int { 1 }", "export fun f() -> Int! { 1 }", use("f", "print(f() + 1)"), "breaking changed lib:f"},
		{"async", "export fun f() -> Int { 1 }", "export async fun f() -> Int { 1 }", use("f", "print(f() + 1)"), "breaking changed lib:f"},
		{"a union in another order", `export fun f(a: Int | String?) {}`, `export fun f(a: String | Int | none) {}`, "", ""},
		{"a literal type", `export type D = "up, (" | "down"`, `export type D = "down"`, use("D", `let d: D = "up, ("`), "breaking changed lib:D"},
		{"a recursive alias", "export type T = { all: [T] }\nexport fun f(t: T) {}", "export fun f(t: T) {}\nexport type T = {all:[T]}", "", ""},
		{"a field that literals must give", point, "export struct P { x: Int, y: Int }", use("P", "print(P { x: 1 })"), "breaking added lib:P.y"},
		{"an optional field", point, "export struct P { x: Int, y: Int? }", use("P", "print(P { x: 1 }, P(1))"), "compatible added lib:P.y"},
		{"an optional field in front", point, "export struct P { y: String?, x: Int }", use("P", "print(P(1))"), "breaking changed lib:P.init; compatible added lib:P.y"},
		{"fields of one type in another order", "export struct P { x: Int, y: Int }", "export struct P { y: Int, x: Int }", use("P", "print(P(1, 2))"), "behavior changed lib:P.init"},
		{"an init like the fields", point, "export struct P {\n x: Int\n init(x: Int) { self.x = x }\n}", use("P", "print(P(1), P { x: 1 })"), ""},
		{"a field behind an init", "export class C {\n init() {}\n}", "export class C {\n x: Int\n init() { self.x = 1 }\n}", use("C", "print(C())"), "compatible added lib:C.x"},
		{"a field that became let", "export class C { x: Int }", "export class C { let x: Int }", use("C", "fun c(a: C) { a.x = 1 }"), "breaking changed lib:C.x"},
		{"mut self", "export struct S { fun f(self) {} }", "export struct S { fun f(mut self) {} }", use("S", "fun c(s: S) { s.f() }"), "breaking changed lib:S.f"},
		{"self written out", "export struct S { fun f() {} }", "export struct S { fun f(self) {} }", use("S", "S.f()"), "breaking changed lib:S.f"},
		{"a method that starts to use self", "export class A { fun f() { print(1) } }", "export class A { fun f() { print(\"{self}\") } }", use("A", "A.f()"), "breaking changed lib:A.f"},
		{"a method that is no longer static", "export class A { static fun f() {} }", "export class A { fun f() {} }", use("A", "A.f()"), "compatible changed lib:A.f"},
		{"a contract's method with a body that ends covariance", "export contract I<T> { fun get() -> T }", "export contract I<T> {\n fun get() -> T\n fun put(a: T) {}\n}",
			use("I", "fun c(i: I<Int>) -> I<Any> { i }"), "breaking changed lib:I; compatible added lib:I.put"},
		{"a method that stops using self", "export class A { fun f() { print(self) } }", "export class A { fun f() {} }", use("A", "A().f()"), "compatible changed lib:A.f"},
		{"a hidden type's method that starts to use self", "class A { fun f() {} }\nexport fun a() -> A { A() }",
			"class A { fun f() { print(self) } }\nexport fun a() -> A { A() }", use("a", "a().f()"), ""},
		{"a private field that ends covariance", box("Int"), box("fun(T) -> Int"), widened, "breaking changed lib:Box"},
		{"a private field of a class", box("Int"), box("Cell<T>") + "class Cell<T> { value: T }", widened, "breaking changed lib:Box"},
		{"a private record that takes the parameter", box("Int"), box("{ take: fun(T) }"), widened, "breaking changed lib:Box"},
		{"a private contract that takes the parameter", box("Int"), box("Sink<T>") + "contract Sink<T> { fun take(value: T) }", widened, "breaking changed lib:Box"},
		{"a private field that leads back to its type", box("Int"), box("Link<T>") + "enum Link<T> { End, Next(fun(Box<T>)) }", widened, "breaking changed lib:Box"},
		{"a private alias that takes the parameter", box("Int"), box("Chain<T>") + "type Chain<U> = { next: Chain<U>?, take: fun(U) }", widened, "breaking changed lib:Box"},
		{"private fields that keep covariance", box("Int"), box("([T], Map<String, T>, Set<T>, Future<T>, fun(fun(T)) -> T!, { next: Box<T>? })"), widened, ""},
		{"a private field that ends contravariance", "export struct Sink<T> { take: fun(T) }", "export struct Sink<T> {\n take: fun(T)\n private last: T?\n}",
			use("Sink", "fun c(s: Sink<Any>) -> Sink<Int> { s }"), "breaking changed lib:Sink"},
		{"a new case", "export enum E { A, B }", "export enum E { A, B, C }", use("E", "fun c(e: E) -> Int { match e { A => 1, B => 2 } }"), "breaking added lib:E.C"},
		{"a contract's new method", "export contract I { fun f() }", "export contract I {\n fun f()\n fun g()\n}", use("I", "struct S: I { fun f() {} }"), "breaking added lib:I.g"},
		{"a contract's new default parameter", "export contract I { fun f() }", "export contract I { fun f(a: Int = 1) }", use("I", "struct S: I { fun f() {} }\nfun c(i: I) { i.f() }"), "compatible changed lib:I.f"},
		{"a contract's method moved to a base", "export contract I { fun f() }", "export contract B { fun f() }\nexport contract I: B {}",
			use("I", "struct S: I { fun f() {} }\nfun c(i: I) { i.f() }"), "compatible added lib:B; compatible changed lib:I; compatible changed lib:I.f"},
		{"a method moved to a base", "export class B {}\nexport class C extends B { fun f() {} }", "export class B { fun f() {} }\nexport class C extends B {}",
			use("C", "C().f()"), "compatible changed lib:C.f"},
		{"a rename that leaves an alias", "export fun old() {}", "export fun current() {}\nexport { current as old }", use("old", "old()"), "compatible changed lib:old"},
		{"another file behind the exports", "export struct P { x: Int }\nexport fun f(p: P) {}",
			"export * from \"./a\"\nexport { g as f } from \"./b\"\n-- a.xan --\nexport struct P { x: Int }\n-- b.xan --\nimport { P } from \"./a\"\nexport fun g(p: P) {}",
			use("P, f", "f(P { x: 1 })"), ""},
		{"a lost export of another file", "export { f, g } from \"./a\"\n-- a.xan --\nexport fun f() {}\nexport fun g() {}",
			"export { g } from \"./a\"\n-- a.xan --\nexport fun f() {}\nexport fun g() {}", use("f", "f()"), "breaking removed lib:f"},
		{"a hidden type's member", "struct H { x: Int }\nexport fun f() -> H { H { x: 1 } }", "struct G { x: String }\nexport fun f() -> G { G { x: \"\" } }",
			use("f", "let n: Int = f().x\nprint(n)"), "breaking changed lib:H.x"},
		{"a constant", "export let N = 1", "export let N = 2", use("N", "print(N)"), "behavior changed lib:N"},
	} {
		t.Run(r.name, func(t *testing.T) { r.run(t, script, "lib/lib.xan") })
	}
}
