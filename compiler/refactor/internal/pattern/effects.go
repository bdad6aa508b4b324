package pattern

import (
	"fmt"
	"maps"
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/model"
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
			if op := parent.Op(); node == parent.Right() && (op == syntax.AndAnd || op == syntax.OrOr || op == kw.And || op == syntax.KwOr) {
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

// changedEvaluation returns the code that a replacement would evaluate otherwise, and how, if side effects make that matter.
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
			code = place.at(index)
			switch {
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
	for _, actor := range acting {
		for _, name := range slices.Sorted(maps.Keys(replacement.uses)) {
			other := m.form.uses[name][0]
			first, second, swaps := swapped(m.form, replacement, actor, other)
			if swaps && (slices.Contains(acting, other) || disturbs(m, m.places[actor.ID], m.places[other.ID])) {
				return m.places[first.ID].first(), fmt.Sprintf("evaluate `%s` before", brief(m.places[second.ID].first()))
			}
		}
	}
	return syntax.Node{}, ""
}

// swapped reports whether a replacement evaluates one of two variables before the other, where the pattern
// never does. It returns them in the pattern's order.
func swapped(pattern, replacement *form, a, b syntax.Node) (first, second syntax.Node, swaps bool) {
	precedes := func(f *form, a, b syntax.Node) bool {
		return slices.ContainsFunc(f.uses[variable(a)], func(x syntax.Node) bool {
			return slices.ContainsFunc(f.uses[variable(b)], func(y syntax.Node) bool {
				return x.First() < y.First() && (f == pattern || !isGuarded(x) && !isGuarded(y))
			})
		})
	}
	if precedes(pattern, b, a) {
		a, b = b, a
	}
	return a, b, variable(a) != variable(b) && !precedes(pattern, b, a) && precedes(replacement, b, a)
}

// maxInspected is the size in bytes of the code beyond which it is taken to read or change anything.
// Matches can nest to any depth, so a look at all of it would be quadratic.
const maxInspected = 4096

// disturbs reports whether code with side effects may change the value of other code. A call can change
// all but the local variables.
func disturbs(m *Match, actor, reader run) (found bool) {
	if reader.isEmpty() || holdsStatements(reader.first().Parent()) {
		return false
	}
	if len(actor.span().Text())+len(reader.span().Text()) > maxInspected {
		return true
	}
	changed := map[*model.Symbol]bool{}
	actor.walk(func(node syntax.Node) {
		if use, isName := m.File.ReferenceOf(node); isName && (use.Role == model.Write || isHandedOver(node)) {
			changed[use.Symbol] = true
		}
	})
	reader.walk(func(node syntax.Node) {
		if use, isName := m.File.ReferenceOf(node); isName && use.Role == model.Read {
			kind := use.Symbol.Kind
			found = found || changed[use.Symbol] || kind == model.Field || kind == model.Variable && !use.Symbol.Is(model.Local)
		}
		found = found || node.Kind() == syntax.KindIndex || node.Kind() == syntax.KindUnary && node.Op() == syntax.Star
	})
	return found
}

// isHandedOver reports whether a variable is incremented, has its address taken, or is the receiver of a call.
func isHandedOver(name syntax.Node) bool {
	parent := name.Parent()
	return parent.Kind() == syntax.KindUnary && (acts(parent) || parent.Op() == syntax.Ampersand) ||
		parent.Kind() == syntax.KindMember && parent.Parent().Kind() == syntax.KindCall && parent.Parent().Operand() == parent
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
