package autofix_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/extest"
	"ex/compiler/syntax"
)

const header = "-- chemical.mod --\nmodule demo\nsource \"src\"\n-- src/main.ch --\n"

// fixing returns a transformer that reports each call for which mend gives edits.
func fixing(mend func(call syntax.Call) []edit.Edit) *compiler.Transformer {
	return &compiler.Transformer{Name: "fixing", Run: func(ctx *compiler.TransformerContext) error {
		fmt.Fprintln(ctx.Job().Stdout, "result")
		for _, file := range ctx.View().OwnFiles() {
			for call := range syntax.All[syntax.Call](file.Tree.Root()) {
				if edits := mend(call); edits != nil {
					ctx.Report(diag.New("W9001", call.Span(), "a call").FixWith("mend it", edits...))
				}
			}
		}
		return nil
	}}
}

// unwrapping replaces same(x) with x.
func unwrapping() *compiler.Transformer {
	return fixing(func(call syntax.Call) []edit.Edit {
		inner, found := strings.CutPrefix(call.Text(), "same(")
		if !found {
			return nil
		}
		return []edit.Edit{edit.Replace(call.Node, strings.TrimSuffix(inner, ")"))}
	})
}

const same = "func same(n : int) : int { return n }\n"

func TestOverlappingFixesTakeTurns(t *testing.T) {
	result := extest.Run(t, unwrapping(), header+same+"func f() : int { return same(same(same(1))) + same(2) }\n", "--fix")
	if got := result.File(t, "src/main.ch"); got != same+"func f() : int { return 1 + 2 }\n" || len(result.Diagnostics) > 0 || result.Err != nil {
		t.Errorf("got %s with %v and %v", got, result.Diagnostics, result.Err)
	}
	if result.Stdout != "result\n" || result.Stderr != "fixed 4 findings in 1 file\n" {
		t.Errorf("it prints %q and %q", result.Stdout, result.Stderr)
	}
}

func TestAWrongFixHoldsBackNoOther(t *testing.T) {
	wrong := fixing(func(call syntax.Call) []edit.Edit {
		if call.Text() == "same(0)" {
			return []edit.Edit{edit.Replace(call.Node, "missing")}
		}
		return []edit.Edit{edit.Replace(call.Node, "7")}
	})
	const body = "func f() : int {\n    comptime if(def.windows) { return same(0) }\n    return %s\n}\n"
	result := extest.Run(t, wrong, header+same+fmt.Sprintf(body, "same(1) + same(2) + same(3)"), "--fix", "--target", "linux")
	if got := result.File(t, "src/main.ch"); got != same+fmt.Sprintf(body, "7 + 7 + 7") || result.Err != nil {
		t.Errorf("got %s and %v", got, result.Err)
	}
	if d := result.Diagnostics; len(d) != 2 || d[0].Code != "W1803" || !strings.Contains(d[0].Why, "cannot find `missing`") {
		t.Errorf("got %v", d)
	}
}

func TestAFixThatLeavesItsFindingIsAppliedOnce(t *testing.T) {
	// Both calls have the same edit, which counts once.
	futile := fixing(func(call syntax.Call) []edit.Edit {
		return []edit.Edit{{Span: call.Tree.File.Span(0, 0), Text: "// note\n"}}
	})
	const code = same + "func f() : int { return same(1) + same(2) }\n"
	if got := extest.Run(t, futile, header+code, "--fix").File(t, "src/main.ch"); got != "// note\n"+code {
		t.Errorf("got %s", got)
	}
}

func TestNothingIsFixedInAnExcludedFileOrATargetThatDoesNotLoad(t *testing.T) {
	const code = same + "func f() : int { return same(1) }\n"
	excluded := extest.Run(t, unwrapping(), header+code+"-- ex.toml --\nexclude = ['main.ch']\n", "--fix")
	if excluded.File(t, "src/main.ch") != code || excluded.Err != nil {
		t.Errorf("an excluded file is changed, or %v", excluded.Err)
	}
	broken := extest.Run(t, unwrapping(), strings.Replace(header, "\nsource", "\nsource \"absent\"\nsource", 1)+code, "--fix")
	if broken.File(t, "src/main.ch") != code || !errors.Is(broken.Err, edit.ErrRefused) || !broken.Diagnostics.HasErrors() {
		t.Errorf("got %v and %v", broken.Err, broken.Diagnostics)
	}
}

func TestAFileThatCannotBeWrittenHoldsBackNoOther(t *testing.T) {
	dir := extest.Unpack(t, header+same+"func f() : int { return same(1) }\n")
	const locked = "func g() : int { return same(2) + same(3) }\n"
	wide := "\xFF\xFE" + strings.Join(strings.Split("func h() : int { return same(4) }\n", ""), "\x00") + "\x00"
	err := errors.Join(
		os.WriteFile(filepath.Join(dir, "src", "locked.ch"), []byte(locked), 0o400),
		os.WriteFile(filepath.Join(dir, "src", "wide.ch"), []byte(wide), 0o600),
	)
	if err != nil {
		t.Fatal(err)
	}
	result := extest.RunIn(t, unwrapping(), dir, "--fix")
	for name, want := range map[string]string{"main.ch": same + "func f() : int { return 1 }\n", "locked.ch": locked, "wide.ch": wide} {
		got := result.File(t, "src/"+name)
		if got != want {
			t.Errorf("%s is %q", name, got)
		}
	}
	warnings := slices.DeleteFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return d.Code != "W1803" })
	if result.Err != nil || len(warnings) != 2 {
		t.Fatalf("got %v and %v", result.Err, warnings)
	}
	if !strings.Contains(warnings[0].Message, "read-only") || !strings.Contains(warnings[1].Message, "UTF-16") {
		t.Errorf("got %v", warnings)
	}
}
