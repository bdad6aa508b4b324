package chemical

import (
	"go/constant"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/check"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

var _ evaluation.Rules = (*FrontEnd)(nil)

// Effects implements [model.Language].
func (*FrontEnd) Effects(tree *syntax.Tree) []bool { return evaluation.Effects(tree, acts, isInert) }

func acts(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindDestruct, syntax.KindMacro, syntax.KindAsm:
		return true
	}
	return isIncrement(node) || evaluation.Acts(node)
}

func isIncrement(node syntax.Node) bool {
	return node.Kind() == syntax.KindUnary && (node.Op() == syntax.PlusPlus || node.Op() == syntax.MinusMinus)
}

// isInert reports whether a node is a lambda, or `sizeof` or its like.
func isInert(node syntax.Node) bool {
	return node.Kind() == syntax.KindLambda || node.Kind() == syntax.KindLayout
}

// IsConditional implements [evaluation.Rules].
func (*FrontEnd) IsConditional(node syntax.Node) bool {
	return isInert(node.Parent()) || evaluation.IsConditional(node)
}

// IsOrdered implements [evaluation.Rules]. The compiler writes an expression as the same expression in C,
// which leaves the order of operands, arguments and initializers open:
//
//	add(next(), next()) // either call may come first
func (*FrontEnd) IsOrdered(node syntax.Node) bool {
	if node.Kind() == syntax.KindList {
		node = node.Parent()
	}
	switch node.Kind() {
	case syntax.KindCall, syntax.KindIndex, syntax.KindAssign, syntax.KindArrayLit, syntax.KindStructLit, syntax.KindTuple:
		return false
	case syntax.KindBinary:
		return node.Op() == syntax.AndAnd || node.Op() == syntax.OrOr
	}
	return true
}

// MayChange implements [evaluation.Rules]. Code changes a local variable only if it is handed that variable,
// or if the variable's address has been stored:
//
//	add(count, bump(&mut count))
func (*FrontEnd) MayChange(file *model.File, actor, reader []syntax.Node) bool {
	changed := evaluation.Changed(file, actor, func(name syntax.Node) bool { return isAddress(name.Parent()) || isIncrement(name.Parent()) })
	return evaluation.Reads(file, reader, func(symbol *model.Symbol) bool { return changed[symbol] || hasStoredAddress(symbol) })
}

func isAddress(node syntax.Node) bool {
	return node.Kind() == syntax.KindUnary && node.Op() == syntax.Ampersand
}

// hasStoredAddress reports whether a pointer may lead to a local variable. Any call may write through that:
//
//	var counter = &raw mut count
//	add(count, bump(counter))
func hasStoredAddress(variable *model.Symbol) bool {
	return evaluation.InScope(variable, func(node syntax.Node) bool {
		isArgument := node.Parent().Parent().Kind() == syntax.KindCall
		return isAddress(node) && node.Has(syntax.FlagMutable) && !isArgument && variable.File.SymbolOf(node.Operand()) == variable
	})
}

// MayFail implements [evaluation.Rules].
func (*FrontEnd) MayFail(file *model.File, node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindUnary:
		return node.Op() == syntax.Star
	case syntax.KindIndex:
		return true
	case syntax.KindMember:
		return file.TypeOf(node.Operand()).Underlying().Kind() == model.PointerType
	}
	return evaluation.IsDivision(file, node)
}

// IsDiscarded implements [model.Language].
func (*FrontEnd) IsDiscarded(node syntax.Node) bool {
	return evaluation.IsDiscarded(node, func(syntax.Node) bool { return false })
}

// Miscompiled implements [evaluation.Rules]. The compiler leaves some parentheses out of the C that it writes:
//
//	(*p)++                   // moves p
//	(if(a > b) a else b) + 5 // adds 5 only to b
func (*FrontEnd) Miscompiled(operation syntax.Node) string {
	operands := []syntax.Node{operation.Operand().Unparen(), operation.Left().Unparen(), operation.Right().Unparen()}
	switch operand := operands[0]; {
	case slices.ContainsFunc(operands, func(node syntax.Node) bool { return node.Kind() == syntax.KindIf }) && operation.Kind() != syntax.KindParen:
		return "an `if` as an operand"
	case operation.Kind() == syntax.KindMember && operand.Kind() == syntax.KindStructLit:
		return "a member of a struct literal"
	case isIncrement(operation) && operation.Has(syntax.FlagPostfix) && operand.Kind() == syntax.KindUnary && operand.Op() == syntax.Star:
		return "`++` or `--` after a dereference"
	}
	return ""
}

// Access implements [evaluation.Rules].
func (*FrontEnd) Access(file *model.File, node syntax.Node) evaluation.Access {
	return check.Access(file, node)
}

// IsExact implements [evaluation.Rules].
func (*FrontEnd) IsExact(file *model.File, node syntax.Node) bool { return check.IsExact(file, node) }

// Change implements [evaluation.Rules].
func (*FrontEnd) Change(from, to *model.Type, value constant.Value) evaluation.Change {
	return check.Change(from, to, value)
}

// Cast implements [evaluation.Rules].
func (*FrontEnd) Cast(from, to *model.Type) string { return check.Cast(from, to) }

// IsOverLimit implements [evaluation.Rules].
func (*FrontEnd) IsOverLimit(code diag.Code) bool { return code == lexer.LimitExceeded }
