package check

import (
	"slices"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A typeVariable stands for a type that later code decides.
type typeVariable struct {
	self, solution *model.Type
	solved         bool
	// widens lets a later argument of the same call replace the solution with a wider one.
	widens bool
	// resolved is the solution without solved variables, as of resolvedAt.
	resolved   *model.Type
	resolvedAt int
}

// inference holds a module's variables, and what it takes to undo a failed attempt to relate two types.
type inference struct {
	variables []typeVariable
	trail     []typeVariable
	// changes counts the solutions made and undone.
	changes int

	assumed     map[[2]*model.Symbol][]assumption
	assumptions [][2]*model.Symbol
	conforming  []model.Conformance
	views       []view
	steps       int
	// widenings counts the solutions that a later argument has tried to widen.
	widenings int
	// overLimit says that a comparison was given up.
	overLimit bool

	// These were given types with unsolved variables.
	openNodes   []syntax.NodeID
	openSymbols []*model.Symbol

	conversions []conversion
	instances   []instance
	obligations []obligation
	unsettled   []obligation
	postponed   []func()
}

// An obligation is a bound that a type argument has to meet.
type obligation struct {
	at         syntax.Node
	param      *model.Symbol
	arg, bound *model.Type
}

// A snapshot is a state of inference to go back to.
type snapshot struct{ trail, assumptions, conforming, views int }

func (c *checker) snapshot() snapshot {
	return snapshot{len(c.trail), len(c.assumptions), len(c.conforming), len(c.views)}
}

func (c *checker) rollBack(to snapshot) {
	for _, before := range slices.Backward(c.trail[to.trail:]) {
		c.variables[indexOf(before.self)] = before
		c.changes++
	}
	for _, key := range c.assumptions[to.assumptions:] {
		c.assumed[key] = c.assumed[key][:len(c.assumed[key])-1]
	}
	c.trail = c.trail[:to.trail]
	c.assumptions = c.assumptions[:to.assumptions]
	c.conforming = c.conforming[:to.conforming]
	c.views = c.views[:to.views]
}

func (c *checker) fresh() *model.Type {
	t := repr.NewType(repr.Type{Kind: model.ParamType, Detail: variableType | holdsVariable, Count: uint32(len(c.variables))})
	c.variables = append(c.variables, typeVariable{self: t})
	return t
}

// followVariable follows a variable to its solution.
func (c *checker) followVariable(t *model.Type) *model.Type {
	for isVariable(t) && c.variables[indexOf(t)].solved {
		t = c.variables[indexOf(t)].solution
	}
	return t
}

// resolve replaces every solved variable in a type.
func (c *checker) resolve(t *model.Type) *model.Type {
	if !isOpen(t) {
		return t
	}
	return c.rewrite(t, holdsVariable, func(t *model.Type) *model.Type {
		v := &c.variables[indexOf(t)]
		if !v.solved {
			return t
		}
		if v.resolvedAt != c.changes {
			v.resolved = c.resolve(v.solution)
			v.resolvedAt = c.changes
		}
		return v.resolved
	})
}

// solve gives a variable its solution, unless that would contain the variable.
func (c *checker) solve(variable, solution *model.Type) bool {
	solution = c.resolve(solution)
	if isVariable(solution) && indexOf(solution) > indexOf(variable) && !c.variables[indexOf(variable)].solved {
		// Pointing at the older one keeps chains short.
		variable, solution = solution, variable
	}
	occurs := false
	c.rewrite(solution, holdsVariable, func(t *model.Type) *model.Type {
		occurs = occurs || t == variable
		return t
	})
	if !occurs {
		v := &c.variables[indexOf(variable)]
		c.trail = append(c.trail, *v)
		v.solution = solution
		v.solved = true
		c.changes++
	}
	return !occurs
}

// markUnknown makes the unsolved variables of a type unknown, so that one mistake is not reported again through them.
func (c *checker) markUnknown(t *model.Type) {
	c.rewrite(c.resolve(t), holdsVariable, func(variable *model.Type) *model.Type {
		c.solve(variable, nil)
		return variable
	})
}

// known returns what a type stands for. If that is still undecided, it reports so and returns nil.
func (c *checker) known(at syntax.Node, t *model.Type) *model.Type {
	t = c.underlying(t)
	if !isVariable(t) {
		return t
	}
	c.report(errorAt(CannotInfer, at, "the type of %s is not known yet", subject(at)).
		Because("nothing before this place decides it").Fix("write its type where it is declared"))
	c.markUnknown(t)
	return nil
}

func (c *checker) setType(node syntax.Node, t *model.Type) {
	c.record.SetType(node.ID, t)
	if isOpen(t) {
		c.openNodes = append(c.openNodes, node.ID)
	}
}

func (c *checker) setSymbolType(symbol *model.Symbol, t *model.Type) {
	symbol.Type = c.resolve(t)
	if isOpen(symbol.Type) {
		c.openSymbols = append(c.openSymbols, symbol)
	}
}

// instantiate returns arguments for type parameters: those written, or else new variables.
func (c *checker) instantiate(params []*model.Symbol, written []*model.Type) []*model.Type {
	if written != nil || len(params) == 0 {
		return written
	}
	args := make([]*model.Type, len(params))
	for index := range args {
		args[index] = c.fresh()
	}
	return args
}

// requireBounds notes the bounds that the arguments for params have to meet. Bounds can mention all of scope.
func (c *checker) requireBounds(at syntax.Node, params, scope []*model.Symbol, args []*model.Type) {
	for index, param := range params {
		for _, bound := range param.Bases() {
			c.obligations = append(c.obligations, obligation{at, param, args[index], c.substitute(bound, scope, args)})
		}
	}
}

// checkBounds checks the obligations noted since mark. Those about an undecided type wait for the end of the module.
func (c *checker) checkBounds(mark int) {
	for index := mark; index < len(c.obligations); index++ {
		o := c.obligations[index]
		views := len(c.views)
		if isVariable(c.followVariable(o.arg)) {
			c.unsettled = append(c.unsettled, o)
		} else if !c.meets(o.arg, o.bound) {
			d := errorAt(NotConforming, o.at, "%s does not meet the bound `%s: %s`", c.show(o.arg), o.param.Name, Format(c.resolve(o.bound))).
				Because("`%s` has to fit %s", o.param.Name, c.show(o.bound))
			if c.wouldFit(o.arg, o.bound) {
				d = d.Because("%s takes a `Self`, and two values of %s need not have one type", c.show(o.bound), c.show(o.arg)).
					Fix("use values of one type")
			} else {
				d = c.explainShape(d, o.arg, o.bound)
			}
			c.report(d)
		}
		c.placeViews(views, o.at)
	}
	c.obligations = c.obligations[:mark]
}

// finishInference takes every variable out of the results. One that nothing decided holds no value.
func (c *checker) finishInference() {
	for _, check := range c.postponed {
		check()
	}
	c.obligations = append(c.obligations, c.unsettled...)
	c.unsettled = nil
	c.checkBounds(0)
	for _, symbol := range c.openSymbols {
		if symbol.IsPublic() && symbol.Ident != 0 && isOpen(c.resolve(symbol.Type)) {
			c.report(errorAt(CannotInfer, c.tree.Node(symbol.Ident), "the type of the exported `%s` is not known", symbol.Name).
				Because("this module only shows it to be %s", c.show(symbol.Type)).Fix("write its type after its name"))
			c.markUnknown(symbol.Type)
		}
	}
	for _, v := range c.variables {
		if !v.solved {
			c.solve(v.self, c.never)
		}
	}
	for _, node := range c.openNodes {
		c.record.SetType(node, c.resolve(c.record.TypeOf(c.tree.Node(node))))
	}
	for _, symbol := range c.openSymbols {
		symbol.Type = c.resolve(symbol.Type)
		c.checkInferredParams(symbol)
	}
	c.recordInferred()
	c.checkNameTests()
	c.checkViews()
	c.checkLoans()
	c.checkInitialization()
	if len(c.conforming) > 0 || c.module.leadsToTest {
		c.record.SetNotes(conformances(c.conforming))
	}
}

// checkInferredParams reports a variable whose type was settled with a type parameter from another declaration:
//
//	let mut cache = []
//	fun keep<T>(value: T) { cache.push(value) } // refused: T is another type in each call
func (c *checker) checkInferredParams(symbol *model.Symbol) {
	var foreign *model.Symbol
	declaration := symbol.Node()
	c.rewrite(symbol.Type, holdsParam, func(param *model.Type) *model.Type {
		scope := param.Symbol().Parent.Node()
		isInScope := scope.Tree == c.tree && scope.First() <= declaration.First() && declaration.Last() <= scope.Last()
		if !isInScope || symbol.Is(model.Static) && symbol.Parent == param.Symbol().Parent {
			foreign = param.Symbol()
		}
		return param
	})
	if foreign != nil && symbol.Ident != 0 {
		c.report(errorAt(CannotInfer, c.tree.Node(symbol.Ident), "the type of `%s` cannot be %s", symbol.Name, c.show(symbol.Type)).
			Because("`%s` belongs to `%s`, and is another type in each use of that", foreign.Name, foreign.Parent.Name).
			Fix("write its type after its name").See(foreign.Span(), "it is declared here"))
	}
}
