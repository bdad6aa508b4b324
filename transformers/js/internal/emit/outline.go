package emit

import (
	"slices"

	"ex/compiler/model"
	"ex/transformers/js/internal/forms"
)

// An outline is what each use of a type needs to know of all its members.
type outline struct {
	// init is the one that it declares or inherits, or nil.
	init *model.Symbol
	// fields are in the order in which a call gives them.
	fields []*model.Symbol
	// constructorFields are those that its constructor in JavaScript takes: the fields of its base first.
	// A class that has an `init` is never made of its fields, so there it takes none.
	constructorFields []*model.Symbol
	hasPayloads       bool
}

// outlineOf works a type's outline out once, so that a use does not cost as much as the type is long.
func (p *Program) outlineOf(owner *model.Symbol) *outline {
	if known, ok := p.outlines.Load(owner); ok {
		return known.(*outline)
	}
	o := &outline{fields: forms.Fields(owner)}
	if base := forms.Superclass(owner); base != nil {
		inherited := p.outlineOf(base)
		o.init = inherited.init
		o.constructorFields = slices.Clone(inherited.constructorFields)
	}
	inherited := len(o.constructorFields)
	for _, member := range forms.OwnMembers(owner) {
		switch member.Kind {
		case model.Constructor:
			o.init = member
		case model.Case:
			o.hasPayloads = o.hasPayloads || len(member.Params()) > 0
		case model.Field:
			replaced := slices.IndexFunc(o.constructorFields[:inherited], func(other *model.Symbol) bool { return other.Word == member.Word })
			if replaced >= 0 {
				o.constructorFields[replaced] = member
			} else {
				o.constructorFields = append(o.constructorFields, member)
			}
		}
	}
	if owner.Kind == model.Class && o.init != nil {
		o.constructorFields = nil
	}
	p.outlines.Store(owner, o)
	return o
}
