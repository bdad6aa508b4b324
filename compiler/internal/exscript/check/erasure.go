package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// While a program runs, a value knows its kind and its declared type, and no type arguments. All numbers look
// alike, and so do characters and strings. A test is allowed only where that is enough to answer it:
//
//	fun f(a: [Int] | String, b: [Int] | [String]) {
//	    a is [Int] // fine: any list here is one
//	    b is [Int] // refused
//	}

// checkTest reports a test that a value which is not of the tested type could pass, and returns whether it is sound.
func (c *checker) checkTest(at syntax.Node, operand, tested *model.Type) bool {
	return c.checkTestAmong(at, c.alternatives(operand), tested)
}

func (c *checker) checkTestAmong(at syntax.Node, members []*model.Type, tested *model.Type) bool {
	others := slices.DeleteFunc(slices.Clone(members), func(member *model.Type) bool { return member == nil || c.isInstance(member, tested) })
	for _, target := range c.alternatives(tested) {
		if target == nil {
			continue
		}
		if target.Kind() == model.ParamType && !isVariable(target) && !slices.Equal(others, []*model.Type{c.none}) {
			c.report(errorAt(Erased, at, "cannot test for the type parameter %s", c.show(target)).
				Because("type arguments do not exist while the program runs").Fix("take a function that makes the test"))
			return false
		}
		if isShape(target) {
			c.noteShapeTest(at, members, others, target)
			continue
		}
		for _, other := range others {
			if c.looksLike(other, target) {
				c.report(c.explainErasure(at, other, target))
				return false
			}
		}
	}
	return true
}

// looksLike reports whether a value of one type, which is not known to be of the other, can pass its test without being so.
func (c *checker) looksLike(t, tested *model.Type) bool {
	switch {
	case tested == c.failure:
		// An Error is whatever was raised, so it is told by being none of the others.
		return !c.isWide(t) && c.looksLike(tested, t)
	case c.isNumber(tested):
		return c.isNumber(t)
	case tested == c.char:
		return c.isText(t)
	case tested == c.text:
		return t == c.char
	case !isFunction(tested) && !isResult(tested) && len(tested.Args()) == 0:
		return false
	case t.Kind() == model.TupleType && tested.Kind() == model.TupleType:
		return len(t.Args()) == len(tested.Args())
	case tested.Kind() != model.NamedType:
		return t.Kind() == tested.Kind() || c.isWide(t) && !c.takesAnyParts(tested)
	case t.Kind() == model.NamedType && c.ancestor(t, tested.Symbol()) != nil:
		return true
	}
	return !c.isDetermined(t, tested)
}

// takesAnyParts reports whether every tuple or result of its form is of a type.
func (c *checker) takesAnyParts(t *model.Type) bool {
	isNarrower := func(part *model.Type) bool { return part != nil && c.underlying(part) != c.anything }
	return !isFunction(t) && !isNarrower(t.Elem()) && !slices.ContainsFunc(repr.Of(t).Args, isNarrower)
}

// isDetermined reports whether each value of type t that has the generic type of tested has its arguments too.
func (c *checker) isDetermined(t, tested *model.Type) bool {
	defer c.rollBack(c.snapshot())
	generic := tested.Symbol()
	args := c.instantiate(generic.TypeParams(), nil)
	if !c.isWide(t) && !c.fits(named(generic, args...), t) {
		return true // there are none
	}
	for index, param := range generic.TypeParams() {
		// Only the arguments of a base class tell anything, since those of a contract can be wider.
		if declaredAs(t) != model.Class || c.isWide(t) || isOpen(c.resolve(args[index])) {
			args[index] = param.Type
		}
	}
	return !isOpen(c.resolve(tested)) && c.fits(named(generic, args...), tested)
}

func (c *checker) explainErasure(at syntax.Node, t, tested *model.Type) diag.Diagnostic {
	d := errorAt(Erased, at, "cannot tell %s from %s", c.show(tested), c.show(t))
	switch {
	case c.isNumber(tested):
		d = d.Because("all numbers look alike while the program runs")
	case c.isScalar(tested):
		d = d.Because("a character is a string while the program runs")
	case c.isOpenEnded(t):
		d = errorAt(Erased, at, "cannot test a value of type %s for %s", c.show(t), c.show(tested)).
			Because("a test does not see the types within it").Fix("test for a type whose parts are `Any`, or validate the value with a schema")
	default:
		d = d.Because("a test does not see the types within them")
	}
	return d.Fix("put the values in an enum, with a case for each type")
}

// withAnyArguments gives a type whose arguments are left out the arguments Any, if each of its values has those.
func (c *checker) withAnyArguments(t *model.Type) *model.Type {
	if t.Kind() != model.NamedType || !isOpen(c.resolve(t)) || declaredAs(t) == model.TypeAlias {
		return t
	}
	generic := t.Symbol()
	isBounded := func(param *model.Symbol) bool { return len(param.Bases()) > 0 }
	widest := named(generic, slices.Repeat([]*model.Type{c.anything}, len(t.Args()))...)
	if slices.ContainsFunc(generic.TypeParams(), isBounded) || !c.wouldFit(generic.Type, widest) {
		return t
	}
	for _, arg := range t.Args() {
		c.fits(c.anything, arg)
	}
	return widest
}

// isOpenEnded reports whether a value of a type can have members that the type does not show.
func (c *checker) isOpenEnded(t *model.Type) bool {
	return c.isWide(t) || isShape(t) || declaredAs(t) == model.Class
}

// A test for a record or a contract sees the names of members, and not their types. It is sound if each type
// of the program that has those names conforms, which the module that first has both the test and the type checks.

// A nameTest is such a test.
type nameTest struct {
	at    syntax.Node
	shape *model.Type
	// others are the types that the value can have, and that are not known to conform.
	others []*model.Type
}

// noteLiteral notes that a record or a contract has values of its own.
func (c *checker) noteLiteral(t *model.Type) {
	if isShape(t) && !c.hasLiterals[t.Symbol()] {
		c.hasLiterals[t.Symbol()] = true
		c.module.literals = append(c.module.literals, t.Symbol())
	}
}

func (c *checker) noteShapeTest(at syntax.Node, members, others []*model.Type, shape *model.Type) {
	c.noteTest(at, members, shape)
	others = slices.DeleteFunc(slices.Clone(others), func(t *model.Type) bool { return t == c.none })
	if len(others) > 0 {
		c.module.nameTests = append(c.module.nameTests, nameTest{at, shape, others})
	}
}

// checkNameTests checks each pair of a test and a type that no imported module has both of.
func (c *checker) checkNameTests() {
	state := c.module
	for index := range state.nameTests {
		test := &state.nameTests[index]
		test.shape = c.resolve(test.shape)
		for position, t := range test.others {
			test.others[position] = c.resolve(t)
		}
	}
	state.leadsToNameTest = len(state.nameTests) > 0 || slices.ContainsFunc(state.imports, func(m *moduleState) bool { return m.leadsToNameTest })
	if !state.leadsToNameTest {
		return
	}
	modules := state.closure()
	importers := map[*moduleState][]int{}
	for index, imported := range state.imports {
		for _, m := range imported.closure() {
			importers[m] = append(importers[m], index)
		}
	}
	for _, tester := range modules {
		if len(tester.nameTests) == 0 {
			continue
		}
		candidates := map[syntax.Name][]*model.Symbol{}
		for _, m := range modules {
			if !slices.ContainsFunc(importers[m], func(index int) bool { return slices.Contains(importers[tester], index) }) {
				m.addTypesByMember(candidates)
			}
		}
		for _, test := range tester.nameTests {
			c.checkNameTest(test, candidates)
		}
	}
}

// addTypesByMember lists the types that values of the module can be made of, under the name of each of their members.
func (m *moduleState) addTypesByMember(types map[syntax.Name][]*model.Symbol) {
	declared := slices.DeleteFunc(slices.Clone(m.types), func(symbol *model.Symbol) bool { return isShape(symbol.Type) })
	for _, symbol := range append(declared, m.literals...) {
		types[0] = append(types[0], symbol)
		for name := range membersOfValues(symbol) {
			types[name] = append(types[name], symbol)
		}
	}
}

func (c *checker) checkNameTest(test nameTest, typesByMember map[syntax.Name][]*model.Symbol) {
	candidates := typesByMember[0]
	for m := range c.allMembers(test.shape) {
		if c.isTested(m) && len(typesByMember[m.symbol.Word]) < len(candidates) {
			candidates = typesByMember[m.symbol.Word]
		}
	}
	for _, candidate := range candidates {
		canBe := func(t *model.Type) bool {
			return c.isWide(t) || c.wouldFit(named(candidate, c.instantiate(candidate.TypeParams(), nil)...), t)
		}
		if !c.hasNamesOf(candidate.Type, test.shape) || !slices.ContainsFunc(test.others, canBe) {
			continue
		}
		if _, _, lacks := c.firstLack(candidate.Type, test.shape, true); !lacks {
			c.module.recognized = append(c.module.recognized, candidate)
			continue
		}
		d := errorAt(Erased, test.at, "cannot tell %s from %s", c.show(test.shape), c.show(candidate.Type)).
			Because("a test sees the names of members and not their types, and both have those names").
			Fix("test for a struct or a class, or validate the value with a schema").Fix("give the members the same types, or other names")
		if test.at.Tree == c.tree {
			d = d.See(candidate.Span(), "the other type")
		} else {
			d = d.See(d.Span, "the test")
			d.Span = c.tree.Span(c.tree.Root().Token())
			if candidate.File == c.file {
				d.Span = candidate.Span()
			}
		}
		c.report(d)
		return
	}
}

// isTested reports whether a test for a shape looks for one of its members.
func (c *checker) isTested(m member) bool {
	isOptional := m.symbol.Kind == model.Field && c.mayBeNone(c.memberType(m, nil))
	return !isOptional && !m.symbol.Is(model.Static) && m.symbol.Kind != model.Constructor
}

// hasNamesOf reports whether a value of a type can pass the test for a shape.
// That also looks whether a method is a function, and whether a field of fixed strings has one of them.
func (c *checker) hasNamesOf(t, shape *model.Type) bool {
	for wanted := range c.allMembers(shape) {
		if !c.isTested(wanted) {
			continue
		}
		found := c.findMember(t, wanted.symbol.Word)
		if found.symbol == nil || found.symbol.Is(model.Static) || found.symbol.Kind == model.Case {
			return false
		}
		strings, own := c.memberType(wanted, nil), c.memberType(found, nil)
		mayBeFunction := func(t *model.Type) bool { return t == nil || isFunction(t) || c.isWide(t) }
		if wanted.symbol.Kind == model.Method && !slices.ContainsFunc(c.alternatives(own), mayBeFunction) {
			return false
		}
		if c.isFixedStrings(strings) && c.isFixedStrings(own) && !c.overlaps(strings, own) {
			return false
		}
	}
	return true
}

func (c *checker) isFixedStrings(t *model.Type) bool {
	return !slices.ContainsFunc(c.alternatives(t), func(t *model.Type) bool { return !isLiteral(t) })
}
