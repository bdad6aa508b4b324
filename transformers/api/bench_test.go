package api

import (
	"path/filepath"
	"testing"

	"ex/compiler/extest"
	"ex/internal/corpustest"
)

// BenchmarkCorpus compares libraries of the corpus with an earlier tag.
func BenchmarkCorpus(b *testing.B) {
	corpus := corpustest.Dir(b)
	for _, library := range []string{"std", "fs", "json"} {
		b.Run(library, func(b *testing.B) {
			libs := filepath.Join(corpus, "lang", "libs")
			for b.Loop() {
				if result := extest.RunIn(b, New(), libs, library, "--libs", libs, "--against", "v0.5.6"); result.Stdout == "" {
					b.Fatal(result.Err)
				}
			}
		})
	}
}
