package soundness

import "slices"

// A function is a function or a method. The result of an async one is a future.
type function struct {
	name        string
	params      []field
	result      *typ
	changesSelf bool
}

func (g *generator) typeDeclaration() string {
	return pick(g, []func() string{
		g.structDeclaration, g.classDeclaration, g.classDeclaration, g.enumDeclaration, g.schemaDeclaration, g.contractDeclaration,
	})()
}

func (g *generator) fieldType() *typ {
	if g.oneIn(2) {
		return g.choice()
	}
	return g.plainType(1)
}

func (g *generator) structDeclaration() string {
	t := &typ{kind: structKind, text: g.name("Struct"), fields: g.fields(g.fieldType)}
	method := g.signature("method")
	method.changesSelf = method.result.kind != futureKind
	body := block(list(t.fields, field.String), g.showMethod(t), g.method(t, method))
	t.methods = []function{method}
	g.types = append(g.types, t)
	return "struct " + t.text + " " + body
}

// showMethod returns a method that uses each field.
func (g *generator) showMethod(t *typ) string {
	var uses []string
	for _, f := range t.fields {
		uses = append(uses, g.use("self."+f.name, f.typ))
	}
	return "fun show() " + block(uses...)
}

func (g *generator) method(owner *typ, f function) string {
	return g.nested(func() string {
		g.variables = append(g.variables, g.fieldsOf(place{"self", owner, f.changesSelf})...)
		return g.definition(f)
	})
}

func (g *generator) classDeclaration() string {
	own := g.fields(g.fieldType)
	own[0].isLet = g.oneIn(3)
	t := &typ{kind: classKind, text: g.name("Class"), fields: own, methods: []function{g.signature("method")}}
	header := "class " + t.text
	var steps []string
	base := g.declared(classKind)
	if base != nil {
		header += " extends " + base.text
		t.fields = slices.Concat(base.fields, own)
		t.methods = base.methods
		steps = append(steps, "super.init("+list(base.fields, func(f field) string { return f.name })+")")
	}
	var members []string
	for _, f := range own {
		declaration := f.String()
		if f.isLet {
			declaration = "let " + declaration
		}
		members = append(members, declaration)
		steps = slices.Insert(steps, 0, "self."+f.name+" = "+f.name)
	}
	members = append(members, "init("+list(t.fields, field.String)+") "+g.initBody(steps), g.showMethod(t), g.method(t, t.methods[0]))
	if base != nil {
		base.subtypes = append(base.subtypes, t)
	}
	g.types = append(g.types, t)
	return header + " " + block(members...)
}

// initBody returns a block that takes the steps, and only then uses `self`.
func (g *generator) initBody(steps []string) string {
	early := g.oneOf("self.show()", "same(self).show()", "apply(1, _ => { self.show(); 1 })", "if coin() { return }")
	index := g.random.IntN(len(steps))
	step := steps[index]
	steps[index] = g.replaceable(step, g.oneOf("", "if coin() { "+step+" }", lines(early, step), lines(early, step)))
	return block(lines(steps...), g.oneOf("", "self.show()"))
}

// declared returns one of the declared types of some kinds, or nil.
func (g *generator) declared(kinds ...kind) *typ {
	found := slices.DeleteFunc(slices.Clone(g.types), func(t *typ) bool { return !slices.Contains(kinds, t.kind) })
	if len(found) == 0 {
		return nil
	}
	return pick(g, found)
}

func (g *generator) enumDeclaration() string {
	t := &typ{kind: enumKind, text: g.name("Enum")}
	t.fields = []field{{name: g.name("Case"), typ: g.plainType(1)}, {name: g.name("Case"), typ: g.plainType(1)}}
	g.types = append(g.types, t)
	return "enum " + t.text + " { " + list(t.fields, func(f field) string { return f.name + "(" + f.typ.text + ")" }) + ", Empty }"
}

func (g *generator) schemaDeclaration() string {
	dataType := func() *typ {
		part := scalar(pick(g, []kind{intKind, stringKind, boolKind}))
		return pick(g, []*typ{part, compose(optionalKind, part), compose(listKind, part), compose(mapKind, part)})
	}
	t := &typ{kind: schemaKind, text: g.name("Schema"), fields: g.fields(dataType)}
	body := block(list(t.fields, field.String), g.showMethod(t))
	g.types = append(g.types, t)
	return "schema " + t.text + " " + body
}

// contractDeclaration returns a contract that an earlier type conforms to, with a field that may be wider than there.
func (g *generator) contractDeclaration() string {
	conforming := g.declared(structKind, classKind, schemaKind)
	if conforming == nil {
		return g.structDeclaration()
	}
	shown := pick(g, conforming.fields)
	if g.oneIn(2) {
		shown.typ = compose(optionalKind, shown.typ)
	}
	t := &typ{kind: contractKind, text: g.name("Contract"), fields: []field{shown}, subtypes: []*typ{conforming}}
	g.types = append(g.types, t)
	return "contract " + t.text + " " + block(shown.String(), "fun show()")
}

func (g *generator) global() string {
	t := g.fieldType()
	variable := place{g.name("global"), t, true}
	declaration := "let mut " + variable.text + ": " + t.text + " = " + g.value(t)
	g.variables = append(g.variables, variable)
	return declaration
}

func (g *generator) signature(prefix string) function {
	f := function{name: g.name(prefix), result: g.anyType(1)}
	for range g.random.IntN(3) {
		f.params = append(f.params, field{name: g.name("param"), typ: g.plainType(1)})
	}
	if wrapper := pick(g, []kind{resultKind, futureKind, anyKind, anyKind}); wrapper != anyKind {
		f.result = compose(wrapper, g.plainType(1))
	}
	return f
}

func (g *generator) functionDeclaration() string {
	f := g.signature("function")
	declaration := g.definition(f)
	g.functions = append(g.functions, f)
	return declaration
}

// definition returns a function or a method with its body.
func (g *generator) definition(f function) string {
	params := list(f.params, field.String)
	if f.changesSelf {
		params = "mut self, " + params
	}
	keyword, result := "fun ", f.result
	if result.kind == futureKind {
		keyword, result = "async fun ", result.parts[0]
	}
	return keyword + f.name + "(" + params + ") -> " + result.text + " " + g.nested(func() string {
		g.canAwait = f.result.kind == futureKind
		g.depth = 1
		for _, param := range f.params {
			g.variables = append(g.variables, place{param.name, param.typ, false})
		}
		return block(g.repeat(2, g.statement), "return "+g.value(result))
	})
}
