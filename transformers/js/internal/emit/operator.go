package emit

import (
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

func (e *emitter) operands(node syntax.Node, translate func(syntax.Node) code.Expr) (left, right code.Expr) {
	return e.pair(func() code.Expr { return translate(node.Left()) }, func() code.Expr { return translate(node.Right()) })
}

func (e *emitter) binary(node syntax.Node) code.Expr {
	switch op := node.Op(); {
	case op == syntax.AndAnd:
		return e.closedCondition(node)
	case op == syntax.OrOr:
		return e.either(node)
	case isComparison(node):
		left, right := e.comparedOperands(node)
		return e.comparison(node, left, right)
	case isRange(node):
		start, end := e.bounds(node)
		return code.Atom("new "+e.support("$Range").Text).Call(code.Pure, start, end)
	case forms.IsOperator(node, "or"):
		return e.fallback(node)
	case forms.IsOperator(node, "in") && node.Has(syntax.FlagNegated):
		return code.Not(e.membership(node))
	case forms.IsOperator(node, "in"):
		return e.membership(node)
	}
	left, right := e.operands(node, e.arithmeticOperand)
	return e.arithmetic(node, node.Op(), left, right, e.formOf(node.Left())|e.formOf(node.Right()))
}

func (e *emitter) arithmeticOperand(node syntax.Node) code.Expr {
	if e.formOf(node).May(forms.Error) {
		return e.helper("$message", code.Pure, e.plain(node))
	}
	if e.formOf(node) == forms.List && !e.facts.MayHoldOwned(e.file, node) && !e.facts.MayChangeDuring(e.file, node, node.Parent().ID-1) {
		return e.plain(node)
	}
	return e.shared(node)
}

// arithmetic applies + - * / or % to operands that together have some forms.
func (e *emitter) arithmetic(at syntax.Node, op syntax.TokenKind, left, right code.Expr, form forms.Form) code.Expr {
	result := code.Binary(left, op.String(), right)
	switch {
	case form.May(forms.List):
		return left.Dot("concat").Call(code.Pure, right)
	case form != forms.Int:
		return result
	case op == syntax.Slash && isPositive(right):
		return withoutNegativeZero(at, code.Atom("Math.trunc").Call(code.Pure, result))
	case op == syntax.Percent && isPositive(right):
		return withoutNegativeZero(at, result)
	case op == syntax.Slash:
		return marked(at, e.helper("$divide", code.Pure, left, right))
	case op == syntax.Percent:
		return marked(at, e.helper("$remainder", code.Pure, left, right))
	case op == syntax.Star:
		return marked(at, e.helper("$product", code.Pure, result))
	}
	return marked(at, e.helper("$int", code.Pure, result))
}

// isPositive reports whether an Int is written out, and is above zero.
func isPositive(number code.Expr) bool {
	value, err := strconv.ParseInt(number.Text, 0, 64)
	return err == nil && value > 0
}

// withoutNegativeZero adds 0 to the result of an operation, which turns -0 into 0. A comparison takes the two as equal anyway.
func withoutNegativeZero(operation syntax.Node, number code.Expr) code.Expr {
	if isComparison(operation.Parent()) {
		return number
	}
	return code.Binary(number, "+", code.Number(0))
}

func (e *emitter) either(node syntax.Node) code.Expr {
	left := e.closedCondition(node.Left())
	right, before := e.aside(func() code.Expr { return e.closedCondition(node.Right()) })
	if before.IsEmpty() {
		return code.Binary(left, "||", right)
	}
	name := e.newName("holds")
	e.block.Add("let " + name + " = " + left.Text + ";")
	before.Add(name + " = " + right.Text + ";")
	e.block.Add("if (!" + name + ") " + before.Braced())
	return code.Atom(name)
}

func isComparison(node syntax.Node) bool {
	return node.Kind() == syntax.KindBinary && syntax.Equal <= node.Op() && node.Op() <= syntax.Greater
}

// comparedOperands translates the operands of a comparison. An Error that meets a string is its message.
func (e *emitter) comparedOperands(node syntax.Node) (left, right code.Expr) {
	both := (e.formOf(node.Left()) | e.formOf(node.Right())) &^ forms.None
	isEquality := node.Op() == syntax.Equal || node.Op() == syntax.NotEqual
	return e.operands(node, func(operand syntax.Node) code.Expr {
		form := e.formOf(operand)
		switch {
		case form == forms.Error && (both.May(forms.Text) || !isEquality):
			return e.helper("$message", code.Pure, e.plain(operand))
		case form == forms.Void:
			e.discard(e.plain(operand))
			return e.support("$unit")
		case !isEquality || e.needsConversion(operand.Unparen()):
			return e.value(operand)
		}
		return e.borrowed(operand, node)
	})
}

func (e *emitter) comparison(node syntax.Node, left, right code.Expr) code.Expr {
	leftForm := e.formOf(node.Left())
	rightForm := e.formOf(node.Right())
	if e.isComparedByCase(node) {
		return code.Binary(left.Dot("$case"), node.Op().String()+"=", right.Dot("$case"))
	}
	switch node.Op() {
	case syntax.Equal:
		return e.equality(left, right, leftForm, rightForm)
	case syntax.NotEqual:
		if isComparedByIdentity(leftForm, rightForm) {
			return code.Binary(left, "!==", right)
		}
		return code.Not(e.equality(left, right, leftForm, rightForm))
	}
	isNative := e.sortsNatively(node.Left()) || e.sortsNatively(node.Right())
	return marked(node, e.order(left, node.Op().String(), right, leftForm, isNative))
}

// isComparedByCase reports whether a comparison is `==` or `!=` on one enum, with a side that can have no payload.
func (e *emitter) isComparedByCase(node syntax.Node) bool {
	enum := e.typeOf(node.Left()).Underlying().Symbol()
	isEquality := node.Op() == syntax.Equal || node.Op() == syntax.NotEqual
	if !isEquality || enum == nil || enum.Kind != model.Enum || e.typeOf(node.Right()).Underlying().Symbol() != enum {
		return false
	}
	isBareCase := func(symbol *model.Symbol) bool {
		return symbol != nil && symbol.Kind == model.Case && len(symbol.Params()) == 0
	}
	return isBareCase(e.meaning(node.Right())) || isBareCase(e.meaning(node.Left())) || !e.outlineOf(enum).hasPayloads
}

func isComparedByIdentity(left, right forms.Form) bool {
	return left.Is(forms.Plain) || right.Is(forms.Plain)
}

func (e *emitter) equality(left, right code.Expr, leftForm, rightForm forms.Form) code.Expr {
	if isComparedByIdentity(leftForm, rightForm) {
		return code.Binary(left, "===", right)
	}
	return e.helper("$equal", code.Pure, left, right)
}

// sortsNatively reports whether an expression is a text against which JavaScript's order is that of code points.
func (e *emitter) sortsNatively(node syntax.Node) bool {
	const firstSurrogate = 0xd800
	isText := node.Kind() == syntax.KindLiteral && (node.Op() == syntax.String || node.Op() == syntax.Char)
	return isText && !strings.ContainsFunc(textOf(node), func(char rune) bool { return char >= firstSurrogate })
}

func (e *emitter) order(left code.Expr, operator string, right code.Expr, form forms.Form, isNative bool) code.Expr {
	var sign code.Expr
	switch {
	case form.Is(forms.Number) || isNative:
		return code.Binary(left, operator, right)
	case form.Is(forms.Text | forms.Error):
		sign = e.helper("$String_compare", code.Pure, left, right)
	case form.Is(forms.Struct | forms.Class | forms.Enum):
		sign = left.Dot("compare").Call(code.Effect, right)
	default:
		sign = e.helper("$compare", code.Effect, left, right)
	}
	return code.Binary(sign, operator, code.Number(0))
}

// membership translates `value in collection`.
func (e *emitter) membership(node syntax.Node) code.Expr {
	collection := node.Right().Unparen()
	if isRange(collection) {
		values := e.inOrder(3, func(index int) code.Expr {
			return e.repeatable(e.value([]syntax.Node{node.Left(), collection.Left(), collection.Right()}[index]), "value")
		})
		return code.Both(code.Binary(values[0], ">=", values[1]), code.Binary(values[0], upperTest(collection), values[2]))
	}
	value, whole := e.pair(func() code.Expr { return e.value(node.Left()) }, func() code.Expr { return e.plain(collection) })
	if value.Purity == code.Effect && whole.Purity != code.Constant || whole.Purity == code.Effect {
		value = e.keep(value, "value")
	}
	name := "$String_contains"
	switch e.formOf(collection) {
	case forms.List:
		name = "$List_contains"
	case forms.Map:
		name = "$Map_has"
	case forms.Set:
		name = "$Set_has"
	case forms.Range:
		name = "$Range_contains"
	}
	return e.builtIn(name, e.typeOf(collection), code.Pure, whole, value)
}

// fallback translates `value or other`.
func (e *emitter) fallback(node syntax.Node) code.Expr {
	t := e.typeOf(node.Left()).Underlying()
	left := e.shared(node.Left())
	other, before := e.aside(func() code.Expr { return e.value(node.Right()) })
	var test code.Expr
	var change conversion
	if forms.Of(t) == forms.Result {
		result := e.keep(left, "result")
		test = result.Dot("ok")
		left = code.Atom(result.Dot("value").Text)
		change = e.conversion(t.Elem(), e.typeOf(node))
	} else {
		change = e.presentConversion(t, e.typeOf(node))
		if change == nil && before.IsEmpty() {
			return code.Binary(left, "??", other)
		}
		left = e.keep(left, "value")
		test = isPresent(left)
	}
	if before.Leaves {
		e.block.Add(mark(node) + code.If(code.Not(test), before))
		return change.apply(left)
	}
	return e.choice(test, func() code.Expr { return change.apply(left) }, func() code.Expr {
		e.block.Append(before)
		return other
	})
}

// presentConversion converts the value of an optional that is known to be there.
func (e *emitter) presentConversion(from, to *model.Type) conversion {
	if from.Kind() == model.OptionalType && forms.Of(from.Elem()) != forms.Void {
		return e.conversion(from.Elem(), to)
	}
	return nil
}
