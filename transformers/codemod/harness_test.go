package codemod_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"ex/compiler/extest"
	"ex/transformers/codemod"
)

const manifest = "-- chemical.mod --\nmodule app\nsource \"src\"\n"

// A scenario is a run with --write. In its archive, `«old»new»` marks what changes.
type scenario struct {
	name    string
	words   []string
	archive string
	// says are what the error and the diagnostics have to mention. If there are none, there may be no diagnostic.
	says    []string
	refused bool
}

func chemical(code string) string { return manifest + "-- src/main.ch --\n" + code + "\n" }

func script(code string) string { return "-- main.xan --\n" + code + "\n" }

func rename(rule string, more ...string) []string { return append([]string{"--rename", rule}, more...) }

func rewrite(pattern, replacement string, more ...string) []string {
	return append([]string{"--pattern", pattern, "--rewrite", replacement}, more...)
}

// sides returns the text before and after the marked changes.
func sides(marked string) (before, after string) {
	parts := strings.Split(marked, "«")
	before, after = parts[0], parts[0]
	for _, part := range parts[1:] {
		fields := strings.SplitN(part, "»", 3)
		before, after = before+fields[0]+fields[2], after+fields[1]+fields[2]
	}
	return before, after
}

func runAll(t *testing.T, scenarios []scenario) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			if s.leavesPlaces() {
				before, _ := sides(s.archive)
				scenario{words: s.words, archive: before, says: []string{"E8205"}, refused: true}.run(t)
				s.words = slices.Concat(s.words, []string{"--partial"})
			}
			s.run(t)
		})
	}
}

// leavesPlaces reports whether a scenario expects a warning about a place that is left as it is.
// Its run then has to change nothing, and to make the marked changes with --partial.
func (s scenario) leavesPlaces() bool {
	return !s.refused && slices.ContainsFunc(s.says, regexp.MustCompile(`W150[125]`).MatchString)
}

func (s scenario) run(t *testing.T) {
	before, after := sides(s.archive)
	result := extest.Run(t, codemod.New(), before, slices.Concat(s.words, []string{"--write"})...)
	said := messages(result)
	if (result.Err != nil) != s.refused || s.says == nil && said != "" {
		t.Errorf("the run says:\n%s", said)
	}
	for _, want := range s.says {
		if !strings.Contains(said, want) {
			t.Errorf("the run does not say %q, but:\n%s", want, said)
		}
	}
	for _, file := range txtar.Parse([]byte(before)).Files {
		_, err := os.Stat(filepath.Join(result.Dir, file.Name))
		if err == nil && !strings.Contains(after, "-- "+file.Name+" --") {
			t.Errorf("%s is still there", file.Name)
		}
	}
	for _, file := range txtar.Parse([]byte(after)).Files {
		if got := result.File(t, file.Name); got != string(file.Data) {
			t.Error(udiff.Unified("want "+file.Name, "got", string(file.Data), got))
		}
	}
}

// messages returns all that a run says is wrong, with paths from its folder.
func messages(result extest.Result) string {
	var lines []string
	for _, d := range result.Diagnostics {
		lines = append(lines, d.String()+": "+d.Why)
		for _, note := range d.Related {
			lines = append(lines, note.Span.Position().String()+": "+note.Message)
		}
	}
	if result.Err != nil {
		lines = append(lines, result.Err.Error())
	}
	return filepath.ToSlash(strings.ReplaceAll(strings.Join(lines, "\n"), result.Dir+string(filepath.Separator), ""))
}

// snapshot returns the bytes of each file under a folder.
func snapshot(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		data, err := os.ReadFile(path)
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
