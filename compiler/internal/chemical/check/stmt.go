package check

import (
	"cmp"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// sequence checks the statements of a block, or one statement, in the scope that is open.
// It returns the type of the last, for a block that is a value.
func (c *checker) sequence(body syntax.Node) *model.Type { return c.valueSequence(body, nil) }

func (c *checker) valueSequence(body syntax.Node, want *model.Type) (last *model.Type) {
	before := c.moves.mark()
	final := body
	if body.Kind() == syntax.KindBlock {
		ids := body.ChildIDs()
		if len(ids) == 0 {
			return nil
		}
		for _, id := range ids[:len(ids)-1] {
			c.statement(body.Tree.Node(id))
		}
		final = body.Tree.Node(ids[len(ids)-1])
	}
	last = c.valueStatement(final, want)
	if final.Kind() == syntax.KindReturn {
		c.moves.takeSince(before)
	}
	return last
}

// block checks a body in a scope of its own.
func (c *checker) block(body syntax.Node, want *model.Type) *model.Type {
	start := c.openBlock()
	t := c.valueSequence(body, want)
	c.closeBlock(start)
	return t
}

func (c *checker) statement(n syntax.Node) { c.valueStatement(n, nil) }

// valueStatement checks a statement, and returns its type if it can be a value.
func (c *checker) valueStatement(n syntax.Node, want *model.Type) *model.Type {
	if c.probe != nil {
		n = c.passProbe(n, want)
	}
	switch n.Kind() {
	case syntax.KindVarDecl:
		c.variable(n)
	case syntax.KindAssign:
		c.assignment(n)
	case syntax.KindReturn:
		c.returnStatement(n)
	case syntax.KindIf:
		return c.ifChain(n, want)
	case syntax.KindSwitch:
		return c.switchCases(n, want)
	case syntax.KindBlock:
		c.block(n, nil)
	case syntax.KindWhile, syntax.KindDoWhile, syntax.KindFor, syntax.KindForIn:
		c.conditionalLoop(n)
	case syntax.KindBreak:
		c.breakStatement(n)
	case syntax.KindMatch:
		c.match(n)
	case syntax.KindDestruct:
		c.destruct(n)
	case syntax.KindTypeDecl, syntax.KindAliasDecl:
		c.localAlias(n)
	case syntax.KindUsing:
		c.resolveUsing(c.enterUsing(n))
	case syntax.KindProvide:
		start := c.openBlock()
		provided := c.newLocal(model.Constant, n, n.Name(), c.expr(n.Value(), nil))
		c.locals.push(provided, provided.Type, ordinary)
		outer := c.suppressDiagnostics
		c.suppressDiagnostics = true // the compiler neither resolves nor translates the body
		c.sequence(n.Body())
		c.suppressDiagnostics = outer
		c.closeBlock(start)
	case syntax.KindThrow, syntax.KindAsm:
		for child := range n.Children() {
			c.expr(child, nil)
		}
	case syntax.KindAnnotation:
		c.annotationMarks(n, syntax.KindNone)
	case syntax.KindContinue:
		if c.function == nil || c.function.loop == nil {
			c.errorf(StrayJump, n, "`continue` is not inside a loop")
		}
	case syntax.KindNone, syntax.KindUnreachable, syntax.KindImport:
	default:
		return c.expr(n, want)
	}
	return nil
}

func (c *checker) variable(decl syntax.Node) {
	c.marksOf(decl)
	var t *model.Type
	value := decl.Value()
	written := decl.Type()
	switch {
	case written.Exists():
		t = c.typeExpr(written)
		if value.Exists() {
			c.expect(value, t)
		}
		if given := c.record().TypeOf(value); t.Kind() == model.ArrayType && !hasLength(t) && is(given, model.ArrayType) {
			t = arrayOf(t.Elem(), int(repr.Of(given.Underlying()).Length))
		}
	case value.Exists():
		t = c.expr(value, nil)
		c.checkHasOwnType(value)
		c.move(value, t)
	}
	c.checkStorable(decl, t)
	if t == voidType {
		t = nil
	}
	c.declareLocal(c.newLocal(variableKind(decl), decl, decl.Name(), t), ordinary)
	c.implyDestructor(decl, t)
}

// checkHasOwnType reports a value that takes its type from where it stands, in a variable that has none.
func (c *checker) checkHasOwnType(value syntax.Node) {
	switch kind := value.Kind(); {
	case kind == syntax.KindArrayLit && value.Items().Len() == 0,
		(kind == syntax.KindStructLit || kind == syntax.KindZeroed) && !value.Type().Exists():
		c.report(diag.New(BadLiteral, value.Span(), "nothing says what type this has").
			Because("it takes its type from where it stands").Fix("write the variable's type"))
	}
}

// arrayOf returns the type of an array literal. An empty one has no length.
func arrayOf(elem *model.Type, length int) *model.Type {
	return repr.NewType(repr.Type{Kind: model.ArrayType, Elem: elem, Length: uint32(length), Sized: length > 0})
}

func (c *checker) localAlias(decl syntax.Node) {
	kind := model.TypeAlias
	if decl.Kind() == syntax.KindAliasDecl {
		kind = model.Alias
	}
	e := c.newEntity(kind, decl, decl.Name(), c.owner)
	outer := c.scope
	c.scope = e.scope
	c.resolveSignature(e)
	c.scope = outer
	c.locals.push(e.symbol, e.symbol.Type, ordinary)
}

// ifChain checks an if with all its else-ifs, and returns the type of the first branch that has one.
func (c *checker) ifChain(n syntax.Node, want *model.Type) (t *model.Type) {
	if n.Has(syntax.FlagComptime) {
		return c.comptimeChain(n, want)
	}
	var moved []move
	for n.Exists() {
		start := c.openBlock()
		before := c.moves.mark()
		body := n
		if n.Kind() == syntax.KindIf {
			c.condition(n.Condition())
			before = c.moves.mark()
			body = n.Then()
		}
		if found := c.valueSequence(body, want); t == nil {
			t = found
		}
		moved = append(moved, c.moves.takeSince(before)...)
		c.closeBlock(start)
		if body == n {
			break
		}
		n = n.Else()
	}
	c.moves.restore(moved)
	return t
}

// comptimeChain checks a compile-time if. The live branch declares into the block around it.
// Where it is not known which that is, all are resolved, and none is held to account.
func (c *checker) comptimeChain(n syntax.Node, want *model.Type) (t *model.Type) {
	if c.isDecided(n) && !c.probe.isIn(n) {
		return c.valueSequence(c.liveBranch(n), want)
	}
	outer := c.suppressDiagnostics
	before := c.moves.mark()
	for ; n.Exists(); n = n.Else() {
		body := n
		if n.Kind() == syntax.KindIf {
			c.condition(n.Condition())
			c.checkNeedsNoVariable(n.Condition())
			body = n.Then()
		}
		c.suppressDiagnostics = true
		t = cmp.Or(t, c.valueSequence(body, want))
		c.moves.takeSince(before)
		if body == n {
			break
		}
	}
	c.suppressDiagnostics = outer
	return t
}

func (c *checker) condition(n syntax.Node) {
	if n.Kind() == syntax.KindMatch {
		c.match(n)
		return
	}
	c.checkTestable(n, c.expr(n, nil))
}

func (c *checker) checkTestable(n syntax.Node, t *model.Type) {
	t = t.Underlying()
	switch {
	case t == nil, t == boolType, t == nullType, isInteger(t), t.Kind() == model.PointerType,
		t.Kind() == model.FunctionType && !isCapturing(t):
	default:
		c.errorf(BadCondition, n, "a condition must be a `bool`, an integer or a pointer, not `%s`", FormatType(t))
	}
}

// loopBody checks the body of a loop, and returns how it is left.
func (c *checker) loopBody(body syntax.Node) loop {
	if c.function == nil {
		c.function = &function{}
	}
	var inner loop
	outer := c.function.loop
	c.function.loop = &inner
	c.sequence(body)
	c.function.loop = outer
	return inner
}

func (c *checker) conditionalLoop(n syntax.Node) {
	start := c.openBlock()
	switch n.Kind() {
	case syntax.KindForIn:
		c.loopVariables(n)
	case syntax.KindFor:
		c.statement(n.Init())
		c.expr(n.Condition(), nil)
		c.statement(n.Step())
	case syntax.KindWhile:
		c.condition(n.Condition())
	default:
	}
	c.loopBody(n.Body())
	if n.Kind() == syntax.KindDoWhile {
		c.condition(n.Condition())
	}
	c.closeBlock(start)
}

// endlessLoop returns the type of the value that the loop breaks with, void for none, and nil if it never ends.
func (c *checker) endlessLoop(n syntax.Node) *model.Type {
	left := c.loopBody(n.Body())
	if left.broken && left.value == nil {
		return voidType
	}
	return left.value
}

func (c *checker) breakStatement(n syntax.Node) {
	t := c.expr(n.Value(), nil)
	switch f := c.function; {
	case f == nil || f.loop == nil && !f.inLoop:
		c.errorf(StrayBreak, n, "`break` is not inside a loop")
	case f.loop == nil:
		c.errorf(StrayJump, n, "`break` cannot leave a lambda")
	case f.loop.value == nil:
		f.loop.broken = true
		f.loop.value = t
	}
}

func (c *checker) destruct(n syntax.Node) {
	c.expr(n.Length(), nil)
	c.inDestruct = n.Op() != kw.Dealloc
	t := c.expr(n.Value(), nil).Underlying()
	c.inDestruct = false
	switch {
	case t == nil || n.Op() == kw.Dealloc:
	case isIndirect(t):
		c.implyDestructor(n, t.Elem())
	default:
		c.errorf(BadOperand, n.Value(), "`%s` needs a pointer or a reference, not `%s`", n.Op(), FormatType(t))
	}
}
