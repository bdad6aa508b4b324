package lab

import (
	"maps"

	"ex/compiler/diag"
	"ex/compiler/syntax"
)

// An argument is a value together with its expression, and where it is stored if anywhere.
type argument struct {
	value  value
	stored pointer
	node   syntax.Node
}

// A call is one of a function that is written in Go.
type call struct {
	*Evaluator
	name string
	args []argument
	node syntax.Node
}

func (e *Evaluator) call(node syntax.Node) value {
	callee := node.Operand()
	for callee.Kind() == syntax.KindInstantiate {
		callee = callee.Operand()
	}
	if callee.Kind() != syntax.KindMember {
		called, _ := e.locate(callee)
		return e.apply(called, &call{e, callee.Text(), e.arguments(node), node})
	}
	receiver := argument{node: callee.Operand()}
	receiver.value, receiver.stored = e.locate(receiver.node)
	receiver.value, receiver.stored = e.follow(receiver.value, receiver.stored, callee)
	return e.method(receiver, &call{e, callee.Name().Text(), e.arguments(node), node})
}

func (e *Evaluator) arguments(call syntax.Node) []argument {
	args := make([]argument, 0, call.Args().Len())
	for node := range call.Args().Children() {
		v, stored := e.locate(node)
		if name, isExternal := v.(external); isExternal {
			v = unknown{name.node}
		}
		args = append(args, argument{v, stored, node})
	}
	return args
}

// apply calls a value.
func (e *Evaluator) apply(called value, c *call) value {
	switch called := called.(type) {
	case *function:
		s := called.scope.script
		if build := s.members["build"]; build != nil && build.node == called.node && s != e.frame.scope.script {
			result, _ := e.build(s, c.jobOrDefault(), c.args)
			return result
		}
		var self *argument
		if e.frame.self != nil && called.scope == e.frame.self.of {
			self = &argument{value: e.frame.self, node: c.node}
		}
		return e.invoke(called, self, c.args, c.node)
	case *namespace:
		return e.instantiate(called, c)
	case *variant:
		return c.makeVariant(called)
	case external:
		c.name = called.name
		if result := c.library(called); result != nil {
			return result
		}
	case unknown:
	default:
		e.mismatch(c.node, called, "a function")
	}
	return c.skip()
}

func (e *Evaluator) method(receiver argument, c *call) value {
	var result value
	switch of := receiver.value.(type) {
	case importedFile:
		switch {
		case of.file == nil:
			return nothing()
		case c.name != "build":
		case of.file.IsManifest():
			return moduleHandle{e.host.Build(of.file, c.jobOrDefault())}
		default:
			result, _ = e.build(e.script(of.file), c.jobOrDefault(), c.args)
		}
	case *record:
		if of.of != nil && of.of.members[c.name] != nil && of.fields[c.name].into == nil {
			if own, isMethod := (*e.slot(e.storage(of.of.members[c.name]), c.node)).(*function); isMethod {
				return e.invoke(own, &receiver, c.args, c.node)
			}
		}
	case contextHandle:
		result = c.contextMethod()
	case annotationsHandle:
		if createsAnnotation(c.name) {
			e.annotations[c.textAt(0)] = true
			result = null{}
		}
	case jobHandle, moduleHandle:
		result = c.handleMethod(of)
	case text:
		result = c.textMethod(of, receiver.stored)
	case *list:
		result = c.listMethod(of)
	}
	if result != nil {
		return result
	}
	if extension := e.find(c.name, c.node); extension != nil && extension.node.Receiver().Exists() {
		return e.invoke(&function{node: extension.node, scope: extension.scope}, &receiver, c.args, c.node)
	}
	switch receiver.value.(type) {
	case contextHandle, jobHandle, moduleHandle, text, *list:
		if !isIgnored(c.name) {
			e.unsupported(c.node)
		}
		return unknown{c.node}
	}
	called, _ := e.selection(receiver.value, receiver.stored, c.name, c.node.Operand())
	if missing, isUnknown := called.(unknown); isUnknown {
		c.skip()
		return missing
	}
	return e.apply(called, c)
}

// instantiate calls the constructor that takes as many arguments as are given.
func (e *Evaluator) instantiate(of *namespace, c *call) value {
	made := e.newRecord(of, nil, c.node)
	for method := range of.node.Body().Children() {
		declared, isFunction := syntax.As[syntax.FuncDecl](method)
		if !isFunction || !isConstructor(declared) || method.Params().Len() != len(c.args) {
			continue
		}
		result := e.invoke(&function{node: method, scope: of}, &argument{value: made, node: c.node}, c.args, c.node)
		if _, returned := result.(*record); returned {
			return result
		}
		return made
	}
	if len(c.args) > 0 {
		e.unsupported(c.node)
	}
	return made
}

func isConstructor(method syntax.FuncDecl) bool {
	return method.Annotation("make").Exists() || method.Annotation("constructor").Exists()
}

// invoke runs a function of a script.
func (e *Evaluator) invoke(f *function, self *argument, args []argument, at syntax.Node) value {
	if !f.node.Body().Exists() {
		// A script can declare C's printf for itself, but no method of the build context.
		if name := f.node.Name().Text(); !isOutput(name) {
			return (&call{e, name, args, at}).skipUnknown()
		}
		return unknown{at}
	}
	e.spend(len(f.captured), at)
	outer := e.frame
	e.frame = &frame{scope: f.scope, locals: maps.Clone(f.captured)}
	if self != nil && f.node.Receiver().Exists() {
		e.pass(f.node.Receiver(), *self)
	} else if self != nil {
		e.frame.self, _ = self.value.(*record)
		e.bind("self", variable(self.value))
	}
	for param := range f.node.Params().Children() {
		switch {
		case param.Has(syntax.FlagImplicit):
		case len(args) > 0:
			e.pass(param, args[0])
			args = args[1:]
		case param.Value().Exists():
			e.pass(param, argument{value: e.eval(param.Value()), node: param})
		default:
			e.fault(at, "this call gives no value for `%s`", param.Name().Text())
		}
	}
	result := e.eval(f.node.Body())
	if e.frame.flow == returning {
		result = e.frame.result
	} else if f.node.Body().Kind() == syntax.KindBlock {
		result = null{}
	}
	if f.node.Result().Exists() {
		result = e.convert(result, f.node.Result())
	}
	e.frame = outer
	return result
}

func (e *Evaluator) pass(param syntax.Node, arg argument) {
	e.spend(1, param)
	if param.Type().Kind() != syntax.KindReferenceType {
		v := arg.value
		if _, isRecord := v.(*record); isRecord && param.Type().Kind() == syntax.KindPointerType {
			v = variable(v) // a receiver, which has been followed
		}
		arg.stored = variable(e.convert(v, param.Type()))
	} else if target, isPointer := arg.value.(pointer); isPointer {
		arg.stored = target
	} else if arg.stored.into == nil {
		arg.stored = variable(arg.value)
	}
	e.bind(param.Name().Text(), arg.stored)
}

// skip stands in for a function of a library that the evaluator does not have.
func (c *call) skip() value {
	if isIgnored(c.name) {
		return unknown{c.node}
	}
	return c.skipUnknown()
}

// skipUnknown stands in for a function of which nothing is known. What it could have changed becomes unknown,
// and if that is the graph, it is an error.
func (c *call) skipUnknown() value {
	for _, arg := range c.args {
		v, stored := c.follow(arg.value, arg.stored, arg.node)
		if leadsToGraph(v) {
			c.unsupported(c.node)
		}
		_, isBuffer := v.(*list)
		if stored.into != nil && (isBuffer || arg.node.Has(syntax.FlagMutable|syntax.FlagRaw)) {
			*c.slot(stored, arg.node) = unknown{c.node}
		}
	}
	// A call whose result nothing uses is there for its effect, which the user may count on.
	if c.node.Parent().Kind() == syntax.KindBlock && !c.warned[c.node] {
		c.warned[c.node] = true
		c.host.Report(diag.New(CallNotRun, c.node.Span(), "`%s` is not run", excerpt(c.node.Operand())))
	}
	return unknown{c.node}
}

func leadsToGraph(v value) bool {
	switch v := v.(type) {
	case contextHandle, jobHandle, moduleHandle, *record, *variant, *function:
		return true
	case *list:
		if len(v.items) > 0 {
			_, ofTexts := v.items[0].(text)
			_, ofNumbers := asFraction(v.items[0])
			return !ofTexts && !ofNumbers
		}
	}
	return false
}
