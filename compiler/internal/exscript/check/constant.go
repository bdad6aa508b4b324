package check

import (
	"go/constant"
	"go/token"
	"strconv"
	"strings"
	"unicode/utf8"

	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/fold"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// constantRules implements [fold.Rules].
type constantRules struct{}

// ConstantRules implements [analysis.Analyzer].
func (*Analyzer) ConstantRules() fold.Rules { return constantRules{} }

// Literal implements [fold.Rules].
func (constantRules) Literal(node syntax.Node) constant.Value {
	switch text := node.Text(); node.Op() {
	case syntax.KwTrue, syntax.KwFalse:
		return constant.MakeBool(node.Op() == syntax.KwTrue)
	case syntax.String:
		return constant.MakeString(lexer.Unquote(text))
	case syntax.Char:
		char, _ := utf8.DecodeRuneInString(lexer.Unquote(text))
		return constant.MakeInt64(int64(char))
	case syntax.Number:
		return numberValue(text)
	default:
		return nil
	}
}

// literalValue returns the value of a literal, which can have a minus sign, or nil for any other expression.
func literalValue(node syntax.Node) constant.Value {
	node = node.Unparen()
	if node.Kind() == syntax.KindUnary && node.Op() == syntax.Minus && node.Operand().Op() == syntax.Number {
		return constant.UnaryOp(token.SUB, numberValue(node.Operand().Text()), 0)
	}
	if node.Kind() != syntax.KindLiteral {
		return nil
	}
	return constantRules{}.Literal(node)
}

func numberValue(text string) constant.Value {
	if lexer.IsFloat(text) {
		value, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
		if err != nil {
			return nil
		}
		return constant.ToFloat(constant.MakeFloat64(value))
	}
	value, err := lexer.IntValue(text)
	if err != nil {
		return nil
	}
	return constant.MakeUint64(value)
}

// Convert implements [fold.Rules].
func (r constantRules) Convert(value constant.Value, to *model.Type) constant.Value {
	switch kind := value.Kind(); {
	case isBuiltIn(to, "Float") && (kind == constant.Int || kind == constant.Float):
		return fold.Float64(value)
	case kind == constant.Int && r.Holds(to, value),
		kind == constant.String && (isBuiltIn(to, "String") || isLiteral(to)),
		kind == constant.Bool && isBuiltIn(to, "Bool"):
		return value
	}
	return nil
}

// Holds implements [fold.Rules].
func (constantRules) Holds(t *model.Type, integer constant.Value) bool {
	value, exact := constant.Int64Val(integer)
	isSafe := exact && -lexer.MaxInt <= value && value <= lexer.MaxInt
	return isSafe && (isBuiltIn(t, "Int") || isBuiltIn(t, "Char"))
}

// Operates implements [fold.Rules]. No operator on a constant is a method.
func (constantRules) Operates(_, _ *model.Type) bool { return true }

// CaseNumber implements [fold.Rules]. A case is no number, even if it is given one, so Convert refuses that.
func (constantRules) CaseNumber(*model.Symbol) constant.Value { return nil }
