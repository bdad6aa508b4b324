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
	// IsKeywordOfOutput reports whether giving a symbol this name breaks the code that the language's compiler writes.
	IsKeywordOfOutput(word string, of *Symbol) bool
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
}
