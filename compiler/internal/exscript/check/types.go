package check

import (
	"slices"

	"ex/compiler/model"
)

// The bits of a type's Detail.
const (
	holdsVariable uint8 = 1 << iota // it is or contains an inference variable
	holdsParam                      // it is or contains a type parameter
	variableType                    // Length is the variable's index
	literalType                     // Name is the one string that it holds, quoted
)

// maxTypeSize bounds the parts of an inferred type, which can double with each line of a program.
// A type that has parts keeps their number in Length.
const maxTypeSize = 50_000

func primitive(name string) *model.Type { return &model.Type{Kind: model.PrimitiveType, Name: name} }

// compose finishes a type that is built from others.
func compose(t model.Type) *model.Type {
	t.Detail, t.Length = 0, 0
	include := func(part *model.Type) {
		if part != nil {
			t.Detail |= part.Detail & (holdsVariable | holdsParam)
			t.Length = min(t.Length+size(part), maxTypeSize+1)
		}
	}
	include(t.Elem)
	for _, arg := range t.Args {
		include(arg)
	}
	return &t
}

func size(t *model.Type) uint32 {
	if t == nil || isVariable(t) {
		return 1
	}
	return t.Length + 1
}

func named(symbol *model.Symbol, args ...*model.Type) *model.Type {
	if len(args) == 0 && symbol.Kind != model.TypeAlias && symbol.Type != nil {
		return symbol.Type
	}
	return compose(model.Type{Kind: model.NamedType, Symbol: symbol, Args: args})
}

func resultOf(value, failure *model.Type) *model.Type {
	return compose(model.Type{Kind: model.ResultType, Elem: value, Args: []*model.Type{failure}})
}

func (u *universe) tupleOf(items []*model.Type) *model.Type {
	if len(items) == 0 {
		return u.void
	}
	return compose(model.Type{Kind: model.TupleType, Args: items})
}

func (u *universe) optionalOf(t *model.Type) *model.Type {
	switch {
	case t == nil || t.Kind == model.OptionalType || t == u.none || t == u.anything:
		return t
	case t == u.never:
		return u.none
	}
	return compose(model.Type{Kind: model.OptionalType, Elem: t})
}

// A typeKey is the same for equal types, and for few others.
type typeKey struct {
	name   string
	symbol *model.Symbol
	length uint32
}

// unionOf returns the type of the values of all the given types. It holds `none` as an optional.
func (u *universe) unionOf(types ...*model.Type) *model.Type {
	if len(types) == 1 && !isChoice(types[0]) {
		return types[0]
	}
	var members []*model.Type
	seen, optional := map[typeKey][]*model.Type{}, false
	for _, t := range types {
		if kindOf(t) == model.OptionalType {
			t, optional = t.Elem, true
		}
		parts := []*model.Type{t}
		if kindOf(t) == model.UnionType {
			parts = t.Args
		}
		for _, part := range parts {
			if part == nil || part == u.anything {
				return part
			}
			key := typeKey{part.Name, part.Symbol, part.Length}
			if part == u.none {
				optional = true
			} else if part != u.never && !slices.ContainsFunc(seen[key], part.Equal) {
				members, seen[key] = append(members, part), append(seen[key], part)
			}
		}
	}
	union := u.never
	if len(members) == 1 {
		union = members[0]
	} else if len(members) > 1 {
		union = compose(model.Type{Kind: model.UnionType, Args: members})
	}
	if optional {
		return u.optionalOf(union)
	}
	return union
}

func kindOf(t *model.Type) model.TypeKind {
	if t == nil {
		return 0
	}
	return t.Kind
}

// declaredAs returns the kind of declaration that a named type has, and 0 for any other type.
func declaredAs(t *model.Type) model.SymbolKind {
	if kindOf(t) != model.NamedType {
		return 0
	}
	return t.Symbol.Kind
}

func is(t *model.Type, symbol *model.Symbol) bool {
	return kindOf(t) == model.NamedType && t.Symbol == symbol
}

// isRecord reports whether t is a struct that has no name.
func isRecord(t *model.Type) bool { return declaredAs(t) == model.Struct && t.Symbol.Name == "" }

// isShape reports whether any type with the right members is a t.
func isShape(t *model.Type) bool { return declaredAs(t) == model.Interface || isRecord(t) }

func isVariable(t *model.Type) bool { return t != nil && t.Detail&variableType != 0 }

func isOpen(t *model.Type) bool { return t != nil && t.Detail&holdsVariable != 0 }

func isLiteral(t *model.Type) bool { return t != nil && t.Detail&literalType != 0 }

func isChoice(t *model.Type) bool {
	return kindOf(t) == model.OptionalType || kindOf(t) == model.UnionType
}

// rewrite replaces each parameter and variable of t, in the parts that have any of the bits.
func (u *universe) rewrite(t *model.Type, bits uint8, replace func(*model.Type) *model.Type) *model.Type {
	switch {
	case t == nil || t.Detail&bits == 0:
		return t
	case t.Kind == model.ParamType:
		return replace(t)
	case t.Length > maxTypeSize:
		return nil
	}
	changed, copied := *t, false
	changed.Elem = u.rewrite(t.Elem, bits, replace)
	for index, arg := range t.Args {
		if other := u.rewrite(arg, bits, replace); other != arg {
			if !copied {
				changed.Args, copied = slices.Clone(t.Args), true
			}
			changed.Args[index] = other
		}
	}
	switch {
	case !copied && changed.Elem == t.Elem:
		return t
	case t.Kind == model.OptionalType:
		return u.optionalOf(changed.Elem)
	case t.Kind == model.UnionType:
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
		if index := slices.Index(params, param.Symbol); index >= 0 {
			return args[index]
		}
		return param
	})
}

// within returns a type from the declaration of owner, for owner's arguments.
func (u *universe) within(owner, t *model.Type) *model.Type {
	return u.substitute(t, owner.Symbol.TypeParams(), owner.Args)
}

// under returns what a type stands for, through aliases and solved variables.
func (c *checker) under(t *model.Type) *model.Type {
	for t = c.shallow(t); declaredAs(t) == model.TypeAlias; {
		t = c.shallow(c.within(t, aliasInfoOf(t.Symbol).meaning))
	}
	return t
}

// alternatives returns the members of a union or an optional, `none` among them. Any other type is its only one.
// Callers must not change them.
func (c *checker) alternatives(t *model.Type) []*model.Type {
	t = c.under(t)
	switch {
	case !isChoice(t):
		return []*model.Type{t}
	case t.Length < largeChoice || isOpen(t) || c.declaring:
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
			if slices.ContainsFunc(aliases, t.Equal) {
				return
			}
			aliases = append(aliases, t)
		}
		t = c.under(t)
		switch kindOf(t) {
		case model.OptionalType:
			visit(t.Elem)
			found = append(found, c.none)
		case model.UnionType:
			for _, member := range t.Args {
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
	if kindOf(flat) == model.OptionalType {
		flat, found = flat.Elem, []*model.Type{c.none}
	}
	if kindOf(flat) == model.UnionType {
		return slices.Concat(flat.Args, found)
	}
	return append([]*model.Type{flat}, found...)
}

// mayBeNone reports whether `none` is among a type's alternatives.
func (c *checker) mayBeNone(t *model.Type) bool {
	t = c.under(t)
	return t == c.none || kindOf(t) == model.OptionalType || kindOf(t) == model.UnionType && slices.Contains(c.alternatives(t), c.none)
}

// present returns a type without its `none`.
func (c *checker) present(t *model.Type) *model.Type {
	if !c.mayBeNone(t) {
		return t
	}
	t = c.under(t)
	if t.Kind == model.OptionalType && !c.mayBeNone(t.Elem) {
		return t.Elem
	}
	return c.unionOf(slices.DeleteFunc(slices.Clone(c.alternatives(t)), func(member *model.Type) bool { return member == c.none })...)
}

// expected returns the first alternative of a goal's type that passes a test, looking into a result too.
func (c *checker) expected(want *model.Type, test func(*model.Type) bool) *model.Type {
	want = c.under(want)
	if want == nil || test(want) {
		return want
	}
	if want.Kind == model.ResultType {
		want = c.under(want.Elem)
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
