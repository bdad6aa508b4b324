package pattern

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"ex/compiler/syntax"
)

// findEffects tells for each node of a tree whether evaluating it may do more than give a value.
func findEffects(tree *syntax.Tree) []bool {
	effects := make([]bool, tree.Size())
	for id := 1; id < len(effects); id++ {
		node := tree.Node(syntax.NodeID(id))
		effects[id] = acts(node) || node.Kind() != syntax.KindLambda && node.Kind() != syntax.KindLayout &&
			slices.ContainsFunc(node.ChildIDs(), func(child syntax.NodeID) bool { return effects[child] })
	}
	return effects
}

func acts(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindCall, syntax.KindAssign, syntax.KindNew, syntax.KindDestruct, syntax.KindMacro, syntax.KindAsm,
		syntax.KindThrow, syntax.KindReturn, syntax.KindBreak, syntax.KindContinue:
		return true
	case syntax.KindUnary:
		op := node.Op()
		return op == syntax.PlusPlus || op == syntax.MinusMinus || op == syntax.KwAwait || op == syntax.Question
	}
	return false
}

// isGuarded reports whether a node of a form may be evaluated less or more often than the form.
func isGuarded(node syntax.Node) bool {
	for parent := node.Parent(); parent.Exists(); node, parent = parent, parent.Parent() {
		switch parent.Kind() {
		case syntax.KindLambda, syntax.KindFuncDecl, syntax.KindWhile, syntax.KindDoWhile, syntax.KindLoop, syntax.KindCase, syntax.KindLayout:
			return true
		case syntax.KindIf, syntax.KindFor, syntax.KindForIn, syntax.KindMatch:
			if node != parent.Init() && node != parent.Value() && (parent.Kind() != syntax.KindIf || node != parent.Condition()) {
				return true
			}
		case syntax.KindBinary:
			if op := parent.Op(); node == parent.Right() && (op == syntax.AndAnd || op == syntax.OrOr || op == syntax.KwAnd || op == syntax.KwOr) {
				return true
			}
		}
	}
	return false
}

func countGuarded(uses []syntax.Node) (count int) {
	for _, use := range uses {
		if isGuarded(use) {
			count++
		}
	}
	return count
}

// changedEvaluation returns the code with side effects that a replacement would evaluate otherwise, and how.
// Whole statements are the rule's to move or drop.
func changedEvaluation(m *Match, replacement *form, effects []bool) (code syntax.Node, how string) {
	var acting []syntax.Node
	for _, name := range slices.Sorted(maps.Keys(m.form.uses)) {
		for _, use := range m.form.uses[name] {
			place := m.places[use.ID]
			index := slices.IndexFunc(place.ids, func(id syntax.NodeID) bool { return effects[id] })
			if index < 0 || holdsStatements(use.Parent()) && (m.form.isRun() || use.Parent() != m.form.root) || holdsStatements(place.first()) {
				continue
			}
			before, after := m.form.uses[name], replacement.uses[name]
			switch code = place.at(index); {
			case len(after) == 0:
				return code, "drop"
			case len(after) > len(before):
				return code, "repeat"
			case len(after) < len(before):
				return code, "drop one evaluation of"
			case countGuarded(after) != countGuarded(before):
				return code, "change whether and how often it evaluates"
			}
			acting = append(acting, use)
			break
		}
	}
	slices.SortFunc(acting, func(a, b syntax.Node) int { return cmp.Compare(a.First(), b.First()) })
	for index := 1; index < len(acting); index++ {
		earlier, later := acting[index-1], acting[index]
		first, second := replacement.uses[variable(earlier)][0], replacement.uses[variable(later)][0]
		if first.First() > second.First() && !isGuarded(first) && !isGuarded(second) {
			return m.places[earlier.ID].first(), fmt.Sprintf("evaluate `%s` before", brief(m.places[later.ID].first()))
		}
	}
	return syntax.Node{}, ""
}

// brief returns the start of a node's code, for a message.
func brief(node syntax.Node) string {
	const limit = 40
	for offset, r := range node.Text() {
		if offset >= limit || r == '\r' || r == '\n' {
			return node.Text()[:offset] + "…"
		}
	}
	return node.Text()
}
