// Package evaluation has the part of the rules of evaluation that is the same in both languages.
// Each front end adds the constructs that only its language has.
package evaluation

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Effects tells for each node of a tree, by its ID, whether it or a part that it evaluates acts.
// The node of a language acts if evaluating it does more than give a value. It is inert if it evaluates no part.
func Effects(tree *syntax.Tree, acts, isInert func(syntax.Node) bool) []bool {
	effects := make([]bool, tree.Size())
	hasEffect := func(child syntax.NodeID) bool { return effects[child] }
	// Children come before their parents.
	for id := 1; id < len(effects); id++ {
		node := tree.Node(syntax.NodeID(id))
		effects[id] = acts(node) || !isInert(node) && slices.ContainsFunc(node.ChildIDs(), hasEffect)
	}
	return effects
}

// Acts reports whether a node calls, assigns, allocates, waits or jumps.
func Acts(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindCall, syntax.KindAssign, syntax.KindNew, syntax.KindThrow, syntax.KindReturn, syntax.KindBreak, syntax.KindContinue:
		return true
	case syntax.KindUnary:
		return node.Op() == kw.Await
	}
	return false
}

// IsConditional reports whether a node is a part of a function, a loop, a branch, `&&` or `||` that
// may be evaluated less or more often than that is.
func IsConditional(node syntax.Node) bool {
	switch parent := node.Parent(); parent.Kind() {
	case syntax.KindLambda, syntax.KindFuncDecl, syntax.KindWhile, syntax.KindDoWhile, syntax.KindLoop, syntax.KindCase:
		return true
	case syntax.KindIf:
		return node != parent.Condition()
	case syntax.KindFor:
		return node != parent.Init()
	case syntax.KindForIn, syntax.KindMatch:
		return node != parent.Value()
	case syntax.KindBinary:
		return node == parent.Right() && (parent.Op() == syntax.AndAnd || parent.Op() == syntax.OrOr)
	}
	return false
}

// Changed returns the symbols that code assigns to, calls a method on, or hands over in a way of its language.
func Changed(file *model.File, code []syntax.Node, isHandedOver func(name syntax.Node) bool) map[*model.Symbol]bool {
	changed := map[*model.Symbol]bool{}
	for _, root := range code {
		root.Walk(func(node syntax.Node) bool {
			use, isName := file.ReferenceOf(node)
			if isName && (use.Role == model.Write || isReceiver(node) || isHandedOver(node)) {
				changed[use.Symbol] = true
			}
			return true
		})
	}
	return changed
}

func isReceiver(name syntax.Node) bool {
	member := name.Parent()
	call, isCall := syntax.As[syntax.Call](member.Parent())
	return member.Kind() == syntax.KindMember && isCall && call.Callee() == member
}

// Reads reports whether code reads what any call can change, which is a global, a field, an element or
// the target of a pointer, or else a symbol that isChanged accepts.
func Reads(file *model.File, code []syntax.Node, isChanged func(*model.Symbol) bool) bool {
	found := false
	visit := func(node syntax.Node) bool {
		if use, isName := file.ReferenceOf(node); isName && use.Role == model.Read {
			isGlobal := use.Symbol.Kind == model.Variable && !use.Symbol.Is(model.Local)
			found = found || isGlobal || use.Symbol.Kind == model.Field || isChanged(use.Symbol)
		}
		isDereference := node.Kind() == syntax.KindUnary && node.Op() == syntax.Star
		found = found || isDereference || node.Kind() == syntax.KindIndex
		return !found
	}
	for _, root := range code {
		root.Walk(visit)
	}
	return found
}

// maxSearchedScope is the size in bytes of the largest scope that is searched. Anything is taken to be
// in a larger one, since a search for each read of each variable would be quadratic.
const maxSearchedScope = 16 << 10

// InScope reports whether a node in the scope of a variable or a parameter passes a test.
func InScope(variable *model.Symbol, test func(syntax.Node) bool) bool {
	if variable.Kind != model.Variable && variable.Kind != model.Parameter || variable.File == nil {
		return false
	}
	scope := variable.Node()
	for scope.Kind() != syntax.KindBlock && scope.Kind() != syntax.KindFuncDecl && scope.Parent().Exists() {
		scope = scope.Parent()
	}
	found := len(scope.Text()) > maxSearchedScope
	scope.Walk(func(node syntax.Node) bool {
		found = found || test(node)
		return !found
	})
	return found
}
