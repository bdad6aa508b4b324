package emit

import (
	"slices"
	"strconv"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// writtenTest tests a value of type t for the type or the case that follows `is`.
func (e *emitter) writtenTest(written syntax.Node, subject code.Expr, t *model.Type) code.Expr {
	if symbol := e.caseOrMeaning(written); symbol != nil && symbol.Kind == model.Case {
		return e.caseTest(symbol, subject, t)
	}
	return e.typeTest(subject, t, e.typeOf(written))
}

// typeTest tests whether a value of one type is of another. It looks at no type argument:
// the checker refuses a test whose answer would depend on one.
func (e *emitter) typeTest(subject code.Expr, from, tested *model.Type) code.Expr {
	have := forms.Of(from)
	wanted := forms.Of(tested)
	targets := forms.Alternatives(tested)
	fails := func(t *model.Type) bool {
		return !slices.ContainsFunc(targets, func(target *model.Type) bool { return isSameSort(t, target) })
	}
	others := slices.DeleteFunc(forms.Alternatives(from), func(t *model.Type) bool { return !fails(t) })
	switch isSure := len(others) == 0 && from != nil; {
	case wanted.May(forms.Any), isSure && (wanted.May(forms.None) || !have.May(forms.None)):
		return code.True()
	case isSure && have != forms.None, forms.Find(tested, forms.Param) != nil:
		return isPresent(subject)
	}
	var tests []code.Expr
	if wanted.May(forms.None) {
		tests = append(tests, code.Not(isPresent(subject)))
	}
	for _, target := range targets {
		if forms.Of(target) == forms.Error && have.May(forms.Error) {
			tests = append(tests, e.isNoneOf(subject, others))
		} else {
			tests = append(tests, e.formTest(subject, target, have))
		}
	}
	return code.Either(tests...)
}

// isSameSort reports whether every value of a type passes the test for another.
func isSameSort(t, target *model.Type) bool {
	if t.Kind() == model.NamedType && target.Kind() == model.NamedType && t.Symbol() == target.Symbol() {
		return true
	}
	if t.Kind() == model.TupleType && target.Kind() == model.TupleType {
		return len(t.Args()) == len(target.Args())
	}
	return t.Identical(target)
}

// isNoneOf is the test for an Error, which can be any value that was raised.
func (e *emitter) isNoneOf(subject code.Expr, others []*model.Type) code.Expr {
	test := isPresent(subject)
	for _, other := range others {
		test = code.Both(test, code.Not(e.formTest(subject, other, forms.Any)))
	}
	return test
}

func isTypeOf(subject code.Expr, name string) code.Expr {
	return code.Binary(code.Prefix("typeof ", subject), "===", code.Quote(name))
}

// formTest tests for a type that is no union, among values that have some forms.
func (e *emitter) formTest(subject code.Expr, target *model.Type, have forms.Form) code.Expr {
	instanceOf := func(class code.Expr) code.Expr { return code.Binary(subject, "instanceof", class) }
	switch form := forms.Of(target); {
	case target.Kind() == model.LiteralType:
		return code.Binary(subject, "===", literalOf(target))
	case form == forms.Void && !have.May(forms.None|forms.Open):
		// A function of the support library gives undefined, if generic code calls it.
		return code.Binary(code.Binary(subject, "??", e.support("$unit")), "===", e.support("$unit"))
	case form == forms.Void:
		return code.Binary(subject, "===", e.support("$unit"))
	case form == forms.Bool:
		return isTypeOf(subject, "boolean")
	case form == forms.Int && have.May(forms.Float|forms.Open|forms.Shape):
		return code.Atom("Number.isSafeInteger").Call(code.Pure, subject)
	case form.Is(forms.Number):
		return isTypeOf(subject, "number")
	case form == forms.Char && have.May(forms.String|forms.Open|forms.Shape):
		return e.helper("$isChar", code.Pure, subject)
	case form.Is(forms.Text):
		return isTypeOf(subject, "string")
	case form == forms.Function:
		return isTypeOf(subject, "function")
	case form == forms.List:
		return code.Atom("Array.isArray").Call(code.Pure, subject)
	case form == forms.Tuple:
		return e.helper("$isTuple", code.Pure, subject, code.Number(len(target.Args())))
	case form == forms.Map:
		return instanceOf(code.Atom("Map"))
	case form == forms.Set:
		return instanceOf(code.Atom("Set"))
	case form == forms.Future:
		return instanceOf(code.Atom("Promise"))
	case form == forms.Range:
		return instanceOf(e.support("$Range"))
	case form == forms.Result:
		return instanceOf(e.support("$Result"))
	case form.Is(forms.Shape):
		return e.shapeTest(subject, target.Symbol(), have)
	case target.Kind() == model.NamedType:
		return instanceOf(e.global(target.Symbol()))
	}
	return isPresent(subject)
}

func literalOf(t *model.Type) code.Expr {
	text, _ := strconv.Unquote(t.Canonical()) // it is in Go's quotes
	return code.Quote(text)
}

// shapeTest looks for each member of a contract or a record, but for the optional fields.
// A field whose type is some strings has to hold one of them, as `kind` does in `{ kind: "click" }`.
func (e *emitter) shapeTest(subject code.Expr, shape *model.Symbol, have forms.Form) code.Expr {
	test := code.True()
	if !have.Is(forms.Struct | forms.Class | forms.Enum) {
		test = e.helper("$hasMembers", code.Pure, subject)
	}
	for _, member := range requiredMembers(shape) {
		value := subject.Dot(e.property(member))
		isLiteral := func(t *model.Type) bool { return t.Kind() == model.LiteralType }
		switch alternatives := forms.Alternatives(member.Type); {
		case member.Kind == model.Method:
			test = code.Both(test, isTypeOf(value, "function"))
		case len(alternatives) > 0 && !slices.ContainsFunc(alternatives, func(t *model.Type) bool { return !isLiteral(t) }):
			test = code.Both(test, e.typeTest(value, nil, member.Type))
		default:
			test = code.Both(test, code.Binary(code.Quote(e.property(member)), "in", subject))
		}
	}
	for _, builtIn := range e.builtInsWith(shape) {
		if have.May(forms.Of(builtIn.Type) | forms.Open | forms.Shape) {
			test = code.Either(test, e.formTest(subject, builtIn.Type, have))
		}
	}
	return test
}

func requiredMembers(shape *model.Symbol) []*model.Symbol {
	return slices.DeleteFunc(forms.Members(shape), func(member *model.Symbol) bool {
		return member.Is(model.Static) || member.Kind == model.Field && canOmit(member)
	})
}

func canOmit(field *model.Symbol) bool {
	return hasDefault(field) || forms.Of(field.Type).May(forms.None)
}

func hasDefault(symbol *model.Symbol) bool {
	kind := symbol.Node().Kind()
	return (kind == syntax.KindVarDecl || kind == syntax.KindParam) && symbol.Node().Value().Exists()
}

// builtInsWith returns the built-in types that have each member that a contract or a record requires.
func (e *emitter) builtInsWith(shape *model.Symbol) []*model.Symbol {
	required := requiredMembers(shape)
	return slices.DeleteFunc(slices.Clone(e.builtIns), func(builtIn *model.Symbol) bool {
		return forms.Of(builtIn.Type).May(forms.Result|forms.Future) || slices.ContainsFunc(required, func(wanted *model.Symbol) bool {
			own := e.builtInMembers[builtIn][wanted.Name]
			return own == nil || own.Is(model.Static) || own.Kind == model.Constructor || wanted.Kind == model.Method && own.Kind != model.Method
		})
	})
}
