// Package contract has the words in which the front ends answer [ex/compiler/model.Language.Contract], which explains them.
// Saved listings of an API hold these words, so none may change.
package contract

import (
	"slices"
	"strconv"
)

// A Term is a right or a duty.
type Term string

// At returns the term for the type parameter at a position.
func (t Term) At(position int) Term { return t + Term(strconv.Itoa(position)) }

// The rights. Await is also a duty.
const (
	Assign     Term = "assign"
	Await      Term = "await"
	Copy       Term = "copy"
	Default    Term = "default"
	Detach     Term = "detach"
	Dyn        Term = "dyn"
	Evaluate   Term = "evaluate"
	Implicit   Term = "implicit"
	Literal    Term = "literal"
	Name       Term = "name"
	Narrow     Term = "narrow"
	Omit       Term = "omit"
	Positional Term = "positional"
	Retained   Term = "retained"
	Structural Term = "structural"
	Widen      Term = "widen"
	Zeroed     Term = "zeroed"
)

// The duties.
const (
	Constants Term = "constants"
	Cover     Term = "cover"
	Give      Term = "give"
	Implement Term = "implement"
	Mutable   Term = "mutable"
	Once      Term = "once"
	Outlive   Term = "outlive"
	Unsafe    Term = "unsafe"
)

// Terms gathers those of one symbol. The zero value has none.
type Terms struct{ rights, duties []string }

// Grant adds a right, if it holds.
func (t *Terms) Grant(right Term, holds bool) {
	if holds {
		t.rights = append(t.rights, string(right))
	}
}

// Impose adds a duty, if it holds.
func (t *Terms) Impose(duty Term, holds bool) {
	if holds {
		t.duties = append(t.duties, string(duty))
	}
}

// Sorted returns the rights and the duties.
func (t *Terms) Sorted() (rights, duties []string) {
	slices.Sort(t.rights)
	slices.Sort(t.duties)
	return t.rights, t.duties
}
