package check

import (
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// join returns the type of a value that is one of two, and false if they have nothing in common:
//
//	[1, 2.5]       // Float: one fits the other
//	[1, none]      // Int?
//	[Cat(), Dog()] // their common base class, or else Cat | Dog
func (c *checker) join(a, b, likely *model.Type) (*model.Type, bool) {
	return c.joinWith(a, b, likely, true)
}

// joinAsTheyAre is like join for values that have no expression of their own, and so cannot be converted.
func (c *checker) joinAsTheyAre(a, b *model.Type) (*model.Type, bool) {
	return c.joinWith(a, b, nil, false)
}

func (c *checker) joinWith(a, b, likely *model.Type, converts bool) (*model.Type, bool) {
	left, right := c.underlying(a), c.underlying(b)
	switch {
	case a == b || right == c.never:
		return a, true
	case left == c.never:
		return b, true
	case left == nil || right == nil:
		return nil, true
	case left == c.none:
		return c.optionalOf(b), true
	case right == c.none:
		return c.optionalOf(a), true
	case likely == nil && c.areDistinctStructs(left, right):
		return c.unionOf(a, b), true
	case c.fits(b, a):
		return a, true
	case c.fits(a, b):
		return b, true
	case converts && c.converts(b, a):
		return a, true
	case converts && c.converts(a, b):
		return b, true
	case likely != nil && !isOpen(c.resolve(likely)) && c.wouldConvert(a, likely) && c.wouldConvert(b, likely):
		return likely, c.converts(a, likely) && c.converts(b, likely)
	case c.mayBeNone(a) || c.mayBeNone(b):
		t, ok := c.joinWith(c.present(a), c.present(b), nil, converts)
		return c.optionalOf(t), ok
	case left.Kind() == model.TupleType && right.Kind() == model.TupleType && len(left.Args()) == len(right.Args()),
		is(left, c.list) && is(right, c.list):
		return c.joinParts(left, right)
	case isLiteral(left) && isLiteral(right):
		return c.unionOf(a, b), true
	}
	if declaredAs(left) == model.Class {
		for _, base := range infoOf(left.Symbol()).ancestors {
			base = c.within(left, base)
			if declaredAs(base) == model.Class && c.fits(b, base) {
				return base, true
			}
		}
	}
	// Values of declared types can be told apart again, so they make a union.
	for _, t := range append(c.alternatives(a), c.alternatives(b)...) {
		if declaredAs(t) == 0 || c.isOpaque(t) {
			return nil, false
		}
	}
	return c.unionOf(a, b), true
}

// areDifferentStructs reports whether a value would have to be converted to become a named struct.
func areDifferentStructs(t, target *model.Type) bool {
	return declaredAs(t) != 0 && declaredAs(target) == model.Struct && !isRecord(target) && t.Symbol() != target.Symbol()
}

// areDistinctStructs reports whether two types stay apart in a union, even if one has all the fields of the other.
func (c *checker) areDistinctStructs(left, right *model.Type) bool {
	return c.isMadeOfFields(left) && !isShape(left) && !c.isOpaque(right) && areDifferentStructs(left, right)
}

func (c *checker) joinParts(left, right *model.Type) (*model.Type, bool) {
	joined := *repr.Of(left)
	joined.Args = make([]*model.Type, len(left.Args()))
	for index := range joined.Args {
		var ok bool
		joined.Args[index], ok = c.joinAsTheyAre(left.Args()[index], right.Args()[index])
		if !ok {
			return nil, false
		}
	}
	return compose(joined), true
}

// include joins the type of one more branch or element to that of those before it.
func (c *checker) include(sofar *model.Type, node syntax.Node, t, likely *model.Type) *model.Type {
	joined, ok := c.join(sofar, t, likely)
	if !ok {
		node = lastValue(node)
		c.report(errorAt(TypeMismatch, node, "expected %s, found %s", c.show(sofar), c.show(t)).
			Because("the values before this one have type %s", c.show(sofar)).
			Fix("give them all one type").Fix("write the type %s where the value goes", c.show(c.unionOf(sofar, t))))
	}
	return joined
}

// lastValue returns the expression that gives a block its value.
func lastValue(node syntax.Node) syntax.Node {
	for node.Kind() == syntax.KindBlock && node.Len() > 0 {
		node = node.At(node.Len() - 1)
	}
	return node
}
