package check

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// resources tracks what holds the resource of a `with` that is open.
type resources struct {
	open int
	// holders are variables and local functions, and capturing are function literals.
	holders   map[*model.Symbol]*binding
	capturing map[syntax.NodeID]*binding
}

// with checks `with name = resource { … }`, which calls the resource's `close` however the block ends.
func (c *checker) with(node syntax.Node, g goal) *model.Type {
	value := node.Value()
	t := c.usable(value, c.expr(value, goal{}))
	c.checkResource(node, t)
	s := c.openLocalScope()
	var resource *binding
	c.open++
	if c.holders == nil {
		c.holders = map[*model.Symbol]*binding{}
		c.capturing = map[syntax.NodeID]*binding{}
	}
	if name := node.Name(); name.Exists() {
		symbol := c.define(model.Constant, node, name)
		c.setSymbolType(symbol, t)
		resource = c.bind(name, symbol, false)
		c.hold(symbol, resource)
	}
	result := c.expr(node.Body(), g)
	if body := node.Body(); resource != nil && g.mode != discarded && c.resourceIn(body) == resource {
		c.escapes(lastValue(body), resource, "it is the value of the block")
	}
	c.open--
	c.disturb(node)
	c.closeScope(s)
	return result
}

func (c *checker) checkResource(node syntax.Node, t *model.Type) {
	value := node.Value()
	for _, alternative := range c.alternatives(t) {
		closer := c.findMember(alternative, c.closeWord)
		if alternative == nil || closer.symbol == nil && c.isIncomplete(alternative) {
			continue
		}
		d := errorAt(NotAResource, value, "%s is not a resource", c.show(alternative))
		if closer.symbol == nil {
			c.report(d.Because("it has no method `close` for `with` to call").Fix("add `fun close() { … }` to it").Fix("use a plain `let`"))
			return
		}
		c.imply(node, closer.symbol, model.Call)
		c.noteMention(closer.symbol, node)
		c.checkAccess(value, closer.symbol)
		switch signature := c.underlying(c.memberType(closer, nil)); {
		case signature == nil:
		case signature.Kind() != model.FunctionType || requiredArguments(signature) > 0 || closer.symbol.Is(model.Static):
			c.report(d.Because("its `close` is not a method that can be called with no arguments").Fix("declare it as `fun close()`"))
		case is(signature.Result(), c.future) && !c.function.async:
			c.report(errorAtKeyword(AwaitOutsideAsync, node, "this `with` has to wait, and is outside an async function").
				Because("the `close` of %s is async", c.show(alternative)).Fix("make the function async"))
		default:
			result := c.underlying(signature.Result())
			if is(result, c.future) {
				result = c.underlying(result.Args()[0])
			}
			if result.Kind() == model.ResultType {
				c.sendError(value, node.First(), result.Failure())
			}
		}
	}
}

func (c *checker) heldBy(symbol *model.Symbol) *binding {
	if c.open == 0 {
		return nil
	}
	return c.holders[symbol]
}

func (c *checker) hold(symbol *model.Symbol, resource *binding) {
	if resource != nil && symbol != nil {
		c.holders[symbol] = resource
	}
}

// holdAll notes that the variables of a pattern may hold a resource, if their types allow it.
func (c *checker) holdAll(pattern syntax.Node, resource *binding) {
	if resource == nil {
		return
	}
	eachPatternVariable(pattern, func(ident syntax.Node) {
		if symbol := c.record.SymbolOf(ident); symbol != nil && c.canHold(symbol.Type, resource) {
			c.hold(symbol, resource)
		}
	})
}

// canHold reports whether a type is, or is built from, that of a resource, or is a function or a future that may use it.
func (c *checker) canHold(t *model.Type, resource *binding) bool {
	switch {
	case t == nil:
		return false
	case isFunction(t) || is(t, c.future) || repr.Equal(t, resource.symbol.Type):
		return true
	}
	holds := func(part *model.Type) bool { return c.canHold(part, resource) }
	return holds(t.Elem()) || holds(t.Failure()) || slices.ContainsFunc(t.Args(), holds)
}

// resourceIn returns the innermost open resource that the value of a checked expression holds, or nil.
func (c *checker) resourceIn(value syntax.Node) (found *binding) {
	if c.open == 0 {
		return nil
	}
	note := func(resource *binding) {
		if resource != nil && !resource.closed && (found == nil || resource.index > found.index) {
			found = resource
		}
	}
	type step struct {
		node syntax.Node
		// through is the type of the outermost selection or call that the value has to pass, if there is one.
		through *model.Type
	}
	for pending := []step{{node: value}}; len(pending) > 0; {
		node := pending[len(pending)-1].node
		through := pending[len(pending)-1].through
		pending = pending[:len(pending)-1]
		var parts []syntax.Node
		switch node.Kind() {
		case syntax.KindIdent, syntax.KindLambda:
			resource := c.capturing[node.ID]
			if node.Kind() == syntax.KindIdent {
				resource = c.holders[c.record.SymbolOf(node)]
			}
			if resource != nil && (through == nil || c.canHold(through, resource)) {
				note(resource)
			}
		case syntax.KindMember, syntax.KindIndex, syntax.KindCall, syntax.KindBinary:
			made := c.record.SymbolOf(node.Operand())
			constructs := node.Kind() == syntax.KindCall && made != nil && (made.Resolved().Kind.IsType() || made.Kind == model.Case)
			if through == nil && !constructs {
				through = c.record.TypeOf(node)
			}
			if through != nil || constructs {
				parts = slices.Collect(node.Children())
			}
		case syntax.KindBlock:
			parts = append(parts, node.At(node.Len()-1))
		case syntax.KindIf, syntax.KindTry, syntax.KindCase, syntax.KindProvide, syntax.KindSwitch:
			parts = append(parts, node.Then(), node.Else(), node.Body())
			if node.Kind() == syntax.KindSwitch {
				parts = append(parts, node.Items())
			}
		case syntax.KindFieldInit:
			parts = append(parts, fieldValue(node))
		case syntax.KindUnary:
			if through == nil && node.Op() == kw.Await {
				through = c.record.TypeOf(node)
			}
			parts = append(parts, node.Operand())
		case syntax.KindParen, syntax.KindList, syntax.KindTuple, syntax.KindArrayLit, syntax.KindStructLit:
			parts = slices.Collect(node.Children())
		}
		for _, part := range parts {
			pending = append(pending, step{part, through})
		}
	}
	return found
}

// checkLeaving reports a resource that `return` or `raise` would take out of its `with`.
func (c *checker) checkLeaving(value syntax.Node) {
	if resource := c.resourceIn(value); resource != nil && resource.function == c.function {
		c.escapes(value, resource, "it leaves the function here")
	}
}

// checkStoring reports a resource that is stored in something declared outside its `with`.
func (c *checker) checkStoring(value, destination syntax.Node) {
	resource := c.resourceIn(value)
	if resource == nil {
		return
	}
	for destination.Operand().Exists() {
		destination = destination.Operand()
	}
	if destination.Kind() != syntax.KindIdent {
		return
	}
	if b := c.lookup(c.wordOf(destination)); b != nil && b.index < resource.index {
		c.escapes(value, resource, "`"+destination.Text()+"` lives on after the block")
	} else if b != nil {
		c.hold(b.symbol, resource)
	}
}

func (c *checker) escapes(at syntax.Node, resource *binding, how string) {
	c.report(errorAt(EscapingResource, at, "`%s` would outlive its `with`", resource.symbol.Name).
		Because("%s, and the resource is closed when the block ends", how).
		Fix("take what you need from `%s` inside the block", resource.symbol.Name).
		Fix("use a plain `let`, and close it yourself").See(resource.symbol.Span(), "it is opened here"))
}
