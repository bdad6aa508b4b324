package check

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// fieldValue returns what gives a field its value, which for a shorthand is the name itself.
func fieldValue(item syntax.Node) syntax.Node {
	if item.Value().Exists() {
		return item.Value()
	}
	return item.Name()
}

// mentionField records the field that an item of a literal or a pattern names.
// A shorthand is written as its variable, and means the field too.
func (c *checker) mentionField(item syntax.Node, field *model.Symbol, role model.Role) {
	if item.Value().Exists() {
		c.record.Bind(item.Name().ID, field, role)
	} else {
		c.imply(item.Name(), field, role)
	}
}

func (c *checker) isMadeOfFields(t *model.Type) bool {
	switch declaredAs(t) {
	case model.Struct, model.Schema, model.Class, model.Interface:
		return !c.isOpaque(t)
	}
	return false
}

// isMadeByInit reports whether a type is a class whose values cannot be put together from fields.
func (c *checker) isMadeByInit(t *model.Type) bool {
	return isExternClass(t) || declaredAs(t) == model.Class && c.findMember(t, c.initWord).symbol != nil
}

// structLiteral checks `Type { … }`, `Enum.Case { … }` and `{ … }`.
func (c *checker) structLiteral(node syntax.Node, g goal) *model.Type {
	if !node.Type().Exists() {
		return c.untypedLiteral(node, g)
	}
	obligations := len(c.obligations)
	defer c.checkBounds(obligations)
	o := c.evaluate(node.Type(), goal{}, model.Read)
	c.setType(o.node, o.typ)
	switch t := c.underlying(o.typ); {
	case t == nil:
	case o.symbol != nil && o.symbol.Kind == model.Case && t.Kind() == model.FunctionType && t.Symbol() != nil:
		c.fillFields(node, t.Result(), callee{}.taking(t).slots, g, o.variables)
		return t.Result()
	case !o.isType() || !c.isMadeOfFields(t):
		c.report(errorAt(WrongSort, o.node, "%s has no fields to give", subject(o.node)).
			Because("a struct, a schema or a class has to stand here"))
	case c.isMadeByInit(t):
		c.report(errorAt(WrongSort, o.node, "%s is made by its `init`", c.show(t)).
			Because("a literal would skip it").Fix("write `%s(…)`", brief(o.node, t.Symbol().Name)))
		c.skipFields(node)
		return t
	default:
		c.fillFields(node, t, c.fieldSlots(t), g, o.variables)
		return o.typ
	}
	c.skipFields(node)
	return nil
}

func (c *checker) skipFields(literal syntax.Node) {
	for item := range literal.Items().Children() {
		if isSpread(item) {
			c.expect(item.Operand(), nil)
		} else {
			c.expect(fieldValue(item), nil)
		}
	}
}

// fieldSlots returns what a literal gives for a type. For a contract that includes its methods.
func (c *checker) fieldSlots(t *model.Type) []slot {
	members := c.fieldsOf(t)
	if declaredAs(t) == model.Interface {
		members = slices.Collect(c.allMembers(t))
	}
	slots := make([]slot, len(members))
	for index, m := range members {
		slots[index] = slot{symbol: m.symbol, typ: c.memberType(m, nil), optional: c.canOmit(m)}
	}
	return slots
}

func (c *checker) fillFields(literal syntax.Node, t *model.Type, slots []slot, g goal, variables int) {
	positions := positionsOf(slots)
	args := make([]argument, 0, literal.Items().Len())
	// After a spread or a mistake, a field that is not named may still have its value.
	needsAll := !c.isIncomplete(t)
	copies := slices.ContainsFunc(slices.Collect(literal.Items().Children()), isSpread)
	for item := range literal.Items().Children() {
		if isSpread(item) {
			c.checkCopyable(item.Operand(), t)
			args = append(args, argument{node: item.Operand(), typ: t})
			needsAll = false
			continue
		}
		name := item.Name()
		index, found := positions[name.Word()]
		if !found {
			c.unknownField(name, t, slots)
			args = append(args, argument{node: fieldValue(item)})
			needsAll = false
			continue
		}
		c.takeField(item, &slots[index], model.Write)
		if copies {
			c.noteReplacement(item, c.findMember(t, name.Word()))
		}
		args = append(args, argument{node: fieldValue(item), typ: slots[index].typ})
	}
	c.checkArguments(args, t, g, variables)
	c.noteLiteral(t)
	c.noteFilling(literal, t, slots)
	if missing := slices.DeleteFunc(slots, func(s slot) bool { return s.given || s.optional }); len(missing) > 0 && needsAll {
		at := literal
		fields := strings.Trim(c.describeSlots(&callee{slots: missing}), "`")
		if literal.Type().Exists() {
			at = literal.Type()
		}
		names := listed(len(missing), func(i int) string { return missing[i].symbol.Name })
		c.report(errorAt(MissingField, at, "this %s lacks %s", c.show(t), names).
			Because("a field needs a value unless it is optional or has a default").Fix("add `%s`", fields[1:len(fields)-1]))
		c.markUnknown(t)
	}
}

// takeField notes that an item of a literal or a pattern names a field, which only one may.
func (c *checker) takeField(item syntax.Node, field *slot, role model.Role) {
	if name := item.Name(); field.given {
		c.report(errorAt(Duplicate, name, "the field `%s` is given twice", name.Text()).Because("a field has one value").Fix("remove one"))
	}
	field.given = true
	c.mentionField(item, field.symbol, role)
	c.checkAccess(item.Name(), field.symbol)
}

func (c *checker) unknownField(name syntax.Node, t *model.Type, slots []slot) {
	if c.isIncomplete(t) {
		return
	}
	d := errorAt(UnknownMember, name, "%s has no field `%s`", c.show(t), name.Text()).Because("it is not among the fields of %s", c.show(t))
	c.report(c.suggest(d, name.Text(), namesOf(slots)))
}

// untypedLiteral checks `{ … }` as the type that its place expects, or else as a record of its own.
func (c *checker) untypedLiteral(node syntax.Node, g goal) *model.Type {
	takesFields := func(t *model.Type) bool { return c.isMadeOfFields(t) && declaredAs(t) != model.Class }
	wanted := c.expected(g.typ, func(t *model.Type) bool { return takesFields(t) && c.suits(node, t) })
	switch {
	case wanted == nil && c.expected(g.typ, c.isMap) != nil:
		return c.mapLiteral(node, g)
	case wanted == nil && g.isFirm():
		wanted = c.expected(g.typ, takesFields)
	}
	switch empty := !node.Items().Exists(); {
	case wanted != nil:
		c.fillFields(node, wanted, c.fieldSlots(wanted), goal{}, len(c.variables))
		return wanted
	case g.isFirm() && g.typ == nil:
		c.skipFields(node)
		return nil
	case empty && g.mode == discarded:
		return c.void
	case empty && c.expected(g.typ, func(t *model.Type) bool { return is(t, c.set) }) != nil:
		return c.collection(node, g)
	case empty:
		return c.mapLiteral(node, g)
	case c.underlying(g.typ) == c.anything:
		return c.recordLiteral(node, hint(c.anything))
	}
	return c.recordLiteral(node, goal{})
}

// suits reports whether a literal names just the fields of a type, with strings that those can hold.
func (c *checker) suits(literal syntax.Node, t *model.Type) bool {
	given := map[syntax.Name]bool{}
	spreads := false
	for item := range literal.Items().Children() {
		if isSpread(item) {
			spreads = true
			continue
		}
		m := c.findMember(t, item.Name().Word())
		if m.symbol == nil {
			return false
		}
		if item.Value().Op() == syntax.String && !c.wouldFit(stringType(item.Value()), c.memberType(m, nil)) {
			return false
		}
		given[m.symbol.Word] = true
	}
	return spreads || !slices.ContainsFunc(c.fieldSlots(t), func(s slot) bool { return !s.optional && !given[s.symbol.Word] })
}

func (c *checker) recordLiteral(node syntax.Node, inner goal) *model.Type {
	if first := node.Items().At(0); isSpread(first) {
		return c.updatedCopy(node, first.Operand())
	}
	record := c.declareRecord(node)
	c.noteLiteral(record.Type)
	for item := range node.Items().Children() {
		if isSpread(item) {
			c.report(errorAt(CannotInfer, item, "the type of this literal is not known").
				Because("`...` copies fields into a known type").Fix("put the `...` first, or write the type before the `{`"))
			infoOf(record).incomplete = true
			continue
		}
		t := c.expr(fieldValue(item), inner)
		variable, _ := c.file.ReferenceOf(item.Name())
		field := c.addMember(record, model.Field, item)
		c.setSymbolType(field, t)
		if !item.Value().Exists() && variable.Symbol != nil {
			c.imply(item.Name(), variable.Symbol, variable.Role)
		}
	}
	return record.Type
}

// checkCopyable reports a `...` that would need more than fields to make its copy.
func (c *checker) checkCopyable(original syntax.Node, t *model.Type) {
	d := errorAt(WrongOperand, original, "`...` cannot copy a value of type %s", c.show(t))
	isMethod := func(m member) bool { return m.symbol.Kind == model.Method && !m.symbol.Is(model.Static) }
	switch {
	case c.isMadeByInit(t):
		c.report(d.Because("it is made by its `init`, which a copy would skip").Fix("give the class a method that makes the copy"))
	case declaredAs(t) == model.Interface && slices.ContainsFunc(slices.Collect(c.allMembers(t)), isMethod):
		c.report(d.Because("its methods may need fields that the contract does not show").Fix("copy a struct instead"))
	}
}

// updatedCopy checks `{ ...original, field: value }`, which has the type of the original.
func (c *checker) updatedCopy(node, original syntax.Node) *model.Type {
	t := c.usable(original, c.expr(original, goal{}))
	if t != nil && !c.isMadeOfFields(t) && !c.isMap(t) {
		c.report(errorAt(WrongOperand, original, "%s has no fields to copy", c.show(t)).Because("`...` in braces copies a struct or a map"))
		t = nil
	}
	c.checkCopyable(original, t)
	c.noteLiteral(t)
	for item := range node.Items().Children() {
		switch {
		case item.Operand() == original:
		case isSpread(item):
			c.expect(item.Operand(), t)
		case t == nil:
			c.expect(fieldValue(item), nil)
		case c.isMap(t):
			c.require(item.Name(), c.text, t.Args()[0])
			c.expect(fieldValue(item), t.Args()[1])
		default:
			var want *model.Type
			if m := c.findMember(t, item.Name().Word()); m.symbol != nil && m.symbol.Kind == model.Field {
				c.mentionField(item, m.symbol, model.Write)
				c.checkAccess(item.Name(), m.symbol)
				c.noteReplacement(item, m)
				want = c.memberType(m, nil)
			} else {
				c.unknownField(item.Name(), t, c.fieldSlots(t))
			}
			c.expect(fieldValue(item), want)
		}
	}
	if c.isMadeOfFields(t) {
		slots := c.fieldSlots(t)
		for index := range slots {
			slots[index].given = true
		}
		c.noteFilling(node, t, slots)
	}
	return t
}

// noteReplacement notes a field that a copy gets anew. The copy of a record or a contract keeps the type of
// the value within, so that is a change like any other.
func (c *checker) noteReplacement(item syntax.Node, field member) {
	if field.symbol != nil {
		c.noteChange(item.Name(), field)
	}
}
