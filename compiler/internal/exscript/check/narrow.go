package check

import (
	"slices"

	"ex/compiler/internal/repr"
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
			if inside == c.never {
				inside = tested // an earlier test has ruled it out, and the branch is still written for it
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
		return c.comparison(right, left)
	}
	equal, unequal = c.comparison(left, right)
	if right.Kind() == syntax.KindLiteral {
		return equal, unequal
	}
	return c.surviving(equal, right.First(), right.Last()), c.surviving(unequal, right.First(), right.Last())
}

// comparison returns what is known of the left operand if it is equal to the right one, and if it is not.
func (c *checker) comparison(left, right syntax.Node) (equal, unequal outcome) {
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
	case right.Kind() == syntax.KindLiteral && right.Op() == syntax.String && c.underlying(c.present(t)) == c.text:
		equal = c.narrowing(left, comparedString(right))
	case c.mayBeNone(t) && !c.mayBeNone(other) && !slices.ContainsFunc(c.alternatives(other), c.mayHideNone):
		equal = c.narrowing(left, c.present(t))
	}
	return equal, unequal
}

// mayHideNone reports whether a type that does not show `none` can have it among its values.
func (c *checker) mayHideNone(t *model.Type) bool {
	return t == c.anything || t.Kind() == model.ParamType || t == c.void
}

// comparedString returns the type of a String that has been found equal to a literal. It counts only where
// fixed strings are expected, so that a copy of the value is still a String:
//
//	if word == "+" || word == "-" {
//	    take(word)          // as "+" | "-"
//	    let mut copy = word // as String
func comparedString(literal syntax.Node) *model.Type {
	t := *repr.Of(stringType(literal))
	t.Detail = comparedType
	return repr.NewType(t)
}

func (c *checker) withoutComparedStrings(t *model.Type) *model.Type {
	isCompared := func(t *model.Type) bool { return isLiteral(t) && repr.Of(t).Detail&comparedType != 0 }
	if !isLiteral(t) && !isChoice(t) || !slices.ContainsFunc(c.alternatives(t), isCompared) {
		return t
	}
	return c.unionOf(append(slices.DeleteFunc(slices.Clone(c.alternatives(t)), isCompared), c.text)...)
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
		if m.symbol != nil && c.canBeText(c.memberType(m, nil), value) {
			can = append(can, t)
		}
	}
	return c.unionOf(can...), c.unionOf(canOther...)
}

// canBeText reports whether a value of a type can equal a fixed string. A Char can, and so can what a type parameter hides.
func (c *checker) canBeText(t, text *model.Type) bool {
	return c.wouldFit(text, t) || slices.ContainsFunc(c.alternatives(t), func(t *model.Type) bool { return t == c.char || c.isWide(t) })
}

// narrowing returns the outcome in which an expression has a type. If that is not none, neither is what `?.` went through.
func (c *checker) narrowing(node syntax.Node, t *model.Type) outcome {
	var o outcome
	if t == nil {
		return o
	}
	if !c.mayBeNone(t) && t != c.anything && t != c.never {
		link := node.Unparen()
		called := false
		for depth := 0; depth < maxPathDepth && (link.Kind() == syntax.KindMember || link.Kind() == syntax.KindCall); depth++ {
			called = called || link.Kind() == syntax.KindCall
			if link.Op() == syntax.QuestionDot && c.record.TypeOf(link.Operand()).Kind() != model.ResultType {
				present := c.present(c.record.TypeOf(link.Operand()))
				if p := c.accessPathOf(link.Operand()); p != nil && (!called || !c.mayChange(p, present, link.Operand().Last()+1, node.Last())) {
					o.changes = append(o.changes, change{path: p, typ: present})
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

// isInstance reports whether every value of one type passes a test for the other. An Int is no Float there.
func (c *checker) isInstance(t, tested *model.Type) bool {
	targets := c.alternatives(tested)
	for _, member := range c.alternatives(t) {
		passes := func(target *model.Type) bool {
			isWidening := member == c.integer && target == c.float
			return member == target || member == c.never || !isWidening && !isVariable(member) && c.fits(member, target)
		}
		if !slices.ContainsFunc(targets, passes) {
			return false
		}
	}
	return true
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
		switch {
		case symbol == c.some:
			tested = c.present(t)
		case tested == nil && t != nil:
			c.impossible(written, t, subject(written))
		case t != nil:
			c.checkTest(written, t, tested)
		}
		c.setType(written, tested)
		return
	}
	tested = c.testedType(written)
	if t == nil || tested == nil {
		return
	}
	if inside, _ := c.split(c.declaredTypeOf(node.Operand(), t), tested); inside == c.never {
		if inner := c.underlying(t); inner.Kind() == model.ResultType || is(inner, c.future) {
			c.usable(node.Operand(), t)
		} else {
			c.impossible(written, t, c.show(tested))
		}
		c.setType(written, nil)
	} else {
		c.checkTest(written, t, tested)
	}
}

// testedType resolves the type in a test, whose arguments may be left out.
func (c *checker) testedType(node syntax.Node) *model.Type {
	if node.Kind() != syntax.KindIdent && node.Kind() != syntax.KindMember {
		return c.typeOf(node)
	}
	t := c.withAnyArguments(c.namedType(node, true))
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
