package format_test

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical"
	"ex/compiler/internal/exscript"
	"ex/compiler/internal/format"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/syntaxtest"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

type language interface {
	Format(*source.File) ([]source.Edit, diag.List)
	NewParser() func(*source.File) *syntax.Tree
}

func languageOf(path string) language {
	if exscript.IsSource(path) {
		return exscript.New(intern.NewTable())
	}
	return chemical.New(intern.NewTable(), nil, nil)
}

func parse(file *source.File) *syntax.Tree { return languageOf(file.Path).NewParser()(file) }

// formatted formats a file, and checks what holds for every result: only white space has changed, the tree is
// the same, and a second run changes nothing. It reports false for a file with a syntax error.
func formatted(t testing.TB, file *source.File) (text string, isSound bool) {
	t.Helper()
	edits, faults := languageOf(file.Path).Format(file)
	if len(faults) > 0 {
		if len(edits) > 0 || faults[0].Code == "E8702" {
			t.Fatalf("got %d edits and %v for:\n%s", len(edits), faults, file.Text)
		}
		return file.Text, false
	}
	result := source.NewFile(file.Path, format.Apply(file.Text, edits))
	if withoutSpace(result.Text) != withoutSpace(file.Text) {
		t.Fatalf("%s: more than white space has changed:\n%s", file.Path, result.Text)
	}
	if filepath.Ext(file.Path) != ".mod" && syntaxtest.Dump(parse(result).Root()) != syntaxtest.Dump(parse(file).Root()) {
		t.Fatalf("%s: the tree has changed:\n%s", file.Path, result.Text)
	}
	again, faults := languageOf(file.Path).Format(result)
	if len(again) > 0 || len(faults) > 0 {
		t.Fatalf("%s: a second run gives %v and\n%s", file.Path, faults, udiff.Unified("first", "second", result.Text, format.Apply(result.Text, again)))
	}
	return result.Text, true
}

func withoutSpace(text string) string {
	return strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "").Replace(text)
}

// sourcesIn returns the sources and manifests at any depth in some folders.
func sourcesIn(t testing.TB, dirs ...string) []*source.File {
	t.Helper()
	var files []*source.File
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !slices.Contains([]string{".ch", ".lab", ".mod", ".xan"}, filepath.Ext(path)) {
			return err
		}
		file, err := source.Read(path)
		files = append(files, file)
		return err
	}
	for _, dir := range dirs {
		err := filepath.WalkDir(dir, visit)
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(files) == 0 {
		t.Fatalf("there are no sources in %v", dirs)
	}
	return files
}

// samples returns files that are in the style. Those in testdata are its specification.
func samples(t testing.TB) []*source.File {
	t.Helper()
	return sourcesIn(t, "testdata", "../../../docs-target", "../exscript/std")
}
