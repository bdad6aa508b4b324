package outdir

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func publish(dir, text string, paths ...string) error {
	folder, err := Open(dir, paths)
	if err != nil {
		return err
	}
	fill := func(out io.Writer) error {
		_, err := io.WriteString(out, Mark+text)
		return err
	}
	for _, name := range paths {
		err = errors.Join(err, folder.Write(name, fill))
	}
	return errors.Join(err, folder.Prune(), folder.Close())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

// wantTree compares a folder with `name=text` for each file, with + for the mark.
func wantTree(t *testing.T, dir, want string) {
	t.Helper()
	var got []string
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if text, readErr := os.ReadFile(filepath.Join(dir, name)); readErr == nil && entry.Name() != ListName {
			name += "=" + strings.Replace(string(text), Mark, "+", 1)
		}
		got = append(got, name)
		return err
	}))
	if joined := strings.Join(got[1:], " "); joined != want {
		t.Errorf("got  %s\nwant %s", joined, want)
	}
}

func TestReplacesAndPrunesOnlyItsOwn(t *testing.T) {
	dir := t.TempDir()
	must(t, publish(dir, "long text", "index", "a/old", "b/old", "b/adopted"))
	put(t, dir, "b/adopted", "mine")
	put(t, dir, "b/copy", Mark)
	must(t, publish(dir, "new", "index"))
	wantTree(t, dir, ".refgen b b/adopted=mine b/copy=+ index=+new")
}

func TestNamesADanglingLink(t *testing.T) {
	link := filepath.Join(t.TempDir(), "site")
	if os.Symlink("nowhere", link) != nil {
		t.Skip("this system makes no links")
	}
	if err := publish(link, "", "index"); err == nil || !strings.Contains(err.Error(), "leads to no folder") {
		t.Errorf("got %v", err)
	}
}

func TestStopsAtForeignFiles(t *testing.T) {
	for name, want := range map[string]string{"index": "index=mine", "a": "a=mine", "a/page": "a a/page=mine", ListName: ListName} {
		dir := t.TempDir()
		put(t, dir, name, "mine")
		foreign, ok := errors.AsType[*ForeignFileError](publish(dir, "", "first", "index", "a/page"))
		if !ok || foreign.Path != filepath.Join(dir, name) {
			t.Errorf("%s: got %v", name, foreign)
		}
		wantTree(t, dir, want)
	}
}

func TestNeverLeavesTheFolder(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "site")
	put(t, outside, "page", Mark)
	put(t, dir, ListName, listHeader+"../page\nlinked/page\n")
	if err := errors.Join(os.Symlink(outside, filepath.Join(dir, "linked")), os.Symlink(filepath.Join(outside, "page"), filepath.Join(dir, "page"))); err != nil {
		t.Skip(err)
	}
	for _, name := range []string{"linked/page", "page"} {
		if _, ok := errors.AsType[*ForeignFileError](publish(dir, "changed", name)); !ok {
			t.Errorf("%s is written through a link", name)
		}
	}
	must(t, publish(dir, "", "index"))
	wantTree(t, outside, "page=+ site site/.refgen site/index=+ site/linked site/page=+")
}

func TestResumesAfterInterruption(t *testing.T) {
	dir := t.TempDir()
	folder, err := Open(dir, []string{"a/page", "a/stale", "b/unwritten"})
	must(t, err)
	put(t, dir, "a/page", "")
	put(t, dir, "a/stale", Mark)
	must(t, folder.Close())
	must(t, publish(dir, "whole", "a/page"))
	wantTree(t, dir, ".refgen a a/page=+whole")
}

func TestRunsTakeTurns(t *testing.T) {
	dir := t.TempDir()
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			if err := publish(dir, "same", "index", "a/page"); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	wantTree(t, dir, ".refgen a a/page=+same index=+same")
}
