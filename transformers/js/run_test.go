package js_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"ex/compiler/extest"
	"ex/transformers/js"
)

// A layout is one way to write a program.
type layout struct {
	name  string
	flags []string
}

func layouts() []layout {
	return []layout{{"modules", nil}, {"bundle", []string{"--bundle"}}, {"prod", []string{"--bundle", "--prod"}}}
}

// node returns the command that runs Node.js in a folder, or skips the test.
func node(t testing.TB, dir string, args ...string) *exec.Cmd {
	t.Helper()
	path, err := exec.LookPath("node")
	if err != nil {
		t.Skip("Node.js is not installed")
	}
	command := exec.CommandContext(t.Context(), path, args...)
	command.Dir = dir
	return command
}

// compile writes a program of a folder into that folder's out, and returns the file to run.
func compile(t testing.TB, dir, entry string, l layout) (string, extest.Result) {
	t.Helper()
	output := filepath.Join(dir, "out", entry, l.name)
	start := filepath.Join(output, strings.TrimSuffix(filepath.Base(entry), ".xan")+".mjs")
	if slices.Contains(l.flags, "--bundle") {
		output = start
	}
	return start, extest.RunIn(t, js.New(), dir, slices.Concat([]string{entry, "--output", output}, l.flags)...)
}

// runAll runs compiled programs in one process, and returns what each printed. A line follows for a panic or an exit status.
func runAll(t testing.TB, dir string, paths []string) []string {
	t.Helper()
	driver, err := filepath.Abs("testdata/node.mjs")
	must(t, err)
	list, err := json.Marshal(paths)
	must(t, err)
	var stderr bytes.Buffer
	command := node(t, dir, driver)
	command.Stdin = bytes.NewReader(list)
	command.Stderr = &stderr
	text, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var outputs []string
	must(t, json.Unmarshal(text, &outputs))
	return outputs
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// marks returns the first group of each match of a pattern.
func marks(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// expectLines reports the first line of an output that is not as wanted.
func expectLines(t testing.TB, name, output string, want []string) {
	t.Helper()
	got := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
	if slices.Equal(got, want) {
		return
	}
	index := 0
	for index < min(len(got), len(want)) && got[index] == want[index] {
		index++
	}
	const shown = 3
	t.Errorf("%s, from line %d of the output:\n got %q\nwant %q", name, index+1, got[index:min(index+shown, len(got))], want[index:min(index+shown, len(want))])
}

// TestPrograms runs those of each archive in testdata/run, in every layout. A program is a file at the top of an archive,
// or a folder's main.xan. Its comments say what it prints (`//> line`), or else the errors that it has (`// E1001`).
func TestPrograms(t *testing.T) {
	archives, err := filepath.Glob("testdata/run/*.txtar")
	must(t, err)
	for _, path := range archives {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			text, err := os.ReadFile(path)
			must(t, err)
			runArchive(t, strings.ReplaceAll(string(text), "\r\n", "\n"))
		})
	}
}

func runArchive(t *testing.T, archive string) {
	t.Helper()
	dir := extest.Unpack(t, archive)
	var paths, names []string
	var wants [][]string
	for _, file := range txtar.Parse([]byte(archive)).Files {
		isEntry := strings.HasSuffix(file.Name, "/main.xan") || strings.HasSuffix(file.Name, ".xan") && !strings.Contains(file.Name, "/")
		if !isEntry {
			continue
		}
		for _, l := range layouts() {
			path, result := compile(t, dir, file.Name, l)
			if !expectErrors(t, file, path, result) {
				break
			}
			paths = append(paths, path)
			names = append(names, file.Name+" as "+l.name)
			wants = append(wants, marks(`//> ?(.*)`, string(file.Data)))
		}
	}
	outputs := runAll(t, dir, paths)
	for index, output := range outputs {
		isRepeat := index%len(layouts()) > 0 && output == outputs[index-1]
		if !isRepeat {
			expectLines(t, names[index], output, wants[index])
		}
	}
}

func errorsOf(result extest.Result) string {
	var text strings.Builder
	for _, d := range result.Diagnostics {
		if d.Code.IsError() {
			fmt.Fprintf(&text, "%s: %s\n", d.Span.Position(), d.Message)
		}
	}
	return text.String()
}

// expectErrors holds a compilation to the errors that its file marks, and reports whether there is a program to run.
func expectErrors(t *testing.T, file txtar.File, output string, result extest.Result) bool {
	t.Helper()
	var got []string
	for _, d := range result.Diagnostics {
		if d.Code.IsError() {
			got = append(got, string(d.Code))
		}
	}
	want := marks(`// (E\d{4})`, string(file.Data))
	if (result.Err != nil) != (len(want) > 0) || !slices.Equal(got, want) {
		t.Errorf("%s: got the errors %v, want %v: %v\n%s", file.Name, got, want, result.Err, errorsOf(result))
		return false
	}
	_, err := os.Stat(output)
	if isWritten := err == nil; isWritten != (len(want) == 0) {
		t.Errorf("%s has %d errors, and its output: %v", file.Name, len(want), err)
	}
	return len(want) == 0
}
