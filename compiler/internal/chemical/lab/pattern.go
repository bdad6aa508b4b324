package lab

import (
	"slices"

	"ex/compiler/syntax"
)

// A variant is one case of a variant, with its fields in order. Without them it is the case's constructor.
type variant struct {
	name   string
	fields []string
	values *list
}

func (*variant) describe() string { return "a variant" }

func caseOf(declaration syntax.Node) *variant {
	v := &variant{name: declaration.Name().Text()}
	for param := range declaration.Params().Children() {
		v.fields = append(v.fields, param.Name().Text())
	}
	return v
}

// standardCase returns a case of std's Option or Result.
func standardCase(name string, values ...value) *variant {
	fields := map[string][]string{"Some": {"value"}, "Ok": {"value"}, "Err": {"error"}}
	return &variant{name, fields[name], &list{items: values}}
}

func (c *call) makeVariant(of *variant) value {
	c.spend(recordSteps, c.node)
	values := new(list)
	for _, arg := range c.args {
		values.items = append(values.items, c.copied(arg.value, arg.node))
	}
	return &variant{of.name, of.fields, values}
}

// match evaluates `var Pattern = value`, and its else. It gives whether the pattern fits.
func (e *Evaluator) match(node syntax.Node) value {
	subject, _ := e.follow(e.eval(node.Value()), pointer{}, node)
	pattern := node.Pattern()
	if pattern.Kind() != syntax.KindCasePattern {
		e.destructure(pattern, subject)
		return truth(true)
	}
	if e.bindCase(subject, pattern.Name(), pattern.Items(), pattern.Has(syntax.FlagBracketed)) {
		return truth(true)
	}
	// An else that does not leave gives the variable its value.
	if otherwise := e.eval(node.Else()); node.Else().Exists() {
		e.bind(pattern.Items().At(0).Text(), variable(otherwise))
	}
	return truth(false)
}

// bindCase reports whether subject is the named case, and if so binds names to its fields.
func (e *Evaluator) bindCase(subject value, name, names syntax.Node, byName bool) bool {
	v := as[*variant](e, argument{value: subject, node: name})
	if v.name != name.LastName().Text() || v.values == nil {
		return false
	}
	for index := range names.Len() {
		bound := names.At(index)
		e.spend(len(v.fields), bound)
		if byName {
			index = slices.Index(v.fields, bound.Text())
		}
		e.bind(bound.Text(), pointer{v.values, index})
	}
	return true
}

// destructure binds the names of a tuple or an array pattern.
func (e *Evaluator) destructure(pattern syntax.Node, subject value) {
	switch pattern.Kind() {
	case syntax.KindIdent:
		e.bind(pattern.Text(), variable(e.copied(subject, pattern)))
	case syntax.KindTuple, syntax.KindArrayLit:
		items := e.list(argument{value: subject, node: pattern})
		index := 0
		for part := range pattern.Items().Children() {
			e.spend(1, part)
			if part.Kind() == syntax.KindRest {
				index += len(items.items) - pattern.Items().Len()
			} else {
				e.destructure(part, *e.slot(pointer{items, index}, part))
			}
			index++
		}
	}
}

func (e *Evaluator) isCase(node syntax.Node) value {
	subject, _ := e.follow(e.eval(node.Operand()), pointer{}, node)
	if v, isVariant := subject.(*variant); isVariant {
		return truth((v.name == node.Type().LastName().Text()) != node.Has(syntax.FlagNegated))
	}
	return unknown{node}
}

// fits reports whether a switch's subject meets one of a case's patterns, whose names it binds.
func (e *Evaluator) fits(subject value, pattern, at syntax.Node) bool {
	followed, _ := e.follow(subject, pointer{}, at)
	switch _, isVariant := followed.(*variant); {
	case !isVariant:
		return e.decide(e.operate(syntax.Equal, subject, e.eval(pattern), pattern), at)
	case pattern.Kind() == syntax.KindCall:
		return e.bindCase(followed, pattern.Operand(), pattern.Args(), false)
	case pattern.Kind() == syntax.KindCasePattern:
		return e.bindCase(followed, pattern.Name(), pattern.Items(), pattern.Has(syntax.FlagBracketed))
	}
	return e.bindCase(followed, pattern, pattern.Tree.Node(0), false)
}
