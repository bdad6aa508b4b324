package exscript

import (
	"go/constant"

	"ex/compiler/diag"
	"ex/compiler/internal/evaluation"
	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

var _ evaluation.Rules = (*FrontEnd)(nil)

// Effects implements [model.Language].
func (*FrontEnd) Effects(tree *syntax.Tree) []bool { return evaluation.Effects(tree, acts, isLambda) }

func acts(node syntax.Node) bool {
	returnsFailure := node.Kind() == syntax.KindUnary && node.Op() == syntax.Question
	return returnsFailure || evaluation.Acts(node)
}

func isLambda(node syntax.Node) bool { return node.Kind() == syntax.KindLambda }

// IsConditional implements [evaluation.Rules].
func (*FrontEnd) IsConditional(node syntax.Node) bool {
	switch parent := node.Parent(); parent.Kind() {
	case syntax.KindBinary:
		if parent.Op() == kw.Or {
			return node == parent.Right()
		}
	case syntax.KindTry:
		return node != parent.Body()
	case syntax.KindCall, syntax.KindIndex:
		return node != parent.Operand() && isOptionalChain(parent)
	}
	return evaluation.IsConditional(node)
}

// isOptionalChain reports whether a chain has a `?.`, which skips all that follows it:
//
//	user?.inbox.add(next()) // next is not called if there is no user
func isOptionalChain(link syntax.Node) bool {
	for ; link.Kind() == syntax.KindCall || link.Kind() == syntax.KindIndex || link.Kind() == syntax.KindMember; link = link.Operand() {
		if link.Op() == syntax.QuestionDot {
			return true
		}
	}
	return false
}

// IsOrdered implements [evaluation.Rules]. As in JavaScript, all code is evaluated from left to right.
func (*FrontEnd) IsOrdered(syntax.Node) bool { return true }

// MayChange implements [evaluation.Rules].
func (*FrontEnd) MayChange(file *model.File, actor, reader []syntax.Node) bool {
	changed := evaluation.Changed(file, actor, func(syntax.Node) bool { return false })
	return evaluation.Reads(file, reader, func(symbol *model.Symbol) bool {
		return changed[symbol] || isAssignedByClosure(symbol)
	})
}

// isAssignedByClosure reports whether a nested function assigns to a local variable. Any call may run that function:
//
//	let mut count = 0
//	let next = fun() { count += 1; count }
//	pair(count, next())
func isAssignedByClosure(variable *model.Symbol) bool {
	return variable.Kind == model.Variable && evaluation.InScope(variable, func(node syntax.Node) bool {
		isClosure := isLambda(node) || node.Kind() == syntax.KindFuncDecl
		return isClosure && evaluation.Changed(variable.File, []syntax.Node{node}, func(syntax.Node) bool { return false })[variable]
	})
}

// MayFail implements [evaluation.Rules]. Indexing a map gives an optional, and cannot fail.
func (*FrontEnd) MayFail(file *model.File, node syntax.Node) bool {
	if node.Kind() == syntax.KindIndex {
		return file.TypeOf(node).Kind() != model.OptionalType || !isBuiltIn(file.TypeOf(node.Operand()), "Map")
	}
	return evaluation.IsDivision(file, node)
}

// isBuiltIn reports whether a type is the language's own of some name.
func isBuiltIn(t *model.Type, name string) bool {
	symbol := t.Underlying().Symbol()
	return symbol != nil && symbol.Name == name && (symbol.File == nil || symbol.File.Module.Origin == module.Embedded)
}

// IsDiscarded implements [model.Language].
func (*FrontEnd) IsDiscarded(node syntax.Node) bool {
	return evaluation.IsDiscarded(node, func(function syntax.Node) bool { return isLambda(function) || function.Result().Exists() })
}

// Miscompiled implements [evaluation.Rules].
func (*FrontEnd) Miscompiled(syntax.Node) string { return "" }

// Access implements [evaluation.Rules]. It does not tell accesses apart.
func (*FrontEnd) Access(*model.File, syntax.Node) evaluation.Access { return evaluation.Reading }

// IsExact implements [evaluation.Rules].
func (*FrontEnd) IsExact(*model.File, syntax.Node) bool { return true }

// Change implements [evaluation.Rules]. Only a number changes with its type, since methods are looked up in the value.
func (*FrontEnd) Change(from, to *model.Type, _ constant.Value) evaluation.Change {
	isText := func(t *model.Type) bool { return isBuiltIn(t, "String") || t.Underlying().Kind() == model.LiteralType }
	switch {
	case from.Canonical() == to.Canonical(), isBuiltIn(to, "Void"), isBuiltIn(from, "Never"), isText(from) && isText(to):
		return evaluation.Unchanged
	case isBuiltIn(from, "Int") && isBuiltIn(to, "Float"):
		return evaluation.Widening
	case isBuiltIn(from, "Float") && isBuiltIn(to, "Int"):
		return evaluation.Narrowing
	case holdsOthers(to.Underlying()):
		return evaluation.Viewing
	}
	return evaluation.Unrelated
}

// holdsOthers reports whether values of other types can be used as a type.
func holdsOthers(t *model.Type) bool {
	switch t.Kind() {
	case model.OptionalType, model.ResultType, model.UnionType, model.IntersectionType:
		return true
	case model.NamedType:
		return t.Symbol().Kind == model.Interface || t.Symbol().Kind == model.Class
	default:
		return isBuiltIn(t, "Any")
	}
}

// Cast implements [evaluation.Rules].
func (*FrontEnd) Cast(from, to *model.Type) string {
	if isBuiltIn(from, "Int") && isBuiltIn(to, "Float") {
		return "$X.toFloat()"
	}
	return ""
}

// NewerSyntax implements [evaluation.Rules]. The language has one version.
func (*FrontEnd) NewerSyntax(syntax.Node) string { return "" }

// IsOverLimit implements [evaluation.Rules].
func (*FrontEnd) IsOverLimit(code diag.Code) bool { return code == lexer.OverLimit }
