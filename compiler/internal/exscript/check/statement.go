package check

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A loop is a `for`, a `while` or a `loop` that is being checked.
type loop struct{ breaks bool }

// block checks statements. If the last one is an expression, it gives the block its value.
func (c *checker) block(node syntax.Node, g goal) *model.Type {
	s := c.openLocalScope()
	declared := c.declareAll(node)
	t := c.void
	valued := false
	for index := range node.Len() {
		statement := c.probe.salvage(node.At(index))
		if index > 0 && isJump(node.At(index-1)) && hoisted(statement.Kind()) == 0 && statement.Kind() != syntax.KindBad {
			c.report(errorAtKeyword(UnreachableCode, statement, "this code is never reached").
				Because("the statement before it always leaves").Fix("remove it"))
		}
		switch {
		case hoisted(statement.Kind()) != 0:
			c.checkBodies(declared[0])
			declared = declared[1:]
		case index == node.Len()-1 && hasValue(statement) && (!c.dead || !g.isFirm()):
			t = c.expr(statement, g)
			valued = true
		default:
			c.statement(statement)
		}
	}
	c.closeScope(s)
	switch {
	case c.dead:
		return c.never
	case !valued:
		c.missingValue(node, g)
	}
	return t
}

func isJump(node syntax.Node) bool {
	kind := node.Kind()
	return kind == syntax.KindReturn || kind == syntax.KindThrow || kind == syntax.KindBreak || kind == syntax.KindContinue
}

func hasValue(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindVarDecl, syntax.KindMatch, syntax.KindImport, syntax.KindExport, syntax.KindBad, syntax.KindAssign,
		syntax.KindForIn, syntax.KindWhile, syntax.KindLoop:
		return false
	}
	return true
}

// missingValue reports a block or an `if` that can end without the value that its place needs.
func (c *checker) missingValue(node syntax.Node, g goal) {
	if !g.isFirm() || c.converts(c.void, g.typ) {
		return
	}
	d := errorAt(MissingValue, node, "this block can end without a value")
	d.Span = c.tree.Span(c.tree.Tokens[node.Last()])
	if node.Kind() == syntax.KindIf {
		d = errorAtKeyword(MissingValue, node, "this `if` has no `else`").Fix("add an `else` that gives a value")
	}
	d = d.Because("a value of type %s is needed on every path", c.show(g.typ))
	if g.mode == returned {
		if c.function.lacksReturn {
			return
		}
		c.function.lacksReturn = true
		d.Message = "this function can end without a value"
		if c.function.symbol != nil {
			d.Message = "`" + c.function.symbol.Name + "` can end without returning a value"
		}
		d = d.Fix("end it with `return` and a value")
	}
	c.report(d)
}

func (c *checker) statement(node syntax.Node) {
	node = c.probe.salvage(node)
	c.passProbe(node, nil)
	switch node.Kind() {
	case syntax.KindVarDecl:
		c.variable(node)
	case syntax.KindMatch:
		c.destructure(node)
	case syntax.KindImport, syntax.KindExport:
		c.report(errorAtKeyword(Misplaced, node, "`%s` belongs at the top level of a file", node.Token().Kind).
			Because("this one is in a block").Fix("move it to the top of the file"))
		c.unsure = true
	case syntax.KindBad:
		// It may have been the `return` that the block needs.
		c.dead = true
	default:
		c.expr(node, goal{mode: discarded})
	}
}

// variable checks a local `let`. It may hide an earlier one of the same block.
func (c *checker) variable(node syntax.Node) {
	symbol := c.define(variableKind(node.Flags()), node, node.Name())
	c.declareExtern(symbol)
	if !node.Type().Exists() {
		c.setSymbolType(symbol, c.inferVariable(node))
	} else {
		symbol.Type = c.typeOf(node.Type())
		if node.Value().Exists() {
			c.expect(node.Value(), symbol.Type)
		}
	}
	c.hold(symbol, c.resourceIn(node.Value()))
	b := c.publish(node, node.Name(), symbol)
	b.warnIfUnused = true
	if !node.Value().Exists() && !symbol.Is(model.External) && (symbol.Kind == model.Constant || !c.mayBeNone(symbol.Type)) {
		b.startsUnassigned = true
		c.learn(change{&b.path, c.unset, true})
	} else if node.Value().Exists() {
		c.store(b, node.Value())
	}
}

// inferVariable checks the value of a declaration without a type, and returns the type that it gives it.
func (c *checker) inferVariable(node syntax.Node) *model.Type {
	t := c.expr(node.Value(), goal{})
	if t == c.none && !node.Has(syntax.FlagConst) {
		return c.optionalOf(c.fresh())
	}
	return t
}

// destructure checks `let pattern = value`, which needs an `else` unless the pattern always matches.
func (c *checker) destructure(node syntax.Node) {
	pattern := node.Pattern()
	value := node.Value()
	if otherwise := node.Else(); otherwise.Exists() {
		t := c.expr(value, goal{})
		start := c.mark()
		c.expr(otherwise, goal{mode: discarded})
		if !c.dead {
			c.report(errorAtKeyword(MissingValue, otherwise, "this `else` can reach its end").
				Because("the code after it needs the variables of the pattern").Fix("end it with `return`, `raise`, `break` or `continue`"))
		}
		c.restore(start)
		c.apply(c.unwrap(node, t))
	} else if pattern.Kind() == syntax.KindIs && pattern.Operand().Exists() {
		t := c.typeOf(pattern.Type())
		c.expect(value, t)
		c.irrefutable(pattern.Operand(), t, node.Flags())
	} else {
		c.irrefutable(pattern, c.expr(value, goal{}), node.Flags())
	}
	c.holdAll(pattern, c.resourceIn(value))
}

// ifChain checks an `if` with all its `else if`s.
func (c *checker) ifChain(node syntax.Node, g goal) *model.Type {
	first := node
	last := node
	for last.Else().Kind() == syntax.KindIf {
		last = last.Else()
	}
	values := branches{goal: g, typ: c.never}
	if !last.Else().Exists() && g.mode == hinted {
		values.goal = goal{mode: discarded}
	}
	chain := make([]ifBranch, 0, 4)
	for ; node.Kind() == syntax.KindIf; node = node.Else() {
		s := c.openScope()
		whenTrue, whenFalse := c.condition(node.Condition())
		start := c.mark()
		c.apply(whenTrue)
		c.branch(&values, node.Then())
		c.closeScope(s)
		chain = append(chain, ifBranch{start, c.takeChanges(start)})
		c.apply(whenFalse)
	}
	if node.Exists() {
		c.branch(&values, node)
	} else if !c.dead {
		c.missingValue(last, g)
	}
	t := c.branchesType(values)
	// After branches that leave, all that is known stays so.
	if slices.ContainsFunc(chain, func(b ifBranch) bool { return !b.taken.dead }) {
		rest := c.changesSince(chain[0].start)
		c.apply(c.merge(c.mergeBranches(chain), rest))
	}
	for node = first; node.Kind() == syntax.KindIf; node = node.Else() {
		c.setType(node, t)
	}
	return t
}

// branches gathers the values of an `if`, a `match` or a `try`.
type branches struct {
	goal goal
	typ  *model.Type
	// empty says that one branch gives nothing, so that the values of the others are dropped.
	empty  bool
	valued []syntax.Node
}

func (c *checker) branch(b *branches, node syntax.Node) {
	t := c.expr(node, b.goal)
	switch {
	case b.goal.mode != hinted || c.dead:
	case t == c.void:
		b.empty = true
	default:
		b.valued = append(b.valued, node)
	}
}

func (c *checker) branchesType(b branches) *model.Type {
	switch {
	case b.goal.isFirm():
		return b.goal.typ
	case b.goal.mode == discarded || b.empty:
		for _, node := range b.valued {
			c.discard(lastValue(node), c.record.TypeOf(node))
		}
		return c.void
	}
	for _, node := range b.valued {
		b.typ = c.include(b.typ, node, c.record.TypeOf(node), b.goal.typ)
	}
	c.requireJoined(b.valued, b.typ)
	return b.typ
}

// loop checks a `while`, a `loop` or a `for`.
func (c *checker) loop(node syntax.Node) {
	var element *model.Type
	if node.Kind() == syntax.KindForIn {
		element = c.iterated(node.Value())
	}
	s := c.openLocalScope()
	start := c.mark()
	assignments := len(c.assignments)
	outer := c.function.loop
	current := &loop{}
	c.regions = append(c.regions, node)
	var whenTrue, whenFalse outcome
	switch node.Kind() {
	case syntax.KindForIn:
		c.bindParameter(node.Pattern(), element)
	case syntax.KindWhile:
		whenTrue, whenFalse = c.condition(node.Condition())
		c.apply(whenTrue)
	}
	c.function.loop = current
	c.expr(node.Body(), goal{mode: discarded})
	c.function.loop = outer
	c.regions = c.regions[:len(c.regions)-1]
	c.closeScope(s)
	c.restore(start)
	c.checkCarried(node, c.assignments[assignments:])
	c.forgetAssigned(assignments)
	if !current.breaks {
		c.apply(whenFalse)
		c.dead = c.dead || node.Kind() == syntax.KindLoop || node.Condition().Unparen().Op() == syntax.KwTrue
	}
}

// iterated checks what a `for` goes through, and returns the type of its elements.
func (c *checker) iterated(node syntax.Node) *model.Type {
	t := c.expr(node, goal{})
	switch collection := c.usable(node, t); {
	case collection == nil:
		return nil
	case is(collection, c.list) || is(collection, c.set):
		return collection.Args()[0]
	case is(collection, c.dictionary):
		return c.tupleOf(collection.Args())
	case collection == c.span:
		return c.integer
	case c.isText(collection):
		return c.char
	}
	c.report(errorAt(WrongOperand, node, "cannot loop over %s", c.show(t)).Because("%s has type %s", subject(node), c.show(t)).
		Fix("loop over a list, a set, a map, a string or a range such as `0..count`"))
	return nil
}

// leave checks a `break` or a `continue`.
func (c *checker) leave(node syntax.Node) {
	if c.function.loop == nil {
		c.report(errorAt(Misplaced, node, "`%s` is not in a loop", node.Text()).
			Because("no `for` or `while` of this function holds it").Fix("use `return` to leave a function"))
	} else if node.Kind() == syntax.KindBreak {
		c.function.loop.breaks = true
	}
}

func (c *checker) returnStatement(node syntax.Node) {
	f := c.function
	value := node.Value()
	switch g := c.resultGoal(); {
	case f.symbol == nil && f.node.Kind() != syntax.KindLambda:
		c.report(errorAtKeyword(Misplaced, node, "`return` is not in a function").Because("this is top-level code").
			Fix("move the code into a function"))
		if value.Exists() {
			c.expect(value, nil)
		}
	case f.infers && value.Exists():
		f.result = c.include(f.result, value, c.expr(value, goal{}), nil)
		f.returned = append(f.returned, value)
	case f.infers:
		f.result = c.include(f.result, node, c.void, nil)
	case !value.Exists():
		if g.isFirm() && !c.converts(c.void, f.result) {
			c.report(errorAt(MissingValue, node, "this `return` has no value").
				Because("the function returns %s", c.show(f.result)).Fix("give it a value, on the same line as `return`"))
		}
	case g.mode == discarded && g.typ == nil && f.symbol == nil:
		c.expr(value, g)
	case g.mode == discarded && g.typ == nil:
		if t := c.expr(value, goal{}); !c.fits(t, c.void) {
			c.report(errorAt(TypeMismatch, value, "`%s` returns nothing, and here it returns %s", f.symbol.Name, c.show(t)).
				Because("its declaration has no `->`").Fix("write `-> %s` after its parameters", Format(c.resolve(t))).
				Fix("remove the value"))
		}
	default:
		c.expect(value, f.result)
	}
	c.checkLeaving(value)
	c.checkAssigned(node)
}
