package soundness

import "fmt"

// use returns statements that evaluate an expression once, and throw unless its value is of a type in all its parts.
func (g *generator) use(expression string, t *typ) string {
	switch t.kind {
	case intKind, floatKind:
		return "print(same<Float>(" + expression + ").toFixed(1))"
	case stringKind, charKind:
		return "print(" + expression + ".toUpper())"
	case boolKind, anyKind:
		return "print(" + expression + ")"
	case structKind, schemaKind, classKind:
		return expression + ".show()"
	case boxKind, cellKind, sourceKind:
		return g.use(expression+".get()", t.parts[0])
	}
	name := g.name("used")
	return lines("let "+name+": "+t.text+" = "+expression, g.nested(func() string { return g.useParts(name, t) }))
}

// useParts is like use for a variable that holds other values.
func (g *generator) useParts(variable string, t *typ) string {
	part := g.name("part")
	usePart := func(t *typ) string { return block(g.use(part, t)) }
	switch t.kind {
	case optionalKind:
		if g.oneIn(2) {
			return fmt.Sprintf("if let %s = %s %s", part, variable, usePart(t.parts[0]))
		}
		return g.match(variable, "none => {}", part+" => "+usePart(t.parts[0]))
	case unionKind:
		first, second := t.parts[0], t.parts[1]
		if g.oneIn(2) {
			return fmt.Sprintf("if %s is %s %s else %s", variable, first.text, block(g.use(variable, first)), block(g.use(variable, second)))
		}
		return g.match(variable, part+": "+first.text+" => "+usePart(first), part+": "+second.text+" => "+usePart(second))
	case listKind:
		if g.oneIn(2) {
			return g.match(variable, "[] => {}", "["+part+", ..] => "+usePart(t.parts[0]))
		}
		return fmt.Sprintf("for %s in %s %s", part, variable, usePart(t.parts[0]))
	case setKind:
		return fmt.Sprintf("for %s in %s %s", part, variable, usePart(t.parts[0]))
	case mapKind:
		return fmt.Sprintf("for (_, %s) in %s %s", part, variable, usePart(t.parts[0]))
	case resultKind:
		return g.match(variable, "Ok("+part+") => "+usePart(t.parts[0]), "Err(error) => print(error.message.toUpper())")
	case futureKind:
		if g.canAwait {
			return g.use("(await "+variable+")", t.parts[0])
		}
		return "let _ = (async fun() " + g.closure(func() string { return block(g.use("(await "+variable+")", t.parts[0])) }) + ")()"
	case maybeKind:
		return g.match(variable, "Just("+part+") => "+usePart(t.parts[0]), "Nothing => {}")
	case tupleKind:
		return lines("let ("+part+", _) = "+variable, g.use(part, t.parts[0]), g.use(variable+".1", t.parts[1]))
	case functionKind:
		return g.use(variable+"("+g.value(t.parts[0])+")", t.parts[1])
	case enumKind:
		arms := []string{"Empty => {}"}
		for _, variant := range t.fields {
			arms = append(arms, variant.name+"("+part+") => "+usePart(variant.typ))
		}
		return g.match(variable, arms...)
	}
	var uses []string
	for _, f := range t.fields {
		uses = append(uses, g.use(variable+"."+f.name, f.typ))
	}
	if t.kind == contractKind {
		uses = append(uses, variable+".show()")
	}
	return lines(uses...)
}

// match returns a `match` with the given arms. An edit takes one away.
func (g *generator) match(subject string, arms ...string) string {
	if g.oneIn(8) {
		arms[0] = g.replaceable(arms[0], "")
	}
	return "match " + subject + " " + block(arms...)
}
