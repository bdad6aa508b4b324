package refactor

import (
	"ex/compiler/edit"
	"ex/compiler/internal/splice"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// respell renames one occurrence. A word that has two jobs is written twice if only one of them is renamed,
// and two words that come to be the same are written once:
//
//	Point { x }      ⇄  Point { left: x }
//	import std.math  ⇄  import std.math as m
func (r *step) respell(o occurrence, f *family, to string) edit.Edit {
	at := o.node.Span()
	parent := o.node.Parent()
	switch {
	case parent.Kind() == syntax.KindForeign:
		return r.respellInMacro(o, to)
	case isShorthand(o.node) && o.meanings != nil && o.namesakes != nil && f.holds(o.meanings[0]) != f.holds(o.namesakes[0]):
		written := f.word
		other := to
		if f.holds(o.meanings[0]) {
			written = to
			other = f.word
		}
		if o.meanings[0].Kind == model.Field {
			return standingFor(at, at, "", written, ": "+other)
		}
		return standingFor(at, at, other+": ", written, "")
	case r.becomesShorthand(o.node, to):
		written := parent.Value()
		if declaresField(o.site, parent) {
			written = parent.Name()
		}
		return standingFor(parent.Span(), written.Span(), "", to, "")
	case parent.Parent().Kind() == syntax.KindImport && parent.Parent().Value() == parent && parent.Name() == o.node:
		return standingFor(at, at, f.word+" as ", to, "")
	case parent.Kind() == syntax.KindImport && parent.Value().Name().Text() == to && parent.Value().Last()+2 == o.node.First():
		if whole := at.File.Span(parent.Value().Name().Span().Start, at.End); whole.Text() == to+" as "+f.word {
			return standingFor(whole, at, "", to, "")
		}
	}
	return edit.Rename(at, to)
}

// standingFor returns an edit whose name, between before and after, has to mean what the one at old does.
func standingFor(at, old source.Span, before, name, after string) edit.Edit {
	kept := splice.Kept{From: old, Start: len(before), End: len(before) + len(name)}
	return edit.Edit{Span: at, Text: before + name + after, Kept: []splice.Kept{kept}}
}

// becomesShorthand reports whether renaming one side of `a: b` in braces gives both one name,
// in a language that then lets it stand alone.
func (r *step) becomesShorthand(name syntax.Node, to string) bool {
	field := name.Parent()
	_, isArgument := syntax.As[syntax.Call](field.Parent().Parent())
	if field.Kind() != syntax.KindFieldInit || isArgument {
		return false
	}
	if field.Text() != to+": "+name.Text() && field.Text() != name.Text()+": "+to {
		return false
	}
	// The language's parser says whether it has the shorthand.
	sample := r.ctx.Language().ParseFragment(source.NewFile("", "T { a, b }"), model.ExpressionFragment)
	_, isLiteral := syntax.As[syntax.StructLit](sample.Root().At(0))
	return isLiteral && len(sample.Diagnostics) == 0
}

func declaresField(name site, field syntax.Node) bool {
	return name.inSomeReading(func(file *model.File) bool {
		use, _ := file.ReferenceOf(field.Name())
		return use.Role == model.Definition
	})
}

// isUnnamedImport reports whether a symbol is an imported module that has its name from a path in quotes.
func isUnnamedImport(symbol *model.Symbol) bool {
	return symbol.File != nil && symbol.Ident == 0 && symbol.Node().Kind() == syntax.KindImport
}

func nameImport(statement syntax.Node, name string) edit.Edit {
	end := statement.Value().Span().End
	return standingFor(statement.Tree.File.Span(end, end), statement.Span(), " as ", name, "")
}
