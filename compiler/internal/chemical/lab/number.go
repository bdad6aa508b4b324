package lab

import (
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
	i.bits = n << spare >> spare
	if i.unsigned {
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

// A fraction is a double, or a float if single is set.
type fraction struct {
	value  float64
	single bool
}

// with returns x rounded to the type of f.
func (f fraction) with(x float64) fraction {
	f.value = x
	if f.single {
		f.value = float64(float32(x))
	}
	return f
}

// numberType returns the zero of the type of numbers with the given name, or nil.
func numberType(name string) value {
	if number, isInteger := integerType(name); isInteger {
		return number
	} else if name == "float" || name == "double" {
		return fraction{single: name == "float"}
	}
	return nil
}

// asFraction returns a number as a fraction. An integer gives way to the type of any other.
func asFraction(v value) (f fraction, isNumber bool) {
	switch v := v.(type) {
	case fraction:
		return v, true
	case integer:
		if v.unsigned {
			return fraction{float64(uint64(v.bits)), true}, true
		}
		return fraction{float64(v.bits), true}, true
	}
	return f, false
}

// converted returns v with the type of like if both are numbers, and otherwise as it is.
func converted(v, like value, at syntax.Node) value {
	switch like := like.(type) {
	case fraction:
		if f, isNumber := asFraction(v); isNumber {
			return like.with(f.value)
		}
	case integer:
		switch v := v.(type) {
		case integer:
			return like.with(v.bits)
		case fraction:
			// What a number outside the type's range becomes differs between machines.
			result := like.with(int64(v.value))
			if back, _ := asFraction(result); back.value != math.Trunc(v.value) || math.Abs(v.value) >= 1<<63 {
				return unknown{at}
			}
			return result
		}
	}
	return v
}

// arithmetic applies an operator to two numbers. It returns nil for any other operands, and an operator that they lack.
func (e *Evaluator) arithmetic(op syntax.TokenKind, left, right value, at syntax.Node) value {
	if a, isInteger := left.(integer); isInteger {
		if b, both := right.(integer); both {
			return e.integerArithmetic(op, a, b, at)
		}
	}
	a, isNumber := asFraction(left)
	if b, both := asFraction(right); isNumber && both {
		return fractionArithmetic(op, a, b)
	}
	return nil
}

func (e *Evaluator) integerArithmetic(op syntax.TokenKind, a, b integer, at syntax.Node) value {
	// As in C, the wider operand decides the type, and none is narrower than int.
	common := integer{width: max(a.width, b.width, 32)}
	common.unsigned = a.unsigned && a.width == common.width || b.unsigned && b.width == common.width
	x := common.with(a.bits).bits
	y := common.with(b.bits).bits
	if (op == syntax.Slash || op == syntax.Percent) && y == 0 {
		e.fault(at, "this divides by zero")
	}
	if common.unsigned {
		return calculate(op, uint64(x), uint64(y), common)
	}
	return calculate(op, x, y, common)
}

func calculate[N int64 | uint64](op syntax.TokenKind, x, y N, of integer) value {
	switch op {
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
		return compared(op, x, y)
	}
	return of.with(int64(x))
}

func fractionArithmetic(op syntax.TokenKind, a, b fraction) value {
	common := fraction{single: a.single && b.single}
	x := common.with(a.value).value
	y := common.with(b.value).value
	switch op {
	case syntax.Plus:
		return common.with(x + y)
	case syntax.Minus:
		return common.with(x - y)
	case syntax.Star:
		return common.with(x * y)
	case syntax.Slash:
		return common.with(x / y)
	}
	return compared(op, x, y)
}

// compared returns nil for an operator that is no comparison.
func compared[N int64 | uint64 | float64](op syntax.TokenKind, x, y N) value {
	switch op {
	case syntax.Equal:
		return truth(x == y)
	case syntax.NotEqual:
		return truth(x != y)
	case syntax.Less:
		return truth(x < y)
	case syntax.LessEqual:
		return truth(x <= y)
	case syntax.Greater:
		return truth(x > y)
	case syntax.GreaterEqual:
		return truth(x >= y)
	}
	return nil
}
