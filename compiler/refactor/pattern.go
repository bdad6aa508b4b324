package refactor

import (
	"ex/compiler/model"
	"ex/compiler/refactor/internal/pattern"
)

// A Pattern is code with variables: $X stands for one node, $$$XS for any number of them, and $_ for one that
// is not used again. Its names match by what they mean. One goroutine may use it at a time.
type Pattern struct{ parsed *pattern.Pattern }

// ParsePattern reads a pattern, and constraints of the form `X: Type` on its variables.
// An error is a [ex/compiler/diag.UsageError].
func ParsePattern(language model.Language, code string, where ...string) (*Pattern, error) {
	parsed, err := pattern.Parse(language, code, where)
	if err != nil {
		return nil, err
	}
	return &Pattern{parsed}, nil
}

// UnknownTypes returns the types in the constraints that the target did not declare when the pattern was last
// looked for. They are the likely cause if nothing matched.
func (p *Pattern) UnknownTypes() []string { return p.parsed.UnknownTypes() }
