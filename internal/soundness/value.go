package soundness

import (
	"fmt"
	"slices"
)

// maxDepth is the nesting from which only the simplest expressions and statements are written.
const maxDepth = 4

// value returns an expression for a place that expects a type.
func (g *generator) value(t *typ) string {
	written := g.nested(func() string {
		known := g.placesOf(func(p place) bool { return p.typ.text == t.text })
		switch {
		case len(known) > 0 && g.oneIn(2):
			return pick(g, known).text
		case g.depth >= maxDepth || g.oneIn(2):
			return g.literal(t)
		}
		return g.computed(t)
	})
	if !g.oneIn(12) {
		return written
	}
	return g.editable(written, func() string { return g.exactly(g.similar(t)) })
}

// exactly returns an expression whose type is t wherever it stands.
func (g *generator) exactly(t *typ) string { return "same<" + t.text + ">(" + g.value(t) + ")" }

// computed returns an expression whose form does not depend on its type.
func (g *generator) computed(t *typ) string {
	isPlain := !t.holds(resultKind, futureKind)
	switch g.random.IntN(11) {
	case 0:
		return fmt.Sprintf("(if coin() { %s } else { %s })", g.parenthesized(t), g.parenthesized(t))
	case 1:
		return fmt.Sprintf("either<%s>(%s, %s)", t.text, g.value(t), g.value(t))
	case 2:
		from := g.plainType(1)
		return fmt.Sprintf("apply<%s, %s>(%s, %s)", from.text, t.text, g.value(from), g.lambda(from, t))
	case 3:
		return g.exactly(compose(pick(g, []kind{boxKind, cellKind, sourceKind}), t)) + ".get()"
	case 4:
		if isPlain {
			return "(" + g.exactly(compose(pick(g, []kind{optionalKind, resultKind}), t)) + " or " + g.exactly(t) + ")"
		}
	case 5:
		if isPlain && g.canAwait {
			return "(await " + g.exactly(compose(futureKind, t)) + ")"
		}
	case 6:
		if isPlain {
			return fmt.Sprintf("(try { %s? } catch { %s })", g.exactly(compose(resultKind, t)), g.parenthesized(t))
		}
	case 7:
		// The type argument is inferred.
		return "either(" + g.exactly(t) + ", " + g.exactly(t) + ")"
	}
	return g.exactly(g.narrower(t))
}

// parenthesized returns a value that can stand where a brace would start a block.
func (g *generator) parenthesized(t *typ) string { return "(" + g.value(t) + ")" }

// literal returns an expression that builds a value from its parts.
func (g *generator) literal(t *typ) string {
	part := func() string { return g.value(t.parts[0]) }
	switch t.kind {
	case intKind:
		return g.oneOf("0", "7", "-2", "largest(1, 2)", `"ab".length`)
	case floatKind:
		return g.oneOf("1.5", "2", "0.0")
	case boolKind:
		return g.oneOf("true", "false", "coin()")
	case stringKind:
		return g.oneOf(`""`, `"a"`, `"😀b"`, `largest("a", "b")`)
	case charKind:
		return g.oneOf("'a'", "'😀'")
	case optionalKind:
		if g.oneIn(2) {
			return "none"
		}
		return g.exactly(t.parts[0])
	case unionKind:
		return g.exactly(pick(g, t.parts))
	case listKind, setKind:
		return "[" + part() + "]"
	case mapKind:
		return `["key": ` + part() + "]"
	case resultKind:
		if g.oneIn(3) {
			return `Err("failed")`
		}
		return "Ok(" + g.exactly(t.parts[0]) + ")"
	case futureKind:
		return "async.ready<" + t.parts[0].text + ">(" + part() + ")"
	case boxKind, cellKind:
		return t.text + "(" + part() + ")"
	case maybeKind:
		return "Maybe.Just(" + g.exactly(t.parts[0]) + ")"
	case tupleKind:
		return "(" + part() + ", " + g.value(t.parts[1]) + ")"
	case functionKind:
		return g.lambda(t.parts[0], t.parts[1])
	case recordKind:
		return g.fieldValues(t)
	case structKind, schemaKind:
		return t.text + " " + g.fieldValues(t)
	case classKind:
		return t.text + "(" + list(t.fields, func(f field) string { return g.value(f.typ) }) + ")"
	case enumKind:
		variant := pick(g, t.fields)
		return t.text + "." + variant.name + "(" + g.value(variant.typ) + ")"
	}
	return g.exactly(g.narrower(t))
}

func (g *generator) fieldValues(t *typ) string {
	return "{ " + list(t.fields, func(f field) string { return f.name + ": " + g.value(f.typ) }) + " }"
}

func (g *generator) lambda(from, to *typ) string {
	return g.closure(func() string {
		param := place{g.name("param"), from, false}
		g.variables = append(g.variables, param)
		return fmt.Sprintf("fun(%s: %s) -> %s %s", param.text, from.text, to.text, block(g.use(param.text, from), "return "+g.value(to)))
	})
}

// closure runs write as the body of a function literal, which may outlive a `mut self` and so does not use `self`.
func (g *generator) closure(write func() string) string {
	return g.nested(func() string {
		g.canAwait = false
		g.variables = slices.DeleteFunc(slices.Clone(g.variables), place.isOfSelf)
		return write()
	})
}

// call returns a call of a function or, after a receiver with its dot, of a method.
func (g *generator) call(receiver string, f function) string {
	if g.oneIn(3) {
		params := slices.Clone(f.params)
		slices.Reverse(params)
		return receiver + f.name + "(" + list(params, func(p field) string { return p.name + ": " + g.value(p.typ) }) + ")"
	}
	return receiver + f.name + "(" + list(f.params, func(p field) string { return g.value(p.typ) }) + ")"
}
