package loading

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Paths finds real paths and lists folders. It looks at each only once, so it goes stale when the disk changes.
// The zero value is ready, and safe for concurrent use.
type Paths struct {
	// Overlay is set before the first use.
	Overlay Overlay

	mutex    sync.Mutex
	known    map[string]resolution
	lists    sync.Map // of listed, by folder
	listings sync.Map // of *Listing, by the paths of its search
}

// An Entry is a file or a folder, by its real path.
type Entry struct {
	Path string
	Type fs.FileMode
}

type resolution struct {
	entry Entry
	err   error
}

// Resolve follows the symbolic links in a clean, absolute path. Its error does not repeat the path.
func (p *Paths) Resolve(path string) (Entry, error) {
	p.mutex.Lock()
	found, known := p.known[path]
	p.mutex.Unlock()
	if known {
		return found.entry, found.err
	}
	found.entry, found.err = p.look(path)
	found.err = Cause(found.err)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.known == nil {
		p.known = map[string]resolution{}
	}
	p.known[path] = found
	return found.entry, found.err
}

// Asked returns every path that was resolved, whether or not it exists.
func (p *Paths) Asked() []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Collect(maps.Keys(p.known))
}

func (p *Paths) look(path string) (Entry, error) {
	if p.Overlay.hides(path) {
		return Entry{}, fs.ErrNotExist
	}
	// Looking at the whole path first spares the walk up one that is absent, or absurdly long.
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if mode, isUnsaved := p.Overlay.typeOf(path); isUnsaved {
			return Entry{path, mode}, nil
		}
	}
	if err != nil {
		return Entry{}, err
	}
	if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		info, err = os.Stat(path)
		if err != nil {
			return Entry{}, err
		}
		path, err = filepath.EvalSymlinks(path)
		return Entry{path, info.Mode().Type()}, err
	}
	if dir := filepath.Dir(path); dir != path {
		parent, err := p.Resolve(dir)
		if err != nil {
			return Entry{}, err
		}
		if parent.Path != dir {
			path = filepath.Join(parent.Path, filepath.Base(path))
		}
	}
	return Entry{path, info.Mode().Type()}, nil
}

type listed struct {
	entries []fs.DirEntry
	err     error
}

// List returns a folder's entries in order of name, or as many as it could read.
func (p *Paths) List(dir string) ([]fs.DirEntry, error) {
	found, known := p.lists.Load(dir)
	if !known {
		entries, err := os.ReadDir(dir)
		entries = p.Overlay.addTo(dir, p.Overlay.withoutHidden(dir, entries))
		if errors.Is(err, fs.ErrNotExist) && len(entries) > 0 {
			err = nil
		}
		found, _ = p.lists.LoadOrStore(dir, listed{entries, Cause(err)})
	}
	return found.(listed).entries, found.(listed).err
}

// Cause returns a file system error without its operation and path.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Within reports whether a clean path is dir or lies under it.
func Within(dir, path string) bool {
	rest, under := strings.CutPrefix(path, dir)
	return under && (rest == "" || os.IsPathSeparator(rest[0]) || strings.HasSuffix(dir, string(filepath.Separator)))
}
