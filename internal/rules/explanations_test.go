package rules

import (
	"cmp"
	"go/ast"
	"go/types"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/internal/explain"
	"ex/transformers/lint"
)

func TestEveryCodeIsDeclaredOnceAndExplained(t *testing.T) {
	declared := map[string]string{}
	for _, file := range goFiles(t) {
		if !within(file.folder(), "compiler", "transformers", "runner", "internal/autofix", "internal/report") {
			continue
		}
		for code := range codeConstants(file) {
			if other, twice := declared[code]; twice {
				t.Errorf("%s is declared in %s and in %s", code, other, file.path)
			}
			declared[code] = file.path
			if _, found := explain.Find(code); !found {
				t.Errorf("%s, of %s, has no explanation", code, file.path)
			}
		}
	}
	for _, code := range explain.Codes() {
		if declared[code] == "" {
			t.Errorf("%s has an explanation, and no constant", code)
		}
		if e, _ := explain.Find(code); e.Title == "" || e.Why == "" || len(e.Fixes) == 0 {
			t.Errorf("the explanation of %s lacks a title, a reason or a list of fixes", code)
		}
	}
}

func codeConstants(file goFile) iter.Seq[string] {
	return func(yield func(string) bool) {
		for node := range ast.Preorder(file.File) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || spec.Type == nil || strings.TrimPrefix(types.ExprString(spec.Type), "diag.") != "Code" {
				continue
			}
			for _, value := range spec.Values {
				if text, err := strconv.Unquote(types.ExprString(value)); err == nil && !yield(text) {
					return
				}
			}
		}
	}
}

// An `error` example gets the code that it explains. An `ok` example gets neither that, nor any error.
func TestExamplesOfExplanations(t *testing.T) {
	headers := map[string]string{
		"chemical": "-- chemical.mod --\nmodule example\nsource \"main.ch\"\n-- main.ch --\n",
		"exscript": "-- main.xan --\n",
		"txtar":    "",
	}
	fence := regexp.MustCompile("(?ms)^```(\\w+) (\\w+)\n(.*?)^```$")
	for _, code := range explain.Codes() {
		explanation, _ := explain.Find(code)
		for _, example := range fence.FindAllStringSubmatch(explanation.Details, -1) {
			language, verdict, text := example[1], example[2], example[3]
			t.Run(code+"/"+verdict, func(t *testing.T) {
				header, known := headers[language]
				if !known || verdict != "ok" && verdict != "error" {
					t.Fatalf("the fence %q is of no known sort", language+" "+verdict)
				}
				ctx := extest.Load(t, header+text, "--offline", "--target", "linux-x86_64")
				ctx.Analyze()
				if strings.HasPrefix(code, "W19") {
					linter := lint.New()
					if err := cmp.Or(linter.Flags.Set("enable", "all"), linter.Run(ctx)); err != nil {
						t.Fatal(err)
					}
				}
				got := ctx.Diagnostics()
				has := slices.ContainsFunc(got, func(d diag.Diagnostic) bool { return d.Code == diag.Code(code) })
				if has != (verdict == "error") || verdict == "ok" && got.HasErrors() {
					t.Errorf("got %v from\n%s", got, text)
				}
			})
		}
	}
}
