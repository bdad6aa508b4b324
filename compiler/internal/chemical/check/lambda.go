package check

import (
	"ex/compiler/internal/repr"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

func (c *checker) lambda(n syntax.Node, want *model.Type) *model.Type {
	c.needsRunning(n)
	expected := referent(want)
	if expected != nil && expected.Kind() != model.FunctionType {
		expected = nil
	}
	if n.Captures().Exists() && expected != nil && !isCapturing(expected) {
		c.errorf(TypeMismatch, n.Captures(), "this lambda captures, and `%s` cannot hold captures", FormatType(want))
	}
	start := c.openBlock()
	outer := c.environment
	f := &function{lambda: true, firstLocal: start.locals, firstVisible: start.locals}
	if outer.function != nil {
		f.symbol = outer.function.symbol
		f.inLoop = outer.function.loop != nil || outer.function.inLoop
	}
	for capture := range n.Captures().Children() {
		c.capture(capture)
	}
	t := c.lambdaType(n, expected, f)
	outerMoves := c.moves
	c.function = f
	c.moves = moves{}
	c.inAddress = false
	if body := n.Body(); body.Kind() == syntax.KindBlock {
		c.sequence(body)
		c.checkReturns(body, n)
	} else {
		c.returnValue(body, n)
	}
	repr.Of(t).Elem = f.result
	c.environment = outer
	c.moves = outerMoves
	c.closeBlock(start)
	return t
}

// capture brings a variable into a lambda. It stays the same symbol, so that a rename covers both.
func (c *checker) capture(capture syntax.Node) {
	name := capture.Name()
	if name.Kind() != syntax.KindIdent {
		return
	}
	symbol, t := c.named(name, model.Read, false)
	if symbol == nil {
		return
	}
	if capture.Has(syntax.FlagReference) {
		t = c.referenceTo(t, capture.Has(syntax.FlagMutable))
	} else if c.mayMove(name, symbol, t) {
		c.moves.addCapture(symbol, name)
	}
	c.locals.push(symbol, t, captured)
}

// lambdaType declares a lambda's parameters. What it leaves out, it takes from the expected type.
func (c *checker) lambdaType(n syntax.Node, expected *model.Type, f *function) *model.Type {
	t := repr.NewType(repr.Type{Kind: model.FunctionType})
	signature := repr.Of(t)
	var offered []*model.Type
	if expected != nil {
		offered = allParams(expected)
		signature.Implicit = repr.Of(expected).Implicit
		signature.Variadic = expected.IsVariadic()
		signature.Capturing = isCapturing(expected)
	}
	alone := expected == nil && standsAlone(n)
	for i, id := range n.Params().ChildIDs() {
		written := n.Tree.Node(id)
		var given *model.Type
		if i < len(offered) {
			given = offered[i]
		} else if alone {
			given = voidType
		}
		param := c.parameter(written, given)
		signature.Args = append(signature.Args, param.Type)
		if i == 0 && isSelf(param) {
			f.self = param
		}
		c.locals.push(param, param.Type, ordinary)
	}
	if len(signature.Args) < len(offered) {
		signature.Args = append(signature.Args, offered[len(signature.Args):]...)
	}
	switch {
	case n.Result().Exists():
		f.result = c.typeExpr(n.Result())
	case n.Has(syntax.FlagAsync):
	case expected != nil && expected.Result() != nil:
		f.result = expected.Result()
	case n.Body().Kind() != syntax.KindBlock:
		f.inferFrom = n.ID
	default:
		// Where the expected type is unknown, it may well have a result.
		f.inferFrom = firstReturn(n.Body()).ID
		if f.inferFrom == 0 && alone {
			f.result = voidType
		}
	}
	return t
}

// firstReturn returns the return that gives a lambda its result type. The compiler looks into loops alone:
//
//	var f = (x : int) => {
//	    if(x < 0) { return 0.5 } // passed over
//	    return 1.5 }             // the result is a double
func firstReturn(block syntax.Node) syntax.Node {
	for statement := range block.Children() {
		switch statement.Kind() {
		case syntax.KindReturn:
			return statement
		case syntax.KindWhile, syntax.KindDoWhile, syntax.KindFor, syntax.KindForIn, syntax.KindLoop:
			if found := firstReturn(statement.Body()); found.Exists() {
				return found
			}
		default:
		}
	}
	return syntax.Node{Tree: block.Tree}
}

// standsAlone reports whether an expression is the value of a variable that has no written type.
func standsAlone(n syntax.Node) bool {
	decl := n.Parent()
	return decl.Kind() == syntax.KindVarDecl && !decl.Type().Exists()
}
