package emit

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// A conversion changes a value that is used as another type. The nil conversion leaves it as it is.
type conversion func(code.Expr) code.Expr

func (c conversion) apply(value code.Expr) code.Expr {
	if c == nil {
		return value
	}
	return c(value)
}

func (e *emitter) conversionAt(node syntax.Node) conversion {
	if recorded, ok := e.file.ConversionOf(node); ok {
		return e.conversion(e.typeOf(node), recorded.To)
	}
	return nil
}

func (e *emitter) needsConversion(node syntax.Node) bool { return e.conversionAt(node) != nil }

// errorConversion is that of a raised value. A plain `!` takes any as it is.
func (e *emitter) errorConversion(from, to *model.Type) conversion {
	if forms.Of(to) == forms.Error {
		return nil
	}
	return e.conversion(from, to)
}

// convertVoid returns `()` as a value of a type.
func (e *emitter) convertVoid(to *model.Type) code.Expr {
	switch form := forms.Of(to); {
	case form == forms.Void || form == 0:
		return code.Undefined()
	case form.May(forms.Result) && !form.May(forms.Void|forms.Any):
		if inner := forms.Find(to, forms.Result).Elem(); forms.Of(inner) == forms.Result {
			return e.helper("$ok", code.Pure, e.convertVoid(inner))
		}
		return e.support("$done")
	}
	return e.support("$unit")
}

// orUnit returns the value of a call as a function value has to: as `()` if its type is Void.
func (e *emitter) orUnit(call code.Expr, t *model.Type) code.Expr {
	if forms.Of(t) != forms.Void {
		return call
	}
	e.discard(call)
	return e.support("$unit")
}

func (e *emitter) conversion(from, to *model.Type) conversion {
	have := forms.Of(from)
	wanted := forms.Of(to)
	switch {
	case have == 0 || to == nil || from == nil || wanted == forms.Void:
		return nil
	case have == forms.Void:
		return func(value code.Expr) code.Expr {
			e.discard(value)
			return e.convertVoid(to)
		}
	case wanted.May(forms.Any) || !wanted.May(forms.Result) && !have.May(forms.Error|forms.Struct|forms.Shape|forms.Function|forms.Param):
		return nil
	case wanted == forms.Result && !have.May(forms.Result):
		return e.wrapping(from, to.Underlying())
	}
	alternatives := forms.Alternatives(from)
	if len(alternatives) == 1 && !have.May(forms.None) {
		return e.singleConversion(alternatives[0], to)
	}
	var whole conversion
	if have.May(forms.None) && !wanted.May(forms.None) && wanted.May(forms.Result) {
		whole = func(value code.Expr) code.Expr {
			return code.Conditional(isPresent(value), value, e.helper("$ok", code.Pure, value))
		}
	}
	for _, alternative := range alternatives {
		if own := e.singleConversion(alternative, to); own != nil {
			others := whole
			whole = func(value code.Expr) code.Expr {
				return e.choice(e.typeTest(value, from, alternative), func() code.Expr { return own(value) }, func() code.Expr { return others.apply(value) })
			}
		}
	}
	if whole == nil {
		return nil
	}
	return func(value code.Expr) code.Expr { return whole(e.repeatable(value, "value")) }
}

func (e *emitter) wrapping(from, result *model.Type) conversion {
	inner := e.conversion(from, result.Elem())
	return func(value code.Expr) code.Expr { return e.helper("$ok", code.Pure, inner.apply(value)) }
}

// singleConversion converts a value whose type is no union.
func (e *emitter) singleConversion(from, to *model.Type) conversion {
	have := forms.Of(from)
	target := targetOf(from, to)
	switch wanted := forms.Of(target); {
	case target == nil || from == target:
		return nil
	case wanted == forms.Result && have == forms.Result:
		return e.resultConversion(from, target)
	case wanted == forms.Result:
		return e.wrapping(from, target)
	case have == forms.Error && wanted == forms.String:
		return func(value code.Expr) code.Expr { return e.helper("$message", code.Pure, value) }
	case have == forms.Error && wanted.Is(forms.Shape):
		return func(value code.Expr) code.Expr { return e.helper("$withMessage", code.Pure, value) }
	case wanted == forms.Struct && target.Kind() == model.NamedType && !isOrExtends(from, target.Symbol()):
		return func(value code.Expr) code.Expr { return e.rebuild(value, from, target.Symbol()) }
	case wanted == forms.Function && have == forms.Function:
		return e.functionConversion(from, target)
	}
	return nil
}

// targetOf returns the alternative of a type that a value of another becomes: one that takes it as it is, if there is one.
func targetOf(from, to *model.Type) *model.Type {
	alternatives := forms.Alternatives(to)
	if len(alternatives) == 1 && !forms.Of(to).May(forms.None) {
		return alternatives[0]
	}
	have := forms.Of(from)
	for _, accepts := range []func(target *model.Type) bool{
		func(target *model.Type) bool { return isSameSort(from, target) || isOrExtends(from, target.Symbol()) },
		func(target *model.Type) bool {
			wanted := forms.Of(target)
			return have.Is(wanted&^(forms.Struct|forms.Shape|forms.Enum|forms.Class|forms.Param)) || have == forms.Int && wanted == forms.Float ||
				wanted.Is(forms.Shape) && hasMembersOf(from, target.Symbol())
		},
		func(target *model.Type) bool {
			wanted := forms.Of(target)
			return have == forms.Error && wanted == forms.String ||
				wanted == forms.Struct && have.Is(forms.Struct|forms.Shape) && isPlainStruct(target.Symbol()) && hasMembersOf(from, target.Symbol())
		},
		func(target *model.Type) bool { return forms.Of(target) == forms.Result },
	} {
		if index := slices.IndexFunc(alternatives, accepts); index >= 0 {
			return alternatives[index]
		}
	}
	return nil
}

func isOrExtends(t *model.Type, base *model.Symbol) bool {
	if t.Kind() == model.ParamType {
		return slices.ContainsFunc(t.Symbol().Bases(), func(bound *model.Type) bool { return isOrExtends(bound, base) })
	}
	return t.Kind() == model.NamedType && base != nil && slices.Contains(forms.Lineage(t.Symbol()), base)
}

func isPlainStruct(symbol *model.Symbol) bool {
	isNoField := func(member *model.Symbol) bool {
		return member.Kind != model.Field || member.Visibility != model.Public
	}
	return symbol.Kind == model.Struct && len(symbol.Bases()) == 0 && !slices.ContainsFunc(forms.OwnMembers(symbol), isNoField)
}

func hasMembersOf(t *model.Type, shape *model.Symbol) bool {
	if t.Kind() == model.ParamType {
		return slices.ContainsFunc(t.Symbol().Bases(), func(bound *model.Type) bool { return hasMembersOf(bound, shape) })
	}
	lacks := func(wanted *model.Symbol) bool { return forms.Member(t.Symbol(), wanted.Name) == nil }
	return t.Kind() == model.NamedType && !slices.ContainsFunc(requiredMembers(shape), lacks)
}

// rebuild makes a struct of the fields that another type is known to have.
func (e *emitter) rebuild(value code.Expr, from *model.Type, target *model.Symbol) code.Expr {
	value = e.repeatable(value, "value")
	given := map[string]code.Expr{}
	for _, field := range e.outlineOf(target).fields {
		if from.Kind() != model.NamedType {
			given[field.Name] = e.helper("$share", code.Effect, e.field(value, from, field))
		} else if own := forms.Member(from.Symbol(), field.Name); own != nil {
			given[field.Name] = e.field(value, from, own)
			if forms.Of(from) == forms.Contract || forms.Of(from) == forms.Record && forms.Of(own.Type).May(forms.Changeable) {
				given[field.Name] = e.helper("$share", code.Effect, given[field.Name]) // it may be the field of an instance
			}
		}
	}
	return e.construct(target, given)
}

func (e *emitter) resultConversion(from, to *model.Type) conversion {
	var value conversion
	if forms.Of(from.Elem()) != forms.Void || forms.Of(to.Elem()) != forms.Void {
		value = e.conversion(from.Elem(), to.Elem())
	}
	failure := e.errorConversion(from.Failure(), to.Failure())
	if value == nil && failure == nil {
		return nil
	}
	return func(result code.Expr) code.Expr {
		result = e.repeatable(result, "result")
		return e.choice(result.Dot("ok"),
			func() code.Expr { return e.helper("$ok", code.Pure, value.apply(result.Dot("value"))) },
			func() code.Expr { return e.helper("$err", code.Pure, failure.apply(result.Dot("value"))) })
	}
}

// functionConversion drops the result that a new type hides, and the arguments for the parameters that it hides:
//
//	let run: fun() = next // a generic caller has to get `()`, and not a number
func (e *emitter) functionConversion(from, to *model.Type) conversion {
	hidesParams := from.IsVariadic() || len(from.Params()) > len(to.Params())
	hidesResult := forms.Of(to.Result()) == forms.Void && forms.Of(from.Result())&^forms.Void != 0
	if to.IsVariadic() || !hidesParams && !hidesResult {
		return nil
	}
	return func(function code.Expr) code.Expr {
		function = e.keep(function, "function")
		return e.arrow(len(to.Params()), func(args []code.Expr) code.Expr {
			return e.orUnit(function.Call(code.Effect, args...), to.Result())
		})
	}
}

// newParams makes up the parameters of a function that only passes them on.
func (e *emitter) newParams(count int) (list string, args []code.Expr) {
	names := make([]string, count)
	for index := range names {
		names[index] = e.newName("arg")
		args = append(args, code.Atom(names[index]))
	}
	return strings.Join(names, ", "), args
}
