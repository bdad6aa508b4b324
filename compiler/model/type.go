package model

import "slices"

// A TypeKind says how a type is built.
type TypeKind uint8

// The kinds of type.
const (
	PrimitiveType TypeKind = iota + 1 // Name
	NamedType                         // Symbol<Args>; also an alias that is not expanded
	ParamType                         // the type parameter Symbol
	PointerType                       // to Elem
	ReferenceType                     // to Elem
	ArrayType                         // of Elem, with Length if it is known
	SliceType                         // of Elem
	FunctionType                      // from Args to Elem; Symbol is its declaration, if it has one
	TupleType                         // of Args
	DynamicType                       // any implementer of Elem
	OptionalType                      // Elem, or nothing
	ResultType                        // Elem, or an error of Args[0]
	UnionType                         // any of Args
)

// A Type is an immutable description of values. The nil *Type is unknown: it follows from a mistake
// that was reported, or from something that only the running compiler knows.
type Type struct {
	Kind    TypeKind
	Mutable bool
	// Variadic says that a function's last parameter repeats.
	Variadic bool
	// Detail is for a front end to tell types of one kind apart.
	Detail uint8
	Length uint32
	Name   string
	Symbol *Symbol
	Elem   *Type
	Args   []*Type
}

// Named returns the declared type that t is, or points or refers to, or nil.
func (t *Type) Named() *Symbol {
	for ; t != nil; t = t.Elem {
		switch t.Kind {
		case NamedType, ParamType:
			return t.Symbol
		case PointerType, ReferenceType, DynamicType, OptionalType:
		default:
			return nil
		}
	}
	return nil
}

// Equal reports whether two types are built alike from the same symbols.
func (t *Type) Equal(other *Type) bool {
	if t == other || t == nil || other == nil {
		return t == other
	}
	return t.Kind == other.Kind && t.Mutable == other.Mutable && t.Variadic == other.Variadic &&
		t.Length == other.Length && t.Name == other.Name && (t.Symbol == other.Symbol || t.Kind == FunctionType) &&
		t.Elem.Equal(other.Elem) && slices.EqualFunc(t.Args, other.Args, (*Type).Equal)
}
