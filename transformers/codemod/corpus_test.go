package codemod_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/internal/corpustest"
	"ex/transformers/codemod"
)

var (
	samples = flag.Int("samples", 4, "how many symbols of the corpus to rename; it scales the property tests too")
	seed    = flag.Uint64("seed", 1, "which symbols of the corpus to rename")
	locals  = flag.Bool("locals", true, "choose among the corpus's local symbols too")
)

// corpusCopy returns a target that imports a copy of each of the corpus's libraries that has no errors.
func corpusCopy(t testing.TB) string {
	libs := filepath.Join(corpustest.Dir(t), "lang", "libs")
	entries, err := os.ReadDir(libs)
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{"-- app/chemical.mod --", "module everything"}
	for _, entry := range entries {
		if entry.IsDir() && !slices.Contains([]string{"refgen", "server", "transformer"}, entry.Name()) {
			lines = append(lines, "import "+entry.Name())
		}
	}
	dir := extest.Unpack(t, strings.Join(lines, "\n"))
	if err := os.CopyFS(filepath.Join(dir, "libs"), os.DirFS(libs)); err != nil {
		t.Fatal(err)
	}
	return dir
}

// requireClean checks the target and each of its plugins from scratch.
func requireClean(t *testing.T, dir string) {
	t.Helper()
	targets := []string{"app"}
	for index := 0; index < len(targets); index++ {
		result := inspect(t, dir, func(ctx *compiler.TransformerContext) {
			for _, plugin := range ctx.Graph().Plugins {
				if index == 0 {
					targets = append(targets, plugin.Script)
				}
			}
		}, targets[index])
		if result.Diagnostics.HasErrors() {
			t.Fatalf("%s has errors:\n%s", targets[index], messages(result))
		}
	}
}

func TestCorpusRenameOfAPopularMethod(t *testing.T) {
	dir := corpusCopy(t)
	result := extest.RunIn(t, codemod.New(), dir, "app", "--include-libs", "--write", "--rename", "std::string::append_view=push_view")
	if result.Err != nil {
		t.Fatal(messages(result))
	}
	requireClean(t, dir)
	renamed := 0
	for _, text := range snapshot(t, dir) {
		renamed += strings.Count(text, "push_view")
	}
	if kept := strings.Count(result.File(t, "libs/json/src/emit.ch"), "func append_view"); renamed < 1200 || kept != 3 {
		t.Errorf("%d names are renamed, and json keeps %d methods", renamed, kept)
	}
}

func TestCorpusRandomRenames(t *testing.T) {
	dir := corpusCopy(t)
	random := rand.New(rand.NewPCG(*seed, 0))
	made := 0
	for index := range *samples {
		var symbols []*model.Symbol
		result := inspect(t, dir, func(ctx *compiler.TransformerContext) { symbols = definitionsIn(slices.Collect(ctx.Analyze().Files())) }, "app")
		if result.Diagnostics.HasErrors() {
			t.Fatal(messages(result))
		}
		symbols = slices.DeleteFunc(symbols, func(s *model.Symbol) bool { return s.Is(model.Local) && !*locals })
		symbol := symbols[random.IntN(len(symbols))]
		rule := fmt.Sprintf("%s=%.1s_fresh_%d", symbol.Span().Position(), symbol.Name, index)
		result = extest.RunIn(t, codemod.New(), dir, "app", "--include-libs", "--write", "--rename", rule)
		// The warning about a library that is not understood in full comes with every outcome.
		result.Diagnostics = slices.DeleteFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return d.Code == "W1610" })
		switch {
		case isFixed(result):
			t.Log(messages(result))
		case len(result.Diagnostics) > 0 && !slices.ContainsFunc(result.Diagnostics, isNotLeft):
			t.Logf("%s needs --partial for %d places, such as %s", symbol.Name, len(result.Diagnostics), messages(result))
		case result.Err != nil || !strings.Contains(result.Stderr, "changed"):
			t.Errorf("%s (%s):\n%s", rule, symbol.Name, messages(result))
		default:
			made++
		}
	}
	requireClean(t, dir)
	t.Logf("%d of %d renames are made", made, *samples)
	if floor := fewestRenames(*samples); made < floor {
		t.Errorf("at least %d renames have to be made", floor)
	}
}

// fewestRenames returns how many of some random renames have to be made: 174 of 200, and that share of more.
// Of the others, 22 are refused, and 4 need --partial because a plugin has the name in a string.
// A smaller sample varies more, so what it may lack shrinks only with the square root of its size.
func fewestRenames(samples int) int {
	const fullSample, mayLack = 200, 26
	share := float64(samples) / fullSample
	return samples - int(mayLack*max(share, math.Sqrt(share)))
}

func isNotLeft(d diag.Diagnostic) bool { return d.Code != "E8205" }

func BenchmarkCorpus(b *testing.B) {
	dir := corpusCopy(b)
	for name, words := range map[string][]string{
		"rename":  rename("std::string::append_view=push_view"),
		"search":  {"--pattern", "$S.size() == 0", "--where", "S: std::string"},
		"rewrite": rewrite("$S.size() == 0", "$S.empty()", "--where", "S: std::string"),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if result := extest.RunIn(b, codemod.New(), dir, append(words, "app", "--include-libs")...); result.Err != nil {
					b.Fatal(messages(result))
				}
			}
		})
	}
}
