package exscript_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"ex/compiler/internal/exscript/std"
	"ex/compiler/model"
)

func manual(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../../../docs/ex-script.md")
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestExamplesOfTheManual(t *testing.T) {
	page := manual(t)
	examples := regexp.MustCompile("(?ms)^```(?:exscript|txtar)\n(.*?)^```$").FindAllStringSubmatch(page, -1)
	outputs := strings.Count(page, "\n```output\n") // a test of the runner compares them
	if len(examples) == 0 || 2*(len(examples)+outputs) != strings.Count(page, "\n```") {
		t.Fatalf("only %d of the examples were found", len(examples))
	}
	for _, example := range examples {
		title, _, _ := strings.Cut(example[1], "\n")
		t.Run(title, func(t *testing.T) { verify(t, example[1]) })
	}
}

func TestTheManualListsTheStandardLibrary(t *testing.T) {
	_, listed, _ := strings.Cut(manual(t), "## Standard library")
	for symbol := range load(t, importsOfTheStandardLibrary()).Analyze().Symbols() {
		inPrelude := symbol.File.Module.Name == "std."+std.Prelude
		wanted := symbol.Kind == model.Function || inPrelude && symbol.Kind == model.Method && symbol.Parent.Kind == model.Struct
		if wanted && symbol.IsPublic() && !strings.Contains(listed, "`"+symbol.Name+"`") && !strings.Contains(listed, "`"+symbol.Name+"(") {
			t.Errorf("the manual lacks %s", strings.Join(symbol.Path(), "."))
		}
	}
}
