package soundness

import (
	"fmt"
	"slices"
	"strings"
)

func (p place) isOfSelf() bool { return strings.HasPrefix(p.text, "self.") }

// fieldsOf returns the fields of a struct or a class as places.
func (g *generator) fieldsOf(holder place) []place {
	if holder.typ.kind != structKind && holder.typ.kind != classKind {
		return nil
	}
	var fields []place
	for _, f := range holder.typ.fields {
		isMutable := !f.isLet && (holder.isMutable || holder.typ.kind == classKind)
		fields = append(fields, place{holder.text + "." + f.name, f.typ, isMutable})
	}
	return fields
}

// placesOf returns the variables in scope and the paths of fields from them that pass a test.
func (g *generator) placesOf(test func(place) bool) []place {
	places := slices.Clone(g.variables)
	for index := 0; index < len(places); index++ {
		places = append(places, g.fieldsOf(places[index])...)
	}
	return slices.DeleteFunc(places, func(p place) bool { return !test(p) })
}

// statement returns a statement, or a few that belong together.
func (g *generator) statement() string {
	writers := []func() string{g.variable, g.assignment, g.usePlace, g.methodCall}
	if g.depth < maxDepth-1 {
		writers = append(writers, g.variable, g.control, g.control, g.narrowing, g.narrowing, g.narrowing, g.lastingNarrowing,
			g.lateVariable, g.widerView, g.typeTest, g.validation, g.defaultParameter, g.genericFunction)
	}
	return pick(g, writers)()
}

func (g *generator) block() string {
	return g.nested(func() string { return block(g.repeat(1+g.random.IntN(2), g.statement)) })
}

func (g *generator) variable() string {
	t := g.anyType(2)
	_, declaration := g.declare(t, g.value(t))
	return declaration
}

// declare returns a new variable and its declaration. One that holds a result is not mutable, so that none is dropped.
func (g *generator) declare(t *typ, value string) (place, string) {
	variable := place{g.name("local"), t, t.kind != resultKind}
	g.variables = append(g.variables, variable)
	keyword := "let "
	if variable.isMutable {
		keyword = "let mut "
	}
	return variable, keyword + variable.text + ": " + t.text + " = " + value
}

func (g *generator) assignment() string {
	targets := g.placesOf(func(p place) bool { return p.isMutable })
	if len(targets) == 0 {
		return g.variable()
	}
	target := pick(g, targets)
	switch t := target.typ; t.kind {
	case listKind:
		return target.text + ".push(" + g.value(t.parts[0]) + ")"
	case mapKind:
		return target.text + `["other"] = ` + g.value(t.parts[0])
	case boxKind, cellKind:
		return target.text + ".set(" + g.value(t.parts[0]) + ")"
	case structKind:
		return fmt.Sprintf("%s = { ...%s, %s: %s }", target.text, target.text, t.fields[0].name, g.value(t.fields[0].typ))
	}
	return target.text + " = " + g.value(target.typ)
}

func (g *generator) usePlace() string {
	if len(g.variables) == 0 {
		return g.variable()
	}
	used := pick(g, g.variables)
	return g.use(used.text, used.typ)
}

func (g *generator) methodCall() string {
	owner := g.declared(structKind, classKind)
	if owner == nil {
		return g.variable()
	}
	_, declaration := g.declare(owner, g.value(owner))
	receiver := pick(g, g.placesOf(func(p place) bool { return p.typ == owner && p.isMutable }))
	method := owner.methods[0]
	return lines(declaration, g.use(g.call(receiver.text+".", method), method.result))
}

func (g *generator) control() string {
	switch g.random.IntN(8) {
	case 0:
		return "if coin() " + g.block() + " else " + g.block()
	case 1:
		return "for _ in 0..2 " + g.block()
	case 2:
		return "while coin() " + block("if coin() "+g.block()+" else { "+g.oneOf("break", "continue")+" }")
	case 3:
		return "with " + g.name("_handle") + " = Handle() " + g.block()
	case 4:
		name := g.name("closure")
		return lines("let "+name+" = fun() -> Void "+g.closure(g.block), name+"()")
	case 5:
		name := g.name("inner")
		return lines("fun "+name+"() "+g.closure(g.block), name+"()")
	}
	attempt := g.nested(func() string {
		t := g.plainType(1)
		return block(g.statement(), g.use("("+g.exactly(compose(resultKind, t))+"?)", t))
	})
	return "try " + attempt + " catch " + g.block()
}

// lateVariable declares a variable that gets its value on each of two paths. An edit leaves one without.
func (g *generator) lateVariable() string {
	t := g.simpleType()
	name := g.name("late")
	first, second := name+" = "+g.value(t), name+" = "+g.value(t)
	edited := func() string {
		again := name + " = " + g.literal(t)
		return g.oneOf("", "while false { "+again+" }", "let _ = () => { "+again+" }", "let _ = false && { "+again+"; true }")
	}
	return lines("let mut "+name+": "+t.text, "if coin() "+block(g.editable(first, edited))+" else "+block(second), g.use(name, t))
}

// widerView looks at a value through a wider type. An edit stores through that what the value's own type does not allow.
func (g *generator) widerView() string {
	wide := g.declared(contractKind)
	if wide == nil || g.oneIn(2) {
		part := g.choice()
		wide = pick(g, []*typ{compose(listKind, part), compose(boxKind, part), compose(cellKind, part), record([]field{{name: "item", typ: part}})})
	}
	narrow := g.narrower(wide)
	if wide.kind == recordKind && g.oneIn(2) {
		narrow = compose(pick(g, []kind{boxKind, cellKind}), g.narrower(wide.fields[0].typ))
	}
	original, view := g.name("narrow"), g.name("view")
	declaration := "let " + original + ": " + narrow.text + " = " + g.value(narrow)
	store := func() string {
		switch wide.kind {
		case listKind:
			return view + ".push(" + g.value(wide.parts[0]) + ")"
		case boxKind, cellKind:
			return view + ".set(" + g.value(wide.parts[0]) + ")"
		}
		name, value := wide.fields[0].name, g.value(wide.fields[0].typ)
		return g.oneOf(view+"."+name+" = "+value, view+" = { ..."+view+", "+name+": "+value+" }")
	}
	recovered := func() string {
		return lines(store(), "if "+view+" is "+narrow.text+" "+block(g.use(view, narrow)))
	}
	return lines(declaration, "let mut "+view+": "+wide.text+" = "+original, g.editable("", store), g.editable("", recovered),
		g.use(original, narrow), g.use(view, wide))
}

// typeTest tests a value of type Any for a declared type. An edit tests for any type, on a value that only looks like one.
func (g *generator) typeTest() string {
	test := func(declared, held, tested *typ) string {
		name := g.name("tested")
		return lines("let "+name+": "+declared.text+" = "+g.exactly(held), "if "+name+" is "+tested.text+" "+block(g.use(name, tested)))
	}
	edited := func() string {
		tested := g.anyType(1)
		held := g.similar(tested)
		return test(pick(g, []*typ{scalar(anyKind), compose(unionKind, tested, held)}), held, tested)
	}
	tested := g.declared(structKind, schemaKind, classKind, enumKind)
	if tested == nil || g.oneIn(3) {
		tested = scalar(stringKind)
	}
	return g.editable(test(scalar(anyKind), g.plainType(1), tested), edited)
}

// defaultParameter calls a local function without its last argument. An edit hides that parameter, and lets `map` fill it.
func (g *generator) defaultParameter() string {
	t := g.simpleType()
	name := g.name("defaulted")
	declaration := g.closure(func() string {
		return "fun " + name + "(count: Int, extra: " + t.text + " = " + g.value(t) + ") -> Int " + block(g.use("extra", t), "count")
	})
	return lines(declaration, g.replaceable("print("+name+"(1))", "print([1].map(same<fun(Int) -> Int>("+name+")))"))
}

// genericFunction calls a local function with two types. An edit moves its variable out, where both calls share it.
func (g *generator) genericFunction() string {
	name, list := g.name("generic"), g.name("seen")
	variable := "let mut " + list + " = []"
	declaration := func(statements ...string) string {
		return "fun " + name + "<T>(value: T) -> T " + block(lines(statements...), list+".push(value)", list+"[0]")
	}
	first, second := g.simpleType(), g.simpleType()
	return lines(g.replaceable(declaration(variable), lines(variable, declaration())),
		g.use(name+"("+g.exactly(first)+")", first), g.use(name+"("+g.exactly(second)+")", second))
}

// validation has a schema check a value that has its fields, one of which may be of another type.
func (g *generator) validation() string {
	schema := g.declared(schemaKind)
	if schema == nil {
		return g.variable()
	}
	data := record(schema.fields)
	if g.oneIn(2) {
		data = g.similar(data)
	}
	return g.use(schema.text+".validate("+g.exactly(data)+")", compose(resultKind, schema))
}
