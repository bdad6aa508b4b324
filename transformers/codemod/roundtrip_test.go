package codemod_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/codemod"
)

// restore gives a folder the files of a snapshot again.
func restore(t testing.TB, dir string, saved map[string]string) {
	t.Helper()
	now := snapshot(t, dir)
	for path := range now {
		if _, isKept := saved[path]; !isKept {
			must(t, os.Remove(path))
		}
	}
	for path, text := range saved {
		if current, exists := now[path]; !exists || current != text {
			must(t, os.MkdirAll(filepath.Dir(path), 0o777))
			must(t, os.WriteFile(path, []byte(text), 0o666))
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// passedNames returns the names of the parameters that a function's calls write.
func passedNames(function *model.Symbol) (names []string) {
	for param := range function.Node().Params().Children() {
		if name := param.Name(); !param.Has(syntax.FlagImplicit) && name.Text() != "self" {
			names = append(names, name.Text())
		}
	}
	return names
}

func isFunction(symbol *model.Symbol) bool {
	return symbol.Node().Kind() == syntax.KindFuncDecl && symbol.Ident != 0
}

func isMovable(symbol *model.Symbol) bool {
	isOutermost := symbol.Parent == nil || symbol.Parent.Kind == model.Namespace
	return isOutermost && symbol.Node().Kind().IsDeclaration() && symbol.Kind != model.Namespace && symbol.Ident != 0
}

func symbolsIn(files []*model.File, wanted func(*model.Symbol) bool) (all []*model.Symbol) {
	for _, file := range files {
		for _, symbol := range file.Symbols {
			if wanted(symbol) {
				all = append(all, symbol)
			}
		}
	}
	return all
}

func shuffled[T any](random *rand.Rand, all []T) []T {
	all = slices.Clone(all)
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// idOf returns the name by which a rule finds a symbol.
func idOf(symbol *model.Symbol) string {
	return symbol.File.Module.ID + ":" + strings.Join(symbol.Path(), ".")
}

func TestSignatureThereAndBack(t *testing.T) {
	eachExample(t, func(t *testing.T, dir string, files []*model.File) {
		random := rand.New(rand.NewPCG(*seed, 3))
		before := snapshot(t, dir)
		added := map[string]string{".ch": "extra : int = 7", ".xan": "extra: Int = 7"}[filepath.Ext(files[0].Path())]
		restored := 0
		functions := shuffled(random, symbolsIn(files, isFunction))
		for _, function := range functions[:min(*samples*6, len(functions))] {
			names := passedNames(function)
			changed := strings.Join(shuffled(random, append(slices.Clone(names), added)), ", ")
			there := extest.RunIn(t, codemod.New(), dir, "--signature", idOf(function)+"("+changed+")", "--write")
			if there.Err != nil {
				continue
			}
			between := snapshot(t, dir)
			back := extest.RunIn(t, codemod.New(), dir, "--signature", idOf(function)+"("+strings.Join(names, ", ")+")", "--write")
			switch after := snapshot(t, dir); {
			case maps.Equal(between, before) || back.Err != nil:
				t.Fatalf("%s(%s) is not made and taken back:\n%s", idOf(function), changed, messages(back))
			case maps.EqualFunc(after, before, equalButForLabels(names)):
				restored++
			case !hasMoreLines(between, before): // an argument that has got a variable keeps it
				t.Fatalf("%s(%s) is not restored", idOf(function), changed)
			}
			restore(t, dir, before)
		}
		if restored < min(*samples*3, len(functions)/2) {
			t.Errorf("only %d signatures are changed and restored", restored)
		}
	})
}

// equalButForLabels compares texts but for the names that arguments are passed by, which an argument keeps once it has needed one.
func equalButForLabels(names []string) func(a, b string) bool {
	var labels []string
	for _, name := range names {
		labels = append(labels, name+": ", "")
	}
	unlabel := strings.NewReplacer(labels...)
	return func(a, b string) bool { return unlabel.Replace(a) == unlabel.Replace(b) }
}

func hasMoreLines(after, before map[string]string) bool {
	for path, text := range after {
		if strings.Count(text, "\n") > strings.Count(before[path], "\n") {
			return true
		}
	}
	return false
}

// meaningOf describes a target apart from the order of its declarations, their visibility, and how names are qualified and imported.
// It has the comments of each file, and for each declaration its place and its tokens, with what each name means.
func meaningOf(t testing.TB, dir string, words ...string) (lines []string) {
	result := inspect(t, dir, func(ctx *compiler.TransformerContext) {
		for file := range ctx.Analyze().Files() {
			if !strings.HasPrefix(file.Path(), dir) {
				continue
			}
			for _, comment := range file.Tree.Comments {
				lines = append(lines, file.Path()+" "+strings.Join(strings.Fields(file.Tree.Text(comment)), " "))
			}
			for _, symbol := range symbolsIn([]*model.File{file}, isMovable) {
				lines = append(lines, fmt.Sprint(file.Path(), symbol.Path(), tokensOf(file, symbol.Node())))
			}
		}
	}, words...)
	if result.Diagnostics.HasErrors() {
		t.Errorf("the target has errors:\n%s", messages(result))
	}
	slices.Sort(lines)
	return lines
}

func tokensOf(file *model.File, declaration syntax.Node) (words []string) {
	tree := file.Tree
	for index := declaration.First(); index <= declaration.Last(); index++ {
		token := tree.Tokens[index]
		symbol := file.SymbolAt(token.Start).Resolved()
		switch {
		case slices.Contains([]syntax.TokenKind{syntax.KwPublic, syntax.KwPrivate, syntax.KwInternal, syntax.KwProtected, syntax.KwExport}, token.Kind):
		case symbol != nil && symbol.Kind == model.Namespace:
			index++ // its separator
		case symbol != nil && symbol.File != nil && !symbol.Is(model.Local):
			words = append(words, idOf(symbol))
		default:
			words = append(words, tree.Text(token))
		}
	}
	return words
}

// placeOf returns the address that moves a declaration to where a symbol stands.
func placeOf(symbol *model.Symbol) string {
	path := symbol.Path()
	if symbol.Is(model.Extension) {
		path = []string{symbol.Name}
		if symbol.Parent != nil {
			path = append(symbol.Parent.Path(), symbol.Name)
		}
	}
	return symbol.File.Path() + ":" + strings.Join(path, "::")
}

// randomPlace returns an address for a symbol: another file, a new one, or in Chemical a namespace.
func randomPlace(random *rand.Rand, symbol *model.Symbol, files []*model.File) (address, path string) {
	path = files[random.IntN(len(files))].Path()
	switch extension := filepath.Ext(path); random.IntN(4) {
	case 0:
		path = filepath.Join(filepath.Dir(symbol.File.Path()), "moved"+extension)
	case 1:
		if extension == ".ch" {
			return "moved::", symbol.File.Path()
		}
	}
	return path, path
}

// positionIn returns that of the last declaration in a file that is like a symbol.
func positionIn(t testing.TB, dir, path string, symbol *model.Symbol, words ...string) (at string) {
	inspect(t, dir, func(ctx *compiler.TransformerContext) {
		for _, file := range ctx.View().Files() {
			for node := range file.Tree.Nodes(symbol.Node().Kind()) {
				holder := node.Parent().Parent().Kind()
				isOutermost := holder == syntax.KindNone || holder == syntax.KindNamespaceDecl
				if file.Tree.File.Path == path && isOutermost && node.Name().Text() == symbol.Name && node.Receiver().Exists() == symbol.Is(model.Extension) {
					at = node.Name().Span().Position().String()
				}
			}
		}
	}, words...)
	return at
}

func TestMoveThereAndBack(t *testing.T) {
	eachExample(t, func(t *testing.T, dir string, files []*model.File) {
		random := rand.New(rand.NewPCG(*seed, 4))
		before := snapshot(t, dir)
		want := meaningOf(t, dir)
		symbols := symbolsIn(files, isMovable)
		made := 0
		for range *samples * 8 {
			symbol := symbols[random.IntN(len(symbols))]
			address, path := randomPlace(random, symbol, files)
			rule := symbol.Span().Position().String() + "=" + address
			there := extest.RunIn(t, codemod.New(), dir, "--move", rule, "--write")
			if maps.Equal(snapshot(t, dir), before) {
				continue
			}
			back := extest.RunIn(t, codemod.New(), dir, "--move", positionIn(t, dir, path, symbol)+"="+placeOf(symbol), "--write")
			if there.Err != nil || back.Err != nil {
				t.Fatalf("%s is not made and taken back:\n%s\n%s", rule, messages(there), messages(back))
			}
			if got := meaningOf(t, dir); !slices.Equal(got, want) {
				t.Fatalf("after %s and back:\n%s", rule, difference(want, got))
			}
			made++
			restore(t, dir, before)
		}
		if made < *samples*2 {
			t.Errorf("only %d moves are made", made)
		}
	})
}

func difference(want, got []string) string {
	return udiff.Unified("want", "got", strings.Join(want, "\n")+"\n", strings.Join(got, "\n")+"\n")
}
