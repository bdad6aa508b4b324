package replace

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func confirmed() error { return nil }

// threeFiles returns a folder with the files a, b and c, and a change to each.
func threeFiles(t *testing.T) (dir string, changes []Change) {
	dir = t.TempDir()
	for _, name := range []string{"a", "b", "c"} {
		change := Change{Path: filepath.Join(dir, name), Before: "old " + name, After: "new " + name}
		must(t, os.WriteFile(change.Path, []byte(change.Before), 0o666))
		changes = append(changes, change)
	}
	return dir, changes
}

// requireContents checks that a folder has a, b and c with the given contents, and nothing else.
func requireContents(t *testing.T, dir, a, b, c string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		got[entry.Name()] = string(content)
	}
	if want := map[string]string{"a": a, "b": b, "c": c}; !maps.Equal(got, want) {
		t.Errorf("the folder has %q, want %q", got, want)
	}
}

func TestAllFilesAreReplaced(t *testing.T) {
	dir, changes := threeFiles(t)
	must(t, All(dir, changes, confirmed))
	requireContents(t, dir, "new a", "new b", "new c")
}

func TestAFailedReplacementRestoresTheOthers(t *testing.T) {
	dir, changes := threeFiles(t)
	j := newJournal(dir, changes)
	err := All(dir, changes, func() error { return os.Remove(j.newCopy(j.Files[2])) })
	if err == nil || errors.Is(err, ErrHalfDone) {
		t.Errorf("the error is %v", err)
	}
	requireContents(t, dir, "old a", "old b", "old c")
}

func TestAWriteThatIsNotConfirmedLeavesWhatAnotherHasDone(t *testing.T) {
	dir, changes := threeFiles(t)
	must(t, All(dir, changes, confirmed))
	tooLate := errors.New("too late")
	if err := All(dir, changes, func() error { return tooLate }); !errors.Is(err, tooLate) {
		t.Errorf("the error is %v", err)
	}
	requireContents(t, dir, "new a", "new b", "new c")
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	dir, changes := threeFiles(t)
	must(t, os.Chmod(changes[1].Path, 0o444))
	if err := All(dir, changes, confirmed); !errors.Is(err, errReadOnly) {
		t.Errorf("the error is %v", err)
	}
	requireContents(t, dir, "old a", "old b", "old c")
}

// killedAfter takes the first steps of a write, and leaves the folder as a kill would.
func killedAfter(t *testing.T, count int) (dir string) {
	dir, changes := threeFiles(t)
	j := newJournal(dir, changes)
	steps := []func() error{j.save}
	for index, file := range j.Files {
		steps = append(steps, func() error { return j.stageFile(file, changes[index]) })
	}
	for _, file := range j.Files {
		steps = append(steps, func() error { return j.moveIntoPlace([]entry{file}) })
	}
	for _, file := range j.Files {
		steps = append(steps, func() error { return os.Remove(j.oldCopy(file)) })
	}
	for _, step := range steps[:count] {
		must(t, step())
	}
	j.unlock()
	return dir
}

// The numbers of steps after which the first file is replaced, and after which only the journal is left.
const firstReplaced, allSteps = 5, 10

func requireReport(t *testing.T, dir, want string) {
	t.Helper()
	report, err := Recover(dir)
	must(t, err)
	if !strings.HasPrefix(report, want) {
		t.Errorf("the report is %q, want %q", report, want)
	}
	if report, err := Recover(dir); report != "" || err != nil {
		t.Errorf("a second run reports %q and %v", report, err)
	}
}

func TestAKillAfterAnyStep(t *testing.T) {
	for count := 1; count <= allSteps; count++ {
		dir := killedAfter(t, count)
		if count < firstReplaced {
			requireReport(t, dir, "undid")
			requireContents(t, dir, "old a", "old b", "old c")
		} else {
			requireReport(t, dir, "finished")
			requireContents(t, dir, "new a", "new b", "new c")
		}
	}
}

func TestAKillWhileTheJournalIsSaved(t *testing.T) {
	dir := killedAfter(t, 1)
	must(t, os.Truncate(filepath.Join(dir, journalName), 20))
	requireReport(t, dir, "undid")
	requireContents(t, dir, "old a", "old b", "old c")
}

func TestAFileThatIsChangedAfterAKillStays(t *testing.T) {
	dir := killedAfter(t, firstReplaced)
	must(t, os.WriteFile(filepath.Join(dir, "c"), []byte("mine"), 0o666))
	requireReport(t, dir, "undid an interrupted write, except")
	requireContents(t, dir, "old a", "old b", "mine")

	dir = killedAfter(t, allSteps-1)
	must(t, os.WriteFile(filepath.Join(dir, "c"), []byte("mine"), 0o666))
	requireReport(t, dir, "finished")
	requireContents(t, dir, "new a", "new b", "mine")
}

func TestAFolderThatIsMovedAfterAKill(t *testing.T) {
	moved := filepath.Join(t.TempDir(), "moved")
	must(t, os.Rename(killedAfter(t, firstReplaced), moved))
	requireReport(t, moved, "finished")
	requireContents(t, moved, "new a", "new b", "new c")
}

func TestAnEmptyJournalIsRemovedInSilence(t *testing.T) {
	dir := killedAfter(t, 1)
	must(t, os.Truncate(filepath.Join(dir, journalName), 0))
	if report, err := Recover(dir); report != "" || err != nil {
		t.Errorf("the run reports %q and %v", report, err)
	}
	requireContents(t, dir, "old a", "old b", "old c")
}

func TestAKillInsideStagingNeverRestoresAnIncompleteCopy(t *testing.T) {
	for _, copied := range []string{"missing", "", "old"} {
		dir, changes := threeFiles(t)
		j := newJournal(dir, changes)
		must(t, j.save())
		j.unlock()
		if copied != "missing" {
			must(t, os.WriteFile(j.oldCopy(j.Files[0]), []byte(copied), 0o666))
		}
		must(t, os.WriteFile(changes[0].Path, []byte("new a"), 0o666)) // the user makes the change by hand
		requireReport(t, dir, "undid an interrupted write, except")
		requireContents(t, dir, "new a", "old b", "old c")
	}
}

func TestAnErrorOfRecoverySaysHowToEndIt(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, journalName), 0o777))
	if _, err := Recover(dir); err == nil || !strings.Contains(err.Error(), "delete that journal") {
		t.Errorf("the error is %v", err)
	}
}

func TestAWriteDoesNotReplaceTheJournalOfAKilledOne(t *testing.T) {
	dir := killedAfter(t, firstReplaced)
	if err := All(dir, nil, confirmed); err == nil {
		t.Error("there is no error")
	}
	requireReport(t, dir, "finished")
}

func TestRecoveryLeavesARunningWriteAlone(t *testing.T) {
	dir, changes := threeFiles(t)
	var isOver atomic.Bool
	var recoveries sync.WaitGroup
	for range 2 {
		recoveries.Go(func() {
			for !isOver.Load() {
				if report, err := Recover(dir); report != "" || err != nil {
					t.Errorf("a run beside the write reports %q and %v", report, err)
				}
			}
		})
	}
	for range 21 { // there and back, and there in the end
		if err := All(dir, changes, confirmed); err != nil {
			t.Error(err)
		}
		for index, change := range changes {
			changes[index] = Change{Path: change.Path, Before: change.After, After: change.Before}
		}
	}
	isOver.Store(true)
	recoveries.Wait()
	requireContents(t, dir, "new a", "new b", "new c")
}
