package edit_test

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/edit"
	"ex/compiler/extest"
	"ex/compiler/internal/splice"
	"ex/compiler/source"
)

const filesArchive = manifest + `-- src/a.ch --
func a() : int { return b() }
-- src/old/b.ch --
func b() : int { return 1 }
var broken = unknown
-- src/old/same.ch --
func same() {}
-- src/unused.ch --
func unused() {}
`

// changingFiles returns a transformer that takes steps, which get the real path of a name.
func changingFiles(steps func(session *edit.Session, at func(string) string) error) *compiler.Transformer {
	t := &compiler.Transformer{Name: "tool"}
	options := edit.Flags(t)
	t.Run = func(ctx *compiler.TransformerContext) error {
		session, err := edit.Begin(ctx, options)
		if err == nil {
			err = steps(session, func(name string) string { return filepath.Join(ctx.Graph().Dir, name) })
		}
		if err != nil {
			return err
		}
		return session.Finish()
	}
	return t
}

func everyFileChange(session *edit.Session, at func(string) string) error {
	b, err := session.Targets()[0].Context.Read(at("src/old/b.ch"))
	if err != nil {
		return err
	}
	err = session.Apply(
		[]edit.Edit{{Span: b.Span(24, 25), Text: "c()"}, {Span: source.NewFile(at("src/c.ch"), "").Span(0, 0), Text: "func c() : int { return 2 }\n"}},
		edit.FileChange{From: b.Path, To: at("src/step.ch")},
		edit.FileChange{From: at("src/old/same.ch"), To: at("src/new folder/same.ch")},
		edit.FileChange{To: at("src/c.ch")},
		edit.FileChange{From: at("src/unused.ch")})
	if err != nil {
		return err
	}
	return session.Apply(nil, edit.FileChange{From: at("src/step.ch"), To: at("src/new folder/b.ch")})
}

func contentsOf(t *testing.T, dir string) map[string]string {
	t.Helper()
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(filepath.Join(dir, path)) // a folder has none
		all[path] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestFilesAreCreatedMovedAndDeleted(t *testing.T) {
	written := extest.Run(t, changingFiles(everyFileChange), filesArchive, "--write")
	got := contentsOf(t, written.Dir)
	want := []string{".", "chemical.mod", "src", "src/a.ch", "src/c.ch", "src/new folder", "src/new folder/b.ch", "src/new folder/same.ch"}
	if written.Err != nil || !slices.Equal(slices.Sorted(maps.Keys(got)), want) || !strings.Contains(got["src/new folder/b.ch"], "return c()") {
		t.Fatalf("the run leaves %q, and says %v %v", got, written.Err, written.Diagnostics)
	}
	shown := extest.Run(t, changingFiles(everyFileChange), filesArchive)
	git := exec.Command("git", "apply")
	git.Dir = shown.Dir
	git.Stdin = strings.NewReader(shown.Stdout)
	if output, err := git.CombinedOutput(); err != nil || !maps.Equal(contentsOf(t, shown.Dir), got) {
		t.Errorf("git says %v %s about:\n%s", err, output, shown.Stdout)
	}
}

func TestRefusedFileChanges(t *testing.T) {
	for _, test := range []struct{ from, to, says string }{
		{"src/a.ch", "src/unused.ch", "E8207"},
		{"src/missing.ch", "src/z.ch", "E8207"},
		{"chemical.mod", "other.mod", "E8207"},
		{"src/old/b.ch", "b.ch", "E8201"},
	} {
		result := extest.Run(t, changingFiles(func(session *edit.Session, at func(string) string) error {
			return session.Apply(nil, edit.FileChange{From: at(test.from), To: at(test.to)})
		}), filesArchive, "--write")
		if result.Err == nil || len(result.Diagnostics) != 1 || string(result.Diagnostics[0].Code) != test.says {
			t.Errorf("moving %s to %s says %v %v", test.from, test.to, result.Err, result.Diagnostics)
		}
		if !maps.Equal(contentsOf(t, result.Dir), contentsOf(t, extest.Unpack(t, filesArchive))) {
			t.Errorf("moving %s to %s changes files", test.from, test.to)
		}
	}
}

func TestCodeKeepsItsMeaningInAnotherFile(t *testing.T) {
	const archive = manifest + "-- src/a.ch --\nprivate const n = 1\nconst m = n\n-- src/b.ch --\nprivate const n = 2\n"
	result := extest.Run(t, changingFiles(func(session *edit.Session, _ func(string) string) error {
		trees := session.Targets()[0].Context.Parse()
		moved := trees[0].Root().At(1).Span()
		end := uint32(len(trees[1].File.Text))
		copied := edit.Edit{Span: trees[1].File.Span(end, end), Text: moved.Text(), Kept: []splice.Kept{{From: moved, End: len(moved.Text())}}}
		return session.Apply([]edit.Edit{{Span: moved}, copied})
	}), archive)
	if len(result.Diagnostics) != 1 || result.Diagnostics[0].Code != "E8202" {
		t.Errorf("the run says %v", result.Diagnostics)
	}
}
