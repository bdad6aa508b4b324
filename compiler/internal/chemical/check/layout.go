package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// maxAncestors is how many bases a type can have, direct and indirect.
const maxAncestors = 1000

func (c *checker) reportCycle(symbol *model.Symbol) {
	c.within(entityOf(symbol), func(*entity) {
		c.report(diag.New(Cycle, symbol.Span(), "`%s` is defined in terms of itself", symbol.Name))
	})
}

// inherit gives a type one more base, unless that closes a cycle.
func (c *checker) inherit(e *entity, written syntax.Node, base *model.Type) {
	symbol := e.symbol
	from := c.resolved(declarationOf(base))
	kind := model.SymbolKind(0)
	if from != nil && from.layout != nil {
		kind = from.symbol.Kind
	}
	switch {
	case base == nil || base.Underlying() == nil:
	case symbol.Kind == model.Enum && isInteger(base):
		e.Bases = append(e.Bases, base)
		return
	case symbol.Kind == model.Struct && kind == model.Interface && c.outlinesDependency():
		// Before version 0.4 this is how a struct implements an interface.
		e.Bases = append(e.Bases, base)
		return
	case symbol.Kind == model.Enum && kind != model.Enum:
		c.errorf(BadBase, written, "an enum is based on an integer type or another enum, not on `%s`", FormatType(base))
	case symbol.Kind == model.Interface && kind != model.Interface:
		c.errorf(BadBase, written, "an interface can inherit only interfaces, and `%s` is none", FormatType(base))
	case symbol.Kind != model.Interface && symbol.Kind != model.Enum && kind != model.Struct:
		c.errorf(BadBase, written, "a %s can inherit only structs, and `%s` is none", symbol.Kind, FormatType(base))
	case !from.layout.basesKnown && from.symbol.Node().Bases().Exists():
		c.errorf(Cycle, written, "`%s` inherits from itself", symbol.Name)
	case e.layout.ancestors+from.layout.ancestors >= maxAncestors:
		c.errorf(TooComplex, written, "`%s` is over the limit of %d bases, direct and indirect", symbol.Name, maxAncestors)
	default:
		e.Bases = append(e.Bases, base)
		e.layout.ancestors += from.layout.ancestors + 1
		e.marks |= from.marks & (markIncomplete | markUnreadMember)
		return
	}
	e.marks |= markIncomplete
}

// completeType works out what follows from a type's members, and finds a type that holds itself.
func (c *checker) completeType(e *entity) {
	of := e.layout
	if of == nil || of.progress != notStarted {
		return
	}
	of.progress = underWay
	switch e.symbol.Kind {
	case model.Impl:
		c.checkImpl(e)
	case model.Interface:
		c.linkOverrides(e)
		if !isObjectSafe(e.symbol) {
			e.marks |= markNonDynamic
		}
	case model.Struct, model.Union, model.Variant:
		c.completeData(e)
		c.linkOverrides(e)
	default:
	}
	of.progress = finished
}

func (c *checker) completeData(e *entity) {
	of := e.layout
	constructible := e.symbol.Kind == model.Struct && e.marks&markExtern == 0
	for index, base := range e.Bases {
		if isKind(base, model.Interface) {
			continue
		}
		c.addPart(e, base, e.symbol)
		constructible = constructible && isDefaultConstructible(base)
		if marked(declarationOf(base), markHasData) {
			e.marks |= markHasData
			if index > 0 {
				c.errorf(BadBase, e.symbol.Node().Bases().At(index), "only the first base can have fields")
			}
		}
	}
	for _, field := range of.fields {
		e.marks |= markHasData
		for _, param := range field.Params() {
			c.addPart(e, param.Type, param)
		}
		if field.Kind == model.Field {
			c.addPart(e, field.Type, field)
			if isRequired(field) {
				of.required = append(of.required, field)
			}
			constructible = constructible && (field.Node().Value().Exists() || isDefaultConstructible(field.Type))
		}
	}
	if e.symbol.Kind == model.Union || e.marks&markNoDrop != 0 {
		e.marks &^= markDestructible
		of.held = nil
	}
	if of.destructor != nil {
		e.marks |= markDestructible
	}
	// The constructor that the compiler adds is named make, and gives way to a method of that name.
	getsConstructor := constructible && e.members.get(c.words.make) == nil
	takesNothing := func(constructor *model.Symbol) bool { return len(constructor.Params()) == 0 }
	if getsConstructor || slices.ContainsFunc(of.constructors, takesNothing) {
		e.marks |= markDefaultConstructible
	}
}

// addPart notes that a type has a part of type t within it.
func (c *checker) addPart(e *entity, t *model.Type, part *model.Symbol) {
	t = t.Underlying()
	switch {
	case t == nil:
	case t.Kind() == model.ArrayType:
		c.addPart(e, t.Elem(), part)
	case isCapturing(t):
		e.marks |= markDestructible
	case t.Kind() == model.ParamType:
		if !slices.Contains(e.layout.held, t.Symbol()) {
			e.layout.held = append(e.layout.held, t.Symbol())
		}
	case t.Kind() == model.NamedType && isData(t.Symbol()):
		inner := entityOf(t.Symbol())
		if inner.layout.progress == underWay {
			c.report(diag.New(Cycle, part.Span(), "`%s` holds itself, so it has no size", t.Symbol().Name).Fix("hold a pointer to it"))
			return
		}
		if inner.layout.progress == notStarted {
			c.within(inner, c.completeType)
		}
		e.marks |= inner.marks & markDestructible
		for _, param := range inner.layout.held {
			c.addPart(e, bindingsOf(t).find(param), part)
		}
	}
}

// isData reports whether a symbol is a struct, a union or a variant.
func isData(symbol *model.Symbol) bool {
	return layoutOf(symbol) != nil && (symbol.Kind == model.Struct || symbol.Kind == model.Union || symbol.Kind == model.Variant)
}

func isDefaultConstructible(t *model.Type) bool {
	t = t.Underlying()
	if t.Kind() == model.NamedType {
		return marked(t.Symbol(), markDefaultConstructible)
	}
	return t == nil || t.Kind() == model.ParamType
}

// isDestructible reports whether a value of the type has a destructor to run, and so moves and is not copied.
func isDestructible(t *model.Type) bool {
	for budget, pending := maxTypeSize, append(make([]*model.Type, 0, 4), t); len(pending) > 0 && budget > 0; budget-- {
		t = pending[len(pending)-1].Underlying()
		pending = pending[:len(pending)-1]
		switch {
		case t == nil:
		case isCapturing(t), t.Kind() == model.NamedType && marked(t.Symbol(), markDestructible):
			return true
		case t.Kind() == model.NamedType && isData(t.Symbol()):
			for _, param := range layoutOf(t.Symbol()).held {
				pending = append(pending, bindingsOf(t).find(param))
			}
		}
	}
	return false
}

// implyDestructor records that a value of the type is destroyed because of a node.
func (c *checker) implyDestructor(at syntax.Node, t *model.Type) {
	if of := layoutOf(declarationOf(t)); of != nil {
		c.imply(at, of.destructor, model.Call)
	}
}

// isCopy reports whether an interface is Copy, or inherits it.
func (c *checker) isCopy(bound *model.Symbol) bool {
	if bound == nil || bound.Kind != model.Interface {
		return false
	}
	return bound.Name == "Copy" && bound.Parent == nil ||
		slices.ContainsFunc(c.resolved(bound).Bases, func(base *model.Type) bool { return c.isCopy(declarationOf(base)) })
}
