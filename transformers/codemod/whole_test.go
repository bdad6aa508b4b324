package codemod_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/transformers/codemod"
)

// withRules returns a rules file of rewrites, each given as its pattern and its replacement.
func withRules(pairs ...string) string {
	var text strings.Builder
	text.WriteString("-- rules.toml --\n")
	for index := 0; index < len(pairs); index += 2 {
		fmt.Fprintf(&text, "[[rule]]\npattern = '%s'\nrewrite = '%s'\n", pairs[index], pairs[index+1])
	}
	return text.String()
}

var fromFile = []string{"--rules", "rules.toml"}

func TestPlacesThatAreLeftWithoutWrite(t *testing.T) {
	double := rewrite("twice($X)", "$X + $X")
	result := extest.Run(t, codemod.New(), body("    var x = twice(a) + twice(next())"), double...)
	if result.Err != nil || !strings.Contains(result.Stdout, "+    var x = a + a") || !strings.Contains(messages(result), "W1501") {
		t.Errorf("the diff is\n%s\nand the run says %s", result.Stdout, messages(result))
	}
	onlySkipped := body("    var x = twice(next())")
	if err := extest.Run(t, codemod.New(), onlySkipped, append(double, "--check")...).Err; !errors.Is(err, compiler.ErrFindings) {
		t.Errorf("--check gives %v", err)
	}
	if err := extest.Run(t, codemod.New(), onlySkipped, append(double, "--check", "--partial")...).Err; err != nil {
		t.Errorf("--check --partial gives %v", err)
	}
}

func TestUsesFollowTheirDeclaration(t *testing.T) {
	const (
		calls      = "gap($A, $B)"
		swapped    = "gap($B, $A)"
		declared   = "func gap($A : int, $B : int) : int { $$$S }"
		redeclared = "func gap($B : int, $A : int) : int { $$$S }"
		gap        = "func gap(«lo : int, hi»hi : int, lo» : int) : int { return hi - lo }\n"
	)
	runAll(t, []scenario{
		{name: "calls first", words: fromFile, says: []string{"W1504"},
			archive: chemical(gap+"func f() : int { return gap(«1, 2»2, 1») }") + withRules(calls, swapped, declared, redeclared)},
		{name: "declaration first", words: fromFile, says: []string{"W1504"},
			archive: chemical(gap+"func f() : int { return gap(«gap(3, 4), 2»2, gap(4, 3)») }") + withRules(declared, redeclared, calls, swapped)},
		{name: "no rule for the calls", words: rewrite(declared, redeclared), says: []string{"main.ch:2:25: W1505"},
			archive: chemical(gap + "func f() : int { return gap(1, 2) }")},
		{name: "a rule for some calls", words: fromFile, says: []string{"main.ch:2:37: W1505"},
			archive: chemical(gap+"func f() : int { return gap(«0, 2»2, 0») + gap(1, 2) }") + withRules("gap(0, $B)", "gap($B, 0)", declared, redeclared)},
		{name: "as a value", words: fromFile, says: []string{"main.ch:2:20: W1505"},
			archive: chemical(gap+"func f() { var g = gap }") + withRules(calls, swapped, declared, redeclared)},
		{name: "a value whose type changes", says: []string{"main.ch:2:20: W1505"},
			words:   rewrite("func half(n : int) : int { $$$S }", "func half(n : u8) : int { $$$S }"),
			archive: chemical("func half(n : «int»u8») : int { return 1 }\nfunc f() { var g = half; half(1) }")},
		{name: "another body", words: rewrite("func one(n : int) : int { return 1 }", "func one(n : int) : int { return n }"),
			archive: chemical("func one(n : int) : int { return «1»n» }\nfunc f() { var g = one; one(1) }")},
		{name: "the interface of a method", says: []string{"main.xan:1:22: W1505"},
			words:   rewrite("struct Pen { fun to($A: Int, $B: Int) {} }", "struct Pen { fun to($B: Int, $A: Int) {} }"),
			archive: script("contract Mover { fun to(x: Int, y: Int) }\nstruct Pen { fun to(«x: Int, y»y: Int, x»: Int) {} }\nfun f() -> Mover { Pen {} }")},
		{name: "named arguments", says: []string{"W1504"}, words: rewrite("fun to($A: Int, $B: Int) {}", "fun to($B: Int, $A: Int) {}"),
			archive: script("fun to(«x: Int, y»y: Int, x»: Int) {}\nfun f() { to(x: 1, y: 2) }")},
	})
}

func TestOldErrors(t *testing.T) {
	const chain = "struct Item { func label(&self) : int { return 1 } }\nstruct Row { func head(&self) : Item { return Item {} } }\n"
	double := rewrite("twice($X)", "$X * 2")
	runAll(t, []scenario{
		{name: "beside a match", words: double, archive: body("    var x = «twice(a)»a * 2» + missing")},
		{name: "within a match", words: double, archive: body("    var x = «twice(missing)»missing * 2»")},
		{name: "at a match", words: double, archive: script("fun twice(n: Int) -> Int { n }\nfun f(a: Int) { let s: String = «twice(a)»a * 2» }")},
		{name: "one unknown name for another", words: rewrite("gone($X)", "absent($X)"), refused: true, says: []string{"E8201", "absent"},
			archive: body("    gone(a)")},
		{name: "a second error like the first", words: rewrite("var x = $X", "var x = $X + gone(7)"), refused: true, says: []string{"E8201"},
			archive: body("    var x = gone(2)")},
		{name: "an impl of an unknown interface", words: rename("Job::run=go"), says: []string{"main.ch:3:", "W1502"},
			archive: chemical("interface Job { func «run»go»(&self) }\nstruct Task {}\nimpl Jab for Task { func run(&self) {} }")},
		{name: "a rule at a time", words: rename("Row::first=head"), archive: chemical(chain + "func f(r : &Row) : int { return r.«first»head»().text() }")},
		{name: "a name behind an error", words: rename("Item::label=title"), says: []string{"main.ch:2:37: W1502"},
			archive: chemical("struct Item { func «label»title»(&self) : int { return 1 } }\nfunc f() : int { return   missing().label() }")},
		{name: "a name that does not resolve", words: double, says: []string{"b.ch:1:12: W1502"},
			archive: chemical("private func twice(x : int) : int { return x }\nfunc f() { var x = «twice(1)»1 * 2» }") + "-- src/b.ch --\nfunc g() { twice(2) }\n"},
		{name: "a name in broken syntax", words: rename("one=two"), says: []string{"main.ch:2:", "W1502"},
			archive: chemical("func «one»two»() {}\nfunc f() { var = = one() }")},
		{name: "a match in broken syntax", words: double, says: []string{"W1502", "syntax error"},
			archive: body("    var x = «twice(a)»a * 2»\n    var = = twice(b)")},
		{name: "broken syntax in EX Script", words: rename("one=two"), says: []string{"main.xan:2:", "W1502"},
			archive: script("fun «one»two»() {}\nfun f() { let = = one() }")},
		{name: "other broken syntax in EX Script", words: rename("one=two"), archive: script("fun «one»two»() {}\nfun f() { let = = 1 }")},
		{name: "a missing module", words: rename("one=two"), refused: true, says: []string{"absent"},
			archive: manifest + "import \"./absent\"\n-- src/main.ch --\nfunc one() {}\n"},
		{name: "a rule is applied once", words: rewrite("gone($A, $B)", "gone($B, $A)"), says: []string{"W1504"}, archive: body("    gone(«a, b»b, a»)")},
	})
}

func TestUnreadPartsOfALibrary(t *testing.T) {
	with := func(library, program string) string {
		return manifest + "import lib\n-- src/main.ch --\n" + program + "\n" +
			"-- libs/lib/chemical.mod --\nmodule lib\nsource \".\"\n-- libs/lib/a.ch --\n" + library + "\n"
	}
	const implementer = "struct Square {}\nimpl Shape for Square { func «area»size»(&self) {} }"
	runAll(t, []scenario{
		{name: "an interface", words: rename("Square::area=size"), says: []string{"W1502"},
			archive: with("public trait Shape { func area(&self) }", implementer)},
		{name: "a method", words: rename("Square::area=size"), says: []string{"W1502"},
			archive: with("public interface Shape { func other(&self) {}\nnewer func area(&self) }", implementer)},
		{name: "the new name", words: rename("mine=theirs"), says: []string{"W1502", "may come to mean"},
			archive: with("public fn theirs() {}", "func «mine»theirs»() {}\nfunc f() { theirs() }")},
	})
}
