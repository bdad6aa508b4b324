package emit

import (
	"strings"

	"ex/compiler/model"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// hostName returns the JavaScript that a top-level extern stands for. The linker imports the first part of its name.
func (e *emitter) hostName(symbol *model.Symbol) code.Expr {
	from, name := symbol.Host()
	parts := strings.Split(name, ".")
	value := code.Variable("globalThis")
	if from != "" {
		value = e.reference(symbol)
		parts = parts[1:]
	}
	for _, part := range parts {
		value = value.Dot(code.Key(part))
	}
	return value
}

// callHost calls a function of JavaScript. What it throws is an error if it is declared with `!`.
// The callee has to be a name or a path, since it may be evaluated within a function.
func (e *emitter) callHost(callee code.Expr, symbol *model.Symbol, args []code.Expr) code.Expr {
	result := symbol.Type.Result()
	isAsync := forms.Of(result) == forms.Future
	if isAsync {
		result = forms.Arg(result, 0)
	}
	args = e.allToHost(args, symbol)
	mayFail := forms.Of(result) == forms.Result
	if !isAsync && !mayFail {
		return e.fromHost(callee.Call(code.Effect, args...), result, symbol)
	}
	e.keepAll(args)
	if mayFail {
		result = result.Underlying().Elem()
	}
	call := code.ArrowOf("", e.inFunction(&function{}, func() {
		value := callee.Call(code.Effect, args...)
		if isAsync {
			value = code.Prefix("await ", value)
		}
		e.returnFromHost(value, result, symbol)
	}))
	if !isAsync {
		return e.helper("$attempt", code.Effect, call)
	}
	call.Text = "async " + call.Text
	if mayFail {
		return e.helper("$attemptAsync", code.Effect, call)
	}
	return call.Call(code.Effect)
}

// returnFromHost ends a function with what JavaScript gives.
func (e *emitter) returnFromHost(value code.Expr, t *model.Type, extern *model.Symbol) {
	e.block.Return("", e.orUnit(e.fromHost(value, t, extern), t))
}

// hostFunction returns an extern function as a value.
func (e *emitter) hostFunction(callee code.Expr, symbol *model.Symbol) code.Expr {
	call := func(args []code.Expr) code.Expr {
		for index, param := range forms.Params(symbol) {
			if !symbol.Type.IsVariadic() && e.markers.positions[index] && forms.Of(param.Type).May(forms.None|forms.Any) {
				args[index] = e.withoutMarker(args[index])
			}
		}
		return e.orUnit(e.callHost(callee, symbol, args), symbol.Type.Result())
	}
	if symbol.Type.IsVariadic() {
		name := e.newName("args")
		return code.ArrowOf("..."+name, e.inFunction(&function{}, func() {
			e.block.Return("", call([]code.Expr{code.Spread(code.Atom(name))}))
		}))
	}
	return e.arrow(len(symbol.Type.Params()), call)
}

func (e *emitter) allToHost(args []code.Expr, symbol *model.Symbol) []code.Expr {
	params := symbol.Type.Params()
	return e.inOrder(len(args), func(index int) code.Expr {
		arg := args[index]
		t := params[min(index, len(params)-1)]
		switch list, isSpread := arg.Unspread(); {
		case isSpread:
			return code.Spread(e.helper("$toHost", code.Pure, list))
		case symbol.Type.IsVariadic() && index >= len(params)-1:
			return e.toHost(arg, forms.Arg(t, 0), symbol)
		default:
			return e.toHost(arg, t, symbol)
		}
	})
}

// toHost gives JavaScript a copy of a value: a tuple as an array, and a struct as a plain object.
func (e *emitter) toHost(value code.Expr, t *model.Type, extern *model.Symbol) code.Expr {
	signature := forms.Find(t, forms.Function)
	switch form := forms.Of(t); {
	case signature != nil && form.Is(forms.Function|forms.None):
		callback := e.keep(value, "callback")
		adapted := e.arrow(len(signature.Params()), func(args []code.Expr) code.Expr {
			for index, param := range signature.Params() {
				args[index] = e.fromHost(args[index], param, extern)
			}
			return e.toHost(callback.Call(code.Effect, args...), signature.Result(), extern)
		})
		if form.May(forms.None) {
			return code.Conditional(isPresent(callback), adapted, callback)
		}
		return adapted
	case form.Is(forms.Plain) || form == 0:
		return value
	case form == forms.Void:
		return code.Prefix("void ", value)
	}
	return e.helper("$toHost", code.Pure, value)
}

// fromHost checks a value that JavaScript gives against the type that an extern declares, and panics if it does not fit.
func (e *emitter) fromHost(value code.Expr, t *model.Type, extern *model.Symbol) code.Expr {
	if forms.Of(t)&^forms.Void == 0 {
		return value
	}
	r := &readers{emitter: e, named: map[*model.Symbol]code.Expr{}, host: extern}
	read := r.reader(t)
	e.block.Append(r.declarations)
	return e.helper("$fromHost", code.Effect, value, read, code.Quote(extern.Name))
}

// adaptInward makes a function of JavaScript one of EX Script.
func (e *emitter) adaptInward(callee code.Expr, signature *model.Type, extern *model.Symbol) code.Expr {
	return e.arrow(len(signature.Params()), func(args []code.Expr) code.Expr {
		for index, param := range signature.Params() {
			args[index] = e.toHost(args[index], param, extern)
		}
		return e.orUnit(e.fromHost(callee.Call(code.Effect, args...), signature.Result(), extern), signature.Result())
	})
}
