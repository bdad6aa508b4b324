package assist

import "strings"

// A pattern is the part of a name that has been typed.
type pattern string

// The scores of the ways in which a name can match. Each is worth more than all other signs together.
const (
	noMatch     = -1
	looseMatch  = 0
	foldedMatch = 1000
	exactMatch  = 2000
)

// match tells how well a name suits the pattern: by starting with it, in any case, or loosely.
// A loose match has its letters in order, from the start of one of the name's words:
//
//	apv   append_view
//	view  append_view, asView
func (p pattern) match(name string) int {
	switch {
	case len(name) < len(p) || name == "":
		return noMatch
	case strings.HasPrefix(name, string(p)):
		return exactMatch
	case strings.EqualFold(name[:len(p)], string(p)):
		return foldedMatch
	}
	matched := 0
	for index := range len(name) {
		if lower(name[index]) == lower(p[matched]) && (matched > 0 || startsWord(name, index)) {
			matched++
			if matched == len(p) {
				return looseMatch
			}
		}
	}
	return noMatch
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func lower(c byte) byte {
	if isUpper(c) {
		return c - 'A' + 'a'
	}
	return c
}

func isSeparator(c byte) bool { return c == '_' || c == '-' || c == ' ' || c == '"' }

func startsWord(name string, index int) bool {
	return index == 0 || isSeparator(name[index-1]) || isUpper(name[index]) && !isUpper(name[index-1])
}
