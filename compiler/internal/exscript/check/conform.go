package check

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// conforms reports whether a type has every member of a shape, and notes which member stands for which.
func (c *checker) conforms(from, shape *model.Type) bool {
	if from.Kind() != model.NamedType && from.Kind() != model.ParamType && !isLiteral(from) {
		return false
	}
	if c.assume(from, shape) {
		return true
	}
	if _, _, lacks := c.firstLack(from, shape); lacks {
		return false
	}
	if from.Kind() == model.NamedType && from.Symbol() != shape.Symbol() && shape.Symbol().Name != "" && from.Symbol().Name != "" {
		c.conforming = append(c.conforming, model.Conformance{Symbol: from.Symbol(), Base: shape.Symbol()})
	}
	return true
}

// firstLack returns the first member of a shape that a type lacks, and what the type has under its name.
func (c *checker) firstLack(from, shape *model.Type) (wanted, found member, lacks bool) {
	for wanted := range c.allMembers(shape) {
		if wanted.symbol.Is(model.Static) || wanted.symbol.Kind == model.Constructor {
			continue
		}
		wanted.self = from
		found := c.findMember(from, wanted.symbol.Word)
		switch {
		case found.symbol == nil && (c.isIncomplete(from) || isRecord(from) && c.canOmit(wanted)):
		case found.symbol == nil || !c.standsFor(found, wanted):
			return wanted, found, true
		case found.symbol != wanted.symbol:
			c.conforming = append(c.conforming, model.Conformance{Symbol: found.symbol, Base: wanted.symbol})
		}
	}
	return member{}, member{}, false
}

// standsFor reports whether one member can be used wherever another is.
func (c *checker) standsFor(found, wanted member) bool {
	if objection(found, wanted) != "" {
		return false
	}
	foundType := c.memberType(found, c.instantiate(found.symbol.TypeParams(), nil))
	return c.assignable(foundType, c.memberType(wanted, nil))
}

// objection says why a member cannot stand for another whatever its type, or is empty.
func objection(found, wanted member) string {
	switch {
	case found.symbol.Visibility == model.Private && found.symbol != wanted.symbol:
		return "is private"
	case found.symbol.Is(model.Static) || found.symbol.Kind == model.Case || found.symbol.Kind == model.Constructor:
		return "belongs to the type, not to its values"
	case changesSelf(found.symbol) && !changesSelf(wanted.symbol) && declaredAs(found.owner) != model.Class:
		return "takes `mut self`"
	case wanted.symbol.Kind == model.Field && wanted.symbol.Node().Has(syntax.FlagMutable) && found.symbol.Node().Has(syntax.FlagConst):
		return "cannot be assigned"
	}
	return ""
}

// explainShape adds to a diagnostic which member keeps a type from having a shape.
func (c *checker) explainShape(d diag.Diagnostic, from, shape *model.Type) diag.Diagnostic {
	from, shape = c.underlying(from), c.underlying(shape)
	if !isShape(shape) && !c.isPlainStruct(shape) || from == nil {
		return d
	}
	defer c.rollBack(c.snapshot())
	c.assume(from, shape)
	wanted, found, lacks := c.firstLack(from, shape)
	if !lacks {
		return d
	}
	name := wanted.symbol.Name
	want := c.memberType(wanted, nil)
	switch {
	case found.symbol == nil && from.Kind() == model.ParamType:
		d = d.Because("nothing says that %s has a `%s`", c.show(from), name).
			Fix("declare it as `%s: %s`", Format(from), Format(c.resolve(shape)))
	case found.symbol == nil:
		d = d.Because("%s has no %s `%s`", c.show(from), wanted.symbol.Kind, name)
		if from.Kind() == model.NamedType && !c.isOpaque(from) {
			d = d.Fix("add the %s `%s`, of type %s, to %s", wanted.symbol.Kind, name, c.show(want), c.show(from))
		}
	case objection(found, wanted) != "":
		d = d.Because("its `%s` %s", name, objection(found, wanted)).Fix("declare `%s` as %s does", name, c.show(shape))
	default:
		d = d.Because("its `%s` has type %s, not %s", name, c.show(c.memberType(found, nil)), c.show(want)).
			Fix("give `%s` the type %s", name, c.show(want))
	}
	return d.See(wanted.symbol.Span(), "`"+name+"` is required here")
}
