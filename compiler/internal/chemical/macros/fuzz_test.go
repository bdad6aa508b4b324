package macros_test

import (
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/source"
	"ex/internal/corpustest"
)

func addSeeds(f *testing.F) {
	for _, body := range bodies {
		f.Add(inFile(body.use))
	}
	for _, fault := range faults {
		f.Add(inFile(fault.use))
	}
}

func FuzzBodies(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) { checkTree(t, parse(text)) })
}

func FuzzAnalysis(f *testing.F) {
	addSeeds(f)
	f.Fuzz(newAnalyzer(f))
}

// newAnalyzer returns a function that analyzes any text, and asks for all that macros provide.
func newAnalyzer(tb testing.TB) func(*testing.T, string) {
	base := load(tb, "import web\nimport codec", "")
	path := base.Graph().Modules[2].Files[0].Path
	return func(t *testing.T, text string) {
		ctx := base.Derive(compiler.Change{Texts: map[string]string{path: text}})
		file := ctx.Analyze().File(path)
		checkTree(t, file.Tree)
		var end uint32
		for _, token := range ctx.SemanticTokens(file.Tree) {
			if token.Span.Start < end {
				t.Fatalf("%q: %q is shown twice", text, token.Span.Text())
			}
			end = token.Span.End
		}
		ctx.FoldingRanges(file.Tree)
		for _, symbol := range file.Symbols {
			symbol.Signature()
			symbol.Doc()
		}
	}
}

// Splicing pieces of valid bodies into each other reaches states that changing single bytes seldom does.
func TestSplicedBodies(t *testing.T) {
	random, analyze := rand.New(rand.NewPCG(1, 2)), newAnalyzer(t)
	for range 400 {
		var text strings.Builder
		for range 5 {
			use, other := bodies[random.IntN(len(bodies))].use, bodies[random.IntN(len(bodies))].use
			cut, from := random.IntN(len(use)), random.IntN(len(other))
			piece := other[from:min(from+random.IntN(30), len(other))]
			text.WriteString(inFile(use[:cut] + piece + use[min(cut+random.IntN(4), len(use)):]))
		}
		analyze(t, text.String()[:text.Len()-random.IntN(40)])
	}
}

func TestCorpusBodies(t *testing.T) {
	for _, folder := range []string{"lang/libs", "lang/tests"} {
		err := filepath.WalkDir(filepath.Join(corpustest.Dir(t), folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".ch" {
				return err
			}
			file, err := source.Read(path)
			if err != nil {
				return err
			}
			tree := parse(file.Text)
			checkTree(t, tree)
			if tree.Diagnostics.HasErrors() {
				t.Errorf("%s: %v", path, tree.Diagnostics)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
