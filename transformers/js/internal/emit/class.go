package emit

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// class translates a struct, a schema, a class, an enum or a contract. Each is a class of JavaScript.
//
// Its constructor takes the fields in order, which is also how the support library copies a value. An `init` is a method
// that returns its receiver, since it may assign fields before it calls that of its base, which a constructor may not.
func (e *emitter) class(owner *model.Symbol) {
	header := "class " + e.reference(owner).Text
	if base := forms.Superclass(owner); base != nil {
		header += " extends " + e.global(base).Text
	}
	members := forms.OwnMembers(owner)
	body := e.nested(func() {
		if owner.Kind != model.Class && owner.Kind != model.Interface {
			e.block.Add("static $isValue = true;")
		}
		if forms.Of(owner.Type) == forms.Error {
			e.block.Add("static $isError = true;")
		}
		for _, member := range members {
			e.fieldDeclaration(member)
		}
		switch owner.Kind {
		case model.Enum:
			e.cases(owner, members)
		case model.Interface:
		default:
			e.constructor(owner)
			e.ownMethod(owner)
		}
		for _, member := range members {
			if member.Kind.IsCallable() && member.Node().Body().Exists() {
				e.block.Add(mark(member.Node()) + staticPrefix(member) + asyncPrefix(member.Node()) + e.property(member) + e.declaredFunction(member))
			}
		}
		e.inheritedDefaults(owner)
		e.changers(owner)
		if owner.Kind == model.Schema {
			e.validator(owner)
		}
	})
	e.block.Add(mark(owner.Node()) + header + " " + body.Braced())
}

func staticPrefix(member *model.Symbol) string {
	if member.Is(model.Static) {
		return "static "
	}
	return ""
}

// staticMethod adds a method whose value build gives.
func (e *emitter) staticMethod(name string, build func() (params string, value code.Expr)) {
	var params string
	body := e.inFunction(&function{}, func() {
		var value code.Expr
		params, value = build()
		e.block.Return("", value)
	})
	e.block.Add("static " + name + "(" + params + ") " + body.Braced())
}

func (e *emitter) fieldDeclaration(member *model.Symbol) {
	value := member.Node().Value()
	switch {
	case member.Node().Kind() != syntax.KindVarDecl:
	case member.Is(model.Static) && value.Kind() == syntax.KindLiteral:
		e.block.Add(mark(member.Node()) + "static " + e.property(member) + " = " + e.value(value).Text + ";")
	case e.isHidden(member):
		e.block.Add(mark(member.Node()) + e.property(member) + ";")
	case member.Kind == model.Field && member.Parent.Kind == model.Interface && value.Exists():
		e.staticMethod(defaultName(member), func() (string, code.Expr) { return "", e.value(value) })
	}
}

// computedStatics returns the static fields that get their values where their type stands among the statements.
func computedStatics(owner *model.Symbol) []*model.Symbol {
	return slices.DeleteFunc(forms.OwnMembers(owner), func(member *model.Symbol) bool {
		value := member.Node().Value()
		return !member.Is(model.Static) || !value.Exists() || value.Kind() == syntax.KindLiteral
	})
}

func (e *emitter) staticFields(owner *model.Symbol) {
	for _, field := range computedStatics(owner) {
		value := e.value(field.Node().Value())
		e.block.Add(mark(field.Node()) + e.global(field).Text + " = " + value.Text + ";")
	}
}

func (e *emitter) constructor(owner *model.Symbol) {
	fields := e.outlineOf(owner).constructorFields
	var params []string
	body := e.inFunction(&function{}, func() {
		given := map[string]code.Expr{}
		// A default is evaluated by the type that declares the field.
		for _, field := range fields {
			if field.Parent == owner {
				params = append(params, e.parameters([]*model.Symbol{field}, false))
			} else {
				params = append(params, e.declare(field))
			}
			given[field.Name] = code.Atom(e.locals[field])
		}
		if base := forms.Superclass(owner); base != nil {
			call := e.construct(base, given).Text
			e.block.Add("super" + call[strings.IndexByte(call, '('):] + ";")
		}
		for _, field := range forms.OwnMembers(owner) {
			if field.Kind == model.Field {
				e.initializeField(field, given[field.Name])
			}
		}
		if e.ownsItself(owner) {
			e.block.Add(code.Atom("this").Index(e.support("$owned")).Text + " = false;")
		}
	})
	for _, field := range fields {
		delete(e.locals, field)
	}
	if len(body.Statements) > 0 {
		e.block.Add(code.Mark(code.Nowhere) + "constructor(" + strings.Join(params, ", ") + ") " + body.Braced())
	}
}

// ownsItself reports whether a type is a struct that has its own way to be copied, and starts with the mark of ownership.
// Adding the mark later would give its values two layouts, which slows all code that reads them.
func (e *emitter) ownsItself(owner *model.Symbol) bool {
	return owner != nil && owner.Kind == model.Struct && owner.Name != "" && !forms.IsCore(owner) && e.facts.IsChanged(owner)
}

func (e *emitter) ownMethod(owner *model.Symbol) {
	if !e.ownsItself(owner) {
		return
	}
	given := map[string]code.Expr{}
	for _, field := range e.outlineOf(owner).constructorFields {
		given[field.Name] = code.Atom("this").Dot(e.property(field))
	}
	var body code.Block
	body.Add("const $copy = " + e.construct(owner, given).Text + ";")
	body.Add(code.Atom("$copy").Index(e.support("$owned")).Text + " = true;")
	body.Return("", code.Atom("$copy"))
	e.block.Add(code.Mark(code.Nowhere) + "$own() " + body.Braced())
}

func (e *emitter) initializeField(field *model.Symbol, value code.Expr) {
	switch {
	case value.Exists():
	case hasDefault(field):
		value = e.value(field.Node().Value())
	case canOmit(field):
		value = code.Undefined()
	default:
		return // the `init` assigns it
	}
	e.block.Add(mark(field.Node()) + "this." + e.property(field) + " = " + value.Text + ";")
	if condition := conditionOf(field); condition.Exists() {
		check := e.helper("$checkField", code.Effect, code.Quote(field.Parent.Name+"."+field.Name), value, e.conditionTest(field), conditionText(field))
		e.block.Add(mark(condition) + check.Text + ";")
	}
}

// cases adds an enum's constructor and cases. All its values have the same properties, which keeps code that reads them fast.
func (e *emitter) cases(owner *model.Symbol, members []*model.Symbol) {
	cases := slices.DeleteFunc(slices.Clone(members), func(member *model.Symbol) bool { return member.Kind != model.Case })
	params := []string{"$case"}
	var descriptions []code.Expr
	for _, symbol := range cases {
		for len(params) <= len(symbol.Params()) {
			params = append(params, position(len(params)-1))
		}
		descriptions = append(descriptions, code.Property(e.property(symbol), e.describeCase(symbol)))
	}
	e.block.Add("static $cases = " + code.Object(descriptions...).Text + ";")
	var assignments code.Block
	for _, param := range params {
		assignments.Add("this." + param + " = " + param + ";")
	}
	e.block.Add("constructor(" + strings.Join(params, ", ") + ") " + assignments.Braced())
	for _, symbol := range cases {
		names := params[1 : 1+len(symbol.Params())]
		args := []code.Expr{code.Quote(e.property(symbol))}
		for _, name := range names {
			args = append(args, code.Atom(name))
		}
		value := code.Atom("new "+e.reference(owner).Text).Call(code.Pure, args...)
		if len(names) > 0 {
			value = code.Arrow(strings.Join(names, ", "), value)
		}
		e.block.Add(mark(symbol.Node()) + "static " + e.property(symbol) + " = " + value.Text + ";")
	}
}

// describeCase returns the names of a case's payload, or else what stands for the case in data.
func (e *emitter) describeCase(symbol *model.Symbol) code.Expr {
	if value := symbol.Node().Value(); value.Exists() {
		return e.plain(value)
	}
	if len(symbol.Params()) == 0 {
		return code.Quote(symbol.Name)
	}
	var names []code.Expr
	for _, param := range symbol.Params() {
		names = append(names, code.Quote(param.Name))
	}
	return code.Array(names...)
}

// changers adds the list that `$changes` reads: the methods with `mut self` whose name another type has without it.
func (e *emitter) changers(owner *model.Symbol) {
	var names []code.Expr
	for _, member := range forms.Members(owner) {
		if forms.ChangesSelf(member) && e.facts.MayOrMayNotChange(member.Name) {
			names = append(names, code.Quote(member.Name))
		}
	}
	if len(names) > 0 && owner.Kind != model.Interface {
		e.block.Add("static $changers = " + code.Array(names...).Text + ";")
	}
}

// inheritedDefaults adds the methods that a type gets from the contracts that it names.
func (e *emitter) inheritedDefaults(owner *model.Symbol) {
	if len(owner.Bases()) == 0 || owner.Kind == model.Interface {
		return
	}
	for _, member := range forms.Members(owner) {
		if member.Kind == model.Method && member.Parent.Kind == model.Interface && !member.Is(model.Static) {
			var body code.Block
			body.Return("", e.global(member).Dot("apply").Call(code.Effect, code.Atom("this"), code.Atom("args")))
			e.block.Add(code.Mark(code.Nowhere) + e.property(member) + "(...args) " + body.Braced())
		}
	}
}
