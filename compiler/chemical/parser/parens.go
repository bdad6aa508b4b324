package parser

import "ex/compiler/syntax"

// NeedsParens implements [model.Language].
func NeedsParens(inner, slot syntax.Node) bool {
	parent := slot.Parent()
	isFirst := slot.First() == parent.First()
	switch parent.Kind() {
	case syntax.KindBinary:
		return needsParensAsOperand(inner, parent.Op(), isFirst) || isFirst && takesOperator(inner, parent.Op()) ||
			!isFirst && isFollowed(parent) && isOpenEnded(inner)
	case syntax.KindMember, syntax.KindCall, syntax.KindIndex, syntax.KindInstantiate:
		return slot == parent.Operand() && !isChain(inner)
	case syntax.KindUnary:
		if parent.Has(syntax.FlagPostfix) {
			return !isChain(inner)
		}
		return !isUnary(inner) || inner.Kind() == syntax.KindUnary && (inner.Has(syntax.FlagPostfix) || fuses(parent.Op(), inner.Op()))
	case syntax.KindCast, syntax.KindIs, syntax.KindIn:
		return slot == parent.Operand() && (!isUnary(inner) || takesSuffix(inner))
	case syntax.KindProvide:
		return slot == parent.Value() && (!isUnary(inner) || takesSuffix(inner))
	case syntax.KindBreak, syntax.KindDestruct:
		return inner.Kind() == syntax.KindBinary
	case syntax.KindAssign:
		return isFirst && !isUnary(inner)
	case syntax.KindList:
		// The values after `in` run on over commas.
		return slot.Last() != parent.Last() && lastOperand(inner).Kind() == syntax.KindIn
	}
	return false
}

func needsParensAsOperand(inner syntax.Node, op syntax.TokenKind, isLeft bool) bool {
	if inner.Kind() != syntax.KindBinary {
		return inner.Kind() == syntax.KindLambda || inner.Kind() == syntax.KindAssign
	}
	own, outer := precedence[inner.Op()], precedence[op]
	return own < outer || own == outer && !isLeft
}

// isFollowed reports whether another operator comes right after a binary expression.
func isFollowed(binary syntax.Node) bool {
	next := binary.Tree.Tokens[binary.Last()+1]
	return precedence[next.Kind] != 0 && !next.AfterNewline
}

// takesOperator reports whether an operator written after the expression would become a part of it.
func takesOperator(expression syntax.Node, op syntax.TokenKind) bool {
	last := lastOperand(expression)
	if last.Kind() == syntax.KindCast || last.Kind() == syntax.KindIs {
		// After a type, these are read as more of it.
		return op == syntax.Star || op == syntax.Ampersand || op == syntax.Less || op == syntax.Plus && last.Type().Kind() == syntax.KindDynType
	}
	return isOpenEnded(expression)
}

// isOpenEnded reports whether the expression ends in another that takes any operator after it.
func isOpenEnded(expression syntax.Node) bool {
	switch last := lastOperand(expression); last.Kind() {
	case syntax.KindIn, syntax.KindIf, syntax.KindLambda:
		return true
	case syntax.KindNew:
		return last.Target().Exists() || last.Type().Exists()
	}
	return false
}

// lastOperand returns the operand that an expression ends in.
func lastOperand(expression syntax.Node) syntax.Node {
	for {
		switch {
		case expression.Kind() == syntax.KindBinary:
			expression = expression.Right()
		case expression.Kind() == syntax.KindUnary && !expression.Has(syntax.FlagPostfix):
			expression = expression.Operand()
		default:
			return expression
		}
	}
}

// takesSuffix reports whether an `as` after a prefixed expression would apply to its operand, as in `-(a) as T`.
func takesSuffix(expression syntax.Node) bool {
	for expression.Kind() == syntax.KindUnary && !expression.Has(syntax.FlagPostfix) {
		op := expression.Op()
		if expression = expression.Operand(); takesSuffixedParens(op) && expression.Token().Kind == syntax.LParen {
			return true
		}
	}
	return false
}

// fuses reports whether two prefix operators, written together, read as another token.
func fuses(outer, inner syntax.TokenKind) bool {
	return outer == syntax.Minus && (inner == syntax.Minus || inner == syntax.MinusMinus) ||
		outer == syntax.Ampersand && inner == syntax.Ampersand
}

// isChain reports whether a selector can follow the expression.
func isChain(expression syntax.Node) bool {
	switch expression.Kind() {
	case syntax.KindIdent, syntax.KindMember, syntax.KindCall, syntax.KindIndex, syntax.KindInstantiate,
		syntax.KindParen, syntax.KindTuple:
		return true
	}
	return false
}

// isUnary reports whether the expression has no operator outside its operand but prefixes and increments.
func isUnary(expression syntax.Node) bool {
	switch expression.Kind() {
	case syntax.KindBinary, syntax.KindCast, syntax.KindIs, syntax.KindAssign:
		return false
	}
	last := lastOperand(expression).Kind()
	return !isOpenEnded(expression) && last != syntax.KindCast && last != syntax.KindIs
}
