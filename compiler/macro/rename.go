package macro

import (
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Renaming is a change of name that is about to be made.
type Renaming struct {
	From, To string
	// Symbols are those that get the new name, in each configuration. Compare them by their Span.
	Symbols []*model.Symbol
}

// An Objection is a place that stands in the way of a renaming.
type Objection struct {
	Span   source.Span
	Reason string
	// IsCollision says that the place already has the new name.
	IsCollision bool
	// IsGeneral says that other uses have the same objection, so that one is enough to show.
	IsGeneral bool
}

// A Guard is a macro whose body can depend on a name in ways that its references do not show.
type Guard interface {
	// Objections returns what a use has against a renaming. meaning returns what a name in it means, or nil.
	Objections(use syntax.Node, renaming Renaming, meaning func(syntax.Node) *model.Symbol) []Objection
}

// A Respeller is a macro in whose body a name can have a second job, which a renaming has to keep.
type Respeller interface {
	// Respell is asked about each Ident in a Foreign node that gets a new name. The tokens from the name
	// to last become the new name, followed by suffix.
	Respell(name syntax.Node, to string) (last syntax.TokenID, suffix string)
}
