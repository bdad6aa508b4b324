package model

import (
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
	// OutputNames returns a symbol's names in the code that the language's compiler writes, if each symbol had the name
	// that nameOf gives. Two symbols that share one clash there, or one hides the other. Such a name ends in the symbol's own,
	// and may start with a word for its sort: `struct app_Point`. Only an impl has several, which hold the name of its type.
	// isReserved says that the compiler keeps the name for itself or for its output.
	OutputNames(symbol *Symbol, nameOf func(*Symbol) string) (names []string, isReserved bool)
	// IsIdentifier reports whether word has the form of a name.
	IsIdentifier(word string) bool
	// FormatType writes a type as the language does.
	FormatType(t *Type) string
	// ParseFragment parses a piece of code, in which $X, $$$XS and $_ are Idents. The children of the
	// tree's root are the expression, the type, the statements or the declarations.
	ParseFragment(file *source.File, fragment Fragment) *syntax.Tree
	// NeedsParens reports whether the expression inner, written in the place of the node slot, needs
	// parentheses to stay one operand of slot's parent. The two can be in different trees.
	NeedsParens(inner, slot syntax.Node) bool
	// LooksLikeCode reports whether a line of a comment, without its markers, is more likely code than prose.
	LooksLikeCode(line string) bool

	// Effects tells for each node of a tree, by its ID, whether evaluating it may do more than give a value.
	Effects(tree *syntax.Tree) []bool
	// IsConditional reports whether a node may be evaluated less or more often than its parent, as the body
	// of a loop and the right operand of `&&` are.
	IsConditional(node syntax.Node) bool
	// IsOrdered reports whether a node's children are sure to be evaluated in the order in which they are written.
	IsOrdered(node syntax.Node) bool
	// MayChange reports whether the side effects of some expressions of a file may change the value of others.
	MayChange(file *File, actor, reader []syntax.Node) bool

	// Conflicts reports whether two symbols of one program, neither Local nor Builtin, cannot have the same name
	// where they are declared. One that would only hide the other does not conflict with it.
	Conflicts(a, b *Symbol) bool

	// IsEntryPoint reports whether code outside the program can call a symbol that the program defines.
	IsEntryPoint(symbol *Symbol) bool
	// IsMain reports whether a symbol is the entry point at which the program starts.
	IsMain(symbol *Symbol) bool
	// IsExternal reports whether a symbol stands for a definition that the linker or the host finds by its name.
	// That can be an entry point of another module.
	IsExternal(symbol *Symbol) bool

	// ManifestNames returns the names of the files that make a folder a module.
	ManifestNames() []string
	// IsBuildScript reports whether a manifest is a program in the language, and so can use a module's names.
	IsBuildScript(path string) bool
	// ImportAliases returns each place where a manifest gives an import another name, under whatever condition.
	ImportAliases(manifest *source.File) []source.Span
}
