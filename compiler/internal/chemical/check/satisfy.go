package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// expect checks an expression where a type is required, and moves it there.
func (c *checker) expect(value syntax.Node, want *model.Type) {
	c.expr(value, want)
	c.convert(value, want)
	c.move(value, want)
}

// convert checks that an expression that has been checked fits a type, directly or by an implicit constructor.
func (c *checker) convert(value syntax.Node, want *model.Type) { c.convertAs(value, want, want) }

// convertAs is like convert, where the compiler holds the value against another type than the one that it becomes.
func (c *checker) convertAs(value syntax.Node, checked, actual *model.Type) {
	if c.accepts(checked, value) {
		c.recordConversion(value, actual)
		return
	}
	if constructor := c.implicitConstructor(checked, value); constructor != nil {
		c.imply(value, constructor, model.Call)
		c.record().SetConversion(value, model.Conversion{To: actual, Constructor: constructor})
		return
	}
	if !mayHaveUnreadConstructor(receiverOf(checked)) {
		c.mismatch(value, checked)
	}
}

// convertDirectly is like convert, where no implicit constructor applies.
func (c *checker) convertDirectly(value syntax.Node, want *model.Type) {
	if c.accepts(want, value) {
		c.recordConversion(value, want)
	} else {
		c.mismatch(value, want)
	}
}

// recordConversion records that the language itself gives a value a type.
func (c *checker) recordConversion(value syntax.Node, to *model.Type) {
	if record := c.record(); record.KeepsTypes() && record.TypeOf(value) != to {
		record.SetConversion(value, model.Conversion{To: to})
	}
}

func (c *checker) mismatch(value syntax.Node, want *model.Type) {
	got := c.record().TypeOf(value)
	d := diag.New(TypeMismatch, value.Span(), "expected `%s`, found `%s`", FormatType(want), FormatType(got)).
		Because("this has type `%s`", FormatType(got))
	switch target, given := want.Underlying(), got.Underlying(); {
	case target == nil || given == nil:
	case target.Kind() == given.Kind() && target.IsMutable() && !given.IsMutable() && sameType(target, given):
		d = d.Because("this does not allow writing").Fix("make it `%s`", FormatType(want))
	case target.Kind() == model.ReferenceType && c.satisfies(target.Elem(), given):
		d = d.Fix("take a reference: `&%s%s`", mutText(target), firstLine(value))
	case target.Kind() == model.PointerType && given.Kind() != model.PointerType && !isVoid(target.Elem()) && c.satisfies(target.Elem(), given):
		d = d.Fix("take its address: `&raw %s%s`", mutText(target), firstLine(value))
	case isScalar(target) && isScalar(given):
		d = d.Fix("convert it with `as %s`", FormatType(want))
	case c.constructsFrom(referent(target), value):
		d = d.Fix("call a constructor: `%s(%s)`", FormatType(referent(target)), firstLine(value))
	default:
		d = d.Fix("give a value of type `%s`", FormatType(want)).Fix("change the type that is declared")
	}
	c.report(d)
}

// constructsFrom reports whether a type has a constructor that takes just this value.
func (c *checker) constructsFrom(t *model.Type, value syntax.Node) bool {
	return isData(declarationOf(t)) && slices.ContainsFunc(layoutOf(t.Symbol()).constructors, func(constructor *model.Symbol) bool {
		params := constructor.Params()
		return len(params) == 1 && c.accepts(c.substitute(params[0].Type, bindingsOf(t)), value)
	})
}

func mutText(t *model.Type) string {
	if t.IsMutable() {
		return "mut "
	}
	return ""
}

// firstLine returns a short expression's text, and a placeholder for a long one.
func firstLine(n syntax.Node) string {
	if tokens := n.Tree.Tokens[n.First()+1 : n.Last()+1]; len(tokens) > 8 ||
		slices.ContainsFunc(tokens, func(t syntax.Token) bool { return t.AfterNewline }) {
		return "…"
	}
	return n.Text()
}

// implicitConstructor returns the constructor that turns a value into the struct that want is or leads to.
func (c *checker) implicitConstructor(want *model.Type, value syntax.Node) *model.Symbol {
	t := want.Underlying()
	for isIndirect(t) {
		t = t.Elem().Underlying()
	}
	if !isKind(t, model.Struct) || layoutOf(t.Symbol()) == nil {
		return nil
	}
	for _, constructor := range layoutOf(t.Symbol()).conversions {
		if params := constructor.Params(); len(params) == 1 &&
			c.accepts(c.substitute(params[0].Type, bindingsOf(t)), value) {
			return constructor
		}
	}
	return nil
}

// accepts reports whether an expression that has been checked can stand where a type is required.
// Beside what its type satisfies, that depends on how it is written:
//
//	var byte : u8 = 1     // an integer literal fits any integer type
//	show(Point { x : 1 }) // a temporary is given for a &Point
//	show(point)           // refused: a variable needs its &
func (c *checker) accepts(want *model.Type, value syntax.Node) bool {
	got := c.record().TypeOf(value)
	target := want.Underlying()
	if got == want || target == nil || got.Underlying() == nil {
		return true
	}
	value = value.Unparen()
	switch {
	case isWrapper(want, detailLiteral) && !isWrapper(got, detailLiteral) && isNamedValue(value):
		return false
	case isInteger(target) && value.Kind() == syntax.KindLiteral && isInteger(got):
		return true
	case isInteger(target) && value.Kind() == syntax.KindLiteral && got == boolType && want != target:
		return true // an alias of an integer type takes true and false too
	case target.Kind() == model.ReferenceType && !is(got, model.ReferenceType):
		lambda := value.Kind() == syntax.KindLambda && isCapturing(target.Elem())
		return (lambda || !target.IsMutable() && c.isTemporary(value)) && c.satisfies(target.Elem(), got)
	}
	return c.satisfies(target, got)
}

func isNamedValue(n syntax.Node) bool {
	return n.Kind() == syntax.KindIdent || n.Kind() == syntax.KindMember
}

// isTemporary reports whether an expression makes a value that is stored nowhere.
func (c *checker) isTemporary(n syntax.Node) bool {
	n = n.Unparen()
	switch n.Kind() {
	case syntax.KindLiteral, syntax.KindBinary, syntax.KindLayout, syntax.KindStructLit, syntax.KindArrayLit,
		syntax.KindIn, syntax.KindIs, syntax.KindTuple:
		return true
	case syntax.KindUnary:
		return n.Op() != syntax.Star && n.Op() != syntax.PlusPlus && n.Op() != syntax.MinusMinus
	case syntax.KindCall:
		t := c.record().TypeOf(n)
		return isInteger(t) || isFloat(t) || t.Underlying() == boolType || isData(declarationOf(t))
	default:
		return false
	}
}

// satisfies reports whether a value of type got can stand where want is required.
func (c *checker) satisfies(want, got *model.Type) bool {
	want, got = want.Underlying(), got.Underlying()
	if want == got || want == nil || got == nil {
		return true
	}
	switch want.Kind() {
	case model.PrimitiveType:
		return primitiveSatisfied(want, got)
	case model.NamedType:
		return c.namedSatisfied(want, got)
	case model.PointerType:
		return c.pointerSatisfied(want, got)
	case model.ReferenceType:
		return got.Kind() == model.ReferenceType && !gainsWriting(want, got) && c.satisfies(want.Elem(), got.Elem())
	case model.ArrayType, model.SliceType:
		if got == stringType {
			return isCharacter(want.Elem())
		}
		return (got.Kind() == want.Kind() || got.Kind() == model.ArrayType) && c.satisfies(want.Elem(), got.Elem())
	case model.DynamicType:
		return got.Kind() == model.DynamicType && c.satisfies(want.Elem(), got.Elem())
	case model.FunctionType:
		if isCapturing(want) {
			return sameType(want, got)
		}
		return got == nullType || !isCapturing(got) && sameType(want, got)
	case model.TupleType:
		return got.Kind() == model.TupleType && slices.EqualFunc(want.Args(), got.Args(), func(part, given *model.Type) bool {
			return isInteger(part) && isInteger(given) || c.satisfies(part, given) // a part may be a literal
		})
	case model.UnionType:
		return c.satisfies(want.Args()[0], got) || c.satisfies(want.Args()[1], got)
	case model.IntersectionType:
		return c.satisfies(want.Args()[0], got) && c.satisfies(want.Args()[1], got)
	default:
		// A type parameter takes anything, but a primitive never meets its bounds.
		isBounded := want.Kind() == model.ParamType && want.Symbol().Node().Bounds().Exists()
		return got.Kind() != model.PrimitiveType || !isBounded || marked(want.Symbol(), markIncomplete)
	}
}

// gainsWriting reports whether a pointer or a reference that forbids writing is given for one that allows it.
func gainsWriting(want, got *model.Type) bool {
	return want.IsMutable() && !got.IsMutable() && repr.Of(want).Detail != detailEitherWay
}

func isCharacter(t *model.Type) bool {
	return keywordOf(t) == kw.Char || keywordOf(t) == kw.UChar
}

func primitiveSatisfied(want, got *model.Type) bool {
	switch {
	case want == anyType:
		return true
	case isInteger(want):
		got = enumBase(got)
		return isInteger(got) && isUnsigned(got) == isUnsigned(want)
	case want == boolType:
		return referent(got) == boolType
	case want == stringType:
		return got.Kind() == model.PointerType && isCharacter(got.Elem())
	}
	return false
}

func (c *checker) pointerSatisfied(want, got *model.Type) bool {
	elem := want.Elem().Underlying()
	switch {
	case got == nullType || elem == nil:
		return true
	case got == stringType:
		return !want.IsMutable() && (elem == anyType || isCharacter(elem) || keywordOf(elem) == kw.U8)
	case got.Kind() == model.ArrayType:
		return c.satisfies(elem, got.Elem())
	case got.Kind() == model.FunctionType:
		return elem == voidType && !isCapturing(got)
	case got.Kind() != model.PointerType || gainsWriting(want, got):
		return false
	case isInteger(elem) && isInteger(got.Elem()):
		return elem == got.Elem().Underlying()
	}
	return elem == voidType || c.satisfies(elem, got.Elem())
}

// namedSatisfied reports whether a value can stand for a declared type: its own, an interface that it implements, or a base.
//
//	struct Button : Widget, Clickable { }
//	var w : *Widget = button_pointer    // fine
//	var c : *Clickable = button_pointer // refused: only the first base is at the struct's own address
func (c *checker) namedSatisfied(want, got *model.Type) bool {
	switch {
	case got.Kind() != model.NamedType && got.Kind() != model.ParamType:
		return false
	case want.Symbol() == got.Symbol():
		return sameType(want, got) && slices.EqualFunc(want.Args(), got.Args(), func(a, b *model.Type) bool {
			return !is(a, model.PointerType) || !is(b, model.PointerType) || c.satisfies(a, b)
		})
	case marked(got.Symbol(), markIncomplete):
		return true
	case want.Symbol().Name == "" && got.Symbol().Name == "":
		return slices.EqualFunc(layoutOf(want.Symbol()).fields, layoutOf(got.Symbol()).fields,
			func(a, b *model.Symbol) bool { return sameType(a.Type, b.Type) })
	case want.Symbol().Kind == model.Interface && c.implOf(got.Symbol(), want.Symbol()) != nil:
		return true
	case want.Symbol().Kind == model.Interface && c.mayHaveUnreadImpl(got.Symbol()):
		return true
	case want.Symbol().Kind == model.Enum:
		return false
	}
	for i, base := range got.Symbol().Bases() {
		// Only the first base of a struct is at the struct's own address.
		isReachable := i == 0 || got.Symbol().Kind != model.Struct || isKind(base, model.Interface)
		if isReachable && c.satisfies(want, c.substitute(base, bindingsOf(got))) {
			return true
		}
	}
	return false
}

// sameType reports whether two types are one, as the compiler sees it: mutability does not count, and a
// type parameter or an unknown type matches anything.
func sameType(a, b *model.Type) bool {
	budget := maxTypeSize
	var same func(a, b *model.Type) bool
	same = func(a, b *model.Type) bool {
		a = a.Underlying()
		b = b.Underlying()
		budget--
		switch {
		case a == b || budget < 0:
			return true
		case a == nil || b == nil || a.Kind() == model.ParamType || b.Kind() == model.ParamType:
			return true
		case a.Kind() != b.Kind() || a.Kind() == model.PrimitiveType || a.IsVariadic() != b.IsVariadic(),
			a.Kind() == model.NamedType && a.Symbol() != b.Symbol():
			return false
		}
		return same(repr.Of(a).Elem, repr.Of(b).Elem) && slices.EqualFunc(repr.Of(a).Args, repr.Of(b).Args, same)
	}
	return same(a, b)
}

// isScalar reports whether the built-in operators apply to a type.
func isScalar(t *model.Type) bool {
	t = t.Underlying()
	if t == nil {
		return true
	}
	switch t.Kind() {
	case model.PrimitiveType:
		return t != voidType && t != templateType
	case model.PointerType, model.ParamType:
		return true
	case model.FunctionType:
		return !isCapturing(t)
	default:
		return isKind(t, model.Enum)
	}
}
