package exscript

import (
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// NewParser returns a function that parses files, for one goroutine.
func (f *FrontEnd) NewParser() func(*source.File) *syntax.Tree { panic("not implemented") }

// ParseFragment implements [model.Language].
func (f *FrontEnd) ParseFragment(file *source.File, fragment model.Fragment) *syntax.Tree {
	panic("not implemented")
}

// IsKeyword implements [model.Language].
func (*FrontEnd) IsKeyword(word string) bool { panic("not implemented") }

// IsIdentifier implements [model.Language].
func (*FrontEnd) IsIdentifier(word string) bool { panic("not implemented") }

// NeedsParens implements [model.Language].
func (*FrontEnd) NeedsParens(inner, slot syntax.Node) bool { panic("not implemented") }
