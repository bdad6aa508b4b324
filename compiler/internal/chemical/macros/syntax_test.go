package macros_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ex/compiler/internal/chemical"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/macrokit"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

func parse(text string) *syntax.Tree {
	return chemical.New(intern.NewTable(), nil, nil).NewParser()(source.NewFile("a.ch", text))
}

// namesIn returns the names that the macros of a tree hold, in source order.
func namesIn(tree *syntax.Tree) string {
	var names []string
	for name := range tree.Nodes(syntax.KindIdent) {
		for around := name; around.Exists(); around = around.Parent() {
			if around.Kind() == syntax.KindMacro {
				names = append(names, name.Text())
				break
			}
		}
	}
	return strings.Join(names, " ")
}

// inFile puts a macro where it can stand, before a declaration that shows whether its end was found.
func inFile(use string) string {
	if name := strings.TrimPrefix(use, "public "); !strings.HasPrefix(name, "#universal") &&
		!strings.HasPrefix(name, "#styled") && !strings.HasPrefix(name, "#json") {
		use = "func f() {\n" + use + "\n}"
	}
	return use + "\nvar last = 1\n"
}

// bodies pairs uses with the names in them.
var bodies = []struct{ use, names string }{
	{`#html { <p>It's "quoted" // no comment</p> }`, ""},
	{`#html { <a href="}" title='{x}' id={one, two.three}>{four(5)}</a> }`, "one two three four"},
	{`#html { <!-- } { <b> --> <br> <img src=a.png /> <!DOCTYPE html> }`, ""},
	{`#html { @if(a) { <i>{b}</i> } @else @if(c) { x } @else if (d) { y } @else { {e} } }`, "a b c d e"},
	{`#html { <p>me@if.org, @else and @iffy</p> }`, ""},
	{"#html { <ul>@{for(var i = 0; i < n; i++) { #html { <li>{i}'s</li> } }}</ul> }", "i i n i i"},
	{"#html { {`a ${b} }`} {Point { x : '}' }} }", "b Point x"},
	{`#html { <Card title="x" data-id="1" size={n}><Icon/></Card> }`, "Card title size n Icon Card"},
	{`#html { <script>if (a < b) { go("</p>"); }</script> }`, ""},
	{`#html { <script>var x = {data.json()}; f({default})</script> }`, "data json"},
	{`#html { 1 < 2 <3 @(a + b) }`, "a b"},
	{`#html { <pre>} f() { {a} x { @(b) <i>}</i> } @if(c) { { } } </pre> {d + 1} }`, "a b c d"},
	{`var s = #html { <b>{a}</b> }`, "a"},

	{`#css { color: {a}; margin: ${b} {c}; border: 1px solid {d}; }`, "a b c d"},
	{`#css { a:hover { top: 0 } &:not(.b) { top: {e} } :root{ --x: 1 } * { top: 0 } }`, "e"},
	{`#css { @media (min-width: 1px) { top: 0; } @keyframes k { 50% { top: {a} } } }`, "a"},
	{`#css { background: url(http://h/a.png); content: "}\""; /* } */ }`, ""},
	{"#css { src: url(//h/${a}.png) url('}'); // it's }\n}", "a"},
	{`#globalcss { .a\:b { top: ${a} } }`, "a"},

	{`#js { let a = "}", b = '\'}'; /* } */ f(${c}) }`, "c"},
	{"#js { // it's }\n if (x) { y = ${a.b} } }", "a b"},
	{"#js { t = `} ${ {a: `}`}.a } ${no}` }", ""},
	{`#js { r = /[}/]\/'/g; if (a) /}/.test(s); return /"/ }`, ""},
	{`#js { q = (a) / ${b} / c; n = i++ / ${d} / e; m = x.if / ${f} / 2 }`, "b d f"},
	{`#globaljs { for (i = 0; i<n; i++) { a = b<c } }`, ""},

	{"#md\n# It's { open\n${a} costs $5 #endmdx\n```js\n${no} #endmd\n```\n${b}\n#endmd", "a b"},
	{"#md\n````\n```\n${no}\n#endmd", ""},

	{`public #universal A(props) { return <p class={${b(page)}}>It's } {props.c}</p> }`, "A b page c"},
	{`#universal A(p : type, b?) { return <>{p?.c} {p["d"]} {props.no} {x.p.no}</> }`, "A type b c d"},
	{`#universal A(props : Shape) { const { b, c: no, d = 1, ...rest } = props; const { no } = props.e }`, "A Shape b c d e"},
	{`#universal A(props) { return <B c={<D e="}"/>} {...props} f-g="1" h>{x.map(i => <I/>)}</B> }`, "A B c D e h I B"},
	{"#universal A(props) { state n = a < b ? 1 : c<<d\n <B onClick={() => { n++ }} // it's\n /> }", "A B onClick"},
	{"#universal A(props) { return <a.B><{tag}>`${props.b}`</{tag}></a.B> }", "A b"},
	{"#universal A(props) { return <p>${b(page)} ${c + 1} ${this.d} ${x.type}</p> }", "A b page"},
	{`#universal A(props) { var s = style { top: ${b}; a:hover { src: url(//h) } }; x.style = { c: 1 } }`, "A b"},
	{`#universal A(props) { router "r" { route default #"a" { <B /> } route "/{id}" { <C/> } } }`, "A B C"},
	{"#universal A /* { */ (props) // {\n { }", "A"},

	{`#styled A("div") { top: ${b} }`, "A b"},
	{`#styled A.my-tag { top: 0 }`, "A"},
	{`#styled A(.div) { top: 0 }`, "A"},
	{`#styled A(B) { top: 0 }`, "A B"},
	{`#universal_test("it's }", isolate, group = "g") { <A b={c} /> <script>f({d})</script> }`, "A b c"},
	{`#json(shapes::Point)`, "shapes Point"},
}

func TestBodies(t *testing.T) {
	for _, body := range bodies {
		for _, text := range []string{inFile(body.use), strings.ReplaceAll(inFile(body.use), "\n", "\r\n")} {
			tree := parse(text)
			checkTree(t, tree)
			if got := namesIn(tree); got != body.names || len(tree.Diagnostics) > 0 {
				t.Errorf("%q\nhas the names %q, want %q; diagnostics: %v", body.use, got, body.names, tree.Diagnostics)
			}
			if root := tree.Root(); root.Len() != 2 || root.At(1).Text() != "var last = 1" {
				t.Errorf("%q\ndoes not end where it should", body.use)
			}
		}
	}
}

// faults pairs uses with their first diagnostic: its code and the text under its carets.
var faults = []struct {
	use, want string
	// recovers says that it is the only diagnostic.
	recovers bool
}{
	{`#html { <div><p></div> }`, "E2204 </div", true},
	{`#html { <div> }`, "E2204 <div", true},
	{`#html { @if(a) { <b> } }`, "E2204 <b", true},
	{`#html { </b> }`, "E2204 </b", true},
	{`#html { <b class="a" }`, "E2204 }", true},
	{`#html { <h>x</h1> }`, "W1201 </h1", true},
	{`#html { {a b {c} <D> } <p>{e}</p> }`, "E2202 b", true},
	{`#html { <!-- open }`, "E2201 <!--", false},
	{`#html`, "E2202 l", true},
	{`#css { content: "open }`, `E2201 "`, false},
	{"#js { `open }", "E2201 `", false},
	{`#js { ${ #html { {a /* open`, "E2201 {", false},
	{`#md open`, "E2201 #md", false},
	{`#universal A(props) { return <b></i> }`, "W1201 </i", true},
	{`#universal A(props) { return <b> }`, "E2201 <b", true},
	{`#universal A() { }`, "E2202 )", true},
	{`#universal (props) { }`, "E2202 (", true},
	{`#universal A(props)`, "E2202 )", true},
	{`#styled A { top: 0 }`, "E2202 {", true},
	{`#universal_test { }`, "E2202 {", true},
	{`var a = #universal A(props) { }`, "E2203 A", true},
}

func TestFaults(t *testing.T) {
	for _, fault := range faults {
		tree := parse(inFile(fault.use))
		checkTree(t, tree)
		var got []string
		for _, d := range tree.Diagnostics {
			got = append(got, fmt.Sprintf("%s %s", d.Code, d.Span.Text()))
		}
		if !slices.Contains(got, fault.want) || fault.recovers && len(got) > 1 {
			t.Errorf("%q\nhas the diagnostics %q, want %q", fault.use, got, fault.want)
		}
	}
}

// Each of these would take minutes, or overflow the stack, if a scanner looked back or called itself.
func TestLongAndDeepBodies(t *testing.T) {
	const n = 100_000
	repeat := strings.Repeat
	for _, use := range []string{
		"#html {" + repeat("<b>", n) + repeat("</b>", n) + "}",
		"#html {" + repeat("@if(a) {", n) + repeat("}", n) + "}",
		"#html {" + repeat("a@", n) + repeat("<script>{a}</script>", n) + "}",
		"#css {" + repeat("a {", n) + repeat("}", n) + "}",
		"#js {" + repeat("a = /[ ", n) + "\n" + repeat("`${", n) + repeat("}`", n) + "}",
		"#md " + repeat("# $ ` ", n) + " #endmd",
		"#universal A(props) {" + repeat("<A b={", n) + repeat("}/>", n) + "}",
		"#universal A(props) {" + repeat("const { a = ", n) + repeat("}", n) + "}",
	} {
		if tree := parse(inFile(use)); len(tree.Diagnostics) > 0 || tree.Root().Len() != 2 {
			t.Errorf("%.40q: %v", use, tree.Diagnostics)
		}
	}
}

// checkTree checks what holds for any input: tokens and comments cover all but white space, once, and
// each node of a macro lies within its parent.
func checkTree(t *testing.T, tree *syntax.Tree) {
	t.Helper()
	pieces := slices.Concat(tree.Tokens, tree.Comments)
	slices.SortStableFunc(pieces, func(a, b syntax.Token) int { return int(a.Start) - int(b.Start) })
	var end uint32
	for _, piece := range pieces {
		if piece.Start < end || strings.TrimSpace(tree.File.Text[end:piece.Start]) != "" {
			t.Fatalf("%q: bytes %d to %d are covered twice or not at all", tree.File.Text, end, piece.Start)
		}
		end = piece.End()
	}
	for _, kind := range []syntax.Kind{syntax.KindMacro, syntax.KindForeign} {
		for node := range tree.Nodes(kind) {
			for child := range node.Children() {
				if child.Kind() != syntax.KindBad && !node.Contains(child) {
					t.Fatalf("%q: %q lies outside %q", tree.File.Text, child.Text(), node.Text())
				}
			}
		}
	}
	for use := range tree.Nodes(syntax.KindMacro) {
		if tree.Tokens[macrokit.NameToken(use)].Kind != syntax.MacroName {
			t.Fatalf("%q: %q has no name", tree.File.Text, use.Text())
		}
	}
}

func BenchmarkIcon(b *testing.B) {
	file := source.NewFile("a.ch", strings.Repeat(`public #universal Dot(props) {
    return <svg width="24" height="24" viewBox="0 0 24 24" {...props}><path d="`+strings.Repeat("M1 2h3.5v-4z", 30)+`"/></svg>
}
`, 100))
	parser := chemical.New(intern.NewTable(), nil, nil).NewParser()
	b.SetBytes(int64(len(file.Text)))
	for b.Loop() {
		parser(file)
	}
}
