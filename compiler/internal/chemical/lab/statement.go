package lab

import (
	"slices"

	"ex/compiler/syntax"
)

// A flow says whether a call goes on with its next statement.
type flow uint8

const (
	onward flow = iota
	breaking
	continuing
	returning
)

// statement evaluates what eval does not. Blocks, ifs, switches and loops can stand as values.
func (e *Evaluator) statement(node syntax.Node) value {
	switch node.Kind() {
	case syntax.KindNone, syntax.KindUsing, syntax.KindDestruct:
	case syntax.KindBlock, syntax.KindList:
		return e.block(node)
	case syntax.KindUnsafe, syntax.KindComptime:
		return e.eval(node.Body())
	case syntax.KindVarDecl:
		e.bind(node.Name().Text(), variable(e.initializer(node)))
	case syntax.KindTypeDecl:
		e.bind(node.Name().Text(), variable(e.typeNamed(node.Type())))
	case syntax.KindAssign:
		e.assignment(node)
	case syntax.KindMatch:
		return e.match(node)
	case syntax.KindIf:
		return e.ifChain(node)
	case syntax.KindSwitch:
		return e.switchOn(node)
	case syntax.KindWhile, syntax.KindDoWhile, syntax.KindLoop, syntax.KindFor:
		return e.loop(node)
	case syntax.KindForIn:
		e.forIn(node)
	case syntax.KindReturn:
		e.leave(returning, node)
	case syntax.KindBreak:
		e.leave(breaking, node)
	case syntax.KindContinue:
		e.leave(continuing, node)
	case syntax.KindUnreachable, syntax.KindThrow:
		e.fault(node, "the script stops here")
	default:
		e.unsupported(node)
	}
	return null{}
}

func (e *Evaluator) leave(how flow, node syntax.Node) {
	if result := e.eval(node.Value()); e.frame.flow == onward {
		e.frame.flow = how
		e.frame.result = result
	}
}

func (e *Evaluator) block(node syntax.Node) value {
	var last value = null{}
	bound := len(e.frame.shadowed)
	for child := range node.Children() {
		last = e.eval(child)
		if e.frame.flow != onward {
			break
		}
	}
	e.frame.unbind(bound)
	return last
}

func (e *Evaluator) initializer(node syntax.Node) value {
	if !node.Value().Exists() {
		return e.zero(node.Type())
	}
	return e.convert(e.eval(node.Value()), node.Type())
}

func (e *Evaluator) assignment(node syntax.Node) {
	assigned := e.eval(node.Value())
	current, stored := e.locate(node.Target())
	if node.Op() != syntax.Assign {
		assigned = e.operate(node.Op(), current, assigned, node)
	}
	e.store(stored, current, assigned, node.Target())
}

func (e *Evaluator) store(stored pointer, current, assigned value, target syntax.Node) {
	if stored.into == nil {
		// Of what the build API has, only these fields bear on the graph.
		_, isUnknown := current.(unknown)
		if !isUnknown || slices.Contains([]string{"paths", "dependencies", "type"}, target.Name().Text()) {
			e.unsupported(target)
		}
		return
	}
	assigned = e.copied(converted(assigned, current, target), target)
	*e.slot(stored, target) = assigned
}

// decide returns a condition's value.
func (e *Evaluator) decide(condition value, at syntax.Node) bool {
	switch condition := condition.(type) {
	case boolean:
		return condition.value
	case integer:
		return condition.bits != 0
	case fraction:
		return condition.value != 0
	case null:
		return false
	case unknown:
		e.mismatch(at, condition, "")
	}
	return true
}

func (e *Evaluator) ifChain(chain syntax.Node) value {
	defer e.frame.unbind(len(e.frame.shadowed))
	node := chain
	for node.Kind() == syntax.KindIf {
		condition := e.eval(node.Condition())
		if _, isUnknown := condition.(unknown); isUnknown && e.inert(node.Then()) && e.inert(node.Else()) {
			return condition
		}
		if e.decide(condition, node.Condition()) {
			node = node.Then()
			break
		}
		node = node.Else()
	}
	return e.eval(node)
}

// holds reports whether some node within code is as wanted.
func (e *Evaluator) holds(code syntax.Node, wanted func(syntax.Node) bool) (found bool) {
	code.Walk(func(n syntax.Node) bool {
		e.spend(1, n)
		found = found || wanted(n)
		return !found
	})
	return found
}

func (e *Evaluator) switchOn(node syntax.Node) value {
	defer e.frame.unbind(len(e.frame.shadowed))
	subject := e.eval(node.Value())
	if _, isUnknown := subject.(unknown); isUnknown && e.inert(node.Items()) {
		return subject
	}
	return e.eval(e.chosenCase(node, subject).Body())
}

func (e *Evaluator) chosenCase(node syntax.Node, subject value) syntax.Node {
	fallback := node.Tree.Node(0)
	for option := range node.Items().Children() {
		for pattern := range option.Items().Children() {
			if pattern.Kind() == syntax.KindDefault {
				fallback = option
			} else if e.fits(subject, pattern, node.Value()) {
				return option
			}
		}
	}
	return fallback
}

func (e *Evaluator) loop(node syntax.Node) value {
	defer e.frame.unbind(len(e.frame.shadowed))
	e.eval(node.Init())
	for skipTest := node.Kind() == syntax.KindDoWhile; ; skipTest = false {
		if test := node.Condition(); !skipTest && test.Exists() && !e.decide(e.eval(test), test) {
			return null{}
		}
		if !e.iterate(node) {
			return e.frame.result
		}
		e.eval(node.Step())
	}
}

// iterate runs a loop's body, and reports whether the loop goes on.
func (e *Evaluator) iterate(loop syntax.Node) bool {
	e.spend(1, loop)
	e.eval(loop.Body())
	how := e.frame.flow
	if how != returning {
		e.frame.flow = onward
	}
	return how == onward || how == continuing
}

func (e *Evaluator) forIn(node syntax.Node) {
	items := e.list(argument{value: e.eval(node.Value()), node: node.Value()})
	bound := len(e.frame.shadowed)
	for count, more := 0, true; more && count < len(items.items); count++ {
		position := count
		if node.Has(syntax.FlagReversed) {
			position = len(items.items) - 1 - count
		}
		item := pointer{items, position}
		if !node.Pattern().Has(syntax.FlagReference) {
			item = variable(e.copied(*e.slot(item, node), node))
		}
		e.bind(node.Pattern().Name().Text(), item)
		if index := node.Index(); index.Exists() {
			e.bind(index.Name().Text(), variable(size(position)))
		}
		more = e.iterate(node)
		e.frame.unbind(bound)
	}
}
