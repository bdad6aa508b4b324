package check

import (
	"cmp"
	"slices"
	"strconv"

	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// selection checks `operand.name` and `operand?.name`.
func (c *checker) selection(o *operand, link syntax.Node, u use) {
	left := *o
	name := link.Name()
	*o = operand{node: link, skips: left.skips, variables: len(c.variables)}
	if left.module == nil {
		left.typ = c.finish(left.node, left.typ)
	}
	switch {
	case name.Kind() == syntax.KindLiteral && (left.module != nil || left.isType()):
		c.asValue(left)
	case left.module != nil:
		if symbol := c.exported(left.module, name, left.symbol.Name); symbol != nil {
			if symbol.Resolved().Kind.IsType() {
				u.role = model.TypeUse
			}
			c.record.Bind(name.ID, symbol, u.role)
			c.denote(o, member{symbol: symbol.Resolved()}, u)
			c.narrowField(o, left, name, u)
		}
	case left.isType():
		o.variables = left.variables
		c.staticMember(o, left, name, u)
	default:
		t := left.typ
		if link.Op() == syntax.QuestionDot {
			t, o.skips = c.lookThrough(link, left)
		}
		if inner := c.underlying(t); inner.Kind() == model.ResultType && infoOf(c.resultMembers).members[c.fieldWord(name)] != nil {
			t = named(c.resultMembers, inner.Elem(), inner.Failure())
		}
		c.valueMember(o, left, c.receiver(left.node, t), name, u)
		c.narrowField(o, left, name, u)
	}
}

// lookThrough returns the type that a `?.` finds, and whether the rest of the chain may be skipped.
// After a result it is a `?` and a `.`.
func (c *checker) lookThrough(link syntax.Node, left operand) (t *model.Type, skips bool) {
	if c.underlying(left.typ).Kind() == model.ResultType {
		return c.propagate(link, left.node, left.typ), left.skips
	}
	return c.present(left.typ), left.skips || c.mayBeNone(left.typ)
}

// receiver is like usable, and offers `?.` for a value that may be missing.
func (c *checker) receiver(node syntax.Node, t *model.Type) *model.Type {
	if !c.mayBeNone(t) {
		return c.usable(node, t)
	}
	c.report(c.mayBeMissing(node, t).Fix("write `?.` to get `none` when it is missing"))
	return nil
}

func (c *checker) narrowField(o *operand, left operand, name syntax.Node, u use) {
	if left.module != nil {
		left.path = &c.lookup(left.node.Word()).path
	}
	if left.path != nil && left.path.fields != nil {
		o.path = left.path.fields[c.fieldWord(name)]
		if u.role != model.Write {
			c.narrowOperand(o)
		}
	}
}

func (c *checker) staticMember(o *operand, left operand, name syntax.Node, u use) {
	if left.symbol == c.result || left.symbol == c.option {
		if builtin := c.builtins[name.Word()]; builtin != nil && (builtin.Kind == model.Case || builtin == c.noneName) {
			c.denote(o, member{symbol: builtin}, use{})
		} else {
			c.wrongKind(left.node, left.symbol, "a value")
		}
		return
	}
	m := c.findMember(left.typ, name.Word())
	c.record.Bind(name.ID, m.symbol, u.role)
	switch {
	case c.underlying(left.typ) == nil:
	case c.underlying(left.typ).Kind() == model.ParamType:
		c.report(errorAt(Erased, left.node, "the type parameter %s has no static members", c.show(left.typ)).
			Because("type arguments do not exist while the program runs").Fix("name the type that declares `%s`", name.Text()))
	case m.symbol == nil && declaredAs(c.underlying(left.typ)) == model.Enum:
		c.unknownMember(name, left.typ, "case")
	case m.symbol == nil:
		c.unknownMember(name, left.typ, "static member")
	case m.symbol.Kind == model.Field, m.symbol.Kind == model.Constructor, m.symbol.Kind.IsCallable() && needsSelf(m.symbol):
		c.report(errorAt(WrongSort, name, "`%s` belongs to each value of %s, not to the type", m.symbol.Name, c.show(left.typ)).
			Because("it needs a `self`").Fix("make a value, and use `%s` on that", m.symbol.Name))
	default:
		c.checkAccess(name, m.symbol)
		c.denote(o, m, u)
	}
}

func (c *checker) valueMember(o *operand, left operand, t *model.Type, name syntax.Node, u use) {
	switch {
	case t == nil:
		c.typeArguments(u, nil)
		return
	case name.Kind() == syntax.KindLiteral:
		// Each element has one spelling, by which it is narrowed.
		position, err := strconv.Atoi(name.Text())
		if err == nil && strconv.Itoa(position) == name.Text() && t.Kind() == model.TupleType && position < len(t.Args()) {
			o.typ = t.Args()[position]
		} else {
			c.report(errorAt(UnknownMember, name, "%s has no element %s", c.show(t), name.Text()).
				Because("the elements of a tuple are counted from 0"))
		}
		return
	case t.Kind() == model.UnionType:
		c.commonMember(o, left, t, name, u)
		return
	}
	m := c.findMember(t, name.Word())
	if m.symbol == nil {
		what := "field"
		if u.role == model.Call {
			what = "method"
		}
		c.unknownMember(name, t, what)
		return
	}
	c.record.Bind(name.ID, m.symbol, u.role)
	c.checkAccess(name, m.symbol)
	isOwnInit := m.symbol.Kind == model.Constructor && !isSuper(left.node)
	if m.symbol.Is(model.Static) || m.symbol.Kind == model.Case || isOwnInit {
		c.report(errorAt(WrongSort, name, "`%s` belongs to the type %s, not to its values", m.symbol.Name, c.show(t)).
			Because("%s is a value", subject(left.node)).Fix("reach it through `%s`", m.symbol.Parent.Name))
		return
	}
	c.checkMemberUse(o.node, m, u)
	c.denote(o, m, u)
}

// checkMemberUse holds a selection from a value to what its member asks of the value.
func (c *checker) checkMemberUse(selection syntax.Node, m member, u use) {
	name := selection.Name()
	switch {
	case c.needsExactType(m), u.role == model.Write && mentionsSelf(m) && isShape(m.self):
		c.report(errorAt(NotConforming, name, "`%s` cannot be used on a value of type %s", m.symbol.Name, c.show(m.self)).
			Because("it takes a `Self`, and the contract does not tell which type that is").
			Fix("use a type parameter: `<T: %s>`", Format(c.resolve(m.self))))
	case changesSelf(m.symbol) && !c.isShared(m.self):
		c.checkChangingMethod(selection, m, u)
	case c.isSorting(m.symbol) && u.role != model.Call:
		c.requireOrder(selection)
	case m.owner == c.failure:
		c.disturb(selection) // its message can come from a `toString`
	}
}

func isSuper(node syntax.Node) bool {
	return node.Kind() == syntax.KindIdent && node.Token().Kind == kw.Super
}

// commonMember selects a member that every type of a union has. The name means each of them.
func (c *checker) commonMember(o *operand, left operand, union *model.Type, name syntax.Node, u use) {
	t := c.never
	var first *model.Symbol
	meant := c.bindCommon(union, name, u)
	for _, alternative := range c.alternatives(union) {
		m := c.findMember(alternative, name.Word())
		if m.symbol == nil || m.symbol.Is(model.Static) || m.symbol.Kind == model.Case || m.symbol.Kind == model.Constructor {
			if alternative != nil && !c.isIncomplete(alternative) {
				c.report(errorAt(UnknownMember, name, "%s has no member `%s`", c.show(alternative), name.Text()).
					Because("%s has type %s, so each of those needs one", subject(left.node), c.show(left.typ)).
					Fix("narrow it first, with `is` or `match`"))
			}
			return
		}
		if first != nil && first != m.symbol && (isExternClass(m.owner) || first.Is(model.External) && !isStandard(first)) {
			c.report(errorAt(CannotCross, name, "`%s` is extern in only a part of %s", name.Text(), c.show(left.typ)).
				Because("the values of an extern member are converted only where its class is known").
				Fix("narrow it first, with `is` or `match`"))
			return
		}
		first = cmp.Or(first, m.symbol)
		c.checkAccess(name, m.symbol)
		c.checkMemberUse(o.node, m, u)
		var own operand
		own.node = o.node
		c.denote(&own, m, u)
		switch joined, ok := c.joinAsTheyAre(t, own.typ); {
		case u.role == model.Write && t != c.never && c.wouldFit(t, own.typ):
			// What is written has to fit them all, so the narrowest counts.
		case u.role == model.Write && c.wouldFit(own.typ, t):
			t = own.typ
		case ok:
			t = joined
		default:
			t = c.unionOf(t, own.typ)
		}
	}
	o.typ = t
	o.symbol = first
	o.others = slices.DeleteFunc(meant, func(symbol *model.Symbol) bool { return symbol == first })
}

// bindCommon records and returns the members that a name on a union means. The one that asks the most of a call stands
// for all: a method with `mut self`, or else a field, or else a method that the program declares before a built-in one.
func (c *checker) bindCommon(union *model.Type, name syntax.Node, u use) (meant []*model.Symbol) {
	isKnown := map[*model.Symbol]bool{nil: true}
	for _, alternative := range c.alternatives(union) {
		symbol := c.findMember(alternative, name.Word()).symbol
		if !isKnown[symbol] {
			isKnown[symbol] = true
			meant = append(meant, symbol)
		}
	}
	isField := func(symbol *model.Symbol) bool { return symbol.Kind == model.Field }
	isDeclared := func(symbol *model.Symbol) bool { return !isStandard(symbol) }
	chief := 0
	for _, asksMost := range []func(*model.Symbol) bool{changesSelf, isField, isDeclared} {
		if index := slices.IndexFunc(meant, asksMost); index >= 0 {
			chief = index
			break
		}
	}
	for index, symbol := range meant {
		if index == chief {
			c.record.Bind(name.ID, symbol, u.role)
		} else {
			c.imply(name, symbol, u.role)
		}
	}
	return meant
}

// index checks `operand[index]`. A map gives an optional when it is read.
func (c *checker) index(left operand, link syntax.Node, writes bool) *model.Type {
	left.skips = false
	t := c.finish(left.node, c.asValue(left))
	index := link.Index()
	switch collection := c.usable(left.node, t); {
	case is(collection, c.dictionary):
		c.expect(index, collection.Args()[0])
		if writes {
			return collection.Args()[1]
		}
		return c.optionalOf(collection.Args()[1])
	case is(collection, c.list) || c.isText(collection):
		whole := collection
		element := c.element(collection)
		if c.isText(collection) {
			whole = c.text
			element = c.char
		}
		position := c.expr(index, goal{})
		if position == c.span {
			return whole
		}
		c.require(index, position, c.integer)
		return element
	case collection.Kind() == model.TupleType && index.Op() == syntax.Number:
		var element operand
		c.valueMember(&element, left, collection, index, use{})
		return element.typ
	case collection != nil:
		c.report(errorAt(WrongOperand, left.node, "%s cannot be indexed", c.show(t)).
			Because("%s has type %s", subject(left.node), c.show(t)).Fix("index a list, a map or a string"))
	}
	c.expect(index, nil)
	return nil
}
