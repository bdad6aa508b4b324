package check_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/internal/chemical/check"
	"ex/compiler/model"
)

func samples(t testing.TB) (texts []string) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.ch")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

// analyzeText analyzes a module's only file with other text, and checks that the model holds together.
func analyzeText(t *testing.T, base *compiler.TransformerContext, text string) diag.List {
	t.Helper()
	ctx := base.Derive(compiler.Change{Texts: map[string]string{base.Graph().Modules[0].Files[0].Path: text}})
	program := ctx.Analyze()
	for symbol := range program.Symbols() {
		if program.ID(symbol) == "" || program.Language.FormatType(symbol.Type) == "" {
			t.Errorf("%s has no ID or no printed type", symbol.Name)
		}
	}
	for r := range program.FilesOf(program.Modules[0])[0].References() {
		if r.Symbol.Name != r.Node().Text() || r.Role == model.Definition && r.Symbol.File == nil {
			t.Errorf("%v: `%s` is bound to `%s`", r.Span().Position(), r.Node().Text(), r.Symbol.Name)
		}
	}
	return ctx.Diagnostics()
}

func FuzzAnalyze(f *testing.F) {
	for _, text := range samples(f) {
		for part := range strings.SplitSeq(text, "\n\n") {
			f.Add(part)
		}
		f.Add(text)
	}
	base := load(f, "")
	f.Fuzz(func(t *testing.T, text string) { analyzeText(t, base, text) })
}

// Most random bytes do not parse. Swapping whole tokens gets further into the checker.
func TestSwappedTokens(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range samples(t) {
		base := load(t, text)
		tree := base.Parse()[0]
		for range 300 {
			old, other := tree.Tokens[random.IntN(len(tree.Tokens))], tree.Tokens[random.IntN(len(tree.Tokens))]
			for old.Kind.IsWord() && !other.Kind.IsWord() {
				other = tree.Tokens[random.IntN(len(tree.Tokens))]
			}
			text := tree.File.Text
			analyzeText(t, base, text[:old.Start]+" "+tree.Text(other)+" "+text[old.End():])
		}
	}
}

func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestLongChains(t *testing.T) {
	const length = 100_000
	base := load(t, "")
	for name, text := range map[string]string{
		"sum":     "func f(n : int) : int { return n" + strings.Repeat(" + n", length) + " }",
		"members": "struct L { var next : *mut L } func f(l : *mut L) { l" + strings.Repeat(".next", length) + " = null }",
		"calls":   "struct L { func me(&mut self) : *mut L { return null } } func f(l : *mut L) { l" + strings.Repeat(".me()", length) + " }",
		"else if": "func f(n : int) : int { " + strings.Repeat("if(n == 1) { return 1 } else ", length) + "{ return 0 } }",
		"aliases": numbered(length/10, "type A%d = A%d\n") + fmt.Sprintf("type A%d = int", length/10),
		"impls":   "struct S {}\n" + numbered(100, "interface I%[1]d { func m%[1]d(&self) {} } impl I%[1]d for S {} func f%[2]d(s : &S) { s.m%[1]d() }\n"),
		"nesting": "func f() { " + strings.Repeat("if(true) { ", length/10) + strings.Repeat("}", length/10) + " }",
	} {
		if found := analyzeText(t, base, text); len(found) > 0 {
			t.Errorf("%s: %v", name, found[0])
		}
	}
}

func TestLimits(t *testing.T) {
	base := load(t, "")
	for name, text := range map[string]string{
		"bases":    "struct S0 {}\n" + numbered(2000, "struct S%[2]d : S%[1]d {}\n"),
		"diamonds": "interface I0 {}\n" + numbered(60, "interface I%[2]d : I%[1]d, I%[1]d {}\n") + "func f(i : &I60) { i.missing() }",
		"usings":   "namespace n {}\n" + strings.Repeat("using namespace n\n", 1001),
		"doubling": "struct P<A, B> {} type T0<X> = P<X, X>\n" + numbered(60, "type T%[2]d<X> = T%[1]d<T%[1]d<X>>\n"),
	} {
		if found := analyzeText(t, base, text); !slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Code == check.TooComplex }) {
			t.Errorf("%s: got %v", name, found)
		}
	}
}
