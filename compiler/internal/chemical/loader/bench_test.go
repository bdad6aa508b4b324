package loader_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/module"
	"ex/internal/corpustest"
)

func benchmarkGraph(b *testing.B, target, libs string) {
	b.ReportAllocs()
	for b.Loop() {
		ctx, err := compiler.NewContext(b.Context(), compiler.Job{Target: target, Libs: libs, Config: module.HostConfig()})
		if err != nil {
			b.Fatal(err)
		}
		ctx.Graph()
		if ctx.Diagnostics().HasErrors() {
			b.Fatal(ctx.Diagnostics()[0])
		}
	}
}

func BenchmarkLibraries(b *testing.B) {
	libs := filepath.Join(corpustest.Dir(b), "lang", "libs")
	benchmarkGraph(b, extest.Unpack(b, "-- chemical.mod --\n"+importingAll(b, libs)), libs)
}

// importingAll returns a manifest that imports each library in a folder.
func importingAll(t testing.TB, libs string) string {
	entries, err := os.ReadDir(libs)
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{"module all"}
	for _, entry := range entries {
		lines = append(lines, "import "+entry.Name())
	}
	return strings.Join(lines, "\n") + "\n"
}

func BenchmarkShapes(b *testing.B) {
	for _, shape := range []string{"wide", "chain", "scripts"} {
		for _, count := range []int{1000, 10000} {
			b.Run(fmt.Sprint(shape, "-", count), func(b *testing.B) { benchmarkGraph(b, extest.Unpack(b, generate(shape, count)), "") })
		}
	}
}

// generate returns an archive of count modules under one root.
func generate(shape string, count int) string {
	var archive strings.Builder
	archive.WriteString("-- chemical.mod --\nmodule root\nimport \"./m0\"\n")
	for i := 1; shape == "wide" && i < count; i++ {
		fmt.Fprintf(&archive, "import \"./m%d\"\n", i)
	}
	for i := range count {
		fmt.Fprintf(&archive, "-- m%d/a.ch --\n", i)
		switch last := i == count-1; {
		case shape == "wide" || last:
			fmt.Fprintf(&archive, "-- m%d/chemical.mod --\nmodule m%[1]d\nsource \"a.ch\"\n", i)
		case shape == "chain":
			fmt.Fprintf(&archive, "-- m%d/chemical.mod --\nmodule m%[1]d\nsource \"a.ch\"\nimport \"../m%d\"\n", i, i+1)
		default:
			fmt.Fprintf(&archive, `-- m%d/build.lab --
import "../m%d/build.lab" as next
public func build(ctx : *mut BuildContext, job : *mut LabJob) : *mut Module {
	return ctx.chemical_dir_module("", "m%[1]d", "a.ch", [next.build(ctx, job)])
}
`, i, i+1)
		}
	}
	return archive.String()
}

func BenchmarkConfigurations(b *testing.B) {
	libs := filepath.Join(corpustest.Dir(b), "lang", "libs")
	first := extest.Load(b, "-- chemical.mod --\n"+importingAll(b, libs), "--libs", libs)
	first.Configurations() // parses every file, which is not what is measured
	b.ReportAllocs()
	for b.Loop() {
		first.Derive(compiler.Change{}).Configurations()
	}
}
