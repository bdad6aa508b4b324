package refactor

import (
	"ex/compiler/model"
	"ex/compiler/refactor/internal/pattern"
	"ex/compiler/source"
)

// A Pattern is code with variables: $X stands for one node, $$$XS for any number of them, and $_ for one that
// is not used again. Its names match by what they mean. One goroutine may use it at a time.
type Pattern struct {
	parsed *pattern.Pattern
	// found has the matches of the last search.
	found map[source.Span]*pattern.Match
}

// ParsePattern reads a pattern, and constraints that each match has to meet. An error is a usage error.
//
//	X: Tag                     $X is a Tag, or a reference to one
//	X == Tag                   $X is a Tag, and no reference
//	X ~ ^get_                  the code of $X matches a regular expression; with !~, it does not
//	inside while($_) { $$$_ }  the match lies within one of another pattern; with `not inside`, it does not
//	path src/**                the file's path from the target's folder fits one such glob; with `!`, it does not
//	from std                   the pattern's names mean only that module's declarations, or those that it has lost
func ParsePattern(language model.Language, code string, where ...string) (*Pattern, error) {
	parsed, err := pattern.Parse(language, code, where)
	if err != nil {
		return nil, err
	}
	return &Pattern{parsed: parsed}, nil
}

// Variables returns the code that each variable stands for in a match of the last [Refactorer.Find], by its name
// without dollars. One that stands for no code has the zero span.
func (p *Pattern) Variables(match source.Span) map[string]source.Span {
	if found := p.found[match]; found != nil {
		return found.Variables()
	}
	return nil
}

// UnknownTypes returns the types in the constraints that the target did not declare when the pattern was last
// looked for. They are the likely cause if nothing matched.
func (p *Pattern) UnknownTypes() []string { return p.parsed.UnknownTypes() }

// Names returns the names that the pattern and its constraints spell, in order and without the variables.
func (p *Pattern) Names() []string { return p.parsed.Names() }
