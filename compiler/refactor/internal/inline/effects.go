package inline

import (
	"slices"

	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/refactor/internal/order"
	"ex/compiler/syntax"
)

// A judge tells what code does besides giving a value. Each question is about all of some analyses.
type judge struct {
	language model.Language
	*order.Planner
	// inert has the calls that do nothing but evaluate their operands.
	inert  map[syntax.Node]bool
	acting map[syntax.Node]bool
}

func newJudge(language model.Language) *judge {
	return &judge{language, order.NewPlanner(language), map[syntax.Node]bool{}, map[syntax.Node]bool{}}
}

// acts reports whether a node may have a side effect. An operator's method or a converting constructor may have one too.
func (j *judge) acts(files []*model.File, node syntax.Node) bool {
	acts, isKnown := j.acting[node]
	if isKnown || !node.Exists() || node.Kind() == syntax.KindLambda {
		return acts
	}
	switch node.Kind() {
	case syntax.KindBinary, syntax.KindParen, syntax.KindCast, syntax.KindList, syntax.KindMember, syntax.KindIndex, syntax.KindFieldInit:
	default:
		acts = !j.inert[node] && j.Acts(node)
	}
	acts = acts || slices.ContainsFunc(files, func(file *model.File) bool { return !j.inert[node] && order.CallsUnwritten(file, node) })
	for child := range node.Children() {
		acts = acts || j.acts(files, child)
	}
	j.acting[node] = acts
	return acts
}

// readsState reports whether a node reads what any call can change.
func (j *judge) readsState(files []*model.File, node syntax.Node) bool {
	return j.isChangedBy(files, node)
}

// isChangedBy reports whether any call, or what some code does, may change the value of a node.
func (j *judge) isChangedBy(files []*model.File, node syntax.Node, actors ...syntax.Node) bool {
	return node.Kind() != syntax.KindLambda && slices.ContainsFunc(files, func(file *model.File) bool {
		return evaluation.RulesOf(j.language).MayChange(file, actors, []syntax.Node{node})
	})
}

// interfere reports whether it can matter which of two nodes of one file is evaluated first.
func (j *judge) interfere(files []*model.File, a, b syntax.Node) bool {
	affects := func(actor, other syntax.Node) bool {
		return j.acts(files, actor) && (j.acts(files, other) || j.isChangedBy(files, other, actor) || j.MayFail(files, other))
	}
	return affects(a, b) || affects(b, a)
}

// isAfter reports whether code that passes a test may be evaluated before a node, within some outer code.
// In a loop or a branch, all of that counts.
func (j *judge) isAfter(node, outermost syntax.Node, test func(syntax.Node) bool) bool {
	for ; node != outermost; node = node.Parent() {
		parent := node.Parent()
		if evaluation.RulesOf(j.language).IsConditional(node) && test(parent) {
			return true
		}
		for sibling := range parent.Children() {
			mayComeFirst := sibling.First() < node.First() || !evaluation.RulesOf(j.language).IsOrdered(parent) || parent.Kind() == syntax.KindAssign
			if sibling != node && mayComeFirst && test(sibling) {
				return true
			}
		}
	}
	return false
}

// isConditional reports whether a node may be evaluated less or more often than some outer code.
func (j *judge) isConditional(node, outermost syntax.Node) bool {
	for node != outermost && !evaluation.RulesOf(j.language).IsConditional(node) {
		node = node.Parent()
	}
	return node != outermost
}

// hasUnordered reports whether the language leaves open the order of a node and other code that passes a test.
func (j *judge) hasUnordered(node syntax.Node, test func(syntax.Node) bool) bool {
	for ; node.Parent().Exists() && node.Parent().Kind() != syntax.KindBlock; node = node.Parent() {
		if evaluation.RulesOf(j.language).IsOrdered(node.Parent()) {
			continue
		}
		for sibling := range node.Parent().Children() {
			if sibling != node && test(sibling) {
				return true
			}
		}
	}
	return false
}
