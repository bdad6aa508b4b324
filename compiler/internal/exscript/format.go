package exscript

import (
	"ex/compiler/diag"
	"ex/compiler/internal/format"
	"ex/compiler/internal/kw"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Format implements [model.Language].
func (f *FrontEnd) Format(file *source.File) ([]source.Edit, diag.List) {
	return format.Edits(file, f.parseToFormat, format.Style{
		Hug: hug, VerbatimEnd: verbatimEnd,
		Operators: []string{"==", "!=", "<=", ">=", "&&", "||", "++", "--", "=>", "->", "::", "?.", "..", "...", "..=", "..<", "//", "/*"},
	})
}

func (f *FrontEnd) parseToFormat(file *source.File) *syntax.Tree {
	return f.formatting.Parse(file, f.NewParser)
}

// hug has the spacing of the manual's examples.
func hug(t format.Token) format.Sides {
	owner := t.Owner.Kind()
	switch t.Kind {
	case syntax.LParen:
		if owner == syntax.KindFuncDecl || t.Previous() == kw.Fun {
			return format.Both
		}
	case syntax.LBracket:
		if owner == syntax.KindSliceType && !t.IsFirst() { // Int[]
			return format.Both
		}
	case syntax.Colon:
		if owner == syntax.KindArrayLit { // the empty map
			return format.Both
		}
		return format.Left
	case syntax.Question:
		return format.Left
	case syntax.Bang:
		if owner == syntax.KindResultType && t.Previous() == syntax.RParen { // fun save()!
			return hugInside(t) | format.Left
		}
		if owner == syntax.KindResultType {
			return hugInside(t)
		}
	case syntax.DotDot, syntax.Ellipsis:
		return hugInside(t)
	case syntax.Pipe:
		if owner == syntax.KindLambda {
			return hugInLambda(t)
		}
	}
	return format.CommonHug(t)
}

// hugInside makes a token touch the other parts of its owner, as in `0..n`, `...rest`, `Int!` and `Int!Failure`.
func hugInside(t format.Token) format.Sides {
	sides := format.Both
	if t.IsFirst() {
		sides &^= format.Left
	}
	if t.IsLast() {
		sides &^= format.Right
	}
	return sides
}

// hugInLambda is for the bars of `|a| a + 1`.
func hugInLambda(t format.Token) format.Sides {
	switch {
	case t.IsFirst() || t.Previous() == kw.Async:
		return format.Right
	case t.Previous() == syntax.Arrow || t.Previous() == syntax.Colon: // the result is a union that starts with a bar
		return format.Neither
	}
	return format.Left
}

// verbatimEnd keeps a string with the expressions in it.
func verbatimEnd(t format.Token) syntax.TokenID {
	if t.Owner.Kind() == syntax.KindTemplate {
		return t.Owner.Last()
	}
	return t.ID
}
