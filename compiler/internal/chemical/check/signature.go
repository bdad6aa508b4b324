package check

import (
	"math"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// typeOfSymbol returns a symbol's type, and resolves its signature first if need be.
func (c *checker) typeOfSymbol(symbol *model.Symbol) *model.Type {
	if symbol.Type != nil {
		return symbol.Type
	}
	if e := entityOf(symbol); e != nil && e.progress != finished {
		if e.progress == underWay {
			c.reportCycle(symbol)
			return nil
		}
		c.within(e, c.resolveSignature)
		c.within(e, c.inferGlobal)
	}
	return symbol.Type
}

// resolved returns a type's entity, with its bases and the types of its fields.
func (c *checker) resolved(symbol *model.Symbol) *entity {
	e := entityOf(symbol)
	if e != nil && e.progress == notStarted {
		c.within(e, c.resolveSignature)
	}
	return e
}

func (c *checker) resolveSignature(e *entity) {
	symbol := e.symbol
	decl := symbol.Node()
	isGlobal := e.byMacro == nil && (symbol.Kind == model.Variable || symbol.Kind == model.Constant)
	if e.progress != notStarted || isGlobal && !decl.Type().Exists() {
		return
	}
	e.progress = underWay
	c.resolveTypeParams(e)
	switch decl.Kind() {
	case syntax.KindFuncDecl:
		c.resolveFunction(e, decl)
	case syntax.KindVarDecl:
		symbol.Type = c.typeExpr(decl.Type())
		c.later(valueTask, decl.Value(), symbol)
	case syntax.KindCaseDecl:
		c.resolveCase(e, decl)
	case syntax.KindTypeDecl:
		symbol.Type = c.typeExpr(decl.Type())
		e.named = aliasType(symbol, nil, symbol.Type)
	case syntax.KindAliasDecl:
		e.Target = resolvedOrNil(c.path(decl.Value(), model.Mention))
		if e.Target != nil {
			symbol.Type = c.typeOfSymbol(e.Target)
		}
	case syntax.KindImplDecl:
		c.resolveImpl(e, decl)
	default:
		if e.byMacro != nil {
			e.byMacro(c)
		} else if e.layout != nil {
			c.resolveType(e, decl)
		}
	}
	e.progress = finished
}

// inferGlobal gives a global that is written without a type the type of its value.
func (c *checker) inferGlobal(e *entity) {
	if e.progress != notStarted {
		return
	}
	e.progress = underWay
	c.inBody = true
	first := c.instantiationCount()
	c.record().WithTypes(e.symbol.Node(), func() { e.symbol.Type = c.globalValue(e.symbol, nil) })
	c.checkInstancesLater(e.symbol, first)
	e.progress = finished
}

func (c *checker) resolveTypeParams(e *entity) {
	for _, param := range e.TypeParams {
		c.addBounds(param, param.Node().Bounds())
		if written := param.Node().Type(); written.Exists() {
			outer := c.scope
			if e.layout != nil {
				c.scope = e.layout.inner // a default can be Self
			}
			entityOf(param).fallback = c.typeExpr(written)
			c.scope = outer
		}
	}
}

// addBounds bounds a type parameter. As in the compiler, a method's where clause holds for its whole type.
func (c *checker) addBounds(param *model.Symbol, bounds syntax.Node) {
	e := entityOf(param)
	for written := range bounds.Children() {
		bound := c.typeExpr(written)
		switch named := declarationOf(bound); {
		case e == nil || written.Kind() == syntax.KindLifetime:
		case bound == nil:
			e.marks |= markIncomplete
		case named == nil || named.Kind != model.TypeParam:
			e.Bases = append(e.Bases, bound)
			if c.isCopy(named) {
				e.marks |= markCopy
			}
		}
	}
}

func (c *checker) resolveFunction(e *entity, decl syntax.Node) {
	symbol := e.symbol
	// The compiler checks what a generic type exposes only where its methods are used.
	if owner := entityOf(symbol.Parent); owner != nil && owner.layout != nil {
		c.exposed = owner.marks&markLinked != 0 && len(owner.TypeParams) == 0 && owner.symbol.Kind != model.Impl
	} else {
		c.exposed = e.marks&markLinked != 0
	}
	c.resolveWhere(e, decl) // first, since a parameter's type can be T::Item
	t := c.signatures.one()
	*repr.Of(t) = repr.Type{Kind: model.FunctionType, Symbol: symbol, Elem: voidType}
	c.resolveParameters(e, t, decl)
	if repr.Of(t).Implicit > 0 && (symbol.Is(model.Extension) || isSelf(e.Params[0])) {
		e.marks |= markTakesSelf
	}
	if result := decl.Result(); result.Exists() {
		repr.Of(t).Elem = c.typeExpr(result)
	}
	switch {
	case symbol.Kind == model.Constructor:
		repr.Of(t).Elem = c.selfType()
	case symbol.Kind == model.Destructor && (!isVoid(t.Result()) || len(e.Params) != 1 || selfOf(symbol) == nil):
		c.errorf(BadDestructor, decl.Name(), "a destructor takes only `self` and returns nothing")
	case symbol.Kind == model.Method && selfOf(symbol) == nil:
		symbol.Traits |= model.Static
	}
	symbol.Type = t
	if e.marks&markIncomplete != 0 && !decl.Result().Exists() {
		repr.Of(t).Elem = nil
	}
}

// resolveWhere adds the bounds of the where clause of a function or an impl to the type parameters.
func (c *checker) resolveWhere(e *entity, decl syntax.Node) {
	for constraint := range decl.Where().Children() {
		e.marks |= markWhere
		var param *model.Symbol
		if subject := c.typeExpr(constraint.Type()).Underlying(); subject.Kind() == model.ParamType {
			param = subject.Symbol()
		}
		c.addBounds(param, constraint.Bounds())
	}
}

func (c *checker) resolveParameters(e *entity, function *model.Type, decl syntax.Node) {
	e.Params = c.parameters(function, decl.Receiver(), decl.Params())
	for _, param := range e.Params {
		if param.Node().Value().Exists() {
			e.marks |= markHasDefaults
		}
	}
	c.defaultsLater(e.symbol)
}

// parameters makes the symbols of a parameter list, and gives a function type their types.
func (c *checker) parameters(function *model.Type, receiver, list syntax.Node) []*model.Symbol {
	if receiver.Exists() {
		repr.Of(function).Implicit = 1
	}
	params := c.symbolLists.some(list.Len() + int(repr.Of(function).Implicit))[:0]
	if receiver.Exists() {
		params = append(params, c.parameter(receiver, nil))
	}
	for written := range list.Children() {
		if written.Has(syntax.FlagImplicit) && int(repr.Of(function).Implicit) == len(params) && len(params) < math.MaxUint8 {
			repr.Of(function).Implicit++
		}
		repr.Of(function).Variadic = written.Has(syntax.FlagVariadic)
		params = append(params, c.parameter(written, nil))
	}
	repr.Of(function).Args = c.typesOf(params)
	return params
}

// parameter makes one parameter's symbol. One that is written without a type has the expected one.
func (c *checker) parameter(written syntax.Node, expected *model.Type) *model.Symbol {
	param := c.newSymbol(model.Parameter, written, written.Name(), c.owner)
	param.Traits = model.Local
	param.Type = expected
	switch {
	case written.Type().Exists():
		param.Type = c.typeExpr(written.Type())
	case written.Has(syntax.FlagImplicit) && expected == nil:
		if c.scope.enclosingType() == nil {
			c.errorf(NoSelf, written, "`%s` has no type here, outside any struct, variant, interface or impl", param.Name)
		} else {
			param.Type = c.selfType()
			if written.Has(syntax.FlagReference) {
				param.Type = c.referenceTo(param.Type, written.Has(syntax.FlagMutable))
			}
		}
	}
	return param
}

func isSelf(param *model.Symbol) bool { return param.Name == "self" || param.Name == "this" }

// selfOf returns a method's receiver, or nil.
func selfOf(function *model.Symbol) *model.Symbol {
	if !marked(function, markTakesSelf) {
		return nil
	}
	return repr.OutlineOf(function).Params[0]
}

// selfType returns the type that Self stands for here, or nil.
func (c *checker) selfType() *model.Type {
	owner := c.scope.enclosingType()
	if owner == nil {
		return nil
	}
	if owner.Kind == model.Impl {
		c.resolved(owner)
	}
	return owner.Type
}

// resolveCase gives a case of a variant the type of a function to it.
func (c *checker) resolveCase(e *entity, decl syntax.Node) {
	symbol := e.symbol
	if symbol.Parent == nil {
		return
	}
	c.exposed = marked(symbol.Parent, markLinked) && !c.scope.generic
	symbol.Type = repr.NewType(repr.Type{Kind: model.FunctionType, Symbol: symbol, Elem: symbol.Parent.Type})
	c.resolveParameters(e, symbol.Type, decl)
}

func (c *checker) resolveType(e *entity, decl syntax.Node) {
	c.exposed = c.exposed || e.marks&markLinked != 0 && !c.scope.generic
	for written := range decl.Bases().Children() {
		if written.Kind() == syntax.KindBase {
			written = written.Type()
		}
		c.inherit(e, written, c.typeExpr(written))
	}
	e.layout.basesKnown = true
	if e.symbol.Kind == model.Enum {
		numberCases(e)
	}
	c.scope = e.layout.inner
	for _, field := range e.layout.fields {
		if field.Kind == model.Field {
			c.owner = field
			field.Type = c.typeExpr(field.Node().Type())
			if field.Node().Value().Exists() && !c.inBody {
				c.later(valueTask, field.Node().Value(), field)
			}
		}
	}
}
