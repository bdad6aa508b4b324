// Bench times every transformer and format through the real binary, and prints a Markdown table.
//
//	go run ./internal/bench [-input REGEXP] [-command REGEXP] [-runs N] [-ex BINARY] [-compare]
//
// With -compare it times EX Script against tsc, if that is on the PATH, and against plain JavaScript.
//
// Run it from the root of a clone. EX_CORPUS names a checkout of chemicallang/chemical, and
// EX_MD_ICONS one of chemicallang/md-icons; an input whose checkout is not named is left out.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
)

type bench struct {
	ex, scratch      string
	runs             int
	compares         bool
	inputs, commands *regexp.Regexp
}

func main() {
	b := bench{inputs: regexp.MustCompile(""), commands: regexp.MustCompile("")}
	flag.StringVar(&b.ex, "ex", "", "time this `binary`, not one built from the clone")
	flag.IntVar(&b.runs, "runs", 5, "report the median of `n` runs")
	flag.TextVar(b.inputs, "input", b.inputs, "only the inputs that match `regexp`")
	flag.TextVar(b.commands, "command", b.commands, "only the commands that match `regexp`")
	flag.StringVar(&b.scratch, "keep", "", "write the generated programs to `folder`, and leave them there")
	flag.BoolVar(&b.compares, "compare", false, "time EX Script against TypeScript's compiler and plain JavaScript")
	flag.Parse()
	log.SetFlags(0)
	if err := b.run(); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run() (err error) {
	if b.scratch == "" {
		b.scratch, err = os.MkdirTemp("", "ex-bench-*")
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	}
	if b.ex == "" {
		b.ex = filepath.Join(b.scratch, "ex.exe")
		// This is how the README and a release build it.
		build := exec.Command("go", "build", "-tags=urfave_cli_no_template", "-o", b.ex, "./runner/cmd/ex")
		build.Env = append(build.Environ(), "CGO_ENABLED=0")
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building ex: %w\n%s", err, output)
		}
	}
	if b.compares {
		return b.compare()
	}
	fmt.Println("| Input | Command | Time, ms | CPU, ms | Peak, MiB | Time over check's | Time over 1× | Peak over 1× |")
	fmt.Println("|---|---|--:|--:|--:|--:|--:|--:|")
	results := map[[2]string]measure{}
	for _, in := range inputs() {
		if b.inputs.MatchString(in.name) {
			err = errors.Join(err, b.measureInput(in, results))
		}
	}
	return err
}

// measureInput prints a row for each command, and adds it to the results by the names of both.
func (b *bench) measureInput(in input, results map[[2]string]measure) error {
	target, err := in.prepare(filepath.Join(b.scratch, in.name))
	if err != nil {
		return err
	}
	for _, c := range commands(in) {
		if !b.commands.MatchString(c.name) {
			continue
		}
		if c.compares {
			copied, errCopy := in.prepare(filepath.Join(b.scratch, in.name+"-copy"))
			if errCopy != nil {
				return errors.Join(err, errCopy)
			}
			c.words = append(c.words, copied[0])
		}
		m, errRun := b.median(c, slices.Concat(target, in.flags))
		if errRun != nil {
			err = errors.Join(err, fmt.Errorf("%s on %s: %w", c.name, in.name, errRun))
			continue
		}
		results[[2]string{in.name, c.name}] = m
		check, small := results[[2]string{in.name, "check"}], results[[2]string{in.tenth, c.name}]
		fmt.Printf("| %s | %s | %.1f | %.1f | %.0f | %s | %s | %s |\n", in.name, c.name, m.wall, m.cpu, m.peak,
			ratio(m.wall, check.wall), ratio(m.wall, small.wall), ratio(m.peak, small.peak))
	}
	return err
}

func ratio(value, base float64) string {
	if base == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f", value/base)
}
