package check

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// construct checks `T(…)`, which calls the first constructor that takes the arguments as they are.
func (c *checker) construct(n syntax.Node, symbol *model.Symbol, name, typeArgs syntax.Node) *model.Type {
	c.needsRunning(n)
	if !typeArgs.Exists() && !c.scope.generic && c.needsArguments(symbol, name) {
		c.exprList(n.Args())
		return nil
	}
	result := c.instantiate(symbol, name, typeArgs)
	args := n.Args()
	types := c.exprList(args)
	t := result.Underlying()
	if t == nil {
		return result
	}
	of := layoutOf(declarationOf(t))
	if of == nil || !isData(t.Symbol()) {
		c.errorf(NotCallable, name, "`%s` has no constructors", FormatType(result))
		return nil
	}
	for _, constructor := range of.constructors {
		signature := c.substitute(c.typeOfSymbol(constructor), bindingsOf(t))
		if signature == nil || !c.takesAsTheyAre(signature.Params(), args) {
			continue
		}
		c.imply(n, constructor, model.Call)
		for i, param := range signature.Params() {
			c.recordConversion(args.At(i), param)
			c.move(args.At(i), param)
		}
		return result
	}
	isTupleStruct := len(of.fields) > 0 && of.fields[0].Word == 0 && len(of.unnamed) == 0
	takesDefaults := !args.Exists() && marked(t.Symbol(), markDefaultConstructible)
	if takesDefaults || isTupleStruct && len(of.fields) == len(types) || mayHaveUnreadConstructor(t.Symbol()) {
		return result
	}
	var given []string
	for _, each := range types {
		given = append(given, FormatType(each))
	}
	d := diag.New(NoConstructor, name.Span(), "`%s` has no constructor that takes (%s)", t.Symbol().Name, strings.Join(given, ", "))
	for _, constructor := range of.constructors[:min(len(of.constructors), 4)] {
		d = d.See(constructor.Span(), "a constructor")
	}
	c.report(d)
	return result
}

// needsArguments reports a generic type that is made without its arguments, which nothing infers.
func (c *checker) needsArguments(symbol *model.Symbol, name syntax.Node) bool {
	if symbol == nil || !slices.ContainsFunc(symbol.TypeParams(), func(param *model.Symbol) bool { return !param.Node().Type().Exists() }) {
		return false
	}
	c.report(diag.New(TypeArgumentCount, name.Span(), "`%s` needs its type arguments", symbol.Name).
		Because("they are not inferred for a literal or a constructor").Fix("write `%s<…>`", firstLine(name)))
	return true
}

func (c *checker) takesAsTheyAre(params []*model.Type, args syntax.Node) bool {
	if len(params) != args.Len() {
		return false
	}
	for i, param := range params {
		if !c.accepts(param, args.At(i)) {
			return false
		}
	}
	return true
}

func (c *checker) structLiteral(n syntax.Node, want *model.Type) *model.Type {
	result := referent(want)
	if n.Type().Exists() {
		result = c.typeExpr(n.Type())
		if isNamedValue(n.Type()) && c.needsArguments(c.symbolOf(n.Type()), n.Type()) {
			result = nil
		}
	}
	t := result.Underlying()
	e := c.resolved(declarationOf(t))
	if e == nil || !isData(e.symbol) || e.symbol.Kind == model.Variant {
		if t != nil && (t.Kind() != model.ParamType || n.Type().Exists()) {
			c.errorf(BadLiteral, n, "`%s` is not a struct or a union", FormatType(result))
		}
		for field := range n.Items().Children() {
			c.expr(field.Value(), nil)
		}
		return nil
	}
	complete := true
	given := table{}
	given.reserve(n.Items().Len())
	for field := range n.Items().Children() {
		complete = c.fieldValue(field, e, t, &given) && complete
	}
	if complete {
		c.checkLiteral(n, e, t, &given)
	}
	return result
}

// fieldValue checks one `name : value`, and reports whether there is such a field or base.
func (c *checker) fieldValue(field syntax.Node, e *entity, t *model.Type, given *table) bool {
	name := field.Name()
	word := c.fieldWord(name)
	if member := e.field(word); member != nil {
		if name.Kind() == syntax.KindIdent {
			c.bind(name, member, model.Write)
		} else {
			c.imply(name, member, model.Write)
		}
		if given.get(word) != nil {
			c.repeatedField(field, member)
		} else {
			given.put(member)
			if c.scope.generic && isOpen(member.Type) {
				actual := c.substitute(member.Type, bindingsOf(t))
				c.expr(field.Value(), actual)
				c.convertAs(field.Value(), member.Type, actual)
				c.move(field.Value(), member.Type)
			} else {
				c.expect(field.Value(), c.substitute(member.Type, bindingsOf(t)))
			}
		}
		return true
	}
	for _, base := range e.Bases {
		if named := declarationOf(base); named != nil && named.Word == word {
			c.bind(lastName(name), named, model.TypeUse)
			c.expr(field.Value(), c.substitute(base, bindingsOf(t)))
			return true
		}
	}
	if inherited, _ := c.member(t, word); inherited != nil && inherited.Kind == model.Field && inherited.Parent.Name != "" {
		base := inherited.Parent.Name
		c.report(diag.New(UnknownMember, name.Span(), "`%s` is a field of the base `%s`", inherited.Name, base).
			Because("a literal gives a base as a whole").Fix("write `%s : %s { … }`", base, base))
	} else if name.Exists() {
		c.unknownMember(t, name)
	}
	c.expr(field.Value(), nil)
	return false
}

// repeatedField resolves a second value for a field, which the compiler drops unread.
func (c *checker) repeatedField(field syntax.Node, member *model.Symbol) {
	c.errorf(RepeatedField, field.Name(), "`%s` has a value already, so this one is dropped", member.Name)
	outer := c.suppressDiagnostics
	c.suppressDiagnostics = true
	c.expr(field.Value(), nil)
	c.suppressDiagnostics = outer
}

// field returns one of a type's own fields, even if a later method has its name.
func (e *entity) field(name syntax.Name) *model.Symbol {
	member := e.members.get(name)
	if member == nil || member.Kind == model.Field {
		return member
	}
	if index := slices.IndexFunc(e.layout.fields, func(field *model.Symbol) bool { return field.Word == name }); index >= 0 {
		return e.layout.fields[index]
	}
	return nil
}

// fieldWord returns the name of a field, which can be written as a string.
func (c *checker) fieldWord(name syntax.Node) syntax.Name {
	if name.Kind() == syntax.KindIdent {
		return name.Word()
	}
	return c.unspelled(strings.Trim(name.Text(), `"`))
}

// checkLiteral checks that a literal may make its type, and leaves out no field that needs a value.
func (c *checker) checkLiteral(n syntax.Node, e *entity, t *model.Type, given *table) {
	at := n.Type()
	if !at.Exists() {
		at = n
	}
	inOwnMethod := c.function != nil && c.function.symbol != nil && c.function.symbol.Parent == e.symbol
	if len(e.layout.constructors) > 0 && e.marks&markDirectInit == 0 && !inOwnMethod {
		c.report(diag.New(BadLiteral, at.Span(), "`%s` has a constructor, so only its own methods can write it as a literal", e.symbol.Name).
			Fix("call a constructor").Fix("mark the struct `@direct_init`"))
		return
	}
	if e.symbol.Kind == model.Union {
		if n.Items().Len() != 1 {
			c.errorf(BadLiteral, at, "a union takes exactly one value")
		}
		return
	}
	for _, field := range e.layout.required {
		if given.get(field.Word) == nil && needsValue(c.substitute(field.Type, bindingsOf(t))) {
			c.report(diag.New(BadLiteral, at.Span(), "this literal lacks the field `%s`", field.Name).
				See(field.Span(), "it has no default"))
			return
		}
	}
}

// needsValue reports whether a literal has to give a field of this type. The compiler lets any struct be left out:
//
//	struct Line { var start : Point; var width : int }
//	Line { width : 1 }         // fine
//	Line { start : Point { } } // lacks width
func needsValue(t *model.Type) bool {
	t = t.Underlying()
	if t.Kind() != model.NamedType {
		return t != nil && !isCapturing(t)
	}
	symbol := t.Symbol()
	isWrittenInField := symbol.Parent != nil && symbol.Parent.Kind == model.Field
	return symbol.Kind == model.Enum || isWrittenInField
}

func (c *checker) arrayLiteral(n syntax.Node, want *model.Type) *model.Type {
	var elem, hint *model.Type
	if expected := referent(want); expected != nil && (expected.Kind() == model.ArrayType || expected.Kind() == model.SliceType) {
		elem, hint = expected.Elem(), expected.Elem()
	} else if expected.Kind() == model.PointerType {
		hint = expected.Elem()
	}
	// The compiler sees no move into an array that is declared to hold structs.
	items := n.Items()
	moves := !isKind(elem, model.Struct)
	for i, id := range items.ChildIDs() {
		item := n.Tree.Node(id)
		if t := c.expr(item, hint); i == 0 && elem == nil {
			elem = t
			hint = t
			if t == voidType {
				c.errorf(VoidValue, item, "an array cannot hold `void`")
			}
		}
		c.convert(item, elem)
		if moves {
			c.move(item, elem)
		}
	}
	return arrayOf(elem, items.Len())
}

func (c *checker) newValue(n syntax.Node) *model.Type {
	c.needsRunning(n)
	if n.Type().Exists() {
		return c.pointerTo(c.typeExpr(n.Type()), true)
	}
	address := c.expr(n.Target(), nil).Underlying()
	t := c.expr(n.Value(), elemOf(address))
	switch {
	case address == nil:
	case address.Kind() != model.PointerType:
		c.errorf(BadOperand, n.Target(), "`new(…)` needs a pointer, not `%s`", FormatType(address))
	default:
		c.convertDirectly(n.Value(), address.Elem())
	}
	return c.pointerTo(t, true)
}

func (c *checker) zeroed(n syntax.Node, want *model.Type) *model.Type {
	t := want
	if n.Type().Exists() {
		t = c.typeExpr(n.Type())
	}
	symbol := declarationOf(t)
	allowed := !isData(symbol) || n.Has(syntax.FlagUnsafe) || marked(symbol, markAllowZeroed)
	allowed = allowed || c.findImpl(symbol, c.names.Intern("Zeroable"), isDerived) != nil
	if !allowed && (len(layoutOf(symbol).constructors) > 0 || isDestructible(t)) {
		c.report(diag.New(BadLiteral, n.Span(), "`%s` has a constructor or a destructor, so it cannot be zeroed", symbol.Name).
			Fix("mark it `@allow_zeroed`").Fix("write `zeroed:unsafe`"))
	}
	return t
}

func (c *checker) dynamicValue(n syntax.Node) *model.Type {
	t := c.typeExpr(n.Type())
	c.expr(n.Value(), nil)
	if symbol := declarationOf(t); isKind(t, model.Interface) && marked(symbol, markNonDynamic) {
		c.errorf(BadOperand, n.Type(),
			"`%s` cannot be used with `dyn`: it is `@non_dyn`, or a method is generic or takes or returns `Self`", symbol.Name)
	}
	return repr.NewType(repr.Type{Kind: model.DynamicType, Elem: t})
}

func isObjectSafe(symbol *model.Symbol) bool {
	isSelf := func(t *model.Type) bool { return declarationOf(t) == symbol }
	return !slices.ContainsFunc(layoutOf(symbol).methods, func(method *model.Symbol) bool {
		signature := method.Type
		mentionsSelf := signature != nil && (isSelf(signature.Result()) || slices.ContainsFunc(allParams(signature), isSelf))
		return mentionsSelf || len(method.TypeParams()) > 0
	})
}
