package model_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/model"
)

// keysOf returns the key of each symbol of a one-module program, by a description that ignores where it stands.
func keysOf(t *testing.T, files string, words ...string) map[model.Key]string {
	t.Helper()
	ctx := extest.Load(t, "-- chemical.mod --\nmodule app\nsource \".\"\n"+files, words...)
	keys := map[model.Key]string{}
	for symbol := range ctx.Analyze().Symbols() {
		for _, each := range append([]*model.Symbol{symbol}, symbol.Params()...) {
			description := each.Kind.String() + " " + ctx.Analyze().QualifiedName(each)
			if other, taken := keys[each.Key()]; taken {
				t.Errorf("%s and %s share the key %s", other, description, each.Key())
			}
			keys[each.Key()] = description
		}
	}
	if found := ctx.Diagnostics(); found.HasErrors() {
		t.Fatal(found)
	}
	return keys
}

func TestKeysTellSymbolsApartAndSurviveReordering(t *testing.T) {
	const (
		first   = "@make func make(x : int) { return Point { x : x } }\n"
		second  = "@make func make(x : int, y : int) { return Point { x : x + y } }\n"
		shapes  = "interface Flat { func size(&self) : int }\ninterface Deep { func size(&self) : int }\n"
		flat    = "impl Flat for Point { func size(&self) : int { return 1 } }\n"
		deep    = "impl Deep for Point { func size(&self) : int { return 2 } }\n"
		private = "private func helper() {}\n"
		others  = "struct Line { var from : int }\nfunc (l : &Line) twice() {}\nfunc (p : &Point) twice() {}\nfunc twice() {}\n"
	)
	before := keysOf(t, "-- a.ch --\nstruct Point { var x : int\n"+first+second+"}\n"+shapes+flat+deep+private+"-- b.ch --\n"+private+others)
	after := keysOf(t, "-- a.ch --\n\n"+others+private+"-- b.ch --\n"+deep+flat+shapes+private+"struct Point {\n"+second+first+"var x : int }\n")
	if len(before) < 25 || !maps.Equal(before, after) {
		t.Errorf("the keys were\n%v\nand are\n%v", slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after)))
	}
}

func TestStandInsShareAKey(t *testing.T) {
	const text = `-- a.ch --
struct Pipe { var fd : int }
struct Handle { var raw : *void }
if(def.windows) { type Stream = Handle
    func open(path : *char) {} }
else { type Stream = Pipe
    func open(path : *char) {} }
func (s : &Stream) close() {}
if(def.windows) { private struct Lock {} } else { struct Lock {} }
func (l : &Lock) free() {}
`
	linux := slices.Sorted(maps.Keys(keysOf(t, text, "--target", "linux")))
	windows := slices.Sorted(maps.Keys(keysOf(t, text, "--target", "windows")))
	isLock := func(key model.Key) bool { return strings.HasSuffix(string(key), "Lock") } // whose visibility differs
	if !slices.Equal(slices.DeleteFunc(linux, isLock), slices.DeleteFunc(windows, isLock)) {
		t.Errorf("the keys are %v on Linux and %v on Windows", linux, windows)
	}
}

func TestNamesakesHaveKeysOfTheirOwn(t *testing.T) {
	const withPrivateType = "private struct S { var n : int }\nfunc (s : &S) show() {}\nimpl I for S { func m(&self) {} }\n"
	keys := keysOf(t, "-- a.ch --\n"+withPrivateType+"interface I { func m(&self) }\n-- b.ch --\n"+withPrivateType+
		"struct F { var size : int\nfunc size(&self) : int { return 1 } }\n")
	if len(keys) < 15 {
		t.Errorf("there are only the keys %v", keys)
	}
}

func TestSpacingChangesNoKey(t *testing.T) {
	const types = "-- a.ch --\nstruct Pair<A, B> {}\ninterface I { func m(&self) }\n"
	tight := slices.Sorted(maps.Keys(keysOf(t, types+"impl I for Pair<int,int> { func m(&self) {} }\n")))
	loose := slices.Sorted(maps.Keys(keysOf(t, types+"impl I for Pair<int, int> { func m(&self) {} }\n")))
	if !slices.Equal(tight, loose) {
		t.Errorf("the keys are %v and %v", tight, loose)
	}
}

func TestPrivateTypesOfOneNameAreSpelledApart(t *testing.T) {
	const text = "private struct S {}\nprivate var s : S = S {}\n"
	ctx := extest.Load(t, "-- chemical.mod --\nmodule app\nsource \".\"\n-- a.ch --\n"+text+"-- b.ch --\n"+text)
	var got []string
	for symbol := range ctx.Analyze().Symbols() {
		if symbol.Name == "s" {
			got = append(got, symbol.Type.Canonical())
		}
	}
	if want := []string{"app:a.ch/S", "app:b.ch/S"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
