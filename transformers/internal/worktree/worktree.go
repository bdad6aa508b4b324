// Package worktree finds the git working tree that a folder is in.
package worktree

import (
	"os"
	"path/filepath"
)

// Top returns the nearest folder from dir upwards that has a .git, or "".
func Top(dir string) string {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}
