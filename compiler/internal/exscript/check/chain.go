package check

import (
	"slices"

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
	// others are the further members that the name means, in a union.
	others []*model.Symbol
	// compared is its narrowed type with the strings that it has been compared with. See [comparedString].
	compared *model.Type
	// variables is how many inference variables there were before its own.
	variables int
	// skips says that a `?.` has been passed, which skips the rest of the selections and calls.
	skips bool
}

func (o *operand) isType() bool { return o.symbol != nil && o.symbol.Kind.IsType() }

// changesReceiver reports whether an operand is a method that takes `mut self`, in any type that its receiver can have.
func (o *operand) changesReceiver() bool {
	return o.symbol != nil && o.node.Kind() == syntax.KindMember && (changesSelf(o.symbol) || slices.ContainsFunc(o.others, changesSelf))
}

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
		if c.isSelf(node) {
			c.checkSelfInInit(node, c.nextLink(base))
			c.checkMutableSelf(node)
		}
	} else {
		current.typ = c.expr(node, c.nextGoal(base, g))
	}
	for len(c.chain) > base {
		link := c.chain[len(c.chain)-1]
		c.chain = c.chain[:len(c.chain)-1]
		if link.Op() == syntax.QuestionDot && link.Kind() != syntax.KindMember && !current.isType() {
			current.typ, current.skips = c.lookThrough(link, current)
		}
		// What a `?.` can skip is a branch.
		skippable := current.skips && (link.Kind() == syntax.KindCall || link.Kind() == syntax.KindIndex)
		start := c.mark()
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
		if skippable {
			c.apply(c.merge(c.takeChanges(start), outcome{}))
		}
		current.node = link
	}
	c.checkBounds(obligations)
	return current
}

// nextLink returns the link that applies to what was just reached, if there is one.
func (c *checker) nextLink(base int) syntax.Node {
	if len(c.chain) == base {
		return syntax.Node{Tree: c.tree}
	}
	return c.chain[len(c.chain)-1]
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
	c.noteCapture(b, o.node)
	b.isCaptured = b.isCaptured || b.function != c.function
	if u.role != model.Write {
		b.unread = nil
	}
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
	case o.path == nil || o.typ == nil:
	case c.isNarrowing(t):
		c.declaredTypes[o.node.ID] = o.typ
		c.noteReliance(o.path, o.node)
		c.noteCarried(o.path, o.node)
		c.noteSelfRead(o.path, o.node)
		o.typ = c.withoutComparedStrings(t)
		o.compared = t
	case !c.dead && o.path.root.startsUnassigned && c.isUnassigned(o.path):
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
	c.noteMention(symbol, o.node)
	switch {
	case symbol.Kind.IsType() && o.node.Kind() == syntax.KindIdent && o.node.Word() == c.selfTypeWord:
		o.typ = symbol.Type
	case symbol.Kind.IsType():
		var args []*model.Type
		if u.typeArgs.Exists() {
			args = c.typesOf(u.typeArgs.Args())
		} else if symbol == c.result || symbol == c.option {
			// Without arguments they only qualify a case, as in `Option.Some(1)`.
			if o.node.Parent().Kind() != syntax.KindMember {
				c.wrongKind(o.node, symbol, "a value")
				o.symbol = nil
			}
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
