package check

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A function is the body that `return`, `raise` and `await` belong to. Top-level code has one too.
type function struct {
	node   syntax.Node
	symbol *model.Symbol
	// result is what `return` takes. While infers is set, it is what has been returned so far.
	result        *model.Type
	infers, async bool
	// returned are the values that an inferred result is the join of.
	returned []syntax.Node
	handler  *handler
	loop     *loop
	// holds is a resource from outside the function that its body uses.
	holds *binding
	// unset are the fields that an `init` has to assign.
	unset []*model.Symbol
	// uses has the end of the first use of each method that an `init` calls on `self`, and under nil where it hands `self` on.
	uses map[*model.Symbol]syntax.TokenID
	// baseInit is the `init` that an `init` has to call.
	baseInit    *model.Symbol
	lacksReturn bool
}

// checkFunction checks the body of a function, a method or a test.
func (c *checker) checkFunction(symbol *model.Symbol) {
	defer c.enter(symbol)()
	defer func(outer int) { c.barrier = outer }(c.barrier)
	c.barrier = len(c.facts)
	c.user = symbol
	node := symbol.Node()
	f := &function{node: node, symbol: symbol, async: node.Has(syntax.FlagAsync)}
	switch {
	case symbol.Kind == model.Test:
		f.result = resultOf(c.void, c.failure)
		f.async = true
	case f.async:
		f.result = symbol.Type.Result().Args()[0]
	default:
		f.result = symbol.Type.Result()
	}
	c.inFunction(f, func() {
		if symbol.Kind != model.Function && symbol.Kind != model.Test && !symbol.Is(model.Static) && receiverOf(symbol) == nil {
			c.bindLocal(c.selfWord, &model.Symbol{
				Name: "self", Word: c.selfWord, File: c.file, Parent: symbol, Decl: symbol.Decl, Kind: model.Parameter,
				Traits: model.Local | model.Generated, Type: c.lookup(c.selfTypeWord).symbol.Type,
			})
		}
		for _, param := range symbol.Params() {
			if value := param.Node().Value(); value.Exists() {
				c.expect(value, param.Type)
			}
			c.bind(param.Node().Name(), param, false)
		}
		if body := node.Body(); body.Exists() && f.isInit() {
			c.checkInit(body)
		} else if body.Exists() {
			c.expr(body, c.resultGoal())
		}
	})
	c.hold(symbol, f.holds)
}

// inFunction runs check within a function, in which nothing that it finds out or ends affects the code around.
func (c *checker) inFunction(f *function, check func()) {
	outer := c.context
	s := c.openScope()
	facts := c.mark()
	closure := c.closure
	c.function = f
	c.local = true
	c.regions = append(c.regions, f.node)
	c.closure = len(c.regions)
	c.dead = false
	check()
	c.regions = c.regions[:len(c.regions)-1]
	c.closure = closure
	c.restore(facts)
	c.closeScope(s)
	c.context = outer
	if f.holds != nil && f.holds.function != c.function {
		c.function.holds = f.holds
	}
}

// resultGoal returns the goal of the value that the current function ends with.
func (c *checker) resultGoal() goal {
	result := c.underlying(c.function.result)
	switch {
	case c.function.infers:
		return goal{}
	case result == c.void:
		return goal{mode: discarded}
	case result.Kind() == model.ResultType && c.underlying(result.Elem()) == c.void:
		return goal{result, discarded}
	}
	return goal{c.function.result, returned}
}
