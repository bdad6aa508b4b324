package unused

import (
	"path"
	"strings"
)

// A patternSet has patterns for [path.Match] under the plain text that they start with, such as `debug_*` under `debug_`.
// So a name is tried only against those that it can match.
type patternSet map[string][]string

func newPatternSet(patterns []string) patternSet {
	set := patternSet{}
	for _, pattern := range patterns {
		end := strings.IndexAny(pattern, `*?[\`)
		if end < 0 {
			end = len(pattern)
		}
		set[pattern[:end]] = append(set[pattern[:end]], pattern)
	}
	return set
}

func (s patternSet) matches(name string) bool {
	for end := range len(name) + 1 {
		for _, pattern := range s[name[:end]] {
			matched, _ := path.Match(pattern, name) // a malformed pattern matches nothing
			if matched {
				return true
			}
		}
	}
	return false
}
