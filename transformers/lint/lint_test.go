package lint

import (
	"errors"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
)

const project = `
-- chemical.mod --
module demo
source "src"
source "mac.ch" if macos
-- src/a.ch --
func first(p : *int) : int { if(true) { return *p } return 0 }
-- src/b.ch --
func second(n : int) : bool { return n == n }
func broken() : int { return missing }
-- mac.ch --
func third(p : *int) : int { return *p }
`

func TestChoosingRulesAndFiles(t *testing.T) {
	const (
		inMac   = "mac.ch:1 W1906 `p` is dereferenced outside `unsafe`\n"
		literal = "a.ch:1 W1913 this condition is always true\n"
		inA     = "a.ch:1 W1906 `p` is dereferenced outside `unsafe`\n"
		inB     = "b.ch:1 W1908 `n == n` is always true\n"
	)
	for words, want := range map[string]string{
		"":                                inMac + inA + inB,
		"--enable all":                    inMac + literal + inA + inB,
		"--disable unsafe-dereference":    inB,
		"--disable all --enable W1908":    inB,
		"--only literal-condition,W1908":  literal + inB,
		"--enable all --disable W1906":    literal + inB,
		". src":                           inA + inB,
		". mac.ch src/b.ch --only W1906 ": inMac,
	} {
		result := extest.Run(t, New(), project, append(strings.Fields(words), "--target", "linux")...)
		if got := summary(result); got != want || result.Err != nil {
			t.Errorf("%s: got the error %v and\n%swant\n%s", words, result.Err, got, want)
		}
	}
}

func TestTheCommandLineWinsOverTheSettings(t *testing.T) {
	for _, c := range []struct {
		settings, words string
		isOn            bool
	}{
		{"disable = ['W1908']", "", false},
		{"disable = ['W1908']", "--enable fixed-condition", true},
		{"disable = ['W1908']", "--enable all", true},
		{"disable = ['W1908']", "--enable W1913", false},
		{"enable = ['W1908']", "--disable all", false},
		{"enable = ['W1908']\ndisable = ['all']", "", true},
	} {
		result := extest.Run(t, New(), project+"-- ex.toml --\n[tool.lint]\n"+c.settings+"\n", strings.Fields(c.words)...)
		if got := strings.Contains(summary(result), "W1908"); got != c.isOn || result.Err != nil {
			t.Errorf("%q with %q: the rule runs: %t; the error is %v", c.settings, c.words, got, result.Err)
		}
	}
}

const ownRules = manifest + `-- main.ch --
func twice(n : int) : int { return 0 }
func work(n : int) : int { return twice(n + 1) }
-- lints.toml --
[[rule]]
id = "inline"
pattern = "twice($A)"
rewrite = "$A * 2"
message = "multiply"

[[rule]]
id = "no-work"
pattern = "work($A)"
message = "never found"
`

// Otherwise --fix would remove the comments that allow the findings of the rule that is off.
func TestASharedCodeIsCheckedOnlyIfAllItsRulesRun(t *testing.T) {
	for words, want := range map[string]bool{"": true, "--disable inline": false} {
		tool := New()
		extest.Run(t, tool, ownRules, append(strings.Fields(words), "--rules", "lints.toml")...)
		if got := tool.Checks(codeOwnRule); got != want {
			t.Errorf("%q: got %t", words, got)
		}
	}
}

func TestAFixSaysWhatItWrites(t *testing.T) {
	found := findings(extest.Run(t, New(), ownRules, "--rules", "lints.toml"))
	if len(found) != 1 || found[0].Fixes[0] != "rewrite it as `(n + 1) * 2`" {
		t.Errorf("got %#v", found)
	}
}

func TestAMisspelledRuleIsPointedOut(t *testing.T) {
	const chemical = manifest + "-- main.ch --\nstruct Box { var size : int }\nfunc twice(n : int) {}\n"
	const script = "-- main.xan --\nfun main() {}\n"
	for _, c := range []struct{ program, rule, want string }{
		{chemical, "pattern = 'twice($A)'\nwhere = 'A: int'", ""},
		{chemical, "pattern = '$B.size = $_'\nwhere = 'B: Box'", ""},
		{chemical, "pattern = 'twise($$$_)'", "rule 1 can match nothing: no code has the name `twise`; did you mean `twice`?"},
		{chemical, "pattern = '$B.sise'", "`sise`"},
		{chemical, "pattern = 'twice($A)'\nwhere = 'A: Integer'", "`Integer`"},
		{chemical, "pattern = 'twice($A)'\ninside = 'thrice($_)'", "`thrice`"},
		{script, "pattern = 'print($A)'\nwhere = 'A: String'", ""},
		{script, "pattern = 'prnt($A)'", "did you mean `print`?"},
	} {
		rules := "-- lints.toml --\n[[rule]]\nmessage = 'no'\n" + c.rule + "\n"
		result := extest.Run(t, New(), c.program+rules, "--rules", "lints.toml")
		var messages []string
		for _, d := range result.Diagnostics {
			messages = append(messages, d.Message)
		}
		got := strings.Join(messages, "")
		if result.Err != nil || (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q and %v, want %q", c.rule, got, result.Err, c.want)
		}
	}
}

func TestOnlyTheNamedFilesAreChecked(t *testing.T) {
	if result := extest.Run(t, New(), project, ".", "src/a.ch"); result.Diagnostics.HasErrors() {
		t.Errorf("got %v, from a file that was not named", result.Diagnostics)
	}
	if result := extest.Run(t, New(), project, ".", "src/b.ch"); !result.Diagnostics.HasErrors() {
		t.Error("the error in the named file is not reported")
	}
}

func TestUsageErrors(t *testing.T) {
	rules := func(text string) string { return "-- lints.toml --\n[[rule]]\n" + text + "\n" }
	for _, c := range []struct{ files, words, want string }{
		{"", "--only droped-result", "did you mean dropped-result?"},
		{"", ". src/none.ch", "no source of its own at src/none.ch"},
		{"", "--rules none.toml", "cannot read the rules"},
		{rules(`pattern = "f()"`), "--rules lints.toml", "lints.toml, rule 1: a lint needs a message"},
		{rules(`rename = "a=b"`), "--rules lints.toml", "a lint needs a pattern"},
		{rules("pattern = 'f()'\nmessage = 'm'\ncode = 'W1901'"), "--rules lints.toml", "is not one of W9000"},
	} {
		err := extest.Run(t, New(), project+c.files, strings.Fields(c.words)...).Err
		if !errors.Is(err, compiler.ErrUsage) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want a usage error with %q", c.words, err, c.want)
		}
	}
}

func TestBrokenCodeHasNoFindingsAboutAbsence(t *testing.T) {
	result := extest.Run(t, New(), manifest+`-- main.ch --
func cut(n : int) : int {
    var total = 1
    return 1 + ) total + n
}
func whole(n : int) : bool { return n == n }
`)
	if got, want := summary(result), "main.ch:5 W1908 `n == n` is always true\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAFileOfTwoModulesIsJudgedInBoth(t *testing.T) {
	result := extest.Run(t, New(), `
-- chemical.mod --
module demo
import "./signed"
import "./unsigned"
-- shared.ch --
func is_negative(n : Count) : bool { return n < 0 }
func is_same(n : Count) : bool { return n == n }
-- signed/chemical.mod --
module signed
source "../shared.ch"
source "count.ch"
-- signed/count.ch --
type Count = int
-- unsigned/chemical.mod --
module unsigned
source "../shared.ch"
source "count.ch"
-- unsigned/count.ch --
type Count = uint
`)
	if got, want := summary(result), "shared.ch:2 W1908 `n == n` is always true\n"; got != want || result.Diagnostics.HasErrors() {
		t.Errorf("got %v, want\n%s", result.Diagnostics, want)
	}
}

func TestAdviceOnADeprecatedFunctionIsShown(t *testing.T) {
	result := extest.Run(t, New(), manifest+`-- main.ch --
@deprecated("call fresh")
func old() {}
/** @deprecated Call
 * fresh. */
func stale() {}
func use() { old(); stale() }
`)
	if found := findings(result); len(found) != 2 || found[0].Why != "call fresh" || found[1].Why != "Call fresh." {
		t.Errorf("got %#v", found)
	}
}

func TestARemovalLeavesNoStraySpace(t *testing.T) {
	const text = "func f(n : int) : int {\n    if(n > 1) { n = n\n        n++; n = n; n-- }\n    var unread = 1; return n\n}\n"
	const want = "func f(n : int) : int {\n    if(n > 1) {\n        n++; n-- }\n    return n\n}\n"
	if got := extest.Run(t, New(), manifest+"-- main.ch --\n"+text, "--fix").File(t, "main.ch"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestOwnRules(t *testing.T) {
	const text = `func log(n : int) {}
func trace(n : int) {}
func halt() {}
func work(n : int) {
    log(n + 1)
    log(2)
    comptime if(def.macos) { halt() }
}
`
	result := extest.Run(t, New(), manifest+"-- main.ch --\n"+text+`-- lints.toml --
[[rule]]
id = "no-log"
pattern = "log($X)"
rewrite = "trace($X)"
message = "trace $X, and do not log it"

[[rule]]
code = "E9001"
pattern = "halt()"
message = "never halt"
note = "It loses unsaved work."
`, "--rules", "lints.toml", "--target", "linux")
	want := `main.ch:5 W1912 trace n + 1, and do not log it (no-log)
main.ch:6 W1912 trace 2, and do not log it (no-log)
main.ch:7 E9001 never halt
`
	if got := summary(result); got != want || result.Err != nil {
		t.Fatalf("got the error %v and\n%swant\n%s", result.Err, got, want)
	}
	found := findings(result)
	if got := withSafeFixes(text, found[1:]); got != strings.Replace(text, "log(2)", "trace(2)", 1) {
		t.Errorf("the fix of the second match gives\n%s", got)
	}
	if found[2].Why != "It loses unsaved work." {
		t.Errorf("the reason is %q", found[2].Why)
	}
}
