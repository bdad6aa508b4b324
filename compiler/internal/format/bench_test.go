package format_test

import (
	"fmt"
	goformat "go/format"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler/internal/format"
	"ex/compiler/source"
	"ex/internal/corpustest"
	"ex/internal/synth"
)

func benchmarkFiles(b *testing.B, files []*source.File, run func(*source.File)) {
	b.Helper()
	var lines int
	for _, file := range files {
		lines += strings.Count(file.Text, "\n")
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, file := range files {
			run(file)
		}
	}
	b.ReportMetric(float64(lines*b.N)/b.Elapsed().Seconds(), "lines/s")
}

func benchmarkFormat(b *testing.B, files []*source.File) {
	b.Helper()
	l := languageOf(files[0].Path)
	benchmarkFiles(b, files, func(file *source.File) {
		edits, _ := l.Format(file)
		format.Apply(file.Text, edits)
	})
}

func BenchmarkCorpus(b *testing.B) { benchmarkFormat(b, sourcesIn(b, corpustest.Dir(b))) }

// BenchmarkGofmt is the yardstick: gofmt's library, on the Go sources of Chemical's checker.
func BenchmarkGofmt(b *testing.B) {
	paths, _ := filepath.Glob("../chemical/check/*.go")
	var files []*source.File
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		files = append(files, source.NewFile(path, string(text)))
	}
	benchmarkFiles(b, files, func(file *source.File) {
		_, err := goformat.Source([]byte(file.Text))
		if err != nil {
			b.Fatal(err)
		}
	})
}

// BenchmarkGrowth formats each shape of program at two sizes, with every space doubled so that there is work to do.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range append(append(synth.Scaling(), synth.Chains()...), synth.Script()) {
		for _, size := range []int{shape.Size, 10 * shape.Size} {
			b.Run(fmt.Sprintf("%s/%d", shape.Name, size), func(b *testing.B) {
				dir := b.TempDir()
				err := shape.Write(dir, size)
				if err != nil {
					b.Fatal(err)
				}
				files := sourcesIn(b, dir)
				for index, file := range files {
					files[index] = source.NewFile(file.Path, strings.ReplaceAll(file.Text, " ", "  "))
				}
				benchmarkFormat(b, files)
			})
		}
	}
}
