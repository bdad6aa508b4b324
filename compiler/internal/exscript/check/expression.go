package check

import (
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// expr checks an expression against its goal, and returns its type.
func (c *checker) expr(node syntax.Node, g goal) *model.Type {
	c.passProbe(node, g.typ)
	var t *model.Type
	// These hand their goal on to the values within them.
	switch node.Kind() {
	case syntax.KindNone: // only in what a probe salvages
		return nil
	case syntax.KindParen:
		t = c.expr(node.Operand(), g)
	case syntax.KindBlock:
		t = c.block(node, g)
	case syntax.KindIf:
		t = c.ifChain(node, g)
	case syntax.KindSwitch:
		t = c.match(node, g)
	case syntax.KindTry:
		t = c.try(node, g)
	case syntax.KindProvide:
		t = c.with(node, g)
	default:
		t = c.finish(node, c.value(node, g))
		c.checkGoal(node, t, g)
		return t
	}
	c.setType(node, t)
	return t
}

// finish records the type of an expression, and returns it.
func (c *checker) finish(node syntax.Node, t *model.Type) *model.Type {
	t = c.resolve(t)
	if size(t) > maxTypeSize {
		c.report(errorAt(TooComplex, node, "the type of this value is over the limit of %d parts", maxTypeSize))
		t = nil
	}
	c.setType(node, t)
	return t
}

func (c *checker) value(node syntax.Node, g goal) *model.Type {
	switch node.Kind() {
	case syntax.KindLiteral:
		return c.literal(node, g.typ)
	case syntax.KindTemplate:
		return c.template(node)
	case syntax.KindArrayLit:
		return c.collection(node, g)
	case syntax.KindTuple:
		return c.tuple(node, g)
	case syntax.KindStructLit:
		return c.structLiteral(node, g)
	case syntax.KindLambda:
		return c.lambda(node, g)
	case syntax.KindAssign:
		c.assignment(node)
		return c.void
	case syntax.KindWhile, syntax.KindLoop, syntax.KindForIn:
		c.loop(node)
		if !c.dead {
			return c.void
		}
	case syntax.KindReturn:
		c.returnStatement(node)
	case syntax.KindThrow:
		c.raise(node)
	case syntax.KindBreak, syntax.KindContinue:
		c.leave(node)
	default:
		return c.operation(node, g)
	}
	c.dead = true
	return c.never
}

func (c *checker) operation(node syntax.Node, g goal) *model.Type {
	switch op := node.Op(); {
	case node.Kind() == syntax.KindIdent || isLink(node):
		o := c.evaluate(node, g, model.Read)
		if o.compared != nil && o.compared != o.typ && c.expected(g.typ, isLiteral) != nil {
			o.typ = o.compared
		}
		return c.asValue(o)
	case node.Kind() == syntax.KindMatch:
		c.report(errorAtKeyword(Misplaced, node, "`let` cannot stand here").
			Because("it is a condition of `if` or `while`, alone or joined by `&&`").Fix("move it into a statement of its own"))
		c.bindPattern(node.Pattern(), nil, 0)
		c.expect(node.Value(), nil)
		return nil
	case op == syntax.AndAnd || op == syntax.OrOr || op == syntax.Bang:
		c.closedCondition(node)
		return c.boolean
	case op == kw.Await:
		return c.await(node, g)
	case op == syntax.PlusPlus || op == syntax.MinusMinus:
		c.increment(node)
		return c.void
	case op == syntax.Minus:
		return c.negation(node, g)
	}
	panic("a " + node.Kind().String() + " is checked as an expression")
}

func (c *checker) literal(node syntax.Node, likely *model.Type) *model.Type {
	switch node.Op() {
	case syntax.KwTrue, syntax.KwFalse:
		return c.boolean
	case syntax.KwNone:
		return c.none
	case syntax.Char:
		return c.char
	case syntax.Number:
		if lexer.IsFloat(node.Text()) || c.underlying(likely) == c.float {
			return c.float
		}
		return c.integer
	}
	if c.expected(likely, isLiteral) != nil {
		return stringType(node)
	}
	return c.text
}

// template checks a string with embedded values. Whatever is there, and not still to come, can be written out.
func (c *checker) template(node syntax.Node) *model.Type {
	for part := range node.Children() {
		switch t := c.expr(part, goal{}); {
		case c.underlying(t).Kind() == model.ResultType || is(c.underlying(t), c.future):
			c.usable(part, t)
		case c.underlying(t) == c.void:
			c.report(errorAt(TypeMismatch, part, "%s gives no value to put in the string", subject(part)).Because("its type is `Void`"))
		case c.carriesCode(t):
			c.disturb(part)
		}
	}
	return c.text
}

// await checks `await future`.
func (c *checker) await(node syntax.Node, g goal) *model.Type {
	if f := c.function; !f.async {
		d := errorAtKeyword(AwaitOutsideAsync, node, "`await` is outside an async function")
		switch {
		case f.symbol != nil:
			d = d.Because("`%s` is not async", f.symbol.Name).Fix("declare it as `async fun %s`", f.symbol.Name)
		case f.node.Kind() == syntax.KindLambda:
			d = d.Because("the function literal around it is not async").Fix("write `async` before the literal").
				Fix("use a `for` loop instead")
		default:
			d = d.Because("top-level code is not async").Fix("move it into `async fun main()`")
		}
		c.report(d)
	}
	operand := node.Operand()
	likely := g.typ
	if likely != nil {
		likely = named(c.future, likely)
	}
	t := c.expr(operand, hint(likely))
	c.disturb(node)
	if isVariable(c.underlying(t)) {
		c.fits(t, named(c.future, c.fresh()))
	}
	if future := c.underlying(c.present(t)); is(future, c.future) && c.mayBeNone(t) {
		return c.optionalOf(future.Args()[0])
	} else if is(future, c.future) {
		return future.Args()[0]
	} else if future != nil {
		c.report(errorAt(NotAFuture, operand, "%s is not a future", subject(operand)).
			Because("its type is %s, so there is nothing to wait for", c.show(t)).Fix("remove `await`"))
	}
	return t
}
