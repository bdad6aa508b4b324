package codemod_test

import "testing"

// Each pair of scenarios is the same change to the same code, where the two languages have different rules.

func TestOrderOfArguments(t *testing.T) {
	merge := rewrite("put($A)\nput($B)", "both($A, $B)")
	runAll(t, []scenario{
		{name: "open in Chemical", words: merge, says: []string{"main.ch:5:5: W1501", "let the compiler evaluate `next(2)` before `next(1)`"},
			archive: chemical(`func next(n : int) : int { return n }
func put(n : int) {}
func both(a : int, b : int) {}
func f() {
    put(next(1))
    put(next(2))
}
func g(a : int) {
    «put(next(1))
    put(a)»both(next(1), a)»
}`)},
		{name: "from left to right in EX Script", words: merge, archive: script(`fun next(n: Int) -> Int { n }
fun put(n: Int) {}
fun both(a: Int, b: Int) {}
fun f() {
    «put(next(1))
    put(next(2))»both(next(1), next(2))»
}`)},
	})
}

func TestCallsThatChangeALocal(t *testing.T) {
	swap := rewrite("add($A, $B)", "add($B, $A)")
	runAll(t, []scenario{
		{name: "through its address in Chemical", words: swap, says: []string{"main.ch:6:5: W1501"},
			archive: chemical(`func add(a : int, b : int) {}
func bump(n : &mut int) : int { return 1 }
func peek(n : int) : int { return 1 }
func f() {
    var count = 0
    add(count, bump(&mut count))
    add(«count, peek(count)»peek(count), count»)
}`)},
		{name: "through a pointer in Chemical", words: swap, says: []string{"main.ch:6:5: W1501"},
			archive: chemical(`func add(a : int, b : int) {}
func bump(n : *mut int) : int { return 1 }
func f() {
    var count = 0
    var counter = &raw mut count
    add(count, bump(counter))
}`)},
		{name: "through a closure in EX Script", words: swap, says: []string{"main.xan:9:5: W1501"},
			archive: script(`fun add(a: Int, b: Int) {}
fun f() {
    let mut count = 0
    let mut other = 0
    let next = fun() -> Int {
        count += 1
        count
    }
    add(count, next())
    add(«other, next()»next(), other»)
}`)},
	})
}

func TestGuardsOfEXScript(t *testing.T) {
	const declarations = `struct Box { fun put(n: Int) {} }
fun next() -> Int { 1 }
fun store(box: Box?, n: Int) {}
fun pick(a: Int?, b: Int) -> Int { b }
`
	skipped := []string{"W1501", "whether and how often it evaluates `next()`"}
	runAll(t, []scenario{
		{name: "optional chain", words: rewrite("store($B, $N)", "$B?.put($N)"), says: skipped,
			archive: script(declarations + "fun f(box: Box?) {\n    store(box, next())\n    «store(box, 1)»box?.put(1)»\n}")},
		{name: "or", words: rewrite("pick($A, $B)", "$A or $B"), says: skipped,
			archive: script(declarations + "fun f(a: Int?) -> Int { pick(a, next()) }")},
	})
}

func TestShadowing(t *testing.T) {
	runAll(t, []scenario{
		{name: "refused in Chemical", words: rename("src/main.ch:2:21=a"), refused: true, says: []string{"main.ch:2:"},
			archive: chemical("func f(a : int) : int {\n    if(a > 0) { var b = 1; return b }\n    return a\n}")},
		{name: "allowed in EX Script", words: rename("main.xan:2:20=a"),
			archive: script("fun f(a: Int) -> Int {\n    if a > 0 { let «b»a» = 1; return «b»a» }\n    return a\n}")},
	})
}

func TestNamesInOtherFiles(t *testing.T) {
	runAll(t, []scenario{
		{name: "conflict in Chemical", words: rename("one=two"), refused: true, says: []string{"E8211"},
			archive: chemical("func one() {}") + "-- src/other.ch --\nfunc two() {}\n"},
		{name: "do not conflict in EX Script", words: rename("one=two"),
			archive: script("fun «one»two»() {}") + "-- other.xan --\nfun two() {}\n"},
		{name: "an export and its neighbour do", words: rename("one=two"), refused: true, says: []string{"E8211"},
			archive: script("fun one() {}\nexport fun two() {}")},
	})
}
