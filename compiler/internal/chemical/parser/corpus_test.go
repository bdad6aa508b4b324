package parser_test

import (
	"go/build"
	goparser "go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/chemical/macros"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/syntaxtest"
	"ex/compiler/source"
	"ex/internal/corpustest"
)

func readAll(t testing.TB, folder string, extensions ...string) []*source.File {
	t.Helper()
	var files []*source.File
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !slices.Contains(extensions, filepath.Ext(path)) {
			return err
		}
		file, err := source.Read(path)
		files = append(files, file)
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("cannot read the files in %s: %v", folder, err)
	}
	return files
}

func corpus(t testing.TB) []*source.File {
	t.Helper()
	root := corpustest.Dir(t)
	return slices.Concat(readAll(t, filepath.Join(root, "lang", "libs"), ".ch", ".lab"), readAll(t, filepath.Join(root, "lang", "tests"), ".ch", ".lab"))
}

func TestCorpusParses(t *testing.T) {
	reused := newParser()
	for _, file := range corpus(t) {
		if tree := syntaxtest.WellFormed(t, reused.Parse(file)); tree.Diagnostics.HasErrors() {
			t.Error(tree.Diagnostics)
		}
	}
}

// measure reports the speed at which read goes through files, and its allocations for each.
func measure(b *testing.B, files []*source.File, read func(*source.File)) {
	b.Helper()
	bytes, lines := 0, 0
	for _, file := range files {
		bytes, lines = bytes+len(file.Text), lines+strings.Count(file.Text, "\n")
	}
	readFiles := func() {
		for _, file := range files {
			read(file)
		}
	}
	allocations := testing.AllocsPerRun(1, readFiles)
	b.SetBytes(int64(bytes))
	b.ReportAllocs()
	for b.Loop() {
		readFiles()
	}
	b.ReportMetric(float64(lines*b.N)/b.Elapsed().Seconds()/1e6, "Mlines/s")
	b.ReportMetric(allocations/float64(len(files)), "allocs/file")
}

func BenchmarkLex(b *testing.B) {
	reused := lexer.New(intern.NewTable(), macros.Builtin())
	measure(b, corpus(b), func(file *source.File) { reused.Lex(file) })
}

func BenchmarkLexAndParse(b *testing.B) {
	reused := newParser()
	measure(b, corpus(b), func(file *source.File) { reused.Parse(file) })
}

// BenchmarkGoParser is the yardstick: Go's parser on Go's own go/types, keeping comments and resolving nothing.
func BenchmarkGoParser(b *testing.B) {
	measure(b, readAll(b, filepath.Join(build.Default.GOROOT, "src", "go", "types"), ".go"), func(file *source.File) {
		if _, err := goparser.ParseFile(token.NewFileSet(), file.Path, file.Text, goparser.ParseComments|goparser.SkipObjectResolution); err != nil {
			b.Fatal(err)
		}
	})
}
