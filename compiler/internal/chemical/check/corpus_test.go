package check_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/internal/corpustest"
)

// loadLibraries returns a context for every library of the corpus that compiles.
func loadLibraries(t testing.TB, words ...string) *compiler.TransformerContext {
	t.Helper()
	libs := filepath.Join(corpustest.Dir(t), "lang", "libs")
	entries, err := os.ReadDir(libs)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	text.WriteString("-- chemical.mod --\nmodule all\n")
	for _, entry := range entries {
		if entry.IsDir() && !slices.Contains([]string{"refgen", "server", "transformer"}, entry.Name()) {
			text.WriteString("import " + entry.Name() + "\n")
		}
	}
	return load(t, text.String(), append(words, "--libs", libs)...)
}

func TestCorpusHasNoErrors(t *testing.T) {
	for _, target := range []string{"linux-x86_64", "windows-x86_64", "macos-aarch64"} {
		ctx := loadLibraries(t, "--target", target)
		if units := len(ctx.Analyze().Modules); units < 57 {
			t.Errorf("%s: only %d modules", target, units)
		}
		for _, d := range append(ctx.Diagnostics(), ctx.Analyze().Diagnostics()...) {
			if d.Code.IsError() {
				t.Errorf("%s: %v", target, d)
			}
		}
	}
}

func BenchmarkAnalyzeCorpus(b *testing.B) {
	parsed := loadLibraries(b)
	size := 0
	for _, tree := range parsed.Parse() {
		size += len(tree.File.Text)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		ctx := parsed.Derive(compiler.Change{})
		ctx.Parse()
		b.StartTimer()
		ctx.Analyze().Diagnostics()
	}
}
