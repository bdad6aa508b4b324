package source

import (
	"os"
	"path/filepath"
	"strings"
)

// DisplayPath returns a path for people: from the current folder if it lies under it.
func DisplayPath(path string) string { return CurrentFolder().Shorten(path) }

// A Folder is the real path of a folder that other paths are written from.
type Folder string

// CurrentFolder returns the working folder. It is empty if that is gone.
func CurrentFolder() Folder {
	here, err := os.Getwd()
	if err != nil {
		return ""
	}
	resolved, _ := filepath.EvalSymlinks(here)
	return Folder(resolved)
}

// Shorten returns the path from the folder to a real path under it, and any other path as it is.
func (f Folder) Shorten(path string) string {
	const separator = string(filepath.Separator)
	if f == "" {
		return path
	}
	return strings.TrimPrefix(path, strings.TrimSuffix(string(f), separator)+separator)
}
