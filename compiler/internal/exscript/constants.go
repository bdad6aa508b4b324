package exscript

import (
	"go/constant"
	"math"
	"slices"
	"strings"

	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// LeastValue implements [model.Language].
func (*FrontEnd) LeastValue(t *model.Type) constant.Value {
	switch {
	case isBuiltIn(t, "Float"):
		return constant.MakeFloat64(-math.MaxFloat64)
	case isBuiltIn(t, "Int"):
		return constant.MakeInt64(math.MinInt64)
	}
	return nil
}

// MakeConstant implements [model.Language]. It removes the `mut` of a `let mut`.
func (*FrontEnd) MakeConstant(variable *model.Symbol, uses []syntax.Node) (source.Edit, bool) {
	decl := variable.Node()
	keyword := decl.Tree.Tokens[decl.Name().First()-1]
	isChanged := slices.ContainsFunc(uses, func(use syntax.Node) bool { return mayBeChangedAt(variable.File, use) })
	if keyword.Kind != kw.Mut || !decl.Value().Exists() || isChanged {
		return source.Edit{}, false
	}
	at := decl.Tree.Span(keyword)
	rest := at.File.Text[at.End:]
	at.End += uint32(len(rest) - len(strings.TrimLeft(rest, " \t")))
	return source.Edit{Span: at}, true
}

// mayBeChangedAt reports whether a use of a variable assigns to it or to a part of it, or calls a method that takes `mut self`.
func mayBeChangedAt(file *model.File, use syntax.Node) bool {
	for part := evaluation.WithParens(use); ; part = evaluation.WithParens(part.Parent()) {
		switch parent := part.Parent(); parent.Kind() {
		case syntax.KindMember, syntax.KindIndex:
			if parent.Operand() != part {
				return false
			}
			if mayChangeReceiver(file, parent) {
				return true
			}
		case syntax.KindList, syntax.KindTuple: // (a, b) = (b, a)
		case syntax.KindAssign:
			return parent.Target() == part
		case syntax.KindUnary:
			return parent.Op() == syntax.PlusPlus || parent.Op() == syntax.MinusMinus
		default:
			return false
		}
	}
}

func mayChangeReceiver(file *model.File, selection syntax.Node) bool {
	if selection.Name().Kind() != syntax.KindIdent {
		return false
	}
	member := file.SymbolOf(selection)
	// On a union, the name stands for a method of each of its types.
	if member == nil || file.TypeOf(selection.Operand()).Underlying().Kind() == model.UnionType {
		return true
	}
	return member.Kind.IsCallable() && slices.ContainsFunc(member.Params(), func(param *model.Symbol) bool {
		return param.File != nil && param.Node().Has(syntax.FlagImplicit) && param.Node().Has(syntax.FlagMutable)
	})
}
