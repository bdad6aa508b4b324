// Package macro defines the hooks through which a #macro takes part in lexing, parsing and analysis.
package macro

import (
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A Macro gives meaning to #name. It keeps no state, since files are read in parallel.
// It can also be a [Declarer], a [Resolver], a [Replacer], a [Highlighter], a [Folder],
// a [Guard] or a [Respeller].
// [New] makes one from a function.
type Macro interface {
	// Name returns the name, without the #.
	Name() string
	// Lex takes over the lexer just after the name, and returns at the end of the body.
	Lex(Lexer)
	// Parse reads the tokens that Lex made. The nodes that it pushes are the use's [Nodes].
	Parse(Parser, Position)
}

// A Position is where a macro stands.
type Position uint8

// The positions.
const (
	Value Position = iota
	Statement
	Member
	TopLevel
)

// A Lexer is the host language's lexer, as a macro sees it. Any byte that no token covers must be white space.
type Lexer interface {
	// Text returns the whole file, and Offset the end of what has been read.
	Text() string
	Offset() int
	// Emit adds a token, which starts at or after Offset, and moves to its end. An Identifier is interned.
	Emit(kind syntax.TokenKind, start, end int)
	// Seek moves forward over white space.
	Seek(offset int)
	// Next reads one token of the host language, after any trivia, and returns it. A nested macro is read
	// whole. At the end of the file it adds nothing and returns EOF.
	Next() syntax.Token
	// Report reports a fault in the given bytes.
	Report(code diag.Code, start, end int, message string)
}

// A Parser is the host language's parser, as a macro sees it.
type Parser interface {
	// Token returns the current token, and Index its index. Past the macro's last token it is EOF.
	Token() syntax.Token
	Index() syntax.TokenID
	// At returns any token of the macro, or the EOF just after it.
	At(syntax.TokenID) syntax.Token
	// Text returns a token's source.
	Text(syntax.Token) string
	// Advance moves to the next token.
	Advance()
	// Ident, Expression, Type, Statement and Block parse host code at the current token.
	// After an error they return an absent or a Bad node.
	Ident() syntax.NodeID
	Expression() syntax.NodeID
	Type() syntax.NodeID
	Statement() syntax.NodeID
	Block() syntax.NodeID
	// Builder returns the tree under construction, with the macro's sequence of children open.
	Builder() Builder
	// Report reports a fault at the current token.
	Report(code diag.Code, message string)
}

// A Builder adds nodes to the tree under construction, children before their parent.
type Builder interface {
	// Add adds a node. If its kind has parts, children are exactly those, with 0 for an absent one.
	Add(header syntax.Header, children ...syntax.NodeID) syntax.NodeID
	// Open starts a sequence within the one that is open.
	Open() syntax.Sequence
	// Push appends a node to the innermost open sequence, unless it is absent.
	Push(syntax.NodeID)
	// Close ends a sequence by adding a node that has it as children.
	Close(syntax.Sequence, syntax.Header) syntax.NodeID
}

// A Declarer is a macro that declares names, at the top level or among members.
type Declarer interface {
	Declare(scope Scope, use syntax.Node)
}

// A Scope is where a macro's declarations go.
type Scope interface {
	// Declare declares name, an Ident or a string Literal, with the macro's visibility.
	// With a parent that the macro declared, it is a member of that.
	Declare(kind model.SymbolKind, name syntax.Node, parent *model.Symbol) *model.Symbol
	// SetType gives a symbol that the macro declared its type. Like the function of Implement,
	// resolve is called with the signatures, when all names are declared.
	SetType(symbol *model.Symbol, resolve func(Checker) *model.Type)
	// Implement declares an impl of an interface for a type.
	Implement(resolve func(Checker) (implemented, target *model.Type))
}

// A Resolver is a macro that resolves the names in its body itself.
// For any other, each child is checked as a statement or an expression.
type Resolver interface {
	// Resolve returns the macro's type as a value, or nil.
	Resolve(checker Checker, use syntax.Node) *model.Type
}

// A Checker is the host language's checker, at the place of a macro.
type Checker interface {
	// File returns the file, with what has been resolved so far.
	File() *model.File
	// Check checks a statement or an expression, and returns an expression's type.
	// It goes through a Foreign node's children, in a scope of their own.
	Check(node syntax.Node) *model.Type
	// Type resolves a type's syntax.
	Type(node syntax.Node) *model.Type
	// Lookup returns what a name, or a path of names, means here, or nil.
	Lookup(path ...string) *model.Symbol
	// Member returns a member of a type, or of a symbol that a macro declared or of its type, or nil.
	Member(owner *model.Symbol, name string) *model.Symbol
	// Fields returns the fields or the cases that a type declares.
	Fields(owner *model.Symbol) []*model.Symbol
	// Instance returns the type that a symbol names with these type arguments, or nil if it names none.
	Instance(symbol *model.Symbol, args ...*model.Type) *model.Type
	// ReferenceTo returns the type of a reference to a value of a type.
	ReferenceTo(t *model.Type, mutable bool) *model.Type
	// StringType returns the type of a string literal.
	StringType() *model.Type
	// Bind records that an Ident means symbol, itself or through an alias, and Imply a use that is not written out.
	Bind(name syntax.Node, symbol *model.Symbol, role model.Role)
	Imply(at syntax.Node, symbol *model.Symbol, role model.Role)
	// DeclareLocal declares a variable for the rest of the macro. If at is an Ident it is the definition.
	DeclareLocal(name string, at syntax.Node, t *model.Type) *model.Symbol
	// Report reports a diagnostic. Suggest adds to one the symbol of a kind that name may be a slip for.
	Report(diag.Diagnostic)
	Suggest(d diag.Diagnostic, name string, kind model.SymbolKind) diag.Diagnostic
}
