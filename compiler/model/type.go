package model

import (
	"slices"

	"ex/compiler/internal/sealed"
)

// A TypeKind says how a type is built.
type TypeKind uint8

// The kinds of type, with the methods of [Type] that give their parts.
const (
	PrimitiveType    TypeKind = iota + 1 // Symbol, which no file declares
	NamedType                            // Symbol with Args; also a type alias, and a struct that has no name
	ParamType                            // the type parameter Symbol
	LiteralType                          // one string, which Canonical gives in Go's quotes
	PointerType                          // to Elem
	ReferenceType                        // to Elem
	ArrayType                            // of Len times Elem
	SliceType                            // of Elem
	FunctionType                         // from Params to Result
	TupleType                            // of Args
	DynamicType                          // any implementer of Elem
	OptionalType                         // Elem, or nothing
	ResultType                           // Elem, or a Failure
	UnionType                            // any of Args
	IntersectionType                     // all of Args
)

// A Type is an immutable description of values. Its methods mean the same in every language.
//
// The nil *Type is unknown: it follows from a mistake that was reported, or from something that only the running
// compiler knows. Every method can be called on it. A method that asks for a part that a type lacks returns the zero value.
//
// A type is kept as it is written, so call [Type.Underlying] before asking what it is, and compare with [Type.Identical].
type Type sealed.Value[typeContent]

type typeContent = sealed.Type[TypeKind, Symbol, Type]

func (t *Type) content() *typeContent { return sealed.Open((*sealed.Value[typeContent])(t)) }

// Kind returns how the type is built, and 0 if it is unknown.
func (t *Type) Kind() TypeKind {
	if t == nil {
		return 0
	}
	return t.content().Kind
}

// Symbol returns the declaration of a primitive type, a named type or a type parameter.
// For the type of a declared function, it returns that function.
func (t *Type) Symbol() *Symbol {
	if t == nil {
		return nil
	}
	return t.content().Symbol
}

// Elem returns the type that a pointer, a reference, an array, a slice, a dynamic type, an optional or a result holds.
func (t *Type) Elem() *Type {
	if t == nil || t.content().Kind == FunctionType || t.content().Alias {
		return nil
	}
	return t.content().Elem
}

// Args returns the type arguments of a named type, or the members of a tuple, a union or an intersection.
// Callers must not change them.
func (t *Type) Args() []*Type {
	if t == nil || t.content().Kind == FunctionType || t.content().Kind == ResultType {
		return nil
	}
	return slices.Clip(t.content().Args)
}

// Params returns the types of the parameters that a call of a function writes, and so not that of self.
// Callers must not change them.
func (t *Type) Params() []*Type {
	if t.Kind() != FunctionType {
		return nil
	}
	return slices.Clip(t.content().Args[t.content().Implicit:])
}

// Result returns the type that a function returns.
func (t *Type) Result() *Type {
	if t.Kind() != FunctionType {
		return nil
	}
	return t.content().Elem
}

// Failure returns the type of the errors of a result.
func (t *Type) Failure() *Type {
	if t.Kind() != ResultType {
		return nil
	}
	return t.content().Args[0]
}

// Len returns the length of an array, if that is known.
func (t *Type) Len() (length int, known bool) {
	if t == nil {
		return 0, false
	}
	return int(t.content().Length), t.content().Sized
}

// IsMutable reports whether a pointer or a reference allows writing.
func (t *Type) IsMutable() bool { return t != nil && t.content().Mutable }

// IsVariadic reports whether the last parameter of a function takes any number of arguments.
func (t *Type) IsVariadic() bool { return t != nil && t.content().Variadic }

// Underlying returns what a type alias, or a wrapper such as Chemical's %runtime<T>, stands for, and any other type itself.
// The result is never an alias, though its parts can be:
//
//	type Size = int
//	type Sizes = *Size
//	var s : Sizes // its underlying type is *Size
func (t *Type) Underlying() *Type {
	if t == nil || !t.content().Alias {
		return t
	}
	return t.expand()
}

func (t *Type) expand() *Type {
	if meaning := t.content().Elem; meaning != nil {
		return meaning
	}
	if alias, ok := t.Symbol().outline().State.(sealed.Expander[Type]); ok {
		return alias.Expand(t)
	}
	return nil
}

// Named returns the declared type that t is, or points or refers to, or nil. It does not look through an alias.
func (t *Type) Named() *Symbol {
	for ; ; t = t.Elem() {
		switch t.Kind() {
		case NamedType, ParamType:
			return t.Symbol()
		case PointerType, ReferenceType, DynamicType, OptionalType:
		default:
			return nil
		}
	}
}
