package model

import (
	"go/constant"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Fragment is a sort of code that can be parsed by itself.
type Fragment uint8

// The fragments.
const (
	ExpressionFragment Fragment = iota
	StatementsFragment
	TypeFragment
	DeclarationsFragment
)

// A Language is all that a transformer can ask about the language that it reads.
type Language interface {
	// Name returns the language's name, such as "Chemical".
	Name() string
	// Extension returns the ending of its source files, such as ".ch".
	Extension() string
	// Separator returns what stands between the parts of a qualified name.
	Separator() string
	// IsKeyword reports whether word is reserved.
	IsKeyword(word string) bool
	// IsIdentifier reports whether word has the form of a name.
	IsIdentifier(word string) bool
	// FormatType writes a type as the language does.
	FormatType(t *Type) string
	// ParseFragment parses a piece of code, in which $X, $$$XS and $_ are Idents. The children of the
	// tree's root are the expression, the type, the statements or the declarations.
	ParseFragment(file *source.File, fragment Fragment) *syntax.Tree
	// Format returns the edits, in order, that give a source or a manifest the language's style. They change only white
	// space, and keep the tree. If the file has a syntax error, there are diagnostics and no edits.
	Format(file *source.File) ([]source.Edit, diag.List)

	// Effects tells for each node of a tree, by its ID, whether evaluating it may do more than give a value.
	Effects(tree *syntax.Tree) []bool
	// IsDiscarded reports whether nothing uses the value of an expression.
	IsDiscarded(node syntax.Node) bool
	// MakeConstant returns the edit that declares a local variable as a constant, given all its occurrences but the
	// definition. It reports false unless the program is sure to do the same after the edit.
	MakeConstant(variable *Symbol, uses []syntax.Node) (source.Edit, bool)
	// LeastValue returns a number below which a numeric type has no value on any platform, and nil for any other type.
	// It is 0 for an unsigned type, and a [constant.Float] for one with fractions.
	LeastValue(t *Type) constant.Value

	// IsEntryPoint reports whether code outside the program can call a symbol that the program defines.
	IsEntryPoint(symbol *Symbol) bool
	// IsMain reports whether a symbol is the entry point at which the program starts.
	IsMain(symbol *Symbol) bool
	// IsExternal reports whether a symbol stands for a definition that the linker or the host finds by its name.
	// That can be an entry point of another module.
	IsExternal(symbol *Symbol) bool

	// Contract returns what another module may do with a symbol, and what it has to do, beyond what the symbol's type tells.
	// Such a module can stop compiling when a right is lost or a duty is added. Each is a word, and each list is sorted.
	//
	//	assign      a variable or a field can be assigned
	//	await       a call can be awaited
	//	copy        using a value of the type does not move it
	//	default     the type can be made from no arguments
	//	detach      the method can also be called on its type
	//	dyn         the interface can be a dynamic type
	//	evaluate    the function or the constant can be used at compile time
	//	implicit    the constructor converts values by itself
	//	literal     the type can be written field by field
	//	name        a call or a pattern can name the parameter
	//	narrow0     a `Sink<Any>` is a `Sink<Int>`; the number is the type parameter's position
	//	omit        a call can leave the parameter out
	//	positional  a call of the type fills its fields in order, those of its bases first
	//	retained    an annotation lets a public function that runs at compile time call it
	//	structural  a type that has the interface's members needs no declaration to conform
	//	widen0      a `Box<Int>` is a `Box<Any>`; the number is as for narrow0
	//	zeroed      the type can be made of zero bytes
	//
	// The duties are:
	//
	//	await       a call gives a future
	//	constants   the arguments of a call are known at compile time
	//	cover       a switch on the case's type needs a branch for it
	//	give        a literal needs a value for the field
	//	implement   an implementer has to declare the member
	//	mutable     the receiver of a call has to be mutable, though its type does not say so
	//	once        a program can implement the interface only once
	//	outlive     the result borrows from the receiver, which therefore cannot be a temporary
	//	unsafe      a call has to be in unsafe code
	Contract(symbol *Symbol) (rights, duties []string)

	// ManifestNames returns the names of the files that make a folder a module.
	ManifestNames() []string
	// IsBuildScript reports whether a manifest is a program in the language, and so can use a module's names.
	IsBuildScript(path string) bool
}
