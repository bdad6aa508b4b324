package check

import (
	"strconv"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// An operand is what the left part of a chain of operators, selections and calls has come to.
type operand struct {
	node syntax.Node
	// typ is the type of the value, or the type that is named.
	typ *model.Type
	// symbol is what the last name means, and module is set if that is a module.
	symbol *model.Symbol
	module *moduleState
	place  *place
	// variables is how many inference variables there were before its own.
	variables int
	// skips says that a `?.` has been passed, which skips the rest of the selections and calls.
	skips bool
}

func (o *operand) isType() bool { return o.symbol != nil && o.symbol.Kind.IsType() }

// A use says what happens to a name: its role, and the type arguments that follow it.
type use struct {
	role     model.Role
	typeArgs syntax.Node
}

// isLink reports whether a node applies to what stands at its left.
func isLink(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindMember, syntax.KindCall, syntax.KindIndex, syntax.KindInstantiate, syntax.KindIs:
		return true
	case syntax.KindBinary:
		return node.Op() != syntax.AndAnd && node.Op() != syntax.OrOr
	}
	return node.Kind() == syntax.KindUnary && node.Op() == syntax.Question
}

// evaluate checks a chain from its left end, without recursion, since a chain can be of any length.
// The last name in it has the given role.
func (c *checker) evaluate(node syntax.Node, g goal, role model.Role) operand {
	base, obligations := len(c.chain), len(c.obligations)
	for ; isLink(node); node = node.At(0) {
		c.chain = append(c.chain, node)
	}
	current := operand{node: node, variables: len(c.variables)}
	if node.Kind() == syntax.KindIdent {
		c.name(&current, c.nextUse(base, role))
	} else {
		current.typ = c.expr(node, c.nextGoal(base, g))
	}
	for len(c.chain) > base {
		link := c.chain[len(c.chain)-1]
		c.chain = c.chain[:len(c.chain)-1]
		switch link.Kind() {
		case syntax.KindInstantiate:
			c.setType(current.node, current.typ)
		case syntax.KindMember:
			c.selection(&current, link, c.nextUse(base, role))
		case syntax.KindCall:
			current = operand{typ: c.call(current, link, c.nextGoal(base, g)), skips: current.skips}
			c.settle(obligations)
		case syntax.KindIndex:
			current = operand{typ: c.index(current, link, role == model.Write && len(c.chain) == base), skips: current.skips}
		case syntax.KindIs:
			c.typeTest(link, c.finish(current.node, c.asValue(current)))
			current = operand{typ: c.boolean}
		case syntax.KindUnary:
			current = operand{typ: c.propagate(link, current.node, c.finish(current.node, c.asValue(current)))}
		default:
			current = operand{typ: c.binary(link, c.finish(current.node, c.asValue(current)), c.nextGoal(base, g))}
		}
		current.node = link
	}
	c.settle(obligations)
	return current
}

// nextUse returns the use of the name that was just reached, going by the links that follow it.
func (c *checker) nextUse(base int, last model.Role) use {
	u, rest := use{role: last}, c.chain[base:]
	if top := len(rest) - 1; top >= 0 && rest[top].Kind() == syntax.KindInstantiate {
		u.typeArgs, rest = rest[top], rest[:top]
	}
	if top := len(rest) - 1; top >= 0 && rest[top].Kind() == syntax.KindCall {
		u.role = model.Call
	} else if top >= 0 {
		u.role = model.Read
	}
	return u
}

// nextGoal returns the likely type of the value that was just reached.
func (c *checker) nextGoal(base int, g goal) goal {
	switch rest := c.chain[base:]; {
	case len(rest) == 0 && g.mode != discarded:
		return g
	case len(rest) == 1 && rest[0].Op() == syntax.KwOr:
		return hint(g.typ)
	}
	return goal{}
}

// asValue returns the type of an operand that has to be a value.
func (c *checker) asValue(o operand) *model.Type {
	switch {
	case o.symbol == c.noneName:
		return c.none
	case o.isType() || o.module != nil:
		c.wrongSort(o.node, o.symbol, "a value")
		return nil
	case o.skips && c.under(o.typ) != c.void:
		return c.optionalOf(o.typ)
	}
	return o.typ
}

// name resolves the Ident that a chain starts with.
func (c *checker) name(o *operand, u use) {
	ident := o.node
	if word := c.wordOf(ident); word == c.selfWord && c.lookup(word) == nil {
		c.report(errorAt(UnknownName, ident, "there is no `%s` here", ident.Text()).
			Because("only a method that is not static has one").Fix("pass the value as a parameter"))
		return
	} else if word != ident.Word() {
		c.selfByOtherName(o, c.lookup(word), u)
		return
	}
	b := c.resolveName(ident, "name")
	if b == nil {
		c.typeArguments(u, nil)
		return
	}
	symbol := target(b.symbol)
	if symbol.Kind.IsType() || b.module != nil {
		u.role = model.TypeUse
	}
	c.refer(ident, b, u.role)
	b.used = b.used || u.role != model.Write
	if o.module = b.module; !c.checkOrder(ident, b) {
		return
	}
	c.denote(o, member{symbol: symbol}, u)
	if symbol.Kind >= model.Function {
		c.useBinding(o, b, u)
	}
}

// selfByOtherName resolves `this`, and `super`, which is `self` as its base class.
func (c *checker) selfByOtherName(o *operand, self *binding, u use) {
	c.refer(o.node, self, u.role)
	if o.typ = self.symbol.Type; o.node.Token().Kind == syntax.KwThis {
		o.symbol = self.symbol
		c.useBinding(o, self, u)
	} else if o.typ = c.superclass(self.symbol.Parent.Parent); o.typ == nil && !c.isIncomplete(self.symbol.Type) {
		c.report(errorAt(UnknownName, o.node, "there is no `super` here").Because("this type extends no class").Fix("write `self`"))
	}
}

func (c *checker) useBinding(o *operand, b *binding, u use) {
	o.place = &b.place
	if resource := c.heldBy(b.symbol); resource != nil && resource.function != c.function {
		c.function.holds = resource
	}
	if u.role == model.Write {
		return
	}
	if t := c.narrowed(o.place); t != c.unset && t != c.maybeSet {
		c.narrowOperand(o, t)
	} else if !c.dead && b.function == c.function {
		c.report(errorAt(Unassigned, o.node, "`%s` may have no value yet", b.symbol.Name).
			Because("a path leads here on which it is not assigned").Fix("assign it on every path, or give it a value where it is declared"))
		c.learn(change{place: o.place})
	}
}

func (c *checker) narrowOperand(o *operand, t *model.Type) {
	if t != nil && o.typ != nil {
		c.declaredTypes[o.node.ID], o.typ = o.typ, t
	}
}

// denote makes an operand of a symbol, with arguments for its type parameters.
func (c *checker) denote(o *operand, m member, u use) {
	symbol := m.symbol
	o.symbol = symbol
	switch {
	case symbol.Kind.IsType() && o.node.Kind() == syntax.KindIdent && o.node.Word() == c.selfTypeWord:
		o.typ = symbol.Type
	case symbol.Kind.IsType():
		var args []*model.Type
		if u.typeArgs.Exists() {
			args = c.typesOf(u.typeArgs.Args())
		} else if symbol == c.result || symbol == c.option {
			return
		}
		o.typ = c.applyType(o.node, symbol, args, true)
	case symbol.Is(model.Builtin):
		o.typ = c.wrapperType(symbol, nil)
	default:
		args := c.typeArguments(u, symbol)
		if o.typ = c.memberType(m, args); args != nil {
			scope, all := c.typeScope(m, args)
			c.oblige(o.node, symbol.TypeParams(), scope, all)
		}
	}
}

// typeArguments returns the arguments for a function's type parameters: those written, or new variables.
func (c *checker) typeArguments(u use, symbol *model.Symbol) []*model.Type {
	var written []*model.Type
	if u.typeArgs.Exists() {
		written = c.typesOf(u.typeArgs.Args())
	}
	if symbol == nil {
		return nil
	}
	if count := len(symbol.TypeParams()); written != nil && len(written) != count {
		c.wrongTypeArgs(u.typeArgs, symbol, count, len(written))
		written = make([]*model.Type, count)
	}
	return c.instantiate(symbol.TypeParams(), written)
}

// selection checks `operand.name` and `operand?.name`.
func (c *checker) selection(o *operand, link syntax.Node, u use) {
	left, name := *o, link.Name()
	*o = operand{node: link, skips: left.skips, variables: len(c.variables)}
	if left.module == nil {
		left.typ = c.finish(left.node, left.typ)
	}
	switch {
	case name.Kind() == syntax.KindLiteral && (left.module != nil || left.isType()):
		c.asValue(left)
	case left.module != nil:
		if symbol := c.exported(left.module, name, left.symbol.Name); symbol != nil {
			if target(symbol).Kind.IsType() {
				u.role = model.TypeUse
			}
			c.record.Bind(name.ID, symbol, u.role)
			c.denote(o, member{symbol: target(symbol)}, u)
			c.narrowField(o, left, name, u)
		}
	case left.isType():
		o.variables = left.variables
		c.staticMember(o, left, name, u)
	default:
		t := left.typ
		if link.Op() == syntax.QuestionDot && kindOf(c.under(t)) == model.ResultType {
			t = c.propagate(link, left.node, t)
		} else if link.Op() == syntax.QuestionDot && c.mayBeNone(t) {
			t, o.skips = c.present(t), true
		}
		if inner := c.under(t); kindOf(inner) == model.ResultType && infoOf(c.resultMembers).members[c.fieldWord(name)] != nil {
			t = named(c.resultMembers, inner.Elem, inner.Args[0])
		}
		c.valueMember(o, left, c.receiver(left.node, t), name, u)
		c.narrowField(o, left, name, u)
	}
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
		left.place = &c.lookup(left.node.Word()).place
	}
	if left.place != nil && left.place.fields != nil {
		if o.place = left.place.fields[c.fieldWord(name)]; u.role != model.Write {
			c.narrowOperand(o, c.narrowed(o.place))
		}
	}
}

func (c *checker) staticMember(o *operand, left operand, name syntax.Node, u use) {
	if left.symbol == c.result || left.symbol == c.option {
		if builtin := c.builtins[name.Word()]; builtin != nil && (builtin.Kind == model.Case || builtin == c.noneName) {
			c.denote(o, member{symbol: builtin}, use{})
		} else {
			c.wrongSort(left.node, left.symbol, "a value")
		}
		return
	}
	m := c.findMember(left.typ, name.Word())
	switch c.record.Bind(name.ID, m.symbol, u.role); {
	case c.under(left.typ) == nil:
	case m.symbol == nil && declaredAs(c.under(left.typ)) == model.Enum:
		c.unknownMember(name, left.typ, "case")
	case m.symbol == nil:
		c.unknownMember(name, left.typ, "static member")
	case m.symbol.Kind == model.Field || m.symbol.Kind.IsCallable() && (needsSelf(m.symbol) || m.symbol.Kind == model.Constructor):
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
		if position, err := strconv.Atoi(name.Text()); err == nil && t.Kind == model.TupleType && position < len(t.Args) {
			o.typ = t.Args[position]
		} else {
			c.report(errorAt(UnknownMember, name, "%s has no element %s", c.show(t), name.Text()).Because("the elements of a tuple are counted from 0"))
		}
		return
	case t.Kind == model.UnionType:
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
	if m.symbol.Is(model.Static) || m.symbol.Kind == model.Case || m.symbol.Kind == model.Constructor && !isSuper(left.node) {
		c.report(errorAt(WrongSort, name, "`%s` belongs to the type %s, not to its values", m.symbol.Name, c.show(t)).
			Because("%s is a value", subject(left.node)).Fix("reach it through `%s`", m.symbol.Parent.Name))
		return
	}
	if changesSelf(m.symbol) && declaredAs(t) != model.Class {
		c.checkChange(left.node, name)
	}
	c.denote(o, m, u)
}

func isSuper(node syntax.Node) bool {
	return node.Kind() == syntax.KindIdent && node.Token().Kind == syntax.KwSuper
}

// commonMember selects a member that every type of a union has. The name means each of them.
func (c *checker) commonMember(o *operand, left operand, union *model.Type, name syntax.Node, u use) {
	t := c.never
	var first *model.Symbol
	for _, alternative := range c.alternatives(union) {
		m := c.findMember(alternative, name.Word())
		if m.symbol == nil || m.symbol.Is(model.Static) || m.symbol.Kind == model.Case {
			if alternative != nil && !c.isIncomplete(alternative) {
				c.report(errorAt(UnknownMember, name, "%s has no member `%s`", c.show(alternative), name.Text()).
					Because("%s has type %s, so each of those needs one", subject(left.node), c.show(left.typ)).
					Fix("narrow it first, with `is` or `match`"))
			}
			return
		}
		if first == nil {
			first = m.symbol
			c.record.Bind(name.ID, first, u.role)
		} else if m.symbol != first {
			c.imply(name, m.symbol, u.role)
		}
		if c.checkAccess(name, m.symbol); changesSelf(m.symbol) && declaredAs(alternative) != model.Class {
			c.checkChange(left.node, name)
		}
		own := c.memberType(m, c.typeArguments(u, m.symbol))
		if joined, ok := c.join(t, own, nil); !ok {
			t = c.unionOf(t, own)
		} else if t = joined; u.role == model.Write && !c.wouldFit(joined, own) {
			t = c.never
		}
	}
	o.typ, o.symbol = t, first
}

// index checks `operand[index]`. A map gives an optional when it is read.
func (c *checker) index(left operand, link syntax.Node, writes bool) *model.Type {
	left.skips = false
	t, index := c.finish(left.node, c.asValue(left)), link.Index()
	switch collection := c.usable(left.node, t); {
	case is(collection, c.dictionary):
		if c.expect(index, collection.Args[0]); writes {
			return collection.Args[1]
		}
		return c.optionalOf(collection.Args[1])
	case is(collection, c.list) || c.isText(collection):
		whole, element := collection, c.element(collection)
		if c.isText(collection) {
			whole, element = c.text, c.char
		}
		position := c.expr(index, goal{})
		if position == c.span {
			return whole
		}
		c.require(index, position, c.integer)
		return element
	case kindOf(collection) == model.TupleType && index.Op() == syntax.Number:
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
