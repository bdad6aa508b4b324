package check

import (
	"math"

	"ex/compiler/diag"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// typeExpr resolves and records a type's syntax.
func (c *checker) typeExpr(n syntax.Node) *model.Type {
	t := c.resolveTypeSyntax(n)
	c.record().SetType(n.ID, t)
	return t
}

func (c *checker) resolveTypeSyntax(n syntax.Node) *model.Type {
	switch n.Kind() {
	case syntax.KindPrimitiveType:
		return primitives[n.Op()]
	case syntax.KindIdent, syntax.KindMember:
		return c.namedType(n, n.Args())
	case syntax.KindInstantiate:
		return c.namedType(n.Operand(), n.Args())
	case syntax.KindPointerType:
		return c.pointerTo(c.typeExpr(n.Type()), n.Has(syntax.FlagMutable))
	case syntax.KindReferenceType:
		return c.referenceTo(c.typeExpr(n.Type()), n.Has(syntax.FlagMutable))
	case syntax.KindMutType:
		return madeMutable(c.typeExpr(n.Type()))
	case syntax.KindArrayType:
		return c.arrayType(n)
	case syntax.KindSliceType:
		return repr.NewType(repr.Type{Kind: model.SliceType, Elem: c.typeExpr(n.Type())})
	case syntax.KindFuncType:
		return c.functionType(n)
	case syntax.KindDynType:
		return dynamicOf(c.typeList(n.Bounds()))
	case syntax.KindTuple:
		return repr.NewType(repr.Type{Kind: model.TupleType, Args: c.typeList(n.Items())})
	case syntax.KindParen:
		return c.typeExpr(n.Operand())
	case syntax.KindStructDecl, syntax.KindUnionDecl:
		return c.inlineType(n)
	case syntax.KindBinary:
		kind := model.IntersectionType
		if n.Op() == syntax.OrOr {
			kind = model.UnionType
		}
		return repr.NewType(repr.Type{Kind: kind, Args: []*model.Type{c.typeExpr(n.Left()), c.typeExpr(n.Right())}})
	case syntax.KindIf:
		return c.typeExpr(c.liveBranch(n))
	case syntax.KindMagic:
		return c.magicType(n)
	default:
		return nil
	}
}

func (c *checker) typeList(list syntax.Node) (types []*model.Type) {
	for written := range list.Children() {
		if written.Kind() != syntax.KindLifetime {
			types = append(types, c.typeExpr(written))
		}
	}
	return types
}

func (c *checker) namedType(name, args syntax.Node) *model.Type {
	if name.Kind() == syntax.KindIdent && name.Op() == syntax.KwSelf {
		if c.scope.enclosingType() == nil {
			c.errorf(NoSelf, name, "`Self` means nothing here, outside any struct, variant, interface or impl")
		}
		self := c.selfType()
		c.imply(name, declarationOf(self), model.TypeUse)
		return self
	}
	symbol := resolvedOrNil(c.path(name, model.TypeUse))
	if symbol == nil {
		c.typeList(args)
		return nil
	}
	if !symbol.Kind.IsType() {
		c.typeList(args)
		if symbol.Kind == model.Namespace {
			return voidType // as in the compiler
		}
		if symbol.Kind == model.Case && symbol.Parent != nil {
			return symbol.Parent.Type
		}
		return c.typeOfSymbol(symbol)
	}
	c.checkExposure(name, symbol)
	if repr.OutlineOf(symbol) == nil || len(repr.OutlineOf(symbol).TypeParams) == 0 && !args.Exists() {
		return c.instance(symbol, bindings{})
	}
	return c.instantiate(symbol, name, args)
}

// instantiate gives a generic type its written arguments, and defaults for the rest.
func (c *checker) instantiate(symbol *model.Symbol, name, args syntax.Node) *model.Type {
	b := c.typeArguments(symbol.TypeParams(), args)
	isHiddenGeneric := len(b.params) > 0 && symbol.Kind != model.TypeAlias && isModuleOnly(symbol)
	inPublicGeneric := c.scope.generic && !c.exposed && isPublicGeneric(c.owner)
	if isHiddenGeneric && inPublicGeneric && symbol != c.scope.enclosingType() {
		c.report(diag.New(Exposed, name.Span(), "a public generic declaration cannot name `%s`, which is not public", symbol.Name).
			Because("this code is compiled again in each module that uses it").Fix("declare `%s` `public` or `protected`", symbol.Name))
	}
	if !args.Exists() && c.scope.enclosingType() == symbol {
		c.record().SetTypeArgs(name, symbol.Type.Args())
		return symbol.Type
	}
	if missing := c.useDefaults(b, args.Len()); missing != nil && args.Exists() && !c.scope.generic {
		c.report(diag.New(TypeArgumentCount, name.Span(), "`%s` needs a type argument for `%s`", symbol.Name, missing.Name))
	}
	c.noteArguments(b)
	c.record().SetTypeArgs(name, b.args)
	if c.inBody {
		c.checkBounds(name, b)
	} else {
		c.checkBoundsLater(name, b)
	}
	return c.instance(symbol, b)
}

func madeMutable(t *model.Type) *model.Type {
	if t.Kind() != model.PointerType && t.Kind() != model.ReferenceType {
		return t
	}
	return repr.NewType(repr.Type{Kind: t.Kind(), Mutable: true, Elem: madeMutable(t.Elem())})
}

// dynamicOf applies dyn to its first bound. `dyn *I` means a pointer to `dyn I`.
func dynamicOf(bounds []*model.Type) *model.Type {
	if len(bounds) == 0 || bounds[0] == nil {
		return nil
	}
	t := *repr.Of(bounds[0])
	if t.Kind != model.PointerType && t.Kind != model.ReferenceType && t.Kind != model.ArrayType {
		return repr.NewType(repr.Type{Kind: model.DynamicType, Elem: bounds[0]})
	}
	t.Elem = repr.NewType(repr.Type{Kind: model.DynamicType, Elem: t.Elem})
	return repr.NewType(t)
}

func (c *checker) arrayType(n syntax.Node) *model.Type {
	t := repr.NewType(repr.Type{Kind: model.ArrayType})
	if length := n.Length(); length.Exists() {
		c.checkSoon(length)
		inSignature := !c.inBody && c.owner != nil && c.owner.Kind != model.TypeAlias
		if inSignature && length.Unparen().Kind() == syntax.KindBinary && !c.owner.Node().Has(syntax.FlagComptime) {
			c.report(diag.New(NotConstant, length.Span(), "outside a function, an array's length cannot be worked out in place").
				Fix("declare it as a `comptime const`"))
		}
		repr.Of(t).Text = new("_")
		if length.First() == length.Last() {
			*repr.Of(t).Text = length.Text()
		}
		if value, known := c.integerConstant(length); known && value <= math.MaxUint32 {
			repr.Of(t).Length = uint32(value)
			repr.Of(t).Sized = true
		}
	}
	repr.Of(t).Elem = c.typeExpr(n.Type())
	return t
}

// checkSoon checks an expression within a type: at once in a body, and otherwise with the bodies.
func (c *checker) checkSoon(n syntax.Node) {
	switch {
	case c.inBody:
		c.expr(n, nil)
	case n.Kind() != syntax.KindLiteral:
		c.later(expressionTask, n, c.owner)
	}
}

func (c *checker) functionType(n syntax.Node) *model.Type {
	t := repr.NewType(repr.Type{Kind: model.FunctionType, Elem: voidType})
	params := c.parameters(t, n.Receiver(), n.Params())
	for _, param := range params {
		if value := param.Node().Value(); value.Exists() {
			// A call finds the defaults through the symbol.
			repr.Of(t).Symbol = &model.Symbol{Kind: model.Function, Traits: model.Local, File: c.file.File, Decl: n.ID}
			c.attachEntity(t.Symbol(), c.scope).Params = params
			c.checkSoon(value)
		}
	}
	if n.Result().Exists() {
		repr.Of(t).Elem = c.typeExpr(n.Result())
	}
	return t
}

// inlineType declares a struct or a union that is written where a type is expected.
func (c *checker) inlineType(decl syntax.Node) *model.Type {
	outer := c.environment
	e := c.declareType(decl, c.owner)
	e.progress = finished
	c.resolveType(e, decl)
	c.environment = outer
	if c.inBody {
		c.completeType(e)
		if e.symbol.Word != 0 {
			c.locals.push(e.symbol, e.symbol.Type, ordinary)
		}
	}
	return e.symbol.Type
}

// magicType resolves a type written %name.
func (c *checker) magicType(n syntax.Node) *model.Type {
	args := append(c.typeList(n.Args()), nil)
	switch magicName(n) {
	case "expressive_string":
		return templateType
	case "literal_string":
		return wrapped(detailLiteral, stringType)
	case "literal":
		return wrapped(detailLiteral, args[0])
	case "runtime":
		return wrapped(detailRuntime, args[0])
	case "maybe_runtime":
		return wrapped(detailMaybeRuntime, args[0])
	case "capture":
		if len(args) > 2 {
			c.noteHolder(n.Args().At(1), args[1])
		}
		return capturing(args[0])
	}
	return nil
}

func magicName(n syntax.Node) string { return n.Tree.Text(n.Tree.Tokens[min(n.First()+1, n.Last())]) }

// wrapped returns %runtime<T> or the like.
func wrapped(detail uint8, t *model.Type) *model.Type {
	inner := t.Underlying()
	if inner == nil {
		return nil
	}
	return repr.NewType(repr.Type{
		Kind: model.NamedType, Alias: true, Detail: detail,
		Symbol: wrapperSymbols[detail], Args: []*model.Type{t}, Elem: inner,
	})
}

// capturing returns the capturing form of a function type, or of a type parameter that stands for one.
func capturing(t *model.Type) *model.Type {
	t = t.Underlying()
	if t.Kind() != model.FunctionType && t.Kind() != model.ParamType {
		return nil
	}
	result := *repr.Of(t)
	result.Capturing = true
	return repr.NewType(result)
}

var wrapperSymbols = [...]*model.Symbol{
	detailLiteral:      {Name: "%literal", Kind: model.TypeAlias, Traits: model.Builtin},
	detailRuntime:      {Name: "%runtime", Kind: model.TypeAlias, Traits: model.Builtin},
	detailMaybeRuntime: {Name: "%maybe_runtime", Kind: model.TypeAlias, Traits: model.Builtin},
}
