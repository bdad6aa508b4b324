// Package sealed declares what a model.Type and a model.Symbol hold, out of the reach of transformers.
//
// The model imports this package, so the declarations here take the model's types as type parameters.
// Front ends use them through package repr, which fills those in.
package sealed

// A Value holds a T that only the importers of this package can read or write.
type Value[T any] struct{ content T }

// Seal returns a Value with the given content.
func Seal[T any](content T) Value[T] { return Value[T]{content} }

// Open returns the content of a Value.
func Open[T any](value *Value[T]) *T { return &value.content }

// A Type is the content of a model.Type. It takes 64 bytes, and a program has one for each function.
type Type[Kind, Symbol, Self any] struct {
	Kind Kind
	// Mutable says that a pointer or a reference allows writing.
	Mutable bool
	// Variadic says that a function's last parameter repeats.
	Variadic bool
	// Capturing says that a function carries variables with it, where a language tells such functions apart.
	Capturing bool
	// Alias says that a named type stands for another: for Elem, unless the symbol's State is an [Expander].
	Alias bool
	// Implicit counts the first parameters of a function that a call does not write, such as self.
	Implicit uint8
	// Sized says that the Length of an array is known.
	Sized bool
	// Detail and Count are a checker's own notes. They are no part of the type's identity.
	Detail uint8
	Count  uint32
	Length uint32
	// Text is the quoted value of a literal type, or the length of an array as it is written.
	Text   *string
	Symbol *Symbol
	// Elem is also the result of a function.
	Elem *Self
	// Args are also all the parameters of a function, and the one error type of a result.
	Args []*Self
}

// An Outline holds what only types, functions and aliases have. The methods of model.Symbol read it.
type Outline[Symbol, Type, Signature any] struct {
	TypeParams []*Symbol
	Params     []*Symbol
	Bases      []*Type
	Overrides  []*Symbol
	Receiver   *Symbol
	Target     *Symbol
	// Header, if set, is the signature that a Generated symbol would have if it were written.
	Header *Signature
	// NumberOf, if an enum has it, returns the value of a case that has none written.
	NumberOf func(*Symbol) int32
	State    State
	// Host is set for an extern declaration of EX Script.
	Host *Host
}

// A Host says where JavaScript has something.
type Host struct{ Module, Name string }

// State is a front end's own record of a symbol or a unit.
type State interface{ FrontEndState() }

// An Expander is the State of a type alias whose meaning is worked out when it is asked for, since it can mention itself.
type Expander[Type any] interface {
	// Expand returns what a use of the alias stands for, through any further aliases.
	Expand(use *Type) *Type
}

// A Record is the State of a struct that may have no name. Such a type is known by its fields.
type Record[Type any] interface {
	// Fields returns the fields of an instance of the struct, in an order that is the same for identical types.
	Fields(instance *Type) []Field[Type]
}

// A Field is a field of a [Record].
type Field[Type any] struct {
	Name string
	Type *Type
}

// The values of model.Gap. A signature that is too long for one line is wrapped at each gap from GapIndent on.
const (
	GapNone       = iota
	GapSpace      // a space
	GapAnnotation // after an annotation: a space, or a line end where there is room for lines
	GapIndent     // before the first parameter: nothing, or an indented line
	GapNext       // before a further parameter or a where clause: a space, or an indented line
	GapOutdent    // after the last parameter: nothing, or a line
)
