package rulefile

import (
	"fmt"
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/refactor"
)

// A Compiled rule is ready to be applied or searched for.
type Compiled struct {
	Rule
	// Search is nil unless the rule has a pattern.
	Search *refactor.Pattern
	// Refactoring is nil for a pattern with no rewrite.
	Refactoring refactor.Refactoring
}

// Blame says which rule an error is about.
func (r Rule) Blame(err error) error {
	if r.Origin == "" || err == nil {
		return err
	}
	return fmt.Errorf("%s: %w", r.Origin, err)
}

// Compile parses what a rule says. An error is a usage error that names the rule.
func (r Rule) Compile(language model.Language) (*Compiled, error) {
	compiled := &Compiled{Rule: r}
	if err := r.requireOneKind(); err != nil {
		return nil, r.Blame(err)
	}
	return compiled, r.Blame(compiled.parse(language))
}

func (r Rule) requireOneKind() error {
	kinds := slices.DeleteFunc([]*string{r.Rename, r.RenameModule, r.Move, r.Signature, r.Inline}, func(key *string) bool { return key == nil })
	needsPattern := r.Rewrite != nil || r.constraints() != nil
	switch {
	case r.Rename != nil && (r.Pattern != nil || needsPattern):
		return compiler.Usagef("a rule is a rename or a pattern, not both")
	case len(kinds) > 1 || len(kinds) == 1 && (r.Pattern != nil || needsPattern):
		return compiler.Usagef("a rule has only one of rename, rename-module, move, signature, inline and pattern")
	case len(kinds) == 0 && r.Pattern == nil:
		return compiler.Usagef("a rewrite or a constraint needs a pattern")
	}
	return nil
}

// constraints returns all of them as [refactor.ParsePattern] takes them.
func (r Rule) constraints() []string {
	all := slices.Clone(r.Where)
	for _, code := range r.Inside {
		all = append(all, "inside "+code)
	}
	for _, code := range r.NotInside {
		all = append(all, "not inside "+code)
	}
	for _, glob := range r.Path {
		all = append(all, "path "+glob)
	}
	return all
}

func (c *Compiled) parse(language model.Language) (err error) {
	switch {
	case c.Rename != nil:
		c.Refactoring, err = withSides(language, "rename", *c.Rename, refactor.Rename)
	case c.RenameModule != nil:
		c.Refactoring, err = withSides(language, "rename", *c.RenameModule, refactor.RenameModule)
	case c.Move != nil:
		c.Refactoring, err = withSides(language, "move", *c.Move, refactor.Move)
	case c.Inline != nil:
		c.Refactoring = refactor.Inline(strings.TrimSpace(*c.Inline))
	case c.Signature != nil:
		function, parameters, found := strings.Cut(*c.Signature, "(")
		function = strings.TrimSpace(function)
		if !found || function == "" {
			return compiler.Usagef("the signature `%s` is not of the form FUNCTION(PARAMETERS)", *c.Signature)
		}
		c.Refactoring, err = refactor.ChangeSignature(language, function, "("+parameters)
	case c.Pattern != nil:
		c.Search, err = refactor.ParsePattern(language, *c.Pattern, c.constraints()...)
		if err == nil && c.Rewrite != nil {
			c.Refactoring, err = refactor.Rewrite(c.Search, *c.Rewrite)
		}
	}
	return err
}

// withSides gives the two sides of `OLD=NEW` to the constructor of a refactoring.
func withSides(
	language model.Language, kind, text string, construct func(model.Language, string, string) (refactor.Refactoring, error),
) (refactor.Refactoring, error) {
	from, to := Sides(text)
	if from == "" || to == "" {
		return nil, compiler.Usagef("the %s `%s` is not of the form OLD=NEW", kind, text)
	}
	return construct(language, from, to)
}

// Sides cuts `OLD=NEW` at its last equals sign.
func Sides(text string) (from, to string) {
	cut := strings.LastIndexByte(text, '=')
	return strings.TrimSpace(text[:max(cut, 0)]), strings.TrimSpace(text[cut+1:])
}
