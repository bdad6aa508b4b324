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

// Recover finishes or undoes the writes that killed runs have left in a folder and in those above it, and returns
// a line for each that says which. It waits for a write that is still running.
func Recover(dir string) (report string, err error) {
	var reports []string
	for _, folder := range foldersWithJournals(dir) {
		report, err := recoverIn(folder)
		if err != nil {
			const format = "cannot finish or undo the interrupted write that %s lists: %w\n" +
				"To go on with the files as they are, delete that journal"
			return "", fmt.Errorf(format, source.DisplayPath(filepath.Join(folder, journalName)), err)
		}
		if report != "" {
			reports = append(reports, report)
		}
	}
	return strings.Join(reports, "\n"), nil
}

// foldersWithJournals looks in a folder and in those above it. Above, only the user's own journals count,
// since anybody can put one in a shared folder.
func foldersWithJournals(dir string) (folders []string) {
	for folder := dir; ; folder = filepath.Dir(folder) {
		info, err := os.Lstat(filepath.Join(folder, journalName)) // loading reports a folder that cannot be read
		if err == nil && (folder == dir || isUsersOwn(info)) {
			folders = append(folders, folder)
		}
		if folder == filepath.Dir(folder) {
			return folders
		}
	}
}

func recoverIn(dir string) (report string, err error) {
	j, isEmpty, err := loadJournal(dir)
	if errors.Is(err, fs.ErrNotExist) { // its run was alive, and has ended
		return "", nil
	}
	if err != nil {
		return "", err
	}
	defer j.unlock()
	if isEmpty { // its run has touched nothing, and makes another journal if it is alive
		return "", j.remove()
	}
	report, err = j.settle()
	if err != nil {
		return "", err
	}
	return report, j.discard()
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
			if digestOfFile(j.newCopy(file)) == file.After.ofCopy() {
				ready = append(ready, file)
			}
		default:
			changedSince = append(changedSince, j.display(file))
		}
	}
	if len(replaced) > 0 && len(replaced)+len(ready) == len(j.Files) {
		return finished, j.moveIntoPlace(ready)
	}
	kept, err := j.undo()
	for _, file := range kept {
		changedSince = append(changedSince, j.display(file))
	}
	if changedSince != nil {
		return "undid an interrupted write, except in what has been changed since: " + strings.Join(changedSince, ", "), err
	}
	return "undid an interrupted write: all of its files have their old text", err
}

// isMoved reports whether the write has replaced every file, which shows in that one has its new content and none has
// a new copy left. Undoing is then no choice, even if a file has been changed since: the old copies may be gone.
func (j *journal) isMoved() bool {
	isReplaced := func(file entry) bool { return digestOfFile(j.locate(file)) == file.After }
	hasNewCopy := func(file entry) bool { return requireRegular(j.newCopy(file)) == nil }
	isAsBefore := func(file entry) bool { return digestOfFile(j.locate(file)) == file.Before }
	return slices.ContainsFunc(j.Files, isReplaced) && !slices.ContainsFunc(j.Files, hasNewCopy) && !slices.ContainsFunc(j.Files, isAsBefore)
}
