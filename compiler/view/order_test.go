package view_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/internal/host"
	"ex/internal/synth"
)

// A question is asked of a context, and answers in words that do not depend on it.
type question func(*compiler.TransformerContext) string

func describeSymbols(symbols ...*model.Symbol) string {
	var keys []model.Key
	for _, symbol := range symbols {
		if symbol != nil {
			keys = append(keys, symbol.Key())
		}
	}
	return fmt.Sprint(keys)
}

// questionsAbout returns questions of every kind about each node and each symbol of a program.
func questionsAbout(ctx *compiler.TransformerContext) []question {
	questions := []question{
		func(ctx *compiler.TransformerContext) string {
			ctx.Analyze()
			return fmt.Sprint(ctx.Diagnostics())
		},
		func(ctx *compiler.TransformerContext) string { return fmt.Sprint(ctx.Configurations()) },
	}
	for file := range ctx.Analyze().Files() {
		path := file.Path()
		for id := range syntax.NodeID(file.Tree.Size()) {
			questions = append(questions, func(ctx *compiler.TransformerContext) string {
				file := ctx.Analyze().File(path)
				node := file.Tree.Node(id)
				return fmt.Sprint(describeSymbols(file.SymbolOf(node), file.Enclosing(node)), node.Exists() && file.IsDead(node))
			}, func(ctx *compiler.TransformerContext) string {
				file := ctx.Analyze().File(path)
				return file.TypeOf(file.Tree.Node(id)).Canonical()
			})
		}
		for index := range file.Symbols {
			questions = append(questions, func(ctx *compiler.TransformerContext) string {
				symbol := ctx.Analyze().File(path).Symbols[index]
				lines := []string{describeSymbols(ctx.Analyze().Implemented(symbol)...)}
				for _, r := range ctx.Analyze().References(symbol) {
					lines = append(lines, describeUse(r))
				}
				return strings.Join(lines, "\n")
			})
		}
	}
	return questions
}

func TestAnswersDoNotDependOnTheOrderOfTheQuestions(t *testing.T) {
	eachProgram(t, func(t *testing.T, ctx *compiler.TransformerContext, random *rand.Rand) {
		questions := questionsAbout(ctx)
		want := make([]string, len(questions))
		for index, ask := range questions {
			want[index] = ask(ctx)
		}
		// Some contexts are asked little, so that a question often finds its bodies unchecked.
		for _, count := range []int{3, 3, 3, 10, 30, len(questions)} {
			fresh := must(compiler.NewContext(t.Context(), ctx.Job()))
			var askers sync.WaitGroup
			for some := range slices.Chunk(random.Perm(len(questions))[:count], count/2+1) {
				askers.Go(func() {
					for _, index := range some {
						if got := questions[index](fresh); got != want[index] {
							t.Errorf("question %d is answered\n%s\nand in order\n%s", index, got, want[index])
						}
					}
				})
			}
			askers.Wait()
		}
	})
}

func TestADerivedOrRefreshedContextEqualsAColdOne(t *testing.T) {
	eachProgram(t, func(t *testing.T, ctx *compiler.TransformerContext, random *rand.Rand) {
		derived, refreshed := ctx, must(compiler.NewContext(t.Context(), ctx.Job()))
		for range 3 {
			// What the earlier contexts have been asked decides what the later ones take over.
			for _, earlier := range []*compiler.TransformerContext{derived, refreshed} {
				earlier.Parse()
				switch modules := earlier.Graph().Modules; random.IntN(3) {
				case 0:
					earlier.Analyze().FilesOf(modules[random.IntN(len(modules))])
				case 1:
					conditionalFacts(earlier.View())
				}
			}
			// A manifest or a source gets the text that it has in another program.
			others := txtar.Parse([]byte(synth.Conditional(random.Uint64()))).Files
			other := others[random.IntN(len(others))]
			path := filepath.Join(ctx.Graph().Dir, other.Name)
			if err := os.WriteFile(path, other.Data, 0o666); err != nil {
				t.Fatal(err)
			}
			derived = derived.Derive(compiler.Change{Texts: map[string]string{path: string(other.Data)}})
			refreshed = cmp.Or(host.Of(refreshed).Refresh(func(string) bool { return true }), refreshed)
			cold := must(compiler.NewContext(t.Context(), ctx.Job()))
			wanted, wantedInView := factsOf(cold), conditionalFacts(cold.View())
			for name, got := range map[string]*compiler.TransformerContext{"derived": derived, "refreshed": refreshed} {
				if random.IntN(2) == 0 {
					continue
				}
				expectSame(t, "the "+name+" context", factsOf(got), wanted)
				if !maps.Equal(conditionalFacts(got.View()), wantedInView) {
					t.Errorf("the view of the %s context differs", name)
				}
			}
		}
	})
}
