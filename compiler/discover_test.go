package compiler_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/module"
	"ex/internal/host"
)

// folderOf returns the real path of a new folder with some files.
func folderOf(t *testing.T, texts map[string]string) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range texts {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestFindTargets(t *testing.T) {
	root := folderOf(t, map[string]string{
		"app/chemical.mod": "", "app/build.lab": "", "app/a/b/chemical.mod": "", "zoo/chemical.mod": "",
		"app/build/remote/chemical.mod": "", ".git/chemical.mod": "", "tools/run.xan": "",
	})
	for path, want := range map[string]string{
		".":                "app/build.lab zoo/chemical.mod app/a/b/chemical.mod .",
		"zoo":              "zoo/chemical.mod",
		"app/a/b/new.ch":   "app/a/b/chemical.mod app/build.lab app/a/b/new.ch",
		"tools/run.xan":    "tools/run.xan",
		"app/chemical.mod": "app/chemical.mod",
		"notes.txt":        "",
	} {
		var expected []string
		for name := range strings.FieldsSeq(want) {
			expected = append(expected, filepath.Join(root, name))
		}
		if got := compiler.FindTargets(filepath.Join(root, path)); !slices.Equal(got, expected) {
			t.Errorf("%s: got %q, want %q", path, got, expected)
		}
	}
}

func TestAResolvedSourceIsReadAloneWithTheStandardLibrary(t *testing.T) {
	root := folderOf(t, map[string]string{
		"libs/std/chemical.mod": "module std\nsource \"a.ch\"", "libs/std/a.ch": "public func known() {}",
		"chemical.mod": "module app\nsource \"other.ch\"", "other.ch": "func other() {}",
		"alone.ch": "func f() {\n known()\n other()\n}",
	})
	job := compiler.Job{Target: filepath.Join(root, "alone.ch"), Host: host.Job{IsResolved: true}, Libs: filepath.Join(root, "libs"), Config: module.HostConfig()}
	ctx, err := compiler.NewContext(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	ctx.Analyze()
	if got := ctx.Diagnostics(); len(got) != 1 || got[0].Span.Text() != "other" {
		t.Errorf("got %v", got)
	}
}
