package replace

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"ex/compiler/source"
)

const journalName = ".ex-edit-journal"

// FolderOf returns the real path of the folder that keeps the journal for a target, which is a file or a folder.
func FolderOf(target string) string {
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		return target
	}
	return filepath.Dir(target)
}

// A journal lists the files of a write that is under way. It holds neither their contents nor the names of their
// copies, so one that came with a checkout cannot touch a file that has no such copy beside it.
type journal struct {
	dir string
	// held is the journal's file, while this run has its lock.
	held  *lockedfile.File
	Files []entry `json:"files"`
}

// An entry is one file, with the digests of its old and its new content.
type entry struct {
	// Path starts from the journal's folder, so that the folder can be moved.
	Path   string `json:"path"`
	Before digest `json:"before"`
	After  digest `json:"after"`
	// NewFolders is how many levels of folders the write has to make for the file.
	NewFolders int `json:"newFolders,omitempty"`
}

// A digest stands for a content.
type digest string

// The digests of a file that is missing, and of one that cannot be read.
const (
	absent     digest = "absent"
	unreadable digest = "unreadable"
)

// ofCopy returns the digest of the copy that stands for a content.
func (d digest) ofCopy() digest {
	if d == absent {
		return digestOf("")
	}
	return d
}

func digestOf(content string) digest {
	sum := sha256.Sum256([]byte(content))
	return digest(hex.EncodeToString(sum[:]))
}

func digestOfFile(path string) digest {
	content, err := readRegular(path)
	if errors.Is(err, fs.ErrNotExist) {
		return absent
	}
	if err != nil {
		return unreadable
	}
	return digestOf(string(content))
}

// readRegular reads a file, if a write can have made it.
func readRegular(path string) ([]byte, error) {
	if err := requireRegular(path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// requireRegular fails for a link, a device, and a file too large to be one that a write has made.
func requireRegular(path string) error {
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > 2*source.MaxFileSize {
		return fs.ErrInvalid
	}
	return nil
}

func newJournal(dir string, changes []Change) *journal {
	j := &journal{dir: dir}
	for _, change := range changes {
		path, err := filepath.Rel(dir, change.Path)
		if err != nil { // it is on another volume
			path = change.Path
		}
		file := entry{Path: path, Before: digestOf(change.Before), After: digestOf(change.After)}
		if change.IsCreated {
			file.Before = absent
			file.NewFolders = missingFolders(filepath.Dir(change.Path))
		}
		if change.IsDeleted {
			file.After = absent
		}
		j.Files = append(j.Files, file)
	}
	return j
}

func (j *journal) path() string { return filepath.Join(j.dir, journalName) }

func (j *journal) locate(file entry) string {
	if filepath.IsAbs(file.Path) {
		return file.Path
	}
	return filepath.Join(j.dir, file.Path)
}

func (j *journal) display(file entry) string {
	return source.Printable(source.DisplayPath(j.locate(file)))
}

func (j *journal) oldCopy(file entry) string { return j.copyOf(file, "old") }

func (j *journal) newCopy(file entry) string { return j.copyOf(file, "new") }

// copyOf names a copy by a digest, since the file's own name may already be as long as the system allows.
func (j *journal) copyOf(file entry, version string) string {
	name := digestOf(file.Path + string(file.Before) + string(file.After))[:16]
	return filepath.Join(filepath.Dir(j.locate(file)), ".ex-edit-"+string(name)+"."+version)
}

// save creates the journal, and holds its lock. It fails if a killed run has left one.
func (j *journal) save() error {
	if err := j.create(); err != nil {
		return err
	}
	if err := errors.Join(json.NewEncoder(j.held).Encode(j), j.held.Sync()); err != nil {
		defer j.unlock()
		return errors.Join(err, j.remove())
	}
	return nil
}

// loadJournal reads the journal in a folder once no run is using it, and holds its lock.
// The error is [fs.ErrNotExist] if there is none by then.
func loadJournal(dir string) (j *journal, isEmpty bool, err error) {
	j = &journal{dir: dir}
	if err := j.takeOver(); err != nil {
		return nil, false, err
	}
	text, err := io.ReadAll(j.held)
	if err != nil {
		j.unlock()
		return nil, false, err
	}
	if json.Unmarshal(text, j) != nil {
		j.Files = nil // the kill came while it was saved, which is before any other file is touched
	}
	return j, len(text) == 0, nil
}

// discard removes the copies that are left, the folders that the write has made in vain or has emptied, and then the journal.
func (j *journal) discard() error {
	for _, file := range j.Files {
		for _, path := range []string{j.newCopy(file), j.oldCopy(file)} {
			if _, err := os.Lstat(path); err != nil {
				continue
			}
			if err := os.Remove(path); err != nil {
				return err
			}
		}
		dir := filepath.Dir(j.locate(file))
		removeEmptyFolders(dir, file.NewFolders)
		if file.After == absent {
			removeEmptyFolders(dir, math.MaxInt) // if the file is still there, its folder is not empty
		}
	}
	return j.remove()
}
