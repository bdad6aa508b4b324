package codemod_test

import "testing"

func skipped(reason string) []string { return []string{"W1501", reason} }

func TestConversionsAreKept(t *testing.T) {
	const functions = `func kilo(x : i64) : i64 { return x * 1000 }
func low(x : int) : u8 { return x as u8 }
func flip(x : u8) : u8 { return ~x }
func times(a : u8, b : int) : int { return a * b }
func wide(x : i64) : i64 { return x }
func narrow(x : int) : int { return x }
func size(x : int) : int { return x }
func text(x : int) : *char { return "" }
func skip(p : *char) : *char { return p + 1 }
struct Name { @implicit @make func make(s : *char) {} }
func greet(n : Name) {}
func show(s : *char) {}
`
	in := func(code string) string {
		return chemical(functions + "func f(n : int, big : i64, b : u8, p : *char) {\n    " + code + "\n}")
	}
	kilo := rewrite("kilo($X)", "$X * 1000")
	runAll(t, []scenario{
		{name: "argument", words: kilo, archive: in("var x = «kilo(n)»(n as i64) * 1000»")},
		{name: "sum", words: kilo, archive: in("var x = «kilo(n + 1)»((n + 1) as i64) * 1000»")},
		{name: "nested", words: kilo, archive: in("var x = «kilo(kilo(n))»(n as i64) * 1000 * 1000»")},
		{name: "no conversion", words: kilo, archive: in("var x = «kilo(big)»big * 1000»")},
		{name: "literal", words: kilo, archive: in("var x = «kilo(3)»(3 as i64) * 1000»")},
		{name: "truncation", words: rewrite("narrow($X)", "wide($X) as int"), archive: in("var x = «narrow(big)»wide(big as int) as int»")},
		{name: "in a sequence", words: rewrite("narrow($$$XS)", "wide($$$XS)"), archive: in("«narrow(big)»wide(big as int)»")},
		{name: "a parameter that converts alike", words: rewrite("kilo($X)", "wide($X)"), archive: in("var x = «kilo»wide»(n)")},
		{name: "result", words: rewrite("low($X)", "$X & 255"), archive: in("var x = «low(n)»(n & 255) as u8»")},
		{name: "result that its place converts", words: rewrite("size($X)", "wide($X)"), archive: in("var x : int = «size»wide»(n)")},
		{name: "smaller result that its place refuses", words: rewrite("size($X)", "low($X)"), archive: in("var x : i64 = «size(n)»low(n) as int»")},
		{name: "result that is not used", words: rewrite("size($X)", "wide($X)"), archive: in("«size»wide»(n)")},
		{name: "result that C computes in int", words: rewrite("flip($X)", "~$X"), archive: in("var x = «flip(b)»(~b as u8)» == 0")},
		{name: "literal beside a small operand", words: rewrite("times($A, $B)", "$A * $B"), archive: in("var x = «times(b, 100)»b * (100 as int)»")},
		{name: "a type that the rule asks for", words: rewrite("size($X)", "$X as i64"), archive: in("var x = «size(n)»n as i64»")},
		{name: "a new narrowing", words: rewrite("wide($X)", "narrow($X)"), says: skipped("may not fit"), archive: in("wide(big)\n    «wide»narrow»(n)")},
		{name: "no cast", words: rewrite("size($X)", "text($X)"), says: skipped("from `int` to `*char`"), archive: in("var x = size(n)")},
		{name: "only the callee", words: rewrite("size", "wide"), says: skipped("from `int` to `i64`"), archive: in("var x = size(n)")},
		{name: "constructor", words: rewrite("greet($X)", "show($X)"), says: skipped("conversion of `p` to `Name`"), archive: in("greet(p)")},
		{name: "constructor written out", words: rewrite("greet($X)", "greet(Name($X))"), says: []string{"W1504"}, archive: in("greet(«p»Name(p)»)")},
		{name: "EX Script argument", words: rewrite("half($X)", "$X / 2"),
			archive: script("fun half(x: Float) -> Float { x / 2 }\nfun f(n: Int) { print(«half(n + 1)»(n + 1).toFloat() / 2», «half(1.5)»1.5 / 2») }")},
		{name: "EX Script result", words: rewrite("real($X)", "$X"),
			archive: script("fun real(x: Int) -> Float { x }\nfun f(n: Int) { print(«real(n)»n.toFloat()» / 2) }")},
		{name: "EX Script optional", words: rewrite("some($X)", "$X"), says: skipped("from `Int?` to `Int`"),
			archive: script("fun some(x: Int) -> Int? { x }\nfun f(n: Int) -> Int? {\n  let x = some(n)\n  «some(n)»n»\n}")},
	})
}

func TestArithmeticKeepsItsWidth(t *testing.T) {
	in := func(code string) string {
		return chemical("func up(a : int) : i64 { return 1 }\nfunc times(a : int, b : int) : i64 { return 1 }\nfunc mask(n : u64) : u64 { return 1 }\n" +
			"func show(text : *char, _ : any...) {}\nfunc f(n : int, k : u64) {\n    " + code + "\n}")
	}
	narrower := skipped("compute in `int`")
	runAll(t, []scenario{
		{name: "widened by its place", words: rewrite("up($N)", "$N * 1000000"), says: narrower, archive: in("var x : i64 = up(n)")},
		{name: "within", words: rewrite("up($N)", "($N * 1000000) | 1"), says: narrower, archive: in("var x = up(n)")},
		{name: "negation", words: rewrite("up($N)", "-$N"), says: narrower, archive: in(`show("", up(n))`)},
		{name: "literals", words: rewrite("times($A, $B)", "$A * $B"), says: narrower, archive: in(`show("", times(100000, 100000))` + "\n    var x : i64 = times(100000, 100000)")},
		{name: "shift", words: rewrite("mask($N)", "1 << $N"), says: narrower, archive: in("var x = mask(k)")},
		{name: "shift within", words: rewrite("mask($N)", "(1 << $N) - 1"), says: narrower, archive: in("var x = mask(k)")},
		{name: "variadic argument", words: rewrite("up($N)", "$N"), archive: in(`show("", «up(n)»n as i64»)`)},
		{name: "a cast operand", words: rewrite("up($N)", "($N as i64) * 1000000"), archive: in("var x = «up(n)»(n as i64) * 1000000»")},
	})
}

func TestNothingIsWrittenThatTheCompilerGetsWrong(t *testing.T) {
	in := func(code string) string {
		return chemical("struct P { var x : int }\nfunc mk(a : int) : P { return P { x : a } }\nfunc max(a : int, b : int) : int { return a }\n" +
			"func inc(p : *mut int) {}\nfunc f(n : int, p : *mut int) {\n    " + code + "\n}")
	}
	toIf := rewrite("max($A, $B)", "if($A > $B) $A else $B")
	runAll(t, []scenario{
		{name: "struct literal", words: rewrite("mk($A)", "P { x : $A }"), says: skipped("a member of a struct literal"),
			archive: in("var a = mk(2).x\n    var b = «mk(2)»P { x : 2 }»")},
		{name: "left operand", words: toIf, says: skipped("`if` as an operand"), archive: in("var a = max(n, 1) + 5\n    var b = «max(n, 1)»if(n > 1) n else 1»")},
		{name: "right operand", words: toIf, says: skipped("`if` as an operand"), archive: in("var a = 2 * max(n, 1)")},
		{name: "cast", words: toIf, says: skipped("`if` as an operand"), archive: in("var a = max(n, 1) as u8")},
		{name: "the code of a variable", words: rewrite("max($A, 0)", "$A + 1"), says: skipped("`if` as an operand"), archive: in("var a = max(if(n > 1) n else 1, 0)")},
		{name: "increment", words: rewrite("inc($P)", "(*$P)++"), says: skipped("after a dereference"), archive: in("inc(p)")},
	})
}

func TestCopiesAndMovesAreKept(t *testing.T) {
	in := func(code string) string {
		return chemical(`struct P {
    var x : int
    func bump(&mut self) : int { return 1 }
    func get(&self) : int { return 1 }
}
struct G {
    var n : int
    @delete func delete(&mut self) {}
}
func next(p : P) : int { return 1 }
func same(p : P) : P { return p }
func poke(p : &mut P) : int { return 1 }
func via(p : *mut P) : int { return 1 }
func use(g : G) : int { return 1 }
func take(g : G) : int { return 1 }
func f(q : *mut P) {
    var p = P { x : 1 }
    var g = G { n : 1 }
    ` + code + "\n}")
	}
	copied := skipped("passed as a copy")
	runAll(t, []scenario{
		{name: "receiver", words: rewrite("next($P)", "$P.bump()"), says: copied, archive: in("next(p)")},
		{name: "by its place", words: rewrite("same($P)", "$P"), says: copied, archive: in("same(p).bump()\n    «same(p)»p».get()")},
		{name: "field", words: rewrite("next($P)", "$P.x++"), says: copied, archive: in("next(p)")},
		{name: "borrowed", words: rewrite("next($P)", "poke(&mut $P)"), says: copied, archive: in("next(p)")},
		{name: "through a pointer", words: rewrite("via($P)", "$P.bump()"), archive: in("«via(q)»q.bump()»")},
		{name: "move", words: rewrite("use($G)", "$G.n"), says: skipped("no longer move `g`"), archive: in("var n = use(g)")},
		{name: "another move", words: rewrite("use($G)", "take($G)"), archive: in("var n = «use»take»(g)")},
	})
}

func TestGuardsAreKept(t *testing.T) {
	in := func(code string) string {
		return chemical("struct Link { var n : int }\nfunc both(a : bool, b : bool) : bool { return a }\nfunc pick(c : bool, a : int, b : int) : int { return a }\n" +
			"func drop(p : *int) {}\nfunc f(p : *int, l : *Link, v : Link, n : int) {\n    " + code + "\n}")
	}
	toCall := rewrite("$A && $B", "both($A, $B)")
	loses := skipped("out from under the condition")
	runAll(t, []scenario{
		{name: "dereference", words: toCall, says: loses, archive: in("var x = p != null && *p > 0")},
		{name: "member", words: toCall, says: loses, archive: in("var x = l != null && l.n > 0\n    var y = «n > 0 && v.n > 0»both(n > 0, v.n > 0)»")},
		{name: "element", words: toCall, says: loses, archive: in("var x = n < 3 && p[n] > 0")},
		{name: "division", words: toCall, says: loses, archive: in("var x = n != 0 && 9 % n > 0\n    var y = «n > 0 && n / 2 > 0»both(n > 0, n / 2 > 0)»")},
		{name: "the reverse", words: rewrite("both($A, $B)", "$A && $B"), says: skipped("under another condition"), archive: in("var x = both(n > 0, *p > 0)")},
		{name: "swap", words: rewrite("$A && $B", "$B && $A"), says: loses, archive: in("var x = p != null && *p > 0")},
		{name: "inverted", words: rewrite("$A && $B", "$A || $B"), says: loses, archive: in("var x = p != null && *p > 0")},
		{name: "behind another about the same code", words: rewrite("$I >= 0 && $I < $N && $B", "$I >= 0 && $B && $I < $N"), says: loses,
			archive: in("var x = n >= 0 && n < 3 && p[n] > 0")},
		{name: "dropped beside another", words: rewrite("$N >= 0 && $N != 0 && $B", "$N >= 0 && $B"), says: loses, archive: in("var x = n >= 0 && n != 0 && 9 / n > 1")},
		{name: "two rephrased as one", words: rewrite("$N >= 0 && $N != 0 && $B", "$N > -1 && $B"), says: loses, archive: in("var x = n >= 0 && n != 0 && 9 / n > 1")},
		{name: "inverted and mirrored", words: rewrite("$P != null && $B", "null == $P && $B"), says: loses, archive: in("var x = p != null && *p > 0")},
		{name: "inverted bound", words: rewrite("$I < $N && $B", "$N <= $I && $B"), says: loses, archive: in("var x = n < 3 && p[n] > 0")},
		{name: "mirrored", words: rewrite("$P != null && $B", "null != $P && $B"), archive: in("var x = «p != null»null != p» && *p > 0")},
		{name: "rephrased beside another", words: rewrite("$N < 9 && $N > 0 && $B", "$N < 9 && $N >= 1 && $B"), archive: in("var x = n < 9 && n «> 0»>= 1» && 9 / n > 1")},
		{name: "a mirrored test that the rule keeps", words: rewrite("if(null != $P) drop($P)", "if(null != $P) {}\ndrop($P)"), says: loses, archive: in("if(null != p) drop(p)")},
		{name: "De Morgan", words: rewrite("!($A && $B)", "!$A || !$B"), archive: in("var x = «!(p != null && *p > 0)»!(p != null) || !(*p > 0)»")},
		{name: "in the pattern", words: rewrite("$P != null && *$P > 0", "both($P != null, *$P > 0)"), says: loses, archive: in("var x = p != null && *p > 0")},
		{name: "branch", words: rewrite("if($C) $A else $B", "pick($C, $A, $B)"), says: loses, archive: in("var x = if(n != 0) 9 / n else 0")},
		{name: "statements", words: rewrite("if($C) { $$$S }", "$$$S"), says: loses, archive: in("if(p != null) { n = *p }")},
		{name: "early exit", words: rewrite("if($C) { $$$S }", "if(!$C) return\n$$$S"), archive: in("«if(n > 0) { n = *p }»if(!(n > 0)) return\n    n = *p»")},
		{name: "a test that the rule drops", words: rewrite("if($P != null) drop($P)", "drop($P)"), archive: in("«if(p != null) »»drop(p)")},
		{name: "EX Script element", words: rewrite("$A or $B", "either($A, $B)"), says: loses,
			archive: script("fun either(a: Int?, b: Int) -> Int { b }\nfun f(a: Int?, l: [Int]) { print(a or l[0], «a or 1»either(a, 1)») }")},
		{name: "EX Script chain", words: rewrite("$A?.put($B)", "store($A, $B)"), says: loses,
			archive: script("struct Box { fun put(n: Int) {} }\nfun store(b: Box?, n: Int) {}\nfun f(b: Box?, n: Int) { b?.put(1 / n) }")},
	})
}

func TestOrderUnderAConditionIsKept(t *testing.T) {
	in := func(code string) string {
		return script("fun a() -> Int { print(1); 1 }\nfun b() -> Int { print(2); 2 }\nfun less(x: Int, y: Int) -> Bool { x < y }\n" +
			"fun more(x: Int, y: Int) -> Bool { x > y }\nfun f(ok: Bool) { print(" + code + ") }")
	}
	swaps := skipped("evaluate `b()` before")
	runAll(t, []scenario{
		{name: "both", words: rewrite("$C && less($A, $B)", "$C && more($B, $A)"), says: swaps, archive: in("ok && less(a(), b())")},
		{name: "one", words: rewrite("print($A, $C && $B > 0)", "print($C && $B > 0, $A)"), says: swaps, archive: in("a(), ok && b() > 0")},
		{name: "in one branch", words: rewrite("if $C { less($A, $B) } else { false }", "if $C { more($B, $A) } else { false }"), says: swaps,
			archive: in("if ok { less(a(), b()) } else { false }")},
		{name: "alternative branches", words: rewrite("if !$C { $A } else { $B }", "if $C { $B } else { $A }"),
			archive: in("if «!ok { a() } else { b() }»ok { b() } else { a() }»")},
		{name: "alternative cases", words: rewrite("match $C { true => $A, false => $B }", "match $C { false => $B, true => $A }"),
			archive: in("match ok { «true => a(), false => b()»false => b(), true => a()» }")},
	})
}

func TestNoRecursionIsAdded(t *testing.T) {
	runAll(t, []scenario{
		{name: "method", words: rewrite("$S.size() == 0", "$S.empty()"), archive: chemical(`struct Pile {
    func size(&self) : int { return 1 }
    func empty(&self) : bool { return size() == 0 }
    func full(&self) : bool { return «self.size() == 0»self.empty()» }
}`)},
		{name: "constant", words: rewrite("3600", "HOUR"), archive: chemical("const HOUR = 3600\nfunc f() : int { return «3600»HOUR» }")},
		{name: "through another function", words: rewrite("same($X)", "twice($X)"), says: skipped("`twice`, which calls `part` again"),
			archive: chemical("func same(x : int) : int { return x }\nfunc part(x : int) : int { return same(x) }\nfunc twice(x : int) : int { return part(x) * 2 }")},
		{name: "recursion that was there", words: rewrite("down($N, 0)", "down($N, 1)"),
			archive: chemical("func down(n : int, by : int) : int { if(n < 1) return 0; return down(n - 1, «0»1») }")},
		{name: "EX Script", words: rewrite("$X * $X", "square($X)"),
			archive: script("fun square(n: Int) -> Int { n * n }\nfun f(n: Int) -> Int { «n * n»square(n)» }")},
		{name: "through a contract", words: rewrite("$S.size() == 0", "isEmpty($S)"), says: skipped("calls `empty` again"),
			archive: script("contract Sized { fun empty() -> Bool }\nfun isEmpty(s: Sized) -> Bool { s.empty() }\n" +
				"struct Pile {\n  fun size() -> Int { 1 }\n  fun empty() -> Bool { self.size() == 0 }\n}")},
	})
}

func TestIndirectRecursionIsNotAdded(t *testing.T) {
	const helper = "fun old(n: Int) -> Int { n * 2 }\nfun helper(n: Int) -> Int { old(n) }\n"
	const sizer = "contract Sizer { fun size(n: Int) -> Int }\nstruct S { fun size(n: Int) -> Int { helper(n) } }\nfun via(s: Sizer) -> Int { s.size(1) }\n"
	const callsHook = "\nfun fresh(n: Int) -> Int { hook(n) }"
	toFresh := rewrite("old($X)", "fresh($X)")
	loops := func(name, code string) scenario {
		return scenario{name: name, words: toFresh, says: skipped("calls `helper` again"), archive: script(helper + code)}
	}
	runAll(t, []scenario{
		loops("implementation", sizer+"fun fresh(n: Int) -> Int { via(S {}) }"),
		loops("override", "class A { fun size() -> Int { 1 } }\nclass B: A { override fun size() -> Int { helper(1) } }\n"+
			"fun via(a: A) -> Int { a.size() }\nfun fresh(n: Int) -> Int { via(B()) }"),
		loops("global", "let hook = (n: Int) => helper(n)"+callsHook),
		loops("assigned global", "let mut hook = (n: Int) => n\nfun setUp() { hook = helper }"+callsHook),
		loops("list", "let mut hooks: [(Int) -> Int] = []\nfun setUp() { hooks.push(helper) }\nfun fresh(n: Int) -> Int { hooks[0](n) }"),
		loops("field", "struct Button { let press: (Int) -> Int }\nlet button = Button { press: helper }\nfun fresh(n: Int) -> Int { button.press(n) }"),
		{name: "in the lambda", words: toFresh, says: skipped("calls `hook` again"),
			archive: script("fun old(n: Int) -> Int { n }\nlet hook = (n: Int) => old(n)" + callsHook)},
		{name: "a number that the function computed", words: toFresh,
			archive: script("fun old(n: Int) -> Int { n }\nlet mut last = 0\nfun helper() { last = «old»fresh»(1) }\nfun fresh(n: Int) -> Int { last }")},
		{name: "recursion that was there", words: toFresh, archive: script(sizer + "fun old(n: Int) -> Int { via(S {}) }\n" +
			"fun fresh(n: Int) -> Int { via(S {}) }\nfun helper(n: Int) -> Int { «old»fresh»(n) }")},
		{name: "through a library", words: toFresh, says: skipped("calls `helper` again"),
			archive: manifest + "import lib\n-- src/main.ch --\nfunc old(n : int) : int { return n }\nfunc helper(n : int) : int { return old(n) }\n" +
				"struct S {}\nimpl Sizer for S { func size(&self) : int { return helper(1) } }\nfunc fresh(n : int) : int { var s = S {}; return via(dyn<Sizer>(s)) }\n" +
				"-- libs/lib/chemical.mod --\nmodule lib\nsource \"src\"\n-- libs/lib/src/l.ch --\n" +
				"public interface Sizer { func size(&self) : int }\npublic func via(s : dyn Sizer) : int { return s.size() }\n"},
	})
}

func TestTheVersionIsKept(t *testing.T) {
	refused := func(feature, pattern, replacement string) scenario {
		return scenario{name: replacement, words: rewrite(pattern, replacement), refused: true, says: []string{"E8206", feature}, archive: body("    var x = twice(a)")}
	}
	runAll(t, []scenario{
		refused("`unsafe` as a value", "twice($X)", "unsafe(twice($X))"),
		refused("`unsafe` as a value", "twice($X)", "unsafe { twice($X) }"),
		refused("`unsafe` on a declaration", "func same($$$P) : int { $$$S }", "unsafe func same($$$P) : int { $$$S }"),
		refused("`async`", "func log($$$P) {}", "async func log($$$P) {}"),
		refused("tuples", "var x = $V", "var x = ($V, 1)"),
		refused("tuples", "func log($$$P) {}", "struct Pair(int, int)"),
		refused("effects", "func log($$$P) {}", "func log($$$P) : void [no_panic] {}"),
		refused("lifetimes", "func log($$$P) {}", "func <'a> log(x : int) {}"),
		refused("lifetimes", "func log($$$P) {}", "func log(x : &'a int) {}"),
		{name: "an older lifetime", words: rewrite("struct View {}", "struct View 'a {}"), archive: chemical("struct View «»'a »{}")},
		refused("`@volatile`", "func log($$$P) {}", "@volatile var ready = 1"),
		refused("slices", "func log($$$P) {}", "func log(x : &[int]) {}"),
		refused("format specifiers", "var x = $V", "var x = `${$V:08x}`"),
		{name: "a library has some", words: rewrite("one()", "unsafe(1)"),
			archive: manifest + "import lib\n-- src/main.ch --\nfunc f() : int { return «one()»unsafe(1)» }\n" +
				"-- libs/lib/chemical.mod --\nmodule lib\nsource \"src\"\n-- libs/lib/src/l.ch --\npublic func one() : int { return unsafe(1) }\n"},
	})
}

func TestMethodPatterns(t *testing.T) {
	const bag = "struct Bag {\n    var n : int\n    func size(&self) : int { return 1 }\n    func count(&self) : int { return 1 }\n    func put(&self, a : int, b : int) {}\n"
	toCount := rewrite("$S.size()", "$S.count()", "--where", "S: Bag")
	runAll(t, []scenario{
		{name: "implicit self", words: toCount, archive: chemical(bag + "    func f(&self) : int { return «size»self.count»() }\n}")},
		{name: "stays bare", words: rewrite("$S.put($A, 0)", "$S.put(0, $A)"), archive: chemical(bag + "    func f(&self) { put(«1, 0»0, 1») }\n}")},
		{name: "field", words: rewrite("$S.n + 1", "$S.size()", "--where", "S: Bag"), archive: chemical(bag + "    func f(&self) : int { return «n + 1»self.size()» }\n}")},
		{name: "bare and written", words: rewrite("$S.size() + $S.size()", "$S.count()"),
			archive: chemical(bag + "    func f(&self, b : &Bag) : int { return («size() + self.size()»self.count()») * (size() + b.size()) }\n}")},
		{name: "a function of that name", words: toCount, archive: chemical(bag + "}\nstruct Other { func f(&self) : int { return size() } }\nfunc size() : int { return 0 }")},
		{name: "derived", words: toCount, archive: chemical(bag + "}\nstruct Sack : Bag { func f(&self) : int { return «size»self.count»() } }\n" +
			"struct Tote : Sack {}\nfunc g(s : &Sack, t : *Tote) : int { return s.«size»count»() + t.«size»count»() }")},
		{name: "derived with its own", words: toCount,
			archive: chemical(bag + "}\nstruct Sack : Bag { func size(&self) : int { return 2 } }\nfunc g(s : &Sack) : int { return s.size() }")},
		{name: "derived that hides the new one", words: toCount, says: skipped("the `count` of `Sack`"),
			archive: chemical(bag + "}\nstruct Sack : Bag { func count(&self) : int { return 2 } }\nfunc g(s : &Sack) : int { return s.size() }")},
		{name: "EX Script", words: toCount, archive: script("class Bag {\n  fun size() -> Int { 1 }\n  fun count() -> Int { 1 }\n}\nclass Sack: Bag {}\n" +
			"fun f(s: Sack, b: Bag?) { print(s.«size»count»(), b?.«size»count»()) }")},
		{name: "no place for a chain", words: rewrite("$S.size()", "sizeOf($S)"), says: skipped("`?.`"),
			archive: script("class Bag { fun size() -> Int { 1 } }\nfun sizeOf(b: Bag?) -> Int { 0 }\nfun f(b: Bag?) { print(b?.size()) }")},
	})
}

func TestCommentsGoWithTheirCode(t *testing.T) {
	const more = "func sum(a : int, b : int) : int { return a }\n"
	swap := rewrite("add($A, $B)", "sum($B, $A)")
	in := func(code string) string { return body(code) + more }
	const one = "func one() : int { $$$S }"
	runAll(t, []scenario{
		{name: "before arguments", words: swap, archive: in("    «add(/* a */ 1, /* b */ 2)»sum(/* b */ 2, /* a */ 1)»")},
		{name: "after arguments", words: swap, archive: in("    «add(1 /* a */, 2)»sum(2, 1 /* a */)»")},
		{name: "ends of lines", words: swap, archive: in("    «add»sum»(\n        «1, // a»2, // b»\n        «2 // b»1 // a»\n    )")},
		{name: "own lines", words: swap, archive: in("    «add»sum»(\n        «// a\n        1,\n        2»2,\n        // a\n        1»\n    )")},
		{name: "one more argument", words: rewrite("add($A, $B)", "add3(0, $A, $B)"), archive: in("    «add(»add3(0, »/* a */ 1, /* b */ 2)")},
		{name: "dropped argument", words: rewrite("add($A, $B)", "same($B)"), archive: in("    «add(/* a */ 1, »same(»/* b */ 2)")},
		{name: "operands", words: rewrite("log($A + $B)", "add($B, $A)"), archive: in("    «log(1 /* a */ + 2 /* b */)»add(2 /* b */, 1 /* a */)»")},
		{name: "parameters", words: rewrite("func f($A : int, $B : int) {}", "func f($B : int, $A : int) {}"), says: []string{"W1504"},
			archive: chemical("func f(\n    «x : int, // across»y : int, // down»\n    «y : int // down»x : int // across»\n) {}")},
		{name: "deleted declaration", words: rewrite(one, ""),
			archive: chemical("var a = 1\n«\n/** One. */\nfunc one() : int {\n    // inside\n    return 1\n} // after\n»»\nvar b = 1")},
		{name: "declaration added before", words: rewrite(one, "func aid() {}\n"+one), says: []string{"W1504"},
			archive: chemical("«»func aid() {}\n»/** One. */\n@inline\npublic func one() : int { return 1 }")},
		{name: "declaration added after", words: rewrite(one, one+"\nfunc aid() {}"), says: []string{"W1504"},
			archive: chemical("/** One. */\npublic func one() : int { return 1 } // after«»\nfunc aid() {}»")},
		{name: "added before a new name", words: rewrite(one, "func aid() {}\nfunc uno() : int { $$$S }"),
			archive: chemical("«»func aid() {}\n»// One.\npublic func «one»uno»() : int { return 1 }")},
		{name: "swapped declarations", words: rewrite("func a() {}\nfunc b() {}", "func b() {}\nfunc a() {}"),
			archive: chemical("«// A.\npublic func a() {}\n// B.\nfunc b() {}»// B.\nfunc b() {}\n// A.\npublic func a() {}»")},
		{name: "deleted member", words: rewrite("struct S {\n    $$$A\n    func f() {}\n    $$$B\n}", "struct S {\n    $$$A\n    $$$B\n}"),
			archive: chemical("struct S {\n    var a : int // a\n«    // F.\n    func f() {}\n»»    // B.\n    var b : int\n}")},
		{name: "EX Script", words: rewrite("fun one() { $$$S }", "fun aid() {}\nfun one() { $$$S }"), says: []string{"W1504"},
			archive: script("«»fun aid() {}\n»/// One.\nexport fun one() { print(1) }")},
	})
}
