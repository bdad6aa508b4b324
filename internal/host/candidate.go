package host

import "ex/compiler/model"

// A Candidate is something that can be written, or called, at a place in half-typed code.
type Candidate struct {
	// Name is how it is spelled there. It is empty for a parameter or a callee that is known only by its type.
	Name string
	// Symbol is nil for a keyword, and for a module or a path in an import.
	Symbol *model.Symbol
	// Type is its type at that place, with the type arguments of its receiver filled in.
	Type *model.Type
	// Params are those that a call writes. Only a callee has them.
	Params []Candidate
}
