package pattern

import (
	"slices"

	"ex/compiler/syntax"
)

// Spells reports whether a pattern has a name in it.
func (p *Pattern) Spells(name string) bool {
	tree := p.forms[0].root.Tree
	return slices.ContainsFunc(tree.Tokens, func(token syntax.Token) bool { return tree.Text(token) == name })
}
