package indexer

import (
	"io"
	"path/filepath"
	"testing"

	"ex/compiler/extest"
	"ex/internal/corpustest"
)

func BenchmarkFormats(b *testing.B) {
	libs := filepath.Join(corpustest.Dir(b), "lang", "libs")
	ctx := extest.Load(b, "-- chemical.mod --\nmodule all\nimport http\nimport docgen\nimport css\n", "--libs", libs)
	ctx.Analyze()
	whole, err := newProject(ctx.Graph(), libs)
	if err != nil {
		b.Fatal(err)
	}
	for name, write := range map[string]func() error{
		"jsonl": func() error { return writeJSONL(ctx, packagesOf(ctx, ""), io.Discard) },
		"scip":  func() error { return writeSCIP(ctx, whole, packagesOf(ctx, ""), io.Discard) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := write(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
