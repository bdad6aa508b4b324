package lab

import "ex/compiler/syntax"

func (e *Evaluator) prefix(op syntax.TokenKind, operand value, at syntax.Node) value {
	switch operand := operand.(type) {
	case unknown:
		return operand
	case boolean:
		operand.value = !operand.value
		if op == syntax.Bang {
			return operand
		}
	case fraction:
		switch op {
		case syntax.Plus:
			return operand
		case syntax.Minus:
			return operand.with(-operand.value)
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
	if result := e.arithmetic(op, left, right, at); result != nil {
		return result
	}
	switch op {
	case syntax.Equal, syntax.NotEqual:
		return boolean{e.equal(left, right, at) == (op == syntax.Equal)}
	case syntax.Plus, syntax.Minus:
		if offset, isInteger := right.(integer); isInteger && op == syntax.Plus {
			return advanced(left, int(offset.bits), at)
		} else if isInteger {
			return advanced(left, -int(offset.bits), at)
		}
	}
	if a, isPointer := left.(pointer); isPointer {
		if b, both := right.(pointer); both && a.into == b.into {
			return e.operate(op, whole(int64(a.index)), whole(int64(b.index)), at)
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
