package pattern

import (
	"fmt"
	"maps"
	"slices"

	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// An evaluationCheck compares how a match and its replacement evaluate the code of the variables.
type evaluationCheck struct {
	language    model.Language
	match       *Match
	replacement *form
	// effects tells for each node of the matched tree whether it has side effects.
	effects []bool
}

// change returns the code that the replacement would evaluate otherwise, and how, if side effects make that matter.
func (c evaluationCheck) change() (code syntax.Node, how string) {
	var actors []syntax.Node // a use of each variable whose code has side effects
	for _, name := range slices.Sorted(maps.Keys(c.match.form.uses)) {
		use, acting := c.firstEffect(name)
		if !use.Exists() {
			continue
		}
		if how := c.changedCount(name); how != "" {
			return acting, how
		}
		actors = append(actors, use)
	}
	for _, actor := range actors {
		for _, name := range slices.Sorted(maps.Keys(c.replacement.uses)) {
			other := c.match.form.uses[name][0]
			first, second := c.inPatternOrder(actor, other)
			verb := c.changedOrder(variable(first), variable(second))
			if verb != "" && (slices.Contains(actors, other) || c.mayChange(actor, other)) {
				return c.codeOf(first).first(), fmt.Sprintf("%s `%s` before", verb, brief(c.codeOf(second).first()))
			}
		}
	}
	return syntax.Node{}, ""
}

func (c evaluationCheck) codeOf(use syntax.Node) run { return c.match.places[use.ID] }

// firstEffect returns the first use of a variable whose code has side effects, and the node that has them.
// Whole statements do not count: they are the rule's to move or drop.
func (c evaluationCheck) firstEffect(name string) (use, acting syntax.Node) {
	pattern := c.match.form
	for _, use := range pattern.uses[name] {
		code := c.codeOf(use)
		index := slices.IndexFunc(code.ids, func(id syntax.NodeID) bool { return c.effects[id] })
		if index >= 0 && !pattern.isStatement(use) && !holdsStatements(code.first()) {
			return use, code.at(index)
		}
	}
	none := pattern.root.Tree.Node(0)
	return none, none
}

// changedCount says how the replacement changes the number of times that a variable is evaluated, if it does.
func (c evaluationCheck) changedCount(name string) string {
	before := c.match.form.uses[name]
	after := c.replacement.uses[name]
	switch {
	case len(after) == 0:
		return "drop"
	case len(after) > len(before):
		return "repeat"
	case len(after) < len(before):
		return "drop one evaluation of"
	case c.countConditional(after) != c.countConditional(before):
		return "change whether and how often it evaluates"
	}
	return ""
}

func (c evaluationCheck) countConditional(uses []syntax.Node) (count int) {
	for _, use := range uses {
		if c.isConditional(use) {
			count++
		}
	}
	return count
}

// isConditional reports whether a node of a form may be evaluated less or more often than the form.
func (c evaluationCheck) isConditional(node syntax.Node) bool {
	for ; node.Parent().Exists(); node = node.Parent() {
		if evaluation.RulesOf(c.language).IsConditional(node) {
			return true
		}
	}
	return false
}

func (c evaluationCheck) inPatternOrder(a, b syntax.Node) (first, second syntax.Node) {
	if anyPair(c.match.form, variable(b), variable(a), isWrittenBefore) {
		return b, a
	}
	return a, b
}

// changedOrder says how the replacement puts the second of two variables before the first, where the pattern never does.
//
//	add($A, $B)       → add($B, $A)    in any language
//	put($A); put($B)  → put($A, $B)    where the order of arguments is open
func (c evaluationCheck) changedOrder(first, second string) string {
	pattern := c.match.form
	if first == second || anyPair(pattern, second, first, isWrittenBefore) {
		return ""
	}
	switch {
	case anyPair(c.replacement, second, first, precedes):
		return "evaluate"
	case anyPair(c.replacement, first, second, c.isUnordered) && !anyPair(pattern, first, second, c.isUnordered):
		return "let the compiler evaluate"
	}
	return ""
}

// anyPair reports whether a relation holds between a use of one variable and a use of another.
func anyPair(f *form, first, second string, holds func(a, b syntax.Node) bool) bool {
	return slices.ContainsFunc(f.uses[first], func(a syntax.Node) bool {
		return slices.ContainsFunc(f.uses[second], func(b syntax.Node) bool { return holds(a, b) })
	})
}

func isWrittenBefore(a, b syntax.Node) bool { return a.First() < b.First() }

// precedes reports whether one run of a form can evaluate a node and later another.
func precedes(a, b syntax.Node) bool { return isWrittenBefore(a, b) && !areAlternatives(a, b) }

// areAlternatives reports whether a node is in one branch of an if or a match, and a later node in another.
func areAlternatives(earlier, later syntax.Node) bool {
	part := partApartFrom(earlier, later)
	if part.Kind() == syntax.KindCase {
		return part.Body().Contains(earlier)
	}
	return part.Parent().Kind() == syntax.KindIf && part == part.Parent().Then()
}

// partApartFrom returns the largest node that holds one node and not another. Its parent is their common ancestor.
func partApartFrom(node, other syntax.Node) syntax.Node {
	for node.Parent().Exists() && !node.Parent().Contains(other) {
		node = node.Parent()
	}
	return node
}

// isUnordered reports whether the language leaves open which of two nodes of a form is evaluated first.
func (c evaluationCheck) isUnordered(a, b syntax.Node) bool {
	return !evaluation.RulesOf(c.language).IsOrdered(partApartFrom(a, b).Parent())
}

// maxInspected is the size in bytes of the code beyond which it is taken to read or change anything.
// Matches can nest to any depth, so a look at all of it would be quadratic.
const maxInspected = 4096

// mayChange reports whether the code of one variable, which has side effects, may change the value of another's.
func (c evaluationCheck) mayChange(actor, reader syntax.Node) bool {
	acting := c.codeOf(actor)
	reading := c.codeOf(reader)
	if reading.isEmpty() || holdsStatements(reading.first().Parent()) {
		return false
	}
	if len(acting.span().Text())+len(reading.span().Text()) > maxInspected {
		return true
	}
	return slices.ContainsFunc(c.match.Files, func(file *model.File) bool {
		return evaluation.RulesOf(c.language).MayChange(file, acting.nodes(), reading.nodes())
	})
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
