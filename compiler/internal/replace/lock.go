package replace

import (
	"errors"
	"io/fs"
	"os"
	"runtime"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// The lock on a journal tells a write that is running from one that was killed, since the system releases it then.
// Only a run that holds the lock removes the journal.

// errRemoved says that another run removed the journal between this one's opening it and getting its lock.
var errRemoved = errors.New("the journal was removed")

// create makes an empty journal and locks it. It waits for a write that is running in the folder.
func (j *journal) create() error {
	for {
		err := j.lock(os.O_RDWR | os.O_CREATE | os.O_EXCL)
		if errors.Is(err, errRemoved) { // a recovery got the lock first, and found the journal empty
			continue
		}
		if errors.Is(err, fs.ErrExist) && errors.Is(j.awaitWriter(), fs.ErrNotExist) {
			continue
		}
		return err
	}
}

// takeOver locks the journal that a killed run has left. The error is [fs.ErrNotExist] if there is none.
func (j *journal) takeOver() error {
	for {
		// Waiting comes first because it needs no right to write, which another user's journal does not give.
		if err := j.awaitWriter(); err != nil {
			return err
		}
		if err := j.lock(os.O_RDWR); !errors.Is(err, errRemoved) {
			return err
		}
	}
}

// awaitWriter waits until no run holds the journal. The error is [fs.ErrNotExist] if there is no journal then.
func (j *journal) awaitWriter() error {
	for {
		if err := requireRegular(j.path()); err != nil {
			return err
		}
		err := j.lock(os.O_RDONLY)
		if err == nil {
			j.unlock()
		}
		if !errors.Is(err, errRemoved) {
			return err
		}
	}
}

// lock opens the journal, waits for its lock, and checks that the path still names the same file.
func (j *journal) lock(flag int) error {
	file, err := lockedfile.OpenFile(j.path(), flag, 0o666)
	if err != nil {
		return err
	}
	j.held = file
	if err := j.requireInPlace(); err != nil {
		j.unlock()
		return err
	}
	return nil
}

func (j *journal) requireInPlace() error {
	locked, err := j.held.Stat()
	if err != nil {
		return err
	}
	named, err := os.Lstat(j.path())
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(locked, named) {
		return errRemoved
	}
	return err
}

// unlock may be called more than once.
func (j *journal) unlock() {
	_ = j.held.Close() // what was written has been flushed
}

// remove deletes the journal, whose lock the run holds.
func (j *journal) remove() error {
	if runtime.GOOS == "windows" {
		// An open file cannot be deleted there. If another run opens it in between, that one finds it empty and deletes it.
		if err := j.held.Truncate(0); err != nil {
			return err
		}
		j.unlock()
		_ = os.Remove(j.path())
		return nil
	}
	return os.Remove(j.path())
}
