package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A modification is an assignment, or the call of a method that takes `mut self`.
type modification struct {
	target syntax.Node
	// action starts the message that refuses it.
	action string
	// replaces says that the target gets a new value, and hasResult that a method gives something besides its change.
	replaces, hasResult bool
}

func (m modification) refusal() diag.Diagnostic { return errorAt(Immutable, m.target, "%s", m.action) }

// isShared reports whether each value of a type is an instance of a class.
func (c *checker) isShared(t *model.Type) bool {
	return !slices.ContainsFunc(c.alternatives(c.present(t)), func(t *model.Type) bool {
		if t.Kind() == model.ParamType && !isVariable(t) {
			return !slices.ContainsFunc(t.Symbol().Bases(), c.isShared)
		}
		return declaredAs(t) != model.Class
	})
}

// checkChangingMethod checks the selection of a method that changes a value. It has the value only while it is called.
func (c *checker) checkChangingMethod(selection syntax.Node, m member, u use) {
	receiver := selection.Operand()
	change := modification{target: receiver, action: "`" + m.symbol.Name + "` cannot change " + subject(receiver)}
	result := c.underlying(m.symbol.Type.Result())
	switch {
	case u.role != model.Call:
		c.report(change.refusal().Because("a method that takes `mut self` has to be called where it is named").Fix("call it from a function literal"))
	case changesSelfLater(m.symbol) && !isAwaitedCall(selection):
		c.report(change.refusal().Because("it is async, and would go on changing the value while other code uses it").
			Fix("write `await` before the call").Fix("make %s a class", c.show(m.self)))
	default:
		change.hasResult = result != c.void && (!isResult(result) || c.underlying(result.Elem()) != c.void)
		if isResult(c.underlying(c.record.TypeOf(receiver))) {
			c.changeCopy(change, "the value in "+subject(receiver))
		} else {
			c.checkChange(change)
		}
		c.noteLoan(m.symbol, selection)
	}
}

// callOf returns the call of a callee, which type arguments may follow.
func callOf(callee syntax.Node) syntax.Node {
	if callee.Parent().Kind() == syntax.KindInstantiate {
		return callee.Parent().Parent()
	}
	return callee.Parent()
}

func isAwaitedCall(callee syntax.Node) bool {
	call := callOf(callee)
	return call.Parent().Kind() == syntax.KindUnary && call.Parent().Op() == kw.Await
}

// checkChange reports a value that is assigned to, or changed by a method, and is part of something immutable.
// A change reaches up through structs and collections, which are values, and stops at a class, which is shared:
//
//	let point = Point { x: 1 }
//	point.x = 2      // refused: it changes point
//	account.id = 2   // fine if account is of a class, even under `let`
func (c *checker) checkChange(change modification) {
	for node := change.target.Unparen(); ; node = node.Operand().Unparen() {
		replaced := change.replaces && node == change.target
		if !replaced && !c.checkChangedType(change, node) {
			return
		}
		isSlice := node.Kind() == syntax.KindIndex && c.underlying(c.record.TypeOf(node.Index())) == c.span && !c.isMap(c.underlying(c.record.TypeOf(node.Operand())))
		switch {
		case node.Kind() == syntax.KindIdent:
			c.checkVariable(change, node, replaced)
			return
		case node.Kind() == syntax.KindIndex && c.underlying(c.present(c.record.TypeOf(node.Operand()))).Kind() == model.TupleType:
			c.report(change.refusal().Because("an element of a tuple is changed as a field").
				Fix("write `%s.%s`", brief(node.Operand(), "…"), node.Index().Text()))
			return
		case node.Kind() != syntax.KindMember && node.Kind() != syntax.KindIndex, isSlice:
			c.changeCopy(change, subject(node))
			return
		}
		if symbol := c.record.SymbolOf(node).Resolved(); symbol != nil && symbol.Kind != model.Field {
			c.checkSymbol(change, symbol, symbol.File != c.file && symbol.Parent == nil)
			return
		}
		holder := c.record.TypeOf(node.Operand())
		isInResult := isResult(c.underlying(holder))
		if isInResult {
			holder = c.underlying(holder).Elem()
		}
		if node.Kind() == syntax.KindMember && !c.checkField(change, node, holder, replaced) || holder == nil || c.isShared(holder) {
			return
		}
		if isInResult {
			c.changeCopy(change, "the value in "+subject(node.Operand()))
			return
		}
	}
}

// changeCopy reports the change of a value that no variable holds, unless it is made for its result.
func (c *checker) changeCopy(change modification, copied string) {
	if !change.hasResult {
		c.report(change.refusal().Because("%s is a copy that no variable holds, so the change would be lost", copied).
			Fix("keep it in a `let mut`, and change that"))
	}
}

// checkChangedType reports a change to a value whose exact type is a type argument, and may be narrower than it looks:
//
//	fun pad<T: [Int?]>(mut items: T) -> T { items.push(none); items } // refused: T can be [Int]
func (c *checker) checkChangedType(change modification, node syntax.Node) bool {
	t := c.record.TypeOf(node)
	isParam := func(t *model.Type) bool { return t.Kind() == model.ParamType && !isVariable(t) }
	if !slices.ContainsFunc(c.alternatives(c.declaredTypeOf(node, t)), isParam) {
		return true
	}
	for _, alternative := range c.alternatives(t) {
		views := []*model.Type{alternative}
		if isParam(alternative) {
			views = slices.DeleteFunc(slices.Clone(alternative.Symbol().Bases()), isShape)
		}
		for _, view := range views {
			if len(view.Args()) > 0 && declaredAs(view) != model.Class || isShape(view) {
				c.report(change.refusal().Because("its type is a type parameter, which can be narrower than %s", c.show(view)).
					Fix("copy it into a `let mut` of type %s", c.show(view)))
				return false
			}
		}
	}
	return true
}

// checkField checks the change of a field, or of a part of one, in each type that its holder can have.
func (c *checker) checkField(change modification, selection syntax.Node, holder *model.Type, replaced bool) bool {
	alternatives := c.alternatives(c.present(holder))
	for _, alternative := range alternatives {
		m := c.findMember(alternative, c.fieldWord(selection.Name()))
		field := m.symbol
		if field == nil {
			continue
		}
		initializes := c.function.isInit() && c.isSelf(selection.Operand())
		d := change.refusal().See(field.Span(), "it is declared here")
		switch own := c.present(c.memberType(m, nil)); {
		case field.Kind != model.Field:
			d = d.Because("`%s` is a method of %s", field.Name, c.show(alternative))
		case isLet(field) && !initializes && (replaced || !c.isShared(alternative)):
			d = d.Because("the field `%s` is declared with `let`", field.Name).Fix("remove `let` from the field")
		case hasCondition(field):
			d = d.Because("the field `%s` has a condition, which is tested only when the value is made", field.Name).
				Fix("make a new value: `{ ...old, %s: … }`", field.Name)
		case len(alternatives) > 1 && !c.wouldFit(c.present(c.record.TypeOf(selection)), own):
			d = d.Because("in %s the field has type %s, and another in the rest of %s", c.show(alternative), c.show(own), c.show(holder)).
				Fix("narrow it first, with `is` or `match`")
			d.Code = TypeMismatch
		default:
			if isLet(field) && initializes {
				c.requireUnseen(field, statementOf(selection).Last(), d)
			}
			c.noteChange(selection, m)
			if field.Parent.Kind == model.Schema {
				c.module.acts = append(c.module.acts, act{field, changesShape, selection})
			}
			continue
		}
		c.report(d)
		return false
	}
	return true
}

// noteChange notes the change of a field, if it is that of a record or a contract. See [view].
func (c *checker) noteChange(selection syntax.Node, field member) {
	if !isShape(field.owner) {
		return
	}
	kind := changesShape
	if c.underlying(field.self).Kind() == model.ParamType {
		kind = changesParam
	}
	c.module.acts = append(c.module.acts, act{field.symbol, kind, selection})
	c.noteLiteral(field.owner)
}

func (c *checker) checkVariable(change modification, ident syntax.Node, replaced bool) {
	b := c.lookup(c.wordOf(ident))
	switch {
	case b == nil || b.symbol == nil:
	case b.path.name == c.selfWord:
		c.checkSelf(change, ident, b, replaced)
	case c.heldBy(b.symbol) == b && !replaced:
	default:
		c.checkSymbol(change, b.symbol.Resolved(), b.imported)
	}
}

func (c *checker) checkSelf(change modification, ident syntax.Node, self *binding, replaced bool) {
	method := self.symbol.Parent
	switch {
	case replaced && method.Parent != nil && (method.Parent.Kind == model.Class || method.Parent.Kind == model.Interface):
		c.report(change.refusal().Because("an instance of a class stays the one that it is").Fix("assign its fields"))
	case replaced && method.Parent != nil && method.Parent.Kind == model.Schema:
		c.report(change.refusal().Because("it can be of a schema that extends `%s`, and has to stay one", method.Parent.Name).
			Fix("assign its fields").Fix("return the new value"))
	case !self.function.isInit() && !isMutable(self):
		c.report(change.refusal().Because("`%s` does not take `mut self`", method.Name).
			Fix("make `mut self` the first parameter of `%s`", method.Name).See(method.Span(), "it is declared here"))
	case self.function.isInit():
		c.requireDuringCall(ident, self, change.refusal())
	}
}

func (c *checker) checkSymbol(change modification, symbol *model.Symbol, imported bool) {
	d := change.refusal()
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
	c.report(d.See(symbol.Span(), "it is declared here"))
}
