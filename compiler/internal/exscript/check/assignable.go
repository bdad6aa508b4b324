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

// fits reports whether each value of one type is one of the other as it stands, and solves variables to make it so.
// See also [checker.converts].
func (c *checker) fits(from, to *model.Type) bool {
	if from == to {
		return true
	}
	steps := c.steps
	mark := len(c.assumptions)
	c.steps = 0
	fit := c.attempt(from, to)
	c.steps = steps
	// Only what holds of plain types is worth remembering.
	kept := c.assumptions[:mark]
	for _, key := range c.assumptions[mark:] {
		list := c.assumed[key]
		last := list[len(list)-1]
		isPlain := size(last.from) == 1 && size(last.to) == 1 && key[0] != nil && key[1] != nil
		if len(list) == 1 && isPlain {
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
	isThisPair := func(a assumption) bool { return repr.Equal(a.from, from) && repr.Equal(a.to, to) }
	unfoldsForever := key[0] != nil && key[1] != nil && len(list) >= maxUnfolding
	if unfoldsForever || slices.ContainsFunc(list, isThisPair) {
		return true
	}
	if c.assumed == nil {
		c.assumed = map[[2]*model.Symbol][]assumption{}
	}
	c.assumed[key] = append(list, assumption{from, to})
	c.assumptions = append(c.assumptions, key)
	return false
}

func (c *checker) assignable(from, to *model.Type) bool {
	if isVariable(to) && c.variables[indexOf(to)].solved && c.variables[indexOf(to)].widens {
		return c.widen(to, from)
	}
	from, to = c.followVariable(from), c.followVariable(to)
	c.steps++
	switch {
	case from == to || from == c.never:
		return true
	case from == nil || to == nil:
		c.markUnknown(from)
		c.markUnknown(to)
		return true
	case c.steps > maxSteps || max(size(from), size(to)) > maxTypeSize:
		c.overLimit = true
		return false
	case to == c.anything:
		return !is(c.underlying(from), c.future)
	case isVariable(to) && from == c.none:
		return c.solve(to, c.optionalOf(c.fresh()))
	case isVariable(to):
		return c.solve(to, from)
	case isVariable(from):
		return c.solve(from, to) || containsType(c.alternatives(to), from)
	case declaredAs(from) == model.TypeAlias || declaredAs(to) == model.TypeAlias:
		return isSame(from, to) || c.assume(from, to) || c.assignable(c.underlying(from), c.underlying(to))
	case from.Kind() == model.OptionalType && to.Kind() == model.OptionalType:
		return c.alternativeFits(c.present(from), to)
	case to.Kind() == model.ResultType && from.Kind() == model.ResultType:
		return c.assignable(from.Elem(), to.Elem()) && c.raisable(from.Failure(), to.Failure())
	case from.Kind() == model.OptionalType:
		return c.alternativeFits(from.Elem(), to) && c.assignable(c.none, to)
	case from.Kind() == model.UnionType:
		return isSame(from, to) || !slices.ContainsFunc(from.Args(), func(member *model.Type) bool { return !c.alternativeFits(member, to) })
	case from.Kind() == model.ParamType && c.boundFits(from, to):
		return true
	}
	return c.assignableTo(from, to)
}

// alternativeFits is like assignable for a member of a union. There a Void is known to be `()`.
func (c *checker) alternativeFits(member, to *model.Type) bool {
	return member == c.void && slices.Contains(c.alternatives(to), c.void) || c.assignable(member, to)
}

// assignableTo goes by the target, for a value that has one type and not a choice of them.
func (c *checker) assignableTo(from, to *model.Type) bool {
	if from == c.void && slices.Contains(c.alternatives(to), c.void) {
		return false // it can be the ignored result of any function, until it is converted
	}
	switch to.Kind() {
	case model.OptionalType:
		return from == c.none || c.assignable(from, to.Elem())
	case model.UnionType:
		return c.assignableToUnion(from, to)
	case model.TupleType:
		return from.Kind() == model.TupleType && slices.EqualFunc(from.Args(), to.Args(), c.assignable)
	case model.FunctionType:
		return from.Kind() == model.FunctionType && c.callableAs(from, to)
	case model.NamedType:
		return c.assignableToNamed(from, to)
	}
	return isLiteral(to) && literalText(from) == literalText(to)
}

// boundFits reports whether a type parameter fits a type because a class or a union that bounds it does.
func (c *checker) boundFits(param, to *model.Type) bool {
	return slices.ContainsFunc(param.Symbol().Bases(), func(bound *model.Type) bool { return !isShape(bound) && c.attempt(bound, to) })
}

// assignableToUnion tries the value's own type first. An inference variable takes only what no other member does:
//
//	fun show<T>(value: T | String) { }
//	show("a") // "a" is the String, and says nothing about T
//	show(1)   // T is Int
func (c *checker) assignableToUnion(from, union *model.Type) bool {
	isOwn := func(member *model.Type) bool { return is(member, from.Symbol()) }
	isDecided := func(member *model.Type) bool { return !isVariable(member) }
	for _, isCandidate := range [...]func(*model.Type) bool{isOwn, isDecided, isVariable} {
		for _, member := range union.Args() {
			if isCandidate(member) && c.attempt(from, member) {
				return true
			}
		}
	}
	return false
}

func (c *checker) assignableToNamed(from, to *model.Type) bool {
	switch {
	case is(from, to.Symbol()):
		return c.argumentsFit(from, to)
	case to == c.float:
		return from == c.integer
	case to == c.text:
		return isLiteral(from)
	case isShape(to):
		return from != c.failure && c.conforms(from, to)
	case declaredAs(to) == model.Class || declaredAs(to) == model.Schema:
		base := c.ancestor(from, to.Symbol())
		return base != nil && c.argumentsFit(base, to)
	}
	return false
}

// widen fits a further argument to a variable that an earlier argument has solved:
//
//	fun pick<T>(a: T, b: T) -> T { a }
//	pick(1, none) // T is Int, and then Int?
//	pick(1, 2.5)  // T is Int, and then Float
func (c *checker) widen(variable, from *model.Type) bool {
	solution := c.variables[indexOf(variable)].solution
	if c.attempt(from, solution) {
		return true
	}
	c.widenings++
	if c.followVariable(from) == c.none {
		return c.solve(variable, c.optionalOf(solution))
	}
	return c.attempt(solution, from) && c.solve(variable, from)
}

// argumentsFit compares two instances of one generic type.
func (c *checker) argumentsFit(from, to *model.Type) bool {
	both := func(a, b *model.Type) bool { return c.assignable(a, b) && c.assignable(b, a) }
	either := func(a, b *model.Type) bool { return c.attempt(a, b) || c.attempt(b, a) }
	switch {
	case isSame(from, to):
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
			c.noteView(holder, holder, c.within(from, t), c.within(to, t))
		}
	}
	return true
}

// callableAs compares functions. One may ignore arguments, and its result may be ignored if that loses nothing:
//
//	fun each(visit: fun(Int, Int)) { }
//	each(double) // fine for fun(Int) -> Int
//	each(parse)  // refused for fun(Int) -> Int!, whose error would go unseen
func (c *checker) callableAs(from, to *model.Type) bool {
	if c.parameterObjection(from, to) != "" {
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
	if c.underlying(to.Result()) == c.void {
		return c.mustBeSeen(from.Result()) == nil
	}
	return c.assignable(from.Result(), to.Result())
}

// parameterObjection says why one function cannot be called as another whatever the types of its parameters, or is empty.
// A function can be given more arguments than its type shows, so it may not hide a parameter that would take them:
//
//	fun shout(text: String, suffix: String = "!") -> String { text + suffix }
//	let f: fun(String) -> String = shout // refused: words.map(f) would give it the index as suffix
func (c *checker) parameterObjection(from, to *model.Type) string {
	own, shown := parametersOf(from), parametersOf(to)
	count := len(from.Params())
	switch {
	case to.IsVariadic() && (!from.IsVariadic() || count != len(to.Params())):
		return "does not take the rest of the arguments from the same place"
	case requiredArguments(from) > len(to.Params()):
		return "needs more arguments"
	case from.IsVariadic() && !to.IsVariadic() && c.underlying(c.element(from.Params()[count-1])) != c.anything,
		count > len(to.Params()) && (!from.IsVariadic() || count-1 > len(to.Params())):
		return "has further parameters, which stray arguments would reach"
	}
	for index, param := range shown[:min(len(shown), count)] {
		if hasDefault(param) && (own == nil || !hasDefault(own[index])) {
			return "has no default for `" + param.Name + "`"
		}
	}
	return ""
}

// isSame reports whether two types are equal, with the same defaults in the functions among them.
func isSame(a, b *model.Type) bool {
	return repr.Equal(a, b) && (a == b || !showsDefaults(a) && !showsDefaults(b))
}

// showsDefaults reports whether a type is or holds that of a declared function with a default.
func showsDefaults(t *model.Type) bool {
	if t == nil || t.Kind() == model.ParamType {
		return false
	}
	parts := repr.Of(t)
	return isFunction(t) && slices.ContainsFunc(parametersOf(t), hasDefault) || showsDefaults(parts.Elem) || slices.ContainsFunc(parts.Args, showsDefaults)
}

// raisable reports whether an error can be raised where another type of error is declared.
// A plain `!` takes a message or any value with a name of its own.
func (c *checker) raisable(from, to *model.Type) bool {
	if c.underlying(to) != c.failure || isVariable(c.underlying(from)) {
		return c.assignable(from, to)
	}
	return !slices.ContainsFunc(c.alternatives(from), func(t *model.Type) bool {
		hasOwnName := (t.Kind() == model.NamedType || t.Kind() == model.ParamType) && !c.isOpaque(t)
		return t != nil && t != c.never && !c.isText(t) && !hasOwnName
	})
}
