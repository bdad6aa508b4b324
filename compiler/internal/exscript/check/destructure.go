package check

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// compound checks `Name(…)`, `Name { … }` and `{ … }`.
func (m *matcher) compound(node syntax.Node, t *model.Type) *pattern {
	if !node.Name().Exists() {
		accepts := m.isMadeOfFields
		if isChoice(m.underlying(t)) && m.expected(t, func(t *model.Type) bool { return m.canMatchFields(node, t) }) != nil {
			accepts = func(t *model.Type) bool { return m.canMatchFields(node, t) }
		}
		return m.narrowTo(node, t, accepts, nil, func(t *model.Type) *pattern { return m.fieldsPattern(node, t) })
	}
	switch symbol := m.patternName(node.Name(), t); {
	case symbol == nil:
	case symbol.Kind == model.Case:
		return m.casePattern(node, symbol, t)
	case !symbol.Kind.IsType():
		m.wrongKind(node.Name(), symbol, "a case or a type")
	default:
		own := m.underlying(m.applyType(node.Name(), symbol, nil, true))
		if !node.Has(syntax.FlagBracketed) && node.Items().Len() == 1 && !m.isMadeOfFields(own) {
			return m.typeTest(node.Name(), node.Items().At(0), m.withAnyArguments(own), t)
		}
		if m.isMadeOfFields(own) {
			return m.narrowTo(node, t, func(t *model.Type) bool { return m.isInstance(t, own) }, func() *model.Type { return own },
				func(t *model.Type) *pattern { return m.fieldsPattern(node, t) })
		}
		if own != nil {
			m.wrongKind(node.Name(), symbol, "a case or a struct")
		}
	}
	return m.fieldsPattern(node, nil)
}

// canMatchFields reports whether a type has the fields of a pattern, and can hold the strings that it gives them.
func (m *matcher) canMatchFields(node syntax.Node, t *model.Type) bool {
	if !m.isMadeOfFields(t) {
		return false
	}
	for item := range node.Items().Children() {
		if item.Kind() != syntax.KindFieldInit {
			continue
		}
		field := m.findMember(t, item.Name().Word())
		if field.symbol == nil {
			return false
		}
		canHold := func(option syntax.Node) bool {
			return option.Op() != syntax.String || m.wouldFit(stringType(option), m.memberType(field, nil))
		}
		if !slices.ContainsFunc(operands(item.Value(), syntax.Pipe), canHold) {
			return false
		}
	}
	return true
}

func (m *matcher) fieldsPattern(node syntax.Node, t *model.Type) *pattern {
	if t == nil {
		return m.skipParts(node)
	}
	var slots []slot
	for _, field := range m.fieldsOf(t) {
		slots = append(slots, slot{symbol: field.symbol, typ: m.memberType(field, nil)})
	}
	parts := m.parts(node, t, slots)
	for index, part := range parts {
		if !part.isWildcard() && (declaredAs(t) == model.Class || isShape(t) && m.isFieldOfAClass(slots[index].symbol.Word)) {
			m.readsShared = true
		}
	}
	return &pattern{typ: t, form: form{index: 1}, parts: parts}
}

// skipParts declares the variables of a pattern that has a mistake.
func (m *matcher) skipParts(node syntax.Node) *pattern {
	m.broken = true
	eachPatternVariable(node.Items(), func(ident syntax.Node) { m.variable(ident, nil) })
	return &pattern{}
}

// casePattern checks a case of an enum, or Ok, Err, Some or None. Without parentheses it takes any payload.
func (m *matcher) casePattern(node syntax.Node, symbol *model.Symbol, t *model.Type) *pattern {
	switch symbol {
	case m.noneName:
		return m.narrowTo(node, t, func(t *model.Type) bool { return t == m.none }, nil,
			func(t *model.Type) *pattern { return &pattern{typ: t, form: form{index: 1}} })
	case m.some:
		return m.somePattern(node, t)
	case m.ok, m.err:
		own := func() *model.Type { return resultOf(m.fresh(), m.fresh()) }
		if !isVariable(m.underlying(t)) {
			own = nil
		}
		return m.narrowTo(node, t, func(t *model.Type) bool { return t.Kind() == model.ResultType }, own, func(t *model.Type) *pattern {
			if t == nil {
				return m.skipParts(node)
			} else if symbol == m.ok {
				return &pattern{typ: t, form: form{index: 1}, parts: m.parts(node, t, []slot{{typ: t.Elem()}})}
			}
			return &pattern{typ: t, form: form{index: 2}, parts: m.parts(node, t, []slot{{typ: t.Failure()}})}
		})
	}
	enum := symbol.Parent
	own := func() *model.Type { return named(enum, m.instantiate(enum.TypeParams(), nil)...) }
	return m.narrowTo(node, t, func(t *model.Type) bool { return is(t, enum) }, own, func(t *model.Type) *pattern {
		if t == nil {
			return m.skipParts(node)
		}
		var slots []slot
		for _, field := range symbol.Params() {
			slots = append(slots, slot{symbol: field, typ: m.within(t, field.Type)})
		}
		// Cases are in source order, and so are their nodes.
		byNode := func(s *model.Symbol, id syntax.NodeID) int { return cmp.Compare(s.Decl, id) }
		index, _ := slices.BinarySearchFunc(infoOf(enum).cases, symbol.Decl, byNode)
		return &pattern{typ: t, form: form{index: index + 1}, parts: m.parts(node, t, slots)}
	})
}

// somePattern checks `Some(inner)`, which is inner for every alternative but `none`.
func (m *matcher) somePattern(node syntax.Node, t *model.Type) *pattern {
	if inner := m.known(node, t); !m.mayBeNone(inner) {
		if inner != nil {
			m.impossible(node, t, "optional")
		}
		return m.skipParts(node)
	}
	present := m.present(t)
	members := m.alternatives(t)
	inner := m.parts(node, t, []slot{{typ: present}})[0]
	if len(members) == 2 {
		return asAlternative(members, 0, inner)
	}
	if !inner.isWildcard() {
		return inner // the alternatives before `none` have the same places
	}
	p := &pattern{typ: present}
	for index, alternative := range members[:len(members)-1] {
		p.options = append(p.options, asAlternative(members, index, &pattern{typ: alternative}))
	}
	return p
}

// parts checks the patterns within a pattern, given by position or by name, and returns one for each slot.
func (m *matcher) parts(node syntax.Node, t *model.Type, slots []slot) []*pattern {
	parts := make([]*pattern, len(slots))
	for index, s := range slots {
		parts[index] = &pattern{typ: s.typ}
	}
	items := slices.Collect(node.Items().Children())
	restAt := slices.IndexFunc(items, func(item syntax.Node) bool { return item.Kind() == syntax.KindRest })
	var positions map[syntax.Name]int
	switch {
	case node.Kind() != syntax.KindCasePattern && node.Kind() != syntax.KindTuple:
		return parts
	case node.Has(syntax.FlagBracketed):
		positions = positionsOf(slots)
	case restAt >= 0 && restAt == len(items)-1 && restAt <= len(slots):
	case len(items) == 0 && len(slots) == 1 && m.underlying(slots[0].typ) == m.void:
	case len(items) != len(slots) || restAt >= 0:
		m.report(errorAt(WrongPattern, node, "this pattern has %s, and the value has %d", counted(len(items), "part"), len(slots)).
			Because("the parts are %s", m.describeSlots(&callee{slots: slots})).
			Fix("write one pattern for each, with `_` for those that do not matter"))
		m.skipParts(node)
		return parts
	}
	for position, item := range items {
		index := position
		inner := item
		switch {
		case item.Kind() == syntax.KindRest:
			continue
		case item.Kind() == syntax.KindFieldInit:
			index = m.namedPart(item, t, slots, positions)
			inner = item.Value()
		case item.Kind() == syntax.KindIs && isLabelled(item, slots[index].symbol):
			m.record.Bind(item.Operand().ID, slots[index].symbol, model.Read)
			inner = item.Type()
		case item.Kind() != syntax.KindDefault && index < len(slots) && isFieldOfType(slots[index].symbol):
			m.imply(node, slots[index].symbol, model.Read)
		}
		var want *model.Type
		if index >= 0 {
			want = slots[index].typ
		}
		var part *pattern
		if inner.Exists() {
			part = m.pattern(inner, want)
		} else {
			part = m.variable(item.Name(), want)
		}
		if index >= 0 {
			parts[index] = part
		}
	}
	return parts
}

// isFieldOfType reports whether a symbol is a field, and not a part of a case's payload.
func isFieldOfType(symbol *model.Symbol) bool {
	return symbol != nil && symbol.Kind == model.Field && symbol.Parent.Kind.IsType()
}

// isLabelled reports whether `name: other` in a pattern names a field, and is no type test:
//
//	enum Shape { Circle(radius: Float) }
//	Circle(radius: r)     // r is the field radius
//	Circle(radius: Float) // radius is a variable of type Float
func isLabelled(item syntax.Node, field *model.Symbol) bool {
	label := item.Operand()
	if field == nil || label.Kind() != syntax.KindIdent || label.Word() != field.Word {
		return false
	}
	return item.Type().Kind() == syntax.KindIdent && isVariableName(item.Type())
}

// namedPart returns the index of the slot that an item names, or -1.
func (m *matcher) namedPart(item syntax.Node, t *model.Type, slots []slot, positions map[syntax.Name]int) int {
	index, found := positions[item.Name().Word()]
	if !found {
		m.unknownField(item.Name(), t, slots)
		m.broken = true
		return -1
	}
	m.broken = m.broken || slots[index].given
	m.takeField(item, &slots[index], model.Read)
	return index
}

func (m *matcher) tuplePattern(node syntax.Node, t *model.Type) *pattern {
	count := node.Items().Len()
	accepts := func(t *model.Type) bool {
		return t.Kind() == model.TupleType && len(t.Args()) == count || count == 0 && t == m.void
	}
	var own func() *model.Type
	if isVariable(m.underlying(t)) {
		own = func() *model.Type { return m.tupleOf(m.instantiate(make([]*model.Symbol, count), nil)) }
	}
	return m.narrowTo(node, t, accepts, own, func(t *model.Type) *pattern {
		if t == nil {
			return m.skipParts(node)
		}
		slots := make([]slot, count)
		for index := range slots {
			slots[index].typ = t.Args()[index]
		}
		return &pattern{typ: t, form: form{index: 1}, parts: m.parts(node, t, slots)}
	})
}

func (m *matcher) listPattern(node syntax.Node, t *model.Type) *pattern {
	return m.narrowTo(node, t, func(t *model.Type) bool { return is(t, m.list) }, nil, func(t *model.Type) *pattern {
		if t == nil {
			return m.skipParts(node)
		}
		p := &pattern{typ: t}
		for item := range node.Items().Children() {
			if item.Kind() != syntax.KindRest {
				p.parts = append(p.parts, m.pattern(item, t.Args()[0]))
				continue
			}
			if p.rest > 0 {
				m.report(errorAt(WrongPattern, item, "a list pattern has one `..` at most").
					Because("two could share the elements in many ways"))
				m.broken = true
			}
			p.rest = len(p.parts) + 1
			if item.Len() > 0 {
				m.variable(item.At(0), t)
			}
		}
		p.form.index = len(p.parts) + 1
		return p
	})
}
