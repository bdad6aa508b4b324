package parser

import "ex/compiler/syntax"

// NeedsParens implements [evaluation.Rules].
func NeedsParens(inner, slot syntax.Node) bool {
	return bindsTooLoosely(inner, slot) || fusesWithPrevious(inner, slot) || takesNext(inner, slot)
}

func bindsTooLoosely(inner, slot syntax.Node) bool {
	switch parent := slot.Parent(); parent.Kind() {
	case syntax.KindBinary:
		if inner.Kind() != syntax.KindBinary {
			return isWholeValue(inner)
		}
		own := precedence[inner.Op()]
		outer := precedence[parent.Op()]
		return own < outer || own == outer && slot == parent.Right()
	case syntax.KindMember:
		return slot == parent.Operand() && !isChain(inner) && inner.Kind() != syntax.KindParen
	case syntax.KindCall, syntax.KindIndex, syntax.KindInstantiate:
		return slot == parent.Operand() && !isChain(inner)
	case syntax.KindUnary:
		if parent.Has(syntax.FlagPostfix) {
			return !isChain(inner) && inner.Kind() != syntax.KindParen
		}
		return !isUnary(inner) || inner.Has(syntax.FlagPostfix)
	case syntax.KindCast, syntax.KindIs, syntax.KindIn:
		return slot == parent.Operand() && !isUnary(inner)
	case syntax.KindProvide:
		return slot == parent.Value() && (!isUnary(inner) || inner.Has(syntax.FlagPostfix))
	case syntax.KindBreak, syntax.KindDestruct:
		return inner.Kind() == syntax.KindBinary || inner.Kind() == syntax.KindLambda
	case syntax.KindAssign:
		return slot == parent.Target() && !isUnary(inner)
	case syntax.KindList:
		return parent.Parent().Kind() == syntax.KindIn && isWholeValue(inner)
	}
	return false
}

// isWholeValue reports whether the expression cannot be an operand as it stands.
func isWholeValue(expression syntax.Node) bool {
	switch expression.Kind() {
	case syntax.KindLambda, syntax.KindAssign, syntax.KindStructLit, syntax.KindArrayLit:
		return true
	}
	return false
}

// fusesWithPrevious reports whether the expression's first character would join the token before it, as in `a--b`.
func fusesWithPrevious(inner, slot syntax.Node) bool {
	start := slot.Span().Start
	if start == 0 {
		return false
	}
	switch slot.Tree.File.Text[start-1:start] + inner.Text()[:1] {
	case "--", "++", "&&", "||", "/*":
		return true
	}
	return false
}

// takesNext reports whether the token after the slot would become a part of the expression.
func takesNext(inner, slot syntax.Node) bool {
	switch next := slot.Tree.Tokens[slot.Last()+1]; {
	case next.AfterNewline:
		return false
	case next.Kind == syntax.Comma:
		return lastOperand(inner).Kind() == syntax.KindIn
	case startsSuffix[next.Kind]:
		return takesSuffix(inner)
	default:
		return precedence[next.Kind] != 0 && takesOperator(inner, next.Kind)
	}
}

// takesOperator reports whether an operator written after the expression would become a part of it.
func takesOperator(expression syntax.Node, op syntax.TokenKind) bool {
	last := lastOperand(expression)
	if last.Kind() == syntax.KindCast || last.Kind() == syntax.KindIs {
		// After a type, these are read as more of it: `a as T * b` starts like `a as T*`.
		addsBound := op == syntax.Plus && last.Type().Kind() == syntax.KindDynType
		return op == syntax.Star || op == syntax.Ampersand || op == syntax.Less || addsBound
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
		expression = expression.Operand()
		if takesSuffixedParens(op) && expression.Token().Kind == syntax.LParen {
			return true
		}
	}
	return false
}

// isChain reports whether any selector can follow the expression.
func isChain(expression syntax.Node) bool {
	switch expression.Kind() {
	case syntax.KindIdent, syntax.KindMember, syntax.KindCall, syntax.KindIndex, syntax.KindInstantiate:
		return true
	}
	return false
}

// isUnary reports whether the expression has no operator outside its operand but prefixes and increments.
func isUnary(expression syntax.Node) bool {
	switch expression.Kind() {
	case syntax.KindBinary, syntax.KindCast, syntax.KindIs, syntax.KindAssign, syntax.KindArrayLit:
		return false
	}
	last := lastOperand(expression).Kind()
	return !isOpenEnded(expression) && last != syntax.KindCast && last != syntax.KindIs
}
