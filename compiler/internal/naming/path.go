package naming

import (
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/module"
	"ex/compiler/source"
	"ex/internal/usage"
)

// MaxCandidates is how many things the error for an unknown or ambiguous name lists.
const MaxCandidates = 20

// FindPath returns the real path of the modules' file at a path from the current folder,
// or else of the only one whose path ends so.
func FindPath(modules []*module.Module, path string) (string, error) {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute) // empty if there is no such file
	ending := "/" + filepath.ToSlash(filepath.Clean(path))
	var found []string
	for _, m := range modules {
		for _, file := range m.Files {
			if file.Path == resolved {
				return resolved, nil
			}
			if strings.HasSuffix("/"+filepath.ToSlash(file.Path), ending) {
				found = append(found, file.Path)
			}
		}
	}
	slices.Sort(found)
	found = slices.Compact(found)
	switch len(found) {
	case 0:
		return "", usage.Errorf("%s is not a file of the program", path)
	case 1:
		return found[0], nil
	}
	found = found[:min(len(found), MaxCandidates)]
	for index, other := range found {
		found[index] = source.DisplayPath(other)
	}
	return "", usage.Errorf("several files end in %s:\n  %s", path, strings.Join(found, "\n  "))
}
