package module

import (
	"math/rand/v2"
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
		"!windows | windows tcc":     "not windows or tcc",
		"!windows !macos":            "not windows and not macos",
		"win32 | win64":              "windows",
		"windows tcc | windows !tcc": "windows",
		"windows linux":              "never",
		"debug release":              "never",
	} {
		if got := parse(text).String(); got != want {
			t.Errorf("%q is written %q, want %q", text, got, want)
		}
	}
}

func TestConditionsWithTheSameConfigurationsAreEqual(t *testing.T) {
	for _, pair := range [][2]string{
		{"posix", "!windows"}, {"win32 | win64", "windows"}, {"tcc | clang", ""}, {"tcc c", "tcc"}, {"debug | release", ""}, {"release_fast release", "release_fast"},
		{"test windows | test !windows", "test"}, {"android linux", "android"},
	} {
		if parse(pair[0]) != parse(pair[1]) {
			t.Errorf("%q is not %q", pair[0], pair[1])
		}
	}
}

func TestAnExampleKeepsWhatItCan(t *testing.T) {
	for text, want := range map[string]string{
		"":              "linux-x86_64 debug",
		"windows":       "windows-x86_64 debug",
		"win32 test":    "windows-i386 debug test",
		"release_small": "linux-x86_64 release release_small",
		"linux !gnu":    "linux-x86_64 debug musl",
		"c !tcc":        "linux-x86_64 debug c clang",
		"clang tcc":     "linux-x86_64 debug clang tcc",
	} {
		if got := parse(text).Example(linux).String(); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestConditionsAgreeWithTheirOperands(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"windows", "posix", "linux", "test", "debug", "tcc", "is64Bit", "gnu"}
	for range 100 {
		config := Config{OS: systems[random.IntN(3)], Arch: arches[random.IntN(4)], Mode: Debug}.Set("test", random.IntN(2) == 0)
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
		if condition.Not().Holds(config) == want {
			t.Fatalf("%v and its negation agree in %v", condition, config)
		}
		if condition.Possible() && !condition.Holds(condition.Example(linux)) {
			t.Fatalf("%v does not hold in its example", condition)
		}
		written := strings.NewReplacer(" or ", "|", " and ", " ", "not ", "!").Replace(condition.String())
		if condition.Possible() && parse(written) != condition {
			t.Fatalf("%q does not say what the condition is", written)
		}
	}
}
