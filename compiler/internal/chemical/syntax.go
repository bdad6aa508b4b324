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

// NewParsers is like NewParser, with a second function that leaves the bodies of functions empty.
// Such a tree has the same outline, and gives the module's importers the same diagnostics.
func (f *FrontEnd) NewParsers() (parse, skim func(*source.File) *syntax.Tree) {
	p := parser.New(f.names, f.macros)
	return p.Parse, p.Skim
}

// ParseFragment implements [model.Language].
func (f *FrontEnd) ParseFragment(file *source.File, fragment model.Fragment) *syntax.Tree {
	return parser.New(f.names, f.macros).ParseFragment(file, fragment)
}

// IsKeyword implements [model.Language].
func (*FrontEnd) IsKeyword(word string) bool { return lexer.WordKind(word).IsKeyword() }

// IsIdentifier implements [model.Language].
func (*FrontEnd) IsIdentifier(word string) bool { return lexer.IsIdentifier(word) }

// NeedsParens implements [evaluation.Rules].
func (*FrontEnd) NeedsParens(inner, slot syntax.Node) bool { return parser.NeedsParens(inner, slot) }
