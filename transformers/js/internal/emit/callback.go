package emit

import (
	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// offersPosition reports whether a method calls its only argument with each element and its position, as `map` does.
func offersPosition(method *model.Symbol) bool {
	params := forms.Params(method)
	if !forms.IsBuiltInType(method.Parent) || len(params) != 1 {
		return false
	}
	given := params[0].Type.Params()
	return len(given) == 2 && forms.Of(given[1]).Is(forms.Number)
}

func callbackOf(call syntax.Node) syntax.Node { return forms.ValueOf(call.Args().At(0)) }

// needsOneArgument reports whether a function can take a second argument, and does without one.
func (e *emitter) needsOneArgument(function syntax.Node) bool {
	t := e.typeOf(function.Unparen()).Underlying()
	if t.IsVariadic() && len(t.Params()) == 1 {
		return true
	}
	params := paramsOf(t)
	return len(params) > 1 && (hasDefault(params[1]) || params[1].Node().Has(syntax.FlagPostfix)) // `by: Int = 1` or `by?: Int`
}

// withoutPosition translates a function so that it gets the element alone:
//
//	names.forEach(print) // prints "Ada", and not "Ada 0"
func (e *emitter) withoutPosition(callback syntax.Node) code.Expr {
	function := e.keep(e.shared(callback), "function")
	result := e.typeOf(callback.Unparen()).Underlying().Result()
	return e.arrow(1, func(args []code.Expr) code.Expr {
		return e.orUnit(function.Call(code.Effect, args...), result)
	})
}
