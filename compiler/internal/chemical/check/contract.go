package check

import (
	"slices"

	"ex/compiler/internal/contract"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// Contract implements [model.Language].
func Contract(symbol *model.Symbol) (rights, duties []string) {
	if symbol.File == nil {
		return nil, nil
	}
	var c contract.Terms
	switch symbol.Kind {
	case model.Parameter:
		c.Grant(contract.Name, symbol.Parent != nil && symbol.Parent.Kind == model.Case) // a pattern selects it by name
		c.Grant(contract.Omit, symbol.Node().Value().Exists())
	case model.Field:
		c.Grant(contract.Assign, !symbol.Node().Has(syntax.FlagConst))
		c.Impose(contract.Give, symbol.Parent.Kind == model.Struct && isRequired(symbol))
	case model.Variable:
		c.Grant(contract.Assign, true)
	case model.Constant:
		c.Grant(contract.Evaluate, marked(symbol, markComptime))
	case model.Case:
		c.Impose(contract.Cover, symbol.Parent != nil && symbol.Parent.Kind == model.Variant)
	case model.TypeAlias:
		c.Impose(contract.Implement, isAssociatedType(symbol))
	case model.Interface:
		c.Grant(contract.Dyn, !marked(symbol, markNonDynamic))
		c.Impose(contract.Once, marked(symbol, markStatic))
	case model.Struct, model.Union, model.Variant:
		addDataTerms(&c, symbol)
	case model.Function, model.Method, model.Constructor:
		addCallTerms(&c, symbol)
	default:
	}
	return c.Sorted()
}

// isRequired reports whether a literal has to give a field.
func isRequired(field *model.Symbol) bool {
	return field.Word != 0 && !field.Node().Value().Exists() && needsValue(field.Type)
}

func addDataTerms(c *contract.Terms, symbol *model.Symbol) {
	of := layoutOf(symbol)
	if of == nil {
		return
	}
	isDestructible := marked(symbol, markDestructible)
	needsHiddenField := slices.ContainsFunc(of.required, func(field *model.Symbol) bool { return field.Visibility != model.Public })
	allowsLiteral := len(of.constructors) == 0 || marked(symbol, markDirectInit)
	c.Grant(contract.Copy, !isDestructible)
	c.Grant(contract.Default, marked(symbol, markDefaultConstructible))
	c.Grant(contract.Literal, symbol.Kind != model.Variant && allowsLiteral && !needsHiddenField)
	c.Grant(contract.Zeroed, marked(symbol, markAllowZeroed) || len(of.constructors) == 0 && !isDestructible)
}

func addCallTerms(c *contract.Terms, function *model.Symbol) {
	isComptime := marked(function, markComptime)
	needsConstant := func(param *model.Type) bool { return !takesRuntimeValue(param) }
	c.Grant(contract.Await, marked(function, markAsync))
	c.Grant(contract.Evaluate, isComptime)
	c.Grant(contract.Implicit, marked(function, markImplicit))
	c.Grant(contract.Retained, !isComptime && isRetainedByAnnotation(function))
	c.Impose(contract.Outlive, function.Kind == model.Method && borrowsFromReceiver(function))
	c.Impose(contract.Await, marked(function, markAsync))
	c.Impose(contract.Constants, isComptime && slices.ContainsFunc(function.Type.Params(), needsConstant))
	c.Impose(contract.Unsafe, function.Node().Has(syntax.FlagUnsafe))

	isImplementedOutside := marked(function.Parent, markExtern) && marked(function.Parent, markStatic)
	c.Impose(contract.Implement, function.Is(model.Abstract) && !isImplementedOutside)
}

// isRetainedByAnnotation reports whether a function, or a type around it, is `@retained` or `@extern`.
func isRetainedByAnnotation(function *model.Symbol) bool {
	for symbol := function; symbol != nil && symbol.Kind != model.Namespace; symbol = symbol.Parent {
		if marked(symbol, markRetained|markExtern) {
			return true
		}
	}
	return false
}
