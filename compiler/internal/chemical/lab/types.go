package lab

import (
	"slices"

	"ex/compiler/syntax"
)

// typeNamed returns the script's own type that a type's syntax names, or an external for any other name.
func (e *Evaluator) typeNamed(node syntax.Node) value {
	switch node.Kind() {
	case syntax.KindIdent, syntax.KindMember, syntax.KindInstantiate:
		named, _ := e.locate(node)
		return named
	case syntax.KindPrimitiveType:
		return external{name: node.Op().String(), node: node}
	}
	return unknown{node}
}

// zero returns the value of a variable without an initializer.
func (e *Evaluator) zero(node syntax.Node) value {
	switch node.Kind() {
	case syntax.KindNone, syntax.KindPointerType, syntax.KindFuncType:
		return null{}
	case syntax.KindArrayType:
		return e.padded(new(list), node)
	}
	switch named := e.typeNamed(node).(type) {
	case *namespace:
		if named.node.Kind() == syntax.KindEnumDecl {
			return whole(0)
		}
		return e.newRecord(named, nil, node)
	case external:
		if number := numberType(named.name); number != nil {
			return number
		} else if made := (&call{e, named.name, nil, node}).construct(); made != nil {
			return made
		} else if named.name == "bool" {
			return truth(false)
		}
	}
	return unknown{node}
}

// padded fills an array up to the length of its type.
func (e *Evaluator) padded(array *list, of syntax.Node) value {
	if !of.Length().Exists() {
		return array
	}
	e.depth++
	length := e.integer(argument{value: e.eval(of.Length()), node: of.Length()})
	for int64(len(array.items)) < length {
		e.spend(2, of)
		array.items = append(array.items, e.zero(of.Type()))
	}
	e.depth--
	return array
}

// convert returns v as a new variable of a type holds it.
func (e *Evaluator) convert(v value, to syntax.Node) value {
	switch from := v.(type) {
	case *record:
		if to.Kind() != syntax.KindReferenceType {
			return e.copied(v, to)
		}
	case *list:
		if to.Kind() == syntax.KindArrayType {
			return e.padded(&list{slices.Clip(from.items), from.written}, to)
		}
	case boolean:
		if named, _ := e.typeNamed(to).(external); numberType(named.name) != nil {
			return converted(whole(e.integer(argument{value: v, node: to})), numberType(named.name), to)
		}
	case integer, fraction:
		named, _ := e.typeNamed(to).(external)
		if named.name == "bool" {
			return truth(e.decide(v, to))
		}
		return converted(v, numberType(named.name), to)
	}
	return v
}

func (e *Evaluator) structLiteral(node syntax.Node) value {
	e.spend(recordSteps, node)
	given := map[string]pointer{}
	for field := range node.Items().Children() {
		e.spend(fieldSteps, field)
		given[field.Name().Text()] = variable(e.copied(e.eval(field.Value()), field))
	}
	if own, isOwn := e.typeNamed(node.Type()).(*namespace); isOwn {
		return e.newRecord(own, given, node)
	}
	return &record{fields: given}
}

// newRecord completes a struct of the script's own with its defaults.
func (e *Evaluator) newRecord(of *namespace, fields map[string]pointer, at syntax.Node) *record {
	e.depth++
	e.spend(recordSteps+of.node.Body().Len()*fieldSteps, at)
	if fields == nil {
		fields = map[string]pointer{}
	}
	for field := range of.node.Body().Children() {
		if name := field.Name().Text(); field.Kind() == syntax.KindVarDecl && fields[name].into == nil {
			fields[name] = variable(e.within(of, func() value { return e.initializer(field) }))
		}
	}
	e.depth--
	return &record{of, fields}
}
