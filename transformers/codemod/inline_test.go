package codemod_test

import (
	"strings"
	"testing"
)

func inline(symbol string, more ...string) []string {
	return append([]string{"--inline", symbol}, more...)
}

// counter declares a function with a side effect, and what it changes.
const (
	counter       = "var count = 0\nfunc next() : int { count++; return count }\n"
	scriptCounter = "let mut count = 0\nfun next() -> Int { count += 1; count }\n"
)

func TestInlineInChemical(t *testing.T) {
	runAll(t, []scenario{
		{name: "an expression, nested, in every configuration", words: inline("add"), archive: chemical(`«func add(a : int, b : int) : int { return a + b }
»»func f(x : int) : int { return 2 * «add(x, add(1, x))»(x + (1 + x))» }
comptime if(def.windows) { func g() : int { return «add(3, 4)»3 + 4» } }`)},
		{name: "from a longer file, with a default", words: inline("times"), archive: chemical("func f() : int { return «times(1)»1 * 2» }") + "-- src/more.ch --\n" +
			counter + "«func times(n : int, by : int = 2) : int { return n * by }\n»»"},
		{name: "side effects keep their number and order", words: inline("mix"), archive: chemical(counter + `«func mix(a : int, b : int, c : int) : int { return b * b - a }
»»func f() : int {
    «return mix(next(), next(), next())»var a = next()
    var b = next()
    next()
    return b * b - a»
}
func g() : int {
    «return mix(count, 2, next())»var a = count
    next()
    return 2 * 2 - a»
}`)},
		{name: "an argument that the body changes behind its back", words: inline("after"), archive: chemical(counter + `«func after(n : int) : int { next(); return n }
»»func f(x : int) : int {
    «return after(count)»var n = count
    next()
    return n»
}`)},
		{name: "statements, with fresh names and comments", words: inline("triple"), archive: chemical(`«func triple(n : int) : int {
    // twice first
    var sum = n + n
    n += sum
    return n
}
»»func f(sum : int) : int {
    if(sum > 0) {
        «return triple(sum)»var n = sum
        // twice first
        var sum2 = n + n
        n += sum2
        return n»
    }
    return 0
}`)},
		{name: "types are kept", words: inline("micros"), archive: chemical(`«func micros(n : i64) : i64 { return n * 1000000 }
»»func f(n : int, wide : i64) : i64 { return «micros(n)»(n as i64) * 1000000» + «micros(5000)»(5000 as i64) * 1000000» - «micros(wide)»wide * 1000000» }`)},
		{name: "a result is converted", words: inline("wide"), archive: chemical(`«func wide(n : int) : i64 { return n }
»»func f(n : int) : i64 {
    var a = «wide(n)»n as i64»
    return «wide(n)»n»
}`)},
		{name: "a method", words: inline("Box::grow"), archive: chemical(`struct Box {
    var size : int
«    func grow(&mut self, by : int = 1) { size += by }
»»    func twice(&mut self) { «grow(2)»self.size += 2» }
}
func f(box : Box, pointer : *mut Box) { «box.grow()»box.size += 1»; «pointer.grow(3)»pointer.size += 3» }`)},
		{name: "a value beside a side effect", words: inline("current"), archive: chemical(counter + `«func current() : int { return count }
»»func f() : int {
    «return current()»var result = count
    return result» + next()
}`)},
		{name: "names of another module, which keeps the function", words: inline("net::open"), archive: `-- chemical.mod --
module app
source "src"
import "./lib"
-- lib/chemical.mod --
module lib
source "src"
-- lib/src/lib.ch --
public namespace net {
    «»public »func connect(port : int) {}
    public func open() { connect(80) }
}
-- src/main.ch --
func f() { net::«open()»connect(80)» }
`},
		{name: "a constant", words: inline("SIZE"), archive: chemical(`const UNIT = 4
«const SIZE : i64 = UNIT + 1
»»func f() : i64 { return 2 * «SIZE»((UNIT + 1) as i64)» }`)},
		{name: "a constant needs no cast where a type is written", words: inline("SIZE"), archive: chemical(`«const SIZE : i64 = 2 * 4
»»func f(n : i64 = «SIZE»2 * 4») { var all : [«SIZE»2 * 4»]int }`)},
		{name: "a local constant", words: inline("src/main.ch:2:11"), archive: chemical(`func f(n : int) : int {
«    const half = n / 2
»»    return «half * half»n / 2 * (n / 2)»
}`)},
		{name: "uses that are left", words: inline("twice"), says: []string{"W1501", "no call", "exactly once"}, archive: chemical(counter + `
func twice(n : int) : int { return n + n }
func f(on : bool) : bool {
    var callback = twice
    return on && twice(next()) > «twice(1)»1 + 1»
}`)},
		{name: "a receiver that is copied", words: inline("P::bumped"), says: []string{"W1501", "copy"}, archive: chemical(`struct P {
    var n : int
    func bumped(self) : int { self.n++; return self.n }
}
func f(p : *mut P) : int { return p.bumped() }`)},
		{name: "types that differ between platforms", words: inline("TWO"), archive: chemical(`«const TWO = 2
»»if(def.windows) { type Size = u32 } else { type Size = u64 }
func size(n : int) : Size { return 0 }
func f() { var s = size(«TWO»2») }`)},
		{name: "the address of a constant", words: inline("ONE"), says: []string{"W1501", "storage"}, archive: chemical(`const ONE = 1
func f() : int { var p = &ONE; return «ONE»1» }`)},
	})
}

func TestInlineInScript(t *testing.T) {
	runAll(t, []scenario{
		{name: "named arguments keep their order", words: inline("sub"), archive: script(scriptCounter + `«fun sub(a: Int, b: Int = 1) -> Int { a - b }
»»fun main() {
    print(«sub(next(), next())»next() - next()», «sub(2)»2 - 1»)
    «print(sub(b: next(), a: next()))»let b2 = next()
    print(next() - b2)»
}`)},
		{name: "imports follow", words: inline("area"), archive: script(`import { «area»scale» } from "./shapes"
fun main() { print(«area(2)»2 * scale») }
-- shapes.xan --
«»export »let scale = 3
«export fun area(side: Int) -> Int { side * scale }
»»// the end`)},
		{name: "a number keeps its type", words: inline("half"), archive: script(`«fun half(x: Float) -> Float { x / 2 }
»»fun f(n: Int) -> Float { «half(n)»n.toFloat() / 2» }`)},
		{name: "a lambda captures no argument", words: inline("shifted"), archive: script(`«fun shifted(all: [Int], by: Int) -> [Int] { all.map(x => x + by) }
»»fun f(list: [Int], x: Int) {
    «print(shifted(list, x))»let by = x
    print(list.map(x2 => x2 + by))»
}`)},
		{name: "a method whose receiver has a side effect", words: inline("Box.total"), archive: script(`class Box {
    n = 1
«    fun total() -> Int { self.n + self.n }
»»}
fun main(box: Box) {
    print(«box.total()»box.n + box.n»)
    «print(Box().total())»let receiver = Box()
    print(receiver.n + receiver.n)»
}`)},
		{name: "a constant in a shorthand", words: inline("main.xan:2:5"), archive: script(`struct P { x: Int }
«let x = 1 + 2
»»print(P { x«»: 1 + 2» }, "{«x»1 + 2»}")`)},
	})
}

func TestInlineWithTabsAndCarriageReturns(t *testing.T) {
	code := "\uFEFF«func bump(n : *mut int) {\n\t// once\n\t*n += 1\n\t*n += 2\n}\n»»" +
		"func f(p : *mut int) {\n\tif(true) {\n\t\t«bump(p)»// once\n\t\t*p += 1\n\t\t*p += 2»\n\t}\n}\r"
	code = strings.ReplaceAll(code, "\n", "\r\n")
	runAll(t, []scenario{{name: "statements", words: inline("bump"), archive: chemical(code)}})
}

func TestRefusedInlining(t *testing.T) {
	refused := func(name, archive, says string) scenario {
		return scenario{name: name, words: inline("g"), archive: archive, says: []string{says}, refused: true}
	}
	const text = "struct Text { @delete func delete(&mut self) {} }\n"
	runAll(t, []scenario{
		refused("an early return", chemical("func g(n : int) : int { if(n > 0) { return 1 }; return 0 }"), "before its end"),
		refused("recursion", chemical("func g() { g() }"), "uses itself"),
		refused("two platforms", chemical("if(def.windows) { func g() {} } else { func g() {} }"), "another platform"),
		refused("a destructor", chemical(text+"func g() { var t = Text {} }"), "destructor"),
		refused("a variable", chemical("var g = 1"), "variable"),
		refused("a value that changes", chemical(counter+"const g = count"), "can change"),
		refused("a hidden name", chemical("const n = 1\nfunc g() : int { return n }\nfunc f(n : int) : int { return g() }"), "E8202"),
		refused("an error that is passed on", script("fun h() -> Int! { 1 }\nfun g() -> Int! { h()? }"), "before its end"),
		refused("a value with a side effect", script(scriptCounter+"let g = next()"), "side effect"),
		refused("an object", script("let g = [1]"), "object"),
	})
}
