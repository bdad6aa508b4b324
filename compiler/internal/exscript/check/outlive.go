package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A method has its `mut self` only during the call, so a function literal that uses it may not be kept for later:
//
//	items.forEach(item => { self.sum += item }) // fine: `forEach` only calls it
//	handlers.push(() => { self.sum = 0 })       // refused
//
// A function counts as kept unless it is called, or passed to a known function that does not keep it either.
// A method that an override can replace is not known, so no module can change the answer for one that it imports.

// checkMutableSelf reports the use of a `mut self` in code that can run after its method. It would see the caller's value.
func (c *checker) checkMutableSelf(ident syntax.Node) {
	self := c.lookup(c.selfWord)
	if c.changingMethodOf(self) != nil && self.function != c.function && !self.function.isInit() && !c.isShared(self.symbol.Type) {
		c.requireDuringCall(ident, self, errorAt(Immutable, ident, "cannot use `%s` in a function that may be kept", ident.Text()))
	}
}

// requireDuringCall reports a refusal if a use of `self` can run after its method has returned.
// That is known only when each body of the module has been checked.
func (c *checker) requireDuringCall(ident syntax.Node, self *binding, refusal diag.Diagnostic) {
	if self.function == c.function {
		return
	}
	method := self.symbol.Parent
	c.postponed = append(c.postponed, func() {
		search := keepSearch{c, c.module.closure(), map[*model.Symbol]bool{}}
		if search.outlives(ident, self.function.node) {
			c.report(refusal.Because("this function can run after `%s` has given the value back", method.Name).
				Fix("write it as the argument of a function that only calls it, and that no override can replace").
				Fix("use a copy of `self` in a local variable").Fix("make `%s` a class", method.Parent.Name))
		}
	})
}

// notePassing notes which parameters the function literals and the parameters among some arguments go to.
func (c *checker) notePassing(function operand, args []argument) {
	if len(function.others) > 0 || !isFinal(function.symbol) {
		return
	}
	for _, arg := range args {
		value := arg.node.Unparen()
		if arg.param != nil && (value.Kind() == syntax.KindLambda || value.Kind() == syntax.KindIdent && c.holdsFunction(arg.typ)) {
			c.module.passedTo[value] = arg.param
		}
	}
}

// isFinal reports whether a call of a name always runs that very declaration.
func isFinal(symbol *model.Symbol) bool {
	switch {
	case symbol == nil:
		return false
	case symbol.Kind != model.Method:
		return symbol.Kind == model.Function
	}
	owner := symbol.Parent.Kind
	return owner == model.Struct || owner == model.Enum || owner != model.Interface && (symbol.Is(model.Static) || symbol.Visibility == model.Private)
}

func (c *checker) holdsFunction(t *model.Type) bool {
	return slices.ContainsFunc(c.alternatives(t), isFunction)
}

// A keepSearch follows a function through the parameters that it is passed to.
type keepSearch struct {
	*checker
	modules []*moduleState
	seen    map[*model.Symbol]bool
}

// outlives reports whether some code can run after a function around it has returned.
func (s keepSearch) outlives(code, function syntax.Node) bool {
	for outer := code; outer.Exists() && outer != function; outer = outer.Parent() {
		isLiteral := outer.Kind() == syntax.KindLambda
		if hoisted(outer.Kind()) != 0 || isLiteral && (outer.Has(syntax.FlagAsync) || s.isKept(outer)) {
			return true
		}
	}
	return false
}

// isKept reports whether a function literal or the use of a parameter is anything but an argument that is only called.
func (s keepSearch) isKept(value syntax.Node) bool {
	for _, m := range s.modules {
		param := m.passedTo[value]
		if param != nil {
			return s.keeps(param)
		}
	}
	return true
}

// keeps reports whether the value of a parameter can still be called after its function has returned.
func (s keepSearch) keeps(param *model.Symbol) bool {
	if s.seen[param] {
		return false
	}
	s.seen[param] = true
	function := param.Parent.Node()
	switch {
	case function.Has(syntax.FlagAsync):
		return true
	case isStandard(param):
		// The library keeps only what it takes as any value, as `push` does.
		return !s.holdsFunction(param.Type)
	case !function.Body().Exists():
		return true
	}
	keeps := false
	function.Walk(func(node syntax.Node) bool {
		if s.mayName(node, param) {
			isCalled := node.Parent().Kind() == syntax.KindCall
			keeps = keeps || !isCalled && s.isKept(node) || s.outlives(node, function)
		}
		return !keeps
	})
	return keeps
}

// mayName reports whether a node in a function can be a use of its parameter. It also counts a variable that hides it.
func (c *checker) mayName(node syntax.Node, param *model.Symbol) bool {
	if node.Kind() != syntax.KindIdent || node.ID == param.Ident || c.wordOf(node) != param.Word {
		return false
	}
	parent := node.Parent()
	isLabel := parent.Kind() == syntax.KindMember || parent.Kind() == syntax.KindFieldInit && fieldValue(parent) != node
	return !isLabel || parent.Name() != node
}
