package check

import (
	"ex/compiler/internal/kw"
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
	path   *accessPath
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
		if link.Op() == syntax.QuestionDot && link.Kind() != syntax.KindMember && !current.isType() {
			current.typ, current.skips = c.lookThrough(link, current)
		}
		switch link.Kind() {
		case syntax.KindInstantiate:
			c.setType(current.node, current.typ)
		case syntax.KindMember:
			c.selection(&current, link, c.nextUse(base, role))
		case syntax.KindCall:
			current = operand{typ: c.call(current, link, c.nextGoal(base, g)), skips: current.skips}
			c.checkBounds(obligations)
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
	c.checkBounds(obligations)
	return current
}

// nextUse returns the use of the name that was just reached, going by the links that follow it.
func (c *checker) nextUse(base int, last model.Role) use {
	u := use{role: last}
	rest := c.chain[base:]
	if top := len(rest) - 1; top >= 0 && rest[top].Kind() == syntax.KindInstantiate {
		u.typeArgs = rest[top]
		rest = rest[:top]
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
	case len(rest) == 1 && rest[0].Op() == kw.Or:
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
		c.wrongKind(o.node, o.symbol, "a value")
		return nil
	case o.skips && c.underlying(o.typ) != c.void:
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
	symbol := b.symbol.Resolved()
	if symbol.Kind.IsType() || b.module != nil {
		u.role = model.TypeUse
	}
	c.refer(ident, b, u.role)
	b.used = b.used || u.role != model.Write
	o.module = b.module
	if !c.checkOrder(ident, b) {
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
	o.typ = self.symbol.Type
	if o.node.Token().Kind == syntax.KwThis {
		o.symbol = self.symbol
		c.useBinding(o, self, u)
	} else {
		o.typ = c.superOf(self.symbol.Type)
		if o.typ == nil && self.symbol.Type != nil && !c.isIncomplete(self.symbol.Type) {
			c.report(errorAt(UnknownName, o.node, "there is no `super` here").Because("this type extends no class").Fix("write `self`"))
		}
	}
}

func (c *checker) superOf(t *model.Type) *model.Type {
	if declaredAs(t) == 0 {
		return nil
	}
	return c.superclass(t.Symbol())
}

func (c *checker) useBinding(o *operand, b *binding, u use) {
	o.path = &b.path
	if resource := c.heldBy(b.symbol); resource != nil && resource.function != c.function {
		c.function.holds = resource
	}
	if u.role != model.Write {
		c.narrowOperand(o)
	}
}

// narrowOperand gives a variable or a field that is read the type that it is known to have.
func (c *checker) narrowOperand(o *operand) {
	switch t := c.narrowed(o.path); {
	case t == nil || o.typ == nil:
	case t != c.unset && t != c.maybeSet:
		c.declaredTypes[o.node.ID] = o.typ
		o.typ = t
	case !c.dead && o.path.root.function == c.function:
		c.report(errorAt(Unassigned, o.node, "%s may have no value yet", subject(o.node)).
			Because("a path leads here on which it is not assigned").
			Fix("assign it on every path, or give it a value where it is declared"))
		c.learn(change{path: o.path})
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
		o.typ = c.memberType(m, args)
		c.noteInstance(o.node, args)
		if symbol.Kind == model.Case {
			c.noteInstance(o.node, m.owner.Args())
		}
		if args != nil {
			scope, all := c.typeScope(m, args)
			c.requireBounds(o.node, symbol.TypeParams(), scope, all)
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
