package js

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ex/transformers/js/internal/link"
)

// removeStale removes from a folder with an absolute path the outputs of modules whose sources have gone, with their maps.
// Those of other modules stay, since a run with another target may have written them.
func removeStale(folder string, current []link.Output) error {
	isCurrent := map[string]bool{}
	for _, output := range current {
		isCurrent[output.Path] = true
	}
	var stale []string
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // what cannot be read is not known to be stale
		case entry.IsDir() && path != folder && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return filepath.SkipDir
		case filepath.Ext(path) == ".mjs" && !isCurrent[path] && isStale(folder, path):
			stale = append(stale, path)
		}
		return nil
	})
	for _, path := range stale {
		err = errors.Join(err, removeOutput(folder, path))
	}
	return err
}

func isStale(folder, path string) bool {
	source, isKnown := link.SourceOf(folder, link.Output{Path: path, Text: textOf(path), SourceMap: textOf(path + ".map")})
	if !isKnown {
		return false
	}
	_, err := os.Lstat(source)
	return errors.Is(err, fs.ErrNotExist)
}

// textOf returns nothing for a link, a pipe or an unreadable file.
func textOf(path string) []byte {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	text, _ := os.ReadFile(path)
	return text
}

// removeOutput also removes the folders within the output folder that it leaves empty.
func removeOutput(folder, path string) error {
	err := os.Remove(path)
	if err != nil {
		return err
	}
	err = os.Remove(path + ".map")
	for parent := filepath.Dir(path); parent != folder; parent = filepath.Dir(parent) {
		_ = os.Remove(parent) // it stays if anything is left in it
	}
	return err
}
