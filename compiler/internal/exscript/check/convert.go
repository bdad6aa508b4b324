package check

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A value fits a type if it is one of its values as it stands. A conversion makes a new value, so it needs an
// expression to be applied to, and reaches into nothing:
//
//	let result: Int! = 1       // converted
//	let results: [Int!] = ints // refused

// converts reports whether a value of one type fits the other, or can be converted to it.
func (c *checker) converts(from, to *model.Type) bool {
	if c.fits(from, to) {
		return true
	}
	from = c.underlying(from)
	for _, target := range c.alternatives(to) {
		before := c.snapshot()
		if c.convertsTo(from, target) {
			return true
		}
		c.rollBack(before)
	}
	return false
}

// wouldConvert is like converts, and changes nothing.
func (c *checker) wouldConvert(from, to *model.Type) bool {
	defer c.rollBack(c.snapshot())
	return c.converts(from, to)
}

func isResult(t *model.Type) bool { return t.Kind() == model.ResultType }

func isFunction(t *model.Type) bool { return t.Kind() == model.FunctionType }

func (c *checker) convertsTo(from, to *model.Type) bool {
	switch {
	case isResult(to):
		return !slices.ContainsFunc(c.alternatives(from), isResult) && c.converts(from, to.Elem())
	case from == c.failure:
		return to == c.text || isShape(to) && c.conforms(from, to)
	case from == c.void:
		return to == c.void
	}
	isOtherValue := c.isMadeOfFields(from) && declaredAs(from) != model.Class && from.Symbol() != to.Symbol()
	return isOtherValue && c.isPlainStruct(to) && c.hasFieldsOf(from, to)
}

// isPlainStruct reports whether a type is nothing but some public fields, so that any value with those makes one.
func (c *checker) isPlainStruct(t *model.Type) bool {
	if declaredAs(t) != model.Struct || c.isOpaque(t) || isRecord(t) {
		return false
	}
	info := infoOf(t.Symbol())
	isNoPublicField := func(m *model.Symbol) bool { return m.Kind != model.Field || m.Visibility != model.Public }
	return len(info.fields) > 0 && len(info.ancestors) == 0 && !slices.ContainsFunc(info.ordered, isNoPublicField)
}

// hasFieldsOf reports whether a value has what it takes to make one of another type. A record may leave out
// what a literal may.
func (c *checker) hasFieldsOf(from, to *model.Type) bool {
	if _, _, lacks := c.firstLack(from, to, isRecord(from)); lacks {
		return false
	}
	c.noteConformance(from, to)
	c.noteLiteral(to)
	return true
}

// completes reports whether a value is a record that lacks only optional fields of a shape, and surely hides none:
//
//	let exact = { x: 1 }
//	let viewed: { x: Int } = { x: 1, label: 5 }
//	let a: { x: Int, label: String? } = exact  // fine
//	let b: { x: Int, label: String? } = viewed // refused
func (c *checker) completes(node syntax.Node, t, want *model.Type) bool {
	literal := node.Unparen()
	if symbol := c.record.SymbolOf(literal); literal.Kind() == syntax.KindIdent && symbol != nil && symbol.Kind == model.Constant {
		literal = symbol.Node().Value()
	}
	if !isRecord(t) || literal != t.Symbol().Node() {
		return false
	}
	shape := c.expected(want, isShape)
	if shape == nil {
		return false
	}
	for wanted := range c.allMembers(shape) {
		if c.findMember(t, wanted.symbol.Word).symbol == nil && !c.mayBeNone(c.memberType(wanted, nil)) {
			return false
		}
	}
	return c.hasFieldsOf(t, shape)
}

// wouldConvertParts reports whether two types differ only in parts that could be converted if they stood alone.
func (c *checker) wouldConvertParts(from, to *model.Type) bool {
	if from.Kind() != to.Kind() || from.Kind() == model.NamedType && !c.isOpaque(to) || from.Symbol() != to.Symbol() && !isFunction(from) {
		return false
	}
	if isFunction(from) {
		return c.wouldConvert(from.Result(), to.Result()) && !c.wouldFit(from.Result(), to.Result())
	}
	return size(from) > 1 && c.wouldConvert(from.Elem(), to.Elem()) && slices.EqualFunc(from.Args(), to.Args(), c.wouldConvert)
}

// towards converts a part of a value to the type that its place is known to need, and returns the type that it then has:
//
//	let box: Box<Int!> = Box(1) // 1 is converted, since a Box<Int> would not be
func (c *checker) towards(node syntax.Node, t, needed *model.Type) *model.Type {
	if needed == nil || t == needed || isOpen(needed) || c.wouldFit(t, needed) || !c.wouldConvert(t, needed) {
		return t
	}
	c.require(node, t, needed)
	return needed
}

// requireJoined holds each value that a type is the join of to that type.
func (c *checker) requireJoined(values []syntax.Node, joined *model.Type) {
	for _, value := range values {
		value = lastValue(value.Unparen())
		if t := c.record.TypeOf(value); t != joined && hasValue(value) && value.Kind() != syntax.KindBlock {
			c.require(value, t, joined)
		}
	}
}
