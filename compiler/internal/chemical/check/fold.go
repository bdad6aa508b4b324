package check

import (
	"go/constant"
	"go/token"
	"math"

	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/fold"
	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// constantRules implements [fold.Rules]. A value that differs between platforms is not constant.
type constantRules struct{}

// ConstantRules implements [analysis.Analyzer].
func (*Analyzer) ConstantRules() fold.Rules { return constantRules{} }

// Literal implements [fold.Rules].
func (constantRules) Literal(node syntax.Node) constant.Value {
	switch node.Op() {
	case syntax.KwTrue, syntax.KwFalse:
		return constant.MakeBool(node.Op() == syntax.KwTrue)
	case syntax.String:
		if text, err := lexer.DecodeString(node.Text()); err == nil {
			return constant.MakeString(text)
		}
	case syntax.Char:
		if char, err := lexer.DecodeChar(node.Text()); err == nil {
			return constant.MakeInt64(int64(char))
		}
	case syntax.Number:
		number, err := lexer.DecodeNumber(node.Text())
		if err == nil && number.IsFloat() {
			return constant.ToFloat(constant.MakeFloat64(number.Float))
		}
		if err == nil {
			return constant.MakeUint64(number.Int)
		}
	default:
	}
	return nil
}

// Convert implements [fold.Rules].
//
//	300 as u8   // 44: an integer keeps its low bits
//	2.9 as int  // 2
//	200 as char // not constant: whether char has a sign depends on the platform
func (r constantRules) Convert(value constant.Value, to *model.Type) constant.Value {
	to = enumBase(to)
	isNumber := value.Kind() == constant.Int || value.Kind() == constant.Float
	switch keyword := keywordOf(to); {
	case value.Kind() == constant.Bool && to == boolType:
		return value
	case value.Kind() == constant.String && (to == stringType || isCharacter(to.Elem()) && is(to, model.PointerType)):
		return value
	case isNumber && keyword == kw.Double:
		return fold.Float64(value)
	case isNumber && keyword == kw.Float:
		rounded, _ := constant.Float32Val(constant.ToFloat(value))
		return constant.ToFloat(constant.MakeFloat64(float64(rounded)))
	case value.Kind() == constant.Int && isInteger(to):
		return wrapAround(value, to)
	case value.Kind() == constant.Float && isInteger(to):
		number, _ := constant.Float64Val(value)
		if whole := constant.ToInt(constant.MakeFloat64(math.Trunc(number))); r.Holds(to, whole) {
			return whole
		}
	}
	return nil
}

// Holds implements [fold.Rules].
func (constantRules) Holds(t *model.Type, integer constant.Value) bool {
	t = enumBase(t)
	if !isInteger(t) {
		return false
	}
	wrapped := wrapAround(integer, t)
	return wrapped != nil && constant.Compare(wrapped, token.EQL, integer)
}

// Operates implements [fold.Rules]. Strings are compared by their addresses.
func (constantRules) Operates(left, right *model.Type) bool {
	return left != stringType && right != stringType && !is(left, model.PointerType) && !is(right, model.PointerType)
}

// CaseNumber implements [fold.Rules].
func (constantRules) CaseNumber(symbol *model.Symbol) constant.Value {
	written := symbol.Node().Value()
	numberOf := repr.OutlineOf(symbol.Parent).NumberOf
	if _, isLiteral := signedLiteral(written); numberOf == nil || written.Exists() && !isLiteral {
		return nil
	}
	return constant.MakeInt64(int64(numberOf(symbol)))
}

// LeastValue implements [model.Language.LeastValue].
func LeastValue(t *model.Type) constant.Value {
	switch {
	case isFloat(t):
		return constant.MakeFloat64(-math.MaxFloat64)
	case isUnsigned(t):
		return constant.MakeInt64(0)
	case isInteger(t):
		return constant.Shift(constant.MakeInt64(-1), token.SHL, uint(bitsOf(t, func() int { return 64 })-1))
	}
	return nil
}

// wrapAround returns what an integer type keeps of a value, or nil if that differs between platforms.
func wrapAround(value constant.Value, t *model.Type) constant.Value {
	onOne := lowBits(value, bitsOf(t, func() int { return 32 }), isUnsigned(t))
	onAnother := lowBits(value, bitsOf(t, func() int { return 64 }), isUnsigned(t) || t == charType)
	if !constant.Compare(onOne, token.EQL, onAnother) {
		return nil
	}
	return onOne
}

func lowBits(value constant.Value, bits int, unsigned bool) constant.Value {
	one := constant.MakeInt64(1)
	modulus := constant.Shift(one, token.SHL, uint(bits))
	low := constant.BinaryOp(value, token.AND, constant.BinaryOp(modulus, token.SUB, one))
	if !unsigned && constant.BitLen(low) == bits {
		return constant.BinaryOp(low, token.SUB, modulus)
	}
	return low
}
