package emit

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
	"ex/transformers/js/internal/ownership"
)

func (e *emitter) call(node syntax.Node) code.Expr {
	callee := node.Operand()
	if callee.Kind() == syntax.KindInstantiate {
		callee = callee.Operand()
	}
	symbol := e.caseOrMeaning(callee)
	isOfValue := callee.Kind() == syntax.KindMember && !forms.IsQualifier(e.file, callee.Operand())
	switch {
	case isSuper(callee):
		return e.superInit(node, callee)
	case symbol == nil || symbol.Kind == model.Field:
	case symbol.Kind == model.Constructor:
		return e.superInit(node, callee.Operand())
	case symbol.Kind.IsType():
		return marked(node, e.instantiate(node, e.typeOf(node.Operand()).Underlying()))
	case symbol.Kind == model.Method && isOfValue:
		return e.methodCall(node, callee, symbol)
	case symbol.Is(model.Builtin):
		return e.wrap(node, symbol.Name)
	case isFromSupport(symbol):
		return marked(node, e.libraryCall(node, resolveAlias(symbol)))
	case symbol.Is(model.External) && symbol.Kind.IsCallable():
		return marked(node, e.callHost(e.global(symbol), symbol, e.arguments(node, forms.Params(symbol))))
	}
	function, args := e.callOperands(node, paramsOf(e.holderType(node)), func() code.Expr {
		value, _ := e.holder(node, node)
		if symbol != nil && symbol.Kind.IsCallable() {
			value.Purity = code.Constant
		}
		return value
	})
	if symbol != nil && symbol.Kind == model.Case {
		return function.Call(code.Pure, args...)
	}
	result := marked(node, function.Call(code.Effect, args...))
	if e.facts.MayWrapOwned(e.file, node) {
		return e.helper("$shareParts", code.Effect, result)
	}
	return result
}

// paramsOf returns the parameters of a function's type, if it is that of a declaration.
func paramsOf(t *model.Type) []*model.Symbol {
	if declared := forms.Find(t, forms.Function).Symbol(); declared != nil {
		return forms.Params(declared)
	}
	return nil
}

// wrap translates `Ok(…)`, `Err(…)` and `Some(…)`.
func (e *emitter) wrap(node syntax.Node, name string) code.Expr {
	arg := node.Args().At(0)
	if !arg.Exists() {
		return e.support("$done")
	}
	value := e.value(arg)
	if name == "Some" {
		return value
	}
	return e.helper("$"+strings.ToLower(name), code.Pure, value)
}

// arguments translates those of a call in the order in which they are written, and returns them in that of the parameters.
func (e *emitter) arguments(call syntax.Node, params []*model.Symbol) []code.Expr {
	_, args := e.callOperands(call, params, code.Undefined)
	return args
}

// callOperands is like arguments, and first translates what is called.
func (e *emitter) callOperands(call syntax.Node, params []*model.Symbol, first func() code.Expr) (code.Expr, []code.Expr) {
	list := call.Args()
	values := e.inOrder(1+list.Len(), func(index int) code.Expr {
		if index == 0 {
			return first()
		}
		return e.value(forms.ValueOf(list.At(index - 1)))
	})
	positions := forms.Positions(list, params)
	if !slices.IsSorted(positions) && slices.ContainsFunc(values, hasEffect) {
		e.keepAll(values)
	}
	var args []code.Expr
	for index, at := range positions {
		value := values[1+index]
		if forms.IsSpread(list.At(index)) {
			value = code.Spread(value)
		}
		for len(args) <= at {
			args = append(args, code.Expr{})
		}
		args[at] = value
	}
	for index, arg := range args {
		if !arg.Exists() {
			args[index] = e.omitted(params[index])
		}
	}
	return values[0], args
}

// libraryCall calls a function of the standard library that is written in JavaScript.
func (e *emitter) libraryCall(node syntax.Node, function *model.Symbol) code.Expr {
	switch name := supportName(function); {
	case name == "$core_print" && isByPosition(node.Args()):
		return e.helper("$printLine", code.Effect, e.joined(node.Args()))
	case name == "$core_assert" && isByPosition(node.Args()):
		e.assertion(node)
		return code.Undefined()
	default:
		return e.builtIn(name, nil, code.Effect, e.arguments(node, forms.Params(function))...)
	}
}

func isByPosition(args syntax.Node) bool {
	for arg := range args.Children() {
		if forms.ValueOf(arg) != arg {
			return false
		}
	}
	return true
}

// joined writes values as text with a space between them.
func (e *emitter) joined(args syntax.Node) code.Expr {
	parts := e.inOrder(args.Len(), func(index int) code.Expr { return e.embedded(args.At(index)) })
	if len(parts) == 1 {
		return parts[0]
	}
	texts := make([]string, len(parts))
	for index, part := range parts {
		texts[index] = "${" + part.Text + "}"
		if arg := args.At(index); arg.Kind() == syntax.KindLiteral && arg.Op() == syntax.String {
			texts[index] = code.Escape(textOf(arg), '`')
		}
	}
	return code.Expr{Text: "`" + strings.Join(texts, " ") + "`", Precedence: code.Postfix, Purity: code.Effect}
}

// assertion translates `assert`. One that compares two values shows them when it fails.
func (e *emitter) assertion(call syntax.Node) {
	const longest = 100
	condition := call.Args().At(0).Unparen()
	var sides []code.Expr
	var holds code.Expr
	if isComparison(condition) {
		left, right := e.comparedOperands(condition)
		sides = []code.Expr{left, right}
		e.keepAll(sides)
		holds = e.comparison(condition, sides[0], sides[1])
	} else {
		holds = e.value(condition)
	}
	message := code.Quote("")
	if call.Args().Len() > 1 {
		holds, message = e.pair(func() code.Expr { return holds }, func() code.Expr { return e.value(call.Args().At(1)) })
		if hasEffect(message) {
			holds = e.keep(holds, "holds")
			message = e.keep(message, "message")
		}
	}
	args := append([]code.Expr{code.Quote(source.Abridge(strings.ReplaceAll(condition.Text(), "\r", ""), longest, "…")), message}, sides...)
	var failure code.Block
	failure.Leave(mark(call) + e.helper("$assertionFailed", code.Effect, args...).Text + ";")
	e.block.Add(mark(call) + code.If(code.Not(holds), failure))
}

func (e *emitter) methodCall(node, member syntax.Node, method *model.Symbol) code.Expr {
	t := e.holderType(member)
	params := forms.Params(method)
	var receiver code.Expr
	var args []code.Expr
	translateReceiver := func() code.Expr { return e.receiver(node, member, method) }
	switch {
	case forms.ChangesSelf(method) && !(forms.Of(t) &^ forms.None).Is(forms.Class):
		e.pinHolder(member)
		args = e.arguments(node, params)
		isOfOneType := len(forms.Alternatives(t)) == 1 && !forms.Of(t).May(forms.Shape|forms.Param)
		mayNotChange := !isOfOneType && e.facts.MayOrMayNotChange(method.Name)
		if mayNotChange {
			e.keepAll(args)
		}
		receiver = e.ownedAfter(member, args)
		if mayNotChange {
			receiver = e.sharedUnlessChanged(member, receiver)
		}
	case offersPosition(method) && e.needsOneArgument(callbackOf(node)):
		args = make([]code.Expr, 1)
		receiver, args[0] = e.pair(translateReceiver, func() code.Expr { return e.withoutPosition(callbackOf(node)) })
	default:
		receiver, args = e.callOperands(node, params, translateReceiver)
	}
	switch {
	case e.mayBeBuiltIn(t, method.Name):
		return marked(member.Name(), e.dispatcher(method.Name).Call(code.Effect, append([]code.Expr{receiver}, args...)...))
	case forms.IsBuiltInType(method.Parent):
		return marked(member.Name(), e.builtInCall(resolveAlias(method), t, receiver, args))
	case method.Is(model.External):
		return e.callHost(e.methodOf(member, e.keep(receiver, "receiver"), method), method, args)
	case isSuper(member.Operand()):
		return e.methodOf(member, receiver, method).Dot("call").Call(code.Effect, append([]code.Expr{receiver}, args...)...)
	}
	return e.methodOf(member, receiver, method).Call(code.Effect, args...)
}

// sharedUnlessChanged shares an owned receiver if the method that it turns out to have does not take `mut self`.
// Such a method expects no marks, and hands out its parts as they are. On a union or a contract, either kind can be called.
func (e *emitter) sharedUnlessChanged(member syntax.Node, receiver code.Expr) code.Expr {
	receiver = e.keep(receiver, "receiver")
	share := "$share"
	if symbol := ownership.VariableOf(e.file, member.Operand().Unparen()); symbol != nil && forms.IsSelf(symbol) {
		share = "$shareParts" // the method that is running goes on changing it
	}
	changes := e.helper("$changes", code.Pure, receiver, code.Quote(member.Name().Text()))
	e.block.Add("if (" + code.Not(changes).Text + ") " + e.helper(share, code.Effect, receiver).Text + ";")
	return receiver
}

// receiver translates that of a method which does not change it.
func (e *emitter) receiver(call, member syntax.Node, method *model.Symbol) code.Expr {
	operand := member.Operand().Unparen()
	value, t := e.holder(member, member)
	if e.facts.IsLent(operand) {
		return value
	}
	if forms.IsBuiltInType(method.Parent) && !e.mayBeBuiltIn(t, method.Name) {
		letsOwnedGo := (ownership.WrapsElements(method) || ownership.TakesFunction(method)) && e.facts.MayHoldOwned(e.file, operand)
		if !letsOwnedGo && !e.facts.MayChangeDuring(e.file, operand, call.ID) {
			return value
		}
	}
	return e.share(operand, value)
}

func (e *emitter) builtInCall(member *model.Symbol, t *model.Type, receiver code.Expr, args []code.Expr) code.Expr {
	name := supportName(member)
	if name == "$ResultMembers_ok" && forms.Of(t.Underlying().Elem()) == forms.Void {
		return code.Conditional(receiver.Dot("ok"), e.support("$unit"), code.Undefined())
	}
	purity := code.Pure
	if forms.ChangesSelf(member) || member.Kind == model.Method && ownership.TakesFunction(member) || name == "$List_join" {
		purity = code.Effect
	}
	return e.builtIn(name, t, purity, append([]code.Expr{receiver}, args...)...)
}

// instantiate translates the call of a type.
func (e *emitter) instantiate(node syntax.Node, t *model.Type) code.Expr {
	owner := t.Symbol()
	init := e.outlineOf(owner).init
	switch {
	case init == nil:
		return e.construct(owner, e.fieldArguments(node, owner))
	case forms.Of(t) == forms.String:
		return code.Atom("String").Call(code.Pure, e.stringArgument(node))
	case forms.IsBuiltInType(owner):
		return e.builtIn(supportName(init), t, code.Pure, e.arguments(node, forms.Params(init))...)
	case init.Is(model.External):
		return code.Atom("new "+e.global(owner).Text).Call(code.Effect, e.allToHost(e.arguments(node, forms.Params(init)), init)...)
	}
	args := e.arguments(node, forms.Params(init))
	if slices.ContainsFunc(args, hasEffect) && slices.ContainsFunc(e.outlineOf(owner).fields, hasComputedDefault) {
		e.keepAll(args) // they are evaluated before the defaults
	}
	return e.construct(owner, nil).Dot("init").Call(code.Effect, args...)
}

func hasComputedDefault(field *model.Symbol) bool {
	return hasDefault(field) && !isInert(field.File, field.Node().Value())
}

func (e *emitter) stringArgument(call syntax.Node) code.Expr {
	if arg := call.Args().At(0); arg.Exists() {
		return e.embedded(forms.ValueOf(arg))
	}
	return code.Quote("")
}

// fieldArguments returns by their names the fields that the arguments of a call fill.
func (e *emitter) fieldArguments(call syntax.Node, owner *model.Symbol) map[string]code.Expr {
	fields := e.outlineOf(owner).fields
	args := e.arguments(call, fields)
	if len(owner.Bases()) > 0 && slices.ContainsFunc(args, hasEffect) {
		e.keepAll(args)
	}
	given := map[string]code.Expr{}
	for _, at := range forms.Positions(call.Args(), fields) {
		given[fields[at].Name] = args[at]
	}
	return given
}

// superInit translates `super.init(…)` and `super(…)`. For a base with no `init`, that assigns its fields.
func (e *emitter) superInit(node, super syntax.Node) code.Expr {
	base := e.typeOf(super).Symbol()
	self := e.plain(super)
	if init := e.outlineOf(base).init; init != nil {
		args := append([]code.Expr{self}, e.arguments(node, forms.Params(init))...)
		return marked(node, e.global(base).Dot("prototype").Dot("init").Dot("call").Call(code.Effect, args...))
	}
	given := e.fieldArguments(node, base)
	for _, field := range e.outlineOf(base).fields {
		if value := given[field.Name]; value.Exists() {
			e.block.Add(mark(node) + self.Dot(e.property(field)).Text + " = " + value.Text + ";")
		}
	}
	return code.Undefined()
}
