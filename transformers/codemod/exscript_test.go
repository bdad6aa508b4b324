package codemod_test

import "testing"

func TestEXScriptRenames(t *testing.T) {
	const point = "struct Point { x: Int }\n"
	runAll(t, []scenario{
		{name: "across files", words: rename("greet=welcome"), archive: script("import { «greet»welcome», «greet»welcome» as hi } from \"./lib\"\nfun main() { print(\"{«greet»welcome»()} greet\", hi()) }") +
			"-- lib.xan --\n/// See [«greet»welcome»].\nexport fun «greet»welcome»() -> String { \"hi\" }\n"},
		{name: "field of a shorthand", words: rename("Point.x=left"),
			archive: script("struct Point { «x»left»: Int }\nfun f(x: Int) -> Int { let p = Point { «x»left: x» }; match p { Point { «x»left: x» } => x } }")},
		{name: "variable of a shorthand", words: rename("main.xan:2:7=n"), archive: script(point + "fun f(«x»n»: Int) -> Point { Point { «x»x: n» } }")},
		{name: "back to a shorthand", words: rename("main.xan:2:7=x"), archive: script(point + "fun f(«n»x»: Int) -> Point { Point { «x: n»x» } }")},
		{name: "shorthand that is captured", words: rename("main.xan:2:7=n"), refused: true, says: []string{"E8202"},
			archive: script(point + "fun f(x: Int) -> Point {\n  for n in [1] { return Point { x } }\n  Point { x: 0 }\n}")},
		{name: "named argument", words: rename("main.xan:1:7=to"), archive: script("fun f(«at»to»: Int) {}\nfun g(to: Int) { f(«at»to»: to) }")},
		{name: "contract by shape", words: rename("Named.name=label"), archive: script(`contract Named { fun «name»label»() -> String }
struct Cat { fun «name»label»() -> String { "cat" } }
struct Rock { fun name() -> String { "rock" } }
fun show(n: Named) -> String { n.«name»label»() }
fun main() { print(show(Cat {})) }`)},
		{name: "local types by shape", words: rename("Named.name=label"), archive: script(`contract Named { «name»label»: String }
fun show(n: Named) {}
fun main() {
  struct Cat { «name»label»: String }
  let (record, other) = ({ «name»label»: "a" }, { name: "b" })
  show(record)
  show(Cat { «name»label»: record.«name»label» + other.name })
}`)},
		{name: "member of a union", words: rename("A.id=key"), archive: script("struct A { «id»key»: Int }\nstruct B { «id»key»: Int }\nfun f(v: A | B) -> Int { v.«id»key» }")},
		{name: "imported module", words: rename("main.xan:1:12=m"), archive: script("import std.math«» as m»\nfun f() -> Float { «math»m».sqrt(4.0) }")},
		{name: "imported module back", words: rename("main.xan:1:20=math"), archive: script("import std.math« as m»»\nfun f() -> Float { «m»math».sqrt(4.0) }")},
		{name: "imported file", words: rename("main.xan:2:11=l"), archive: script("import \"./lib\"«» as l»\nfun f() { «lib»l».g() }") + "-- lib.xan --\nexport fun g() {}\n"},
		{name: "extern", words: rename("now=time"), refused: true, says: []string{"E8212"}, archive: script("extern fun now() -> Int")},
		{name: "schema", words: rename("User.name=label"), refused: true, says: []string{"E8212"}, archive: script("schema User { name: String }")},
		{name: "standard library", words: rename("sqrt=root", "--include-libs"), refused: true, says: []string{"built into ex"},
			archive: script("import std.math\nfun f() -> Float { math.sqrt(4.0) }")},
		{name: "migration", words: rename("old=fresh"),
			archive: script("import { «old»fresh» } from \"./lib\"\nfun f() { «old»fresh»() }") + "-- lib.xan --\nexport fun fresh() {}\n"},
	})
}

func TestEXScriptRewrites(t *testing.T) {
	const functions = "fun twice(x: Int) -> Int { x * 2 }\nfun same(x: Int) -> Int { x }\nfun log(x: Int) {}\n"
	inBody := func(code string) string { return script(functions + "fun f(a: Int, b: Int) {\n" + code + "\n}") }
	runAll(t, []scenario{
		{name: "precedence", words: rewrite("twice($X)", "$X * 2"), archive: inBody("  log(10 / «twice(a + b)»((a + b) * 2)»)\n  print(\"twice(a) {«twice(a)»a * 2»}\")")},
		{name: "break before an operator", words: rewrite("same($X)", "$X"), archive: inBody("  let x = «same(a\n    - b)»a\n    - b»\n  log(x)")},
		{name: "start of a statement", words: rewrite("same($X)", "$X"), archive: script(functions + "fun f(a: Int) -> Int {\n  let x = a\n  «same(- x)»(- x)»\n}")},
		{name: "where", words: rewrite("$S.length == 0", "$S == \"\"", "--where", "S: String"),
			archive: script("fun f(s: String, l: List<Int>) -> Bool { «s.length == 0»s == \"\"» and l.length == 0 }")},
		{name: "module", words: rewrite("math.sqrt($X)", "$X"), archive: script("import std.math as m\nimport { sqrt } from std.math\nfun f() -> Float { «m.sqrt(1.0)»1.0» + «sqrt(1.0)»1.0» }") +
			"-- other.xan --\nfun sqrt(x: Float) -> Float { x }\nfun g() -> Float { sqrt(1.0) }\n"},
		{name: "module in the rewrite", words: rewrite("same($X)", "math.abs($X)"),
			archive: script("import std.math\n" + functions + "fun f() -> Int { «same(1)»math.abs(1)» }")},
		{name: "capture", words: rewrite("same($X)", "twice($X)"), says: []string{"W1501", "hides `twice`"}, archive: script(functions + "fun f(twice: Int) -> Int { same(twice) }")},
		{name: "struct in a condition", words: rewrite("origin()", "Point { x: 0 }"),
			archive: script("struct Point { x: Int }\nfun origin() -> Point { Point { x: 0 } }\nfun f(p: Point) { if p == «origin()»(Point { x: 0 })» { print(1) } }")},
	})
}

func TestNamesBeyondASCIIInUnreadCode(t *testing.T) {
	const library = "\n-- deps/web/index.xan --\nexport fun page() {}\nlet = "
	const main = "import \"pkg:web\"\nfun «f»ändern»() {}\nändern()"
	runAll(t, []scenario{
		{name: "as a word", words: rename("f=ändern"), says: []string{"W1502"}, archive: script(main + library + "ändern")},
	})
}
