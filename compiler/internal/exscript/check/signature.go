package check

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// resolveFunction works out the signature of a function or a method.
func (c *checker) resolveFunction(symbol *model.Symbol) {
	defer c.enter(symbol)()
	c.resolveBounds(symbol)
	node := symbol.Node()
	signature := repr.Type{Kind: model.FunctionType, Symbol: symbol}
	for index, param := range slices.Collect(node.Params().Children()) {
		declared := c.define(model.Parameter, param, param.Name())
		if param.Has(syntax.FlagImplicit) {
			// Even out of place it goes first, since the last parameters are those that take arguments.
			repr.OutlineOf(symbol).Params = slices.Insert(repr.OutlineOf(symbol).Params, 0, declared)
			if index > 0 || symbol.Kind == model.Function || symbol.Is(model.Static) {
				c.report(errorAt(Misplaced, param, "`self` cannot be a parameter here").
					Because("it is the first parameter of a method that is not static").Fix("give the parameter another name and a type"))
			} else {
				declared.Type = c.lookup(c.selfTypeWord).symbol.Type
			}
			continue
		}
		repr.OutlineOf(symbol).Params = append(repr.OutlineOf(symbol).Params, declared)
		declared.Type = c.parameterType(param, index == node.Params().Len()-1)
		signature.Args = append(signature.Args, declared.Type)
		signature.Variadic = param.Has(syntax.FlagVariadic) && is(declared.Type, c.list)
	}
	signature.Elem = c.callResult(node, c.typeOf(node.Result()))
	symbol.Type = compose(signature)
	if signature.Elem == c.never {
		symbol.Traits |= model.NoReturn
	}
	c.declareExtern(symbol)
	c.checkBodyIsThere(symbol)
	c.checkToString(symbol)
	if symbol.Is(model.EntryPoint) {
		c.onceDeclared(func() { c.checkMain(symbol) })
	}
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

// checkBodyIsThere reports a function that the program has to supply, and does not.
func (c *checker) checkBodyIsThere(symbol *model.Symbol) {
	if node := symbol.Node(); !node.Body().Exists() && !symbol.Is(model.Abstract|model.External) {
		c.report(errorAt(WrongExtern, node.Name(), "`%s` has no body", symbol.Name).
			Because("only an extern function or a contract's method goes without").
			Fix("add a body in braces").Fix("write `extern` before it if JavaScript supplies it"))
	}
}

// checkToString reports a `toString` that would change a value, since printing calls it on any, even on that of a `let`.
func (c *checker) checkToString(method *model.Symbol) {
	isForPrinting := method.Name == "toString" && method.Kind == model.Method && requiredArguments(method.Type) == 0
	if isForPrinting && method.Parent.Kind != model.Class && changesSelf(method) {
		c.report(errorAt(Immutable, method.Node().Name(), "`toString` cannot take `mut self`").
			Because("printing calls it, also on values that cannot change").Fix("remove `mut`, or give the method another name"))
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
	if signature.Symbol() == nil {
		return nil
	}
	params := signature.Symbol().Params()
	return params[len(params)-len(signature.Params()):]
}

func hasDefault(param *model.Symbol) bool {
	return param.Node().Kind() == syntax.KindParam && (param.Node().Value().Exists() || param.Node().Has(syntax.FlagPostfix))
}

// requiredArguments returns how many arguments by position a call has to give.
func requiredArguments(signature *model.Type) int {
	count := len(signature.Params())
	params := parametersOf(signature)
	if signature.IsVariadic() {
		count--
	}
	for params != nil && count > 0 && hasDefault(params[count-1]) {
		count--
	}
	return count
}

// parameterAt returns the type of the argument at a position, and whether the function takes one there.
func (c *checker) parameterAt(signature *model.Type, index int) (*model.Type, bool) {
	switch last := len(signature.Params()) - 1; {
	case signature.IsVariadic() && index >= last:
		return c.element(signature.Params()[last]), true
	case index <= last:
		return signature.Params()[index], true
	}
	return nil, false
}

// element returns the type of a list's elements.
func (c *checker) element(list *model.Type) *model.Type {
	list = c.underlying(list)
	if is(list, c.list) {
		return list.Args()[0]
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

// changesSelfLater reports whether a method can go on changing its receiver after its call has returned a future.
func changesSelfLater(method *model.Symbol) bool {
	return changesSelf(method) && method.Node().Has(syntax.FlagAsync)
}

// needsSelf reports whether a method can only be called on a value.
func needsSelf(method *model.Symbol) bool {
	if method.Is(model.Static) {
		return false
	}
	return receiverOf(method) != nil || !method.Node().Body().Exists() || slices.ContainsFunc(codeOf(method), isSelfToken)
}

// codeOf returns the tokens of a function after its `self`: those of its defaults and its body.
func codeOf(function *model.Symbol) []syntax.Token {
	node := function.Node()
	first := node.First()
	if self := receiverOf(function); self != nil {
		first = self.Node().Last() + 1
	}
	return node.Tree.Tokens[first : node.Last()+1]
}

func isSelfToken(token syntax.Token) bool {
	return token.Kind == syntax.KwSelf || token.Kind == syntax.KwThis || token.Kind == kw.Super
}
