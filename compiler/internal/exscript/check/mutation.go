package check

import (
	"ex/compiler/diag"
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
		c.expect(value, c.tupleOf(types))
		for _, o := range targets {
			c.assigned(o, o.typ)
		}
	case node.Op() == syntax.Assign:
		o := c.assignee(left, false)
		c.assigned(o, c.expect(value, o.typ))
	default:
		o := c.assignee(left, true)
		c.require(node, c.arithmetic(node, left, value, o.typ), c.declaredTypeOf(left, o.typ))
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
	o.skips = false
	o.typ = c.finish(node, c.asValue(o))
	if o.typ != nil {
		if !c.checkAssignable(o) {
			o.typ = nil
		}
	}
	return o
}

// assigned notes what is known of an access path that has been given a value of type t.
func (c *checker) assigned(o operand, t *model.Type) {
	if o.path == nil && c.mayBeNone(o.typ) {
		o.path = c.accessPathOf(o.node)
	}
	p := o.path
	if p == nil {
		return
	}
	if p.root.function != c.function && p.parent == nil {
		p.root.shared = true
	}
	news := change{path: p, assigns: true}
	if c.mayBeNone(o.typ) && !c.mayBeNone(t) {
		news.typ = c.present(o.typ)
	}
	if news.typ != nil || p.latest != 0 || p.fields != nil {
		c.learn(news)
		c.assignments = append(c.assignments, p)
	}
}

// forgetFields drops what is known of the fields of a value that a method has changed.
func (c *checker) forgetFields(value syntax.Node) {
	if p := c.accessPathOf(value); p != nil && p.fields != nil {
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
		c.checkChange(node, syntax.Node{Tree: c.tree})
	}
	return true
}

// checkChange reports a value that is assigned to, or changed by a method, and is part of something immutable.
// A change reaches up through structs and collections, which are values, and stops at a class, which is shared:
//
//	let point = Point { x: 1 }
//	point.x = 2      // refused: it changes point
//	account.id = 2   // fine if account is of a class, even under `let`
func (c *checker) checkChange(changed, method syntax.Node) {
	action := "cannot assign to " + subject(changed)
	if method.Exists() {
		action = "`" + method.Text() + "` cannot change " + subject(changed)
	}
	for node := changed.Unparen(); ; node = node.Operand().Unparen() {
		replaced := node == changed && !method.Exists()
		if node.Kind() == syntax.KindIdent {
			c.checkVariable(node, changed, action, replaced)
			return
		}
		if node.Kind() != syntax.KindMember && node.Kind() != syntax.KindIndex {
			return // it is a value that no variable holds
		}
		shared := declaredAs(c.underlying(c.present(c.record.TypeOf(node.Operand())))) == model.Class
		if field := c.record.SymbolOf(node); field != nil {
			field = field.Resolved()
			if field.Kind != model.Field {
				c.checkSymbol(field, changed, action, field.File != c.file && field.Parent == nil)
				return
			}
			initializes := c.function.isInit() && c.isSelf(node.Operand())
			isLet := field.Node().Kind() == syntax.KindVarDecl && field.Node().Has(syntax.FlagConst)
			if isLet && !initializes && (replaced || !shared) {
				c.report(errorAt(Immutable, changed, "%s", action).Because("the field `%s` is declared with `let`", field.Name).
					Fix("remove `let` from the field").See(field.Span(), "it is declared here"))
				return
			}
		}
		if shared {
			return
		}
	}
}

func (c *checker) checkVariable(ident, changed syntax.Node, action string, replaced bool) {
	b := c.lookup(c.wordOf(ident))
	switch {
	case b == nil || b.symbol == nil:
	case b.path.name == c.selfWord && b.function.isInit():
	case b.path.name == c.selfWord && !isMutable(b):
		method := b.symbol.Parent
		c.report(errorAt(Immutable, changed, "%s", action).Because("`%s` does not take `mut self`", method.Name).
			Fix("make `mut self` the first parameter of `%s`", method.Name).See(method.Span(), "it is declared here"))
	case c.heldBy(b.symbol) == b && !replaced:
	default:
		c.checkSymbol(b.symbol.Resolved(), changed, action, b.imported)
	}
}

func (c *checker) checkSymbol(symbol *model.Symbol, changed syntax.Node, action string, imported bool) {
	var d diag.Diagnostic
	switch declaration := symbol.Node(); {
	case symbol.Kind == model.Variable && imported:
		d = d.Because("`%s` belongs to another module", symbol.Name).Fix("export a function there that changes it")
	case symbol.Kind == model.Variable || symbol.File == nil || declaration.Has(syntax.FlagMutable):
		return
	case symbol.Kind == model.Parameter:
		d = d.Because("`%s` is not declared with `mut`", symbol.Name).Fix("copy it: `let mut %s = %s`", symbol.Name, symbol.Name)
	case declaration.Kind() == syntax.KindProvide:
		d = d.Because("`with` closes the resource that `%s` started with", symbol.Name).Fix("use another variable")
	case declaration.Kind() == syntax.KindIdent:
		d = d.Because("`%s` is not declared with `mut`", symbol.Name).Fix("write `mut %s` in the pattern", symbol.Name)
	default:
		d = d.Because("`%s` is declared with `let`", symbol.Name).Fix("declare it with `let mut %s`", symbol.Name)
	}
	d.Code = Immutable
	d.Span = changed.Span()
	d.Message = action
	c.report(d.See(symbol.Span(), "it is declared here"))
}
