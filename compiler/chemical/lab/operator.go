package lab

import (
	"cmp"
	"math"

	"ex/compiler/syntax"
)

// An integer has a value that fits its width, extended to 64 bits.
type integer struct {
	bits     int64
	width    uint8
	unsigned bool
}

// whole returns an int, or a wider integer if need be.
func whole(n int64) integer {
	if n < math.MinInt32 || n > math.MaxInt32 {
		return integer{n, 64, false}
	}
	return integer{n, 32, false}
}

func size(n int) integer { return integer{int64(n), 64, true} }

func character(c byte) integer { return integer{int64(int8(c)), 8, false} }

// with returns n converted to the type of i.
func (i integer) with(n int64) integer {
	spare := 64 - i.width
	if i.bits = n << spare >> spare; i.unsigned {
		i.bits = int64(uint64(n) << spare >> spare)
	}
	return i
}

// integerType returns the zero of the integer type with the given name.
func integerType(name string) (integer, bool) {
	switch name {
	case "char", "i8", "int8_t", "uchar", "u8", "uint8_t":
		return integer{width: 8, unsigned: name[0] == 'u'}, true
	case "short", "i16", "int16_t", "ushort", "u16", "uint16_t":
		return integer{width: 16, unsigned: name[0] == 'u'}, true
	case "int", "i32", "int32_t", "uint", "u32", "uint32_t":
		return integer{width: 32, unsigned: name[0] == 'u'}, true
	case "long", "longlong", "bigint", "i64", "int64_t", "isize", "ulong", "ulonglong", "ubigint", "u64", "uint64_t", "usize":
		return integer{width: 64, unsigned: name[0] == 'u'}, true
	}
	return size(0), name == "size_t"
}

func (e *Evaluator) prefix(op syntax.TokenKind, operand value, at syntax.Node) value {
	switch operand := operand.(type) {
	case unknown:
		return operand
	case boolean:
		if operand.value = !operand.value; op == syntax.Bang {
			return operand
		}
	case integer:
		switch op {
		case syntax.Plus:
			return operand
		case syntax.Minus:
			return operand.with(-operand.bits)
		case syntax.Tilde:
			return operand.with(^operand.bits)
		}
	}
	if op != syntax.Bang {
		e.unsupported(at)
	}
	return truth(!e.decide(operand, at))
}

// operate applies a binary operator that needs both its operands.
func (e *Evaluator) operate(op syntax.TokenKind, left, right value, at syntax.Node) value {
	for _, operand := range [...]value{left, right} {
		if _, isUnknown := operand.(unknown); isUnknown {
			return operand
		}
	}
	if a, isInteger := left.(integer); isInteger {
		if b, both := right.(integer); both {
			return e.arithmetic(op, a, b, at)
		}
	}
	switch op {
	case syntax.Equal, syntax.NotEqual:
		outer := e.guard
		a, _ := left.(boolean)
		b, _ := right.(boolean)
		result := boolean{value: e.equal(left, right, at) == (op == syntax.Equal), because: a.because.And(b.because)}
		e.guard = outer
		return result
	case syntax.Plus, syntax.Minus:
		if offset, isInteger := right.(integer); isInteger && op == syntax.Plus {
			return advanced(left, int(offset.bits), at)
		} else if isInteger {
			return advanced(left, -int(offset.bits), at)
		}
	}
	if a, isPointer := left.(pointer); isPointer {
		if b, both := right.(pointer); both && a.into == b.into {
			return e.arithmetic(op, whole(int64(a.index)), whole(int64(b.index)), at)
		}
	}
	return unknown{at}
}

// advanced does pointer arithmetic.
func advanced(from value, offset int, at syntax.Node) value {
	switch from := from.(type) {
	case pointer:
		return pointer{from.into, from.index + offset}
	case *list:
		return pointer{from, offset}
	case text:
		if 0 <= offset && offset <= len(from) {
			return from[offset:]
		}
	}
	return unknown{at}
}

func (e *Evaluator) equal(left, right value, at syntax.Node) bool {
	switch a := left.(type) {
	case boolean:
		return e.decide(a, at) == e.decide(right, at)
	case moduleHandle:
		b, both := right.(moduleHandle)
		return both && a.Module == b.Module
	case text:
		e.spend(len(a)/bytesPerStep, at)
	}
	return left == right
}

func (e *Evaluator) arithmetic(op syntax.TokenKind, a, b integer, at syntax.Node) value {
	// As in C, the wider operand decides the type, and none is narrower than int.
	common := integer{width: max(a.width, b.width, 32)}
	common.unsigned = a.unsigned && a.width == common.width || b.unsigned && b.width == common.width
	x, y := common.with(a.bits).bits, common.with(b.bits).bits
	if (op == syntax.Slash || op == syntax.Percent) && y == 0 {
		e.fault(at, "this divides by zero")
	}
	var result value
	if common.unsigned {
		result = calculate(op, uint64(x), uint64(y), common)
	} else {
		result = calculate(op, x, y, common)
	}
	if result == nil {
		return unknown{at}
	}
	return result
}

func calculate[N int64 | uint64](op syntax.TokenKind, x, y N, of integer) value {
	switch order := cmp.Compare(x, y); op {
	case syntax.Equal, syntax.NotEqual:
		return truth((order == 0) == (op == syntax.Equal))
	case syntax.Less, syntax.GreaterEqual:
		return truth((order < 0) == (op == syntax.Less))
	case syntax.Greater, syntax.LessEqual:
		return truth((order > 0) == (op == syntax.Greater))
	case syntax.Plus:
		x += y
	case syntax.Minus:
		x -= y
	case syntax.Star:
		x *= y
	case syntax.Slash:
		x /= y
	case syntax.Percent:
		x %= y
	case syntax.Ampersand:
		x &= y
	case syntax.Pipe:
		x |= y
	case syntax.Caret:
		x ^= y
	case syntax.ShiftLeft:
		x <<= uint64(y)
	case syntax.ShiftRight:
		x >>= uint64(y)
	default:
		return nil
	}
	return of.with(int64(x))
}
