package check

import (
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// lambda checks a function literal. Its goal supplies the types that it leaves out.
func (c *checker) lambda(node syntax.Node, g goal) *model.Type {
	wanted := c.expected(g.typ, func(t *model.Type) bool { return t.Kind() == model.FunctionType })
	f := &function{node: node, async: node.Has(syntax.FlagAsync), infers: true, result: c.never}
	// After a mistake nothing is known of the parameters, and that is no further mistake.
	unknown := g.typ == nil && g.mode != hinted && g.mode != discarded
	var params []*model.Type
	c.checkPairParameters(node, wanted)
	c.inFunction(f, func() {
		for param := range node.Params().Children() {
			var t *model.Type
			takes := false
			if wanted != nil {
				t, takes = c.parameterAt(wanted, len(params))
			}
			if param.Kind() == syntax.KindParam && param.Type().Exists() {
				t = c.typeOf(param.Type())
			} else if !takes && !unknown && wanted == nil {
				t = c.fresh()
			}
			params = append(params, t)
			c.bindParameter(param, t)
		}
		if result, known := c.lambdaResult(node, wanted); known || unknown {
			f.result = result
			f.infers = false
		}
		body := node.Body()
		if t := c.expr(body, c.resultGoal()); f.infers && !c.dead {
			f.result = c.include(f.result, body, t, nil)
			f.returned = append(f.returned, body)
		}
		c.requireJoined(f.returned, f.result)
	})
	if f.holds != nil {
		c.capturing[node.ID] = f.holds
	}
	result := f.result
	if f.async {
		result = named(c.future, result)
	}
	return compose(repr.Type{Kind: model.FunctionType, Args: params, Elem: result})
}

// checkPairParameters warns of a function literal that seems to take a pair apart, and takes the pair and its position:
//
//	prices.entries().map((name, price) => "{name}: {price}") // price is 0, 1, 2 …
func (c *checker) checkPairParameters(node syntax.Node, wanted *model.Type) {
	if node.Params().Len() != 2 || len(wanted.Params()) != 2 || wanted.Params()[1] != c.integer {
		return
	}
	first, second := node.Params().At(0), node.Params().At(1)
	isUntyped := func(param syntax.Node) bool { return param.Kind() == syntax.KindParam && !param.Type().Exists() }
	pair := c.underlying(wanted.Params()[0])
	if pair.Kind() != model.TupleType || len(pair.Args()) != 2 || !isUntyped(first) || !isUntyped(second) {
		return
	}
	if called := c.record.SymbolOf(node.Parent().Parent().Operand()); called == nil || called.Parent != c.list || called.Name == "reduce" || called.Name == "fold" {
		return
	}
	tokens := c.tree.Tokens[node.Body().First() : node.Body().Last()+1]
	for index, token := range tokens[1:] {
		if token.Kind == syntax.Dot && tokens[index].Name() == first.Name().Word() {
			return
		}
	}
	c.report(errorAt(PositionAsValue, second, "`%s` is the position in the list, not a part of the pair", second.Text()).
		Because("`%s` gets the whole pair, of type %s", first.Text(), c.show(pair)).
		Fix("take the pair apart: `((%s, %s)) => …`", first.Text(), second.Text()).Fix("write `%s: Int` if the position is meant", second.Text()))
}

// lambdaResult returns what a function literal's body has to give, if that is known before it is read.
func (c *checker) lambdaResult(node syntax.Node, wanted *model.Type) (result *model.Type, known bool) {
	switch {
	case node.Result().Exists():
		result = c.callResult(node, c.typeOf(node.Result()))
	case wanted != nil:
		result = c.underlying(wanted.Result())
	default:
		return nil, false
	}
	if node.Has(syntax.FlagAsync) {
		if !is(result, c.future) {
			return nil, false
		}
		result = c.underlying(result.Args()[0])
	}
	return result, !isVariable(result)
}

// bindParameter declares a parameter of a function literal or the variable of a loop, either of which can be a pattern.
func (c *checker) bindParameter(param syntax.Node, t *model.Type) {
	if param.Kind() != syntax.KindParam {
		c.irrefutable(param, t, 0)
		return
	}
	symbol := c.define(model.Parameter, param, param.Name())
	c.setSymbolType(symbol, t)
	c.bind(param.Name(), symbol, false)
}
