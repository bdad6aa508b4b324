package replace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/source"
)

// Recover finishes or undoes the write that a killed run has left in a folder, and returns a sentence that says which.
// That is empty if there was no such write.
func Recover(dir string) (report string, err error) {
	if _, err := os.Lstat(filepath.Join(dir, journalName)); err != nil {
		return "", nil //nolint:nilerr // loading reports a folder that cannot be read
	}
	unlock, err := lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	j, err := loadJournal(dir)
	if errors.Is(err, fs.ErrNotExist) { // its run was alive, and has ended
		return "", nil
	}
	if err == nil {
		report, err = j.settle()
	}
	if err == nil {
		err = j.discard()
	}
	if err != nil {
		path := source.DisplayPath(filepath.Join(dir, journalName))
		return "", fmt.Errorf("cannot finish or undo the interrupted write that %s lists: %w", path, err)
	}
	return report, nil
}

const finished = "finished an interrupted write: all of its files have their new text"

// settle finishes a write that has replaced a file and can replace the rest. It undoes any other.
// A file that somebody has changed since stays as it is.
func (j *journal) settle() (report string, err error) {
	if j.isMoved() {
		return finished, nil
	}
	var replaced, ready []entry
	var changedSince []string
	for _, file := range j.Files {
		switch digestOfFile(j.locate(file)) {
		case file.After:
			replaced = append(replaced, file)
		case file.Before:
			if digestOfFile(j.newCopy(file)) == file.After {
				ready = append(ready, file)
			}
		default:
			changedSince = append(changedSince, source.Printable(source.DisplayPath(j.locate(file))))
		}
	}
	if len(replaced) > 0 && len(replaced)+len(ready) == len(j.Files) {
		return finished, j.moveIntoPlace(ready)
	}
	if changedSince != nil {
		return "undid an interrupted write, except in what has been changed since: " + strings.Join(changedSince, ", "), j.undo()
	}
	return "undid an interrupted write: all of its files have their old text", j.undo()
}

// isMoved reports whether the write has replaced every file, which shows in that one has its new content and none has
// a new copy left. Undoing is then no choice, even if a file has been changed since: the old copies may be gone.
func (j *journal) isMoved() bool {
	isReplaced := func(file entry) bool { return digestOfFile(j.locate(file)) == file.After }
	hasNewCopy := func(file entry) bool { return digestOfFile(j.newCopy(file)) != unreadable }
	isAsBefore := func(file entry) bool { return digestOfFile(j.locate(file)) == file.Before }
	return slices.ContainsFunc(j.Files, isReplaced) && !slices.ContainsFunc(j.Files, hasNewCopy) && !slices.ContainsFunc(j.Files, isAsBefore)
}
