package check

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// How Chemical uses model.Type:
//   - A primitive has its keyword as Detail, and a Builtin symbol that impls attach to.
//   - An alias, and a wrapper such as %runtime<T>, is a NamedType that has what it stands for as Elem.
//   - A function's Length is the number of parameters that a call does not write, such as self.
//   - An array's Name is its length as written, and is empty if it has none.

// The Details of types that are not primitive.
const (
	detailAlias uint8 = iota + 1
	detailLiteral
	detailRuntime
	detailMaybeRuntime
	detailCapturing
	detailEitherWay // a pointer that counts as mutable or not, whichever is needed
)

// primitives is indexed by keyword, and by the token of a literal that has a type of its own.
var primitives = func() (table [kw.Void + 1]*model.Type) {
	add := func(kind syntax.TokenKind, name string) {
		symbol := &model.Symbol{Name: name, Kind: model.Struct, Traits: model.Builtin, Visibility: model.Public}
		table[kind] = &model.Type{Kind: model.PrimitiveType, Name: name, Detail: uint8(kind), Symbol: symbol}
	}
	for kind := syntax.TokenKind(kw.I8); kind <= kw.Void; kind++ {
		add(kind, kind.String())
	}
	add(syntax.String, "%literal_string")
	add(syntax.TemplateText, "%expressive_string")
	add(syntax.KwNull, "null")
	table[kw.BigInt], table[kw.UBigInt] = table[kw.I64], table[kw.U64]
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

// canonical sees through aliases and wrappers.
func canonical(t *model.Type) *model.Type {
	if t != nil && t.Kind == model.NamedType && t.Detail != 0 {
		return t.Elem
	}
	return t
}

// keywordOf returns the keyword of a primitive type, and NoToken for any other.
func keywordOf(t *model.Type) syntax.TokenKind {
	t = canonical(t)
	if t != nil && t.Kind == model.PrimitiveType {
		return syntax.TokenKind(t.Detail)
	}
	return syntax.NoToken
}

func is(t *model.Type, kind model.TypeKind) bool {
	t = canonical(t)
	return t != nil && t.Kind == kind
}

func isVoid(t *model.Type) bool { return canonical(t) == voidType }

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
	return is(t, model.FunctionType) && canonical(t).Detail == detailCapturing
}

// declarationOf returns the struct, interface, type parameter and so on that a type is, or nil.
func declarationOf(t *model.Type) *model.Symbol {
	t = canonical(t)
	if t != nil && (t.Kind == model.NamedType || t.Kind == model.ParamType) {
		return t.Symbol
	}
	return nil
}

func isKind(t *model.Type, kind model.SymbolKind) bool {
	symbol := declarationOf(t)
	return symbol != nil && symbol.Kind == kind
}

// referent returns what a reference refers to, and any other type itself.
func referent(t *model.Type) *model.Type {
	t = canonical(t)
	if t != nil && t.Kind == model.ReferenceType {
		return canonical(t.Elem)
	}
	return t
}

// underlying returns the integer type of an enum, and any other type itself.
func underlying(t *model.Type) *model.Type {
	for t = canonical(t); isKind(t, model.Enum); t = canonical(t.Symbol.Bases()[0]) {
		if len(t.Symbol.Bases()) == 0 {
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
		t, budget = canonical(t), budget-1
		if budget < 0 || test(t) {
			return true
		}
		return t != nil && (t.Elem != nil && visit(t.Elem) || slices.ContainsFunc(t.Args, visit))
	}
	return visit(t)
}

// isOpen reports whether a type has a type parameter or something unknown in it.
func isOpen(t *model.Type) bool {
	return anyPart(t, func(part *model.Type) bool { return part == nil || part.Kind == model.ParamType })
}
