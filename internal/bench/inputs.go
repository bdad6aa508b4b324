package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ex/internal/synth"
)

// An input is a program to run the commands on.
type input struct {
	name string
	// prepare may write the program into a folder. It returns the target's words.
	prepare func(dir string) ([]string, error)
	flags   []string
	// function names a function of the program that is called, and pattern matches some calls.
	function, pattern string
	// tenth names the input of the same shape and a tenth of the size.
	tenth string
}

func inputs() []input {
	all := []input{
		generated("hello", synth.Hello(), 1),
		existing("docs-target", "docs-target", "main"),
		existing("docs-target-exscript", "docs-target/exscript", "main"),
	}
	if root := os.Getenv("EX_CORPUS"); root != "" {
		libs := filepath.Join(root, "lang", "libs")
		corpus := input{name: "corpus", function: "std::string::append_view", pattern: "$S.size() == 0"}
		corpus.prepare = func(dir string) ([]string, error) { return importEveryLibrary(dir, libs) }
		corpus.flags = []string{"--libs", libs}
		all = append(all, corpus)
		if icons := os.Getenv("EX_MD_ICONS"); icons != "" {
			all = append(all, existing("md-icons", icons, ""))
			all[len(all)-1].flags = corpus.flags
		}
	}
	all = append(all, generated("exscript-10k", synth.Script(), 10_000), generated("lines-100k", synth.Program(), 100_000))
	all = append(all, tenfold("lines-1m", synth.Program(), "lines-100k"))
	all = append(all, tenfold("exscript-100k", synth.Script(), "exscript-10k"))
	for _, shape := range slices.Concat(synth.Scaling(), synth.Chains()) {
		all = append(all, generated(shape.Name+"-1x", shape, shape.Size), tenfold(shape.Name+"-10x", shape, shape.Name+"-1x"))
	}
	return all
}

func existing(name, target, function string) input {
	prepare := func(string) ([]string, error) { return []string{target}, nil }
	return input{name: name, prepare: prepare, function: function, pattern: "$F($X)"}
}

func generated(name string, shape synth.Shape, size int) input {
	prepare := func(dir string) ([]string, error) { return []string{dir}, shape.Write(dir, size) }
	return input{name: name, prepare: prepare, function: "step", pattern: "step($X)"}
}

func tenfold(name string, shape synth.Shape, tenth string) input {
	in := generated(name, shape, 10*shape.Size)
	in.tenth = tenth
	return in
}

// importEveryLibrary writes a target that imports the libraries that compile.
func importEveryLibrary(dir, libs string) ([]string, error) {
	entries, err := os.ReadDir(libs)
	if err != nil {
		return nil, err
	}
	var manifest strings.Builder
	manifest.WriteString("module corpus\n")
	for _, entry := range entries {
		if broken := []string{"refgen", "server", "transformer"}; entry.IsDir() && !slices.Contains(broken, entry.Name()) {
			manifest.WriteString("import " + entry.Name() + "\n")
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	return []string{dir}, os.WriteFile(filepath.Join(dir, "chemical.mod"), []byte(manifest.String()), 0o666)
}
