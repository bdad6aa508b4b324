package check

import (
	"slices"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
)

// The bits of a type's Detail.
const (
	holdsVariable uint8 = 1 << iota // it is or contains an inference variable
	holdsParam                      // it is or contains a type parameter
	variableType                    // Count is the variable's index
	comparedType                    // see [comparedString]
)

// maxTypeSize bounds the parts of an inferred type, which can double with each line of a program.
// A type that has parts keeps their number in Count.
const maxTypeSize = 50_000

func primitive(name string) *model.Type { return repr.NewPrimitive(name, 0) }

// compose finishes a type that is built from others.
func compose(t repr.Type) *model.Type {
	t.Detail = 0
	t.Count = 0
	t.Alias = t.Kind == model.NamedType && t.Symbol.Kind == model.TypeAlias
	include := func(part *model.Type) {
		if part != nil {
			t.Detail |= repr.Of(part).Detail & (holdsVariable | holdsParam)
			t.Count = min(t.Count+size(part), maxTypeSize+1)
		}
	}
	include(t.Elem)
	for _, arg := range t.Args {
		include(arg)
	}
	return repr.NewType(t)
}

func size(t *model.Type) uint32 {
	if t == nil || isVariable(t) {
		return 1
	}
	return repr.Of(t).Count + 1
}

func named(symbol *model.Symbol, args ...*model.Type) *model.Type {
	if len(args) == 0 && symbol.Kind != model.TypeAlias && symbol.Type != nil {
		return symbol.Type
	}
	return compose(repr.Type{Kind: model.NamedType, Symbol: symbol, Args: args})
}

func resultOf(value, failure *model.Type) *model.Type {
	return compose(repr.Type{Kind: model.ResultType, Elem: value, Args: []*model.Type{failure}})
}

func (u *universe) tupleOf(items []*model.Type) *model.Type {
	if len(items) == 0 {
		return u.void
	}
	return compose(repr.Type{Kind: model.TupleType, Args: items})
}

func (u *universe) optionalOf(t *model.Type) *model.Type {
	switch {
	case t == nil || t.Kind() == model.OptionalType || t == u.none || t == u.anything:
		return t
	case t == u.never:
		return u.none
	}
	return compose(repr.Type{Kind: model.OptionalType, Elem: t})
}

// A typeKey is the same for equal types, and for few others.
type typeKey struct {
	text   string
	symbol *model.Symbol
	count  uint32
}

// unionOf returns the type of the values of all the given types. It holds `none` as an optional.
func (u *universe) unionOf(types ...*model.Type) *model.Type {
	if len(types) == 1 && !isChoice(types[0]) {
		return types[0]
	}
	var members []*model.Type
	seen := map[typeKey][]*model.Type{}
	optional := false
	for _, t := range types {
		if t.Kind() == model.OptionalType {
			t = t.Elem()
			optional = true
		}
		parts := []*model.Type{t}
		if t.Kind() == model.UnionType {
			parts = t.Args()
		}
		for _, part := range parts {
			if part == nil || part == u.anything {
				return part
			}
			key := typeKey{literalText(part), part.Symbol(), repr.Of(part).Count}
			if part == u.none {
				optional = true
			} else if part != u.never && !containsType(seen[key], part) {
				members, seen[key] = append(members, part), append(seen[key], part)
			}
		}
	}
	union := u.never
	if len(members) == 1 {
		union = members[0]
	} else if len(members) > 1 {
		union = compose(repr.Type{Kind: model.UnionType, Args: members})
	}
	if optional {
		return u.optionalOf(union)
	}
	return union
}

// declaredAs returns the kind of declaration that a named type has, and 0 for any other type.
func declaredAs(t *model.Type) model.SymbolKind {
	if t.Kind() != model.NamedType {
		return 0
	}
	return t.Symbol().Kind
}

func is(t *model.Type, symbol *model.Symbol) bool {
	return t.Kind() == model.NamedType && t.Symbol() == symbol
}

// isRecord reports whether t is a struct that has no name.
func isRecord(t *model.Type) bool { return declaredAs(t) == model.Struct && t.Symbol().Name == "" }

// isShape reports whether any type with the right members is a t.
func isShape(t *model.Type) bool { return declaredAs(t) == model.Interface || isRecord(t) }

func isVariable(t *model.Type) bool { return t != nil && repr.Of(t).Detail&variableType != 0 }

func isOpen(t *model.Type) bool { return t != nil && repr.Of(t).Detail&holdsVariable != 0 }

func isLiteral(t *model.Type) bool { return t.Kind() == model.LiteralType }

// literalText returns the quoted string of a literal type, and is empty for any other type.
func literalText(t *model.Type) string {
	if !isLiteral(t) {
		return ""
	}
	return *repr.Of(t).Text
}

// indexOf returns the index of an inference variable.
func indexOf(variable *model.Type) int { return int(repr.Of(variable).Count) }

func containsType(types []*model.Type, t *model.Type) bool {
	return slices.ContainsFunc(types, func(other *model.Type) bool { return repr.Equal(t, other) })
}

func isChoice(t *model.Type) bool {
	return t.Kind() == model.OptionalType || t.Kind() == model.UnionType
}

// rewrite replaces each parameter and variable of t, in the parts that have any of the bits.
func (u *universe) rewrite(t *model.Type, bits uint8, replace func(*model.Type) *model.Type) *model.Type {
	switch {
	case t == nil || repr.Of(t).Detail&bits == 0:
		return t
	case t.Kind() == model.ParamType:
		return replace(t)
	case repr.Of(t).Count > maxTypeSize:
		return nil
	}
	changed := *repr.Of(t)
	copied := false
	changed.Elem = u.rewrite(repr.Of(t).Elem, bits, replace)
	for index, arg := range repr.Of(t).Args {
		if other := u.rewrite(arg, bits, replace); other != arg {
			if !copied {
				changed.Args = slices.Clone(repr.Of(t).Args)
				copied = true
			}
			changed.Args[index] = other
		}
	}
	switch {
	case !copied && changed.Elem == repr.Of(t).Elem:
		return t
	case t.Kind() == model.OptionalType:
		return u.optionalOf(changed.Elem)
	case t.Kind() == model.UnionType && slices.Contains(changed.Args, u.void) && !slices.Contains(t.Args(), u.void):
		// Generic code does not convert a Void to `()`, so it can still be the ignored result of any function.
		return u.anything
	case t.Kind() == model.UnionType:
		return u.unionOf(changed.Args...)
	}
	return compose(changed)
}

// substitute replaces type parameters with their arguments.
func (u *universe) substitute(t *model.Type, params []*model.Symbol, args []*model.Type) *model.Type {
	if len(params) == 0 {
		return t
	}
	return u.rewrite(t, holdsParam, func(param *model.Type) *model.Type {
		if index := slices.Index(params, param.Symbol()); index >= 0 {
			return args[index]
		}
		return param
	})
}

// within returns a type from the declaration of owner, for owner's arguments.
func (u *universe) within(owner, t *model.Type) *model.Type {
	return u.substitute(t, owner.Symbol().TypeParams(), owner.Args())
}

// underlying returns what a type stands for, through aliases and solved variables.
func (c *checker) underlying(t *model.Type) *model.Type {
	for t = c.followVariable(t); declaredAs(t) == model.TypeAlias; {
		t = c.followVariable(t.Underlying())
	}
	return t
}

// alternatives returns the members of a union or an optional, `none` among them. Any other type is its only one.
// Callers must not change them.
func (c *checker) alternatives(t *model.Type) []*model.Type {
	t = c.underlying(t)
	switch {
	case !isChoice(t):
		return []*model.Type{t}
	case repr.Of(t).Count < largeChoice || isOpen(t) || c.declaring:
		return c.flatten(t)
	case c.flattened[t] == nil:
		c.flattened[t] = slices.Clip(c.flatten(t))
	}
	return c.flattened[t]
}

// largeChoice is the size from which a type's alternatives are remembered: a match asks for them at each arm.
const largeChoice = 16

func (c *checker) flatten(t *model.Type) []*model.Type {
	var found, aliases []*model.Type
	var visit func(*model.Type)
	visit = func(t *model.Type) {
		if declaredAs(t) == model.TypeAlias {
			if containsType(aliases, t) {
				return
			}
			aliases = append(aliases, t)
		}
		t = c.underlying(t)
		switch t.Kind() {
		case model.OptionalType:
			visit(t.Elem())
			found = append(found, c.none)
		case model.UnionType:
			for _, member := range t.Args() {
				visit(member)
			}
		default:
			found = append(found, t)
		}
	}
	visit(t)
	if len(aliases) == 0 && !isOpen(t) {
		return found
	}
	// Aliases can repeat each other's members.
	flat := c.unionOf(found...)
	found = nil
	if flat.Kind() == model.OptionalType {
		flat = flat.Elem()
		found = []*model.Type{c.none}
	}
	if flat.Kind() == model.UnionType {
		return slices.Concat(flat.Args(), found)
	}
	return append([]*model.Type{flat}, found...)
}

// mayBeNone reports whether `none` is among a type's alternatives.
func (c *checker) mayBeNone(t *model.Type) bool {
	t = c.underlying(t)
	if t.Kind() == model.UnionType {
		return slices.Contains(c.alternatives(t), c.none)
	}
	return t == c.none || t.Kind() == model.OptionalType
}

// present returns a type without its `none`.
func (c *checker) present(t *model.Type) *model.Type {
	if !c.mayBeNone(t) {
		return t
	}
	t = c.underlying(t)
	if t.Kind() == model.OptionalType && !c.mayBeNone(t.Elem()) {
		return t.Elem()
	}
	return c.unionOf(slices.DeleteFunc(slices.Clone(c.alternatives(t)), func(member *model.Type) bool { return member == c.none })...)
}

// expected returns the first alternative of a goal's type that passes a test, looking into a result too.
func (c *checker) expected(want *model.Type, test func(*model.Type) bool) *model.Type {
	want = c.underlying(want)
	if want == nil || test(want) {
		return want
	}
	if want.Kind() == model.ResultType {
		want = c.underlying(want.Elem())
		if want == nil || test(want) {
			return want
		}
	}
	if isChoice(want) {
		for _, member := range c.alternatives(want) {
			if member != nil && test(member) {
				return member
			}
		}
	}
	return nil
}
