// Package model is what analysis finds out about a program in either language:
// symbols, types, references and documentation. Transformers read it and never change it.
package model

import (
	"slices"

	"ex/compiler/internal/sealed"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A SymbolKind says what a symbol is.
type SymbolKind uint8

// The kinds of symbol.
const (
	Namespace SymbolKind = iota + 1 // also a module that is imported under a name
	Struct
	Union
	Variant
	Interface
	Enum
	Class
	Schema
	TypeAlias
	TypeParam
	Impl
	Function
	Method
	Constructor
	Destructor
	Component
	Test
	Variable
	Constant
	Field
	Case // of an enum or a variant
	Parameter
	Alias // another name for Target: a re-export, or an import with `as`
)

var symbolKindNames = [...]string{
	Namespace: "namespace", Struct: "struct", Union: "union", Variant: "variant", Interface: "interface",
	Enum: "enum", Class: "class", Schema: "schema", TypeAlias: "type", TypeParam: "type parameter", Impl: "impl",
	Function: "function", Method: "method", Constructor: "constructor", Destructor: "destructor",
	Component: "component", Test: "test", Variable: "variable", Constant: "constant", Field: "field",
	Case: "case", Parameter: "parameter", Alias: "alias",
}

// String returns the kind in lower case.
func (k SymbolKind) String() string { return symbolKindNames[k] }

// IsType reports whether a symbol of this kind names a type.
func (k SymbolKind) IsType() bool { return Struct <= k && k <= TypeParam }

// IsCallable reports whether a symbol of this kind has code that runs.
func (k SymbolKind) IsCallable() bool { return Function <= k && k <= Test }

// A Visibility says who can name a symbol.
type Visibility uint8

// The visibilities, narrowest first.
const (
	Private  Visibility = iota // its file, or its type
	Internal                   // its module
	Public
)

// String returns the visibility in lower case.
func (v Visibility) String() string { return [...]string{"private", "internal", "public"}[v] }

// Traits are facts about a symbol.
type Traits uint16

// The traits.
const (
	Local      Traits = 1 << iota // a parameter, a type parameter, or declared in a body
	Extension                     // a method declared outside its type
	Static                        // a method with no receiver, or an interface that the linker binds to its one implementer
	Abstract                      // a method of an interface that has no body
	External                      // defined outside the program, which knows it by its name
	EntryPoint                    // reached from outside the program: main, a test, a symbol for the linker
	Deprecated
	Builtin   // declared by the language: it has no file
	Generated // declared by a macro or by the language for other code: its name is not written
	Linked    // the linker, the host or data from outside finds it by its name
	Mangled   // the name that it is Linked by has those of its owners in it
	WellKnown // the compiler finds it by its name, as it does the interface behind an operator
	NoReturn  // a function from which no call returns
)

// A Symbol is one declared thing. Within a [Program], one thing has one *Symbol.
type Symbol struct {
	// Name is empty for an unnamed struct or union. An impl is named like `Hash for Point`.
	Name string
	// File is nil for a Builtin.
	File *File
	// Parent is the enclosing namespace, type, impl or function, and nil at the top level.
	// A namespace is one symbol however often it is reopened, so a parent can be in another module.
	Parent *Symbol
	// Type is the type of a value or a function, the type that a type's name stands for, or the type
	// that an impl is for.
	Type *Type
	// Outline is sealed. It holds what [Symbol.Params], [Symbol.Bases] and the like return.
	Outline sealed.Value[*outline]
	// Decl is the declaring node in File, and Ident the name in it, or 0 if none is written.
	Decl, Ident syntax.NodeID
	Kind        SymbolKind
	Visibility  Visibility
	Traits      Traits
	// Word is Name as [syntax.Node.Word] gives it, which is quicker to compare.
	Word syntax.Name
}

type outline = sealed.Outline[Symbol, Type, Signature]

// noOutline is never changed.
var noOutline outline

func (s *Symbol) outline() *outline {
	if own := *sealed.Open(&s.Outline); own != nil {
		return own
	}
	return &noOutline
}

// TypeParams returns the symbol's type parameters.
func (s *Symbol) TypeParams() []*Symbol { return s.outline().TypeParams }

// Params returns the parameters of a function, with any receiver first.
func (s *Symbol) Params() []*Symbol { return s.outline().Params }

// Bases returns what a type inherits, the interface of an impl, or the bounds of a type parameter.
func (s *Symbol) Bases() []*Type { return s.outline().Bases }

// Overrides returns the members of interfaces and bases that this member is declared to implement or replace.
// [Program.Implemented] adds those that it implements by shape.
func (s *Symbol) Overrides() []*Symbol { return s.outline().Overrides }

// Receiver returns the type that an extension method extends, or that an impl is for.
func (s *Symbol) Receiver() *Symbol { return s.outline().Receiver }

// Target returns what an alias stands for.
func (s *Symbol) Target() *Symbol { return s.outline().Target }

// Host returns where JavaScript has an extern declaration of EX Script: the module, or "" for a global or a member,
// and the name there, which can have dots.
func (s *Symbol) Host() (module, name string) {
	if host := s.outline().Host; host != nil {
		return host.Module, host.Name
	}
	return "", ""
}

// Resolved returns what a chain of aliases stands for, and any other symbol, or nil, itself.
// If a mistake breaks the chain, the result is an Alias. For a type alias, see [Type.Underlying].
func (s *Symbol) Resolved() *Symbol {
	if s == nil || s.Kind != Alias {
		return s
	}
	return s.followAliases()
}

func (s *Symbol) followAliases() *Symbol {
	// behind moves at half the speed, so the two meet if a faulty program's aliases form a ring.
	behind := s
	for step := 0; s.Kind == Alias && s.Target() != nil; step++ {
		s = s.Target()
		if s == behind {
			break
		}
		if step%2 == 1 {
			behind = behind.Target()
		}
	}
	return s
}

// Is reports whether the symbol has any of the traits.
func (s *Symbol) Is(traits Traits) bool { return s.Traits&traits != 0 }

// Node returns the declaration. A Builtin has the zero Node.
func (s *Symbol) Node() syntax.Node {
	if s.File == nil {
		return syntax.Node{}
	}
	return s.File.Tree.Node(s.Decl)
}

// Span returns the place of the symbol's name, or of its declaration if no name is written.
func (s *Symbol) Span() source.Span {
	switch {
	case s.File == nil:
		return source.Span{}
	case s.Ident == 0:
		return s.Node().Span()
	}
	return s.File.Tree.Node(s.Ident).Span()
}

// IsPublic reports whether other modules can reach the symbol: it and all around it are public.
func (s *Symbol) IsPublic() bool {
	for ; s != nil; s = s.Parent {
		if s.Visibility != Public || s.Is(Local) {
			return false
		}
	}
	return true
}

// Owner returns the symbol that s is named through: the type that an extension method or an impl's
// method belongs to, and otherwise the parent.
func (s *Symbol) Owner() *Symbol {
	switch {
	case s.Is(Extension) && s.Receiver() != nil:
		return s.Receiver()
	case s.Parent != nil && s.Parent.Kind == Impl && s.Parent.Receiver() != nil:
		return s.Parent.Receiver()
	}
	return s.Parent
}

// Path returns the names that lead to the symbol from the top level, through its owners.
func (s *Symbol) Path() []string { return s.pathIn(nil) }

func (s *Symbol) pathIn(storage []string) []string {
	path := storage[:0]
	for ; s != nil; s = s.Owner() {
		if s.Name != "" {
			path = append(path, s.Name)
		}
	}
	slices.Reverse(path)
	return path
}
