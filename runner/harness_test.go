//go:build unix

package runner_test

import (
	"bytes"
	"cmp"
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"ex/internal/synth"
)

// A tool is a call of one transformer that reads every source.
type tool struct {
	name  string
	words []string
}

// tools has every transformer. Each can write to a file or folder named by -o, except those that edit.
func tools() []tool {
	return []tool{
		{"check", []string{"--format", "json"}},
		{"lint", []string{"--format", "json"}},
		{"fmt", []string{"--write"}},
		{"refgen", []string{"-o", "../site"}},
		{"indexer", nil},
		{"api", nil},
		{"js", []string{"--tests", "-o", "-"}}, // that bundle also has the files that main does not import
		{"deps", []string{"--graph", "calls"}},
		{"codemod", []string{"--rename", "step=advance", "--write"}},
	}
}

// edits reports whether the tool's output is the sources.
func (t tool) edits() bool { return slices.Contains(t.words, "--write") }

func TestEveryTransformerIsTried(t *testing.T) {
	listed, err := exec.Command("ex", "list").Output()
	must(t, err)
	for line := range strings.Lines(string(listed)) {
		if name := strings.Fields(line)[0]; !slices.ContainsFunc(tools(), func(tool tool) bool { return tool.name == name }) {
			t.Errorf("%s is not among the tools", name)
		}
	}
}

// A language has a clean program, whose sources are in src.
type language struct {
	name, extension string
	// keyword declares a function.
	keyword   string
	generated synth.Shape
	program   string
}

func languages() []language {
	return []language{
		{"chemical", ".ch", "func", synth.Program(), `-- chemical.mod --
module app
source "src"
-- src/step.ch --
/**
 * Moves on by one.
 *
 * Déjà vu.
 */
public func step(x : int) : int {
    return x + 1
}
-- src/main.ch --
// Starts here.
public func main() : int {
    return step(step(0))
}
`},
		{"exscript", ".xan", "fun", synth.Script(), `-- src/step.xan --
/// Moves on by one.
///
/// Déjà vu.
export fun step(x: Int) -> Int {
    return x + 1
}
-- src/main.xan --
import { step } from "./step"

/// Starts here.
export fun main() -> Int {
    return step(step(0))
}
`},
	}
}

// A trial is one tool and one program in a folder of its own, beside which the output goes.
type trial struct {
	*testing.T
	tool
	language
	dir string
}

// An outcome is what a run printed, and every file that it left.
type outcome struct {
	status         int
	stdout, stderr string
	files          map[string]string
}

// eachTrial runs a test with every transformer, in the given languages.
func eachTrial(t *testing.T, languages []language, test func(trial)) {
	t.Parallel()
	for _, language := range languages {
		for _, tool := range tools() {
			if tool.name == "js" && language.name != "exscript" {
				continue
			}
			t.Run(language.name+"/"+tool.name, func(t *testing.T) { test(trial{t, tool, language, ""}.fresh("app")) })
		}
	}
}

// needProgram skips a tool that reads files, and follows no manifest, import or link.
func (t trial) needProgram() {
	if t.tool.name == "fmt" {
		t.Skip("it loads no program")
	}
}

// fresh returns the trial with a new copy of the clean program, in a folder of the given name.
func (t trial) fresh(name string) trial {
	t.dir = filepath.Join(t.TempDir(), name)
	for _, file := range txtar.Parse([]byte(t.program)).Files {
		t.write(file.Name, string(file.Data))
	}
	if t.tool.name == "fmt" {
		t.write("src/untidy"+t.extension, t.keyword+" untidy( ){\n}\n")
	}
	return t
}

func (t trial) path(name string) string { return filepath.Join(t.dir, name) }

func (t trial) write(name, text string) {
	must(t.T, os.MkdirAll(filepath.Dir(t.path(name)), 0o777))
	must(t.T, os.WriteFile(t.path(name), []byte(text), 0o666))
}

// command returns the tool's call, which is killed if it hangs.
func (t trial) command(more ...string) *exec.Cmd {
	run, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	t.Cleanup(cancel)
	command := exec.CommandContext(run, "ex", slices.Concat([]string{"run", t.tool.name}, t.words, more)...)
	command.Dir, command.Stdout, command.Stderr = t.dir, new(bytes.Buffer), new(bytes.Buffer)
	return command
}

func (t trial) run(more ...string) outcome { return t.complete(t.command(more...)) }

func (t trial) complete(command *exec.Cmd) outcome {
	if command.Process == nil {
		must(t.T, command.Start())
	}
	_ = command.Wait() // the status tells
	o := outcome{status: command.ProcessState.ExitCode(), stderr: command.Stderr.(*bytes.Buffer).String(), files: t.files()}
	if stdout, ok := command.Stdout.(*bytes.Buffer); ok {
		o.stdout = stdout.String()
	}
	return o
}

// files returns the regular files of the program and of the output, by their paths from the program.
func (t trial) files() map[string]string {
	files := map[string]string{}
	must(t.T, filepath.WalkDir(filepath.Dir(t.dir), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, _ := os.ReadFile(path) // some tests make a file unreadable
		name, err := filepath.Rel(t.dir, path)
		files[name] = string(text)
		return err
	}))
	return files
}

// expect checks a run's status, and that standard error is short and says each of the words.
func (t trial) expect(o outcome, status int, words ...string) {
	t.Helper()
	missing := slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(o.stderr, word) })
	if o.status != status || missing || len(o.stderr) > 200<<10 || strings.Contains(o.stderr, "\x1b") {
		t.Errorf("want status %d and %q; got status %d and %d bytes:\n%.2000s", status, words, o.status, len(o.stderr), o.stderr)
	}
}

// expectFiles checks that got has each file of want, and no other.
func (t trial) expectFiles(got, want map[string]string) {
	t.Helper()
	for name := range got {
		if _, wanted := want[name]; !wanted {
			t.Errorf("%s should not be there", name)
		}
	}
	for name, text := range want {
		t.expectText(name, cmp.Or(got[name], "(nothing)"), cmp.Or(text, "(nothing)"))
	}
}

func (t trial) expectText(what, got, want string) {
	t.Helper()
	if got != want {
		at := 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		at = max(at-40, 0)
		t.Errorf("%s has %.120q where it should have %.120q", what, got[at:], want[at:])
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
