package codemod_test

import (
	"strings"
	"testing"
)

const prelude = `func twice(x : int) : int { return x * 2 }
func same(x : int) : int { return x }
func add(a : int, b : int) : int { return a + b }
func add3(a : int, b : int, c : int) : int { return a + b + c }
func next() : int { return 1 }
func log(x : int) {}
`

func body(code string) string {
	return chemical(prelude + "func run(a : int, b : int) : int {\n" + code + "\n    return 0\n}")
}

func TestPrecedence(t *testing.T) {
	double := rewrite("twice($X)", "$X * 2")
	runAll(t, []scenario{
		{name: "argument", words: double, archive: body("    var x = «twice(a + b)»(a + b) * 2»")},
		{name: "result", words: double, archive: body("    var x = 10 / «twice(a)»(a * 2)»")},
		{name: "neither", words: double, archive: body("    var x = «twice(a)»a * 2» + «twice(b)»b * 2»")},
		{name: "under a prefix", words: double, archive: body("    var x = -«twice(a)»(a * 2)»")},
		{name: "bare variable", words: rewrite("same($X)", "$X"), archive: body("    var x = «same(a + b)»(a + b)» * «same(b)»b»")},
		{name: "prefixes that fuse", words: rewrite("same($X)", "$X"), archive: body("    var x = a-«same(-b)»(-b)»")},
		{name: "parentheses of the old place", words: rewrite("$X * 3", "same($X)"), archive: body("    var x = «(a + b) * 3»same(a + b)»")},
		{name: "parentheses in the code", words: rewrite("same($A + $B)", "add($A, $B)"), archive: body("    var x = «same((a + b))»add(a, b)»")},
		{name: "another operator", words: rewrite("$A - $B", "$A * $B"), archive: body("    var x = «a + 1 - b»(a + 1) * b»")},
	})
}

func TestNestedMatches(t *testing.T) {
	runAll(t, []scenario{
		{name: "inside and out", words: rewrite("twice($X)", "$X * 2"), archive: body("    var x = «twice(twice(a))»a * 2 * 2»")},
		{name: "deeper", words: rewrite("twice($X)", "2 * $X"), archive: body("    var x = «twice(twice(1 + twice(a)))»2 * (2 * (1 + 2 * a))»")},
		{name: "output that matches", says: []string{"W1504"}, words: rewrite("twice($X)", "twice(twice($X))"), archive: body("    var x = «twice(a)»twice(twice(a))»")},
		{name: "overlapping", words: rewrite("same(same($X))", "twice($X)"), archive: body("    var x = «same(same(same(a)))»twice(same(a))»")},
		{name: "chain", words: rewrite("$A - $B", "add($A, -$B)"), archive: body("    var x = «a - b - 1»add(add(a, -b), -1)»")},
	})
}

func TestVariables(t *testing.T) {
	runAll(t, []scenario{
		{name: "repeated", words: rewrite("add($X, $X)", "twice($X)"), archive: body("    var x = «add(a + 1, a+1)»twice(a + 1)» + add(a, b)")},
		{name: "anonymous", words: rewrite("add3($_, $X, $_)", "$X"), archive: body("    var x = «add3(1, a, 2)»a»")},
		{name: "sequence", words: rewrite("add($$$XS)", "add3($$$XS, 0)"), archive: body("    var x = «add(a,  b)»add3(a,  b, 0)»")},
		{name: "empty sequence", words: rewrite("next($$$XS)", "same($$$XS, 0)"), archive: body("    var x = «next()»same(0)»")},
		{name: "sequence in the middle", words: rewrite("add3($$$A, 0, $$$B)", "add($$$A, $$$B)"),
			archive: body("    var x = «add3(0, a, b)»add(a, b)» + «add3(a, 0, b)»add(a, b)» + «add3(a, b, 0)»add(a, b)»")},
		{name: "statements", words: rewrite("var $T = $V; log($T)", "log($V)"),
			archive: body("    «var t = a + 1\n    log(t)»log(a + 1)»\n    var u = 2\n    log(a)")},
		{name: "type", words: rewrite("*mut $T", "*$T"), archive: chemical("func read(p : «*mut int»*int», q : *int) : int { return *p }")},
		{name: "declaration", words: rewrite("func $F($$$P) : int { $$$B }", "func $F($$$P) : long { $$$B }"),
			archive: chemical("@inline\npublic func one(a : int) : «int»long» {\n    return 1 // one\n}\nfunc two() {}")},
		{name: "declaration that gains a part", says: []string{"W1504"}, words: rewrite("func $F() { $$$B }", "@inline func $F() { $$$B }"),
			archive: chemical("«public»@inline public» func one() {\n    var x = 1 // one\n}")},
		{name: "deletion", words: rewrite("log($_)", ""), archive: body("«    log(a);\n»»    if(a > 1) «log(b)»{ }»\n    var x = 1")},
		{name: "statements for a branch", says: []string{"W1504"}, words: rewrite("log($X)", "log(0); log($X)"), archive: body("    if(a > 1) «log(b)»{ log(0); log(b) }»")},
		{name: "dangling else", says: []string{"W1504"}, words: rewrite("log($X)", "if($X > 0) log($X)"), archive: body("    if(a > 1) «log(b)»{ if(b > 0) log(b) }» else next()")},
		{name: "statements for a value", words: rewrite("next()", "log(0); next()"), archive: body("    var x = next()"), says: []string{"W1501", "gives statements"}},
	})
}

func TestComments(t *testing.T) {
	double := rewrite("twice($X)", "$X * 2")
	runAll(t, []scenario{
		{name: "in a variable", words: double, archive: body("    var x = «twice(a /* why */ * b)»a /* why */ * b * 2»")},
		{name: "beside a variable", words: double, archive: body("    var x = «twice(/* first */ a /* last */)»/* first */ a /* last */ * 2»")},
		{name: "elsewhere", words: double, archive: body("    var x = «twice /* why */ (a)»a * 2 /* why */»")},
		{name: "line comment", words: double, archive: body("    «»// why\n    »var x = 1 + «twice( // why\n        a\n    )»a * 2» + 3")},
		{name: "same shape", words: rewrite("add($A, $B)", "add3($A, $B, 0)"), archive: body("    var x = «add»add3»(\n        a, // first\n        b«», 0»\n    )")},
		{name: "in a deleted statement", words: rewrite("log($_)", ""), archive: body("«    // above\n    log(a /* why */) // after\n»»    next()")},
		{name: "in the rewrite", words: rewrite("twice($X)", "$X * 2 // doubled"), archive: body("    «»// doubled\n    »var x = «twice(a)»a * 2» + 1")},
		{name: "with their branch", says: []string{"W1504"}, words: rewrite("if($C) { $$$A } else { $$$B }", "if(!$C) { $$$B } else { $$$A }"),
			archive: body("    if(«a > 1»!(a > 1)») {\n        «// big\n        log(a);»log(b) // small»\n    } else {\n        «log(b) // small»// big\n        log(a);»\n    }")},
		{name: "around statements", words: rewrite("if(true) { $$$B }", "$$$B"),
			archive: body("    «if(true) {\n        // first\n        log(a)\n        log(b) // last\n    }»// first\n    log(a)\n    log(b) // last»")},
	})
}

func TestEvaluation(t *testing.T) {
	runAll(t, []scenario{
		{name: "repeat", words: rewrite("twice($X)", "$X + $X"), says: []string{"main.ch:8:13: W1501", "repeat `next()`"},
			archive: body("    var x = twice(next())\n    var y = «twice(a)»a + a»")},
		{name: "drop", words: rewrite("add($A, $_)", "$A"), says: []string{"W1501", "drop `b++`"}, archive: body("    var x = add(a, b++) + «add(next(), b)»next()»")},
		{name: "merge", words: rewrite("$X + $X", "$X * 2"), says: []string{"W1501", "drop one evaluation"}, archive: body("    var x = next() + next()")},
		{name: "reorder", words: rewrite("add($A, $B)", "add($B, $A)"), says: []string{"W1501", "evaluate `same(a)` before `next()`"},
			archive: body("    var x = add(next(), same(a)) + add(«a, b»b, a»)")},
		{name: "read that a call may change", words: rewrite("add($A, $B)", "add($B, $A)"), says: []string{"main.ch:9:5: W1501", "main.ch:10:5: W1501", "main.ch:11:5: W1501"},
			archive: chemical(prelude + "var g = 1\nfunc f(a : int, p : *int) {\n    add(g, next())\n    add(a++, a)\n    add(next(), *p)\n    add(«a, same(a)»same(a), a»)\n    add(«g, 1»1, g»)\n}")},
		{name: "second read after a call", words: rewrite("add($A, $B)", "$A + $B + $A"), says: []string{"W1501", "evaluate `next()` before `g`"},
			archive: chemical(prelude + "var g = 1\nfunc f(a : int) : int { return add(g, next()) * «add(a, next())»(a + next() + a)» }")},
		{name: "guard", words: rewrite("add($A, $B) > 0", "$A > 0 || $B > 0"), says: []string{"W1501", "whether and how often"}, archive: body("    var x = add(a, next()) > 0")},
		{name: "inside a skipped match", words: rewrite("twice($X)", "$X + $X"), says: []string{"W1501", "repeat"}, archive: body("    var x = twice(«twice(a)»a + a»)")},
	})
}

func TestLayout(t *testing.T) {
	guard := rewrite("log($X)", "if($X > 0) {\n    log($X)\n}")
	nested := "    while(a > 0) {\n        «log(a)»if(a > 0) {\n            log(a)\n        }»\n    }"
	runAll(t, []scenario{
		{name: "indentation", says: []string{"W1504"}, words: guard, archive: body(nested)},
		{name: "tabs", says: []string{"W1504"}, words: guard, archive: body(strings.ReplaceAll(nested, "    ", "\t"))},
		{name: "line ends", says: []string{"W1504"}, words: guard, archive: manifest + "-- src/main.ch --\n" + strings.ReplaceAll(prelude+"func run(a : int) {\n"+nested+"\n}\n", "\n", "\r\n")},
		{name: "lines for a branch", says: []string{"W1504"}, words: rewrite("log($X)", "log(0)\nlog($X)"), archive: body("    if(a > 1) «log(b)»{\n        log(0)\n        log(b)\n    }»")},
		{name: "moved lines", says: []string{"W1504"}, words: rewrite("log($X)", "unsafe {\n    log($X)\n}"),
			archive: body("    «log(add(\n        a,\n        b\n    ))»unsafe {\n        log(add(\n            a,\n            b\n        ))\n    }»")},
		{name: "break after an operator", words: rewrite("same($X)", "$X"), archive: body("    var x = «same(a -\n        b)»a -\n        b»")},
		{name: "break after return", words: rewrite("same($X)", "$X"), archive: chemical(prelude + "func f(a : int) : int {\n    return «same(\n        a)»a»\n}")},
	})
}

func TestNames(t *testing.T) {
	const math = "namespace math {\n    public func max(a : int, b : int) : int { return a }\n    public func top(a : int, b : int) : int { return a }\n}\n"
	const boxes = "struct Box {\n    var n : int\n    func size(&self) : int { return n }\n    func empty(&self) : bool { return n < 1 }\n}\n" +
		"struct Bag {\n    var n : int\n    func size(&self) : int { return n }\n}\n"
	runAll(t, []scenario{
		{name: "by meaning", words: rewrite("math::max($A, $B)", "math::top($A, $B)"), archive: chemical(math+
			"func f() : int { return math«::max»::top»(1, 2) + «math.max»math::top»(1, 2) }") +
			"-- src/b.ch --\nusing namespace math;\nfunc g() : int { return «max»math::top»(1, 2) }\n" +
			"-- src/c.ch --\nprivate func max(a : int, b : int) : int { return b }\nfunc h() : int { return max(1, 2) }\n"},
		{name: "look-alikes", words: rewrite("twice($X)", "$X * 2"), archive: chemical(prelude +
			"struct S {\n    func twice(&self, x : int) : int { return x }\n    func four(&self) : int { return twice(2) }\n}\n" +
			"// twice(1)\nfunc f(s : &S) : int {\n    var text = \"twice(1)\"\n    return s.twice(1) + «twice(1)»1 * 2»\n}")},
		{name: "where", words: rewrite("$S.size() == 0", "$S.empty()", "--where", "S: Box"), archive: chemical(boxes +
			"type Crate = Box\nfunc f(a : Box, b : &Bag, c : *Box, d : &Crate) : bool {\n    return «a.size() == 0»a.empty()» && b.size() == 0 && «c.size() == 0»c.empty()» && «d.size() == 0»d.empty()»\n}")},
		{name: "where with arguments", words: rewrite("$V.item", "0", "--where", "V: Cell<int>"),
			archive: chemical("struct Cell<T> { var item : T }\nfunc f(a : Cell<int>, b : Cell<long>) : long { return «a.item»0» + b.item }")},
		{name: "ambiguous", words: rewrite("max($A, $B)", "$A"), refused: true, says: []string{"math::max", "other::max"},
			archive: chemical(math + "namespace other { public func max(a : int, b : int) : int { return b } }")},
		{name: "qualified against capture", words: rewrite("same($X)", "top($X, 0)"), archive: chemical(prelude + math +
			"using namespace math;\nfunc f(top : int) : int { return «same(top)»math::top(top, 0)» }\nfunc g() : int { return «same(1)»top(1, 0)» }")},
		{name: "skipped for capture", words: rewrite("same($X)", "twice($X)"), says: []string{"W1501", "the parameter `twice` hides `twice`", "main.ch:7:8: it is declared here"},
			archive: chemical(prelude + "func f(twice : int) : int { return same(twice) }\nfunc g() : int { return «same»twice»(1) }")},
		{name: "hidden namespace", words: rewrite("same($X)", "math::top($X, 0)"), says: []string{"W1501", "`math` hides `math::top`"},
			archive: chemical(prelude + math + "func f(math : int) : int { return same(math) }")},
		{name: "code captured by the rewrite", words: rewrite("log($X)", "var limit = 1; log($X + limit)"), refused: true, says: []string{"E8202"},
			archive: chemical(prelude + "var limit = 5\nfunc f() { log(limit) }")},
		{name: "new error", words: rewrite("twice($X)", "thrice($X)"), refused: true, says: []string{"E8201", "thrice"}, archive: body("    var x = twice(a)")},
	})
}

func TestRewriteEverywhere(t *testing.T) {
	double := rewrite("twice($X)", "$X * 2", "--target", "linux-x86_64")
	runAll(t, []scenario{
		{name: "other platforms", words: double, archive: manifest + "source \"win\" if windows\n-- src/main.ch --\n" + prelude +
			"func f() : int {\n    comptime if(def.macos) { return «twice(1)»1 * 2» } else { return «twice(2)»2 * 2» }\n}\n" +
			"-- win/w.ch --\nfunc w() : int { return «twice(3)»3 * 2» }\n"},
		{name: "unreached", words: double, says: []string{"main.ch:7:47: W1502", "old/o.ch:1:25: W1502"},
			archive: chemical(prelude+"func f() : int { comptime if(false) { return  twice(1) } else { return 0 } }") + "-- old/o.ch --\nfunc o() : int { return twice(3) }\n"},
		{name: "error on another platform", words: rewrite("twice($X)", "here($X)", "--target", "linux-x86_64"), refused: true, says: []string{"cause an error for windows"},
			archive: manifest + "source \"nix\" if !windows\nsource \"win\" if windows\n-- src/main.ch --\n" + prelude + "func f() : int { return twice(1) }\n" +
				"-- nix/n.ch --\nfunc here(x : int) : int { return x }\n-- win/w.ch --\nfunc w() {}\n"},
		{name: "old error on another platform", words: double,
			archive: manifest + "source \"win\" if windows\n-- src/main.ch --\n" + prelude + "-- win/w.ch --\nfunc w() : int { return «twice(3)»3 * 2» + missing }\n"},
		{name: "a skip is told despite old errors", words: rewrite("twice($X)", "$X + $X", "--target", "linux-x86_64"), says: []string{"W1501"},
			archive: manifest + "source \"win\" if windows\n-- src/main.ch --\n" + prelude + "func f() : int { return twice(next()) + «twice(1)»(1 + 1)» }\n" +
				"-- win/w.ch --\nfunc w() : int { return missing }\n"},
		{name: "libraries stay", words: double, archive: manifest + "import lib\n-- src/main.ch --\nfunc f() : int { return «twice(1)»1 * 2» }\n" +
			"-- libs/lib/chemical.mod --\nmodule lib\nsource \"src\"\n-- libs/lib/src/l.ch --\npublic func twice(x : int) : int { return x + x }\nfunc g() : int { return twice(1) }\n"},
	})
}

func TestBadRules(t *testing.T) {
	bad := func(says string, words ...string) scenario {
		return scenario{name: says, words: words, archive: body(""), refused: true, says: []string{says}}
	}
	runAll(t, []scenario{
		bad("needs --rename, --pattern or --rules"),
		bad("needs a pattern", "--rewrite", "1"),
		bad("--write needs --rewrite", "--pattern", "twice($X)"),
		bad("the pattern does not parse at column 9", rewrite("twice($X", "1")...),
		bad("the rewrite does not parse", rewrite("twice($X)", "1 +")...),
		bad("the pattern is empty", rewrite(" ", "1")...),
		bad("matches everything", rewrite("$X", "1")...),
		bad("uses $Y", rewrite("twice($X)", "$Y")...),
		bad("cannot use $_", rewrite("twice($_)", "$_")...),
		bad("can stand only among", rewrite("1 + $$$X", "1")...),
		bad("names no variable", rewrite("twice($X)", "$X", "--where", "Y: int")...),
		bad("is not of the form `X: Type`", rewrite("twice($X)", "$X", "--where", "X")...),
		bad("over the size limit", rewrite(strings.Repeat("a+", 9000)+"a", "1")...),
		bad("OLD=NEW", rename("twice")...),
		bad("is not a name", rename("twice=2x")...),
		bad("did you mean", rename("twise=double_it")...),
		bad("exclude each other", rename("twice=double_it", "--check")...),
		bad("cannot read the rules", "--rules", "none.toml"),
	})
}
