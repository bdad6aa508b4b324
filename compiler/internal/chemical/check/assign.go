package check

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

func (c *checker) assignment(n syntax.Node) {
	target := n.Target()
	value := n.Value()
	var symbol *model.Symbol
	var t *model.Type
	if isNamedValue(target.Unparen()) {
		symbol, t = c.named(target, model.Write, false)
	} else {
		outer := c.inAddress
		c.inAddress = target.Kind() == syntax.KindIndex
		t = c.borrowed(target)
		c.inAddress = outer
	}
	c.expr(value, t)
	if of := overloadable(t); of != nil && n.Op() != syntax.Assign {
		method := c.operatorMethod(n, of, n.Op().String()+"=", binaryOverloads[n.Op()].assigning())
		if method != nil && len(allParams(method)) == 2 {
			c.recordOperand(value, allParams(method)[1])
			c.move(value, allParams(method)[1])
		}
		return
	}
	if c.checkAssignable(target.Unparen(), t) {
		c.checkAssigned(n, t)
	}
	c.move(value, t)
	if symbol != nil && target.Unparen().Kind() == syntax.KindIdent {
		c.moves.refill(symbol)
	}
}

func (c *checker) checkAssigned(n syntax.Node, t *model.Type) {
	value := n.Value()
	switch op := n.Op(); {
	case op == syntax.Assign:
		c.convert(value, t)
	case op != syntax.Plus && op != syntax.Minus:
	case is(t, model.PointerType):
		if offset := c.record().TypeOf(value); offset.Underlying() != nil && !isInteger(offset) {
			c.mismatch(value, intType)
		}
	default:
		c.convertDirectly(value, t)
	}
}

// checkAssignable reports whether an expression that has been checked can be written to, and says why not.
func (c *checker) checkAssignable(target syntax.Node, t *model.Type) bool {
	dereference := target.Kind() == syntax.KindUnary && target.Op() == syntax.Star
	kind := target.Kind()
	returnsReference := kind == syntax.KindCall && is(t, model.ReferenceType)
	isLocation := isNamedValue(target) || kind == syntax.KindIndex || dereference || returnsReference
	switch {
	case kind == syntax.KindBad || kind == syntax.KindNone, t == nil && (kind == syntax.KindIndex || dereference):
	case kind == syntax.KindMember && t == nil && c.symbolOf(target) == nil: // there is no such member
	case !isLocation:
		c.errorf(Immutable, target, "this expression is not a place that can be assigned to")
	case is(t, model.ReferenceType) && !dereference:
		c.report(diag.New(Immutable, target.Span(), "a reference cannot be assigned to").
			Fix("write through it: `*%s = …`", firstLine(target)))
	case isNamedValue(target) && !c.isVariable(c.symbolOf(target)):
		symbol := c.symbolOf(target)
		c.report(diag.New(Immutable, target.Span(), "cannot assign to `%s`", symbol.Name).
			Because("it is not declared with `var`").See(symbol.Span(), "it is declared here"))
	default:
		if blocker := c.readOnlyPart(target.Operand()); blocker.Exists() && kind != syntax.KindCall {
			c.report(diag.New(Immutable, blocker.Span(), "cannot write through `%s`", firstLine(blocker)).
				Because("it has type `%s`, which does not allow writing", FormatType(c.record().TypeOf(blocker))).
				Fix("give it the type `%s`", FormatType(madeMutable(c.record().TypeOf(blocker).Underlying()))))
			return false
		}
		return c.checkSelfWritable(target)
	}
	return false
}

func (c *checker) isVariable(symbol *model.Symbol) bool {
	if symbol == nil {
		return true
	}
	switch from := c.locals.originOf(symbol); {
	case from != ordinary:
		return from != inLoop
	case symbol.Kind == model.Field:
		return symbol.File == nil || !symbol.Node().Has(syntax.FlagConst)
	}
	return symbol.Kind == model.Variable || symbol.Kind == model.Parameter
}

// allowsWriting reports whether the parts of a value of this type can be written.
func allowsWriting(t *model.Type) bool {
	t = t.Underlying()
	if t == nil {
		return true
	}
	switch t.Kind() {
	case model.PointerType, model.ReferenceType:
		return t.IsMutable()
	case model.PrimitiveType, model.FunctionType:
		return false
	default:
		return true
	}
}

// readOnlyPart returns the operand on the way to an assignment's target whose type forbids writing, if there is one:
//
//	func reset(list : *mut List) { // whose field head is a *Node
//	    list.head.value = 0        // list.head is that operand
//	}
func (c *checker) readOnlyPart(n syntax.Node) syntax.Node {
	for n = n.Unparen(); n.Exists(); n = n.Operand().Unparen() {
		if n.Kind() == syntax.KindIndex || n.Kind() == syntax.KindUnary && n.Op() == syntax.Star {
			continue
		}
		if !allowsWriting(c.record().TypeOf(n)) {
			return n
		}
		if n.Kind() != syntax.KindMember {
			break
		}
	}
	return syntax.Node{Tree: n.Tree}
}

// writesThroughReadOnlySelf reports whether a path starts at a bare field, in a method whose self is not &mut.
func (c *checker) writesThroughReadOnlySelf(root syntax.Node) bool {
	f := c.function
	inMethod := f != nil && !f.lambda && f.self != nil && f.symbol != nil
	if !inMethod || f.symbol.Kind == model.Constructor || root.Kind() != syntax.KindIdent {
		return false
	}
	field := c.symbolOf(root)
	selfIsMutable := is(f.self.Type, model.ReferenceType) && allowsWriting(f.self.Type)
	return field != nil && field.Kind == model.Field && !selfIsMutable
}

func (c *checker) checkSelfWritable(target syntax.Node) bool {
	root := target
	for root.Kind() == syntax.KindMember || root.Kind() == syntax.KindIndex || root.Kind() == syntax.KindCall {
		root = root.Operand().Unparen()
	}
	if !c.writesThroughReadOnlySelf(root) {
		return true
	}
	c.report(diag.New(Immutable, root.Span(), "cannot change `%s`, because `self` is not `&mut`", root.Text()).
		See(c.function.self.Span(), "declared here").Fix("take `&mut self`"))
	return false
}

// checkReceiver checks that a method that changes its receiver is called on one that can be changed.
func (c *checker) checkReceiver(callee syntax.Node, method *model.Symbol) {
	self := selfOf(method)
	if self == nil || !allowsWriting(self.Type) || len(method.TypeParams()) > 0 && c.scope.generic {
		return
	}
	if callee.Kind() == syntax.KindIdent {
		if f := c.function; f != nil && f.self != nil && !allowsWriting(f.self.Type) {
			c.report(diag.New(Immutable, callee.Span(), "`%s` changes `self`, which is not `&mut` here", method.Name).
				Fix("take `&mut self`"))
		}
		return
	}
	for part := callee.Operand().Unparen(); part.Exists(); part = part.Operand().Unparen() {
		t := c.record().TypeOf(part).Underlying()
		var blocked bool
		switch {
		case t == nil || t.Kind() == model.PointerType || t.Kind() == model.ReferenceType && t.IsMutable():
			return
		case part.Kind() == syntax.KindIndex || part.Kind() == syntax.KindUnary:
			blocked = t.Kind() == model.ReferenceType || c.readOnlyPart(part).Exists()
		default:
			blocked = t.Kind() == model.ReferenceType || c.writesThroughReadOnlySelf(part)
		}
		if blocked {
			c.report(diag.New(Immutable, part.Span(), "`%s` changes its receiver, and `%s` cannot be changed", method.Name, firstLine(part)).
				See(self.Span(), "the receiver is declared here"))
		}
		if blocked || part.Kind() != syntax.KindMember {
			return
		}
	}
}
