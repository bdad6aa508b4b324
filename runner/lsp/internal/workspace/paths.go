package workspace

import "path/filepath"

// RealPath returns a path with its links followed, as the compiler names files. Its end need not exist.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(RealPath(parent), filepath.Base(path))
}

// A Folder is one that the editor has open.
type Folder struct {
	// Name is its path as the editor spells it, and Path its real one.
	Name, Path string
}

// NewFolder returns the folder that an editor calls name.
func NewFolder(name string) Folder { return Folder{Name: filepath.Clean(name), Path: RealPath(name)} }

// Has reports whether a real path is the folder's, or lies under it.
func (f Folder) Has(path string) bool {
	_, isInside := f.Spell(path)
	return isInside
}

// Spell returns a real path under the folder as the editor would write it.
func (f Folder) Spell(path string) (spelled string, isInside bool) {
	relative, err := filepath.Rel(f.Path, path)
	if err != nil || !filepath.IsLocal(relative) {
		return "", false
	}
	return filepath.Join(f.Name, relative), true
}
