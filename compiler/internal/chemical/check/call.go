package check

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/english"
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

func (c *checker) call(n syntax.Node, want *model.Type) *model.Type {
	callee := n.Operand()
	typeArgs := syntax.Node{Tree: n.Tree}
	if callee.Kind() == syntax.KindInstantiate {
		callee, typeArgs = callee.Operand(), callee.Args()
	}
	symbol, t := c.named(callee, model.Call, true)
	switch {
	case symbol != nil && symbol.Is(model.Builtin):
		return c.builtinCall(n, symbol, typeArgs)
	case symbol != nil && symbol.Kind.IsType():
		return c.construct(n, symbol, callee, typeArgs)
	}
	signature := referent(t)
	if signature.Kind() == model.ParamType {
		signature = callableBound(signature)
	}
	if signature.Kind() != model.FunctionType {
		if signature != nil || symbol != nil && symbol.Kind == model.Namespace {
			c.errorf(NotCallable, callee, "`%s` is not a function", firstLine(callee))
		}
		c.typeList(typeArgs)
		c.exprList(n.Args())
		return nil
	}
	if symbol == nil || signature.Symbol() != symbol {
		c.typeList(typeArgs)
		c.needsRunning(n)
		return c.arguments(n, signature, bindings{}, nil)
	}
	return c.declaredCall(n, callee, signature, typeArgs, want)
}

// callableBound returns the function type that a type parameter is called as, or else the parameter itself:
//
//	func <F : core::ops::Fn<(n : int) => bool>> holds(test : F) : bool { return test(1) }
func callableBound(param *model.Type) *model.Type {
	for _, bound := range param.Symbol().Bases() {
		named := declarationOf(bound)
		if named != nil && slices.Contains([]string{"Fn", "FnMut", "FnOnce"}, named.Name) && len(bound.Underlying().Args()) == 1 {
			return bound.Underlying().Args()[0].Underlying()
		}
	}
	return param
}

// declaredCall checks a call of a function or a case by its name.
func (c *checker) declaredCall(n, callee syntax.Node, signature *model.Type, typeArgs syntax.Node, want *model.Type) *model.Type {
	symbol := signature.Symbol()
	params := repr.OutlineOf(symbol).TypeParams
	if symbol.Kind == model.Case {
		params = symbol.Parent.TypeParams()
		signature = symbol.Type
	} else if !marked(symbol, markComptime) {
		c.needsRunning(n)
	}
	b := c.typeArguments(params, typeArgs)
	if len(params) > 0 {
		if expected := referent(want); symbol.Kind == model.Case && expected != nil && expected.Symbol() == symbol.Parent {
			c.infer(b, signature.Result(), expected)
		}
		if symbol.Is(model.Extension) && callee.Kind() == syntax.KindMember {
			receiver := c.record().TypeOf(callee.Operand())
			if is(receiver, model.PointerType) {
				receiver = elemOf(receiver)
			}
			c.infer(b, allParams(signature)[0], receiver)
		}
	}
	result := c.arguments(n, signature, b, want)
	c.record().SetTypeArgs(callee, b.args)
	if symbol.Kind == model.Case && len(params) > 0 && c.symbolOf(callee.Operand()) == symbol.Parent {
		c.record().SetTypeArgs(callee.Operand(), b.args)
	}
	c.noteArguments(b)
	c.checkBounds(callee, b)
	if symbol.Kind != model.Case {
		c.noteInstantiation(callee, symbol)
		c.checkReceiver(callee.Unparen(), symbol)
		c.checkCallRules(n, callee, symbol, b)
		if marked(symbol, markAsync) {
			return nil // a future, which the libraries define
		}
	}
	return result
}

// arguments checks a call's arguments, infers the unbound type parameters, and returns the result type.
func (c *checker) arguments(n syntax.Node, signature *model.Type, b bindings, want *model.Type) *model.Type {
	args := n.Args()
	params := signature.Params()
	if marked(signature.Symbol(), markIncomplete) || !c.checkArgumentCount(n, signature) {
		params = nil // which argument is meant for which parameter is anyone's guess
	}
	paramAt := func(i int) *model.Type {
		if len(params) == 0 {
			return nil
		}
		return params[min(i, len(params)-1)]
	}
	unknown := len(params) == 0 && args.Exists()
	for i, id := range args.ChildIDs() {
		arg := n.Tree.Node(id)
		param := paramAt(i)
		if len(b.params) == 0 {
			c.expr(arg, param)
			c.passArgument(arg, signature, i, param)
			continue
		}
		t := c.expr(arg, c.substitute(param, b))
		unknown = unknown || isPartlyUnknown(t)
		c.infer(b, param, t)
	}
	if len(b.params) == 0 {
		return signature.Result()
	}
	if want.Underlying() != anyType {
		c.infer(b, signature.Result(), want)
	}
	written := n.Operand().Args().Len()
	missing := c.useDefaults(b, min(written, len(b.params)))
	if missing != nil && !unknown && !c.scope.generic && !isPartlyUnknown(signature) && !c.expectsUnknown(n, want) {
		c.report(diag.New(TypeArgumentCount, n.Operand().Span(), "cannot infer the type argument `%s`", missing.Name).
			Fix("write the type arguments: `%s<…>(…)`", firstLine(n.Operand())))
	}
	for i, id := range args.ChildIDs() {
		c.passArgument(n.Tree.Node(id), signature, i, c.substitute(paramAt(i), b))
	}
	return c.substitute(signature.Result(), b)
}

// isPartlyUnknown reports whether a type has a part that could not be parsed or resolved.
func isPartlyUnknown(t *model.Type) bool {
	return anyPart(t, func(part *model.Type) bool {
		if part.Kind() == model.FunctionType {
			return part.Result() == nil || marked(part.Symbol(), markIncomplete)
		}
		return part == nil || elemMissing(part)
	})
}

// expectsUnknown reports whether a value stands where a type is expected that is not wholly known.
// A want of nil can mean that, or that nothing is expected:
//
//	func parse() : Unread { return Result.Ok(1) } // Unread may say what the error's type is
//	var result = Result.Ok(1)                     // nothing does
func (c *checker) expectsUnknown(value syntax.Node, want *model.Type) bool {
	if want != nil {
		return isPartlyUnknown(want)
	}
	switch parent := value.Parent(); parent.Kind() {
	case syntax.KindReturn:
		return c.function != nil && c.function.result == nil
	case syntax.KindVarDecl:
		return parent.Type().Exists()
	case syntax.KindAssign, syntax.KindFieldInit:
		return true
	default:
		call := parent.Parent()
		if call.Kind() != syntax.KindCall || call.Args() != parent {
			return false
		}
		callee := c.symbolOf(call.Operand())
		return callee == nil || !callee.Kind.IsType() && !callee.Is(model.Builtin)
	}
}

// passArgument checks that an argument fits its parameter, and moves it there.
func (c *checker) passArgument(arg syntax.Node, signature *model.Type, index int, param *model.Type) {
	c.move(arg, param)
	checked := param
	// Inside a generic declaration the compiler does not fill in a callee's type parameters:
	//
	//	func <T> keep(value : T) { }
	//	func <U> relay() { keep<int>(true) } // true is held against T, not against int
	if declared := signature.Symbol(); c.scope.generic && declared != nil && declared.Type != nil {
		if own := declared.Type.Params(); index < len(own) && isOpen(own[index]) {
			checked = own[index]
		}
	}
	c.convertAs(arg, checked, param)
}

func (c *checker) checkArgumentCount(n syntax.Node, signature *model.Type) bool {
	given := n.Args().Len()
	most := len(signature.Params())
	least := most
	if signature.IsVariadic() {
		least--
	}
	if given < least && signature.Symbol() != nil {
		params := signature.Symbol().Params()[repr.Of(signature).Implicit:]
		for least > 0 && params[least-1].Node().Value().Exists() {
			least--
		}
	}
	if given >= least && (given <= most || signature.IsVariadic()) {
		return true
	}
	expected := english.Counted(most, "argument")
	at := n.Operand()
	switch {
	case given > most && least >= 0:
		at = n.Args().At(most)
	case least < most:
		expected = "at least " + english.Counted(least, "argument")
	}
	d := diag.New(ArgumentCount, at.Span(), "`%s` takes %s, but gets %d", calleeName(n), expected, given)
	if declared := signature.Symbol(); declared != nil && declared.Ident != 0 {
		d = d.See(declared.Span(), "it is declared here")
	}
	c.report(d)
	return false
}

func calleeName(call syntax.Node) string {
	if name := lastName(call.Operand()); name.Exists() {
		return name.Text()
	}
	return firstLine(call.Operand())
}
