package soundness

import (
	"fmt"
	"strings"
)

// narrowing tests a place that other code can assign, and reads it as the narrower type. Each edit lets something
// come between the two that gives the place another value.
func (g *generator) narrowing() string {
	declaration := ""
	isChoice := func(p place) bool { return p.isMutable && (p.typ.kind == optionalKind || p.typ.kind == unionKind) }
	if len(g.placesOf(isChoice)) == 0 || g.oneIn(3) {
		t := g.choice()
		_, declaration = g.declare(t, g.value(t))
	}
	p := pick(g, g.placesOf(isChoice))
	narrow := p.typ.parts[0]
	fill := p.text + " = same<" + p.typ.text + ">(" + g.exactly(narrow) + ")"
	read := g.name("read")
	original := g.guard(p, lines("let "+read+": "+narrow.text+" = "+p.text, g.use(read, narrow)))
	for range 3 {
		original = g.editable(original, func() string { return g.disturbedNarrowing(p) })
	}
	return lines(declaration, fill, original)
}

// guard returns code that runs some other code if a place has the first part of its type.
func (g *generator) guard(p place, code string) string {
	test := p.text + " is " + p.typ.parts[0].text
	if p.typ.kind == optionalKind {
		test = p.text + " != none"
	}
	switch g.random.IntN(4) {
	case 0:
		return "if not (" + test + ") {} else " + block(code)
	case 1:
		return "for _ in 0..1 " + block("if not ("+test+") { break }", code)
	}
	return "if " + test + " " + block(code)
}

// disturbedNarrowing returns a narrowing within which the place gets a value of the other part of its type.
func (g *generator) disturbedNarrowing(p place) string {
	narrow := p.typ.parts[0]
	clear := p.text + " = none"
	if p.typ.kind == unionKind {
		clear = p.text + " = " + g.closure(func() string { return g.exactly(p.typ.parts[1]) })
	}
	setup, disturbance := g.disturbance(clear)
	if dot := strings.LastIndex(p.text, "."); dot >= 0 && g.oneIn(3) {
		alias := g.name("alias")
		setup = "let mut " + alias + " = " + p.text[:dot]
		disturbance = alias + clear[dot:]
	}
	// The read has no call in it, which alone would end the narrowing in a loop.
	kept := g.name("kept")
	setup = lines(setup, "let mut "+kept+": ["+narrow.text+"] = []")
	read := kept + " = " + kept + " + [" + p.text + "]"
	code := g.oneOf(
		lines(disturbance, read),
		lines(disturbance, read),
		"for _ in 0..2 "+block(read, disturbance),
		lines("if true "+block(disturbance), read),
		lines("let later = () => "+block(read), disturbance, "later()"),
		"try "+block(disturbance, `raise "stop"`)+" catch "+block(read),
		"match 1 "+block("1 if "+block(disturbance, "false")+" => {}", "_ => "+block(read)),
		"if "+block(disturbance, "false")+" || true "+block(read),
	)
	if narrow.kind == structKind && g.oneIn(3) {
		changed := narrow.fields[0]
		code = p.text + "." + changed.name + " = " + block(disturbance, g.exactly(changed.typ))
	}
	return lines(setup, g.guard(p, code), g.use(kept, compose(listKind, narrow)))
}

// disturbance returns a statement that runs an assignment, more or less openly, and what has to come before it.
func (g *generator) disturbance(assignment string) (setup, statement string) {
	name := g.name("trigger")
	armed := func(value string) string { return lines("let "+name+" = "+value, "arm(() => { "+assignment+" })") }
	choices := [][2]string{
		{"", assignment},
		{"", "apply(1, _ => { " + assignment + "; 1 })"},
		{"let " + name + " = () => { " + assignment + " }", name + "()"},
		{"fun " + name + "() { " + assignment + " }", name + "()"},
		{armed("0"), "fire()"},
		{armed("Handle()"), "with _open = " + name + " {}"},
		{armed("Noisy {}"), `let _ = "{` + name + `}"`},
		{armed("Noisy {}"), "let _ = " + name + " < " + name},
		{armed("Noisy {}"), "print(" + name + ")"},
		{armed("[Noisy {}, Noisy {}]"), "let _ = " + name + g.oneOf(".join()", ".sorted()")},
		{armed("failure()"), g.oneOf("let _ = "+name+".message", "let _text: String = "+name, "let _ = "+name+` + ""`)},
		{armed("{ count: 1 }"), "let _made: Defaulted = " + g.oneOf(name, "{ count: 1 }", "Defaulted(1)")},
		{armed("Checked(1)"), "let _made: Checked = " + g.oneOf("{ count: 1 }", "Checked(1)", "{ ..."+name+", count: 2 }")},
	}
	if g.canAwait {
		choices = append(choices, [2]string{"let " + name + " = (async fun() { await async.ready(1); " + assignment + " })()", "await " + name})
	}
	chosen := pick(g, choices)
	return chosen[0], chosen[1]
}

// lastingNarrowing reads a variable that no other code can reach, after any statements. It has to stay narrowed.
func (g *generator) lastingNarrowing() string {
	t := g.choice()
	p := place{g.name("private"), t, g.oneIn(2)}
	keyword := "let"
	if p.isMutable {
		keyword = "let mut"
	}
	declaration := fmt.Sprintf("%s %s: %s = %s", keyword, p.text, t.text, g.value(t))
	return lines(declaration, g.guard(p, g.nested(func() string { return lines(g.statement(), g.use(p.text, t.parts[0])) })))
}
