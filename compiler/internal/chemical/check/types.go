package check

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// The Detail of a primitive type is its keyword. These are the Details of other types.
const (
	// The wrappers %literal<T>, %runtime<T> and %maybe_runtime<T> are aliases of T.
	detailLiteral uint8 = iota + 1
	detailRuntime
	detailMaybeRuntime
	detailEitherWay // a pointer that counts as mutable or not, whichever is needed
)

// primitives is indexed by keyword, and by the token of a literal that has a type of its own.
var primitives = func() (table [kw.Void + 1]*model.Type) {
	add := func(kind syntax.TokenKind, name string) {
		table[kind] = repr.NewPrimitive(name, uint8(kind))
	}
	for kind := syntax.TokenKind(kw.I8); kind <= kw.Void; kind++ {
		add(kind, kind.String())
	}
	add(syntax.String, "%literal_string")
	add(syntax.TemplateText, "%expressive_string")
	add(syntax.KwNull, "null")
	table[kw.BigInt] = table[kw.I64]
	table[kw.UBigInt] = table[kw.U64]
	return table
}()

var (
	voidType     = primitives[kw.Void]
	boolType     = primitives[kw.Bool]
	intType      = primitives[kw.Int]
	charType     = primitives[kw.Char]
	sizeType     = primitives[kw.U64]
	anyType      = primitives[kw.Any]
	nullType     = primitives[syntax.KwNull]
	stringType   = primitives[syntax.String]
	templateType = primitives[syntax.TemplateText]
)

// keywordOf returns the keyword of a primitive type, and NoToken for any other.
func keywordOf(t *model.Type) syntax.TokenKind {
	t = t.Underlying()
	if t.Kind() == model.PrimitiveType {
		return syntax.TokenKind(repr.Of(t).Detail)
	}
	return syntax.NoToken
}

func is(t *model.Type, kind model.TypeKind) bool {
	t = t.Underlying()
	return t != nil && t.Kind() == kind
}

func isVoid(t *model.Type) bool { return t.Underlying() == voidType }

func isInteger(t *model.Type) bool {
	keyword := keywordOf(t)
	return kw.I8 <= keyword && keyword <= kw.UInt128
}

func isUnsigned(t *model.Type) bool { return isInteger(t) && keywordOf(t) >= kw.U8 }

func isFloat(t *model.Type) bool {
	keyword := keywordOf(t)
	return kw.Double <= keyword && keyword <= kw.Float128
}

// signed returns the signed integer type of the same size.
func signed(t *model.Type) *model.Type {
	if isUnsigned(t) {
		return primitives[keywordOf(t)-kw.U8+kw.I8]
	}
	return t
}

func isCapturing(t *model.Type) bool {
	return is(t, model.FunctionType) && repr.Of(t.Underlying()).Capturing
}

// declarationOf returns the struct, interface, type parameter and so on that a type is, or nil.
func declarationOf(t *model.Type) *model.Symbol {
	t = t.Underlying()
	if t != nil && (t.Kind() == model.NamedType || t.Kind() == model.ParamType) {
		return t.Symbol()
	}
	return nil
}

func isKind(t *model.Type, kind model.SymbolKind) bool {
	symbol := declarationOf(t)
	return symbol != nil && symbol.Kind == kind
}

// referent returns what a reference refers to, and any other type itself.
func referent(t *model.Type) *model.Type {
	t = t.Underlying()
	if t.Kind() == model.ReferenceType {
		return t.Elem().Underlying()
	}
	return t
}

// enumBase returns the integer type of an enum, and any other type itself.
func enumBase(t *model.Type) *model.Type {
	for t = t.Underlying(); isKind(t, model.Enum); t = t.Symbol().Bases()[0].Underlying() {
		if len(t.Symbol().Bases()) == 0 {
			return intType
		}
	}
	return t
}

// anyPart reports whether a type or a part of it passes the test. One over the size limit does.
func anyPart(t *model.Type, test func(*model.Type) bool) bool {
	budget := maxTypeSize
	var visit func(*model.Type) bool
	visit = func(t *model.Type) bool {
		t = t.Underlying()
		budget--
		if budget < 0 || test(t) {
			return true
		}
		return t != nil && (repr.Of(t).Elem != nil && visit(repr.Of(t).Elem) || slices.ContainsFunc(repr.Of(t).Args, visit))
	}
	return visit(t)
}

// isOpen reports whether a type has a type parameter or something unknown in it.
func isOpen(t *model.Type) bool {
	return anyPart(t, func(part *model.Type) bool { return part == nil || part.Kind() == model.ParamType })
}

// isWrapper reports whether a type is the wrapper with the given Detail.
func isWrapper(t *model.Type, detail uint8) bool {
	return t.Kind() == model.NamedType && repr.Of(t).Detail == detail
}

// hasLength reports whether an array's length is written or follows from its value, even if it cannot be worked out.
func hasLength(array *model.Type) bool { return repr.Of(array).Sized || repr.Of(array).Text != nil }

// allParams returns the types of a function's parameters, with those that a call does not write.
func allParams(function *model.Type) []*model.Type { return repr.Of(function).Args }

// isIndirect reports whether a type, which is no alias, is a pointer or a reference.
func isIndirect(t *model.Type) bool {
	return t.Kind() == model.PointerType || t.Kind() == model.ReferenceType
}
