package main

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"ex/internal/synth"
)

// programs has each job twice: in EX Script, and as one would write it in JavaScript. Both print the same.
//
//go:embed programs
var programs embed.FS

// A call is a program with its arguments.
type call []string

// compare prints how EX Script does against TypeScript's compiler and against plain JavaScript.
func (b *bench) compare() error {
	fmt.Println("| Job | EX Script, ms | Against | Its time, ms | Its time over ours | Ours over its |")
	fmt.Println("|---|--:|---|--:|--:|--:|")
	var err error
	if b.inputs.MatchString("compile") {
		err = b.compareCompilers()
	}
	sources, errGlob := fs.Glob(programs, "programs/*.xan")
	for _, source := range sources {
		if name := strings.TrimSuffix(filepath.Base(source), ".xan"); b.inputs.MatchString(name) {
			err = errors.Join(err, b.compareProgram(name))
		}
	}
	return errors.Join(err, errGlob)
}

// compareCompilers has both check a program, and write a module and a source map for each file.
func (b *bench) compareCompilers() error {
	version, err := exec.Command("tsc", "--version").Output()
	if errors.Is(err, exec.ErrNotFound) {
		log.Print("there is no tsc on the PATH, so the compilers are not compared")
		return nil
	}
	ours := filepath.Join(b.scratch, "exscript")
	theirs := filepath.Join(b.scratch, "typescript")
	size := synth.Script().Size
	err = errors.Join(err, synth.Script().Write(ours, size), synth.TypeScript().Write(theirs, size))
	if err != nil {
		return err
	}
	return b.sideBySide(fmt.Sprintf("compiling %d lines", size), call{b.ex, "run", "js", ours, "--output", b.output()},
		"tsc "+strings.TrimSpace(strings.TrimPrefix(string(version), "Version")), call{"tsc", "--project", theirs, "--outDir", b.output()})
}

// compareProgram times all of `ex run`, compiling included.
func (b *bench) compareProgram(name string) error {
	stem := filepath.Join(b.scratch, name)
	for _, extension := range []string{".xan", ".mjs"} {
		text, err := programs.ReadFile("programs/" + name + extension)
		if err != nil {
			return err
		}
		if err := os.WriteFile(stem+extension, text, 0o666); err != nil {
			return err
		}
	}
	return b.sideBySide(name, call{b.ex, "run", stem + ".xan"}, "JavaScript", call{"node", stem + ".mjs"})
}

// sideBySide prints the row for two calls. They take turns, so that a busy spell of the machine slows both.
func (b *bench) sideBySide(job string, ours call, rival string, theirs call) error {
	var times [2][]float64
	for range max(b.runs, 1) {
		var printed [2]bytes.Buffer
		for side, words := range []call{ours, theirs} {
			m, err := b.time(words, &printed[side])
			if err != nil {
				return fmt.Errorf("%s: %w\n%.400s", words, err, &printed[side])
			}
			times[side] = append(times[side], m.wall)
		}
		if printed[0].String() != printed[1].String() {
			return fmt.Errorf("%s prints %q, but with %s %q", job, &printed[0], rival, &printed[1])
		}
	}
	our, their := middle(times[0]), middle(times[1])
	fmt.Printf("| %s | %.0f | %s | %.0f | %.2f | %.2f |\n", job, our, rival, their, their/our, our/their)
	return nil
}
