package replace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

// aMove returns a folder, and the changes that move its file from one folder to another and change a second file.
func aMove(t *testing.T) (dir string, changes []Change) {
	dir = t.TempDir()
	from := filepath.Join(dir, "from", "a")
	must(t, os.Mkdir(filepath.Dir(from), 0o777))
	must(t, os.WriteFile(from, []byte("a"), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "b"), []byte("old b"), 0o666))
	return dir, []Change{
		{Path: filepath.Join(dir, "to", "deep", "a"), After: "a", IsCreated: true, Like: from},
		{Path: filepath.Join(dir, "b"), Before: "old b", After: "new b"},
		{Path: from, Before: "a", IsDeleted: true},
	}
}

// requireMoved checks that a folder is as it is before or after aMove, with nothing else in it.
func requireMoved(t *testing.T, dir string, isMoved bool) {
	t.Helper()
	want := map[string]string{".": "", "from": "", "from/a": "a", "b": "old b"}
	if isMoved {
		want = map[string]string{".": "", "to": "", "to/deep": "", "to/deep/a": "a", "b": "new b"}
	}
	got := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(filepath.Join(dir, path)) // a folder has none
		got[path] = string(content)
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("the folder has %q, want %q", got, want)
	}
}

func TestAMoveIsMadeWholeOrNotAtAll(t *testing.T) {
	dir, changes := aMove(t)
	tooLate := errors.New("too late")
	if err := All(dir, changes, func() error { return tooLate }); !errors.Is(err, tooLate) {
		t.Errorf("the error is %v", err)
	}
	requireMoved(t, dir, false)
	j := newJournal(dir, changes)
	if err := All(dir, changes, func() error { return os.Remove(j.newCopy(j.Files[2])) }); err == nil {
		t.Error("a write with a lost copy succeeds")
	}
	requireMoved(t, dir, false)
	must(t, All(dir, changes, confirmed))
	requireMoved(t, dir, true)
}

func TestAKillAfterAnyStepOfAMove(t *testing.T) {
	for count := range 4 {
		dir, changes := aMove(t)
		j := newJournal(dir, changes)
		must(t, j.save())
		must(t, j.stage(changes))
		must(t, j.moveIntoPlace(j.Files[:count]))
		j.unlock()
		_, err := Recover(dir)
		must(t, err)
		requireMoved(t, dir, count > 0)
	}
}

func TestAJournalDeletesNoFileThatHasNoCopies(t *testing.T) {
	dir, changes := aMove(t)
	changes[1] = Change{Path: changes[1].Path, After: "old b", IsCreated: true}
	j := newJournal(dir, changes)
	must(t, j.save())
	j.unlock()
	_, err := Recover(dir)
	must(t, err)
	requireMoved(t, dir, false)
}

func TestARefusedWriteRemovesOnlyTheFoldersThatItMade(t *testing.T) {
	dir, changes := aMove(t)
	must(t, os.Mkdir(filepath.Join(dir, "to"), 0o777))
	tooLate := errors.New("too late")
	if err := All(dir, changes, func() error { return tooLate }); !errors.Is(err, tooLate) {
		t.Errorf("the error is %v", err)
	}
	entries, err := os.ReadDir(filepath.Join(dir, "to"))
	if err != nil || len(entries) > 0 {
		t.Errorf("the empty folder has %v, or %v", entries, err)
	}
}

func TestAMovedFolderStaysPrivate(t *testing.T) {
	dir, changes := aMove(t)
	must(t, os.Chmod(filepath.Join(dir, "from"), 0o700))
	before, err := os.Stat(filepath.Join(dir, "from"))
	must(t, err)
	must(t, All(dir, changes, confirmed))
	after, err := os.Stat(filepath.Join(dir, "to", "deep"))
	must(t, err)
	if after.Mode().Perm() != before.Mode().Perm() {
		t.Errorf("the folder is %v, and was %v", after.Mode(), before.Mode())
	}
}

func TestANewFolderAboveAMovedOneHasTheUsualPermissions(t *testing.T) {
	dir, changes := aMove(t)
	must(t, os.Chmod(dir, 0o700))
	usual, err := os.Stat(filepath.Join(dir, "from"))
	must(t, err)
	must(t, All(dir, changes, confirmed))
	made, err := os.Stat(filepath.Join(dir, "to"))
	must(t, err)
	if made.Mode().Perm() != usual.Mode().Perm() {
		t.Errorf("the folder is %v, want %v", made.Mode(), usual.Mode())
	}
}
