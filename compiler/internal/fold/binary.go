package fold

import (
	"go/constant"
	"go/token"

	"ex/compiler/syntax"
)

const (
	// maxShift is the width of the widest integer type.
	maxShift = 128
	// maxString is the length in bytes past which a joined string, which can double with each line, is not constant.
	maxString = 1 << 16
)

var operators = [syntax.Identifier]token.Token{
	syntax.Plus: token.ADD, syntax.Minus: token.SUB, syntax.Star: token.MUL, syntax.Slash: token.QUO, syntax.Percent: token.REM,
	syntax.Ampersand: token.AND, syntax.Pipe: token.OR, syntax.Caret: token.XOR,
	syntax.ShiftLeft: token.SHL, syntax.ShiftRight: token.SHR,
	syntax.Equal: token.EQL, syntax.NotEqual: token.NEQ,
	syntax.Less: token.LSS, syntax.LessEqual: token.LEQ, syntax.Greater: token.GTR, syntax.GreaterEqual: token.GEQ,
	syntax.AndAnd: token.LAND, syntax.OrOr: token.LOR,
}

// Binary returns the exact result of an operator. A division of integers truncates.
// The result is unknown if the operator does not apply to the operands, or divides by zero.
func Binary(left constant.Value, operator syntax.TokenKind, right constant.Value) constant.Value {
	numbers := isNumber(left) && isNumber(right)
	if int(operator) >= len(operators) || !numbers && left.Kind() != right.Kind() || left.Kind() == constant.Unknown {
		return constant.MakeUnknown()
	}
	integers := left.Kind() == constant.Int && right.Kind() == constant.Int
	texts := left.Kind() == constant.String

	op := operators[operator]
	applies := false
	switch op {
	case token.EQL, token.NEQ:
		return constant.MakeBool(constant.Compare(left, op, right))
	case token.LSS, token.LEQ, token.GTR, token.GEQ:
		if numbers || texts {
			return constant.MakeBool(constant.Compare(left, op, right))
		}
	case token.SHL, token.SHR:
		if integers {
			return shift(left, op, right)
		}
	case token.LAND, token.LOR:
		applies = left.Kind() == constant.Bool
	case token.ADD:
		applies = numbers || texts && len(constant.StringVal(left))+len(constant.StringVal(right)) <= maxString
	case token.SUB, token.MUL:
		applies = numbers
	case token.QUO:
		applies = numbers && constant.Sign(right) != 0
		if integers {
			op = token.QUO_ASSIGN // how go/constant spells a division of integers
		}
	case token.REM:
		applies = integers && constant.Sign(right) != 0
	case token.AND, token.OR, token.XOR:
		applies = integers
	default:
	}
	if !applies {
		return constant.MakeUnknown()
	}
	return constant.BinaryOp(left, op, right)
}

func shift(value constant.Value, op token.Token, by constant.Value) constant.Value {
	count, exact := constant.Uint64Val(by)
	if !exact || count >= maxShift {
		return constant.MakeUnknown()
	}
	return constant.Shift(value, op, uint(count))
}

// Float64 rounds a number to the nearest 64-bit float. The result is unknown if it is too large.
func Float64(number constant.Value) constant.Value {
	rounded, _ := constant.Float64Val(constant.ToFloat(number))
	return constant.ToFloat(constant.MakeFloat64(rounded))
}
