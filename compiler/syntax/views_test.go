package syntax_test

import (
	"iter"
	"slices"
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/syntax"
)

const viewed = `-- chemical.mod --
module demo
source "main.ch"
-- main.ch --
struct Box<T : Sized> {
    var item : T
    const size : int
    func put(&self, a : T, b : int) { log(first(a), b); return }
}
variant Shape { Circle(radius : int) Dot() }
impl Sized for Shape { func bytes(&self) : int { return 4 } }
func make(n : int) { var box = Box { item : |n|(x) => x, size : 2 } }
`

func texts[N interface{ Text() string }](nodes iter.Seq[N]) string {
	var all []string
	for node := range nodes {
		all = append(all, node.Text())
	}
	return strings.Join(all, "|")
}

func TestViews(t *testing.T) {
	root := extest.Load(t, viewed).Parse()[0].Root()
	types := slices.Collect(syntax.All[syntax.TypeDecl](root))
	put := slices.Collect(types[0].Methods())[0]
	calls := slices.Collect(syntax.All[syntax.Call](root))
	lambda := slices.Collect(syntax.All[syntax.Lambda](root))[0]
	var inits []string
	for name, value := range slices.Collect(syntax.All[syntax.StructLit](root))[0].Fields() {
		inits = append(inits, name.Text()+"="+value.Kind().String())
	}
	for _, c := range [][2]string{
		{texts(types[0].Fields()), "var item : T|const size : int"},
		{texts(slices.Collect(types[0].TypeParams())[0].Bounds()), "Sized"},
		{texts(put.Params()), "&self|a : T|b : int"},
		{texts(put.TypeParams()), ""},
		{texts(put.Statements()), "log(first(a), b)|return"},
		{texts(slices.Collect(types[1].Cases())[0].Params()), "radius : int"},
		{slices.Collect(slices.Collect(syntax.All[syntax.ImplDecl](root))[0].Methods())[0].Name().Text(), "bytes"},
		{calls[0].Callee().Text() + " " + texts(calls[0].Args()) + " " + calls[1].Text(), "log first(a)|b first(a)"},
		{texts(lambda.Captures()) + " " + texts(lambda.Params()), "n x"},
		{strings.Join(inits, " "), "item=Lambda size=Literal"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	params, fields := slices.Collect(put.Params()), slices.Collect(types[0].Fields())
	if !params[0].IsImplicit() || params[1].IsImplicit() || fields[0].IsConst() || !fields[1].IsConst() {
		t.Error("a modifier is wrong")
	}
	if _, ok := syntax.As[syntax.Call](put.Node); ok {
		t.Error("a function passes for a call")
	}
	for function := range syntax.All[syntax.FuncDecl](root) {
		if function != put {
			t.Errorf("the first function is %s", function.Text())
		}
		break
	}
}
