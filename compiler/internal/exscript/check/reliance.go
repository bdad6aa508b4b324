package check

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Some code relies on a narrowed type after the place at which it names the value. Whether the type lasts that long
// is known only when the code in between has been checked, so these mistakes are reported then.

// A reliance is a read of a narrowed access path, which other code can assign.
type reliance struct {
	path *accessPath
	at   syntax.Node
}

// noteCarried notes a read within a loop, of an access path that was narrowed before the loop.
func (c *checker) noteCarried(p *accessPath, at syntax.Node) {
	known := c.facts[p.latest-1].regions
	if known < len(c.regions) && c.isExposed(p, nowhere-1) {
		loop := c.regions[known].ID
		c.carried[loop] = append(c.carried[loop], reliance{p, at})
	}
}

// checkCarried reports what a loop has read and then lost, to code that its syntax does not show:
//
//	if box.text != none {
//	    while more() { box.text.length; a < b } // refused if `<` calls a `compare`
//	}
func (c *checker) checkCarried(loop syntax.Node, lost []*accessPath) {
	reads := c.carried[loop.ID]
	if reads == nil {
		return
	}
	isLost := map[*accessPath]bool{}
	for _, p := range lost {
		isLost[p] = true
	}
	for _, read := range reads {
		if isLost[read.path] {
			delete(isLost, read.path)
			c.reportChanged(read.at, "the loop runs code that can assign it before the next round")
		}
	}
}

func (c *checker) reportChanged(at syntax.Node, why string) {
	c.report(errorAt(MayBeMissing, at, "%s may have changed since its test", subject(at)).
		Because("%s", why).Fix("keep it in a `let` before the test"))
}

// narrowedHolders returns the narrowed values that a change to a place goes through, the place itself included.
// An instance of a class is found before the change is worked out, so nothing beyond it counts.
func (c *checker) narrowedHolders(place syntax.Node) []reliance {
	var holders []reliance
	for node := place.Unparen(); !c.isShared(c.record.TypeOf(node)); node = node.Operand().Unparen() {
		if _, isNarrowed := c.declaredTypes[node.ID]; isNarrowed {
			holders = append(holders, reliance{c.accessPathOf(node), node})
		}
		if node.Kind() != syntax.KindMember && node.Kind() != syntax.KindIndex {
			break
		}
	}
	return slices.DeleteFunc(holders, func(holder reliance) bool { return !c.isNarrowing(c.narrowed(holder.path)) })
}

// holdersOfTarget is like narrowedHolders for the target of an assignment, which itself is replaced.
func (c *checker) holdersOfTarget(target syntax.Node) []reliance {
	target = target.Unparen()
	if target.Kind() != syntax.KindMember && target.Kind() != syntax.KindIndex {
		return nil
	}
	return c.narrowedHolders(target.Operand())
}

// checkHolders reports a holder that has lost its narrowed type while the new value or the arguments were worked out:
//
//	if box.items != none { box.items.push(box.reset()) } // refused
func (c *checker) checkHolders(holders []reliance) {
	for _, holder := range holders {
		now := c.narrowed(holder.path)
		if c.dead || c.isNarrowing(now) && c.wouldFit(now, c.record.TypeOf(holder.at)) {
			continue
		}
		c.report(errorAt(MayBeMissing, holder.at, "%s may have changed since its test", subject(holder.at)).
			Because("the code that follows it runs before the change is made, and can assign it").
			Fix("work out the new value first, in a `let` before the test"))
		return
	}
}

// A method that takes `mut self` changes its receiver in place. If other code can reach the receiver, any call in the
// method can change `self`:
//
//	fun send(mut self) { if self.email != none { reset(); self.email.length } }
//	user.send() // fine for a local variable, refused for a global
//
// So a module notes who lends a receiver to which method, and reports a shared one that reaches such a read.

// A loan is a receiver that a method which takes `mut self` is called on.
type loan struct {
	// lender is the method whose `self` it is a part of, or the method that the borrower stands for or overrides.
	// It is nil for a receiver that other code can reach.
	lender, borrower *model.Symbol
	at               syntax.Node
}

// A selfRead is a read of a narrowed part of a `mut self`, after a call.
type selfRead struct {
	method *model.Symbol
	at     syntax.Node
}

// changingMethodOf returns the method whose `mut self` a variable is, or nil.
func (c *checker) changingMethodOf(b *binding) *model.Symbol {
	if b == nil || b.symbol == nil || b.path.name != c.selfWord || !isMutable(b) {
		return nil
	}
	return b.symbol.Parent
}

// noteSelfRead notes the read of a narrowed part of a `mut self`, if a call could have come since its test.
func (c *checker) noteSelfRead(p *accessPath, at syntax.Node) {
	method := c.changingMethodOf(p.root)
	if method == nil || p.parent == nil || p.exposed {
		return
	}
	f := c.facts[p.latest-1]
	mayFollowCall := f.disturbances != c.disturbances
	if f.regions < len(c.regions) {
		region := c.regions[f.regions]
		mayFollowCall = mayFollowCall || c.closure > f.regions || c.hasCalls(region.First(), region.Last())
	}
	if mayFollowCall {
		c.module.selfReads = append(c.module.selfReads, selfRead{method, at})
	}
}

// noteLoan notes the call of a method that changes its receiver.
func (c *checker) noteLoan(method *model.Symbol, selection syntax.Node) {
	if isStandard(method) {
		return
	}
	receiver := selection.Operand()
	root := rootOf(receiver)
	var variable *binding
	if root.Kind() == syntax.KindIdent {
		variable = c.lookup(c.wordOf(root))
	}
	switch lender := c.changingMethodOf(variable); {
	case c.mayBeShared(receiver.Unparen()), variable != nil && c.isChangedElsewhere(variable, callOf(selection)):
		c.module.loans = append(c.module.loans, loan{nil, method, receiver})
	case lender != nil:
		c.module.loans = append(c.module.loans, loan{lender, method, receiver})
	}
}

// isChangedElsewhere reports whether a function that does not declare a variable can change it during a call.
func (c *checker) isChangedElsewhere(variable *binding, call syntax.Node) bool {
	if variable.index < 0 || variable.symbol == nil {
		return variable.shared
	}
	return variable.shared || c.reachOf(variable).changedFrom <= call.Last() || variable.function != c.function
}

// checkLoans reports the shared receivers that lead to a read in this module, or that this module lends.
func (c *checker) checkLoans() {
	state := c.module
	for _, conformance := range c.conforming {
		if conformance.Symbol.Kind == model.Method && changesSelf(conformance.Symbol) {
			state.loans = append(state.loans, loan{lender: conformance.Base, borrower: conformance.Symbol})
		}
	}
	if len(state.loans) == 0 {
		return
	}
	loansTo := map[*model.Symbol][]loan{}
	var reads []selfRead
	for _, m := range state.closure() {
		reads = append(reads, m.selfReads...)
		for _, l := range m.loans {
			loansTo[l.borrower] = append(loansTo[l.borrower], l)
		}
	}
	seen := map[*model.Symbol]bool{}
	for _, read := range reads {
		for pending := []*model.Symbol{read.method}; len(pending) > 0; pending = pending[1:] {
			if seen[pending[0]] {
				continue
			}
			seen[pending[0]] = true
			for _, l := range loansTo[pending[0]] {
				if l.lender != nil {
					pending = append(pending, l.lender)
				} else {
					c.reportLoan(l, read)
				}
			}
		}
	}
}

func (c *checker) reportLoan(shared loan, read selfRead) {
	switch c.tree {
	case read.at.Tree:
		c.report(errorAt(MayBeMissing, read.at, "%s may have changed since its test", subject(read.at)).
			Because("`self` can be %s, which any call can assign", subject(shared.at)).
			Fix("keep it in a `let` before the test").See(shared.at.Span(), "the method is called on it here"))
	case shared.at.Tree:
		c.report(errorAt(Immutable, shared.at, "`%s` cannot change %s", shared.borrower.Name, subject(shared.at)).
			Because("other code can assign it meanwhile, and the method relies on %s across a call", subject(read.at)).
			Fix("change a copy in a `let mut`, and store that").See(read.at.Span(), "it is read here"))
	}
}
