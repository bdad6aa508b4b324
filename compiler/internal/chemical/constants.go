package chemical

import (
	"go/constant"

	"ex/compiler/internal/chemical/check"
	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// LeastValue implements [model.Language].
func (*FrontEnd) LeastValue(t *model.Type) constant.Value { return check.LeastValue(t) }

// MakeConstant implements [model.Language]. It respells `var` as `const`.
func (*FrontEnd) MakeConstant(variable *model.Symbol, uses []syntax.Node) (source.Edit, bool) {
	decl := variable.Node()
	keyword := decl.Token()
	if keyword.Kind != kw.Var || !check.CanBeConstant(variable, uses) {
		return source.Edit{}, false
	}
	return source.Edit{Span: decl.Tree.Span(keyword), Text: syntax.TokenKind(kw.Const).String()}, true
}
