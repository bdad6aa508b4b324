package check

import (
	"slices"

	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// CanBeConstant reports whether a local variable with the given uses would behave the same as a `const`.
//
// The compiler gives a local constant no storage: the name stands for the value. So only a number, a pointer
// or an enum can be one. A constant struct would share the storage of the struct that it is copied from.
func CanBeConstant(variable *model.Symbol, uses []syntax.Node) bool {
	decl := variable.Node()
	if !decl.Value().Exists() || decl.Flags() != 0 || !fitsRegister(variable.Type) || marked(variable.Parent, markComptime) {
		return false
	}
	return !slices.ContainsFunc(uses, func(use syntax.Node) bool { return needsStorage(variable.File, use) })
}

func fitsRegister(t *model.Type) bool {
	return isInteger(enumBase(t)) || isFloat(t) || t.Underlying() == boolType || is(t, model.PointerType)
}

// needsStorage reports whether a use of a scalar variable may do more than read its value at run time.
func needsStorage(file *model.File, use syntax.Node) bool {
	slot := evaluation.WithParens(use)
	switch parent := slot.Parent(); parent.Kind() {
	case syntax.KindUnary:
		return parent.Op() == syntax.Ampersand || parent.Op() == syntax.PlusPlus || parent.Op() == syntax.MinusMinus
	case syntax.KindBinary:
		return parent.Right() == slot && mayOverload(file, parent.Left())
	case syntax.KindAssign:
		return parent.Target() == slot || mayOverload(file, parent.Target())
	case syntax.KindIndex:
		return parent.Operand() != slot && mayOverload(file, parent.Operand())
	case syntax.KindMember:
		// A method of a number or of an enum may take its address.
		return !is(file.SymbolOf(use).Type, model.PointerType)
	case syntax.KindCast:
		return castNeedsStorage(file, parent)
	case syntax.KindVarDecl:
		return parent.Has(syntax.FlagReference|syntax.FlagComptime) || parent.Type().Exists() && !fitsRegister(typeOfName(file, parent))
	case syntax.KindFieldInit:
		return !fitsRegister(typeOfName(file, parent.Name()))
	case syntax.KindReturn:
		return !returnsScalar(file, parent)
	case syntax.KindList:
		return !isScalarArgument(file, slot)
	case syntax.KindIf, syntax.KindWhile, syntax.KindDoWhile, syntax.KindFor:
		return parent.Condition() != slot
	case syntax.KindSwitch, syntax.KindDestruct, syntax.KindIn:
		return false
	}
	return true
}

// castNeedsStorage reports whether a cast may stand for the variable itself, as `n as &mut int` and `&mut (n as int)` do.
func castNeedsStorage(file *model.File, cast syntax.Node) bool {
	if !isScalarCast(cast) && !fitsRegister(typeOfName(file, cast.Type())) {
		return true
	}
	slot := evaluation.WithParens(cast)
	switch parent := slot.Parent(); parent.Kind() {
	case syntax.KindUnary, syntax.KindCast:
		return needsStorage(file, cast)
	case syntax.KindAssign:
		return parent.Target() == slot
	}
	return false
}

// isScalarCast reports whether the syntax of a cast shows that it gives a scalar.
func isScalarCast(cast syntax.Node) bool {
	return cast.Type().Kind() == syntax.KindPrimitiveType || cast.Type().Kind() == syntax.KindPointerType
}

func typeOfName(file *model.File, name syntax.Node) *model.Type {
	if symbol := file.SymbolOf(name); symbol != nil {
		return symbol.Type
	}
	return nil
}

// mayOverload reports whether an operator on a left operand may call a method, which can take the right one by reference.
func mayOverload(file *model.File, left syntax.Node) bool {
	// Asking for the type of an expression checks its function again, so declarations are asked first.
	return !isDeclaredBuiltIn(file, left, maxOperandDepth) && !hasBuiltInOperators(file.TypeOf(left))
}

func hasBuiltInOperators(t *model.Type) bool { return fitsRegister(t) || is(t, model.ArrayType) }

// maxOperandDepth keeps a long chain such as `a + b + c` from being followed to its start for each of its links.
const maxOperandDepth = 8

// isDeclaredBuiltIn reports whether declarations alone show that an expression is a scalar or an array.
// A built-in operator gives a scalar, so `(n + 1) * 2` is one if n is.
func isDeclaredBuiltIn(file *model.File, operand syntax.Node, depth int) bool {
	operand = operand.Unparen()
	switch operand.Kind() {
	case syntax.KindLiteral:
		return true
	case syntax.KindBinary:
		return depth > 0 && isDeclaredBuiltIn(file, operand.Left(), depth-1)
	case syntax.KindCast:
		return isScalarCast(operand)
	}
	return hasBuiltInOperators(declaredTypeOf(file, operand))
}

// declaredTypeOf returns the type of a name, or of what indexing, dereferencing or calling a name gives. Otherwise it returns nil.
func declaredTypeOf(file *model.File, operand syntax.Node) *model.Type {
	kind := operand.Kind()
	if kind == syntax.KindIdent || kind == syntax.KindMember {
		return typeOfName(file, operand)
	}
	isElement := kind == syntax.KindIndex || kind == syntax.KindUnary && operand.Op() == syntax.Star
	if !isElement && kind != syntax.KindCall {
		return nil
	}
	switch whole := typeOfName(file, operand.Operand()); {
	case isElement && (is(whole, model.PointerType) || is(whole, model.ArrayType)):
		return whole.Underlying().Elem()
	case !isElement && is(whole, model.FunctionType):
		return whole.Underlying().Result()
	}
	return nil
}

func returnsScalar(file *model.File, statement syntax.Node) bool {
	function := statement
	for function.Exists() && function.Kind() != syntax.KindFuncDecl && function.Kind() != syntax.KindLambda {
		function = function.Parent()
	}
	return function.Kind() == syntax.KindFuncDecl && fitsRegister(typeOfName(file, function).Result())
}

// isScalarArgument reports whether an element of a list is passed as a scalar to a function that runs at run time.
// One that runs at compile time is given the code of a constant's value, and may evaluate that again.
func isScalarArgument(file *model.File, argument syntax.Node) bool {
	list := argument.Parent()
	call, isCall := syntax.As[syntax.Call](list.Parent())
	if !isCall {
		return false
	}
	callee := file.SymbolOf(call.Callee()).Resolved()
	if callee == nil || callee.File == nil || callee.Node().Has(syntax.FlagComptime) || !is(callee.Type, model.FunctionType) {
		return false
	}
	function := callee.Type.Underlying()
	params := function.Params()
	index, _ := slices.BinarySearch(list.ChildIDs(), argument.ID)
	if function.IsVariadic() && index >= len(params)-1 {
		return true
	}
	return index < len(params) && fitsRegister(params[index])
}
