package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

func (f *function) isInit() bool { return f.symbol != nil && f.symbol.Kind == model.Constructor }

// An earlyCall is a method that an `init` calls while some fields have no value. A subclass may replace it.
type earlyCall struct {
	method *model.Symbol
	unset  []*model.Symbol
}

// checkInit checks the body of an `init`, which has to assign each field that needs a value, on every path.
// The path `self.init` counts as assigned once the `init` of the base class has run.
func (c *checker) checkInit(body syntax.Node) {
	f := c.function
	f.uses = map[*model.Symbol]syntax.TokenID{}
	owner := f.symbol.Parent
	if self := c.lookup(c.selfWord); self != nil {
		self.startsUnassigned = true
		f.baseInit = c.findMember(c.superclass(owner), c.initWord).symbol
		for _, field := range c.fieldsOf(owner.Type) {
			if !c.canOmit(field) {
				f.unset = append(f.unset, field.symbol)
				c.learn(change{self.path.field(field.symbol.Word), c.unset, true})
			}
		}
		if f.baseInit != nil {
			c.learn(change{self.path.field(c.initWord), c.unset, true})
		}
	}
	c.expr(body, c.resultGoal())
	c.checkAssigned(f.node.Name())
}

// unassignedFields returns the fields of the `self` of an `init` that may have no value here.
func (c *checker) unassignedFields(self *binding) []*model.Symbol {
	var missing []*model.Symbol
	for _, field := range self.function.unset {
		if !c.dead && c.isUnassigned(self.path.field(field.Word)) {
			missing = append(missing, field)
		}
	}
	return missing
}

func listedNames(symbols []*model.Symbol) string {
	return listed(len(symbols), func(index int) string { return symbols[index].Name })
}

// checkAssigned reports the fields that may have no value at a place where an `init` ends.
func (c *checker) checkAssigned(at syntax.Node) {
	f := c.function
	self := c.lookup(c.selfWord)
	if !f.isInit() || self == nil || c.dead {
		return
	}
	if f.baseInit != nil && c.isUnassigned(self.path.field(c.initWord)) {
		c.report(errorAt(Unassigned, at, "this `init` does not call that of `%s` on every path", f.baseInit.Parent.Name).
			Because("the inherited fields get their values there").Fix("call `super.init(…)`"))
	} else if missing := c.unassignedFields(self); len(missing) > 0 {
		c.report(errorAt(Unassigned, at, "this `init` can end with no value for %s", listedNames(missing)).
			Because("a field needs one unless it is optional or has a default").Fix("assign `self.%s` on every path", missing[0].Name))
	}
}

// checkSelfInInit reports a `self` that could show a field without a value. The link is what follows it, if anything.
//
//	init() {
//	    self.describe() // refused if `describe` reads `name`, or hands `self` on
//	    self.name = "a"
//	}
func (c *checker) checkSelfInInit(ident, link syntax.Node) {
	self := c.lookup(c.selfWord)
	if self == nil || !self.function.isInit() {
		return
	}
	var method *model.Symbol
	switch {
	case ident.First() < self.function.node.Body().First():
		c.report(errorAt(Unassigned, ident, "`self` is used before it is complete").
			Because("the defaults of an `init` are worked out before its fields have values").Fix("use `self` in the body"))
		return
	case isSuper(ident) && (link.Kind() == syntax.KindCall || link.Name().Text() == "init"):
		return // see callBaseInit
	case link.Kind() == syntax.KindMember:
		holder := self.symbol.Type
		if isSuper(ident) {
			holder = c.superOf(holder)
		}
		method = c.findMember(holder, c.fieldWord(link.Name())).symbol
		if method == nil || method.Kind == model.Field && !isSuper(ident) {
			return // the facts about each field tell
		}
	}
	c.checkEarlyUse(ident, self, method, c.unassignedFields(self))
}

// checkEarlyUse reports a member of `self`, or for nil all of it, that can reach some fields without a value.
func (c *checker) checkEarlyUse(at syntax.Node, self *binding, used *model.Symbol, unset []*model.Symbol) {
	if self.function.uses[used] == 0 {
		self.function.uses[used] = at.Last()
	}
	if len(unset) == 0 {
		return
	}
	owner := self.function.symbol.Parent
	d := errorAt(Unassigned, at, "`self` is used before it is complete").Because("%s may have no value yet", listedNames(unset))
	if used != nil {
		reached := c.fieldsReached(owner.Type, used, unset)
		if len(reached) == 0 {
			infoOf(owner).earlyCalls = append(infoOf(owner).earlyCalls, earlyCall{used, unset})
			return
		}
		unset = reached
		d = d.Because("`%s.%s` can read %s, which may have no value yet", used.Parent.Name, used.Name, listedNames(unset))
	}
	c.report(d.Fix("assign `self.%s` first", unset[0].Name))
}

// requireUnseen reports a refusal if an `init` changes a `let` field of a class at a position, and code that it has called
// before, or in an earlier round of a loop, may rely on the value so far:
//
//	init() {
//	    self.label = "a"
//	    self.watch()      // keeps a function that takes `label` to be there
//	    self.label = none // refused
//	}
func (c *checker) requireUnseen(field *model.Symbol, at syntax.TokenID, refusal diag.Diagnostic) {
	init := c.function
	if field.Parent.Kind != model.Class || c.narrowed(c.lookup(c.selfWord).path.field(field.Word)) == c.unset {
		return
	}
	if c.closure < len(c.regions) {
		at = c.regions[c.closure].Last()
	}
	c.postponed = append(c.postponed, func() {
		for used, position := range init.uses {
			if position <= at && (used == nil || len(c.fieldsReached(init.symbol.Parent.Type, used, []*model.Symbol{field})) > 0) {
				c.report(refusal.Because("the field `%s` is declared with `let`, and other code may have seen it already", field.Name).
					Fix("assign it before `self` is used"))
				return
			}
		}
	})
}

// statementOf returns the statement of a block that a node is in.
func statementOf(node syntax.Node) syntax.Node {
	for node.Parent().Exists() && node.Parent().Kind() != syntax.KindBlock {
		node = node.Parent()
	}
	return node
}

// callBaseInit checks the place of a `super.init(…)` or a `super(…)`, which gives the inherited fields their values.
func (c *checker) callBaseInit(call syntax.Node) {
	self := c.lookup(c.selfWord)
	if self == nil || !c.function.isInit() {
		c.report(errorAt(Misplaced, call.Operand(), "only an `init` can call that of its base class").
			Because("it runs while the value is being made").Fix("move the call into the `init`"))
		return
	}
	base := c.superOf(self.symbol.Type)
	isInherited := func(field *model.Symbol) bool { return c.findMember(base, field.Word).symbol != nil }
	unset := c.unassignedFields(self)
	if init := c.function.baseInit; init != nil {
		c.reassignLetFields(call, self, base)
		c.checkEarlyUse(call, self, init, slices.DeleteFunc(slices.Clone(unset), isInherited))
	}
	c.forgetSet(self.path.field(c.initWord))
	for _, field := range unset {
		if inherited := c.findMember(base, field.Word); inherited.symbol != nil {
			c.forgetSet(self.path.field(field.Word))
		}
	}
}

// reassignLetFields takes the `init` of a base class to assign each of its `let` fields, once it has its arguments.
func (c *checker) reassignLetFields(call syntax.Node, self *binding, base *model.Type) {
	for _, field := range c.fieldsOf(base) {
		if isLet(field.symbol) {
			c.requireUnseen(field.symbol, call.Last()-1, errorAt(Immutable, call.Operand(), "this `init` may assign `%s`", field.symbol.Name))
			c.forgetSet(self.path.field(field.symbol.Word))
		}
	}
}

// forgetSet notes that an access path has been given some value.
func (c *checker) forgetSet(p *accessPath) {
	c.learn(change{path: p, assigns: true})
	c.assignments = append(c.assignments, p)
}

// fieldsReached returns those of some fields that a member can read when it is used on a value of a type.
// It goes by tokens, and a `self` that is handed on can reach them all.
func (c *checker) fieldsReached(t *model.Type, start *model.Symbol, fields []*model.Symbol) []*model.Symbol {
	read := map[syntax.Name]bool{}
	seen := map[*model.Symbol]bool{}
	for pending := []*model.Symbol{start}; len(pending) > 0; pending = pending[1:] {
		used := pending[0]
		if used == nil || seen[used] {
			continue
		}
		seen[used] = true
		if !used.Kind.IsCallable() {
			read[used.Word] = true
			continue
		}
		tokens := codeOf(used)
		for index, token := range tokens {
			holder := t
			switch {
			case !isSelfToken(token):
				continue
			case token.Kind == kw.Super:
				holder = c.superclass(used.Parent)
			}
			switch rest := tokens[index+1:]; {
			case token.Kind == kw.Super && len(rest) > 0 && rest[0].Kind == syntax.LParen:
				pending = append(pending, c.findMember(holder, c.initWord).symbol)
			case len(rest) < 3 || rest[0].Kind != syntax.Dot:
				return fields
			case rest[2].Kind != syntax.Assign:
				pending = append(pending, c.findMember(holder, rest[1].Name()).symbol)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(fields), func(field *model.Symbol) bool { return !read[field.Word] })
}

// checkConstruction reports a class whose inherited `init` would leave a field without a value, or read one that has none.
func (c *checker) checkConstruction(class *model.Symbol) {
	info := infoOf(class)
	if init := c.findMember(class.Type, c.initWord).symbol; init != nil && init.Parent != class && !class.Is(model.External) {
		base := c.superclass(class)
		for _, field := range info.fields {
			if !c.canOmit(member{symbol: field}) && c.findMember(base, field.Word).symbol == nil {
				c.report(errorAt(Unassigned, field.Node().Name(), "nothing gives the field `%s` a value", field.Name).
					Because("`%s` is made by the `init` of `%s`, which does not know it", class.Name, init.Parent.Name).
					Fix("give the field a default").Fix("give `%s` an `init` of its own", class.Name))
			}
		}
	}
	for _, base := range info.ancestors {
		for _, early := range infoOf(base.Symbol()).earlyCalls {
			method := early.method
			if method.Kind == model.Method {
				method = c.findMember(class.Type, method.Word).symbol
			}
			if reached := c.fieldsReached(class.Type, method, early.unset); len(reached) > 0 {
				c.report(errorAt(Unassigned, class.Node().Name(), "a method of `%s` can read %s before it has a value", class.Name, listedNames(reached)).
					Because("the `init` of %s calls `%s` first", c.show(base), early.method.Name).
					Fix("assign `self.%s` before that call", reached[0].Name))
				return
			}
		}
	}
}
