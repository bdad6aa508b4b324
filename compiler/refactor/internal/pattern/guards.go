package pattern

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A guard is a condition under which a part of a form is evaluated. In `$P != null && $B`, $B has the guard
// that `$P == null` does not hold.
type guard struct {
	// text is the condition without white space and negations.
	text      string
	holds     bool
	variables []string
}

// guardsOf returns the guards of a node within its form.
func guardsOf(language model.Language, node syntax.Node) (guards []guard) {
	for ; node.Parent().Exists(); node = node.Parent() {
		guards = append(guards, exitsBefore(node)...)
		if !language.IsConditional(node) {
			continue
		}
		parent := node.Parent()
		switch condition := parent.Condition(); {
		case parent.Kind() == syntax.KindBinary:
			guards = append(guards, factsOf(parent.Left(), parent.Op() == syntax.AndAnd)...)
		case condition.Exists() && condition != node && parent.Kind() != syntax.KindDoWhile:
			guards = append(guards, factsOf(condition, node != parent.Else())...)
		default:
			guards = append(guards, guard{text: parent.Kind().String(), holds: true, variables: variablesIn(subjectOf(parent))})
		}
	}
	return guards
}

// subjectOf returns the value on which a case, a loop over items or an optional chain depends. It is absent for other nodes.
func subjectOf(node syntax.Node) syntax.Node {
	switch node.Kind() {
	case syntax.KindCase:
		return node.Parent().Parent().Value()
	case syntax.KindCall, syntax.KindIndex:
		return node.Operand()
	}
	return node.Value()
}

// exitsBefore returns the guards that a statement has from those before it:
//
//	if($P == null) return
//	$$$REST
func exitsBefore(statement syntax.Node) (guards []guard) {
	if !holdsStatements(statement.Parent()) {
		return nil
	}
	for earlier := range statement.Parent().Children() {
		if earlier == statement {
			break
		}
		if earlier.Kind() == syntax.KindIf && endsInJump(earlier.Then()) {
			guards = append(guards, factsOf(earlier.Condition(), false)...)
		}
	}
	return guards
}

func endsInJump(branch syntax.Node) bool {
	if branch.Kind() == syntax.KindBlock && branch.Len() > 0 {
		branch = branch.At(branch.Len() - 1)
	}
	switch branch.Kind() {
	case syntax.KindReturn, syntax.KindBreak, syntax.KindContinue, syntax.KindThrow:
		return true
	}
	return false
}

// factsOf returns what is known when a condition holds, or when it does not.
func factsOf(condition syntax.Node, holds bool) []guard {
	condition = condition.Unparen()
	isBinary := condition.Kind() == syntax.KindBinary
	text := wordsOf(condition)
	switch op := condition.Op(); {
	case condition.Kind() == syntax.KindUnary && op == syntax.Bang:
		return factsOf(condition.Operand(), !holds)
	case isBinary && (op == syntax.AndAnd && holds || op == syntax.OrOr && !holds):
		return append(factsOf(condition.Left(), holds), factsOf(condition.Right(), holds)...)
	case isBinary && op == syntax.NotEqual:
		text = wordsOf(condition.Left()) + "==" + wordsOf(condition.Right())
		holds = !holds
	}
	return []guard{{text, holds, variablesIn(condition)}}
}

func wordsOf(node syntax.Node) string { return withoutSpaces(node.Text()) }

func variablesIn(node syntax.Node) (names []string) {
	if !node.Exists() {
		return nil
	}
	node.Walk(func(part syntax.Node) bool {
		if name := variable(part); name != "" {
			names = append(names, name)
		}
		return true
	})
	return names
}

// isAmong reports whether some guards include this one. One that is spelled differently counts if it is about the same
// code, since to rephrase a condition is the rule's business: `$S.size() > 0` and `!$S.empty()`.
func (g guard) isAmong(guards []guard) bool {
	if index := slices.IndexFunc(guards, func(other guard) bool { return other.text == g.text }); index >= 0 {
		return guards[index].holds == g.holds
	}
	return slices.ContainsFunc(guards, func(other guard) bool {
		isShared := func(name string) bool { return slices.Contains(other.variables, name) }
		return g.variables == nil && other.variables == nil || slices.ContainsFunc(g.variables, isShared)
	})
}

// isWeaker reports whether one of some uses lacks a guard of each of the others, and so can run where none of them does.
func isWeaker(uses, others [][]guard) bool {
	return slices.ContainsFunc(uses, func(use []guard) bool {
		lacksGuardOf := func(other []guard) bool {
			return slices.ContainsFunc(other, func(g guard) bool { return !g.isAmong(use) })
		}
		return len(others) > 0 && !slices.ContainsFunc(others, func(other []guard) bool { return !lacksGuardOf(other) })
	})
}

// A guardChange is a node of the pattern whose code the replacement evaluates under other conditions.
type guardChange struct {
	node syntax.Node
	// how is a format with a place for the code.
	how string
	// effectsMatter says that the change is wrong for code with side effects, and not only for code that may fail.
	effectsMatter bool
}

const (
	losesGuard = "take `%s` out from under the condition that protects it"
	gainsGuard = "put `%s` under another condition"
)

// findGuardChanges compares the guards of each variable, and of the other code that a replacement and a pattern share.
// Statements, and code that the rule spells out, are the rule's to put under a condition.
func findGuardChanges(language model.Language, replacement *reading, pattern *form) (changes []guardChange) {
	guardsAt := func(nodes ...syntax.Node) (all [][]guard) {
		for _, node := range nodes {
			all = append(all, guardsOf(language, node))
		}
		return all
	}
	for _, name := range slices.Sorted(maps.Keys(replacement.uses)) {
		use := pattern.uses[name][0]
		before := guardsAt(pattern.uses[name]...)
		after := guardsAt(replacement.uses[name]...)
		isStatement := pattern.isStatement(use)
		for index := 0; isStatement && index < len(before); index++ {
			// A rule that spells a whole condition, and drops it, means to: `if(true) { $$$B }`.
			before[index] = slices.DeleteFunc(before[index], func(g guard) bool { return g.variables == nil })
		}
		switch {
		case isWeaker(after, before):
			changes = append(changes, guardChange{use, losesGuard, true})
		case isWeaker(before, after) && !isStatement:
			changes = append(changes, guardChange{use, gainsGuard, true})
		}
	}
	for _, id := range slices.Sorted(maps.Keys(replacement.twins)) {
		twin := replacement.twins[id]
		before := guardsAt(twin)
		if isWeaker(guardsAt(replacement.root.Tree.Node(id)), before) {
			// To drop the test in `if($P != null) free($P)` is a choice. To keep it, and to call all the same, is not.
			isKept := func(g guard) bool { return strings.Contains(positive(replacement.root), g.text) }
			changes = append(changes, guardChange{twin, losesGuard, slices.ContainsFunc(before[0], isKept)})
		}
	}
	return changes
}

// positive returns a form's code as the text of a guard has it.
func positive(root syntax.Node) string { return strings.ReplaceAll(wordsOf(root), "!=", "==") }

// changedGuard says how the replacement changes the conditions of some of the matched code, if that can matter.
func (c evaluationCheck) changedGuard(changes []guardChange) string {
	for _, change := range changes {
		code := c.codeOf(change.node)
		if code.isEmpty() {
			continue
		}
		for _, node := range code.nodes() {
			if change.effectsMatter && c.effects[node.ID] || c.mayFail(node) {
				return fmt.Sprintf(change.how, brief(node))
			}
		}
	}
	return ""
}

// mayFail reports whether evaluating some of the matched code can stop the program.
func (c evaluationCheck) mayFail(code syntax.Node) bool {
	rules := evaluation.RulesOf(c.language)
	fails := len(code.Text()) > maxInspected
	code.Walk(func(node syntax.Node) bool {
		fails = fails || slices.ContainsFunc(c.match.Files, func(file *model.File) bool { return rules.MayFail(file, node) })
		return !fails && node.Kind() != syntax.KindLambda
	})
	return fails
}
