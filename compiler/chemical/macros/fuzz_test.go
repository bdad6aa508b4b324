package macros_test

import (
	"io/fs"
	"path/filepath"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/source"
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
	base := load(f, "import web\nimport codec", "")
	path := base.Analyze().Units[2].Files[0].Path()
	f.Fuzz(func(t *testing.T, text string) {
		ctx := base.Derive(compiler.Change{Texts: map[string]string{path: text}})
		file := ctx.Analyze().File(path)
		checkTree(t, file.Tree)
		var end uint32
		for _, token := range ctx.SemanticTokens(file.Tree) {
			if token.Span.Start < end {
				t.Fatalf("%q is shown twice", token.Span.Text())
			}
			end = token.Span.End
		}
		ctx.FoldingRanges(file.Tree)
		for _, symbol := range file.Symbols {
			symbol.Signature()
			symbol.Doc()
		}
	})
}

func TestCorpusBodies(t *testing.T) {
	for _, folder := range []string{"lang/libs", "lang/tests"} {
		err := filepath.WalkDir(filepath.Join(extest.Corpus(t), folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".ch" {
				return err
			}
			file, err := source.Read(path)
			if err != nil {
				return err
			}
			tree := parse(file.Text)
			if checkTree(t, tree); tree.Diagnostics.HasErrors() {
				t.Errorf("%s: %v", path, tree.Diagnostics)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
