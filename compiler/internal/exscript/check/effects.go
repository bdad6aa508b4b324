package check

import (
	"math"
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

// Narrowing has to know of code that is not checked yet: the rest of a loop, or a function literal further down.
// The effects of a file tell that from its syntax alone, so they go by names and may say too much.

// nowhere is a position after every token.
const nowhere = syntax.TokenID(math.MaxInt32)

// positions are tokens in ascending order.
type positions []syntax.TokenID

func (p positions) anyWithin(first, last syntax.TokenID) bool {
	index, _ := slices.BinarySearch(p, first)
	return index < len(p) && p[index] <= last
}

// effects lists where a file may change something.
type effects struct {
	// assigned and extended have the last name before each `=`, and before each `+=` and the like.
	// receivers has the name before each call of a method.
	assigned, extended, receivers map[syntax.Name]positions
	// calls are where other code can run.
	calls positions
	// captured are the changes that a function makes to a variable which it does not declare, in source order.
	captured map[syntax.Name][]capturedChange
}

// A capturedChange assigns a variable from outside its function, or changes a part of it.
type capturedChange struct {
	at       syntax.TokenID
	replaces bool
	// regions are the loops and functions around it.
	regions *stack[syntax.Node]
}

// An effectFinder walks a file in source order.
type effectFinder struct {
	*checker
	found                     effects
	regions, functions, scope *stack[syntax.Node]
	// declarations has the latest variable or parameter of each name.
	declarations map[syntax.Name]declaration
}

// A declaration is in scope from one token to another.
type declaration struct{ first, last syntax.TokenID }

func (c *checker) fileEffects() *effects {
	if c.effects == nil {
		f := effectFinder{checker: c, declarations: map[syntax.Name]declaration{}}
		f.found = effects{
			assigned: map[syntax.Name]positions{}, extended: map[syntax.Name]positions{}, receivers: map[syntax.Name]positions{},
			captured: map[syntax.Name][]capturedChange{},
		}
		c.tree.Root().Walk(f.visit)
		slices.Sort(f.found.calls)
		for _, table := range [...]map[syntax.Name]positions{f.found.assigned, f.found.extended, f.found.receivers} {
			for _, list := range table {
				slices.Sort(list)
			}
		}
		c.effects = &f.found
	}
	return c.effects
}

// around drops the nodes that end before a node starts.
func around(open *stack[syntax.Node], node syntax.Node) *stack[syntax.Node] {
	for open != nil && open.top.Last() < node.First() {
		open = open.rest
	}
	return open
}

func (f *effectFinder) visit(node syntax.Node) bool {
	if hoisted(node.Kind()).IsType() {
		// The defaults and the conditions of its fields run elsewhere, as the body of a function does.
		f.functions = around(f.functions, node).with(node)
		f.regions = around(f.regions, node).with(node)
	}
	switch node.Kind() {
	case syntax.KindFuncDecl, syntax.KindLambda:
		f.functions = around(f.functions, node).with(node)
		fallthrough
	case syntax.KindWhile, syntax.KindLoop, syntax.KindForIn:
		f.regions = around(f.regions, node).with(node)
		fallthrough
	case syntax.KindBlock, syntax.KindFuncType, syntax.KindCaseDecl:
		f.scope = around(f.scope, node).with(node)
	case syntax.KindVarDecl, syntax.KindParam:
		f.scope = around(f.scope, node)
		isField := hoisted(node.Parent().Parent().Kind()).IsType()
		if !isField && f.scope != nil && f.scope.top.Kind() != syntax.KindForIn && node.Name().Exists() {
			f.declarations[f.wordOf(node.Name())] = declaration{node.Last(), f.scope.top.Last()}
		}
	case syntax.KindAssign:
		f.assignment(node.Target().Unparen(), node.Op() == syntax.Assign)
	case syntax.KindCall:
		f.found.calls = append(f.found.calls, node.Last())
		if callee := calleeName(node); callee.Kind() == syntax.KindMember {
			f.note(f.found.receivers, callee.Operand().Unparen())
			f.change(callee.Operand().Unparen(), false)
		}
	case syntax.KindStructLit, syntax.KindProvide, syntax.KindUnary:
		if runsCode(node) {
			f.found.calls = append(f.found.calls, node.Last())
		}
	}
	return true
}

// runsCode reports whether a node itself, not counting its parts, can run code that stands elsewhere.
func runsCode(node syntax.Node) bool {
	switch node.Kind() {
	case syntax.KindCall, syntax.KindProvide:
		return true
	case syntax.KindStructLit:
		return node.Type().Exists() // the defaults of its fields
	}
	return node.Kind() == syntax.KindUnary && node.Op() == kw.Await
}

// calleeName returns what a call calls, without type arguments.
func calleeName(call syntax.Node) syntax.Node {
	if call.Operand().Kind() == syntax.KindInstantiate {
		return call.Operand().Operand()
	}
	return call.Operand()
}

func (f *effectFinder) assignment(target syntax.Node, plain bool) {
	switch {
	case target.Kind() == syntax.KindTuple:
		for item := range target.Items().Children() {
			f.assignment(item.Unparen(), plain)
		}
		return
	case plain:
		f.note(f.found.assigned, target)
	default:
		f.note(f.found.extended, target)
	}
	f.change(target, target.Kind() == syntax.KindIdent)
}

// note adds the last name of a variable or a field to a table.
func (f *effectFinder) note(table map[syntax.Name]positions, target syntax.Node) {
	var name syntax.Name
	switch {
	case target.Kind() == syntax.KindIdent:
		name = f.wordOf(target)
	case target.Kind() == syntax.KindMember && target.Name().Exists():
		name = f.fieldWord(target.Name())
	default:
		return
	}
	table[name] = append(table[name], target.Last())
}

// change notes a change to a variable or to a part of it, if the variable is from outside the function.
func (f *effectFinder) change(target syntax.Node, replaces bool) {
	target = rootOf(target)
	f.functions = around(f.functions, target)
	if target.Kind() != syntax.KindIdent || f.functions == nil {
		return
	}
	name := f.wordOf(target)
	at := target.First()
	own := f.declarations[name]
	if f.functions.top.First() < own.first && own.first < at && at <= own.last {
		return
	}
	f.regions = around(f.regions, target)
	f.found.captured[name] = append(f.found.captured[name], capturedChange{at, replaces, f.regions})
}

// rootOf returns what a place is a field or an element of, at any depth: the `a` of `a.b[0]`.
func rootOf(place syntax.Node) syntax.Node {
	place = place.Unparen()
	for place.Kind() == syntax.KindMember || place.Kind() == syntax.KindIndex {
		place = place.Operand().Unparen()
	}
	return place
}

// A reach says from where on a function can exist that assigns a local variable, and one that changes it in any way.
type reach struct{ replacedFrom, changedFrom syntax.TokenID }

// reachOf returns the reach of a mutable local variable.
func (c *checker) reachOf(b *binding) reach {
	if b.reach != nil {
		return *b.reach
	}
	b.reach = &reach{nowhere, nowhere}
	declared := b.position()
	changes := c.fileEffects().captured[b.path.name]
	start, _ := slices.BinarySearchFunc(changes, declared, func(change capturedChange, at syntax.TokenID) int { return int(change.at) - int(at) })
	for _, change := range changes[start:] {
		if change.at > b.function.node.Last() {
			break
		}
		from := change.existsFrom(declared)
		b.reach.changedFrom = min(b.reach.changedFrom, from)
		if change.replaces {
			b.reach.replacedFrom = min(b.reach.replacedFrom, from)
		}
	}
	return *b.reach
}

// existsFrom returns from where on the function of a change can be called, for a variable that is declared at a position.
// A declared function is hoisted, and a literal in a loop can be left over from an earlier round.
func (change capturedChange) existsFrom(declared syntax.TokenID) syntax.TokenID {
	from := nowhere
	for region := change.regions; region != nil && region.top.First() > declared; region = region.rest {
		switch kind := region.top.Kind(); {
		case hoisted(kind) != 0:
			return declared
		case kind == syntax.KindLambda || from != nowhere:
			from = region.top.First()
		}
	}
	return from
}
