package emit

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/js/internal/code"
	"ex/transformers/js/internal/forms"
)

// items translates the values of a list of items in order, from the one at an index. A spread gives its whole collection.
func (e *emitter) items(list syntax.Node, first int) []code.Expr {
	return e.inOrder(list.Len()-first, func(index int) code.Expr {
		item := list.At(first + index)
		value := forms.ValueOf(item)
		if forms.IsSpread(item) && e.formOf(value).Is(forms.List|forms.Set) && !e.facts.MayHoldOwned(e.file, value) {
			return e.borrowed(value, list)
		}
		return e.value(value)
	})
}

func (e *emitter) collection(node syntax.Node) code.Expr {
	t := e.typeOf(node)
	if forms.Of(t) == forms.Map {
		return e.mapLiteral(node)
	}
	if forms.Of(t) == forms.Set {
		return e.keyed("Set", t, e.elementsFrom(node, 0))
	}
	return code.Array(e.elementsFrom(node, 0)...)
}

// elementsFrom translates the items of a list's or a set's literal, from the one at an index.
func (e *emitter) elementsFrom(literal syntax.Node, first int) []code.Expr {
	values := e.items(literal.Items(), first)
	for index, value := range values {
		if item := literal.Items().At(first + index); forms.IsSpread(item) {
			values[index] = code.Spread(e.elements(value, e.typeOf(item.Operand()), forms.Arg(e.typeOf(literal), 0)))
		}
	}
	return values
}

// elements returns something that JavaScript can go through for the elements of a collection, each as a type.
func (e *emitter) elements(collection code.Expr, t, wanted *model.Type) code.Expr {
	switch forms.Of(t) {
	case forms.Range:
		return e.helper("$Range_toList", code.Pure, collection)
	case forms.Map:
		return e.helper("$Map_entries", code.Pure, collection)
	}
	if change := e.conversion(forms.Arg(t, 0), wanted); change != nil {
		return code.Atom("Array.from").Call(code.Pure, collection, e.arrow(1, func(args []code.Expr) code.Expr { return change(args[0]) }))
	}
	return collection
}

// keyed makes a Set or a Map.
func (e *emitter) keyed(class string, t *model.Type, items []code.Expr) code.Expr {
	switch {
	case len(items) == 0:
		return code.Atom("new " + class).Call(code.Pure)
	case hasPlainKeys(t):
		return code.Atom("new "+class).Call(code.Pure, code.Array(items...))
	}
	return e.helper("$new"+class, code.Pure, code.Array(items...))
}

func (e *emitter) mapLiteral(node syntax.Node) code.Expr {
	list := node.Items()
	values := e.inOrder(2*list.Len(), func(index int) code.Expr {
		switch entry := list.At(index / 2); {
		case entry.Kind() == syntax.KindBinary:
			return e.value(entry.At(index % 2))
		case index%2 == 1:
			return e.value(forms.ValueOf(entry))
		default:
			return code.Quote(entry.Name().Text())
		}
	})
	entries := make([]code.Expr, list.Len())
	for index := range entries {
		entries[index] = code.Array(values[2*index], values[2*index+1])
		if forms.IsSpread(list.At(index)) {
			entries[index] = code.Spread(values[2*index+1])
		}
	}
	return e.keyed("Map", e.typeOf(node), entries)
}

func (e *emitter) tuple(node syntax.Node) code.Expr {
	if !node.Items().Exists() {
		return e.support("$unit")
	}
	values := e.items(node.Items(), 0)
	for index, value := range values {
		values[index] = code.Property(position(index), value)
	}
	return code.Object(values...)
}

func (e *emitter) structLiteral(node syntax.Node) code.Expr {
	t := e.typeOf(node).Underlying()
	switch forms.Of(t) {
	case forms.Map:
		return e.mapLiteral(node)
	case forms.Set:
		return e.keyed("Set", t, nil)
	case forms.Void:
		return code.Undefined()
	}
	items := slices.Collect(node.Items().Children())
	values := e.items(node.Items(), 0)
	if forms.Of(t).Is(forms.Shape) {
		return e.record(t.Symbol(), items, values)
	}
	fields := e.outlineOf(t.Symbol()).fields
	symbol := e.meaning(node.Type())
	isCase := symbol != nil && symbol.Kind == model.Case
	if isCase {
		fields = symbol.Params()
	}
	// The constructor takes the fields in its own order, so values that would be evaluated out of turn are evaluated now.
	isInOrder := len(items) <= len(fields)
	for index, item := range items {
		isInOrder = isInOrder && !forms.IsSpread(item) && fields[index].Word == item.Name().Word() && len(t.Symbol().Bases()) == 0
	}
	if !isInOrder && slices.ContainsFunc(values, hasEffect) {
		e.keepAll(values)
	}
	given := map[string]code.Expr{}
	for index, item := range items {
		switch {
		case !forms.IsSpread(item):
			given[item.Name().Text()] = values[index]
		case isCase:
			e.spreadCase(given, values[index], symbol)
		default:
			e.spreadFields(given, values[index], t, fields)
		}
	}
	switch {
	case isCase:
		return e.global(symbol).Call(code.Pure, valuesOf(fields, given)...)
	case forms.Of(t).May(forms.Class|forms.Error) && e.outlineOf(t.Symbol()).init != nil:
		return e.helper("$instanceWith", code.Effect, e.global(t.Symbol()), e.properties(fields, given))
	}
	return marked(node, e.construct(t.Symbol(), given))
}

func hasEffect(value code.Expr) bool { return value.Purity == code.Effect }

func valuesOf(fields []*model.Symbol, given map[string]code.Expr) []code.Expr {
	values := make([]code.Expr, len(fields))
	for index, field := range fields {
		values[index] = cmp.Or(given[field.Name], code.Undefined())
	}
	return values
}

func (e *emitter) properties(fields []*model.Symbol, given map[string]code.Expr) code.Expr {
	values := valuesOf(fields, given)
	for index, field := range fields {
		values[index] = code.Property(e.property(field), values[index])
	}
	return code.Object(values...)
}

func (e *emitter) spreadFields(given map[string]code.Expr, original code.Expr, t *model.Type, fields []*model.Symbol) {
	original = e.repeatable(original, "original")
	for _, field := range fields {
		given[field.Name] = original.Dot(e.property(field))
		if forms.Of(t) != forms.Struct && forms.Of(field.Type).May(forms.Changeable) {
			given[field.Name] = e.helper("$share", code.Effect, given[field.Name])
		}
	}
}

// spreadCase copies the payload of an enum's value, which has to be of the case that is being made.
func (e *emitter) spreadCase(given map[string]code.Expr, original code.Expr, symbol *model.Symbol) {
	original = e.keep(e.helper("$sameCase", code.Pure, original, code.Quote(e.property(symbol))), "original")
	for index, field := range symbol.Params() {
		given[field.Name] = original.Dot(position(index))
	}
}

// record makes a plain object for a record or a contract.
func (e *emitter) record(shape *model.Symbol, items []syntax.Node, values []code.Expr) code.Expr {
	var properties []code.Expr
	given := map[string]bool{}
	var copied code.Expr
	first := 0
	for index, item := range items {
		if !forms.IsSpread(item) {
			given[item.Name().Text()] = true
			properties = append(properties, code.Property(propertyName(item.Name().Text()), values[index]))
			continue
		}
		// The original can be of any type that has the members, and its copy needs that type's methods.
		for _, replaced := range values[first:index] {
			e.discard(replaced)
		}
		first = index
		copied = values[index]
		properties = nil
	}
	if copied.Exists() {
		return e.helper("$updated", code.Pure, copied, code.Object(properties...))
	}
	for _, field := range e.outlineOf(shape).fields {
		if !given[field.Name] && hasDefault(field) {
			properties = append(properties, code.Property(e.property(field), e.global(field.Parent).Dot(defaultName(field)).Call(code.Effect)))
		}
	}
	return code.Object(properties...)
}

// defaultName is that of the static method that gives the default of a contract's field.
func defaultName(field *model.Symbol) string { return "$default_" + field.Name }

// construct makes a struct, a schema or an instance from values for some of its fields.
func (e *emitter) construct(owner *model.Symbol, given map[string]code.Expr) code.Expr {
	purity := code.Pure
	fields := e.outlineOf(owner).constructorFields
	args := make([]code.Expr, len(fields))
	for index, field := range fields {
		args[index] = given[field.Name]
		if !args[index].Exists() {
			args[index] = e.omitted(field)
			if hasDefault(field) {
				purity = code.Effect
			}
		}
	}
	if owner.Kind != model.Struct {
		purity = code.Effect
	}
	return code.Atom("new "+e.global(owner).Text).Call(purity, withoutTrailingNone(args)...)
}

func withoutTrailingNone(args []code.Expr) []code.Expr {
	for len(args) > 0 && args[len(args)-1] == code.Undefined() {
		args = args[:len(args)-1]
	}
	return args
}
