package chemical

import (
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/chemical/parser"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// NewParser returns a function that parses files, for one goroutine.
func (f *FrontEnd) NewParser() func(*source.File) *syntax.Tree {
	return parser.New(f.names, f.macros).Parse
}

// ParseFragment implements [model.Language].
func (f *FrontEnd) ParseFragment(file *source.File, fragment model.Fragment) *syntax.Tree {
	return parser.New(f.names, f.macros).ParseFragment(file, fragment)
}

// IsKeyword implements [model.Language].
func (*FrontEnd) IsKeyword(word string) bool { return lexer.WordKind(word).IsKeyword() }

// IsIdentifier implements [model.Language].
func (*FrontEnd) IsIdentifier(word string) bool { return lexer.IsIdentifier(word) }

// NeedsParens implements [model.Language].
func (*FrontEnd) NeedsParens(inner, slot syntax.Node) bool { return parser.NeedsParens(inner, slot) }
