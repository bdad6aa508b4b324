package codemod_test

import "testing"

func signature(rule string, more ...string) []string {
	return append([]string{"--signature", rule}, more...)
}

func TestChangeSignature(t *testing.T) {
	swap := signature("sub(b, a)")
	const (
		sub  = "func sub(«a : int, b : int»b : int, a : int») : int { return a - b }\nvar count = 0\nfunc next() : int { count++; return count }\n"
		xsub = "fun sub(«a: Int, b: Int»b: Int, a: Int») -> Int { a - b }\nlet mut count = 0\nfun next() -> Int { count += 1; count }\n"
	)
	runAll(t, []scenario{
		{name: "nested calls, in every configuration", words: swap, archive: chemical(sub + `
func f(x : int) : int { return sub(«sub(x, 1), 2»2, sub(1, x)») }
comptime if(def.windows) { func g() : int { return sub(«3, 4»4, 3») } }`)},
		{name: "add", words: signature("zero(n : int = 1, m : Pair<int, int> = Pair<int, int> { a : 1, b : 2 })"), archive: chemical(`
struct Pair<A, B> { var a : A; var b : B }
func zero(«»n : int, m : Pair<int, int>») {}
func f() { zero(«»1, Pair<int, int> { a : 1, b : 2 }») }`)},
		{name: "remove, with its documentation", words: signature("g(b)"), archive: chemical(`
/**
« * @param a unused
»» * @param b used
 */
func g(«a : int, »»b : int) : int { return b }
func f() { g(«1, »»2) }`)},
		{name: "comments go with their arguments", words: swap, archive: chemical(sub + `
func f() {
    sub(«/* a */ 1, 2 /* b */»2 /* b */, /* a */ 1»)
    sub(
        «1, // first
        // second
        2»// second
        2,
        1 // first»
    )
    sub(«1, // first
        2»2,
        1 // first
        »)
}`)},
		{name: "side effects keep their order", words: swap, archive: chemical(sub + `
func f(a : int) : int {
    sub(«next(), a»a, next()»)
    «var x = sub(next(), next())»var a2 = next()
    var x = sub(next(), a2)»
    if(a > 0) { «return sub(count, next())»var a3 = count; return sub(next(), a3)» }
    return x
}`)},
		{name: "an effect that is removed still happens", words: signature("g(b)"), archive: script(`
fun g(«a: Int, »»b: Int) {}
fun next() -> Int { 1 }
«g(next(), next())»let _ = next()
g(next())»`)},
		{name: "a removed argument that can fail is still evaluated", words: signature("g(b)"), archive: script(`
fun g(«a: Any, »»b: Int) {}
let l = [1]
«g(l[4], 1)»let _ = l[4]
g(1)»
«g(1 / l.length, 2)»let _ = 1 / l.length
g(2)»
g(«l.length / 2, »»3)
g(«fun() -> Int { l[4] }, »»4)`)},
		{name: "a removed dereference", words: signature("g(b)"), archive: chemical(`
func g(«a : int, »»b : int) {}
func f(p : *int) {
    «g(*p, 1)»var unused = *p
    g(1)»
}`)},
		{name: "a removed argument that can fail, under a condition", words: signature("g()"), refused: true, says: []string{"W1501", "exactly once"},
			archive: script("fun g(a: Int) -> Bool { true }\nfun f(l: [Int]) -> Bool { l.length > 0 && g(l[4]) }")},
		{name: "a removed default that can fail", words: signature("g()"), says: []string{"W1501", "no longer be evaluated"},
			archive: script("let l = [1]\nfun g(«a: Int = l[4]»») {}\ng()")},
		{name: "an effect does not overtake a failure", words: swap, archive: script(xsub + `
fun f(l: [Int]) -> Int { «sub(l[4], next())»let a = l[4]; sub(next(), a)» }`)},
		{name: "a local hides a name of a new value", words: signature("g(n: Int = limit + 1)"), refused: true, says: []string{"W1501", "`limit` in the new argument"}, archive: script(`
let limit = 10
fun g() {}
fun hidden(limit: Int) { g() }`)},
		{name: "another file's global is named like a new value", words: signature("g(a, n: Int = limit)"), refused: true, says: []string{"W1501", "`limit` in the new argument"},
			archive: script("import { g } from \"./lib\"\nlet limit = 1\ng(1)") + "-- lib.xan --\nlet limit = 10\nexport fun g(a: Int) {}\ng(2)\n"},
		{name: "a member or a namespace hides a name of a new value", words: signature("g(n : int = limit)"), refused: true, says: []string{"W1501", "the field `limit`", "the constant `limit`", "the variable `limit`"}, archive: chemical(`
const limit = 10
func g() {}
struct S { var limit : int; func f(&self) { g() } }
namespace inner { const limit = 2; func f() { g() } }
func f() { var limit = 3; g() }`)},
		{name: "a new value that nothing hides", words: signature("g(p : P = P(n::limit))"), archive: chemical(`
struct P { var x : int; @make func make(x : int) { return P { x : x } } }
namespace n { const limit = 10 }
func g(«»p : P») {}
func f(limit : int) { g(«»P(n::limit)») }`)},
		{name: "a new value's own variables", words: signature("g(f: fun(Int) -> Int = fun(x: Int) -> Int { x })"),
			archive: script("fun g(«»f: fun(Int) -> Int») {}\nfun h(x: Int) { g(«»fun(x: Int) -> Int { x }») }")},
		{name: "a new variable does not hide a name of a new value", words: signature("g(y, x, z: Int = x2)"), archive: script(scriptCounter + `let x2 = 5
fun g(«x: Int, y: Int»y: Int, x: Int, z: Int») {}
fun f(x: Int) { «g(next(), next())»let x3 = next(); g(next(), x3, x2)» }`)},
		{name: "an effect under a condition", words: swap, says: []string{"W1501", "exactly once"}, archive: script(xsub + `
fun f(on: Bool) -> Bool { on && sub(next(), next()) > sub(«1, 2»2, 1») }`)},
		{name: "an effect after another", words: swap, says: []string{"W1501", "comes first"}, archive: script(xsub + `
fun f() -> Int { count + sub(next(), next()) }`)},
		{name: "a borrowed temporary", words: signature("show(n, text)"), refused: true, says: []string{"W1501", "no variable can hold"}, archive: chemical(`
struct Text { var n : int; @delete func delete(&mut self) {} }
func text() : Text { return Text { n : 1 } }
func next() : int { return 1 }
func show(text : &Text, n : int) {}
func f() { show(text(), next()) }`)},
		{name: "an argument that the function destroyed", words: signature("take()"), refused: true, says: []string{"W1501", "destructor"}, archive: chemical(`
struct Text { var n : int; @delete func delete(&mut self) {} }
func take(text : Text) {}
func f(t : Text) { take(t) }`)},
		{name: "implementations", words: signature("Square::grow(y, x)"), archive: chemical(`
interface Shape { func grow(&self, «x : int, y : int»y : int, x : int») }
struct Square {}
struct Dot {}
impl Shape for Square { func grow(&self, «x : int, y : int»y : int, x : int») {} }
impl Shape for Dot { func grow(&self, «w : int, h : int»h : int, w : int») {} }
func <T : Shape> f(shape : &T, dot : Dot) { shape.grow(«1, 2»2, 1»); dot.grow(«3, 4»4, 3») }`)},
		{name: "overrides and contracts", words: signature("Base.grow(y, x)"), archive: script(`
contract Grows { fun grow(«x: Int, y: Int»y: Int, x: Int») }
class Base { fun grow(«x: Int, y: Int»y: Int, x: Int») {} }
class Derived extends Base { override fun grow(self, «x: Int, y: Int»y: Int, x: Int») { super.grow(«x, y»y, x») } }
fun f(it: Grows?) { it?.grow(«1, 2»2, 1») }
f(Base())`)},
		{name: "an extension and a constructor", words: signature("P::make(b, a)", "--signature", "P::add()"), archive: chemical(`
struct P { var n : int
    @make func make(«a : int, b : int»b : int, a : int») { return P { n : a - b } } }
func (p : &P) add(«n : int»») {}
func f() { var p = P(«1, 2»2, 1»); var q = P::make(«3, 4»4, 3»); p.add(«1»») }`)},
		{name: "init", words: signature("P.init(b, a)"), archive: script(`
class P { init(«a: Int, b: Int»b: Int, a: Int») {} }
let p = P(«1, 2»2, 1»)
let q = new P(«3, 4»4, 3»)`)},
		{name: "other names", words: swap, archive: script("import { sub as minus } from \"./lib\"\nimport \"./lib\"\nprint(minus(«1, 2»2, 1»), lib.sub(«3, 4»4, 3»))") +
			"-- lib.xan --\nexport " + xsub},
		{name: "a name from a manifest", words: swap, archive: manifest + "import { sub as minus } from \"./lib\"\n-- src/main.ch --\nfunc f() { minus(«1, 2»2, 1») }\n" +
			"-- lib/chemical.mod --\nmodule lib\nsource \"a.ch\"\n-- lib/a.ch --\npublic " + sub},
		{name: "an alias and an export", words: swap, archive: manifest + "import \"./mid\"\n-- src/main.ch --\nfunc f() { minus(«1, 2»2, 1») }\n" +
			"-- mid/chemical.mod --\nmodule mid\nsource \"a.ch\"\nimport \"../lib\"\n-- mid/a.ch --\nexport sub as minus\nalias less = sub\nvar n = less(«1, 2»2, 1»)\n" +
			"-- lib/chemical.mod --\nmodule lib\nsource \"a.ch\"\n-- lib/a.ch --\npublic " + sub},
		{name: "named arguments and defaults", words: signature("pad(text, right, left, fill: String = \" \")"), archive: script(`
fun pad(text: String, «left: Int = 0, right: Int = 0»right: Int = 0, left: Int = 0, fill: String = " "») {}
pad("a")
pad("a", «1»left: 1»)
pad("a", «1, 2»2, 1»)
pad("a", «1, right: 2»left: 1, right: 2»)`)},
		{name: "a default is written out", words: signature("pad(right, left)"), archive: chemical(`
const NONE = 0
func pad(«left : int = 1, right : int = NONE»right : int = NONE, left : int = 1») {}
func f() { pad(); pad(«5»NONE, 5») }`)},
		{name: "a removed default with a side effect", words: signature("g(a)"), says: []string{"W1501", "no longer be evaluated"},
			archive: script(scriptCounter + "fun g(a: Int«, b: Int = next()»») {}\ng(1)\ng(1«, 2»»)")},
		{name: "defaults with side effects in another order", words: signature("g(b, a)"), says: []string{"W1501", "in another order"},
			archive: script(scriptCounter + "fun g(«a: Int = next(), b: Int = count»b: Int = count, a: Int = next()») {}\ng()\ng(«1»a: 1»)")},
		{name: "any number of arguments", words: signature("all(b, a, rest)"), archive: script(`
fun all(«a: Int, b: Int»b: Int, a: Int», ...rest: [Int]) {}
all(«1, 2»2, 1», 3, ...[4])`)},
		{name: "a use as a value", words: swap, says: []string{"W1505"}, archive: script(xsub + "let f = sub")},
		{name: "code that no configuration reaches", words: swap, says: []string{"W1502"},
			archive: chemical(sub + "func f() { comptime if(def.windows && def.linux) { sub(1, 2) } }")},
	})
}

func TestRefusedSignatures(t *testing.T) {
	const plain = "func sub(a : int, b : int) : int { return a - b }\n"
	refused := func(name, rule, code string, says ...string) scenario {
		return scenario{name: name, words: signature(rule), refused: true, says: says, archive: chemical(code)}
	}
	runAll(t, []scenario{
		refused("a parameter in use", "sub(a)", plain, "main.ch:1:47", "E8213", "`b` would be removed"),
		refused("a parameter in use on one platform", "f()", "func f(a : int) { comptime if(def.windows) { var b = a } }", "E8213"),
		refused("a new parameter hides a name", "f(limit : int = 1)", "const limit = 2\nfunc f() : int { return limit }", "E8202"),
		refused("a value of another type", "sub(a, b, c : int = \"\")", plain+"var n = sub(1, 2)", "E8201"),
		refused("the linker", "beep()", "@extern func beep(n : int)", "outside the program"),
		refused("an implicit constructor", "P::make(n, m : int = 1)",
			"struct P { var n : int\n@implicit @make func make(n : int) { return P { n : n } } }\nfunc take(p : P) {}\nfunc f() { take(1) }", "main.ch:4:17", "E8213"),
		refused("after a default", "f(b, a)", "func f(a : int, b : int = 1) {}", "no default value"),
		refused("no function", "n()", "var n = 1", "only a function"),
		refused("an unknown parameter", "sub(a, c)", plain, "no parameter `c`; it has (a, b)"),
		refused("twice", "sub(a, a)", plain, "has `a` twice"),
		refused("no value", "sub(a, b, c : int)", plain, "c : TYPE = VALUE"),
		refused("half typed", "sub(a, ", plain, "is not a list of parameters"),
		refused("no list", "sub", plain, "FUNCTION(PARAMETERS)"),
	})
}

func TestSignaturesOfALibrary(t *testing.T) {
	const library = "-- libs/geo/chemical.mod --\nmodule geo\nsource \"a.ch\"\n-- libs/geo/a.ch --\n" + `
public func area(h : int, w : int, scale : int) : int { return w * h * scale }
public func flip(b : int, a : int) : int { return a }
public interface Shape { func grow(&self, y : int) }
`
	client := func(code string) string { return manifest + "import geo\n-- src/main.ch --\n" + code + "\n" + library }
	runAll(t, []scenario{
		{name: "old calls", words: signature("area(w, h) => (h, w, scale : int = 1)"), archive: client("var a = area(«1, 2»2, 1, 1»)\nvar b = area(1, 2, 3)")},
		{name: "once, though errors remain", words: signature("flip(a, b) => (b, a)"), says: []string{"W1504"},
			archive: client("var a = flip(«1, 2»2, 1»)\nvar b = unknown")},
		{name: "old calls that left out an argument", words: signature("flip(a, b, c = _) => (b, a)"), says: []string{"W1504"},
			archive: client("var a = flip(«1, 2»2, 1»)\nvar b = flip(«1, 2, 3»2, 1»)")},
		{name: "implementations", words: signature("Shape::grow(x, y) => (y)"), archive: client(`
struct Dot {}
impl Shape for Dot { func grow(&self, «x : int, »»y : int) {} }
func f(dot : Dot) { dot.grow(«1, »»2) }`)},
		{name: "without the old list", words: signature("flip(a, b)"), refused: true, says: []string{"E8203"}, archive: client("")},
	})
}
