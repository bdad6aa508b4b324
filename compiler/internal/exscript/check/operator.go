package check

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// binary checks an operator and its right operand, given the type of the left one.
func (c *checker) binary(node syntax.Node, left *model.Type, g goal) *model.Type {
	switch node.Op() {
	case kw.Or:
		return c.fallback(node, left, g)
	case syntax.Equal, syntax.NotEqual:
		c.equatable(node, left, c.expr(node.Right(), hint(left)))
	case syntax.Less, syntax.LessEqual, syntax.Greater, syntax.GreaterEqual:
		right := c.expr(node.Right(), hint(left))
		if !c.postpone(left, right, func() { c.ordered(node, left, right) }) {
			c.ordered(node, left, right)
		}
	case kw.In:
		c.membership(node, left)
	case syntax.DotDot, syntax.Ellipsis:
		c.require(node.Left(), left, c.integer)
		c.expect(node.Right(), c.integer)
		return c.span
	default:
		return c.arithmetic(node, node.Left(), node.Right(), left)
	}
	return c.boolean
}

// plainOperands returns what the operands of arithmetic or an ordering are, or false after a mistake in one.
func (c *checker) plainOperands(leftNode, rightNode syntax.Node, left, right *model.Type) (a, b *model.Type, ok bool) {
	if isVariable(c.underlying(left)) || isVariable(c.underlying(right)) {
		c.fits(left, right)
	}
	a = c.scalarTypeOf(c.usable(leftNode, left))
	b = c.scalarTypeOf(c.usable(rightNode, right))
	c.noteWidening(leftNode, rightNode, a, b)
	c.noteMessage(leftNode, a)
	c.noteMessage(rightNode, b)
	return a, b, a != nil && b != nil
}

// noteMessage notes the conversion of an operand that is an Error, and is used as a type that makes it its message.
func (c *checker) noteMessage(operand syntax.Node, as *model.Type) {
	if c.isText(as) && c.underlying(c.record.TypeOf(operand)) == c.failure {
		c.noteConversion(operand, c.text)
		c.disturb(operand)
	}
}

// scalarTypeOf returns the number or string type that all values of t have, or else t.
func (c *checker) scalarTypeOf(t *model.Type) *model.Type {
	if t == nil || t.Kind() == model.NamedType && t != c.failure {
		return t
	}
	for _, scalar := range [...]*model.Type{c.integer, c.float, c.text} {
		if c.wouldConvert(t, scalar) {
			return scalar
		}
	}
	return t
}

// arithmetic checks + - * / and %, in an expression or in a compound assignment.
func (c *checker) arithmetic(node, leftNode, rightNode syntax.Node, left *model.Type) *model.Type {
	var likely *model.Type
	if is(c.underlying(left), c.list) {
		likely = left
	}
	right := c.expr(rightNode, hint(likely))
	if c.postpone(left, right, func() { c.compute(node, leftNode, rightNode, left, right) }) {
		return left
	}
	return c.compute(node, leftNode, rightNode, left, right)
}

// postpone puts off the check of an operator whose operands are both undecided, as in `(a, b) => a + b`.
// They get one type, which later code decides.
func (c *checker) postpone(left, right *model.Type, check func()) bool {
	if !isVariable(c.underlying(left)) || !isVariable(c.underlying(right)) {
		return false
	}
	c.fits(left, right)
	c.postponed = append(c.postponed, check)
	return true
}

func (c *checker) compute(node, leftNode, rightNode syntax.Node, left, right *model.Type) *model.Type {
	a, b, ok := c.plainOperands(leftNode, rightNode, left, right)
	switch adds := node.Op() == syntax.Plus; {
	case !ok:
		return nil
	case c.isNumber(a) && c.isNumber(b) && a != b:
		return c.float
	case c.isNumber(a) && c.isNumber(b):
		return a
	case adds && a == c.text && (b == c.text || b == c.char),
		adds && a == c.char && b == c.text:
		return c.text
	case adds && is(a, c.list) && is(b, c.list):
		if t, ok := c.joinAsTheyAre(a, b); ok {
			return t
		}
	}
	d := errorAt(WrongOperand, node, "cannot apply `%s` to %s and %s", node.Op(), c.show(left), c.show(right)).
		Because("`%s` works on two numbers", node.Op())
	if node.Op() == syntax.Plus {
		d = d.Because("`+` works on two numbers, two strings or two lists")
	}
	switch {
	case node.Op() == syntax.Plus && (a == c.text || b == c.text):
		d = d.Fix("put the value in the string, as in `\"total: {value}\"`")
	case a.Kind() == model.UnionType || b.Kind() == model.UnionType || a == c.anything || b == c.anything:
		d = d.Fix("narrow the value first, with `is` or `match`")
	}
	c.report(d)
	return nil
}

func (c *checker) negation(node syntax.Node, g goal) *model.Type {
	t := c.scalarTypeOf(c.usable(node.Operand(), c.expr(node.Operand(), hint(g.typ))))
	if t != nil && !c.isNumber(t) {
		c.report(errorAt(WrongOperand, node, "cannot negate %s", c.show(t)).Because("`-` works on a number").
			Fix("write `not` to negate a `Bool`"))
		return nil
	}
	return t
}

// overlaps reports whether two values can be equal.
func (c *checker) overlaps(a, b *model.Type) bool {
	return c.converts(b, a) || c.converts(a, b) || slices.ContainsFunc(c.alternatives(a), func(t *model.Type) bool {
		return t != c.none && c.wouldFit(t, b)
	})
}

func (c *checker) equatable(node syntax.Node, left, right *model.Type) {
	a, b := c.underlying(left), c.underlying(right)
	c.noteWidening(node.Left(), node.Right(), a, b)
	c.noteMessage(node.Left(), b)
	c.noteMessage(node.Right(), a)
	wraps := func(t *model.Type) bool { return t.Kind() == model.ResultType || is(t, c.future) }
	switch {
	case a == nil || b == nil:
	case wraps(a) && (!wraps(b) || is(a, c.future)):
		c.usable(node.Left(), left)
	case wraps(b) && !wraps(a):
		c.usable(node.Right(), right)
	case a == c.none || b == c.none:
	case !c.overlaps(left, right) && !c.overlaps(c.declaredTypeOf(node.Left(), left), right):
		c.report(errorAt(WrongOperand, node, "cannot compare %s with %s", c.show(left), c.show(right)).
			Because("values of these types are never equal").Fix("convert one side, so that both have one type"))
	}
}

// ordered checks < <= > and >=, which call `compare` on anything but numbers, strings and characters.
func (c *checker) ordered(node syntax.Node, left, right *model.Type) {
	a, b, ok := c.plainOperands(node.Left(), node.Right(), left, right)
	switch {
	case !ok, c.isNumber(a) && c.isNumber(b), a == b && (a == c.text || a == c.char):
	case !c.isScalar(a) && c.meets(a, c.comparable) && c.fits(b, a):
		c.disturb(node)
		c.imply(node, c.findMember(a, infoOf(c.comparable.Symbol()).ordered[0].Word).symbol, model.Call)
	default:
		d := errorAt(WrongOperand, node, "cannot apply `%s` to %s and %s", node.Op(), c.show(left), c.show(right)).
			Because("`%s` works on numbers, strings, characters and other values that are `Comparable`", node.Op())
		switch {
		case a == b && a.Kind() == model.ParamType:
			d = d.Fix("declare it as `%s: Comparable`", Format(a))
		case c.wouldFit(a, c.comparable) && !c.isScalar(a) && c.wouldFit(b, a):
			d = d.Because("two values of %s need not have one type", c.show(a)).Fix("use a type parameter: `<T: Comparable>`")
		case a == b && !c.isOpaque(a) && a.Kind() == model.NamedType:
			d = d.Fix("give %s a method `compare(other: Self) -> Int`", c.show(a))
		}
		c.report(d)
	}
}

// membership checks `value in collection`.
func (c *checker) membership(node syntax.Node, left *model.Type) {
	t := c.expr(node.Right(), goal{})
	switch collection := c.usable(node.Right(), t); {
	case collection == nil:
	case is(collection, c.list) || is(collection, c.set) || is(collection, c.dictionary):
		if node.Left().Op() == syntax.String {
			left = c.literal(node.Left(), collection.Args()[0])
		}
		if !c.overlaps(collection.Args()[0], left) {
			c.require(node.Left(), left, collection.Args()[0])
		}
	case collection == c.span:
		c.require(node.Left(), left, c.integer)
	case c.isText(collection):
		c.require(node.Left(), left, c.unionOf(c.text, c.char))
	default:
		c.report(errorAt(WrongOperand, node.Right(), "cannot look in %s", c.show(t)).
			Because("`in` works on a list, a set, a map, a range or a string"))
	}
}

// fallback checks `value or other`, in which other is only evaluated for `none` or an error.
func (c *checker) fallback(node syntax.Node, left *model.Type, g goal) *model.Type {
	value := left
	inner := c.underlying(left)
	switch {
	case inner.Kind() == model.ResultType:
		value = inner.Elem()
	case isVariable(inner):
		value = c.fresh()
		c.fits(left, c.optionalOf(value))
	case c.mayBeNone(inner):
		value = c.present(left)
	case is(inner, c.future):
		value = c.usable(node.Left(), left)
	case inner == c.boolean && !c.mayBeNone(c.declaredTypeOf(node.Left(), left)):
		c.report(errorAt(WrongOperand, node, "`or` gives a fallback, and does not combine conditions").
			Because("%s is a `Bool`, which is never missing", subject(node.Left())).Fix("write `||`"))
	case inner != nil && !c.mayBeNone(c.declaredTypeOf(node.Left(), left)):
		c.neverMissing(node.Left(), left, "remove the `or` and its fallback")
	}
	likely := value
	if g.typ != nil && !isOpen(g.typ) && c.wouldConvert(value, g.typ) {
		likely = g.typ
	}
	start := c.mark()
	other := c.expr(node.Right(), hint(likely))
	if c.dead && !start.dead {
		c.restore(start)
		if c.mayBeNone(inner) {
			c.apply(c.narrowing(node.Left(), value))
		}
		return value
	}
	c.apply(c.merge(c.takeChanges(start), outcome{}))
	joined, ok := c.join(value, other, likely)
	if !ok || !c.converts(value, joined) {
		c.require(lastValue(node.Right()), other, value)
		return joined
	}
	c.requireJoined([]syntax.Node{node.Right()}, joined)
	return joined
}
