// Package repr lets a front end make types and outline symbols, which a transformer can only read.
package repr

import (
	"slices"

	"ex/compiler/internal/sealed"
	"ex/compiler/model"
)

// These are the declarations of package sealed, for the model's types.
type (
	// A Type is the content of a [model.Type].
	Type = sealed.Type[model.TypeKind, model.Symbol, model.Type]
	// An Outline holds what only types, functions and aliases have.
	Outline = sealed.Outline[model.Symbol, model.Type, model.Signature]
	// A Field is a field of a struct that has no name.
	Field = sealed.Field[model.Type]
)

// NewType makes a type.
func NewType(content Type) *model.Type {
	t := new(model.Type)
	*Of(t) = content
	return t
}

// Of returns the content of a type. Only its maker may change it, before anyone else has seen the type.
func Of(t *model.Type) *Type { return sealed.Open((*sealed.Value[Type])(t)) }

// NewPrimitive makes a type that the language declares, with its Builtin symbol.
func NewPrimitive(name string, detail uint8) *model.Type {
	symbol := &model.Symbol{Name: name, Kind: model.Struct, Traits: model.Builtin, Visibility: model.Public}
	symbol.Type = NewType(Type{Kind: model.PrimitiveType, Symbol: symbol, Detail: detail})
	return symbol.Type
}

// OutlineOf returns a symbol's outline, or nil for a plain value.
func OutlineOf(symbol *model.Symbol) *Outline { return *sealed.Open(&symbol.Outline) }

// SetOutline gives a symbol its outline.
func SetOutline(symbol *model.Symbol, outline *Outline) { symbol.Outline = sealed.Seal(outline) }

// Equal reports whether two types are written alike. It is quick, and unlike [model.Type.Identical] it resolves no alias.
func Equal(a, b *model.Type) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	x, y := Of(a), Of(b)
	sameHead := x.Kind == y.Kind && x.Mutable == y.Mutable && x.Variadic == y.Variadic && x.Implicit == y.Implicit
	sameSymbol := x.Symbol == y.Symbol || x.Kind == model.FunctionType
	if !sameHead || !sameSymbol || x.Length != y.Length || x.Count != y.Count {
		return false
	}
	sameText := x.Text == y.Text || x.Text != nil && y.Text != nil && *x.Text == *y.Text
	return sameText && Equal(x.Elem, y.Elem) && slices.EqualFunc(x.Args, y.Args, Equal)
}
