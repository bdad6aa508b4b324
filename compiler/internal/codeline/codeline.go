// Package codeline tells a line of commented-out code from one of prose, given the words of a language.
package codeline

import (
	"slices"
	"strings"
	"unicode"
)

// A Recognizer knows the code of one language. Each front end is one.
type Recognizer interface {
	// LooksLikeCode reports whether a line of a comment, without its markers, is more likely code than prose.
	LooksLikeCode(line string) bool
}

// A Vocabulary has the words with which a language's declarations start.
type Vocabulary struct {
	// Modifiers can stand before any of the others.
	Modifiers []string
	Function  string
	// Variables are followed by a name and then `=` or `:`. Aliases are followed by a name and `=`.
	Variables, Aliases []string
	// Imports are followed by one path.
	Imports []string
	// Prefixes start nothing but code.
	Prefixes []string
	// Selectors are what can follow the first name of a call or an assignment.
	Selectors []string
}

// IsCode reports whether a line has the shape of code. A keyword is not enough, since sentences start with them too:
//
//	var count = 0         code
//	type of the result    prose
func (v *Vocabulary) IsCode(line string) bool {
	word, rest := cutName(line)
	for slices.Contains(v.Modifiers, word) {
		line = strings.TrimLeft(rest, " ")
		word, rest = cutName(line)
	}
	if strings.HasPrefix(line, "}") || strings.HasSuffix(line, "{") || hasAnyPrefix(line, v.Prefixes...) {
		return true
	}
	name, afterName := cutName(strings.TrimLeft(rest, " "))
	switch {
	case word == "":
		return false
	case word == v.Function:
		return hasAnyPrefix(afterName, "(", "<")
	case slices.Contains(v.Variables, word):
		return name != "" && hasAnyPrefix(strings.TrimLeft(afterName, " "), "=", ":")
	case slices.Contains(v.Aliases, word):
		return name != "" && strings.HasPrefix(strings.TrimLeft(afterName, " "), "=")
	case slices.Contains(v.Imports, word):
		return len(strings.Fields(rest)) == 1 || strings.HasPrefix(rest, ` "`)
	}
	return strings.HasSuffix(line, ";") && hasAnyPrefix(rest, v.Selectors...)
}

// cutName returns the name that text starts with, if any, and the rest.
func cutName(text string) (name, rest string) {
	for index, r := range text {
		continuesName := index > 0 && (unicode.IsDigit(r) || unicode.IsMark(r))
		if r != '_' && !unicode.IsLetter(r) && !continuesName {
			return text[:index], text[index:]
		}
	}
	return text, ""
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
