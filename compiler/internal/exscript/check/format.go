package check

import (
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
)

// maxFormatted is the length in bytes past which the rest of a type is left out.
const maxFormatted = 600

// Format writes a type as the language does. What is unknown is `_`.
func Format(t *model.Type) string {
	var f formatter
	f.write(t)
	return f.String()
}

type formatter struct{ strings.Builder }

func (f *formatter) write(t *model.Type) {
	switch {
	case f.Len() > maxFormatted:
		f.WriteString("…")
	case t == nil || isVariable(t):
		f.WriteString("_")
	case t.Kind() == model.PrimitiveType:
		f.WriteString(t.Symbol().Name)
	case isLiteral(t):
		f.WriteString(literalText(t))
	case t.Kind() == model.TupleType:
		f.list("(", t.Args(), ", ", ")")
	case t.Kind() == model.UnionType:
		f.each(t.Args(), " | ", f.operand)
	case t.Kind() == model.OptionalType:
		f.operand(t.Elem())
		f.WriteString("?")
	case t.Kind() == model.ResultType:
		f.operand(t.Elem())
		f.WriteString("!")
		if !isBuiltIn(t.Failure(), "Error") {
			f.operand(t.Failure())
		}
	case t.Kind() == model.FunctionType:
		f.function(t)
	case isRecord(t):
		f.record(t)
	default:
		f.WriteString(t.Symbol().Name)
		if len(t.Args()) > 0 {
			f.list("<", t.Args(), ", ", ">")
		}
	}
}

func isBuiltIn(t *model.Type, name string) bool {
	return t.Kind() == model.NamedType && t.Symbol().Name == name && t.Symbol().File.Module.Origin == module.Embedded
}

// operand writes a type that an operator applies to.
func (f *formatter) operand(t *model.Type) {
	if t.Kind() == model.UnionType || t.Kind() == model.FunctionType || t.Kind() == model.ResultType {
		f.list("(", []*model.Type{t}, "", ")")
	} else {
		f.write(t)
	}
}

func (f *formatter) list(open string, types []*model.Type, separator, closer string) {
	f.WriteString(open)
	f.each(types, separator, f.write)
	f.WriteString(closer)
}

func (f *formatter) each(types []*model.Type, separator string, write func(*model.Type)) {
	for index, t := range types {
		if index > 0 {
			f.WriteString(separator)
		}
		full := f.Len() > maxFormatted
		write(t)
		if full {
			return
		}
	}
}

func (f *formatter) function(t *model.Type) {
	if t.IsVariadic() {
		last := len(t.Params()) - 1
		f.list("fun(", t.Params()[:last], ", ", "")
		if last > 0 {
			f.WriteString(", ")
		}
		f.list("...", t.Params()[last:], "", ")")
	} else {
		f.list("fun(", t.Params(), ", ", ")")
	}
	if t.Result().Kind() != model.PrimitiveType || t.Result().Symbol().Name != "Void" {
		f.WriteString(" -> ")
		f.write(t.Result())
	}
}

func (f *formatter) record(t *model.Type) {
	f.WriteString("{")
	for index, field := range infoOf(t.Symbol()).fields {
		if index > 0 {
			f.WriteString(",")
		}
		full := f.Len() > maxFormatted
		f.WriteString(" " + field.Name + ": ")
		f.write(infoOf(t.Symbol()).universe.within(t, field.Type))
		if full {
			break
		}
	}
	f.WriteString(" }")
}

// show writes a type for a message.
func (c *checker) show(t *model.Type) string { return "`" + Format(c.resolve(t)) + "`" }
