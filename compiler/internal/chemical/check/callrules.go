package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// checkCallRules applies the rules that depend on how a function is declared, not on its type.
func (c *checker) checkCallRules(call, callee syntax.Node, function *model.Symbol, b bindings) {
	if marked(function, markWhere) {
		c.checkWhere(call, callee, function, b)
	}
	if callee.Operand().Kind() == syntax.KindCall && !c.ignoreLifetimes {
		c.checkTemporaryReceiver(call, callee.Operand(), function)
	}
	if c.function == nil || c.function.symbol == nil {
		return
	}
	caller := c.function.symbol
	switch {
	case marked(function, markComptime):
		if c.function.lambda || !marked(caller, markComptime) {
			c.checkComptimeArguments(call, function)
		}
	case c.scope.generic && isPublicGeneric(caller) && !marked(function, markLinked):
		c.report(diag.New(Exposed, callee.Span(), "a public generic declaration cannot call `%s`, which is not public", function.Name).
			Because("this code is compiled again in each module that uses it").Fix("declare `%s` `public` or `protected`", function.Name))
	case marked(caller, markComptime) && marked(caller, markLinked) && !isRetained(function):
		c.report(diag.New(Exposed, callee.Span(), "a public comptime function cannot call `%s`, whose body is not kept", function.Name).
			Because("this code runs in each module that uses it").Fix("mark `%s` `@retained`", function.Name))
	}
}

// isPublicGeneric reports whether the innermost generic declaration around a symbol is public.
func isPublicGeneric(symbol *model.Symbol) bool {
	for ; symbol != nil; symbol = symbol.Parent {
		if len(symbol.TypeParams()) > 0 {
			return symbol.Visibility == model.Public && symbol.Node().Op() != syntax.KwProtected && symbol.Kind != model.Impl
		}
	}
	return false
}

// isRetained reports whether the compiler keeps a function for other modules to run at compile time.
func isRetained(function *model.Symbol) bool {
	for symbol := function; symbol != nil && symbol.Kind != model.Namespace; symbol = symbol.Parent {
		isLinkedInterface := symbol.Kind == model.Interface && marked(symbol, markLinked)
		if isLinkedInterface || marked(symbol, markRetained|markExtern) || len(symbol.TypeParams()) > 0 {
			return true
		}
	}
	return false
}

// isModuleOnly reports whether a declaration is neither public nor protected.
func isModuleOnly(symbol *model.Symbol) bool {
	return symbol.Visibility != model.Public && !marked(symbol, markLinked)
}

// checkExposure checks that a public signature names only types that other modules can have.
func (c *checker) checkExposure(name syntax.Node, symbol *model.Symbol) {
	if c.exposed && symbol.File != nil && symbol.Kind != model.TypeParam && isModuleOnly(symbol) {
		c.report(diag.New(Exposed, name.Span(), "a public signature cannot name `%s`, which is %s", symbol.Name, symbol.Visibility).
			See(symbol.Span(), "it is declared here").Fix("declare `%s` `public` or `protected`", symbol.Name))
	}
}

// checkTemporaryReceiver checks that a result that borrows from its receiver does not outlive a temporary one:
//
//	var view = make_string().to_view() // refused: the string is destroyed at once
//	var text = make_string()
//	var view = text.to_view()          // fine
func (c *checker) checkTemporaryReceiver(call, receiver syntax.Node, function *model.Symbol) {
	if borrowsFromReceiver(function) && isDestructible(c.record().TypeOf(receiver)) {
		c.report(diag.New(DanglingResult, call.Span(), "the result borrows from a temporary that is destroyed at once").
			Fix("store `%s` in a variable first", firstLine(receiver)))
	}
}

// borrowsFromReceiver reports whether a function's result is written with a lifetime, as in `: 'self View`, and can hold one.
func borrowsFromReceiver(function *model.Symbol) bool {
	result := function.Node().Result()
	hasLifetime := result.Exists() && result.First() > 0 && result.Tree.Tokens[result.First()-1].Kind == syntax.Lifetime
	return hasLifetime && hasLifetimeParam(declarationOf(function.Type.Result()))
}

// hasLifetimeParam reports whether a symbol is a struct like `struct View 'a`. No other result counts as borrowed.
func hasLifetimeParam(symbol *model.Symbol) bool {
	if symbol == nil || symbol.Kind != model.Struct {
		return false
	}
	isLifetime := func(param syntax.Node) bool { return param.Kind() == syntax.KindLifetime }
	return slices.ContainsFunc(slices.Collect(symbol.Node().TypeParams().Children()), isLifetime)
}

func (c *checker) checkComptimeArguments(call syntax.Node, function *model.Symbol) {
	params := function.Type.Params()
	for i := range min(len(params), call.Args().Len()) {
		arg := call.Args().At(i)
		param := params[i]
		if !c.accepts(param, arg) {
			constructor := c.implicitConstructor(param, arg)
			if constructor == nil {
				continue
			}
			param = constructor.Params()[0].Type
		}
		if !takesRuntimeValue(param) && !c.isKnownAtCompileTime(arg, maxConstantSteps) && !c.suppressDiagnostics {
			compiled, _ := module.When("interpret", false) // the interpreter knows every value
			c.record().ReportWhere(compiled, diag.New(NotConstant, arg.Span(), "`%s` runs at compile time, when this is not known yet", function.Name))
		}
	}
}

func takesRuntimeValue(t *model.Type) bool {
	if t == nil || t.Kind() == model.ArrayType && takesRuntimeValue(t.Elem()) {
		return true
	}
	if t.Kind() == model.NamedType && t.Symbol().Kind == model.TypeAlias && t.Symbol().File != nil {
		return takesRuntimeValue(t.Symbol().Type)
	}
	return isWrapper(t, detailRuntime) || isWrapper(t, detailMaybeRuntime)
}

// isKnownAtCompileTime judges an expression that has been checked. Constants are followed only within the file.
func (c *checker) isKnownAtCompileTime(n syntax.Node, depth int) bool {
	n = n.Unparen()
	if t := c.record().TypeOf(n); t == nil || depth == 0 || isWrapper(t, detailLiteral) {
		return true
	}
	switch n.Kind() {
	case syntax.KindLiteral, syntax.KindLayout, syntax.KindTemplate:
		return true
	case syntax.KindCast:
		return c.isKnownAtCompileTime(n.Operand(), depth-1)
	case syntax.KindUnary:
		isArithmetic := n.Op() == syntax.Minus || n.Op() == syntax.Bang || n.Op() == syntax.Tilde
		return isArithmetic && c.isKnownAtCompileTime(n.Operand(), depth-1)
	case syntax.KindArrayLit:
		return !slices.ContainsFunc(n.Items().ChildIDs(), func(id syntax.NodeID) bool {
			return !c.isKnownAtCompileTime(n.Tree.Node(id), depth-1)
		})
	case syntax.KindCall:
		callee := c.symbolOf(n.Operand())
		if callee == nil || callee.File == nil || callee.Kind.IsType() {
			return true
		}
		return marked(callee, markComptime) && !takesRuntimeValue(c.record().TypeOf(n))
	case syntax.KindIdent, syntax.KindMember:
		switch symbol := c.symbolOf(n); {
		case symbol == nil || symbol.File == nil || symbol.Kind == model.Case || marked(symbol, markComptime):
			return true
		case symbol.Kind == model.Constant:
			return !symbol.Is(model.Local) || c.isKnownAtCompileTime(symbol.Node().Value(), depth-1)
		default:
			return symbol.Kind == model.Parameter && marked(symbol.Parent, markComptime)
		}
	default:
		return false
	}
}
