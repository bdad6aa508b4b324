package runner_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/internal/synth"
	"ex/transformers/codemod"
	"ex/transformers/deps"
)

var programs = flag.Uint64("programs", 12, "how many generated programs to edit")

// passingBuilds returns the configurations in which the program in a folder passes check, each analyzed from scratch.
func passingBuilds(t *testing.T, dir string) []module.Config {
	t.Helper()
	return slices.DeleteFunc(synth.ConditionalConfigs(), func(config module.Config) bool {
		ctx, err := compiler.NewContext(t.Context(), compiler.Job{Target: dir, Config: config})
		if err != nil {
			t.Fatal(err)
		}
		ctx.Analyze()
		return ctx.Diagnostics().HasErrors()
	})
}

// randomRename picks a declaration of one build, and either a fresh name for it or that of another.
func randomRename(t *testing.T, random *rand.Rand, dir string, config module.Config) string {
	t.Helper()
	ctx, err := compiler.NewContext(t.Context(), compiler.Job{Target: dir, Config: config})
	if err != nil {
		t.Fatal(err)
	}
	var declared []*model.Symbol
	for file := range ctx.Analyze().OwnFiles() {
		for use := range file.References() {
			if use.Role == model.Definition && (!use.Symbol.Is(model.Local) || random.IntN(4) == 0) {
				declared = append(declared, use.Symbol)
			}
		}
	}
	name := fmt.Sprint("fresh", random.Uint32())
	if random.IntN(3) == 0 {
		name = declared[random.IntN(len(declared))].Name
	}
	return fmt.Sprintf("%s=%s", declared[random.IntN(len(declared))].Span().Position(), name)
}

func TestEditsBreakNoBuildThatPassed(t *testing.T) {
	const editsPerProgram = 4
	made := map[string]uint64{}
	for seed := range *programs {
		dir := extest.Unpack(t, synth.Buildable(seed))
		random := rand.New(rand.NewPCG(seed, 0))
		passing := passingBuilds(t, dir)
		if len(passing) == 0 {
			continue
		}
		deleteAt := random.IntN(editsPerProgram)
		for index := range editsPerProgram {
			config := passing[random.IntN(len(passing))]
			tool := deps.New()
			words := []string{"--unused"}
			if index != deleteAt {
				tool = codemod.New()
				words = []string{"--rename", randomRename(t, random, dir, config)}
			}
			result := extest.RunIn(t, tool, dir, slices.Concat(words, []string{"--write"}, flagsOf(config))...)
			if result.Err == nil && strings.HasPrefix(result.Stderr, "changed") {
				made[tool.Name]++
			} else if index == deleteAt && result.Err != nil {
				t.Errorf("seed %d: deleting is refused: %v\n%v", seed, result.Err, result.Diagnostics)
			}
			after := passingBuilds(t, dir)
			for _, config := range passing {
				if !slices.ContainsFunc(after, func(other module.Config) bool { return other.String() == config.String() }) {
					t.Fatalf("seed %d: edit %d, %v, breaks %v", seed, index, words, config)
				}
			}
		}
	}
	// Refusing everything would break nothing.
	if made["deps"] < *programs*3/4 || made["codemod"] < *programs*(editsPerProgram-1)/2 {
		t.Errorf("too few edits were made in %d programs: %v", *programs, made)
	}
}

// flagsOf returns the words that choose one of the generator's configurations.
func flagsOf(config module.Config) []string {
	isTest := config.Flags["test"]
	return []string{"--target", fmt.Sprintf("%v-%v", config.OS, config.Arch), "--mode", string(config.Mode), "--set", fmt.Sprint("test=", isTest)}
}
