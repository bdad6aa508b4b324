package check

import (
	"go/constant"

	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Change implements [evaluation.Rules].
func Change(from, to *model.Type, value constant.Value) evaluation.Change {
	if from.Canonical() == to.Canonical() {
		return evaluation.Unchanged
	}
	from = from.Underlying()
	to = to.Underlying()
	switch {
	case to == voidType:
		return evaluation.Unchanged
	case to == boolType:
		return evaluation.Testing
	case isArithmetic(from) && isArithmetic(to):
		return numberChange(from, to, value)
	case (from == stringType || from == nullType) && is(to, model.PointerType), to == stringType && is(from, model.PointerType):
		return evaluation.Unchanged
	case to == anyType, is(to, model.DynamicType), is(from, model.ArrayType) && is(to, model.PointerType):
		return evaluation.Viewing
	case is(from, model.PointerType) && is(to, model.PointerType):
		return targetChange(from.Elem(), to.Elem(), evaluation.Reinterpreting)
	case is(from, model.ReferenceType) && isArithmetic(referent(from)) && isArithmetic(to):
		return max(numberChange(referent(from), to, nil), evaluation.Viewing)
	case is(from, model.ReferenceType) || is(to, model.ReferenceType):
		return targetChange(referent(from), referent(to), evaluation.Unrelated)
	}
	return evaluation.Unrelated
}

// targetChange compares what two pointers or references lead to. Otherwise is the answer for types that have no relation.
func targetChange(from, to *model.Type, otherwise evaluation.Change) evaluation.Change {
	switch {
	case from.Canonical() == to.Canonical(), to.Underlying() == voidType, isKind(to, model.Interface):
		return evaluation.Viewing
	case isKind(from, model.Struct) && isKind(to, model.Struct):
		return evaluation.Reinterpreting
	}
	return otherwise
}

func isArithmetic(t *model.Type) bool {
	return isInteger(t) || isFloat(t) || t == boolType || isKind(t, model.Enum)
}

// `long` has 32 bits on some platforms and 64 on others.
func leastBits(t *model.Type) int { return bitsOf(t, func() int { return 32 }) }
func mostBits(t *model.Type) int  { return bitsOf(t, func() int { return 64 }) }

// digitsOf returns how many binary digits a floating-point type is sure to keep.
func digitsOf(t *model.Type) int {
	switch keywordOf(t) {
	case kw.Float:
		return 24
	case kw.Double:
		return 53
	default:
		return 64
	}
}

func numberChange(from, to *model.Type, value constant.Value) evaluation.Change {
	isWhole := value != nil && value.Kind() == constant.Int
	switch {
	case isKind(to, model.Enum):
		return evaluation.Wrapping
	case from == boolType, isKind(from, model.Enum):
		return evaluation.Widening
	case isFloat(from) && (!isFloat(to) || digitsOf(to) < digitsOf(from)):
		return evaluation.Narrowing
	case isFloat(from):
		return evaluation.Widening
	case isFloat(to) && (mostBits(from) <= digitsOf(to) || isWhole && constant.BitLen(value) <= digitsOf(to)):
		return evaluation.Widening
	case isFloat(to):
		return evaluation.Wrapping
	}
	hasSameSign := isUnsigned(from) == isUnsigned(to)
	switch {
	case hasSameSign && leastBits(from) == leastBits(to) && mostBits(from) == mostBits(to):
		return evaluation.Unchanged
	case hasSameSign && mostBits(from) <= leastBits(to), isUnsigned(from) && mostBits(from) < leastBits(to), isWhole && hasValue(to, value):
		return evaluation.Widening
	case mostBits(from) > mostBits(to):
		return evaluation.Narrowing
	}
	return evaluation.Wrapping
}

// hasValue reports whether an integer type has a value on every platform.
func hasValue(t *model.Type, value constant.Value) bool {
	if isUnsigned(t) {
		return constant.Sign(value) >= 0 && constant.BitLen(value) <= leastBits(t)
	}
	return constant.BitLen(value) < leastBits(t)
}

// Cast implements [evaluation.Rules].
func Cast(from, to *model.Type) string {
	areNumbers := isArithmetic(from.Underlying()) && isArithmetic(to.Underlying())
	if areNumbers || is(from, model.PointerType) && is(to, model.PointerType) {
		return "$X as " + FormatType(to)
	}
	return ""
}

// IsExact implements [evaluation.Rules]. The compiler cuts a sum or a negation of small integers down to its type.
// It leaves other arithmetic to C, whose result takes Chemical's type only when it is stored or passed:
//
//	var count : uint = 3
//	(count - limit) as i64 // never negative, though the difference is an int
func IsExact(file *model.File, node syntax.Node) bool {
	t := file.TypeOf(node).Underlying()
	isSmall := isInteger(t) && mostBits(t) < leastBits(intType)
	widens := func(operand syntax.Node) bool { return widensResult(file.TypeOf(operand).Underlying(), t) }
	switch {
	case !isInteger(t) && !isFloat(t):
		return true
	case node.Kind() == syntax.KindUnary && node.Op() == syntax.Tilde:
		return !isSmall
	case node.Kind() == syntax.KindUnary && node.Op() == syntax.Minus:
		return isSmall || !widens(node.Operand())
	case node.Kind() == syntax.KindBinary:
		return isSmall || !widens(node.Left()) && (isShift(node.Op()) || !widens(node.Right()))
	}
	return true
}

// StandsAlone implements [ex/compiler/internal/writing.Rules]. C computes with a number as it is written:
//
//	var big : i64 = 1 // but `1 << 40` is an int
func StandsAlone(file *model.File, value syntax.Node) bool {
	value = value.Unparen()
	switch value.Kind() {
	case syntax.KindLiteral:
		return value.Op() != syntax.KwNull && Change(literalType(value), file.TypeOf(value), nil) == evaluation.Unchanged
	case syntax.KindUnary:
		return StandsAlone(file, value.Operand())
	case syntax.KindBinary:
		isComputed := file.ConstantOf(value) != nil && file.TypeOf(value).Underlying() != boolType
		return !isComputed || StandsAlone(file, value.Left()) && StandsAlone(file, value.Right())
	case syntax.KindIf, syntax.KindSwitch, syntax.KindLoop, syntax.KindLambda, syntax.KindArrayLit, syntax.KindTuple:
		return false
	case syntax.KindStructLit:
		return value.Type().Exists()
	}
	return true
}

// widensResult reports whether an operand makes C compute with values that the type of the result lacks.
func widensResult(operand, result *model.Type) bool {
	if isFloat(result) {
		return isFloat(operand) && digitsOf(operand) > digitsOf(result)
	}
	return isUnsigned(operand) && !isUnsigned(result) && mostBits(operand) >= leastBits(result)
}
