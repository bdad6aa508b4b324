package emit

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
	"ex/transformers/js/internal/ownership"
)

// A change of a place such as `grid[row()].cells` has three steps, so that no other code runs within the last:
//
//  1. pin evaluates what the place depends on: the indexes, and the instance or the value that it starts with.
//  2. The new value or the arguments are evaluated.
//  3. Each value on the way to the place is made owned, and the place is changed.

// isPlace reports whether an expression names a variable, or a part of a value, that can be given another value.
func (e *emitter) isPlace(node syntax.Node) bool {
	if node.Kind() == syntax.KindIdent || node.Kind() == syntax.KindMember && forms.IsQualifier(e.file, node.Operand()) {
		return ownership.VariableOf(e.file, node) != nil
	}
	return node.Kind() != syntax.KindCall && ownership.HolderOf(e.file, node).Exists() && !e.formOf(node.Operand()).May(forms.Text)
}

func (e *emitter) pin(place syntax.Node) {
	place = place.Unparen()
	if _, isDone := e.evaluated[place.ID]; isDone {
		return
	}
	if !e.isPlace(place) {
		e.evaluated[place.ID] = e.keep(e.shared(place), "value")
		return
	}
	if ownership.VariableOf(e.file, place) != nil {
		return
	}
	e.pinHolder(place)
	if index := place.Index().Unparen(); index.Exists() && forms.Of(e.holderType(place))&^forms.None != forms.Tuple {
		e.evaluated[index.ID] = e.keepIndex(index, place)
	}
}

// keepIndex evaluates an index. A variable can stand for itself if the rest of the statement runs no other code.
func (e *emitter) keepIndex(index, place syntax.Node) code.Expr {
	value := e.shared(index)
	for isLink(place.Parent()) {
		place = place.Parent()
	}
	if statement := place.Parent(); value.Purity == code.Path && statement.Kind() == syntax.KindAssign && isArithmetic(statement.Value()) &&
		index.Kind() == syntax.KindIdent && place.Kind() != syntax.KindCall {
		return value
	}
	return e.keep(value, "index")
}

// isArithmetic reports whether an expression only reads values and computes with them.
func isArithmetic(node syntax.Node) bool {
	arithmetic := true
	node.Walk(func(inner syntax.Node) bool {
		switch inner.Kind() {
		case syntax.KindLiteral, syntax.KindIdent, syntax.KindParen, syntax.KindMember, syntax.KindIndex:
		case syntax.KindBinary:
			arithmetic = arithmetic && forms.IsArithmetic(inner.Op())
		default:
			arithmetic = false
		}
		return arithmetic
	})
	return arithmetic
}

// pinHolder pins what stands before a selection or an index.
func (e *emitter) pinHolder(link syntax.Node) {
	operand := link.Operand().Unparen()
	if _, isDone := e.evaluated[operand.ID]; isDone {
		return
	}
	if e.isPinnedWhole(operand) {
		e.evaluated[operand.ID] = e.keep(e.plain(operand), "object")
	} else {
		e.pin(operand)
	}
}

// isPinnedWhole reports whether a holder is evaluated once, since a change in it leaves alone whatever holds it in turn.
func (e *emitter) isPinnedWhole(holder syntax.Node) bool {
	return (e.formOf(holder) &^ forms.None).Is(forms.Class | forms.Result)
}

// firstToTest returns the `?.` to test next for a change through the given one. That is an earlier one if it can skip
// an index or an instance that pinning evaluates: in `rows?.[next()]?.push(1)`, rows is tested before next is called.
func (e *emitter) firstToTest(link syntax.Node) syntax.Node {
	for step := link; !e.isPinnedWhole(step.Operand()); {
		step = step.Operand()
		if !isLink(step) || !e.isPlace(step) {
			break
		}
		if step.Kind() != syntax.KindIndex && !e.isPinnedWhole(step.Operand()) {
			continue
		}
		earlier := e.skippingLink(step)
		if !earlier.Exists() {
			break
		}
		link = earlier
		step = earlier
	}
	return link
}

// ownedAfter returns the owned holder of a pinned link. Values that do anything are evaluated first.
func (e *emitter) ownedAfter(link syntax.Node, values []code.Expr) code.Expr {
	var holder code.Expr
	owning := e.capture(func() { holder = e.ownedHolder(link) })
	if slices.ContainsFunc(values, hasEffect) && (!owning.IsEmpty() || holder.Purity != code.Constant) {
		e.keepAll(values)
	}
	e.block.Append(owning)
	return holder
}

func (e *emitter) ownedHolder(link syntax.Node) code.Expr {
	operand := link.Operand().Unparen()
	switch form := e.formOf(operand) &^ forms.None; {
	case form.Is(forms.Class):
		return e.plain(operand)
	case form == forms.Result || !e.isPlace(operand):
		value, t := e.holder(link, link)
		if forms.Of(t).Is(forms.Class) {
			return value
		}
		return e.keep(e.helper("$own", code.Effect, value), "copy") // no variable holds it
	}
	if symbol := ownership.VariableOf(e.file, operand); symbol != nil && (forms.IsSelf(symbol) || e.facts.IsExclusive(symbol)) {
		return e.stillPresent(link, e.plain(operand))
	}
	s := e.slot(operand, nil)
	value := e.stillPresent(link, s.read)
	isOwned := value.Index(e.support("$owned"))
	if value.Purity <= code.Path {
		e.block.Add("if (!" + isOwned.Text + ") " + s.write(e.own(value, e.typeOf(operand))).Text + ";")
		return value
	}
	name := e.newName("part")
	e.block.Add("let " + name + " = " + value.Text + ";")
	copied := code.Expr{Text: name + " = " + e.own(code.Atom(name), e.typeOf(operand)).Text}
	e.block.Add("if (!" + code.Atom(name).Index(e.support("$owned")).Text + ") " + s.write(copied).Text + ";")
	return code.Atom(name)
}

// stillPresent returns the holder of a link. After a `?.` it panics if the arguments or the new value have taken that away.
func (e *emitter) stillPresent(link syntax.Node, holder code.Expr) code.Expr {
	if !e.formOf(link.Operand()).May(forms.None) {
		return holder
	}
	return marked(link, e.helper("$stillPresent", code.Pure, holder))
}

// own returns a copy of a value of type t, to change in place.
func (e *emitter) own(value code.Expr, t *model.Type) code.Expr {
	if alternatives := forms.Alternatives(t); len(alternatives) == 1 && e.ownsItself(alternatives[0].Symbol()) {
		return value.Dot("$own").Call(code.Effect)
	}
	return e.helper("$own", code.Effect, value)
}

// A slot is a place whose holder is owned.
type slot struct {
	read  code.Expr
	write func(value code.Expr) code.Expr
}

func assignable(target code.Expr) slot {
	return slot{target, func(value code.Expr) code.Expr {
		return code.Expr{Text: target.Text + " = " + value.Text, Purity: code.Effect}
	}}
}

// slot returns that of a pinned place, after evaluating the values that are waiting to be used.
func (e *emitter) slot(place syntax.Node, waiting []code.Expr) slot {
	if symbol := ownership.VariableOf(e.file, place); symbol != nil {
		if !forms.IsSelf(symbol) {
			target := e.global(symbol)
			target.Purity = code.Path
			return assignable(target)
		}
		self := e.plain(place)
		return slot{self, func(value code.Expr) code.Expr {
			return e.helper("$become", code.Effect, self, value)
		}}
	}
	holder := e.ownedAfter(place, waiting)
	t := e.holderType(place)
	switch form := forms.Of(t) &^ forms.None; {
	case place.Kind() == syntax.KindMember:
		if name, ok := e.plainProperty(place); ok {
			return assignable(holder.Dot(name))
		}
		field := e.file.SymbolOf(place)
		s := assignable(holder.Dot(e.property(field)))
		if field.Is(model.External) {
			return slot{s.read, func(value code.Expr) code.Expr { return s.write(e.toHost(value, field.Type, field)) }}
		}
		return s
	case form == forms.Tuple:
		return assignable(holder.Dot(writtenPosition(place.Index())))
	case form == forms.Map:
		key := e.keep(e.conversionAt(place.Index().Unparen()).apply(e.plain(place.Index())), "key")
		return slot{e.builtIn("$Map_get", t, code.Pure, holder, key), func(value code.Expr) code.Expr {
			return e.builtIn("$Map_set", t, code.Effect, holder, key, value)
		}}
	}
	return assignable(e.element(place, holder, e.plain(place.Index())))
}

// assignment translates `=`, a compound assignment, `++` and `--`.
func (e *emitter) assignment(node syntax.Node) {
	target := node.At(0).Unparen()
	switch {
	case target.Kind() == syntax.KindIdent && target.Text() == "_" && node.Op() == syntax.Assign:
		e.deliver(node.Value(), destination{})
	case target.Kind() == syntax.KindTuple:
		for item := range target.Items().Children() {
			if link := e.skippingLink(item.Unparen()); link.Exists() {
				e.pinHolder(e.firstToTest(link)) // the rest is evaluated only if this is there
			} else {
				e.pin(item)
			}
		}
		whole := e.keep(e.value(node.Value()), "tuple")
		for index := range target.Items().Len() {
			item := target.Items().At(index).Unparen()
			e.ifPresent(item, func() {
				e.pin(item)
				e.store(node, item, whole.Dot(position(index)))
			})
		}
	default:
		e.ifPresent(target, func() {
			e.pin(target)
			e.update(node, target)
		})
	}
}

// ifPresent skips the change of a place such as `user?.name` if there is none.
func (e *emitter) ifPresent(place syntax.Node, change func()) {
	link := e.skippingLink(place)
	if !link.Exists() {
		change()
		return
	}
	link = e.firstToTest(link)
	e.pinHolder(link)
	test := isPresent(e.plain(link.Operand()))
	e.markTested(link)
	e.block.Add(code.If(test, e.nested(func() { e.ifPresent(place, change) })))
}

func (e *emitter) update(node, target syntax.Node) {
	if list, ok := e.facts.AppendedList(node); ok {
		e.store(node, target, e.appended(node, list))
		return
	}
	op := node.Op()
	if op == syntax.Assign {
		e.store(node, target, e.value(node.Value()))
		return
	}
	form := e.formOf(target)
	old := func() code.Expr { return e.arithmeticOperand(target) }
	operand := func() code.Expr { return code.Number(1) }
	switch op {
	case syntax.PlusPlus:
		op = syntax.Plus
	case syntax.MinusMinus:
		op = syntax.Minus
	default:
		form |= e.formOf(node.Value())
		operand = func() code.Expr { return e.arithmeticOperand(node.Value()) }
	}
	if e.isPlainUpdate(node, target) && form.Is(forms.Number|forms.Text) {
		right := operand()
		s := e.slot(target, nil)
		if form == forms.Int {
			e.statementOf(node, s.write(e.arithmetic(node, op, s.read, right, form)))
		} else {
			e.statementOf(node, code.Expr{Text: s.read.Text + " " + op.String() + "= " + right.Text, Purity: code.Effect})
		}
		return
	}
	left, right := e.pair(old, operand)
	e.store(node, target, e.arithmetic(node, op, left, right, form))
}

// isPlainUpdate reports whether a compound assignment can read its place where it writes it, since no code runs in between.
func (e *emitter) isPlainUpdate(node, target syntax.Node) bool {
	if symbol := e.meaning(target); symbol != nil && symbol.Is(model.External) {
		return false
	}
	isInMap := target.Kind() == syntax.KindIndex && e.formOf(target.Operand()).May(forms.Map)
	return !isInMap && (node.Kind() != syntax.KindAssign || isArithmetic(node.Value()))
}

// appended returns the value of `list += more`, `list = list + more` or `list = [...list, item]`, which may be the old list.
func (e *emitter) appended(assignment, list syntax.Node) code.Expr {
	old, more := e.pair(func() code.Expr { return e.borrowed(list, assignment) }, func() code.Expr {
		switch value := assignment.Value(); {
		case assignment.Op() != syntax.Assign:
			return e.value(value)
		case value.Kind() == syntax.KindBinary:
			return e.value(value.Right())
		default:
			return code.Array(e.elementsFrom(value, 1)...)
		}
	})
	return e.helper("$appended", code.Effect, old, more)
}

func (e *emitter) store(at, place syntax.Node, value code.Expr) {
	values := []code.Expr{value}
	if hasEffect(value) && place.Kind() == syntax.KindIndex {
		e.keepAll(values) // it may change the length
	}
	s := e.slot(place, values)
	e.statementOf(at, s.write(values[0]))
}
