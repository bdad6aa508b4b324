package loading

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Overlay has the real paths of the files whose text is given in memory. Those that are not on disk are
// seen as if they were, and so are the folders that lead to them. A path with the value false is seen as gone.
type Overlay map[string]bool

// Remove hides some files, and each folder that has nothing else on disk.
func (o Overlay) Remove(files []string) {
	folders := map[string]bool{}
	for _, file := range files {
		o[file] = false
		for dir := filepath.Dir(file); !folders[dir]; dir = filepath.Dir(dir) {
			folders[dir] = true
		}
	}
	for _, dir := range slices.Backward(slices.Sorted(maps.Keys(folders))) { // each after those in it
		entries, err := os.ReadDir(dir)
		if err == nil && len(o.withoutHidden(dir, entries)) == 0 {
			o[dir] = false
		}
	}
}

// hides reports whether a path is seen as gone.
func (o Overlay) hides(path string) bool {
	if isThere, isKnown := o[path]; isThere || !isKnown {
		return false
	}
	_, isFilledAgain := o.typeOf(path)
	return !isFilledAgain
}

func (o Overlay) withoutHidden(dir string, entries []fs.DirEntry) []fs.DirEntry {
	if len(o) == 0 {
		return entries
	}
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return o.hides(filepath.Join(dir, entry.Name())) })
}

// typeOf returns what the overlay has at a path: a regular file, a folder, or nothing.
func (o Overlay) typeOf(path string) (mode fs.FileMode, found bool) {
	if o[path] {
		return 0, true
	}
	for file, isThere := range o {
		if isThere && Within(path, file) {
			return fs.ModeDir, true
		}
	}
	return 0, false
}

// addTo returns a folder's entries, in order of name, with those that only the overlay has.
func (o Overlay) addTo(dir string, entries []fs.DirEntry) []fs.DirEntry {
	for file, isThere := range o {
		if !isThere || file == dir || !Within(dir, file) {
			continue
		}
		separator := string(filepath.Separator)
		name, _, isFolder := strings.Cut(strings.TrimPrefix(file[len(dir):], separator), separator)
		index, isListed := slices.BinarySearchFunc(entries, name, func(entry fs.DirEntry, name string) int {
			return strings.Compare(entry.Name(), name)
		})
		if !isListed {
			entries = slices.Insert(entries, index, fs.DirEntry(unsavedEntry{name, isFolder}))
		}
	}
	return entries
}

// An unsavedEntry is a file or a folder that only an overlay has.
type unsavedEntry struct {
	name     string
	isFolder bool
}

func (e unsavedEntry) Name() string             { return e.name }
func (e unsavedEntry) IsDir() bool              { return e.isFolder }
func (unsavedEntry) Info() (fs.FileInfo, error) { return nil, fs.ErrNotExist }

func (e unsavedEntry) Type() fs.FileMode {
	if e.isFolder {
		return fs.ModeDir
	}
	return 0
}
