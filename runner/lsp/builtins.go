package lsp

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"ex/compiler/source"
	"ex/runner/lsp/internal/workspace"
)

// An editor can only show what is on disk. So a source that is built into ex, such as std/core.xan, gets a read-only
// copy at CACHE/ex/builtins/DIGEST/std/core.xan, and a question about the copy is one about the source.

// builtinsFolder returns the folder of the copies.
func builtinsFolder() (workspace.Folder, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return workspace.Folder{}, err
	}
	return workspace.NewFolder(filepath.Join(cache, "ex", "builtins")), nil
}

// copyOfBuiltin returns the path of a built-in source's copy, which it writes if need be.
func (s *server) copyOfBuiltin(file *source.File) (string, error) {
	folder, err := s.builtins()
	if err != nil {
		return "", err
	}
	digest := sha256.Sum256([]byte(file.Text))
	path := filepath.Join(folder.Path, hex.EncodeToString(digest[:8]), filepath.FromSlash(file.Path))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return path, errors.Join(atomic.WriteFile(path, strings.NewReader(file.Text)), os.Chmod(path, 0o444))
}

// builtinAt returns the compiler's path for the built-in source that a real path is a copy of.
func (s *server) builtinAt(path string) (string, bool) {
	folder, err := s.builtins()
	if err != nil {
		return "", false
	}
	rest, isInside := strings.CutPrefix(path, folder.Path+string(filepath.Separator))
	_, name, hasDigest := strings.Cut(filepath.ToSlash(rest), "/")
	return name, isInside && hasDigest
}
