package pattern

import (
	"fmt"
	"maps"
	"slices"

	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A guard is a condition under which a part of a form is evaluated. In `$P != null && $B`, $B has the guard
// that `$P == null` does not hold.
type guard struct {
	// text is the condition without white space and negations. A comparison has the spelling that [comparisonOf] gives it.
	text      string
	holds     bool
	variables []string
}

// guardsOf returns the guards of a node within its form.
func guardsOf(language model.Language, node syntax.Node) (guards []guard) {
	for ; node.Parent().Exists(); node = node.Parent() {
		guards = append(guards, exitsBefore(node)...)
		if !evaluation.RulesOf(language).IsConditional(node) {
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
	switch op := condition.Op(); {
	case condition.Kind() == syntax.KindUnary && op == syntax.Bang:
		return factsOf(condition.Operand(), !holds)
	case isBinary && (op == syntax.AndAnd && holds || op == syntax.OrOr && !holds):
		return append(factsOf(condition.Left(), holds), factsOf(condition.Right(), holds)...)
	}
	text, isNegated := comparisonOf(condition)
	return []guard{{text, holds != isNegated, variablesIn(condition)}}
}

// comparisonOf gives all ways to write a comparison and its opposite one spelling. Other code keeps its own.
//
//	null != $P    is the negation of    $P==null
//	$N <= $I      is the negation of    $I<$N
func comparisonOf(condition syntax.Node) (text string, isNegated bool) {
	if condition.Kind() != syntax.KindBinary {
		return wordsOf(condition), false
	}
	left := wordsOf(condition.Left().Unparen())
	right := wordsOf(condition.Right().Unparen())
	switch op := condition.Op(); op {
	case syntax.Equal, syntax.NotEqual:
		return min(left, right) + "==" + max(left, right), op == syntax.NotEqual
	case syntax.Less, syntax.GreaterEqual:
		return left + "<" + right, op == syntax.GreaterEqual
	case syntax.Greater, syntax.LessEqual:
		return right + "<" + left, op == syntax.LessEqual
	}
	return wordsOf(condition), false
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

func (g guard) hasSameText(other guard) bool { return g.text == other.text }

func (g guard) isSame(other guard) bool { return g.hasSameText(other) && g.holds == other.holds }

// mayRephrase reports whether two guards are about the same code. To rephrase a condition is the rule's business:
// `$S.size() > 0` and `!$S.empty()`.
func (g guard) mayRephrase(other guard) bool {
	isShared := func(name string) bool { return slices.Contains(other.variables, name) }
	return g.variables == nil && other.variables == nil || slices.ContainsFunc(g.variables, isShared)
}

// hasAll reports whether some guards include each of the required ones, as it is or rephrased.
// A guard whose text is among the required ones rephrases none, and any other rephrases at most one.
func hasAll(guards, required []guard) bool {
	unpaired := slices.DeleteFunc(slices.Clone(guards), func(g guard) bool { return slices.ContainsFunc(required, g.hasSameText) })
	for _, wanted := range required {
		if slices.ContainsFunc(guards, wanted.isSame) {
			continue
		}
		isInverted := slices.ContainsFunc(guards, wanted.hasSameText)
		rephrasing := slices.IndexFunc(unpaired, wanted.mayRephrase)
		if isInverted || rephrasing < 0 {
			return false
		}
		unpaired = slices.Delete(unpaired, rephrasing, rephrasing+1)
	}
	return true
}

// isWeaker reports whether one of some uses lacks a guard of each of the others, and so can run where none of them does.
func isWeaker(uses, others [][]guard) bool {
	if len(others) == 0 {
		return false
	}
	for _, use := range uses {
		isCovered := false
		for _, other := range others {
			isCovered = isCovered || hasAll(use, other)
		}
		if !isCovered {
			return true
		}
	}
	return false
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
			isKept := func(g guard) bool { return g.isTestedIn(replacement.root) }
			changes = append(changes, guardChange{twin, losesGuard, slices.ContainsFunc(before[0], isKept)})
		}
	}
	return changes
}

// isTestedIn reports whether some code has the guard's condition, or its opposite.
func (g guard) isTestedIn(code syntax.Node) (found bool) {
	code.Walk(func(node syntax.Node) bool {
		text, _ := comparisonOf(node)
		found = found || text == g.text
		return !found
	})
	return found
}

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
