package codemod_test

import "testing"

const library = "-- libs/lib/chemical.mod --\nmodule lib\nsource \"src\"\n-- libs/lib/src/lib.ch --\n"

func withLibrary(main, lib string) string {
	return manifest + "import lib\n-- src/main.ch --\n" + main + "\n" + library + lib + "\n"
}

func inCore(operators string) string {
	return "-- chemical.mod --\nmodule core\nsource \"src\"\n-- src/main.ch --\npublic namespace core { public namespace ops {\n" + operators + "\n} }\n"
}

func TestRename(t *testing.T) {
	runAll(t, []scenario{
		{name: "method", words: rename("Box::size=count"), archive: chemical(`struct Box {
    /** Unlike [Bag::size], this is [«size»count»]. */
    func «size»count»(&self) : int { return 1 }
    func big(&self) : bool { return «size»count»() > 9 }
}
struct Bag { func size(&self) : int { return 2 } }
// size
/// @see Box.«size»count»
func f(a : *Box, b : Bag) : int { var s = "size"; return a.«size»count»() + b.size() }`)},
		{name: "method that meets a bound by its name", words: rename("Key::hash=digest"), archive: chemical(`interface Hashed { func «hash»digest»(&self) : int }
struct Key { func «hash»digest»(&self) : int { return 1 } }
struct Other { func hash(&self) : int { return 2 } }
func <T : Hashed> slot(key : &T) : int { return key.«hash»digest»() }
func f(key : &Key) : int { return slot<Key>(key) }`)},
		{name: "method that meets a bound through another parameter", words: rename("Key::hash=digest"), archive: chemical(`interface Hashed { func «hash»digest»(&self) : int }
struct Key { func «hash»digest»(&self) : int { return 1 } }
struct Held { func «hash»digest»(&self) : int { return 2 } }
struct Other { func hash(&self) : int { return 3 } }
struct Table<K : Hashed> { var key : K; func slot(&self) : int { return key.«hash»digest»() } }
struct Set<E> { var table : Table<E> }
struct List<E> { var first : *E }
func <A> inner() { var set : *Set<A> = null }
func <B> outer() { inner<B>(); outer<B>() }
func f(set : &Set<Key>, list : &List<Other>) { comptime if(def.windows) { outer<Held>() } }`)},
		{name: "field", words: rename("P::x=left"), archive: chemical(`struct P { var «x»left» : int }
func f(x : int) : int { var p = P { «x»left» : x }; var q = P { "«x»left»" : x }; return p.«x»left» }`)},
		{name: "method that an intrinsic names", words: rename("S::run=start"),
			archive: chemical(`struct S { func «run»start»(&self) {} }
func f() { var g = intrinsics::get_child_fn<S>("«run»start»"); var text = "run" }`)},
		{name: "parameter", words: rename("src/main.ch:2:8=count"), archive: chemical(`/** @param «n»count» how many */
func f(«n»count» : int) : int { var g = |«n»count»|() => «n»count»; return «n»count» }
/** @param n another */
func h(n : int) {}`)},
		{name: "namespace", words: rename("geo=shapes"), archive: chemical("namespace «geo»shapes» { public func a() {} }\nusing «geo»shapes»::a;\nfunc f() { a(); «geo»shapes».b() }") +
			"-- src/b.ch --\nnamespace «geo»shapes» { public func b() {} }\n"},
		{name: "interface", words: rename("Circle::area=size"), archive: chemical(`interface Shape { func «area»size»(&self) : int }
struct Circle {}
struct Square {}
struct Field { func area(&self) : int { return 0 } }
impl Shape for Circle { func «area»size»(&self) : int { return 3 } }
impl Shape for Square { func «area»size»(&self) : int { return 4 } }
func f(s : dyn Shape, q : Square) : int { return s.«area»size»() + q.«area»size»() }`)},
		{name: "named pattern variable", words: rename("src/main.ch:1:18=amount"), archive: chemical(`variant V { Some(«value»amount» : int) None() }
func f(v : V) : int {
    var Some{«value»amount»} = v else return 0
    return «value»amount»
}
func g(v : V) : int { var Some(value) = v else return 0; return value }`)},
		{name: "pattern variable in generic code", words: rename("V::Some::value=amount"), archive: chemical(`variant V { Some(«value»amount» : int) None() }
func <T> f(v : V) : int { switch(v) { Some(«value»amount») => { return «value»amount» } None => { return 0 } } }
struct S<T> { func g(v : V) : int { var Some(«value»amount») = v else return 0; return «value»amount» } }
func h(v : V) : int { switch(v) { Some(value) => { return value } None => { return 0 } } }`)},
		{name: "export and import", words: rename("inner:tool=gadget"), archive: manifest + `import { «tool»gadget» } from "./middle"
-- src/main.ch --
func f() { «tool»gadget»() }
-- middle/chemical.mod --
module middle
source "src"
import "../inner"
-- middle/src/m.ch --
export «tool»gadget»
export «tool»gadget» as utensil
-- inner/chemical.mod --
module inner
source "src"
-- inner/src/i.ch --
public func «tool»gadget»() {}
`},
		{name: "platforms", words: rename("open=start", "--target", "linux-x86_64"), archive: manifest + `source "nix" if !windows
source "win" if windows
-- src/main.ch --
func f() { comptime if(def.test) { «open»start»() } }
-- nix/n.ch --
func «open»start»() {}
-- win/w.ch --
func «open»start»() {}
func again() { «open»start»() }
`},
		{name: "another platform's symbol", words: rename("only=sole", "--target", "linux-x86_64"),
			archive: chemical("comptime if(def.windows) { func «only»sole»() {} }")},
		{name: "types that stand in", words: rename("Nix::close=shut", "--target", "linux-x86_64"), archive: chemical(`struct Nix { func «close»shut»(&self) {} }
struct Win { func «close»shut»(&self) {} }
comptime if(def.windows) { type Handle = Win } else { type Handle = Nix }
func f(h : &Handle) { h.«close»shut»() }`)},
		{name: "unreached", words: rename("old=fresh"), says: []string{"main.ch:2:33: W1502", "spare/s.ch:1:12: W1502"},
			archive: chemical("func «old»fresh»() {}\nfunc f() { comptime if(false) { old() } }") + "-- spare/s.ch --\nfunc s() { old() }\n"},
		{name: "library", words: rename("help=aid", "--include-libs"), archive: withLibrary("func f() { «help»aid»() }", "public func «help»aid»() {}")},
		{name: "swap in steps", words: []string{"--rename", "a=t", "--rename", "b=a", "--rename", "t=b"}, archive: chemical("func «a»b»() {}\nfunc «b»a»() { «a»b»() }")},
	})
}

func TestSafeRenamesAreNotRefused(t *testing.T) {
	runAll(t, []scenario{
		{name: "local of another function", words: rename("src/main.ch:1:16=b"), archive: chemical("func f() { var «a»b» = 1 }\nfunc g() { var b = 2 }")},
		{name: "local that hides an unused global", words: rename("src/main.ch:1:16=g"), archive: chemical("func f() { var «a»g» = 1 }\nfunc g() {}")},
		{name: "member of another type", words: rename("A::x=y"), archive: chemical("struct A { var «x»y» : int }\nstruct B { var y : int }")},
		{name: "private in another file, and not in C", words: rename("a=b"), archive: chemical("private comptime func «a»b»() {}") + "-- src/b.ch --\nprivate func b() {}\n"},
		{name: "external function that is folded", words: rename("half=halve"), archive: chemical("@extern comptime func «half»halve»(n : int) : int { return n / 2 }")},
		{name: "external type with no methods", words: rename("FILE=File"), archive: chemical("@extern struct «FILE»File» { var fd : int }")},
		{name: "namespace of an external function", words: rename("libc=c"), archive: chemical("namespace «libc»c» { @extern func puts(s : *char) : int }")},
		{name: "defined method of a host's struct", words: rename("Host::twice=both"),
			archive: chemical("@compiler.interface struct Host { func once(&self); func «twice»both»(&self) { once(); once() } }")},
		{name: "what the compiler does not look up in core", words: []string{"--rename", "Eq=Equal", "--rename", "cmp=compare"},
			archive: inCore("public interface «Eq»Equal» {}\npublic interface Ord { func «cmp»compare»(&self) : int }")},
		{name: "another module's core", words: rename("core=base"), archive: chemical("namespace «core»base» {}")},
		{name: "keyword of C for a function", words: rename("a=register"), archive: chemical("func «a»register»() {}")},
		{name: "test", words: rename("checks=verifies"), archive: chemical("@test func «checks»verifies»() {}")},
		{name: "parameter of an external function", words: rename("src/main.ch:1:19=text"), archive: chemical("@extern func puts(«s»text» : *char) : int")},
	})
}

func TestRefusedRenames(t *testing.T) {
	refused := func(name, rule, archive string, says ...string) scenario {
		return scenario{name: name, words: rename(rule), archive: archive, says: says, refused: true}
	}
	runAll(t, []scenario{
		refused("keyword", "a=while", chemical("func a() {}"), "main.ch:1:6: E8210"),
		refused("keyword of C for a field", "S::a=register", chemical("struct S { var a : int }"), "main.ch:1:16: E8210"),
		refused("keyword of C for a parameter", "src/main.ch:1:8=inline", chemical("func f(a : int) {}"), "main.ch:1:8: E8210"),
		refused("function", "a=b", chemical("func a() {}\nfunc b() {}"), "main.ch:1:6: E8211", "main.ch:2:6: the other"),
		refused("unused method", "S::a=b", chemical("struct S {\n  func a(&self) {}\n  func b(&self) {}\n}"), "main.ch:2:8: E8211", "main.ch:3:8: the other"),
		refused("namespace", "a=b", chemical("namespace a {}\nnamespace b {}"), "E8211"),
		refused("local", "src/main.ch:2:7=b", chemical("func f() {\n  var a = 1\n  var b = 2\n}"), "main.ch:2:7", "main.ch:3:7"),
		refused("imported name", "a=help", withLibrary("func a() {}", "public func help() {}"), "main.ch:1:6", "lib.ch:1:13"),
		refused("captures", "src/main.ch:2:8=limit", chemical("var limit = 1\nfunc f(n : int) : int { return n + limit }"),
			"main.ch:2:36: E8202", "main.ch:1:5: it means", "main.ch:2:8: and would mean"),
		refused("is captured", "limit=n", chemical("var limit = 1\nfunc f(n : int) : int { return n + limit }"), "main.ch:2:36: E8202", "main.ch:2:8: and would mean"),
		refused("field beats global", "S::a=g", chemical("var g = 1\nstruct S {\n  var a : int\n  func f(&self) : int { return g }\n}"), "E8202"),
		refused("library", "help=aid", withLibrary("func f() { help() }", "public func help() {}"), "lib.ch:1:13: E8203", "--include-libs"),
		refused("library's interface", "S::go=run", withLibrary("struct S {}\nimpl I for S { func go(&self) {} }", "public interface I { func go(&self) }"), "E8203", "keep the same name"),
		refused("external", "puts=say", chemical("@extern func puts(s : *char) : int"), "E8212", "outside the program"),
		refused("main", "main=start", chemical("func main() : int { return 0 }"), "E8212"),
		refused("operator", "core::ops::Neg::neg=negate", inCore("public interface Neg { func neg(&self) : int }"), "the compiler knows it"),
		refused("method with no body", "Node::kind=sort", chemical("struct Node { func kind(&self) : int }"), "E8212", "outside the program"),
		refused("type of such a method", "Node=Item", chemical("struct Node {\n  func kind(&self) : int\n}"), "main.ch:1:8: E8212", "main.ch:2:8: the linker knows"),
		refused("method of an unmangled type", "Api::run=start", chemical("@no_mangle struct Api { func run(&self) {} }"), "E8212"),
		refused("namespace of an external variable", "libc=c", chemical("namespace libc {}\nnamespace libc { @extern var errno : int }"), "main.ch:2:30: the linker knows"),
		refused("namespace of an exported function", "api=v1", chemical("namespace api { @dllexport func run() {} }"), "the linker knows"),
		refused("field that an intrinsic fills", "Place::line=row",
			chemical("struct Place { var line : uint }\ncomptime func f() { intrinsics::decode_location<Place>(1) }"), "main.ch:2:21: E8202"),
		refused("named pattern variable", "src/main.ch:2:32=n", chemical("variant V { Some(value : int) None() }\nfunc f(v : V) : int { var Some{value} = v else return 0; return value }"), "main.ch:1:18: it is named after"),
	})
}

func TestMigration(t *testing.T) {
	const lib = `public namespace text {
    public struct Buffer {
        var n : int
        func push(&self) : *Buffer { return &raw self }
        func count(&self) : int { return n }
    }
    public func larger(a : int, b : int) : int { return a }
    public interface Sink { func take(&self) }
}`
	rules := func(text string) string { return "-- rules.toml --\n" + text + "\n" }
	file := []string{"--rules", "rules.toml"}
	runAll(t, []scenario{
		{name: "rename", words: rename("text::Buffer::append=push"), archive: withLibrary(`struct Mine { func append(&self) {} }
func f(b : &text::Buffer, m : &Mine) { b.«append»push»().«append»push»(); m.append() }`, lib)},
		{name: "implementation", words: rename("text::Sink::accept=take"), archive: withLibrary(`struct S {}
impl text::Sink for S { func «accept»take»(&self) {} }
func f(s : &S) { s.«accept»take»() }`, lib)},
		{name: "import", words: rename("text::max=larger"), archive: manifest + "import { text.«max»larger» } from lib\n-- src/main.ch --\nfunc f() : int { return «max»larger»(1, 2) }\n" + library + lib + "\n"},
		{name: "pattern by spelling", words: rewrite("text::max($A)", "text::larger($A, 0)"),
			archive: withLibrary("using namespace text;\nfunc f() : int { return «text::max(1)»text::larger(1, 0)» + «max(2)»text::larger(2, 0)» }", lib)},
		{name: "local of the same name", words: rewrite("gone($A)", "$A"),
			archive: chemical("func f() : int { return «gone(1)»1» }\nfunc g(gone : (a : int) => int) : int { return gone(2) }")},
		{name: "rules that need each other", words: file, archive: withLibrary("func f(b : &text::«Builder»Buffer») : int { return b.«append»push»().«size»count»() }", lib) +
			rules("[[rule]]\npattern = '$B.size()'\nwhere = 'B: text::Buffer'\nrewrite = '$B.count()'\n[[rule]]\nrename = 'text::Buffer::append=push'\n[[rule]]\nrename = 'text::Builder=Buffer'")},
		{name: "error between rules", words: file, archive: withLibrary("func f() : int { return text::«max(1)»larger(1, 0)» }", lib) +
			rules("[[rule]]\nrename = 'text::max=larger'\n[[rule]]\npattern = 'text::larger($A)'\nrewrite = 'text::larger($A, 0)'")},
		{name: "nothing left to do", words: rename("text::max=larger"), archive: withLibrary("func f() : int { return text::larger(1, 2) }", lib)},
		{name: "unused library", words: file, says: []string{"W1503", "rule 1"}, archive: chemical("func f() {}") + rules("[[rule]]\nrename = 'net::dial=connect'")},
		{name: "other error", words: rename("text::max=larger"), archive: withLibrary("func f() : int { return text::«max»larger»(1, 2) + missing }", lib)},
		{name: "unknown key", words: file, refused: true, says: []string{"rules.toml:2:1: unknown key"}, archive: chemical("") + rules("[[rule]]\npatern = 'a'")},
		{name: "bad rule", words: file, refused: true, says: []string{"rules.toml, rule 2: the pattern does not parse"},
			archive: chemical("") + rules("[[rule]]\nrename = 'a=b'\n[[rule]]\npattern = 'a('\nrewrite = 'b'")},
	})
}
