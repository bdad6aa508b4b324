package soundness

import (
	"slices"
	"strings"
)

type kind uint8

const (
	intKind kind = iota
	floatKind
	boolKind
	stringKind
	charKind
	anyKind
	// Each of these has one part.
	optionalKind
	listKind
	setKind
	mapKind
	resultKind
	futureKind
	boxKind
	cellKind
	maybeKind
	sourceKind
	// These have two: a function's are its parameter and its result.
	tupleKind
	unionKind
	functionKind
	// These have fields, or cases.
	recordKind
	structKind
	schemaKind
	classKind
	contractKind
	enumKind
)

// A typ is a type of the program. Two are the same if their texts are.
type typ struct {
	kind  kind
	text  string
	parts []*typ
	// fields include the inherited ones. Those of an enum are its cases, each with its payload.
	fields  []field
	methods []function
	// subtypes are the classes that extend a class, and the types that conform to a contract.
	subtypes []*typ
}

type field struct {
	name  string
	typ   *typ
	isLet bool
}

func (f field) String() string { return f.name + ": " + f.typ.text }

func scalar(k kind) *typ {
	return &typ{kind: k, text: [...]string{"Int", "Float", "Bool", "String", "Char", "Any"}[k]}
}

// compose returns a type that has parts.
func compose(k kind, parts ...*typ) *typ {
	if k == optionalKind && (parts[0].kind == optionalKind || parts[0].kind == anyKind) {
		return parts[0]
	}
	text := map[kind]string{
		optionalKind: "Option<$>", listKind: "[$]", setKind: "Set<$>", mapKind: "[String: $]", resultKind: "Result<$, Error>",
		futureKind: "Future<$>", boxKind: "Box<$>", cellKind: "Cell<$>", maybeKind: "Maybe<$>", sourceKind: "Source<$>",
		tupleKind: "($, $)", unionKind: "($ | $)", functionKind: "(fun($) -> $)",
	}[k]
	if k == optionalKind && !strings.ContainsAny(parts[0].text, "<([{") {
		text = "$?"
	}
	for _, part := range parts {
		text = strings.Replace(text, "$", part.text, 1)
	}
	return &typ{kind: k, text: text, parts: parts}
}

func record(fields []field) *typ {
	return &typ{kind: recordKind, text: "{ " + list(fields, field.String) + " }", fields: fields}
}

// holds reports whether a type is of one of some kinds, or has such a part.
func (t *typ) holds(kinds ...kind) bool {
	return slices.Contains(kinds, t.kind) || slices.ContainsFunc(t.parts, func(part *typ) bool { return part.holds(kinds...) })
}

// anyType returns a type whose parts nest at most so deeply.
func (g *generator) anyType(depth int) *typ {
	if depth == 0 || g.oneIn(4) {
		return g.simpleType()
	}
	switch k := pick(g, []kind{
		optionalKind, optionalKind, unionKind, unionKind, listKind, setKind, mapKind, resultKind, futureKind,
		boxKind, cellKind, maybeKind, sourceKind, tupleKind, functionKind, recordKind, anyKind,
	}); k {
	case anyKind:
		return scalar(anyKind)
	case unionKind:
		return g.union()
	case setKind:
		return compose(setKind, scalar(pick(g, []kind{intKind, stringKind})))
	case recordKind:
		return record(g.fields(func() *typ { return g.anyType(depth - 1) }))
	case tupleKind, functionKind:
		return compose(k, g.anyType(depth-1), g.anyType(depth-1))
	case optionalKind, resultKind, futureKind:
		return compose(k, g.plainType(depth-1))
	default:
		return compose(k, g.anyType(depth-1))
	}
}

// plainType returns a type that is no result or future, and holds none.
func (g *generator) plainType(depth int) *typ {
	for {
		t := g.anyType(depth)
		if !t.holds(resultKind, futureKind) {
			return t
		}
	}
}

func (g *generator) simpleType() *typ {
	if len(g.types) > 0 && g.oneIn(2) {
		return pick(g, g.types)
	}
	return scalar(pick(g, []kind{intKind, floatKind, boolKind, stringKind, stringKind, charKind}))
}

// union returns a union whose members a test can tell apart.
func (g *generator) union() *typ {
	members := []*typ{scalar(intKind), scalar(stringKind), scalar(boolKind), compose(listKind, scalar(stringKind))}
	for _, t := range g.types {
		isOfNewKind := !slices.ContainsFunc(members, func(member *typ) bool { return member.kind == t.kind })
		if isOfNewKind && t.kind != contractKind {
			members = append(members, t)
		}
	}
	order := g.random.Perm(len(members))
	return compose(unionKind, members[order[0]], members[order[1]])
}

// choice returns a type that a test can narrow to its first part.
func (g *generator) choice() *typ {
	if g.oneIn(3) {
		return g.union()
	}
	return compose(optionalKind, g.simpleType())
}

func (g *generator) fields(typeOf func() *typ) []field {
	fields := make([]field, 1+g.random.IntN(2))
	for index := range fields {
		fields[index] = field{name: g.name("field"), typ: typeOf()}
	}
	return fields
}

// narrower returns a type whose values are all values of t, as they stand. That may be t.
func (g *generator) narrower(t *typ) *typ {
	// A subclass, or any type at all, can hold a t in turn. So deep in an expression it has to be something simpler.
	switch isDeep := g.depth > maxDepth; {
	case isDeep && t.kind == anyKind:
		return scalar(stringKind)
	case isDeep && t.kind == classKind:
		return t
	}
	switch t.kind {
	case floatKind:
		return scalar(intKind)
	case anyKind:
		return g.plainType(1)
	case optionalKind, unionKind:
		return g.narrower(pick(g, t.parts))
	case listKind, mapKind, futureKind, resultKind, boxKind, maybeKind:
		return compose(t.kind, g.narrower(t.parts[0]))
	case sourceKind:
		return compose(pick(g, []kind{boxKind, cellKind}), g.narrower(t.parts[0]))
	case tupleKind:
		return compose(tupleKind, g.narrower(t.parts[0]), g.narrower(t.parts[1]))
	case functionKind:
		return compose(functionKind, t.parts[0], g.narrower(t.parts[1]))
	case recordKind:
		fields := []field{{name: g.name("hidden"), typ: g.simpleType()}}
		for _, f := range t.fields {
			fields = append(fields, field{name: f.name, typ: g.narrower(f.typ)})
		}
		return record(fields)
	}
	if len(t.subtypes) > 0 {
		return pick(g, t.subtypes)
	}
	return t
}

// similar returns a type that differs from t in one place, as the type in a mistake would.
func (g *generator) similar(t *typ) *typ {
	switch {
	case t.kind == recordKind:
		fields := slices.Clone(t.fields)
		changed := &fields[g.random.IntN(len(fields))]
		changed.typ = g.similar(changed.typ)
		return record(fields)
	case len(t.parts) > 0 && t.kind != unionKind && !g.oneIn(5):
		parts := slices.Clone(t.parts)
		index := g.random.IntN(len(parts))
		parts[index] = g.similar(parts[index])
		return compose(t.kind, parts...)
	}
	return pick(g, []*typ{compose(optionalKind, t), g.narrower(t), g.simpleType()})
}
