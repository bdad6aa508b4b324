package view_test

import (
	"fmt"
	"slices"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/view"
	"ex/internal/synth"
)

const handles = `
-- chemical.mod --
module app
source "a.ch"
-- a.ch --
interface Closer {}
comptime if(def.windows) {
    struct Handle { var id : int }
} else {
    struct Handle { var fd : int }
}
impl Closer for Handle {}
`

func TestAnImplHasAMeaningForEachReceiver(t *testing.T) {
	all := extest.Load(t, handles, "--target", "linux").View()
	impls, err := all.Meanings(all.OwnFiles(), func(s *model.Symbol) bool { return s.Kind == model.Impl })
	var got []string
	for _, impl := range impls {
		got = append(got, fmt.Sprintf("line %d if %s", impl.Receiver().Span().Position().Line, impl.Condition))
	}
	if want := []string{"line 5 if not windows", "line 3 if windows"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and the error %v, want %q", got, err, want)
	}
}

func TestASymbolHasTheDeclarationsOfAllPlatforms(t *testing.T) {
	all := extest.Load(t, handles).View()
	found, err := all.Find("Handle")
	if err != nil {
		t.Fatal(err)
	}
	symbol, err := all.SymbolOf(found)
	if err != nil || len(symbol.Declarations) != 2 || !symbol.Condition.Always() {
		t.Errorf("got %v and the error %v", symbol, err)
	}
}

// A view searches for the first few symbols that it is asked about, and takes the rest from an index.
func TestIndexedUsesAreThoseOfASearch(t *testing.T) {
	describe := func(in *view.View, symbol *model.Symbol) (lines []string) {
		uses, err := in.Uses(symbol)
		if err != nil {
			t.Fatal(err)
		}
		for _, use := range uses {
			lines = append(lines, fmt.Sprint(use.File.Name, use.ID, use.Role, use.Implicit, use.Condition))
		}
		return lines
	}
	for seed := range uint64(3) {
		archive := synth.Conditional(seed)
		indexed := extest.Load(t, archive).View()
		symbols, err := indexed.Symbols(indexed.Files())
		if err != nil || len(symbols) < 16 {
			t.Fatalf("seed %d has %d symbols, and the error %v", seed, len(symbols), err)
		}
		var searched *view.View
		for index, symbol := range symbols {
			if index%8 == 0 {
				searched = extest.Load(t, archive).View()
			}
			same, _ := searched.Symbols(searched.Files())
			got := describe(indexed, symbol.Declarations[0].Symbol)
			if want := describe(searched, same[index].Declarations[0].Symbol); !slices.Equal(got, want) {
				t.Errorf("seed %d: the uses of %s are %q, want %q", seed, symbol.Declarations[0].Key(), got, want)
			}
		}
	}
}
