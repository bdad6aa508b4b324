package check

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// isMutable reports whether a name can be assigned.
func isMutable(b *binding) bool {
	symbol := b.symbol.Resolved()
	if symbol.Kind == model.Parameter {
		return symbol.Node().Has(syntax.FlagMutable) && !symbol.Is(model.Generated)
	}
	return symbol.Kind == model.Variable
}

func (c *checker) assignment(node syntax.Node) {
	left := node.Target().Unparen()
	value := node.Value()
	switch {
	case left.Kind() == syntax.KindIdent && left.Word() == c.blankWord && node.Op() == syntax.Assign:
		c.expr(value, goal{})
	case left.Kind() == syntax.KindTuple && node.Op() == syntax.Assign:
		var targets []operand
		var types []*model.Type
		for item := range left.Items().Children() {
			o := c.assignee(item, false)
			targets, types = append(targets, o), append(types, o.typ)
		}
		holders := make([][]reliance, len(targets))
		for index, o := range targets {
			holders[index] = c.holdersOfTarget(o.node)
		}
		c.expect(value, c.tupleOf(types))
		for index, o := range targets {
			c.checkHolders(holders[index])
			c.assigned(o, o.typ, value)
		}
	case node.Op() == syntax.Assign:
		o := c.assignee(left, false)
		start := c.mark()
		holders := c.holdersOfTarget(left)
		t := c.expect(value, o.typ)
		c.checkHolders(holders)
		c.assigned(o, t, value)
		if o.skips {
			c.apply(c.merge(c.takeChanges(start), outcome{}))
		}
	default:
		o := c.assignee(left, true)
		holders := c.holdersOfTarget(left)
		t := c.arithmetic(node, left, value, o.typ)
		c.checkHolders(holders)
		declared := c.declaredTypeOf(left, o.typ)
		c.require(node, t, declared)
		if declared != o.typ && (!c.wouldFit(t, o.typ) || o.compared != o.typ) {
			o.typ = declared
			c.assigned(o, t, value)
		} else if !c.survivesArithmetic(declared) || declared == c.text {
			c.disturbAliases(left, o.path)
		}
	}
	c.checkStoring(value, left)
}

func (c *checker) increment(node syntax.Node) {
	left := node.Operand().Unparen()
	if t := c.usable(left, c.assignee(left, true).typ); t != nil && !c.isNumber(t) {
		c.report(errorAt(WrongOperand, node, "cannot apply `%s` to %s", node.Op(), c.show(t)).Because("`%s` works on a number", node.Op()))
	}
}

// assignee checks what is assigned to. If it is read first, it has its narrowed type.
func (c *checker) assignee(node syntax.Node, reads bool) operand {
	if kind := node.Kind(); kind != syntax.KindIdent && kind != syntax.KindMember && kind != syntax.KindIndex {
		c.expect(node, nil)
		c.report(errorAt(Immutable, node, "cannot assign to this").Because("it is not a variable, a field or an element").
			Fix("write `==` to compare"))
		return operand{node: node}
	}
	role := model.Write
	if reads {
		role = model.Read
	}
	o := c.evaluate(node, goal{}, role)
	if reference, ok := c.file.ReferenceOf(node.LastName()); ok && reference.Role == model.Read {
		c.record.Bind(reference.ID, reference.Symbol, model.Write)
	}
	value := o
	value.skips = false
	o.typ = c.finish(node, c.asValue(value))
	if o.typ != nil {
		if !c.checkAssignable(o) {
			o.typ = nil
		}
	}
	return o
}

// assigned notes what is known of an access path that has been given a value of type t.
func (c *checker) assigned(o operand, t *model.Type, value syntax.Node) {
	narrows := c.mayBeNone(o.typ) && !c.mayBeNone(t)
	if narrows {
		o.path = c.accessPathOf(o.node)
	}
	p := o.path
	c.disturbAliases(o.node, p)
	if p == nil {
		return
	}
	if p.parent == nil && isResult(c.underlying(o.typ)) {
		c.store(p.root, value)
	}
	news := change{path: p, assigns: true}
	// The field is that of what held it before the value was worked out.
	if narrows && (p.parent == nil || !c.mayChange(p.parent, o.typ, value.First(), value.Last())) {
		news.typ = c.present(o.typ)
	}
	if news.typ != nil || p.latest != 0 || p.fields != nil {
		c.learn(news)
		c.assignments = append(c.assignments, p)
	}
}

// forgetFields drops what is known of the fields of a value that a method has changed.
func (c *checker) forgetFields(value syntax.Node) {
	if p := c.accessPathOf(value); p != nil && p.fields != nil && !c.isUnassigned(p) {
		c.learn(change{p, c.narrowed(p), true})
		c.assignments = append(c.assignments, p)
	}
}

func (c *checker) isSelf(node syntax.Node) bool {
	return node.Kind() == syntax.KindIdent && c.wordOf(node) == c.selfWord
}

func holdsValue(symbol *model.Symbol) bool {
	kind := symbol.Kind
	return kind == model.Field || kind == model.Parameter || kind == model.Variable || kind == model.Constant
}

// checkAssignable reports a variable, a field or an element that cannot be given a new value.
func (c *checker) checkAssignable(o operand) bool {
	node := o.node
	symbol := o.symbol
	switch {
	case symbol != nil && !holdsValue(symbol):
		c.report(errorAt(Immutable, node, "cannot assign to the %s `%s`", symbol.Kind, symbol.Name).
			Because("it is not a variable").Fix("keep the value in a `let mut`"))
		return false
	case node.Kind() == syntax.KindIndex && c.isText(c.underlying(c.record.TypeOf(node.Operand()))):
		c.report(errorAt(Immutable, node, "cannot assign to a character of a string").Because("strings never change").
			Fix("build a new string"))
		return false
	case node.Kind() == syntax.KindIdent && o.path != nil && c.narrowed(o.path) == c.unset && o.path.root.function == c.function:
	default:
		c.checkChange(modification{target: node, action: "cannot assign to " + subject(node), replaces: true})
	}
	return true
}
