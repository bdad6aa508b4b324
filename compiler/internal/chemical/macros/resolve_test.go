package macros_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/extest"
	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

const libraries = `
-- libs/web/chemical.mod --
module web
source "web.ch"
-- libs/web/web.ch --
public struct HtmlPage {
    func append_html(&mut self, text : *char) {}
    func append_html_char(&mut self, c : char) {}
    func append_css(&mut self, text : *char) {}
}
public #universal Icon(props : name, size?) { return <i class={props.name}/> }
#universal Hidden(props) { return <i/> }
-- libs/codec/chemical.mod --
module codec
source "codec.ch"
-- libs/codec/codec.ch --
public namespace std {
    public interface Serializer<V, E> { func serialize(&self, encoder : &E) : V }
    public interface Deserializer<T> { func deserialize(&self) : T }
}
public struct JsonValue {}
public struct JsonEncoder {}
public struct JsonDecoder {}
public struct TypeDecoder<T> {}
`

func load(t testing.TB, imports, text string) *compiler.TransformerContext {
	return extest.Load(t, "-- chemical.mod --\nmodule app\nsource \"a.ch\"\n"+imports+"\n-- a.ch --\n"+text+libraries)
}

// analyze returns the file of a program that must have no diagnostic.
func analyze(t *testing.T, imports, text string) (*model.Program, *model.File) {
	t.Helper()
	ctx := load(t, imports, text)
	program := ctx.Analyze()
	if found := ctx.Diagnostics(); len(found) > 0 {
		t.Fatal(found)
	}
	return program, program.FilesOf(program.Modules[len(program.Modules)-1])[0]
}

func describe(program *model.Program, uses []model.Reference) string {
	var lines []string
	for _, use := range uses {
		lines = append(lines, fmt.Sprintf("%s %s", use.Role, program.QualifiedName(use.Symbol)))
	}
	return strings.Join(lines, ", ")
}

func expect(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

func TestComponents(t *testing.T) {
	program, file := analyze(t, "import web", `
/** A line that stands out. */
@deprecated
public #universal Banner(props : title) {
    return <Box pad={props.tone} other="1"><Icon name={props.tone}/>{props.title}</Box>
}
#universal Box(props) { return <div style={props.pad}>{props.children}</div> }
#styled Wide(Box) { width: ${width(page)}; }
func width(page : &mut HtmlPage) : int { return 1 }`)

	expect(t, "references", describe(program, slices.Collect(file.References())),
		"definition Banner, definition Banner::title, call Box, write Box::pad, definition Banner::tone, call Icon, "+
			"write Icon::name, read Banner::tone, read Banner::title, read Box, "+
			"definition Box, definition Box::pad, definition Box::children, "+
			"definition Wide, call Box, call width, read Wide::page, "+
			"definition width, definition width::page, type HtmlPage")
	banner := file.Symbols[0]
	if banner.Kind != model.Component || !banner.IsPublic() || !banner.Is(model.Deprecated) || len(program.Members(banner)) != 2 {
		t.Errorf("Banner is %+v, with the members %v", banner, program.Members(banner))
	}
	expect(t, "signature", banner.Signature().String(), "@deprecated public #universal Banner(props : title)")
	expect(t, "doc", banner.Doc().Text, "A line that stands out.")
}

func TestPropsOfAStruct(t *testing.T) {
	program, file := analyze(t, "import web", `
func show(page : &mut HtmlPage) { #html { <Card count={1} class="a"/> } }
#universal Card(props : Shape) { const { count } = props; return <b>{props.count}{props.children}</b> }
struct Shape { var count : int }`)
	expect(t, "references", describe(program, slices.Collect(file.References())),
		"definition show, definition show::page, type HtmlPage, call Card, write Shape::count, "+
			"definition Card, type Shape, read Shape::count, read Shape::count, definition Shape, definition Shape::count")
}

func TestComponentThroughAnAlias(t *testing.T) {
	_, file := analyze(t, "import { Icon as Glyph, HtmlPage } from web", `#universal A(props) { return <Glyph name="a"></Glyph> }`)
	for use := range file.References() {
		if use.Node().Text() != use.Symbol.Name {
			t.Errorf("%s is bound to %s", use.Node().Text(), use.Symbol.Name)
		}
	}
}

func TestImpliedUses(t *testing.T) {
	program, file := analyze(t, "import web", `
func style(page : &mut HtmlPage) : *char { return #css { top: 0; } }
#universal A(props) { return <b>{props.text}</b> }`)
	expect(t, "of a library's page", describe(program, file.ImplicitReferences()),
		"read style::page, call HtmlPage::append_css, read A::text, type HtmlPage, call HtmlPage::append_html, definition A::page")

	program, file = analyze(t, "", `
struct Sink { func append_css(&self) {} func set_css_hash(&self) {} func other(&self) {} }
func style(page : &Sink) { #css { top: 0; } }`)
	expect(t, "of the user's page", describe(program, file.ImplicitReferences()),
		"read style::page, call Sink::append_css, call Sink::set_css_hash")
}

func TestFormsOfEitherVersion(t *testing.T) {
	program, file := analyze(t, "import web", `
const price = 1
const count = 2
#universal A(props) { state count = 0
    return <p>${price} ${count} ${price(other)}</p> }
func f(page : &mut HtmlPage) { #html { <script>send({price}, {other})</script> } }`)
	if uses := program.References(file.Symbols[0]); len(uses) != 3 {
		t.Errorf("price has the references %s, want its definition and two reads", describe(program, uses))
	}
	if uses := program.References(file.Symbols[1]); len(uses) != 1 {
		t.Errorf("a variable of JavaScript is taken for the constant: %s", describe(program, uses))
	}
}

func TestJSON(t *testing.T) {
	program, file := analyze(t, "import codec", `
namespace shapes { struct Point { var x : int; var y : int } }
#json(shapes::Point)
func save(p : &shapes::Point, e : &JsonEncoder) : JsonValue { return p.serialize(e) }
func read(d : &TypeDecoder<shapes::Point>) : int { return d.deserialize().x }`)
	var impls []string
	for _, symbol := range file.Symbols {
		if symbol.Kind == model.Impl {
			impls = append(impls, symbol.Name)
		}
	}
	expect(t, "impls", strings.Join(impls, "; "),
		"std::Serializer<JsonValue, JsonEncoder> for shapes::Point; std::Deserializer<shapes::Point> for TypeDecoder<shapes::Point>")
	if implied := describe(program, file.ImplicitReferences()); !strings.Contains(implied, "read shapes::Point::x, read shapes::Point::y") {
		t.Errorf("the fields are not among the implied uses: %s", implied)
	}
}

func TestUniversalTest(t *testing.T) {
	_, file := analyze(t, "import web", `#universal_test("it shows") { <Icon name="a"/> <script>if (a) { b() }</script> }`)
	if test := file.Symbols[0]; test.Kind != model.Test || test.Name != "it shows" || !test.Is(model.EntryPoint) {
		t.Errorf("the test is %+v", test)
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		`func f() { #js { go() } }`:                                                   "E2205 #js",
		`#json(HtmlPage)`:                                                             "E2205 #json",
		`#universal A(props) { return <Icno></Icno> }`:                                "E2206 Icno did you mean `Icon`?",
		`#universal A(props) { return <Hidden/> }`:                                    "E2206 Hidden",
		`#universal A(props) { return <HtmlPage/> }`:                                  "E2206 HtmlPage",
		`#styled A(Missing) { }`:                                                      "E2206 Missing",
		`#universal A(props) { return <Icon size={<Icon name="a"/>}/> }`:              "E2207 Icon",
		`#universal A(props) { return <Icon {...props}/> }`:                           "",
		`func f(page : *char) : *char { return #html { @{var a = 1} @{var a = 2} } }`: "",
		`func f() : *char { return #md Text #endmd }`:                                 "",
	} {
		ctx := load(t, "import web", text)
		ctx.Analyze()
		var got []string
		for _, d := range ctx.Diagnostics() {
			got = append(got, string(d.Code), d.Span.Text())
			if len(d.Fixes) > 0 && strings.HasPrefix(d.Fixes[0], "did you mean") {
				got = append(got, d.Fixes[0])
			}
		}
		expect(t, text, strings.Join(got, " "), want)
	}
}

func TestEmbeddedCodeIsChecked(t *testing.T) {
	for _, use := range []string{
		"#html { <b id={x}/> }", "#html { @if(x) { } }", "#html { @{var x = 1} {x} }", "#css { top: {x} }", "#js { ${x} }", "#md ${x} #endmd",
	} {
		ctx := load(t, "import web", "func f(page : &mut HtmlPage) {\n"+use+"\n}")
		ctx.Analyze()
		if found := ctx.Diagnostics(); len(found) != 1 || found[0].Span.Text() != "x" {
			t.Errorf("%s has the diagnostics %v, want one for x", use, found)
		}
	}
}

// flags is a user's macro with every hook of analysis: `#flags(Name, a, b)` declares a namespace with two strings.
type flags struct {
	macro.Call
	positions chan macro.Position
}

func (f flags) Parse(parser macro.Parser, position macro.Position) {
	f.positions <- position
	f.Call.Parse(parser, position)
}

func (flags) Declare(scope macro.Scope, use syntax.Node) {
	owner := scope.Declare(model.Namespace, use.Tree.Node(macro.Nodes(use)[0]), nil)
	for _, id := range macro.Nodes(use)[1:] {
		scope.SetType(scope.Declare(model.Constant, use.Tree.Node(id), owner), macro.Checker.StringType)
	}
}

func (flags) Resolve(checker macro.Checker, _ syntax.Node) *model.Type { return checker.StringType() }

func TestOwnMacroReplacesABuiltInOne(t *testing.T) {
	own := flags{macro.Call("css"), make(chan macro.Position, 4)}
	transformer := &compiler.Transformer{Name: "own", Macros: []macro.Macro{own}, Run: func(ctx *compiler.TransformerContext) error {
		ctx.Analyze()
		return nil
	}}
	result := extest.Run(t, transformer, `-- chemical.mod --
module app
source "a.ch"
-- a.ch --
func f() : *char {
    #css
    var wrong : int = Colors::green
    return #css
}
#css(Colors, red, green)
struct S { #css(Inner) }`)
	if found := result.Diagnostics; len(found) != 1 || found[0].Span.Text() != "Colors::green" {
		t.Errorf("got %v, want only that a string is no int", found)
	}
	for _, want := range []macro.Position{macro.Statement, macro.Value, macro.TopLevel, macro.Member} {
		if got := <-own.positions; got != want {
			t.Errorf("got position %d, want %d", got, want)
		}
	}
}
