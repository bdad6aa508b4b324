package emit

import (
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
	"ex/transformers/js/internal/ownership"
)

// declaration translates a function or a type.
func (e *emitter) declaration(symbol *model.Symbol) {
	switch {
	case symbol.Is(model.External): // the linker imports it
	case symbol.Kind == model.Function:
		e.block.Add(mark(symbol.Node()) + asyncPrefix(symbol.Node()) + "function " + e.reference(symbol).Text + e.declaredFunction(symbol))
	default:
		e.class(symbol)
	}
}

func asyncPrefix(node syntax.Node) string {
	if node.Has(syntax.FlagAsync) {
		return "async "
	}
	return ""
}

// inFunction returns the statements that build adds within a function with a result.
func (e *emitter) inFunction(f *function, build func()) code.Block {
	outer := e.function
	e.function = f
	defer func() { e.function = outer }()
	if f.end == "" {
		f.end = "return;"
		if !f.isTest && forms.Of(f.result) == forms.Result && givesNothing(f.result) {
			f.end = "return " + e.support("$done").Text + ";"
		}
	}
	return e.nested(func() {
		build()
		if f.end != "return;" {
			e.block.Leave(f.end)
		}
	})
}

// functionOf returns the state for a function or a function literal of a type.
func functionOf(node syntax.Node, t *model.Type) *function {
	f := &function{result: t.Underlying().Result(), isAsync: node.Has(syntax.FlagAsync)}
	if f.isAsync {
		f.result = forms.Arg(f.result, 0)
	}
	return f
}

// giveUnit makes a function whose result is Void return `()`. One that is only called by its name need not,
// since each caller knows its type. Generic code does not: `items.map(save)` keeps what `save` returns.
func (e *emitter) giveUnit(f *function) {
	if forms.Of(f.result) == forms.Void {
		f.end = "return " + e.support("$unit").Text + ";"
	}
}

// isResultDropped reports whether a function literal is the argument of a method such as `forEach`.
func (e *emitter) isResultDropped(lambda syntax.Node) bool {
	call := lambda.Parent().Parent()
	if call.Kind() != syntax.KindCall {
		return false
	}
	method := e.meaning(call.Operand())
	return method != nil && forms.IsBuiltInType(method.Parent) && ownership.TakesFunction(method) && forms.Of(method.Type.Result()) == forms.Void
}

// declaredFunction returns the parameters and the body of a function or a method.
func (e *emitter) declaredFunction(symbol *model.Symbol) string {
	node := symbol.Node()
	f := functionOf(node, symbol.Type)
	if f.isAsync && !e.language.IsMain(symbol) || e.facts.IsCalledIndirectly(symbol) {
		e.giveUnit(f)
	}
	ownsSelf := symbol.Kind == model.Constructor && symbol.Parent.Kind == model.Struct && e.facts.OwnsSelf(symbol)
	if ownsSelf {
		f.end = "return " + e.helper("$share", code.Effect, code.Atom("this")).Text + ";"
	} else if symbol.Kind == model.Constructor {
		f.end = "return this;"
	}
	var params string
	body := e.inFunction(f, func() {
		params = e.parameters(forms.Params(symbol), true)
		if symbol.Kind != model.Function && declaresFunctions(node.Body()) {
			e.selves[symbol] = e.freeName("self")
			e.block.Add("const " + e.selves[symbol] + " = this;")
		}
		if ownsSelf {
			e.block.Add(code.Atom("this").Index(e.support("$owned")).Text + " = true;")
		}
		to := destination{returns: true, typ: f.result}
		if e.facts.IsWatched(symbol) {
			e.watchedBody(node.Body(), to)
		} else {
			e.body(node.Body(), to)
		}
	})
	return "(" + params + ") " + body.Braced()
}

// watchedBody adds that of a method whose receiver other code must copy, and not share, until the method ends.
func (e *emitter) watchedBody(node syntax.Node, to destination) {
	self := code.Atom("this")
	e.discard(e.helper("$startChanging", code.Effect, self))
	body := e.branch(node, to)
	end := e.capture(func() { e.discard(e.helper("$endChanging", code.Effect, self)) })
	e.block.Add("try " + body.Braced() + " finally " + end.Braced())
	e.block.Leaves = body.Leaves
}

// declaresFunctions reports whether a body has functions or types in it, which have a `this` of their own.
func declaresFunctions(body syntax.Node) (found bool) {
	for id := body.Earliest(); id < body.ID && !found; id++ {
		node := body.Tree.Node(id)
		found = node.Kind() == syntax.KindFuncDecl || isTypeDeclaration(node) && node.Name().Exists()
	}
	return found
}

// parameters declares those of a function, or the fields that a constructor takes. A default that JavaScript cannot
// give becomes statements, and so do those after it. If mayBeAbsent, a call can stop short of such a parameter.
func (e *emitter) parameters(params []*model.Symbol, mayBeAbsent bool) string {
	list := make([]string, len(params))
	for index, param := range params {
		list[index] = e.declare(param)
		name := code.Variable(list[index])
		isVariadic := param.Node().Has(syntax.FlagVariadic)
		takesMarker := noneIsNoDefault(param)
		if isVariadic {
			list[index] = "..." + list[index]
		}
		if !takesMarker && e.mayGetStrayMarker(param) {
			e.block.Add(name.Text + " = " + e.withoutMarker(name).Text + ";")
		}
		if !hasDefault(param) || param.Node().Value().Op() == syntax.KwNone {
			continue
		}
		value, before := e.aside(func() code.Expr { return e.value(param.Node().Value()) })
		mayAwait := e.function.isAsync && hasEffect(value)
		if before.IsEmpty() && e.block.IsEmpty() && !takesMarker && !isVariadic && !mayAwait && isSimple(param.Node().Value()) {
			list[index] += " = " + value.Text
			continue
		}
		isAbsent := code.Binary(name, "===", code.Undefined())
		if takesMarker {
			isAbsent = code.Binary(name, "===", e.omitted(param))
		}
		if isVariadic {
			isAbsent = code.Binary(name.Dot("length"), "===", code.Number(0))
		} else if takesMarker && mayBeAbsent {
			isAbsent = code.Either(code.Binary(code.Atom("arguments.length"), "<=", code.Number(index)), isAbsent)
		}
		before.Add(name.Text + " = " + value.Text + ";")
		e.block.Add("if (" + isAbsent.Text + ") " + before.Braced())
	}
	return strings.Join(list, ", ")
}

func (e *emitter) lambda(node syntax.Node) code.Expr {
	f := functionOf(node, e.typeOf(node))
	if f.isAsync || !e.isResultDropped(node) {
		e.giveUnit(f)
	}
	params := make([]string, node.Params().Len())
	body := e.inFunction(f, func() {
		for index := range params {
			param := node.Params().At(index)
			if symbol := e.variableOf(param); symbol != nil {
				params[index] = e.declare(symbol)
			} else {
				params[index] = e.newName("arg")
				e.bindAll(e.part(param, code.Atom(params[index])).bindings)
			}
		}
		e.body(node.Body(), destination{returns: true, typ: f.result})
	})
	arrow := code.ArrowOf(strings.Join(params, ", "), body)
	arrow.Text = asyncPrefix(node) + arrow.Text
	return arrow
}

// arrow makes a function whose value build gives from its parameters.
func (e *emitter) arrow(count int, build func(args []code.Expr) code.Expr) code.Expr {
	params, args := e.newParams(count)
	return code.ArrowOf(params, e.inFunction(&function{}, func() { e.block.Return("", build(args)) }))
}

func (e *emitter) test(node syntax.Node) {
	body := e.inFunction(&function{isAsync: true, isTest: true}, func() { e.body(node.Body(), destination{returns: true}) })
	run := code.Expr{Text: "async () => " + body.Braced()}
	e.block.Add(mark(node) + e.helper("$test", code.Effect, code.Quote(e.file.Name), code.Quote(textOf(node.Value())), run).Text + ";")
}

// endTest translates the last value of a test, which fails if that is an error.
func (e *emitter) endTest(value syntax.Node) {
	if e.formOf(value) != forms.Result {
		e.deliver(value, destination{})
		return
	}
	handler := e.function.handler
	e.function.handler = nil
	e.propagate(value, e.plain(value), e.typeOf(value))
	e.function.handler = handler
}
