package exscript

import (
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/exscript/parser"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// NewParser returns a function that parses files, for one goroutine.
func (f *FrontEnd) NewParser() func(*source.File) *syntax.Tree { return parser.New(f.names).Parse }

// ParseFragment implements [model.Language].
func (f *FrontEnd) ParseFragment(file *source.File, fragment model.Fragment) *syntax.Tree {
	return parser.New(f.names).ParseFragment(file, fragment)
}

// IsKeyword implements [model.Language].
func (*FrontEnd) IsKeyword(word string) bool {
	return !lexer.IsName(lexer.Keyword(word)) || word == "_" || word == "Self"
}

// IsIdentifier implements [model.Language].
func (*FrontEnd) IsIdentifier(word string) bool { return lexer.IsIdentifier(word) }

// NeedsParens implements [evaluation.Rules].
func (*FrontEnd) NeedsParens(inner, slot syntax.Node) bool { return parser.NeedsParens(inner, slot) }
