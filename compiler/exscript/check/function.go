package check

import (
	"slices"

	"ex/compiler/exscript/parser"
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
	handler       *handler
	loop          *loop
	// holds is a resource from outside the function that its body uses.
	holds *binding
	// unset are the fields that an `init` has to assign.
	unset                   []*model.Symbol
	callsSuper, lacksReturn bool
}

// resolveFunction works out the signature of a function or a method.
func (c *checker) resolveFunction(symbol *model.Symbol) {
	defer c.enter(symbol)()
	c.resolveBounds(symbol)
	node := symbol.Node()
	signature := model.Type{Kind: model.FunctionType, Symbol: symbol}
	for index, param := range slices.Collect(node.Params().Children()) {
		declared := c.define(model.Parameter, param, param.Name())
		if param.Has(syntax.FlagImplicit) {
			// Even out of place it goes first, since the last parameters are those that take arguments.
			symbol.Outline.Params = slices.Insert(symbol.Outline.Params, 0, declared)
			if index > 0 || symbol.Kind == model.Function || symbol.Is(model.Static) {
				c.report(errorAt(Misplaced, param, "`self` cannot be a parameter here").
					Because("it is the first parameter of a method that is not static").Fix("give the parameter another name and a type"))
			} else {
				declared.Type = c.lookup(c.selfTypeWord).symbol.Type
			}
			continue
		}
		symbol.Outline.Params = append(symbol.Outline.Params, declared)
		declared.Type = c.parameterType(param, index == node.Params().Len()-1)
		signature.Args, signature.Variadic = append(signature.Args, declared.Type), param.Has(syntax.FlagVariadic) && is(declared.Type, c.list)
	}
	signature.Elem = c.callResult(node, c.typeOf(node.Result()))
	symbol.Type = compose(signature)
	c.checkExtern(symbol)
}

func (c *checker) parameterType(param syntax.Node, last bool) *model.Type {
	if !param.Type().Exists() {
		if value := param.Value(); value.Kind() == syntax.KindLiteral && value.Op() != syntax.KwNone {
			return c.literal(value, nil)
		}
		c.report(errorAt(CannotInfer, param.Name(), "the parameter `%s` needs a type", param.Name().Text()).
			Because("a declared function is checked without looking at its calls").Fix("write `%s: Type`", param.Name().Text()))
		return nil
	}
	t := c.slotType(param)
	if param.Has(syntax.FlagVariadic) && t != nil && (!last || !is(t, c.list)) {
		c.report(errorAt(Misplaced, param, "this parameter cannot take the rest of the arguments").
			Because("such a parameter comes last, and is a list").Fix("write it last, as in `...values: [Int]`"))
		return nil
	}
	return t
}

// checkExtern holds that a function has a body exactly if the program has to supply one.
func (c *checker) checkExtern(symbol *model.Symbol) {
	node := symbol.Node()
	extern := parser.HasModifier(node, syntax.KwExtern)
	switch {
	case extern && node.Body().Exists():
		c.report(errorAt(WrongExtern, node.Name(), "the extern function `%s` has a body", symbol.Name).
			Because("the host supplies an extern function").Fix("remove the body, or `extern`"))
	case extern:
		symbol.Traits |= model.External | model.Linked
	case !node.Body().Exists() && !symbol.Is(model.Abstract):
		c.report(errorAt(WrongExtern, node.Name(), "`%s` has no body", symbol.Name).
			Because("only an extern function or a contract's method goes without").
			Fix("add a body in braces").Fix("write `extern` before it if the host supplies it"))
	}
}

// callResult returns what a call gives, for a function with the written result. For an async one it is a future.
func (c *checker) callResult(node syntax.Node, written *model.Type) *model.Type {
	if node.Has(syntax.FlagAsync) && !is(written, c.future) {
		return named(c.future, written)
	}
	return written
}

// parametersOf returns the parameters that a call gives arguments for, if the function's declaration is known.
func parametersOf(signature *model.Type) []*model.Symbol {
	if signature.Symbol == nil {
		return nil
	}
	params := signature.Symbol.Params()
	return params[len(params)-len(signature.Args):]
}

func hasDefault(param *model.Symbol) bool {
	return param.Node().Kind() == syntax.KindParam && (param.Node().Value().Exists() || param.Node().Has(syntax.FlagPostfix))
}

// requiredArguments returns how many arguments by position a call has to give.
func requiredArguments(signature *model.Type) int {
	count, params := len(signature.Args), parametersOf(signature)
	if signature.Variadic {
		count--
	}
	for params != nil && count > 0 && hasDefault(params[count-1]) {
		count--
	}
	return count
}

// parameterAt returns the type of the argument at a position, and whether the function takes one there.
func (c *checker) parameterAt(signature *model.Type, index int) (*model.Type, bool) {
	switch last := len(signature.Args) - 1; {
	case signature.Variadic && index >= last:
		return c.element(signature.Args[last]), true
	case index <= last:
		return signature.Args[index], true
	}
	return nil, false
}

// element returns the type of a list's elements.
func (c *checker) element(list *model.Type) *model.Type {
	if list = c.under(list); is(list, c.list) {
		return list.Args[0]
	}
	return nil
}

func receiverOf(method *model.Symbol) *model.Symbol {
	if params := method.Params(); len(params) > 0 && params[0].Name == "self" {
		return params[0]
	}
	return nil
}

func changesSelf(method *model.Symbol) bool {
	self := receiverOf(method)
	return self != nil && self.Node().Has(syntax.FlagMutable)
}

// needsSelf reports whether a method can only be called on a value.
func needsSelf(method *model.Symbol) bool {
	if method.Is(model.Static) {
		return false
	}
	body := method.Node().Body()
	return receiverOf(method) != nil || !body.Exists() || slices.ContainsFunc(body.Tree.Tokens[body.First():body.Last()], func(token syntax.Token) bool {
		return token.Kind == syntax.KwSelf || token.Kind == syntax.KwThis || token.Kind == syntax.KwSuper
	})
}

// checkFunction checks the body of a function, a method or a test.
func (c *checker) checkFunction(symbol *model.Symbol) {
	defer c.enter(symbol)()
	defer func(outer int) { c.barrier = outer }(c.barrier)
	c.barrier = len(c.facts)
	node := symbol.Node()
	f := &function{node: node, symbol: symbol, async: node.Has(syntax.FlagAsync)}
	switch {
	case symbol.Kind == model.Test:
		f.result, f.async = resultOf(c.void, c.failure), true
	case f.async:
		f.result = symbol.Type.Elem.Args[0]
	default:
		f.result = symbol.Type.Elem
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
	outer, s, facts, closure := c.context, c.openScope(), c.mark(), c.closure
	c.function, c.local = f, true
	c.regions = append(c.regions, f.node)
	c.closure, c.dead = len(c.regions), false
	check()
	c.regions, c.closure = c.regions[:len(c.regions)-1], closure
	c.restore(facts)
	c.closeScope(s)
	if c.context = outer; f.holds != nil && f.holds.function != c.function {
		c.function.holds = f.holds
	}
}

// resultGoal returns the goal of the value that the current function ends with.
func (c *checker) resultGoal() goal {
	result := c.under(c.function.result)
	switch {
	case c.function.infers:
		return goal{}
	case result == c.void:
		return goal{mode: discarded}
	case kindOf(result) == model.ResultType && c.under(result.Elem) == c.void:
		return goal{result, discarded}
	}
	return goal{c.function.result, returned}
}
