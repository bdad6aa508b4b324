package parser

import (
	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// A precedence says how tightly an operator binds.
type precedence uint8

const (
	precOpenEnded precedence = iota // what runs as far right as it can: a lambda, a return, an assignment
	precDefault
	precOr
	precAnd
	precEquality
	precComparison
	precIs
	precRange
	precSum
	precProduct
	precPrefix
	precPostfix
)

var infix = [256]precedence{
	kw.Or: precDefault, syntax.OrOr: precOr, syntax.AndAnd: precAnd, kw.And: precAnd,
	syntax.Equal: precEquality, syntax.NotEqual: precEquality,
	syntax.Less: precComparison, syntax.LessEqual: precComparison, syntax.Greater: precComparison,
	syntax.GreaterEqual: precComparison, kw.In: precComparison, kw.Is: precIs,
	syntax.DotDot: precRange, syntax.Ellipsis: precRange, syntax.Plus: precSum, syntax.Minus: precSum,
	syntax.Star: precProduct, syntax.Slash: precProduct, syntax.Percent: precProduct,
	// Between types and patterns.
	syntax.Pipe: precOr,
}

func precedenceOf(node syntax.Node) precedence {
	switch node.Kind() {
	case syntax.KindBinary:
		return infix[node.Op()]
	case syntax.KindIs:
		return precIs
	case syntax.KindUnary:
		if !node.Has(syntax.FlagPostfix) {
			return precPrefix
		}
	case syntax.KindLambda, syntax.KindReturn, syntax.KindThrow, syntax.KindAssign, syntax.KindMatch, syntax.KindFuncType:
		return precOpenEnded
	}
	return precPostfix
}

// NeedsParens reports whether inner, written in the place of slot, needs parentheses to stay one operand.
func NeedsParens(inner, slot syntax.Node) bool {
	parent := slot.Parent()
	own := precedenceOf(inner)
	if inHead(slot) && exposesBraces(inner) {
		return true
	}
	switch parent.Kind() {
	case syntax.KindBinary:
		if outer := infix[parent.Op()]; outer != precOpenEnded {
			return own < outer || own == outer && slot == parent.Right()
		}
	case syntax.KindIs:
		return slot == parent.Operand() && own < precIs
	case syntax.KindMatch:
		return slot == parent.Value() && inHead(parent) && own <= precAnd
	case syntax.KindOptionalType, syntax.KindResultType:
		return own < precPostfix
	case syntax.KindUnary:
		if parent.Has(syntax.FlagPostfix) {
			return own < precPostfix && inner.Op() != kw.Await
		}
		// Two minus signs would be one token, and `await f()?` is `(await f())?`.
		return own < precPrefix && parent.Op() != syntax.Ellipsis ||
			parent.Op() == syntax.Minus && inner.Token().Kind == syntax.Minus ||
			parent.Op() == kw.Await && inner.Kind() == syntax.KindUnary && inner.Op() != kw.Await
	case syntax.KindMember, syntax.KindCall, syntax.KindIndex, syntax.KindInstantiate:
		return slot == parent.Operand() && (own < precPostfix || inner.Op() == syntax.Question && parent.Kind() == syntax.KindMember)
	}
	return false
}

// inHead reports whether a block follows the expression that node is part of, with no bracket between.
func inHead(node syntax.Node) bool {
	// Only the last operands of a chain can stand before the block, which keeps this walk short.
	for range MaxNesting {
		switch parent := node.Parent(); parent.Kind() {
		case syntax.KindIf, syntax.KindWhile:
			return node == parent.Condition()
		case syntax.KindSwitch, syntax.KindForIn, syntax.KindProvide:
			return node == parent.Value()
		case syntax.KindBinary, syntax.KindUnary, syntax.KindIs, syntax.KindMember, syntax.KindCall, syntax.KindMatch:
			node = parent
		default:
			return false
		}
	}
	return false
}

// exposesBraces reports whether an expression has a struct literal outside any bracket.
func exposesBraces(expression syntax.Node) bool {
	found := false
	expression.Walk(func(node syntax.Node) bool {
		found = found || node.Kind() == syntax.KindStructLit
		return !found && node.Kind() != syntax.KindList && node.Kind() != syntax.KindParen && node.Kind() != syntax.KindBlock
	})
	return found
}
