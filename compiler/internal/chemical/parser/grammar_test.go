package parser_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"ex/compiler/internal/syntaxtest"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

// An example is a piece of code from testdata/*.trees, where a line that starts with `=> ` gives its tree.
type example struct{ section, code, tree string }

func examples(t testing.TB) []example {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.trees")
	var all []example
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range archive.Files {
			for entry := range strings.SplitSeq(strings.TrimSpace(string(section.Data)), "\n\n") {
				code, tree, _ := strings.Cut(entry, "\n=> ")
				all = append(all, example{section.Name, code, tree})
			}
		}
	}
	if len(all) == 0 {
		t.Fatal("no examples")
	}
	return all
}

// file returns the example as a whole file.
func (e example) file() string {
	switch e.section {
	case "values":
		return "var v = " + e.code
	case "types":
		return "var v : " + e.code
	case "statements":
		return "func f() {\n" + e.code + "\n}"
	}
	return e.code
}

func (e example) dump(tree *syntax.Tree) string {
	switch outer := tree.Root().At(0); e.section {
	case "values":
		return syntaxtest.Dump(outer.Value())
	case "types":
		return syntaxtest.Dump(outer.Type())
	case "statements":
		return dump(outer.Body())
	}
	return dump(tree.Root())
}

func TestTrees(t *testing.T) {
	for _, example := range examples(t) {
		for _, lineEnd := range []string{"\n", "\r\n", " \t// note\n"} {
			tree := parse(t, strings.ReplaceAll(example.file(), "\n", lineEnd))
			if got := example.dump(tree); got != example.tree || tree.Diagnostics.HasErrors() {
				t.Errorf("%s\n got %s %v\nwant %s", example.code, got, tree.Diagnostics, example.tree)
				break
			}
		}
	}
}

// TestDiagnostics reads testdata/errors.txtar, in which each line that has a diagnostic says so in a comment.
func TestDiagnostics(t *testing.T) {
	expectation := regexp.MustCompile(`// ([EW]\d{4}) (.*)`)
	for _, file := range brokenFiles(t) {
		t.Run(file.Name, func(t *testing.T) {
			tree := parse(t, string(file.Data))
			met := 0
			for _, d := range tree.Diagnostics {
				want := expectation.FindStringSubmatch(tree.File.Line(d.Span.Position().Line))
				if want == nil || want[1] != string(d.Code) || !strings.Contains(d.Message, want[2]) {
					t.Errorf("unexpected %s", d)
				}
				met++
			}
			if want := len(expectation.FindAll(file.Data, -1)); met != want {
				t.Errorf("got %d diagnostics, want %d: %v", met, want, tree.Diagnostics)
			}
			if strings.Contains(tree.File.Text, "func after") && !strings.Contains(dump(tree.Root()), " after _ _ _ _ _ _ (Block))") {
				t.Errorf("the function after the error is lost: %s", dump(tree.Root()))
			}
		})
	}
}

func brokenFiles(t testing.TB) []txtar.File {
	t.Helper()
	data, err := os.ReadFile("testdata/errors.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return txtar.Parse(data).Files
}

func texts(tree *syntax.Tree, kind syntax.Kind) []string {
	var found []string
	for node := range tree.Nodes(kind) {
		found = append(found, node.Text())
	}
	return found
}

func TestNodesHaveTheirExactText(t *testing.T) {
	for _, test := range []struct {
		code string
		kind syntax.Kind
		want []string
	}{
		{"var a : A<B<C<d>>>\nvar b : E<F<g>> = 1 >> 2", syntax.KindInstantiate, []string{"C<d>", "B<C<d>>", "A<B<C<d>>>", "F<g>", "E<F<g>>"}},
		{"var a : A<B<c>> = 8 >> 2", syntax.KindBinary, []string{"8 >> 2"}},
		{"/** Doc. */\n@a(1) @b\npublic var x = 1;", syntax.KindVarDecl, []string{"@a(1) @b\npublic var x = 1"}},
		{"func f() { if(a) b(); else c();\n}", syntax.KindIf, []string{"if(a) b(); else c()"}},
		{"func f() { var x = if(a) 1 else 2;\n}", syntax.KindVarDecl, []string{"var x = if(a) 1 else 2"}},
		{"func f() : int;\n\nfunc g()\n", syntax.KindFuncDecl, []string{"func f() : int", "func g()"}},
		{"var s = `a${b:>8}c`", syntax.KindTemplate, []string{"`a${b:>8}c`"}},
		{"@a public #other X(y) { \"}\" }\nvar z = 1", syntax.KindMacro, []string{"@a public #other X(y) { \"}\" }"}},
	} {
		if got := texts(parse(t, test.code), test.kind); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.code, got, test.want)
		}
	}
}

func TestBrokenDeclarationsStayDeclared(t *testing.T) {
	for code, want := range map[string]string{
		"var a = f(1 2)":                   "(VarDecl :broken _ a _ (Bad (Call f [1]))) (Bad)",
		"var a = \nvar b = 1":              "(VarDecl :broken _ a _ (Bad)) (VarDecl _ b _ 1)",
		"func f(a int) { g() }\nfunc h()":  "(FuncDecl :broken _ f _ _ [(Param a (Bad))]) (Bad) (FuncDecl _ h)",
		"func f() { g(; var a = 1\n h() }": "(FuncDecl _ f _ _ _ _ _ _ (Block (Bad (Call g))))",
		"func f() {\n a = )\n h() }":       "(FuncDecl _ f _ _ _ _ _ _ (Block (Bad (Assign = a)) (Call h)))",
	} {
		if got := dump(parse(t, code).Root()); got != want {
			t.Errorf("%s\n got %s\nwant %s", code, got, want)
		}
	}
}

func TestFragments(t *testing.T) {
	for _, test := range []struct {
		sort       model.Fragment
		code, want string
	}{
		{model.ExpressionFragment, "$F($_, $$$REST) + ($X)", "(Binary + (Call $F [$_ $$$REST]) (Paren $X))"},
		{model.ExpressionFragment, "\nPoint { x : $X, $$$REST }\n", "(StructLit Point [(FieldInit x $X) (FieldInit $$$REST)])"},
		{model.ExpressionFragment, "($$$PS) => $E", "(Lambda _ [(Param $$$PS)] _ $E)"},
		{model.TypeFragment, "*mut vector<$T>", "(PointerType :mut (Instantiate vector [$T]))"},
		{model.StatementsFragment, "var $N = $V\n$N + 1\n$$$REST", "(VarDecl _ $N _ $V) (Binary + $N 1) $$$REST"},
		{model.StatementsFragment, "switch($X) { $$$CASES }", "(Switch $X [(Case [$$$CASES])])"},
		{model.DeclarationsFragment, "func $F($$$PS) { $$$BODY }", "(FuncDecl _ $F _ _ [(Param $$$PS)] _ _ _ (Block $$$BODY))"},
		{model.DeclarationsFragment, "struct $S { $$$MS }", "(StructDecl _ $S _ _ (Block $$$MS))"},
	} {
		tree := fragment(t, test.sort, test.code)
		if got := dump(tree.Root()); got != test.want || len(tree.Diagnostics) > 0 {
			t.Errorf("%s\n got %s %v\nwant %s", test.code, got, tree.Diagnostics, test.want)
		}
	}
	for sort := model.ExpressionFragment; sort <= model.DeclarationsFragment; sort++ {
		for _, code := range []string{"a )", "}", "a +", "$"} {
			if tree := fragment(t, sort, code); !tree.Diagnostics.HasErrors() {
				t.Errorf("%q is accepted as fragment %d", code, sort)
			}
		}
	}
	if tree := parse(t, "var a = $X"); !tree.Diagnostics.HasErrors() {
		t.Error("a metavariable is accepted in a file")
	}
}
