package check

import (
	"strconv"
	"strings"

	"ex/compiler/internal/repr"
	"ex/compiler/model"
)

// maxFormatted is the length at which a printed type is cut short.
const maxFormatted = 1000

// FormatType writes a type as Chemical does, with `?` for what is unknown.
func FormatType(t *model.Type) string {
	var out typeWriter
	out.write(t)
	return out.String()
}

type typeWriter struct{ strings.Builder }

func (w *typeWriter) write(t *model.Type) {
	if t == nil || w.Len() > maxFormatted {
		w.WriteString("?")
		return
	}
	switch t.Kind() {
	case model.PrimitiveType:
		w.WriteString(t.Symbol().Name)
	case model.NamedType, model.ParamType:
		w.named(t)
	case model.PointerType:
		w.indirect("*", t)
	case model.ReferenceType:
		w.indirect("&", t)
	case model.ArrayType:
		w.list("["+lengthText(t)+"]", "", "", t.Elem())
	case model.SliceType:
		w.list("[", "", "]", t.Elem())
	case model.FunctionType:
		closing := ") => "
		if t.IsVariadic() {
			closing = "...) => "
		}
		w.list("(", ", ", closing, allParams(t)...)
		w.write(t.Result())
	case model.TupleType:
		w.list("(", ", ", ")", t.Args()...)
	case model.DynamicType:
		w.list("dyn ", "", "", t.Elem())
	case model.IntersectionType:
		w.list("", " && ", "", t.Args()...)
	default:
		w.list("", " || ", "", t.Args()...)
	}
}

func (w *typeWriter) named(t *model.Type) {
	switch {
	case t.Kind() == model.ParamType:
		w.WriteString(t.Symbol().Name)
	case isWrapper(t, detailLiteral) && t.Underlying() == stringType:
		w.write(t.Underlying())
	case t.Symbol().Name == "":
		w.WriteString(t.Symbol().Kind.String() + " { … }")
	case t.Symbol().Is(model.Local):
		w.WriteString(t.Symbol().Name)
	default:
		w.WriteString(strings.Join(t.Symbol().Path(), "::"))
		if len(t.Args()) > 0 {
			w.list("<", ", ", ">", t.Args()...)
		}
	}
}

func (w *typeWriter) indirect(sign string, t *model.Type) {
	if t.IsMutable() {
		sign += "mut "
	}
	w.list(sign, "", "", t.Elem())
}

func (w *typeWriter) list(opening, separator, closing string, types ...*model.Type) {
	w.WriteString(opening)
	for i, t := range types {
		if i > 0 {
			w.WriteString(separator)
		}
		w.write(t)
	}
	w.WriteString(closing)
}

// lengthText returns what stands between an array's brackets.
func lengthText(array *model.Type) string {
	if length, known := array.Len(); known {
		return strconv.Itoa(length)
	}
	if written := repr.Of(array).Text; written != nil {
		return *written
	}
	return ""
}
