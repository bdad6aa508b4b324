package check

import (
	"maps"
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A test for a contract or a record looks at the names of a value's members while the program runs.
// So a type can rely on a contract that no code ever gives it to:
//
//	contract Speaker { fun speak() -> String }
//	struct Cat { fun speak() -> String { "meow" } }
//	fun say(value: Any) -> String { if value is Speaker { value.speak() } else { "" } }

// A shapeTest is such a test, on a value that can have any type.
type shapeTest struct {
	// required are the members that a value must have to pass, and optional the others, which it may replace.
	required, optional []*model.Symbol
}

// noteTest records what a test for a shape relies on, given the types that its operand can have.
func (c *checker) noteTest(written syntax.Node, operand []*model.Type, shape *model.Type) {
	var test shapeTest
	for m := range c.allMembers(shape) {
		switch {
		case m.symbol.Is(model.Static) || m.symbol.Kind == model.Constructor:
		case m.symbol.Kind == model.Field && !c.canOmit(m), m.symbol.Is(model.Abstract):
			test.required = append(test.required, m.symbol)
			c.imply(written, m.symbol, model.Mention)
		default:
			test.optional = append(test.optional, m.symbol)
		}
	}
	if slices.ContainsFunc(operand, c.isOpenEnded) {
		c.module.tests = append(c.module.tests, test)
	}
}

// noteImports records the modules whose types and tests can meet those of this one.
func (c *checker) noteImports() {
	state := c.module
	if c.prelude != nil {
		state.imports = append(state.imports, c.prelude)
	}
	for _, imported := range c.unit.Imports {
		state.imports = append(state.imports, stateOf(imported))
	}
}

// closure returns the module, and then each that it imports however indirectly.
func (m *moduleState) closure() []*moduleState {
	all := []*moduleState{m}
	seen := map[*moduleState]bool{m: true}
	for index := 0; index < len(all); index++ {
		for _, imported := range all[index].imports {
			if !seen[imported] {
				seen[imported] = true
				all = append(all, imported)
			}
		}
	}
	return all
}

// testedConformances returns the members that pass a test in the place of others. The type and the test can each be
// in the module or in any that it leads to, since the module can hand a value from one to the other.
func (m *moduleState) testedConformances() []model.Conformance {
	if !m.leadsToTest {
		return nil
	}
	var tests []shapeTest
	var types []*model.Symbol
	for _, reached := range m.closure() {
		tests = append(tests, reached.tests...)
		types = append(types, reached.types...)
	}
	var found []model.Conformance
	for _, candidate := range types {
		if candidate.Kind == model.Interface {
			continue
		}
		members := membersOfValues(candidate)
		for _, test := range tests {
			found = append(found, test.conformances(members)...)
		}
	}
	return found
}

// membersOfValues returns, by their names, the members that a test can find in a value of a type.
func membersOfValues(owner *model.Symbol) map[syntax.Name]*model.Symbol {
	members := map[syntax.Name]*model.Symbol{}
	for _, ancestor := range slices.Backward(infoOf(owner).ancestors) {
		maps.Copy(members, infoOf(ancestor.Symbol()).members)
	}
	maps.Copy(members, infoOf(owner).members)
	maps.DeleteFunc(members, func(_ syntax.Name, m *model.Symbol) bool { return m.Is(model.Static) || m.Kind == model.Case })
	return members
}

// conformances returns which of a value's members stands for which, if the value passes the test.
func (t shapeTest) conformances(members map[syntax.Name]*model.Symbol) []model.Conformance {
	isLacking := func(wanted *model.Symbol) bool {
		own := members[wanted.Word]
		return own == nil || wanted.Kind == model.Method && own.Type.Underlying().Kind() != model.FunctionType
	}
	if slices.ContainsFunc(t.required, isLacking) {
		return nil
	}
	var found []model.Conformance
	for _, wanted := range slices.Concat(t.required, t.optional) {
		if own := members[wanted.Word]; own != nil && own != wanted {
			found = append(found, model.Conformance{Symbol: own, Base: wanted})
		}
	}
	return found
}

// noteValidation records which fields of a value a schema's `validate` takes for which of its own, at any depth:
//
//	Signup.validate({ home: { city: "Oslo" } }) // `home` and `city` have to keep the names that Signup looks for
func (c *checker) noteValidation(value syntax.Node, wanted *model.Type) {
	c.matchFields(c.record.TypeOf(value), wanted, map[[2]*model.Type]bool{})
	// The elements of a collection that is written here have the type Any, so only their code tells what they are.
	for _, to := range c.alternatives(wanted) {
		for item := range value.Unparen().Items().Children() {
			element := argumentValue(item)
			switch {
			case !element.Exists():
			case c.isMadeOfFields(to) && item.Name().Kind() == syntax.KindIdent:
				if field := c.findMember(to, item.Name().Word()); field.symbol != nil {
					c.noteValidation(element, c.memberType(field, nil))
				}
			case len(to.Args()) > 0:
				c.noteValidation(element, to.Args()[len(to.Args())-1])
			}
		}
	}
}

// matchFields records that the fields of one type stand for those of another that have their names.
func (c *checker) matchFields(given, wanted *model.Type, seen map[[2]*model.Type]bool) {
	const maxPairs = 1000 // a generic type can unfold without end
	if len(seen) > maxPairs {
		return
	}
	for _, from := range c.alternatives(given) {
		for _, to := range c.alternatives(wanted) {
			pair := [2]*model.Type{from, to}
			if from == to || from.Kind() != model.NamedType || to.Kind() != model.NamedType || seen[pair] {
				continue
			}
			seen[pair] = true
			switch {
			case from.Symbol() == to.Symbol():
				for index, element := range from.Args() {
					c.matchFields(element, to.Args()[index], seen)
				}
			case c.isMadeOfFields(from) && c.isMadeOfFields(to):
				for _, field := range c.fieldsOf(to) {
					if found := c.findMember(from, field.symbol.Word); found.symbol != nil {
						c.conforming = append(c.conforming, model.Conformance{Symbol: found.symbol, Base: field.symbol})
						c.matchFields(c.memberType(found, nil), c.memberType(field, nil), seen)
					}
				}
			}
		}
	}
}
