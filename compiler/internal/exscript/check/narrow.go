package check

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// condition checks a Bool, and returns what is known when it is true and when it is false.
// The variables of an `if let` are declared in the innermost scope.
func (c *checker) condition(node syntax.Node) (whenTrue, whenFalse outcome) {
	switch kind, op := node.Kind(), node.Op(); {
	case kind == syntax.KindParen:
		whenTrue, whenFalse = c.condition(node.Operand())
	case kind == syntax.KindUnary && op == syntax.Bang:
		whenFalse, whenTrue = c.closedCondition(node.Operand())
	case kind == syntax.KindBinary && op == syntax.AndAnd:
		whenTrue, whenFalse = c.allOf(node, c.condition)
	case kind == syntax.KindBinary && op == syntax.OrOr:
		whenFalse, whenTrue = c.allOf(node, func(operand syntax.Node) (outcome, outcome) {
			whenTrue, whenFalse := c.closedCondition(operand)
			return whenFalse, whenTrue
		})
	case kind == syntax.KindMatch:
		local := c.local
		c.local = true
		whenTrue = c.unwrap(node, c.expr(node.Value(), goal{}))
		c.holdAll(node.Pattern(), c.resourceIn(node.Value()))
		c.local = local
	case kind == syntax.KindLiteral && (op == syntax.KwTrue || op == syntax.KwFalse):
	default:
		c.expect(node, c.boolean)
		return c.implications(node)
	}
	c.setType(node, c.boolean)
	return whenTrue, whenFalse
}

// closedCondition checks a condition whose variables nothing outside it sees.
func (c *checker) closedCondition(node syntax.Node) (whenTrue, whenFalse outcome) {
	defer c.closeScope(c.openScope())
	return c.condition(node)
}

// allOf checks a chain in which each operand is reached only if those before it passed.
func (c *checker) allOf(chain syntax.Node, test func(syntax.Node) (passed, failed outcome)) (allPassed, oneFailed outcome) {
	start := c.mark()
	assignments := len(c.assignments)
	var failures []outcome
	for _, operand := range operands(chain, chain.Op()) {
		passed, failed := test(operand)
		failures = append(failures, failed)
		c.apply(passed)
	}
	allPassed = c.takeChanges(start)
	if len(c.assignments) > assignments {
		c.forgetAssigned(assignments)
	}
	for link := chain; link.Kind() == syntax.KindBinary && link.Op() == chain.Op(); link = link.Left() {
		c.setType(link, c.boolean)
	}
	return allPassed, c.mergeAll(failures)
}

// implications returns what a test that has been checked says about its operands.
func (c *checker) implications(test syntax.Node) (whenTrue, whenFalse outcome) {
	switch {
	case test.Kind() == syntax.KindIs:
		if tested := c.record.TypeOf(test.Type()); tested != nil {
			inside, outside := c.split(c.record.TypeOf(test.Operand()), tested)
			if symbol := c.record.SymbolOf(test.Type()); symbol != nil && symbol.Kind == model.Case {
				outside = nil
			}
			whenTrue = c.narrowing(test.Operand(), inside)
			whenFalse = c.narrowing(test.Operand(), outside)
			whenFalse.dead = outside == c.never && isChoice(c.underlying(c.declaredTypeOf(test.Operand(), nil)))
		}
		if test.Has(syntax.FlagNegated) {
			return whenFalse, whenTrue
		}
	case test.Kind() == syntax.KindBinary && test.Op() == syntax.Equal:
		return c.equality(test.Left(), test.Right())
	case test.Kind() == syntax.KindBinary && test.Op() == syntax.NotEqual:
		whenFalse, whenTrue = c.equality(test.Left(), test.Right())
	}
	return whenTrue, whenFalse
}

func (c *checker) equality(left, right syntax.Node) (equal, unequal outcome) {
	if left.Kind() == syntax.KindLiteral {
		left, right = right, left
	}
	t := c.record.TypeOf(left)
	other := c.underlying(c.record.TypeOf(right))
	switch {
	case t == nil || other == nil:
	case other == c.none && c.mayBeNone(t):
		// It keeps its type where it is none, so that it can still be passed on and compared.
		return outcome{}, c.narrowing(left, c.present(t))
	case isLiteral(other):
		inside, outside := c.split(t, other)
		equal, unequal = c.narrowing(left, inside), c.narrowing(left, outside)
		if left.Kind() == syntax.KindMember {
			inside, outside = c.discriminate(left, other)
			equal.changes = append(equal.changes, c.narrowing(left.Operand(), inside).changes...)
			unequal.changes = append(unequal.changes, c.narrowing(left.Operand(), outside).changes...)
		}
	case c.mayBeNone(t) && !c.mayBeNone(other) && other != c.anything:
		equal = c.narrowing(left, c.present(t))
	}
	return equal, unequal
}

// discriminate splits a union by whether its members' field can be one string:
//
//	type Shape = { kind: "circle", radius: Float } | { kind: "square", side: Float }
//	if shape.kind == "circle" { shape.radius } // inside
//	else { shape.side }                        // outside
func (c *checker) discriminate(field syntax.Node, value *model.Type) (inside, outside *model.Type) {
	members := c.alternatives(c.record.TypeOf(field.Operand()))
	if len(members) < 2 || field.Name().Kind() != syntax.KindIdent {
		return nil, nil
	}
	var can, canOther []*model.Type
	for _, t := range members {
		m := c.findMember(t, field.Name().Word())
		if m.symbol == nil || !c.wouldFit(c.memberType(m, nil), value) {
			canOther = append(canOther, t)
		}
		if m.symbol != nil && c.wouldFit(value, c.memberType(m, nil)) {
			can = append(can, t)
		}
	}
	return c.unionOf(can...), c.unionOf(canOther...)
}

// narrowing returns the outcome in which an expression has a type. If that is not none, neither is what `?.` went through.
func (c *checker) narrowing(node syntax.Node, t *model.Type) outcome {
	var o outcome
	if t == nil {
		return o
	}
	if !c.mayBeNone(t) && t != c.anything && t != c.never {
		link := node.Unparen()
		for depth := 0; depth < maxPathDepth && (link.Kind() == syntax.KindMember || link.Kind() == syntax.KindCall); depth++ {
			if link.Op() == syntax.QuestionDot && c.record.TypeOf(link.Operand()).Kind() != model.ResultType {
				if p := c.accessPathOf(link.Operand()); p != nil {
					o.changes = append(o.changes, change{path: p, typ: c.present(c.record.TypeOf(link.Operand()))})
				}
			}
			link = link.Operand()
		}
	}
	if p := c.accessPathOf(node); p != nil && t != c.record.TypeOf(node) {
		o.changes = append(o.changes, change{path: p, typ: t})
	}
	return o
}

// isInstance reports whether every value of one type passes a test for the other.
func (c *checker) isInstance(t, tested *model.Type) bool {
	targets := c.alternatives(tested)
	for _, member := range c.alternatives(t) {
		passes := func(target *model.Type) bool {
			return member == target || member == c.never || !c.needsConversion(member, target) && c.fits(member, target)
		}
		if !slices.ContainsFunc(targets, passes) {
			return false
		}
	}
	return true
}

// needsConversion reports whether a value can fit a type only by being changed, which a type test never does:
//
//	let count: Int = 1
//	let ratio: Float = count // converted
//	count is Float           // never true
func (c *checker) needsConversion(t, target *model.Type) bool {
	switch {
	case t == c.integer && target == c.float, t == c.failure && target == c.text, isVariable(t):
		return true
	case target.Kind() == model.ResultType && t.Kind() != model.ResultType:
		return true
	case isShape(t) && !isShape(target) && target != c.anything:
		return true
	}
	return areDifferentStructs(t, target)
}

// areDifferentStructs reports whether a value would have to be converted to become a named struct.
func areDifferentStructs(t, target *model.Type) bool {
	return declaredAs(t) != 0 && declaredAs(target) == model.Struct && !isRecord(target) && t.Symbol() != target.Symbol()
}

// isWide reports whether values of type t can have a more exact type than it says.
func (c *checker) isWide(t *model.Type) bool {
	return t == c.anything || t == c.failure || t.Kind() == model.ParamType
}

// split returns the type of the values that pass a type test, and of those that do not.
func (c *checker) split(t, tested *model.Type) (inside, outside *model.Type) {
	if t == nil || tested == nil {
		return nil, nil
	}
	var passing, failing []*model.Type
	for _, member := range c.alternatives(t) {
		if c.isInstance(member, tested) {
			passing = append(passing, member)
			continue
		}
		failing = append(failing, member)
		for _, exact := range c.alternatives(tested) {
			mayHaveMoreMembers := isShape(member) || declaredAs(member) == model.Class
			if c.isWide(member) || c.isInstance(exact, member) || isShape(exact) && mayHaveMoreMembers {
				passing = append(passing, exact)
			}
		}
	}
	if len(passing) == 0 {
		return c.never, t
	}
	return c.unionOf(passing...), c.unionOf(failing...)
}

// typeTest checks `value is Type`, and `value is Enum.Case`.
func (c *checker) typeTest(node syntax.Node, t *model.Type) {
	written := node.Type()
	var tested *model.Type
	if symbol := c.caseOf(written, t); symbol != nil {
		tested = c.caseSubject(symbol, t)
		if symbol == c.some {
			tested = c.present(t)
		} else if tested == nil && t != nil {
			c.impossible(written, t, subject(written))
		}
		c.setType(written, tested)
		return
	}
	tested = c.testedType(written)
	if t == nil || tested == nil {
		return
	}
	c.noteTest(written, t, tested)
	if inside, _ := c.split(c.declaredTypeOf(node.Operand(), t), tested); inside == c.never {
		if inner := c.underlying(t); inner.Kind() == model.ResultType || is(inner, c.future) {
			c.usable(node.Operand(), t)
		} else {
			c.impossible(written, t, c.show(tested))
		}
		c.setType(written, nil)
	}
}

// testedType resolves the type in a test, whose arguments may be left out.
func (c *checker) testedType(node syntax.Node) *model.Type {
	if node.Kind() != syntax.KindIdent && node.Kind() != syntax.KindMember {
		return c.typeOf(node)
	}
	t := c.namedType(node, true)
	c.setType(node, t)
	return t
}

// declaredTypeOf returns the type that an expression of type t has without narrowing.
func (c *checker) declaredTypeOf(node syntax.Node, t *model.Type) *model.Type {
	if declared, narrowed := c.declaredTypes[node.Unparen().ID]; narrowed {
		return declared
	}
	return t
}

func (c *checker) impossible(at syntax.Node, t *model.Type, what string) {
	c.report(errorAt(WrongPattern, at, "a value of type %s is never %s", c.show(t), what).
		Because("this test always fails").Fix("test for something that the value can be"))
}

// unwrap binds the pattern of a `let` that may fail, for a value of type t, and returns what is known if it does not.
// A plain name there unwraps an optional or a result.
func (c *checker) unwrap(node syntax.Node, t *model.Type) (whenTrue outcome) {
	value := node.Value()
	pattern := node.Pattern()
	declared := c.declaredTypeOf(value, t)
	inner := c.underlying(t)
	matched := t
	if c.matchesAnyValue(pattern, t) {
		switch {
		case inner.Kind() == model.ResultType:
			matched = inner.Elem()
		case c.mayBeNone(inner):
			matched = c.present(t)
			whenTrue = c.narrowing(value, matched)
		case is(inner, c.future):
			matched = c.usable(value, t)
		case inner != nil && !c.mayBeNone(declared) && pattern.Kind() == syntax.KindIdent:
			c.neverMissing(value, t, "use a plain `let`")
		}
		c.bindPattern(pattern, matched, node.Flags())
		return whenTrue
	}
	p := c.bindPattern(pattern, c.matchable(value, t), node.Flags())
	return c.narrowing(value, c.matchedType(p, t))
}

func (c *checker) neverMissing(value syntax.Node, t *model.Type, fix string) {
	c.report(errorAt(NeverMissing, value, "%s is never missing", subject(value)).Because("its type is %s", c.show(t)).Fix("%s", fix))
}
