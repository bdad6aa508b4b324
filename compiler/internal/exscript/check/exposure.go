package check

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// An access path is exposed if other code can assign it. What is known of it ends at each call:
//
//	if box.text != none {
//	    box.clear()
//	    box.text.length // refused if box is of a class, unless `text` is a `let` field
//	}

// An exposure is what a path of fields owes to the types that it goes through.
type exposure struct {
	// exposed says that whoever shares an instance on the path can assign it, and inInstance that they can assign its parts.
	exposed, inInstance bool
	// viewed are the fields of records and contracts on the path. They are taken to be those of values. See [view].
	viewed []*model.Symbol
	// disturbances and regions are how many there were when it was first narrowed, if anything is viewed.
	disturbances, regions int
}

// expose works out the exposure of the field that a checked selection names.
func (c *checker) expose(p *accessPath, selection syntax.Node) {
	wasExposed := p.exposed
	if p.viewed == nil {
		p.disturbances = c.disturbances
		p.regions = len(c.regions)
	}
	p.exposed = p.exposed || p.parent.exposed || c.selectsVariable(selection)
	if p.parent.viewed != nil && p.viewed == nil {
		p.viewed = slices.Clip(p.parent.viewed)
	}
	for _, holder := range c.alternatives(c.record.TypeOf(selection.Operand())) {
		field := c.findMember(holder, p.name).symbol
		isViewed := field != nil && isShape(field.Parent.Type)
		switch {
		case holder == c.none:
		case field != nil && field.Parent.Kind == model.Class:
			p.inInstance = true
			p.exposed = p.exposed || !isLet(field)
		case isViewed && c.isFieldOfAClass(p.name), p.parent.inInstance:
			p.inInstance = true
			p.exposed = true
		case isViewed && !slices.Contains(p.viewed, field):
			p.viewed = append(p.viewed, field)
		}
	}
	if p.exposed && !wasExposed {
		c.exposedFields[p.name] = append(c.exposedFields[p.name], p)
	}
}

// selectsVariable reports whether a checked node is a variable of a module, or a static one of a type, as in `store.count`.
func (c *checker) selectsVariable(node syntax.Node) bool {
	symbol := c.record.SymbolOf(node).Resolved()
	return node.Kind() == syntax.KindMember && symbol != nil && symbol.Kind == model.Variable
}

func isLet(field *model.Symbol) bool {
	return field.Node().Kind() == syntax.KindVarDecl && field.Node().Has(syntax.FlagConst)
}

// isFieldOfAClass reports whether a class of the module, or of one that it leads to, has a field that can change.
func (c *checker) isFieldOfAClass(name syntax.Name) bool {
	if c.classFields == nil {
		c.classFields = map[syntax.Name]bool{}
		for class := range c.tree.Nodes(syntax.KindClassDecl) {
			for field := range class.Body().Children() {
				if field.Kind() == syntax.KindVarDecl && !field.Has(syntax.FlagConst) {
					c.classFields[field.Name().Word()] = true
				}
			}
		}
		for _, imported := range c.module.closure()[1:] {
			for _, symbol := range imported.types {
				for _, field := range infoOf(symbol).fields {
					if symbol.Kind == model.Class && !isLet(field) {
						c.classFields[field.Word] = true
					}
				}
			}
		}
	}
	return c.classFields[name]
}

// isExposed reports whether a call at a position can assign an access path.
func (c *checker) isExposed(p *accessPath, at syntax.TokenID) bool {
	root := p.root
	switch {
	case p.exposed || root.shared:
		return true
	case root.index < 0 || root.symbol == nil || !isMutable(root) && (p.parent == nil || !c.hasChangingParts(root)):
		return false
	case root.function != c.function && c.function.async && c.isChangedIn(p, root.function.node):
		return true // its own function goes on during an `await`
	case root.function != c.function:
		at = nowhere - 1
	}
	if p == &root.path {
		return c.reachOf(root).replacedFrom <= at
	}
	return c.reachOf(root).changedFrom <= at
}

// hasChangingParts reports whether the fields of a variable can change without `mut`, as do those of the `self`
// of an `init` and those of the resource of a `with`.
func (c *checker) hasChangingParts(b *binding) bool {
	return b.startsUnassigned || c.heldBy(b.symbol) != nil
}

// isChangedIn reports whether a node has an assignment to an access path, or may have one to a part of its variable.
func (c *checker) isChangedIn(p *accessPath, node syntax.Node) bool {
	return p != &p.root.path || c.fileEffects().assigned[p.name].anyWithin(node.First(), node.Last())
}

// disturb drops what is known of each exposed access path, since other code runs at the end of a node.
func (c *checker) disturb(node syntax.Node) {
	c.disturbances++
	if !runsCode(node) {
		index, _ := slices.BinarySearch(c.hiddenCalls, node.Last())
		c.hiddenCalls = slices.Insert(c.hiddenCalls, index, node.Last())
	}
	settled := true
	for position, count := c.swept, len(c.exposedFacts); position < count; position++ {
		index := c.exposedFacts[position]
		switch p := c.facts[index].path; {
		case int(p.latest) != index+1 || p.root.closed:
		case c.isExposed(p, node.Last()):
			c.forget(p)
		default:
			settled = false // the function that assigns it is still to come
		}
		if settled {
			c.swept = position + 1
		}
	}
}

// forget drops what is known of an access path and its fields, as an assignment does.
func (c *checker) forget(p *accessPath) {
	news := change{path: p, assigns: true}
	if c.isUnassigned(p) {
		news.typ = c.maybeSet
	}
	c.learn(news)
	c.assignments = append(c.assignments, p)
}

// disturbAliases drops what is known of the fields that an assignment may have reached through another variable:
//
//	let b = a
//	if a.text != none { b.text = none; a.text.length } // refused if they are of a class
func (c *checker) disturbAliases(target syntax.Node, own *accessPath) {
	if target.Kind() != syntax.KindMember || !c.mayBeShared(target) {
		return
	}
	c.disturbances++
	name := c.fieldWord(target.Name())
	if c.exposedFields[name] == nil {
		return
	}
	c.exposedFields[name] = slices.DeleteFunc(c.exposedFields[name], func(p *accessPath) bool { return p.root.closed })
	for _, p := range c.exposedFields[name] {
		if p != own && (p.latest != 0 || p.fields != nil) {
			c.forget(p)
		}
	}
}

// mayBeShared reports whether a checked field or element can be part of an instance of a class, or of a static variable.
func (c *checker) mayBeShared(node syntax.Node) bool {
	for ; node.Kind() == syntax.KindMember || node.Kind() == syntax.KindIndex; node = node.Operand().Unparen() {
		if c.selectsVariable(node) || slices.ContainsFunc(c.alternatives(c.record.TypeOf(node.Operand())), c.isOpenEnded) {
			return true
		}
	}
	return false
}

// mayChange reports whether the code between two tokens can end the narrowing of an access path to a type.
func (c *checker) mayChange(p *accessPath, t *model.Type, first, last syntax.TokenID) bool {
	if first > last {
		return false
	}
	isRootMutable := p.root.symbol != nil && isMutable(p.root)
	hasFixedParts := !p.exposed && !p.root.shared && !c.hasChangingParts(p.root)
	if !isRootMutable && t != c.unset && (p.parent == nil || hasFixedParts) {
		return false
	}
	found := c.fileEffects()
	if c.isNarrowing(t) && c.hasCalls(first, last) && c.isExposed(p, last) {
		return true
	}
	for q := p; q != nil; q = q.parent {
		isReceiver := q != p && c.isNarrowing(t) && found.receivers[q.name].anyWithin(first, last)
		switch {
		case q.parent == nil && !isRootMutable && t != c.unset:
			return isReceiver && !p.inInstance && c.hasChangingParts(p.root)
		case found.assigned[q.name].anyWithin(first, last),
			q == p && found.extended[q.name].anyWithin(first, last) && !c.survivesArithmetic(t),
			isReceiver && (isRootMutable || !p.exposed):
			return true
		}
	}
	return false
}

// hasCalls reports whether other code can run between two tokens.
func (c *checker) hasCalls(first, last syntax.TokenID) bool {
	return c.fileEffects().calls.anyWithin(first, last) || c.hiddenCalls.anyWithin(first, last)
}

// survivesArithmetic reports whether a variable keeps a narrowed type through `+=`. That of a "+" or a Char it does not.
func (c *checker) survivesArithmetic(t *model.Type) bool {
	return !slices.ContainsFunc(c.alternatives(t), func(t *model.Type) bool { return isLiteral(t) || t == c.char })
}

// surviving returns an outcome without what the code between two tokens may end.
func (c *checker) surviving(o outcome, first, last syntax.TokenID) outcome {
	o.changes = slices.DeleteFunc(o.changes, func(news change) bool { return !news.assigns && c.mayChange(news.path, news.typ, first, last) })
	return o
}

// runsOwnCode reports whether a call that has been checked can run code of the program. One of the library
// does only if it is given some, or waits.
func (c *checker) runsOwnCode(function operand, called callee, args []argument) bool {
	symbol := called.symbol
	if symbol != nil && (symbol.Kind == model.Case || symbol.Kind.IsType()) {
		return slices.ContainsFunc(called.slots, runsCodeToFill)
	}
	if symbol == nil || !isStandard(symbol) || holdsValue(symbol) || symbol.Is(model.Abstract) {
		return true
	}
	if c.isSorting(symbol) || slices.ContainsFunc(function.others, func(other *model.Symbol) bool { return !isStandard(other) }) {
		return true
	}
	if symbol.Parent == c.list && symbol.Name == "join" {
		return c.carriesCode(c.record.TypeOf(function.node.Operand())) // the elements' `toString`
	}
	isStored := changesSelf(symbol)
	return slices.ContainsFunc(args, func(arg argument) bool { return !isStored && c.carriesCode(c.record.TypeOf(arg.node)) })
}

// carriesCode reports whether a value can be or hold a function, or something with methods of the program.
func (c *checker) carriesCode(t *model.Type) bool {
	switch {
	case t == nil || t == c.none || t == c.void || c.isScalar(t):
		return false
	case isChoice(t) || t.Kind() == model.TupleType || c.isOpaque(t):
		return c.carriesCode(t.Elem()) || slices.ContainsFunc(t.Args(), c.carriesCode)
	}
	return true
}

// runsCodeToFill reports whether giving a field its value can run code: its condition, or a default that is
// more than literals.
func runsCodeToFill(s slot) bool {
	if s.symbol == nil || s.symbol.File == nil {
		return false
	}
	if s.symbol.Kind == model.Field && hasCondition(s.symbol) {
		return true
	}
	value := s.symbol.Node().Value()
	if s.given || !value.Exists() {
		return false
	}
	isLiteral := true
	value.Walk(func(node syntax.Node) bool {
		isLiteral = isLiteral && node.Kind() != syntax.KindIdent && node.Kind() != syntax.KindStructLit
		return isLiteral && node.Kind() != syntax.KindLambda
	})
	return !isLiteral
}

// noteFilling notes that some code puts a value together from its fields.
func (c *checker) noteFilling(at syntax.Node, t *model.Type, slots []slot) {
	if !slices.ContainsFunc(slots, runsCodeToFill) {
		c.noteMention(t.Symbol(), at)
		return
	}
	c.noteImmediateMention(t.Symbol(), at)
	c.disturb(at)
}

// noteConversionCode notes the code that converting a value runs: the `toString` of what was raised, for the message
// of an Error, or the defaults of a struct.
func (c *checker) noteConversionCode(value syntax.Node, from, to *model.Type) {
	from = c.underlying(from)
	if from != c.failure && !c.isMadeOfFields(from) || is(c.underlying(to), from.Symbol()) || c.wouldFit(from, to) {
		return
	}
	if from == c.failure {
		c.disturb(value)
		return
	}
	made := c.expected(to, func(t *model.Type) bool { return c.isPlainStruct(t) && c.wouldConvert(from, t) })
	if made == nil || made.Symbol() == from.Symbol() {
		return
	}
	slots := c.fieldSlots(made)
	for index, field := range slots {
		slots[index].given = c.findMember(from, field.symbol.Word).symbol != nil
	}
	c.noteFilling(value, made, slots)
}

// isInert reports whether evaluating an expression runs no code that stands elsewhere or in a function literal.
func isInert(value syntax.Node) bool {
	inert := true
	value.Walk(func(node syntax.Node) bool {
		inert = inert && !runsCode(node) && node.Kind() != syntax.KindTemplate && !isOrdering(node)
		return inert && node.Kind() != syntax.KindLambda
	})
	return inert
}

// isOrdering reports whether a node is `<` or one of its kind, which can call a `compare`.
func isOrdering(node syntax.Node) bool {
	op := node.Op()
	return node.Kind() == syntax.KindBinary && (op == syntax.Less || op == syntax.LessEqual || op == syntax.Greater || op == syntax.GreaterEqual)
}
