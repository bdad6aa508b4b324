package lsp

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
)

// shop is an application with a module of its own, a library, tests and code for another platform.
const shop = `
-- chemical.mod --
application shop
source "src"
source "win" if windows
source "tests" if test
import "./store"
import tools
-- src/main.ch --
func main() : int {
    var box = Box { weight : 2 }
    box.weight = twice(box.weight)
    comptime if(def.windows) {
        beep(weigh(&box))
    }
    return weigh(&box) + box.price()
}
-- win/beep.ch --
/** Makes a noise. */
func beep(times : int) {
    var box = Box { weight : times }
    weigh(&box)
}
-- tests/box.ch --
struct Fake { }
impl Priced for Fake { func price(&self) : int { return 0 } }
-- store/chemical.mod --
module store
source "src"
-- store/src/box.ch --
public interface Priced {
    func price(&self) : int
}
public struct Box {
    var weight : int
}
impl Priced for Box {
    func price(&self) : int { return weight }
}
/**
 * Tells how heavy a box is.
 * @param box what to lift
 */
public func weigh(box : &Box) : int { return box.weight }
-- libs/tools/chemical.mod --
module tools
source "tools.ch"
-- libs/tools/tools.ch --
public func twice(x : int) : int { return x * 2 }
`

func (e *editor) definition(at protocol.TextDocumentPositionParams) string {
	found, _ := must(e.Definition(e.t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at})).(protocol.LocationSlice)
	return e.describe(found...)
}

func (e *editor) references(at protocol.TextDocumentPositionParams) string {
	return e.describe(must(e.References(e.t.Context(), &protocol.ReferenceParams{TextDocumentPositionParams: at}))...)
}

func TestDefinition(t *testing.T) {
	e := newEditor(t, shop)
	for _, test := range []struct{ file, at, want string }{
		{"src/main.ch", "‸box.weight =", "src/main.ch:2 box"},
		{"src/main.ch", "box.weight‸ =", "store/src/box.ch:5 weight"},
		{"src/main.ch", "tw‸ice", "libs/tools/tools.ch:1 twice"},
		{"src/main.ch", "‸beep", "win/beep.ch:2 beep"},
		{"win/beep.ch", "‸weigh(", "store/src/box.ch:14 weigh"},
		{"tests/box.ch", "‸Priced", "store/src/box.ch:1 Priced"},
		{"chemical.mod", "./‸store", "store/chemical.mod:1 "},
		{"src/main.ch", "ret‸urn", ""},
	} {
		e.expect(e.definition(e.at(test.file, test.at)), test.want)
	}
}

func TestDefinitionFollowsUnsavedText(t *testing.T) {
	e := newEditor(t, shop)
	e.set("src/new.ch", "\nfunc fresh() { }")
	e.expect(e.definition(e.set("src/main.ch", "func main() { ‸fresh() }")), "src/new.ch:2 fresh")
}

func TestDefinitionInAMacro(t *testing.T) {
	e := newEditor(t, `
-- chemical.mod --
module site
source "main.ch"
-- main.ch --
struct HtmlPage { }
#universal Banner(props) { return <h1>{props.title}</h1> }
func home(page : &mut HtmlPage, name : *char) {
    #html { <Banner title={name} /> }
}
`)
	e.expect(e.definition(e.at("main.ch", "<‸Banner")), "main.ch:2 Banner")
	e.expect(e.definition(e.at("main.ch", "{‸name}")), "main.ch:3 name")
}

func TestDefinitionInTheBuiltInLibrary(t *testing.T) {
	cache := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, cache)
	}
	e := newEditor(t, "-- main.xan --\nfun main() { print(1) }\n")
	params := &protocol.DefinitionParams{TextDocumentPositionParams: e.at("main.xan", "‸print")}
	found := must(e.Definition(t.Context(), params)).(protocol.LocationSlice)
	copied := e.nameOf(found[0].URI)
	e.expect(e.mapper(copied).Span(found[0].Range).Text(), "print")
	if got := e.references(e.at(copied, "fun ‸print(")); !strings.Contains(got, "main.xan:1 print") {
		t.Errorf("from the copy, the references are %s", got)
	}
}

func TestDeclarationsOfEveryPlatform(t *testing.T) {
	e := newEditor(t, `
-- chemical.mod --
module demo
source "main.ch"
-- main.ch --
if(def.windows) { func nap() { } }
else { func nap() { } }
func main() { nap() }
`)
	at := e.at("main.ch", "{ ‸nap() }")
	e.expect(e.definition(at), "main.ch:2 nap")
	all := must(e.Declaration(t.Context(), &protocol.DeclarationParams{TextDocumentPositionParams: at})).(protocol.LocationSlice)
	e.expect(e.describe(all...), "main.ch:1 nap, main.ch:2 nap")
}

func TestTypeDefinitionAndImplementations(t *testing.T) {
	e := newEditor(t, shop)
	types := must(e.TypeDefinition(t.Context(), &protocol.TypeDefinitionParams{TextDocumentPositionParams: e.at("store/src/box.ch", "return ‸box")}))
	e.expect(e.describe(types.(protocol.LocationSlice)...), "store/src/box.ch:4 Box")
	methods := must(e.Implementation(t.Context(), &protocol.ImplementationParams{TextDocumentPositionParams: e.at("store/src/box.ch", "‸price")}))
	e.expect(e.describe(methods.(protocol.LocationSlice)...), "store/src/box.ch:8 price, tests/box.ch:2 price")
}

func TestReferencesCoverEveryConfigurationAndProject(t *testing.T) {
	e := newEditor(t, shop+`
-- admin/chemical.mod --
application admin
source "main.ch"
import "../store"
-- admin/main.ch --
func lift(box : &Box) { weigh(box) }
`)
	const want = "admin/main.ch:1 weigh, src/main.ch:5 weigh, src/main.ch:7 weigh, win/beep.ch:4 weigh"
	e.expect(e.references(e.at("store/src/box.ch", "‸weigh(")), want)
	e.expect(e.references(e.at("admin/main.ch", "‸weigh(")), want)
	e.expect(e.references(e.at("win/beep.ch", "‸weigh(")), want)
}

func TestHighlightsReachInactiveBranches(t *testing.T) {
	e := newEditor(t, shop)
	var got []string
	for _, h := range must(e.DocumentHighlight(t.Context(), &protocol.DocumentHighlightParams{TextDocumentPositionParams: e.at("src/main.ch", "var ‸box")})) {
		got = append(got, fmt.Sprint(h.Range.Start.Line+1, h.Kind == protocol.DocumentHighlightKindWrite))
	}
	e.expect(strings.Join(got, ", "), "2 true, 3 false, 3 false, 5 false, 7 false, 7 false")
}

func (e *editor) hover(at protocol.TextDocumentPositionParams) string {
	return must(e.Hover(e.t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at})).Contents.(*protocol.MarkupContent).Value
}

func TestHover(t *testing.T) {
	e := newFolder(t, shop).start(modern)
	e.expect(e.hover(e.at("src/main.ch", "return ‸weigh")),
		"```chemical\npublic func weigh(box : &Box) : int\n```\n\nmodule `store`\n\nTells how heavy a box is.\n\n*@param* `box` what to lift")
	e.expect(e.hover(e.at("src/main.ch", "‸beep")),
		"```chemical\nfunc beep(times : int)\n```\n\nmodule `shop` · only if `windows`\n\nMakes a noise.")
	e.expect(e.hover(e.at("store/src/box.ch", "return ‸box")), "```chemical\nbox : &Box\n```\n\nwhat to lift")
	if got := e.hover(e.at("src/main.ch", "‸box.price")); !strings.Contains(got, "Box") {
		t.Errorf("a local's hover lacks its type: %s", got)
	}
}

func TestCodeStaysCodeInMarkdown(t *testing.T) {
	e := newFolder(t, "-- main.xan --\n").start(modern)
	got := e.hover(e.set("main.xan", "fun ‸f(text: String = \"```\") {}\n"))
	if !strings.HasPrefix(got, "``````exscript\n") || !strings.Contains(got, "\n``````\n") {
		t.Errorf("got %s", got)
	}
}

func TestCallHierarchy(t *testing.T) {
	e := newEditor(t, shop)
	prepare := func(at protocol.TextDocumentPositionParams) protocol.CallHierarchyItem {
		return must(e.PrepareCallHierarchy(t.Context(), &protocol.CallHierarchyPrepareParams{TextDocumentPositionParams: at}))[0]
	}
	var got []string
	for _, call := range must(e.IncomingCalls(t.Context(), &protocol.CallHierarchyIncomingCallsParams{Item: prepare(e.at("src/main.ch", "return ‸weigh"))})) {
		got = append(got, fmt.Sprint("from ", call.From.Name, " ", len(call.FromRanges)))
	}
	for _, call := range must(e.OutgoingCalls(t.Context(), &protocol.CallHierarchyOutgoingCallsParams{Item: prepare(e.at("src/main.ch", "‸main"))})) {
		got = append(got, fmt.Sprint("to ", call.To.Name, " ", len(call.FromRanges)))
	}
	e.expect(strings.Join(got, ", "), "from main 2, from beep 1, to twice 1, to weigh 2, to price 1, to beep 1")
}

func TestTypeHierarchy(t *testing.T) {
	e := newEditor(t, shop)
	names := func(items []protocol.TypeHierarchyItem) (all string) {
		for _, item := range items {
			all += item.Name + " "
		}
		return all
	}
	box := must(e.PrepareTypeHierarchy(t.Context(), &protocol.TypeHierarchyPrepareParams{TextDocumentPositionParams: e.at("src/main.ch", "‸Box")}))
	bases := must(e.Supertypes(t.Context(), &protocol.TypeHierarchySupertypesParams{Item: box[0]}))
	e.expect(names(bases), "Priced ")
	e.expect(names(must(e.Subtypes(t.Context(), &protocol.TypeHierarchySubtypesParams{Item: bases[0]}))), "Box Fake ")
}

func TestAFolderThatIsReachedThroughALinkKeepsItsName(t *testing.T) {
	e := newFolder(t, shop)
	link := e.root + " link"
	if err := os.Symlink(e.root, link); err != nil {
		t.Skip(err)
	}
	e.root = link
	e.start("{}")
	e.expect(e.definition(e.at("src/main.ch", "‸Box")), "store/src/box.ch:4 Box")
}
