package macros_test

import (
	"testing"

	"ex/compiler/extest"
	"ex/compiler/internal/macrokit"
	"ex/compiler/syntax"
	"ex/internal/host"
)

// The page is the project's own here, so the macros record every helper that they need of it.
const ownPage = `
-- chemical.mod --
module app
source "a.ch"
-- a.ch --
namespace std { struct string {} }
struct SsrText {}
func renderJsAttrs() {}
struct HtmlPage {
    var pageHead : int
    func append_html(&mut self) {}
    func append_css(&mut self) {}
    func append_js(&mut self) {}
    func set_css_hash(&mut self) {}
}
#universal Badge(props) { return <b>{props.text}</b> }
#styled Wide(Badge) { width: 1px; }
#universal_test("shows") { <Badge text="a"/> }
func show(page : &mut HtmlPage) {
    #html { <Badge text="b"/> }
    #css { color: red; }
    #js { let a = 1 }
    #md
    # Title
    #endmd
}
`

// A rename verifies only the macros that may use the name, so a name that a macro's vocabulary lacks would go unchecked.
func TestAMacroKnowsTheNamesThatItUses(t *testing.T) {
	ctx := extest.Load(t, ownPage)
	program := ctx.Analyze()
	file := program.FilesOf(program.Modules[len(program.Modules)-1])[0]
	for use := range file.Tree.Nodes(syntax.KindMacro) {
		used := host.Of(ctx).MacroOf(use)
		implicit := 0
		for reference := range file.ReferencesIn(use) {
			if reference.Implicit {
				implicit++
			}
			if !macrokit.MayUse(used, use, reference.Symbol.Name) {
				t.Errorf("#%s uses %s, and does not know it", used.Name(), reference.Symbol.Name)
			}
		}
		if implicit == 0 {
			t.Errorf("#%s uses nothing implicitly", used.Name())
		}
		if macrokit.MayUse(used, use, "unrelated") {
			t.Errorf("#%s may use any name", used.Name())
		}
	}
}
