package module

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// parse reads alternatives such as "windows !tcc | linux".
func parse(text string) Condition {
	either := Never()
	for alternative := range strings.SplitSeq(text, "|") {
		var all Condition
		for word := range strings.FieldsSeq(alternative) {
			literal, _ := When(strings.TrimPrefix(word, "!"), word[0] != '!')
			all = all.And(literal)
		}
		either = either.Or(all)
	}
	return either
}

func TestLabels(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "",
		"windows | !windows":         "",
		"!windows":                   "not windows",
		"!windows !linux macos":      "macos",
		"linux | !linux macos":       "linux or macos",
		"windows win32":              "win32",
		"windows !tcc":               "windows and not tcc",
		"windows tcc | windows !tcc": "windows",
		"windows linux":              "never",
		"debug release":              "never",
	} {
		if got := parse(text).String(); got != want {
			t.Errorf("%q is written %q, want %q", text, got, want)
		}
	}
	if got := parse("win32 | macos test").Systems(); !slices.Equal(got, []OS{Windows, MacOS}) {
		t.Errorf("the systems are %v", got)
	}
}

func TestCoverFindsFewNaturalConfigurations(t *testing.T) {
	var pending []Condition
	for _, text := range []string{"test", "windows", "release", "macos", "win32", "big_endian", "windows linux", "!gnu linux"} {
		pending = append(pending, parse(text))
	}
	var got []string
	for config, found := Cover(linux, pending); found; config, found = Cover(linux, pending) {
		got = append(got, config.Label(linux))
		pending = slices.DeleteFunc(pending, func(c Condition) bool { return c.Holds(config) })
	}
	if want := []string{"windows", "macos aarch64", "windows i386 release test", "powerpc64 musl"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestConditionsAgreeWithTheirOperands(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"windows", "posix", "linux", "test", "debug", "tcc", "is64Bit", "gnu"}
	for range 2000 {
		config := Config{OS: Systems()[random.IntN(3)], Arch: Arches()[random.IntN(4)], Mode: Debug}.Set("test", random.IntN(2) == 0)
		var draw func(depth int) (Condition, bool)
		draw = func(depth int) (Condition, bool) {
			if depth == 0 {
				name, value := names[random.IntN(len(names))], random.IntN(2) == 0
				literal, _ := When(name, value)
				return literal, config.has(name) == value
			}
			a, aHolds := draw(depth - 1)
			b, bHolds := draw(depth - 1)
			if random.IntN(2) == 0 {
				return a.And(b), aHolds && bHolds
			}
			return a.Or(b), aHolds || bHolds
		}
		condition, want := draw(3)
		if condition.Holds(config) != want {
			t.Fatalf("%v in %v is not %v", condition, config, want)
		}
		if found, ok := Cover(linux, []Condition{condition}); ok && !condition.Holds(found) {
			t.Fatalf("%v does not hold in %v, which was found for it", condition, found)
		} else if !ok && want && !condition.Always() {
			t.Fatalf("nothing was found for %v, which holds in %v", condition, config)
		}
	}
}
