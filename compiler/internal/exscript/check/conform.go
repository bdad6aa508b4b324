package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/repr"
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
	if _, _, lacks := c.firstLack(from, shape, false); lacks {
		return false
	}
	c.noteConformance(from, shape)
	return true
}

func (c *checker) noteConformance(from, shape *model.Type) {
	if from.Kind() == model.NamedType && from.Symbol() != shape.Symbol() && shape.Symbol().Name != "" && from.Symbol().Name != "" {
		c.conforming = append(c.conforming, model.Conformance{Symbol: from.Symbol(), Base: shape.Symbol()})
	}
}

// firstLack returns the first member of a shape that a type lacks, and what the type has under its name.
// If omits is set, it need not have a field that a literal can leave out.
func (c *checker) firstLack(from, shape *model.Type, omits bool) (wanted, found member, lacks bool) {
	for wanted := range c.allMembers(shape) {
		if wanted.symbol.Is(model.Static) || wanted.symbol.Kind == model.Constructor {
			continue
		}
		wanted.self = from
		found := c.findMember(from, wanted.symbol.Word)
		switch {
		case found.symbol == nil && (c.isIncomplete(from) || omits && c.canOmit(wanted)):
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
	if objection(found, wanted) != "" || c.needsExactType(found) && !mentionsSelf(wanted) {
		return false
	}
	typeArgs := c.instantiate(found.symbol.TypeParams(), nil)
	foundType, wantedType := c.memberType(found, typeArgs), c.memberType(wanted, nil)
	if !c.assignable(foundType, wantedType) || c.unmetBound(found, typeArgs) != nil {
		return false
	}
	c.noteView(found.symbol, wanted.symbol, foundType, wantedType)
	return true
}

// unmetBound returns a type parameter of a member whose argument does not meet its bounds, or nil.
func (c *checker) unmetBound(m member, typeArgs []*model.Type) *model.Symbol {
	for index, param := range m.symbol.TypeParams() {
		scope, args := c.typeScope(m, typeArgs)
		for _, bound := range param.Bases() {
			if !c.meets(typeArgs[index], c.substitute(bound, scope, args)) {
				return param
			}
		}
	}
	return nil
}

// meets reports whether a type argument meets a bound. Where a contract takes a `Self`, all its values need one type:
//
//	fun largest<T: Comparable>(a: T, b: T) -> T
//	largest<Int | String>(1, "a") // refused, although each of the two is Comparable
func (c *checker) meets(arg, bound *model.Type) bool {
	if !c.fits(arg, bound) {
		return false
	}
	arg = c.underlying(arg)
	if declaredAs(c.underlying(bound)) != model.Interface || !isChoice(arg) && !isShape(arg) || c.isScalar(c.scalarTypeOf(arg)) {
		return true
	}
	for wanted := range c.allMembers(bound) {
		wanted.self = arg
		for _, alternative := range c.alternatives(arg) {
			found := c.findMember(alternative, wanted.symbol.Word)
			if found.symbol != nil && mentionsSelf(wanted) && (c.needsExactType(found) || !c.standsFor(found, wanted)) {
				return false
			}
		}
	}
	return true
}

// mentionsSelf reports whether `Self` is in the type of a contract's member.
func mentionsSelf(m member) bool {
	self := infoOf(m.owner.Symbol()).self
	return self != nil && mentions(m.symbol.Type, self)
}

// needsExactType reports whether a member is reached through a contract, and takes a `Self` which that does not tell:
//
//	let a: Comparable = 1
//	let b: Comparable = "x"
//	a.compare(b) // refused
func (c *checker) needsExactType(m member) bool {
	if !mentionsSelf(m) || declaredAs(c.underlying(m.self)) != model.Interface {
		return false
	}
	return c.takes(m.symbol.Type, infoOf(m.owner.Symbol()).self)
}

// takes reports whether a value of a type can be handed one of a type parameter.
func (c *checker) takes(t *model.Type, param *model.Symbol) bool {
	mentionsParam := func(part *model.Type) bool { return mentions(part, param) }
	switch {
	case !mentionsParam(t) || t.Kind() == model.ParamType:
		return false
	case isFunction(t):
		return slices.ContainsFunc(t.Params(), mentionsParam) || c.takes(t.Result(), param)
	case t.Kind() == model.NamedType && !c.isOpaque(t):
		return true // it may, in a field or a method
	}
	takesParam := func(part *model.Type) bool { return c.takes(part, param) }
	return takesParam(t.Elem()) || slices.ContainsFunc(repr.Of(t).Args, takesParam)
}

// mentions reports whether a type parameter is in a type.
func mentions(t *model.Type, param *model.Symbol) bool {
	if t == nil || repr.Of(t).Detail&holdsParam == 0 {
		return false
	}
	isIn := func(part *model.Type) bool { return mentions(part, param) }
	return t.Symbol() == param || isIn(repr.Of(t).Elem) || slices.ContainsFunc(repr.Of(t).Args, isIn)
}

// objection says why a member cannot stand for another whatever its type, or is empty.
func objection(found, wanted member) string {
	switch {
	case found.symbol.Visibility == model.Private && found.symbol != wanted.symbol:
		return "is private"
	case isExternClass(found.owner) && found.symbol != wanted.symbol && !isExternClass(wanted.owner):
		return "is extern, so its values are converted only where its class is known"
	case found.symbol.Is(model.Static) || found.symbol.Kind == model.Case || found.symbol.Kind == model.Constructor:
		return "belongs to the type, not to its values"
	case changesSelf(found.symbol) && !changesSelf(wanted.symbol) && declaredAs(found.owner) != model.Class:
		return "takes `mut self`"
	case changesSelfLater(found.symbol) && !changesSelfLater(wanted.symbol) && declaredAs(found.owner) != model.Class:
		return "is async and takes `mut self`, so each call has to be awaited"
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
	wanted, found, lacks := c.firstLack(from, shape, isRecord(from) && !isShape(shape))
	if !lacks {
		return d
	}
	name := wanted.symbol.Name
	want := c.memberType(wanted, nil)
	var own *model.Type
	if found.symbol != nil {
		own = c.memberType(found, nil)
	}
	switch {
	case found.symbol == nil && from.Kind() == model.ParamType:
		d = d.Because("nothing says that %s has a `%s`", c.show(from), name).
			Fix("declare it as `%s: %s`", Format(from), Format(c.resolve(shape)))
	case found.symbol == nil && isRecord(from) && c.canOmit(wanted):
		d = d.Because("%s does not show a `%s`, and its value may hide one of another type", c.show(from), name).
			Fix("build the value from its fields, in a literal")
	case found.symbol == nil:
		d = d.Because("%s has no %s `%s`", c.show(from), wanted.symbol.Kind, name)
		if from.Kind() == model.NamedType && !c.isOpaque(from) {
			d = d.Fix("add the %s `%s`, of type %s, to %s", wanted.symbol.Kind, name, c.show(want), c.show(from))
		}
	case objection(found, wanted) != "":
		d = d.Because("its `%s` %s", name, objection(found, wanted)).Fix("declare `%s` as %s does", name, c.show(shape))
	case isFunction(own) && isFunction(want) && c.parameterObjection(own, want) != "":
		d = d.Because("its `%s` %s", name, c.parameterObjection(own, want)).Fix("declare `%s` as %s does", name, c.show(shape))
	case len(found.symbol.TypeParams()) > 0 && c.wouldFit(c.memberType(found, c.instantiate(found.symbol.TypeParams(), nil)), want):
		d = d.Because("its `%s` asks more of a type parameter", name).Fix("give both the same bounds")
	default:
		d = d.Because("its `%s` has type %s, not %s", name, c.show(own), c.show(want)).
			Fix("give `%s` the type %s", name, c.show(want))
	}
	return d.See(wanted.symbol.Span(), "`"+name+"` is required here")
}
