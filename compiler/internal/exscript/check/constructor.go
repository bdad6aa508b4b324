package check

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

func (f *function) isInit() bool { return f.symbol != nil && f.symbol.Kind == model.Constructor }

// checkInit checks the body of an `init`, which has to assign each field that needs a value, on every path.
func (c *checker) checkInit(body syntax.Node) {
	f := c.function
	owner := c.function.symbol.Parent
	self := c.lookup(c.selfWord)
	base := c.superclass(owner)
	inherited := base != nil && c.findMember(base, c.initWord).symbol != nil
	for _, field := range c.fieldsOf(owner.Type) {
		if self != nil && !c.canOmit(field) && (field.symbol.Parent == owner || !inherited) {
			f.unset = append(f.unset, field.symbol)
			c.learn(change{self.path.field(field.symbol.Word), c.unset, true})
		}
	}
	c.expr(body, c.resultGoal())
	if inherited && !f.callsSuper && !c.dead {
		c.report(errorAt(Unassigned, f.node.Name(), "this `init` does not call that of %s", c.show(base)).
			Because("the inherited fields get their values there").Fix("call `super.init(…)`"))
	}
	c.checkAssigned(f.node.Name())
}

// checkAssigned reports the fields that may have no value at a place where an `init` ends.
func (c *checker) checkAssigned(at syntax.Node) {
	f := c.function
	if len(f.unset) == 0 || c.dead {
		return
	}
	self := c.lookup(c.selfWord)
	missing := slices.DeleteFunc(slices.Clone(f.unset), func(field *model.Symbol) bool {
		t := c.narrowed(self.path.field(field.Word))
		return t != c.unset && t != c.maybeSet
	})
	if len(missing) > 0 {
		names := listed(len(missing), func(i int) string { return missing[i].Name })
		c.report(errorAt(Unassigned, at, "this `init` can end with no value for %s", names).
			Because("a field needs one unless it is optional or has a default").Fix("assign `self.%s` on every path", missing[0].Name))
	}
}
