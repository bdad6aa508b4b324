package emit

import (
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// conditionOf returns what follows the `where` of a field, if it has one.
func conditionOf(field *model.Symbol) syntax.Node { return field.Node().Type().Bounds().At(0) }

func conditionText(field *model.Symbol) code.Expr {
	return code.Quote(strings.Join(strings.Fields(conditionOf(field).Text()), " "))
}

func conditionName(field *model.Symbol) string { return "$where_" + field.Name }

func (e *emitter) conditionTest(field *model.Symbol) code.Expr {
	return e.global(field.Parent).Dot(conditionName(field))
}

// validator adds a schema's `validate` and `parse`, and what they need:
//
//	static $read($value, $path) {
//	  const $fields = $fieldsOf($value, $path);
//	  return new Signup($readField($fields, "email", $path, $readString, Signup.$where_email, "email.contains(\"@\")"));
//	}
func (e *emitter) validator(schema *model.Symbol) {
	for _, field := range forms.OwnMembers(schema) {
		if field.Kind == model.Field && conditionOf(field).Exists() {
			e.staticMethod(conditionName(field), func() (string, code.Expr) {
				defer delete(e.locals, field)
				return e.declare(field), e.value(conditionOf(field))
			})
		}
	}
	read := e.reference(schema).Dot("$read")
	e.staticMethod("$read", func() (string, code.Expr) {
		r := &readers{emitter: e, named: map[*model.Symbol]code.Expr{}}
		defer func() { e.block.Append(r.declarations) }()
		return "$value, $path", r.fields(schema)
	})
	e.staticMethod("validate", func() (string, code.Expr) {
		return "$value", e.helper("$validate", code.Effect, read, code.Atom("$value"))
	})
	e.staticMethod("parse", func() (string, code.Expr) {
		return "$json", e.helper("$parse", code.Effect, read, code.Atom("$json"))
	})
}

// readers makes the functions that check data from outside against a type, and turn it into a value of that type.
type readers struct {
	*emitter
	// named has a function for each declared type, which makes its reader from those of its type arguments.
	// So a type can mention itself.
	named        map[*model.Symbol]code.Expr
	declarations code.Block
	// host is the extern whose value is read, if it is not a schema that reads.
	host *model.Symbol
}

func (r *readers) all(types []*model.Type) []code.Expr {
	list := make([]code.Expr, len(types))
	for index, t := range types {
		list[index] = r.reader(t)
	}
	return list
}

func (r *readers) reader(t *model.Type) code.Expr {
	switch t.Kind() {
	case model.OptionalType:
		return r.helper("$readOptional", code.Pure, r.reader(t.Elem()))
	case model.UnionType:
		what := code.Quote(r.language.FormatType(t))
		return r.helper("$readEither", code.Pure, append([]code.Expr{what}, r.all(t.Args())...)...)
	case model.LiteralType:
		return r.helper("$readLiteral", code.Pure, literalOf(t))
	case model.TupleType:
		return r.helper("$readTuple", code.Pure, r.all(t.Args())...)
	case model.FunctionType:
		return r.arrow(1, func(function []code.Expr) code.Expr { return r.adaptInward(function[0], t, r.host) })
	case model.ParamType:
		if name, ok := r.locals[t.Symbol()]; ok {
			return code.Atom(name)
		}
	case model.NamedType:
		return r.namedReader(t)
	}
	if forms.Of(t) == forms.None {
		return r.support("$readNone")
	}
	if r.host != nil {
		return r.support("$adopt")
	}
	return r.support("$readAny")
}

func (r *readers) namedReader(t *model.Type) code.Expr {
	symbol := t.Symbol()
	switch {
	case forms.IsBuiltInType(symbol) && len(t.Args()) > 0:
		return r.helper("$read"+symbol.Name, code.Pure, r.all(t.Args())...)
	case forms.IsBuiltInType(symbol):
		return r.support("$read" + symbol.Name)
	case symbol.Kind == model.Schema:
		return r.global(symbol).Dot("$read")
	case symbol.Kind == model.Class:
		return r.support("$readObject")
	}
	if !r.named[symbol].Exists() {
		r.declareReader(symbol)
	}
	return r.named[symbol].Call(code.Pure, r.all(t.Args())...)
}

func (r *readers) declareReader(symbol *model.Symbol) {
	name := r.newName("read" + symbol.Name)
	r.named[symbol] = code.Atom(name)
	params := make([]string, len(symbol.TypeParams()))
	for index, param := range symbol.TypeParams() {
		if _, ok := r.locals[param]; !ok {
			r.locals[param] = r.newName("read" + param.Name)
		}
		params[index] = r.locals[param]
	}
	read := r.inFunction(&function{}, func() {
		value := code.Atom("$value")
		path := code.Atom("$path")
		switch symbol.Kind {
		case model.TypeAlias:
			r.block.Return("", r.reader(symbol.Type).Call(code.Pure, value, path))
		case model.Enum:
			r.block.Return("", r.helper("$readEnum", code.Pure, r.global(symbol), r.payloads(symbol), value, path))
		default:
			r.block.Return("", r.fields(symbol))
		}
	})
	var body code.Block
	body.Return("", code.ArrowOf("$value, $path", read))
	r.declarations.Add("function " + name + "(" + strings.Join(params, ", ") + ") " + body.Braced())
}

func (r *readers) payloads(enum *model.Symbol) code.Expr {
	var properties []code.Expr
	for _, symbol := range forms.OwnMembers(enum) {
		if symbol.Kind == model.Case && len(symbol.Params()) > 0 {
			properties = append(properties, code.Property(r.property(symbol), code.Array(r.all(symbol.Type.Params())...)))
		}
	}
	return code.Object(properties...)
}

// fields reads a schema, a struct or a record from $value.
func (r *readers) fields(owner *model.Symbol) code.Expr {
	data := code.Atom("$fields")
	path := code.Atom("$path")
	r.block.Add("const $fields = " + r.helper("$fieldsOf", code.Pure, code.Atom("$value"), path).Text + ";")
	given := map[string]code.Expr{}
	fields := r.outlineOf(owner).fields
	for _, field := range fields {
		args := []code.Expr{data, code.Quote(field.Name), path, r.reader(field.Type)}
		for _, declared := range slices.Backward(r.redeclared(field)) {
			if conditionOf(declared).Exists() {
				args[3] = r.helper("$readWhere", code.Pure, args[3], r.conditionTest(declared), conditionText(declared))
			}
		}
		value := r.helper("$readField", code.Effect, args...)
		if hasDefault(field) {
			value = code.Conditional(data.Dot("has").Call(code.Pure, code.Quote(field.Name)), value, r.omitted(field))
		}
		given[field.Name] = value
	}
	if owner.Name == "" {
		return r.properties(fields, given)
	}
	return r.construct(owner, given)
}

// redeclared returns a field, and those of the base schemas that it replaces.
func (r *readers) redeclared(field *model.Symbol) []*model.Symbol {
	all := []*model.Symbol{field}
	for _, replaced := range field.Overrides() {
		if replaced.Parent.Kind == model.Schema {
			all = append(all, r.redeclared(replaced)...)
		}
	}
	return all
}
