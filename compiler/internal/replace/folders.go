package replace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"ex/compiler/internal/loading"
)

// missingFolders returns how many of a folder and those above it do not exist.
func missingFolders(dir string) (count int) {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		_, err := os.Lstat(dir)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
		count++
	}
	return count
}

// makeFolders makes the folders that are missing above a path. None is open to more people than the folder as far above
// the file that it is like, unless both lie in that one. So a private folder that is moved stays private.
func makeFolders(path, like string) error {
	dir := filepath.Dir(path)
	if missingFolders(dir) == 0 {
		return nil
	}
	permissions := fs.FileMode(0o777)
	if like != "" && loading.Within(filepath.Dir(like), dir) {
		like = ""
	}
	if like != "" {
		like = filepath.Dir(like)
		info, err := os.Stat(like)
		if err != nil {
			return err
		}
		permissions = info.Mode().Perm() | 0o700 // the owner has to fill it
	}
	err := makeFolders(dir, like)
	if err != nil {
		return err
	}
	return os.Mkdir(dir, permissions)
}

// removeEmptyFolders removes a folder if nothing is in it, and so on upwards for at most some levels.
// It passes over one that is missing, since a write can end before it has made them all.
func removeEmptyFolders(dir string, levels int) {
	for ; levels > 0 && dir != filepath.Dir(dir); levels-- {
		err := syscall.Rmdir(dir)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return
		}
		dir = filepath.Dir(dir)
	}
}
