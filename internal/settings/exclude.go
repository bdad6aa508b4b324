package settings

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxBranches is how many `**` and `{` a pattern may have. Each multiplies the time that a match can take.
const maxBranches = 4

// An exclusion leaves out what a glob matches, starting from a folder, and all that is in it.
type exclusion struct {
	// base is a real path. If the glob is empty, it is itself what is left out.
	base, glob string
}

// exclusionsOf reads a pattern as git does: one with no slash but at its end matches at any depth.
func exclusionsOf(dir, pattern string) ([]exclusion, error) {
	switch {
	case strings.Trim(pattern, "/") == "":
		return nil, errors.New("a pattern cannot be empty")
	case strings.Contains(pattern, `\`):
		return nil, fmt.Errorf("write `%s` with forward slashes", pattern)
	case strings.HasPrefix(pattern, "!"):
		return nil, fmt.Errorf("`%s`: a pattern cannot bring a path back with `!`", pattern)
	case strings.Count(pattern, "**")+strings.Count(pattern, "{") > maxBranches:
		return nil, fmt.Errorf("a pattern can have at most %d of `**` and `{`", maxBranches)
	case !doublestar.ValidatePattern(pattern):
		return nil, fmt.Errorf("`%s` is no pattern: a bracket or a brace is not closed", pattern)
	}
	// Files are known by their real paths, so the links in the part without wildcards are followed.
	base, glob := path.Clean(strings.TrimLeft(pattern, "/")), ""
	if strings.ContainsAny(base, "*?[{") {
		base, glob = doublestar.SplitPattern(base)
	}
	found := []exclusion{{realPath(filepath.Join(dir, base)), glob}}
	name := strings.TrimSuffix(pattern, "/")
	if !strings.Contains(name, "/") {
		found = append(found, exclusion{dir, "**/" + name})
	}
	return found, nil
}

func realPath(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil {
		return resolved
	}
	return path
}

// An exclusionSet has the globs for each base, so that a path meets only those of the folders that it is in.
type exclusionSet map[string][]string

// Excludes reports whether the file with the given real path is excluded.
func (s *Settings) Excludes(file string) bool {
	if len(s.exclusions) == 0 {
		return false
	}
	below := "."
	for base := file; ; base = filepath.Dir(base) {
		if slices.ContainsFunc(s.exclusions[base], func(glob string) bool { return covers(glob, below) }) {
			return true
		}
		if base == filepath.Dir(base) {
			return false
		}
		below = path.Join(filepath.Base(base), below)
	}
}

// covers reports whether a glob matches a path from its base, or a folder on the way there. The empty glob covers all.
func covers(glob, name string) bool {
	if glob == "" {
		return true
	}
	for ; name != "."; name = path.Dir(name) {
		if doublestar.MatchUnvalidated(glob, name) {
			return true
		}
	}
	return false
}
