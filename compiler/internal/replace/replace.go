// Package replace changes, creates and deletes several files, all of them or none, even if the process is killed on the way.
//
// A write has four steps:
//
//  1. A journal in the target's folder lists the files. It is locked until it is removed.
//  2. Each file gets two copies beside it, with its old and its new content. The copy of no content is empty.
//  3. The new copies are renamed over the files, or deleted with them.
//  4. The old copies and the journal are removed.
//
// [Recover] tells from the files' contents how far a killed write came, and finishes or undoes it.
package replace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/sync/errgroup"

	"ex/compiler/internal/loading"
	"ex/compiler/source"
)

// stagingWorkers is how many files are flushed to disk at a time, which is mostly waiting.
const stagingWorkers = 16

// ErrHalfDone marks a failure after which some files have their new content and others do not.
var ErrHalfDone = errors.New("the write is half done, and the next run will try to finish or undo it")

// A Change is one file's content, as it is on disk and as it is to be.
type Change struct {
	Path, Before, After string
	// IsCreated says that there is no such file yet, and IsDeleted that there is going to be none.
	IsCreated, IsDeleted bool
	// Like is the file whose owner, attributes and permissions a created one gets, if any.
	Like string
}

// All makes the changes, and keeps its journal in the folder dir. It calls confirm just before the first file
// is replaced, when no other run can write. Unless the error is [ErrHalfDone], a failure changes nothing.
func All(dir string, changes []Change, confirm func() error) error {
	unlock, err := lockOutOtherTargets()
	if err != nil {
		return err
	}
	defer unlock()
	j := newJournal(dir, changes)
	if err := j.save(); err != nil {
		return cannotWrite(j.path(), err)
	}
	defer j.unlock()
	err = j.stage(changes)
	if err == nil {
		err = confirm()
	}
	if err != nil {
		_ = j.discard() // the next run removes what is left
		return err
	}
	err = j.moveIntoPlace(j.Files)
	if err != nil {
		kept, failure := j.undo()
		for _, file := range kept {
			failure = errors.Join(failure, fmt.Errorf("%s keeps its new text: the copy of the old one is damaged", j.display(file)))
		}
		if failure != nil {
			return errors.Join(err, failure, ErrHalfDone)
		}
	}
	_ = j.discard() // the files are as the result says, and the next run removes what is left
	return err
}

// lockOutOtherTargets makes the user's writes take turns, since targets with different journals can share files.
// Recovery does not rely on it. The system releases it if the process is killed.
func lockOutOtherTargets() (unlock func(), err error) {
	return lockedfile.MutexAt(filepath.Join(os.TempDir(), fmt.Sprintf("ex-edit-%d.lock", os.Getuid()))).Lock()
}

func cannotWrite(path string, cause error) error {
	return fmt.Errorf("cannot write %s: %w", source.DisplayPath(path), loading.Cause(cause))
}

// stage makes both copies of each file, and its folders.
func (j *journal) stage(changes []Change) error {
	for _, change := range changes {
		if !change.IsCreated {
			continue
		}
		err := makeFolders(change.Path, change.Like)
		if err != nil {
			return cannotWrite(change.Path, err)
		}
	}
	var workers errgroup.Group
	workers.SetLimit(stagingWorkers)
	failures := make([]error, len(changes))
	for index, change := range changes {
		workers.Go(func() error {
			failures[index] = j.stageFile(j.Files[index], change)
			return nil
		})
	}
	_ = workers.Wait() // failures has the errors, in an order that does not depend on timing
	for index, failure := range failures {
		if failure != nil {
			return cannotWrite(changes[index].Path, failure)
		}
	}
	return nil
}

func (j *journal) stageFile(file entry, change Change) error {
	original := change.Path
	if change.IsCreated {
		original = change.Like
	} else if err := RequireWritable(change.Path); err != nil {
		return err
	}
	if err := writeCopy(j.oldCopy(file), change.Before, original); err != nil {
		return err
	}
	return writeCopy(j.newCopy(file), change.After, original)
}

// writeCopy creates a file that differs from the original, if there is one, only in its content.
func writeCopy(path, content, original string) error {
	permissions := os.FileMode(0o600)
	if original == "" {
		permissions = 0o666
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err == nil && original != "" {
		err = CopyMetadata(file, original)
	}
	return errors.Join(err, file.Sync(), file.Close())
}

// moveIntoPlace gives some of the files their new content.
func (j *journal) moveIntoPlace(files []entry) error {
	for _, file := range files {
		if err := putInPlace(j.newCopy(file), file.After, j.locate(file)); err != nil {
			return cannotWrite(j.locate(file), err)
		}
	}
	return nil
}

// putInPlace gives a file the content that a copy stands for.
func putInPlace(copied string, content digest, path string) error {
	if content != absent {
		return atomic.ReplaceFile(copied, path)
	}
	if err := os.Remove(path); err != nil {
		return err
	}
	return os.Remove(copied)
}

// undo gives each file that has its new content the old one. It returns those that it leaves because their old
// copy is missing or incomplete, as it is if the write was killed in staging and somebody else made the same change.
func (j *journal) undo() (kept []entry, err error) {
	var failures []error
	for _, file := range j.Files {
		if digestOfFile(j.locate(file)) != file.After {
			continue
		}
		if digestOfFile(j.oldCopy(file)) != file.Before.ofCopy() {
			kept = append(kept, file)
			continue
		}
		if err := putInPlace(j.oldCopy(file), file.Before, j.locate(file)); err != nil {
			failures = append(failures, fmt.Errorf("%s keeps its new text: %w", j.display(file), err))
		}
	}
	return kept, errors.Join(failures...)
}
