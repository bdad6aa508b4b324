// Package naming reads the ways in which a user names a symbol: by a position, or by the end of its path.
// It also suggests what a name that is not found may have meant.
package naming

import (
	"slices"
	"strconv"
	"strings"

	"ex/compiler/source"
)

// ParsePosition reads a query of the form `path:line:column`.
func ParsePosition(query string) (source.Position, bool) {
	parts := strings.Split(query, ":")
	last := len(parts) - 1
	if last < 2 {
		return source.Position{}, false
	}
	line, lineErr := strconv.Atoi(parts[last-1])
	column, columnErr := strconv.Atoi(parts[last])
	return source.Position{Path: strings.Join(parts[:last-1], ":"), Line: line, Column: column}, lineErr == nil && columnErr == nil
}

// PathEndsWith reports whether ending has names, and they are the last ones of path.
func PathEndsWith(path, ending []string) bool {
	return 0 < len(ending) && len(ending) <= len(path) && slices.Equal(path[len(path)-len(ending):], ending)
}
