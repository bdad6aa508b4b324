package check

import (
	"slices"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
)

const (
	// maxSteps bounds one comparison of two types.
	maxSteps = 2_000_000
	// maxUnfolding is how often one pair of generic types is unfolded with ever new arguments, as in
	// `struct A<T> { next: A<[T]>? }`. Beyond that they are taken to fit.
	maxUnfolding = 64
)

// An assumption is a pair of types that is taken to fit while its parts are compared, which is
// what lets recursive types be compared at all. It stays if they do fit.
type assumption struct{ from, to *model.Type }

// fits reports whether a value of one type can be used as the other, and solves variables to make it so.
func (c *checker) fits(from, to *model.Type) bool {
	if from == to {
		return true
	}
	steps, mark := c.steps, len(c.assumptions)
	c.steps = 0
	fit := c.attempt(from, to)
	c.steps = steps
	// Only what holds of plain types is worth remembering.
	kept := c.assumptions[:mark]
	for _, key := range c.assumptions[mark:] {
		list := c.assumed[key]
		if last := list[len(list)-1]; len(list) == 1 && size(last.from)+size(last.to) == 2 && key[0] != nil && key[1] != nil {
			kept = append(kept, key)
		} else {
			c.assumed[key] = list[:len(list)-1]
		}
	}
	c.assumptions = kept
	return fit
}

// wouldFit is like fits, and changes nothing.
func (c *checker) wouldFit(from, to *model.Type) bool {
	defer c.rollBack(c.snapshot())
	return c.fits(from, to)
}

func (c *checker) attempt(from, to *model.Type) bool {
	before := c.snapshot()
	if c.assignable(from, to) {
		return true
	}
	c.rollBack(before)
	return false
}

// assume reports whether a pair is already taken to fit, and from now on takes it so.
func (c *checker) assume(from, to *model.Type) bool {
	key := [2]*model.Symbol{from.Symbol(), to.Symbol()}
	list := c.assumed[key]
	if key[0] != nil && key[1] != nil && len(list) >= maxUnfolding ||
		slices.ContainsFunc(list, func(a assumption) bool { return repr.Equal(a.from, from) && repr.Equal(a.to, to) }) {
		return true
	}
	if c.assumed == nil {
		c.assumed = map[[2]*model.Symbol][]assumption{}
	}
	c.assumed[key], c.assumptions = append(list, assumption{from, to}), append(c.assumptions, key)
	return false
}

func (c *checker) assignable(from, to *model.Type) bool {
	if isVariable(to) && c.variables[indexOf(to)].solved && c.variables[indexOf(to)].widens {
		return c.widen(to, from)
	}
	from, to = c.shallow(from), c.shallow(to)
	c.steps++
	switch {
	case from == to || from == c.never:
		return true
	case from == nil || to == nil:
		c.giveUp(from)
		c.giveUp(to)
		return true
	case c.steps > maxSteps || max(size(from), size(to)) > maxTypeSize:
		c.overLimit = true
		return false
	case to == c.anything:
		return !is(c.under(from), c.future)
	case isVariable(to) && from == c.none:
		return c.solve(to, c.optionalOf(c.fresh()))
	case isVariable(to):
		return c.solve(to, from)
	case isVariable(from):
		return c.solve(from, to) || isChoice(to)
	case declaredAs(from) == model.TypeAlias || declaredAs(to) == model.TypeAlias:
		return repr.Equal(from, to) || c.assume(from, to) || c.assignable(c.under(from), c.under(to))
	case from.Kind() == model.OptionalType && to.Kind() == model.OptionalType:
		return c.assignable(c.present(from), to)
	case to.Kind() == model.ResultType && from.Kind() == model.ResultType:
		return c.assignable(from.Elem(), to.Elem()) && c.raisable(from.Failure(), to.Failure())
	case from.Kind() == model.OptionalType:
		return c.assignable(from.Elem(), to) && c.assignable(c.none, to)
	case from.Kind() == model.UnionType:
		return repr.Equal(from, to) || !slices.ContainsFunc(from.Args(), func(member *model.Type) bool { return !c.assignable(member, to) })
	case from.Kind() == model.ParamType && slices.ContainsFunc(from.Symbol().Bases(), func(bound *model.Type) bool { return !isShape(bound) && c.attempt(bound, to) }):
		return true
	}
	return c.assignableTo(from, to)
}

// assignableTo goes by the target, for a value that has one type and not a choice of them.
func (c *checker) assignableTo(from, to *model.Type) bool {
	switch to.Kind() {
	case model.ResultType:
		return c.assignable(from, to.Elem())
	case model.OptionalType:
		return from == c.none || c.assignable(from, to.Elem())
	case model.UnionType:
		// The value's own type comes first, and a variable takes only what no other member does.
		return slices.ContainsFunc(to.Args(), func(member *model.Type) bool { return is(member, from.Symbol()) && c.attempt(from, member) }) ||
			slices.ContainsFunc(to.Args(), func(member *model.Type) bool { return !isVariable(member) && c.attempt(from, member) }) ||
			slices.ContainsFunc(to.Args(), func(member *model.Type) bool { return isVariable(member) && c.attempt(from, member) })
	case model.TupleType:
		return from.Kind() == model.TupleType && slices.EqualFunc(from.Args(), to.Args(), c.assignable)
	case model.FunctionType:
		return from.Kind() == model.FunctionType && c.callableAs(from, to)
	case model.NamedType:
		return c.assignableToNamed(from, to)
	}
	return isLiteral(to) && literalText(from) == literalText(to)
}

func (c *checker) assignableToNamed(from, to *model.Type) bool {
	switch {
	case is(from, to.Symbol()):
		return c.argumentsFit(from, to)
	case to == c.float:
		return from == c.integer
	case to == c.text:
		return isLiteral(from) || from == c.failure
	case isShape(to):
		return c.conforms(from, to)
	case declaredAs(to) == model.Class || declaredAs(to) == model.Schema:
		base := c.ancestor(from, to.Symbol())
		return base != nil && c.argumentsFit(base, to)
	}
	return c.isPlainStruct(to) && c.isMadeOfFields(from) && declaredAs(from) != model.Class && c.conforms(from, to)
}

// isPlainStruct reports whether a type is nothing but some public fields, so that any value with those makes one.
func (c *checker) isPlainStruct(t *model.Type) bool {
	if declaredAs(t) != model.Struct || c.isOpaque(t) {
		return false
	}
	info := infoOf(t.Symbol())
	return len(info.fields) > 0 && len(info.ancestors) == 0 &&
		!slices.ContainsFunc(info.ordered, func(m *model.Symbol) bool { return m.Kind != model.Field || m.Visibility != model.Public })
}

// widen fits a further argument to a variable, as the second one in `pick(1, none)`.
func (c *checker) widen(variable, from *model.Type) bool {
	solution := c.variables[indexOf(variable)].solution
	if c.attempt(from, solution) {
		return true
	}
	if c.shallow(from) == c.none {
		return c.solve(variable, c.optionalOf(solution))
	}
	return c.attempt(solution, from) && c.solve(variable, from)
}

// argumentsFit compares two instances of one generic type.
func (c *checker) argumentsFit(from, to *model.Type) bool {
	both := func(a, b *model.Type) bool { return c.assignable(a, b) && c.assignable(b, a) }
	either := func(a, b *model.Type) bool { return c.attempt(a, b) || c.attempt(b, a) }
	switch {
	case repr.Equal(from, to):
		return true
	case c.isOpaque(to):
		return slices.EqualFunc(from.Args(), to.Args(), c.assignable)
	case declaredAs(to) == model.Class:
		// Its values are shared, so what one holder stores another reads.
		return slices.EqualFunc(from.Args(), to.Args(), both)
	case !slices.EqualFunc(from.Args(), to.Args(), either):
		return false
	case declaredAs(to) == model.Interface:
		return c.conforms(from, to)
	case c.assume(from, to):
		return true
	}
	info := infoOf(to.Symbol())
	for _, holder := range slices.Concat(info.fields, info.cases) {
		held := []*model.Type{c.symbolType(holder)}
		if holder.Kind == model.Case {
			held = payloadOf(holder)
		}
		for _, t := range held {
			if !c.assignable(c.within(from, t), c.within(to, t)) {
				return false
			}
		}
	}
	return true
}

// callableAs compares functions. One may ignore arguments, and its result may be ignored if that loses nothing.
func (c *checker) callableAs(from, to *model.Type) bool {
	if requiredArguments(from) > len(to.Params()) || to.IsVariadic() && !from.IsVariadic() {
		return false
	}
	for index, given := range to.Params() {
		if to.IsVariadic() && index == len(to.Params())-1 {
			given = c.element(given)
		}
		if param, takes := c.parameterAt(from, index); takes && !c.assignable(given, param) {
			return false
		}
	}
	if c.under(to.Result()) == c.void {
		result := c.under(from.Result())
		return result.Kind() != model.ResultType && !is(result, c.future)
	}
	return c.assignable(from.Result(), to.Result())
}

// raisable reports whether an error can be raised where another type of error is declared.
// A plain `!` takes a message or any value with a name of its own.
func (c *checker) raisable(from, to *model.Type) bool {
	if c.under(to) != c.failure || isVariable(c.under(from)) {
		return c.assignable(from, to)
	}
	return !slices.ContainsFunc(c.alternatives(from), func(t *model.Type) bool {
		return t != nil && t != c.never && !c.isText(t) && (t.Kind() != model.NamedType && t.Kind() != model.ParamType || c.isOpaque(t))
	})
}
