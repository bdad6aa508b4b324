package compiler_test

import (
	"testing"

	"ex/compiler/extest"
	"ex/compiler/internal/codeline"
)

func TestCommentedOutCodeIsThatOfTheLanguage(t *testing.T) {
	chemical := extest.Load(t, "-- chemical.mod --\nmodule demo\n").Language()
	script := extest.Load(t, "-- main.xan --\n").Language()
	for _, c := range []struct {
		line                 string
		inChemical, inScript bool
	}{
		{"public func stop(now : bool)", true, false},
		{"const limit : the most that fits", true, false},
		{"using namespace std", true, false},
		{"#define LIMIT 4", true, false},
		{"export fun stop(now: Bool)", false, true},
		{"let mut count = 0", false, true},
		{"let n = the number of rows", false, true},
		{"type Id = Int", true, true},
		{"pump.stop();", true, true},
		{"type of the result", false, false},
		{"import the rows first", false, false},
		{"", false, false},
	} {
		if got := chemical.(codeline.Recognizer).LooksLikeCode(c.line); got != c.inChemical {
			t.Errorf("%q is code in Chemical: %v", c.line, got)
		}
		if got := script.(codeline.Recognizer).LooksLikeCode(c.line); got != c.inScript {
			t.Errorf("%q is code in EX Script: %v", c.line, got)
		}
	}
}

func TestLinkage(t *testing.T) {
	type linkage struct{ isEntryPoint, isMain, isExternal bool }
	for archive, want := range map[string][]linkage{
		`-- chemical.mod --
module demo
source "a.ch"
-- a.ch --
func main() : int { return 0 }
func defined_elsewhere()
@no_mangle func exported() {}
func plain() {}
`: {{true, true, false}, {false, false, true}, {true, false, false}, {}},
		`-- main.xan --
fun main() {}
extern fun now() -> Int
test "main" {}
export fun plain() {}
`: {{true, true, false}, {false, false, true}, {true, false, false}, {}},
	} {
		program := extest.Load(t, archive).Analyze()
		language := program.Language
		symbols := program.FilesOf(program.Modules[len(program.Modules)-1])[0].Symbols
		if len(symbols) != len(want) {
			t.Fatalf("%s has %d symbols, want %d", language.Name(), len(symbols), len(want))
		}
		for index, symbol := range symbols {
			got := linkage{language.IsEntryPoint(symbol), language.IsMain(symbol), language.IsExternal(symbol)}
			if got != want[index] {
				t.Errorf("the %s %s in %s: got %+v, want %+v", symbol.Kind, symbol.Name, language.Name(), got, want[index])
			}
		}
	}
}
