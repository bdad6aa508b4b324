// Package fold works out the values of constant expressions, from the symbols and types that a checker has found.
// What the languages have in common is here, and what differs is behind [Rules].
package fold

import (
	"cmp"
	"go/constant"
	"go/token"
	"sync"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Rules are what a language says about constants. Throughout, a nil value is one that is not constant.
type Rules interface {
	// Literal returns the value of a Literal node.
	Literal(node syntax.Node) constant.Value
	// Convert returns what a value becomes when it is cast or assigned to a type.
	Convert(value constant.Value, to *model.Type) constant.Value
	// Holds reports whether a type has an integer among its values, on every platform.
	Holds(t *model.Type, integer constant.Value) bool
	// Operates reports whether an operator works on the values of two types, and not on addresses or through a method.
	Operates(left, right *model.Type) bool
	// CaseNumber returns the number of an enum's case, and nil if that is its written value.
	CaseNumber(symbol *model.Symbol) constant.Value
}

// A Folder remembers the values that it has worked out, so that asking about every node takes linear time.
// Its zero value is ready for use, by any number of goroutines.
type Folder struct{ known sync.Map }

// Value returns the value of an expression, or of the constant that a node declares, or nil.
func (f *Folder) Value(rules Rules, file *model.File, node syntax.Node) constant.Value {
	e := evaluation{f, rules, map[syntax.Node]bool{}}
	return e.value(file, node)
}

type evaluation struct {
	*Folder
	Rules
	// active are the declarations that wait for a value. One that waits for itself is not constant.
	active map[syntax.Node]bool
}

func (e evaluation) value(file *model.File, node syntax.Node) constant.Value {
	type key struct {
		file *model.File
		node syntax.NodeID
	}
	if known, found := e.known.Load(key{file, node.ID}); found {
		value, _ := known.(constant.Value)
		return value
	}
	value := e.compute(file, node)
	if value != nil && value.Kind() == constant.Unknown {
		value = nil
	}
	if value != nil || node.Kind() == syntax.KindBinary {
		e.known.Store(key{file, node.ID}, value)
	}
	return value
}

func (e evaluation) compute(file *model.File, node syntax.Node) constant.Value {
	switch node.Kind() {
	case syntax.KindLiteral:
		// A literal has its written value even where its type may be too narrow.
		written := e.Literal(node)
		return cmp.Or(e.convert(written, file.TypeOf(node)), written)
	case syntax.KindParen:
		return e.value(file, node.Operand())
	case syntax.KindCast:
		return e.convert(e.value(file, node.Operand()), file.TypeOf(node))
	case syntax.KindUnary:
		return e.unary(file, node)
	case syntax.KindBinary:
		return e.binary(file, node)
	case syntax.KindIdent, syntax.KindMember, syntax.KindVarDecl, syntax.KindCaseDecl:
		return e.named(file.SymbolOf(node).Resolved())
	default:
		return nil
	}
}

func (e evaluation) convert(value constant.Value, to *model.Type) constant.Value {
	if value == nil || value.Kind() == constant.Unknown || to.Underlying() == nil {
		return nil
	}
	return e.Convert(value, to.Underlying())
}

// named returns the value of a constant or of an enum's case.
func (e evaluation) named(symbol *model.Symbol) constant.Value {
	if symbol == nil || symbol.File == nil {
		return nil
	}
	declaration := symbol.Node()
	isConstant := symbol.Kind == model.Constant && declaration.Kind() == syntax.KindVarDecl
	isCase := symbol.Kind == model.Case && symbol.Parent != nil && symbol.Parent.Kind == model.Enum
	if !isConstant && !isCase || e.active[declaration] {
		return nil
	}
	if isCase {
		if number := e.CaseNumber(symbol); number != nil {
			return number
		}
	}
	e.active[declaration] = true
	defer delete(e.active, declaration)
	return e.convert(e.value(symbol.File, declaration.Value()), symbol.Type)
}

func (e evaluation) unary(file *model.File, node syntax.Node) constant.Value {
	operand := e.value(file, node.Operand())
	switch t := file.TypeOf(node); {
	case operand == nil:
		return nil
	case node.Op() == syntax.Bang && operand.Kind() == constant.Bool:
		return constant.UnaryOp(token.NOT, operand, 0)
	case node.Op() == syntax.Minus && isNumber(operand):
		return e.result(constant.UnaryOp(token.SUB, operand, 0), t)
	case node.Op() == syntax.Tilde && operand.Kind() == constant.Int:
		return e.convert(constant.UnaryOp(token.XOR, operand, 0), t)
	}
	return nil
}

func (e evaluation) binary(file *model.File, node syntax.Node) constant.Value {
	left := e.value(file, node.Left())
	if left == nil {
		return nil
	}
	right := e.value(file, node.Right())
	leftType := file.TypeOf(node.Left()).Underlying()
	rightType := file.TypeOf(node.Right()).Underlying()
	if right == nil || !e.Operates(leftType, rightType) {
		return nil
	}
	// In `-1 < 1u` a machine compares two unsigned numbers.
	if left.Kind() == constant.Int && right.Kind() == constant.Int {
		negative := constant.MakeInt64(-1)
		leftWraps := constant.Sign(left) < 0 && !e.Holds(rightType, negative)
		rightWraps := constant.Sign(right) < 0 && !e.Holds(leftType, negative)
		if leftWraps || rightWraps {
			return nil
		}
	}
	return e.result(Binary(left, node.Op(), right), file.TypeOf(node))
}

// result gives the exact result of an operation its type. What overflows is not constant.
func (e evaluation) result(exact constant.Value, t *model.Type) constant.Value {
	if exact.Kind() == constant.Int && !e.Holds(t.Underlying(), exact) {
		return nil
	}
	return e.convert(exact, t)
}

func isNumber(value constant.Value) bool {
	return value.Kind() == constant.Int || value.Kind() == constant.Float
}
