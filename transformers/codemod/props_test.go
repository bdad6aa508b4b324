package codemod_test

import "testing"

func TestRenamesOfProps(t *testing.T) {
	const box = "#universal Box(props) { return <b id={props.«pad»gap»}/> }\n"
	gap := rename("Box::pad=gap")
	runAll(t, []scenario{
		{name: "reads and attributes", words: gap, archive: web(`#universal Box(p : «pad»gap», tone?) {
    var pad = p.«pad»gap» + p?.«pad»gap» + p["«pad»gap»"] + p.tone.pad // p
    return <b pad="p" id={` + "`${p.«pad»gap»}`" + `} {...p.tone}>p {p.children}</b>
}
#universal Other(props) { return <Box «pad»gap»={props.pad}><i {...props}/></Box> }
#universal Plain(props) { return <br/> }
func f(page : &HtmlPage) { #html { <Box «pad»gap»="1"></Box><Other pad="2" gap="3"/><Plain pad="4"/> } }
#universal_test("box") { <Box «pad»gap»/> }`)},
		{name: "patterns", words: gap, archive: web(`#universal Box(props) {
    const { «pad»gap: pad», tone = f(1) } = props
    { let { tone, /* c */ «pad»gap: pad» = 2 } = props }
    { var { «pad»gap»: wide } = props }
    { var { «pad: gap»gap» } = props }
    return <b id={pad}/>
}`)},
		{name: "field in a pattern", words: rename("Shape::count=total"),
			archive: web("struct Shape { var «count»total» : int }\n#universal Card(props : Shape) { const { «count»total: count» } = props }")},
		{name: "handler", words: rename("Box::onOpen=onShow"), archive: web("#universal Box(props) { props.«onOpen»onShow»() }")},
		{name: "another platform", words: gap, archive: manifest + "source \"win\" if windows\n-- win/w.ch --\n" +
			"#universal W(props) { return <Box «pad»gap»/> }\n-- src/main.ch --\nstruct HtmlPage {}\n" + box},
	})
}

func TestRefusalsOfProps(t *testing.T) {
	const box = "#universal Box(props) { return <b id={props.pad}/> }\n"
	within := func(code string) string { return "#universal Box(props) { var a = props.pad\n" + code + " }" }
	var scenarios []scenario
	for _, c := range []struct{ name, to, code, says string }{
		{"spread", "gap", within("return <b {...props}/>"), "passes every prop on"},
		{"argument", "gap", within("f(props)"), "as a whole"},
		{"copy", "gap", within("const p = props"), "as a whole"},
		{"shadow", "gap", within("list.map((props) => props.pad)"), "as a whole"},
		{"arguments", "gap", within("arguments[0].pad"), "computed"},
		{"index", "gap", within("props[a]"), "computed"},
		{"reflection", "gap", within(`props.hasOwnProperty("pad")`), "as a whole"},
		{"rest", "gap", within("const { b, ...rest } = props"), "as a whole"},
		{"quoted key", "gap", within(`const { "pad": b } = props`), "as a whole"},
		{"nested pattern", "gap", within("const { pad: { b } } = props"), "as a whole"},
		{"comma in a default", "gap", within("const { b = f(1, pad) } = props"), "as a whole"},
		{"fallback", "gap", within("useErrorBoundary((p) => p.pad)"), "fallback"},
		{"other prop", "gap", within("props.gap"), "E8211"},
		{"spread at a tag", "gap", box + "#universal A(props) { return <Box {...props}/> }", "without naming them"},
		{"wrapper", "gap", box + "#styled Wide(Box) { top: 0; }", "without naming them"},
		{"value in a script", "gap", box + "#universal A(props) { const T = Box }", "without a tag"},
		{"value in Chemical", "gap", box + "func f() { var g = Box }", "without a tag"},
		{"through a child", "gap", box + "#universal A(props) { props.children.map((c) => c.p.props.pad) }", "may be the component"},
		{"attribute", "gap", box + "func f(page : &HtmlPage) { #html { <Box gap=\"1\"/> } }", "E8211"},
		{"to children", "children", "\n" + box, "between the component's tags"},
		{"to a class", "className", "\n" + box, "other classes"},
		{"to a handler", "onPad", "\n" + box, "event handler"},
	} {
		scenarios = append(scenarios, scenario{
			name: c.name, words: rename("Box::pad=" + c.to), archive: web(c.code), refused: true, says: []string{"main.ch:3:", c.says},
		})
	}
	runAll(t, append(scenarios,
		scenario{name: "children", words: rename("Box::children=content"), refused: true, says: []string{"between the component's tags"},
			archive: web("#universal Box(props) { return <b>{props.children}</b> }")},
		scenario{name: "field that is spread", words: rename("Shape::count=total"), refused: true, says: []string{"main.ch:3:", "passes every prop on"},
			archive: web("struct Shape { var count : int }\n#universal Card(props : Shape) { return <b {...props}/> }")},
		scenario{name: "spread on another platform", words: rename("Box::pad=gap"), refused: true, says: []string{"w.ch:1:"},
			archive: manifest + "source \"win\" if windows\n-- win/w.ch --\n#universal W(props) { return <Box {...props}/> }\n" +
				"-- src/main.ch --\nstruct HtmlPage {}\n" + box},
	))
}
