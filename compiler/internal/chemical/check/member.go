package check

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// member returns what a name selects from a value of type t, and its type with t's arguments filled in.
func (c *checker) member(t *model.Type, name syntax.Name) (*model.Symbol, *model.Type) {
	t = t.Underlying()
	if t == nil {
		return nil, nil
	}
	switch t.Kind() {
	case model.PointerType, model.ReferenceType:
		if found, foundType := c.member(t.Elem(), name); found != nil {
			return found, foundType
		}
		return c.implMember(t, slot{receiverOf(t), name, methodSlot(t)})
	case model.DynamicType:
		return c.member(t.Elem(), name)
	case model.ParamType:
		for _, bound := range t.Symbol().Bases() {
			if found, foundType := c.member(bound, name); found != nil {
				return found, foundType
			}
		}
	case model.PrimitiveType:
		return c.implementedMember(t, name)
	case model.NamedType:
		return c.namedMember(t, name)
	default:
	}
	return nil, nil
}

func (c *checker) namedMember(t *model.Type, name syntax.Name) (*model.Symbol, *model.Type) {
	e := c.resolved(t.Symbol())
	if e == nil {
		return nil, nil
	}
	if found := e.members.get(name); found != nil {
		return found, c.substitute(c.typeOfSymbol(found), c.sharedBindings(t))
	}
	if extension := c.added(slot{t.Symbol(), name, addedMember}); extension != nil {
		return extension, extension.Type
	}
	for _, inner := range e.inherited() {
		if found, foundType := c.member(inner, name); found != nil {
			return found, c.substitute(foundType, bindingsOf(t))
		}
	}
	return c.implementedMember(t, name)
}

// inherited returns the types whose members a type has as its own: its bases, and its fields without a name.
func (e *entity) inherited() []*model.Type {
	if e.layout == nil || len(e.layout.unnamed) == 0 {
		return e.Bases
	}
	var types []*model.Type
	for _, field := range e.layout.unnamed {
		types = append(types, field.Type)
	}
	return append(types, e.Bases...)
}

// maxSearchedImpls is how many impls of a type are searched one by one. With more, the search starts from the name.
const maxSearchedImpls = 64

// implementedMember finds a method in a type's impls, or else in the interfaces that they implement.
func (c *checker) implementedMember(t *model.Type, name syntax.Name) (*model.Symbol, *model.Type) {
	if found, foundType := c.implMember(t, slot{t.Symbol(), name, implMethod}); found != nil {
		return found, foundType
	}
	impls := c.candidates(slot{owner: t.Symbol(), kind: implFor})
	if len(impls) > maxSearchedImpls {
		impls = nil
		for _, method := range c.candidates(slot{name: name, kind: interfaceMember}) {
			if impl := c.implOf(t.Symbol(), method.Owner()); impl != nil && c.reaches(method) {
				impls = append(impls, impl)
				break
			}
		}
	}
	for _, impl := range impls {
		if c.reaches(impl) && len(impl.Bases()) > 0 {
			if found, foundType := c.member(impl.Bases()[0], name); found != nil {
				return found, c.throughImpl(impl, t, foundType)
			}
		}
	}
	return nil, nil
}

func (c *checker) implMember(t *model.Type, in slot) (*model.Symbol, *model.Type) {
	first := c.added(in)
	if first == nil {
		return nil, nil
	}
	// Impls for several instances of one generic type share a slot.
	if len(t.Args()) > 0 {
		for _, method := range c.candidates(in) {
			if c.reaches(method) && sameType(method.Parent.Type, t) {
				first = method
				break
			}
		}
	}
	return first, c.throughImpl(first.Parent, t, first.Type)
}

// throughImpl fills in the type parameters of an impl, from the type that it is used for.
func (c *checker) throughImpl(impl *model.Symbol, used, t *model.Type) *model.Type {
	params := layoutOf(impl).params
	if len(params) == 0 {
		return t
	}
	found := bindings{params, make([]*model.Type, len(params))}
	c.infer(found, impl.Type, used)
	return c.substitute(t, found)
}

// declaredMember is like member, without extension methods and impls.
func (c *checker) declaredMember(t *model.Type, name syntax.Name) (*model.Symbol, *model.Type) {
	if t.Kind() != model.NamedType || entityOf(t.Symbol()) == nil {
		return nil, nil
	}
	found, foundType := c.ownMember(t.Symbol(), name)
	return found, c.substitute(foundType, bindingsOf(t))
}

// ownMember returns what a bare name means inside a type or an impl.
func (c *checker) ownMember(owner *model.Symbol, name syntax.Name) (*model.Symbol, *model.Type) {
	e := c.resolved(owner)
	if found := e.members.get(name); found != nil {
		return found, c.typeOfSymbol(found)
	}
	if owner.Kind == model.Impl {
		if found, foundType := c.declaredMember(owner.Type.Underlying(), name); found != nil {
			return found, foundType
		}
	}
	for _, inner := range e.inherited() {
		if found, foundType := c.declaredMember(inner.Underlying(), name); found != nil {
			return found, foundType
		}
	}
	return nil, nil
}

// mayAccess reports whether the code here may use a function or a field. The compiler guards nothing else.
func (c *checker) mayAccess(symbol *model.Symbol) bool {
	if symbol.Visibility == model.Public || symbol.Is(model.Local) || c.function == nil {
		return true
	}
	isPlainFunction := symbol.Kind.IsCallable() && len(symbol.TypeParams()) == 0
	switch {
	case symbol.Kind != model.Field && !isPlainFunction:
		return true
	case symbol.Visibility == model.Internal:
		return symbol.File.Module == c.file.Module
	}
	return c.isBeside(symbol)
}

func (c *checker) checkAccess(name syntax.Node, symbol *model.Symbol) {
	switch {
	case c.mayAccess(symbol):
	case symbol.Visibility == model.Internal:
		c.report(diag.New(Inaccessible, name.Span(), "`%s` is internal to module `%s`", symbol.Name, symbol.File.Module.Name).
			See(symbol.Span(), "it is declared here"))
	default:
		c.report(diag.New(Inaccessible, name.Span(), "`%s` is private", symbol.Name).
			Because("only the functions that are declared right beside it can use it, and no lambda can").
			See(symbol.Span(), "it is declared here"))
	}
}

// isBeside reports whether the function here is declared directly in the type, namespace or file that declares a symbol.
func (c *checker) isBeside(symbol *model.Symbol) bool {
	f := c.function
	if f.symbol == nil {
		return true
	}
	hasSameParent := f.symbol.Parent == symbol.Parent && (symbol.Parent != nil || symbol.File == c.file.File)
	return hasSameParent && !f.lambda
}
