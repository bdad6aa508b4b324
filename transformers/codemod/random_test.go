package codemod_test

import (
	"maps"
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
	"ex/transformers/codemod"
)

// A draw returns the words of a random refactoring of some files, or nil if they have nothing for it.
type draw func(random *rand.Rand, files []*model.File) []string

func drawSymbol(wanted func(*model.Symbol) bool, words func(*rand.Rand, *model.Symbol, []*model.File) []string) draw {
	return func(random *rand.Rand, files []*model.File) []string {
		symbols := symbolsIn(files, wanted)
		if len(symbols) == 0 {
			return nil
		}
		return words(random, symbols[random.IntN(len(symbols))], files)
	}
}

func draws() map[string]draw {
	inlining := func(_ *rand.Rand, symbol *model.Symbol, _ []*model.File) []string {
		return inline(symbol.Span().Position().String())
	}
	hasTwoParameters := func(symbol *model.Symbol) bool { return isFunction(symbol) && len(passedNames(symbol)) > 1 }
	return map[string]draw{
		"signature": drawSymbol(hasTwoParameters, func(random *rand.Rand, symbol *model.Symbol, _ []*model.File) []string {
			names := passedNames(symbol)
			cut := 1 + random.IntN(len(names)-1)
			return signature(symbol.Span().Position().String() + "(" + strings.Join(slices.Concat(names[cut:], names[:cut]), ", ") + ")")
		}),
		"inline a function": drawSymbol(func(symbol *model.Symbol) bool {
			return isFunction(symbol) && symbol.Node().Body().Exists() && symbol.Kind <= model.Method
		}, inlining),
		"inline a constant": drawSymbol(func(symbol *model.Symbol) bool { return symbol.Kind == model.Constant }, inlining),
		"move a declaration": drawSymbol(isMovable, func(random *rand.Rand, symbol *model.Symbol, files []*model.File) []string {
			address, _ := randomPlace(random, symbol, files)
			if imports := symbol.File.Module.Imports; len(imports) > 0 && random.IntN(3) == 0 {
				address = imports[random.IntN(len(imports))].Module.ID + ":"
			}
			return move(symbol.Span().Position().String() + "=" + address)
		}),
		"move a file": func(random *rand.Rand, files []*model.File) []string {
			file := files[random.IntN(len(files))]
			folder := []string{filepath.Dir(file.Path()), filepath.Join(file.Module.Dir, "moved")}[random.IntN(2)]
			return move(file.Path() + "=" + filepath.Join(folder, "moved.ch"))
		},
		"rename a module": func(_ *rand.Rand, files []*model.File) []string {
			return []string{"--rename-module", files[0].Module.ID + "=renamed"}
		},
	}
}

// TestCorpusRandomRefactorings tries each refactoring on random libraries. It has to leave a program with no errors, or change nothing.
func TestCorpusRandomRefactorings(t *testing.T) {
	dir := corpusCopy(t)
	manifest := filepath.Join(dir, "app", "chemical.mod")
	text, err := os.ReadFile(manifest)
	must(t, err)
	imports := strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	for name, next := range draws() {
		t.Run(name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(*seed, 5))
			outcomes := map[string]int{}
			for tried := 0; tried < *samples; {
				statement := imports[random.IntN(len(imports))]
				must(t, os.WriteFile(manifest, []byte("application app\n"+statement+"\n"), 0o666))
				var files []*model.File
				inspect(t, dir, func(ctx *compiler.TransformerContext) {
					files = ctx.Analyze().FilesOf(ctx.Graph().Roots[0].Imports[0].Module)
				}, "app")
				if len(files) == 0 {
					continue
				}
				if words := next(random, files); words != nil {
					outcomes[tryRefactoring(t, dir, words)]++
					tried++
				}
			}
			t.Log(outcomes)
		})
	}
}

// tryRefactoring returns "made", "idle", or the code of the refusal, and leaves the folder as it was.
func tryRefactoring(t *testing.T, dir string, words []string) (outcome string) {
	before := snapshot(t, dir)
	defer restore(t, dir, before)
	result := extest.RunIn(t, codemod.New(), dir, append(words, "app", "--include-libs", "--write")...)
	isChanged := !maps.Equal(snapshot(t, dir), before)
	index := slices.IndexFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return d.Code.IsError() })
	switch {
	case result.Err != nil && (isChanged || index < 0):
		t.Errorf("%v fails:\n%s", words, messages(result))
		return "wrong"
	case result.Err != nil:
		t.Logf("%v: %s: %s", words, result.Diagnostics[index], result.Diagnostics[index].Why)
		return string(result.Diagnostics[index].Code)
	case !isChanged:
		return "idle"
	}
	checked := inspect(t, dir, func(ctx *compiler.TransformerContext) { ctx.Report(ctx.Analyze().Diagnostics()...) }, "app")
	if checked.Diagnostics.HasErrors() {
		t.Errorf("after %v:\n%s", words, messages(checked))
		return "wrong"
	}
	return "made"
}
