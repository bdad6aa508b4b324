package check

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// elements gathers the values of a list, or the keys or the values of a map.
type elements struct {
	// want is what each has to fit if firm is set, and otherwise only likely.
	want, typ *model.Type
	firm      bool
	// joined are the values that typ is the join of.
	joined []syntax.Node
	// spread are the types of the elements that come from other collections, which cannot be converted.
	spread []argument
}

func (c *checker) newElements(collection *model.Type, position int, g goal) elements {
	if collection == nil && c.underlying(g.typ) == c.anything {
		return elements{want: c.anything, firm: true}
	}
	if collection == nil {
		return elements{typ: c.never, firm: g.isFirm() && g.typ == nil}
	}
	want := c.resolve(collection.Args()[position])
	return elements{want: want, typ: c.never, firm: g.isFirm() && !isOpen(want) && !isChoice(c.underlying(c.present(g.typ)))}
}

func (c *checker) addElement(e *elements, node syntax.Node) {
	if e.firm {
		c.expect(node, e.want)
	} else {
		e.typ = c.include(e.typ, node, c.expr(node, hint(e.want)), e.want)
		e.joined = append(e.joined, node)
	}
}

func (c *checker) addSpread(e *elements, node syntax.Node, t *model.Type) {
	if !e.firm {
		e.typ = c.include(e.typ, node, t, e.want)
	}
	e.spread = append(e.spread, argument{node: node, typ: t})
}

func (c *checker) elementsType(e elements) *model.Type {
	t := c.commonType(e)
	c.requireJoined(e.joined, t)
	for _, other := range e.spread {
		if !c.fits(other.typ, t) {
			c.report(c.mismatch(other.node, named(c.list, other.typ), named(c.list, t)))
		}
	}
	return t
}

func (c *checker) commonType(e elements) *model.Type {
	switch {
	case e.firm || e.typ == c.never && e.want != nil:
		return e.want
	case e.typ == c.never:
		return c.fresh()
	case e.typ == c.none:
		return c.optionalOf(c.fresh())
	}
	return e.typ
}

// collection checks a list, a set or a map. Where a set is expected, a list literal makes one.
func (c *checker) collection(node syntax.Node, g goal) *model.Type {
	if node.Has(syntax.FlagBracketed) {
		return c.mapLiteral(node, g)
	}
	kind := c.list
	wanted := c.expected(g.typ, func(t *model.Type) bool { return is(t, c.list) || is(t, c.set) })
	if wanted != nil {
		kind = wanted.Symbol()
	}
	if node.Token().Kind == syntax.LBrace {
		kind = c.set
	}
	values := c.newElements(wanted, 0, g)
	for item := range node.Items().Children() {
		if isSpread(item) {
			c.addSpread(&values, item, c.iterated(item.Operand()))
		} else {
			c.addElement(&values, item)
		}
	}
	return c.keyed(node, named(kind, c.elementsType(values)))
}

func (c *checker) isMap(t *model.Type) bool { return is(t, c.dictionary) }

// mapLiteral checks entries. In braces, a key that is a plain name is a string.
func (c *checker) mapLiteral(node syntax.Node, g goal) *model.Type {
	wanted := c.expected(g.typ, c.isMap)
	keys, values := c.newElements(wanted, 0, g), c.newElements(wanted, 1, g)
	for entry := range node.Items().Children() {
		switch {
		case isSpread(entry):
			other := named(c.dictionary, c.fresh(), c.fresh())
			c.expect(entry.Operand(), other)
			c.addSpread(&keys, entry, c.resolve(other.Args()[0]))
			c.addSpread(&values, entry, c.resolve(other.Args()[1]))
		case entry.Kind() == syntax.KindFieldInit:
			c.addSpread(&keys, entry.Name(), c.text)
			c.addElement(&values, fieldValue(entry))
		default:
			c.addElement(&keys, entry.Left())
			c.addElement(&values, entry.Right())
		}
	}
	return c.keyed(node, named(c.dictionary, c.elementsType(keys), c.elementsType(values)))
}

// keyed returns a type, and reports a map or a set whose keys cannot be compared, once their type is known.
func (c *checker) keyed(at syntax.Node, t *model.Type) *model.Type {
	if !is(t, c.dictionary) && !is(t, c.set) || c.isScalar(t.Args()[0]) {
		return t
	}
	c.postponed = append(c.postponed, func() {
		if culprit := c.incomparablePart(t.Args()[0], 0); culprit != nil && !c.badKeys[culprit] {
			c.badKeys[culprit] = true
			c.report(errorAt(WrongOperand, at, "%s cannot be a key", c.show(culprit)).
				Because("keys are compared by what they hold, and code cannot be").Fix("use a name or a number as the key"))
		}
	})
	return t
}

// incomparablePart returns a function or a future that a value is, or holds in a tuple or a collection, or nil.
func (c *checker) incomparablePart(t *model.Type, depth int) *model.Type {
	const maxDepth = 4 // an alias can hold itself
	for _, alternative := range c.alternatives(t) {
		if isFunction(alternative) || is(alternative, c.future) {
			return alternative
		}
		if depth == maxDepth || alternative.Kind() != model.TupleType && !c.isOpaque(alternative) {
			continue
		}
		for _, part := range alternative.Args() {
			if culprit := c.incomparablePart(part, depth+1); culprit != nil {
				return culprit
			}
		}
	}
	return nil
}

func (c *checker) tuple(node syntax.Node, g goal) *model.Type {
	count := node.Items().Len()
	wanted := c.expected(g.typ, func(t *model.Type) bool { return t.Kind() == model.TupleType && len(t.Args()) == count })
	items := make([]*model.Type, count)
	for index := range items {
		switch item := node.Items().At(index); {
		case wanted == nil:
			items[index] = c.expr(item, goal{})
		case g.isFirm() && wanted == c.underlying(g.typ):
			c.expect(item, wanted.Args()[index])
			items[index] = wanted.Args()[index]
		default:
			items[index] = c.expr(item, hint(wanted.Args()[index]))
			if g.isFirm() {
				items[index] = c.towards(item, items[index], c.resolve(wanted.Args()[index]))
			}
		}
	}
	return c.tupleOf(items)
}
