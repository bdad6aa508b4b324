package parser_test

import (
	"strings"
	"testing"

	"ex/compiler/internal/exscript/lexer"
	"ex/compiler/internal/exscript/parser"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/parsekit"
	"ex/compiler/internal/syntaxtest"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

func parse(t testing.TB, text string) *syntax.Tree {
	t.Helper()
	return syntaxtest.WellFormed(t, parser.New(intern.NewTable()).Parse(source.NewFile("test.xan", text)))
}

func fragment(t testing.TB, sort model.Fragment, text string) *syntax.Tree {
	t.Helper()
	return syntaxtest.WellFormed(t, parser.New(intern.NewTable()).ParseFragment(source.NewFile("pattern", text), sort))
}

func dump(tree *syntax.Tree) string {
	var statements []string
	for statement := range tree.Root().Children() {
		statements = append(statements, syntaxtest.Dump(statement))
	}
	return strings.Join(statements, " ")
}

var trees = [][2]string{
	{"a or b || c && d == e < f is T", "(Binary or a (Binary || b (Binary && c (Binary == d (Binary < e (Is f T))))))"},
	{"a + b * -c.d(e)[f] - g", "(Binary - (Binary + a (Binary * b (Unary - (Index (Call (Member . c d) [e]) f)))) g)"},
	{"not a and b", "(Binary && (Unary ! a) b)"},
	{"a + 1 is Int", "(Is (Binary + a 1) Int)"},
	{"0..n - 1; 0..=n", "(Binary .. 0 (Binary - n 1)) (Binary ... 0 n)"},
	{"await f()?", "(Unary ? :postfix (Unary await (Call f)))"},
	{"a?.b?", "(Unary ? :postfix (Member ?. a b))"},
	{"t.0.1", "(Member . (Member . t 0) 1)"},
	{"f<Int>(a < b, c > d)", "(Call (Instantiate f [Int]) [(Binary < a b) (Binary > c d)])"},
	{`"a {b + "c {d}"} e {f}"`, `(Template (Binary + b (Template d)) f)`},
	{"a\n(b)\n[c]\n-d\n  + e\n  .f", "a (Paren b) (ArrayLit [c]) (Binary + (Unary - d) (Member . e f))"},
	{"return\na", "(Return) a"},
	{"{(a, b), c}; {[a], b}", "(ArrayLit [(Tuple [a b]) c]) (ArrayLit [(ArrayLit [a]) b])"},
	{"{-1, 1}; {f(a) + 1, b}", "(ArrayLit [(Unary - 1) 1]) (ArrayLit [(Binary + (Call f [a]) 1) b])"},
	{"{ A.b: 1 }", "(ArrayLit :bracketed [(Binary : (Member . A b) 1)])"},
	{`x => { "{a} {b}": 1 }`, "(Lambda _ [(Param x)] _ (ArrayLit :bracketed [(Binary : (Template a b) 1)]))"},
	{"{ f(a, b) }; { f<A, B>() }", "(Block (Call f [a b])) (Block (Call (Instantiate f [A B])))"},
	{"{ f()\nif a, b {} }", "(Block (Call f) (If (Binary && a b) (Block)))"},
	{"a += 1", "(Assign + a 1)"},
	{"if a { b } else if c { d }", "(If a (Block b) (If c (Block d)))"},
	{"if u == User { name: n } { a }", "(If (Binary == u (StructLit User [(FieldInit name n)])) (Block a))"},
	{"if let a = b && c {}", "(If (Binary && (Match :const a b) c) (Block))"},
	{"match a { B(c) | _ if d => e }", "(Switch a [(Case [(CasePattern B [c]) (Default)] d e)])"},
	{"(a, b) => a; (a, b)", "(Lambda _ [(Param a) (Param b)] _ a) (Tuple [a b])"},
	{"with a = b, c as d {}", "(Provide b a (Provide c d (Block)))"},
	{"export let mut a: [B?]! = c", "(VarDecl export :mut _ a (ResultType (SliceType (OptionalType B))) c)"},
	{"let test = type.match + async.all", "(VarDecl :const _ test _ (Binary + (Member . type match) (Member . async all)))"},
	{`import { a as b } from "./c"`, `(Import :bracketed [(ImportItem a b)] "./c")`},
}

func TestTrees(t *testing.T) {
	for _, test := range trees {
		for _, text := range []string{test[0], strings.ReplaceAll(test[0], "\n", "\r\n")} {
			if tree := parse(t, text); dump(tree) != test[1] || len(tree.Diagnostics) > 0 {
				t.Errorf("%q gives\n%s %v, want\n%s", text, dump(tree), tree.Diagnostics, test[1])
			}
		}
	}
}

func TestPlaceholders(t *testing.T) {
	for _, test := range [][2]string{
		{"$F($_, $$$A)", "(Call $F [$_ $$$A])"},
		{"fun $F($$$P) { $$$B return $X }", "(FuncDecl _ $F _ _ [$$$P] _ _ _ (Block $$$B (Return $X)))"},
		{"struct $S { $$$M }", "(StructDecl _ $S _ _ (Block $$$M))"},
		{"match $X { $$$A }", "(Switch $X [$$$A])"},
	} {
		if tree := fragment(t, model.StatementsFragment, test[0]); dump(tree) != test[1] || len(tree.Diagnostics) > 0 {
			t.Errorf("%q gives %s %v", test[0], dump(tree), tree.Diagnostics)
		}
	}
	if !parse(t, "$X").Diagnostics.HasErrors() || !fragment(t, model.ExpressionFragment, "a b").Diagnostics.HasErrors() {
		t.Error("a placeholder in a file, or two expressions as one, gave no error")
	}
}

func TestOneMistakeGivesOneDiagnostic(t *testing.T) {
	for _, text := range []string{
		"fun a() {\n  if b {\n", "let a = \"open\nlet b = 1", "/* open", "f(a,\n  b c,\n  d)\ng()", "}\nlet a = 1",
		"let a = [1, 2\nlet b = 3", "print(\"{a +}\")", "print(\"{\")", "if a = b {} else {}", "let a = `b ${c}`",
	} {
		if tree := parse(t, text); len(tree.Diagnostics) != 1 {
			t.Errorf("%q gives %v", text, tree.Diagnostics)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, unit := range []string{"(", "[", "{", "- ", "not ", "if a {", "a => ", "f(", "await ", "let a: fun() -> (", "fun f() {", "@\n", "a b\n"} {
		tree := parse(t, strings.Repeat(unit, 20_000))
		if last := len(tree.Diagnostics) - 1; last < 0 || last > parsekit.MaxDiagnostics || tree.Diagnostics[last].Code != lexer.OverLimit && unit[0] != 'l' {
			t.Errorf("%q repeated gives %d diagnostics", unit, len(tree.Diagnostics))
		}
	}
}

// Parentheses are needed exactly where the expression, written without them, would be read another way.
func TestNeedsParens(t *testing.T) {
	inners := []string{"a", "a or b", "a && b", "a == b", "a is T", "a..b", "a - b", "a * b", "-a", "not a", "await a", "a?", "a()", "x => x", "P { a }"}
	for _, around := range []string{"$X - c", "c - $X", "c * $X", "$X or c", "c || $X", "$X is T", "-$X", "await $X", "$X.c", "$X?", "$X(c)", "f($X)", "[$X]"} {
		var slot syntax.Node
		for ident := range fragment(t, model.ExpressionFragment, around).Nodes(syntax.KindIdent) {
			if ident.Text() == "$X" {
				slot = ident
			}
		}
		for _, inner := range inners {
			node := fragment(t, model.ExpressionFragment, inner).Root().At(0)
			want := strings.Replace(dump(slot.Tree), "$X", syntaxtest.Dump(node), 1)
			bare := fragment(t, model.ExpressionFragment, strings.Replace(around, "$X", inner, 1))
			if holds := dump(bare) == want && len(bare.Diagnostics) == 0; !holds && !parser.NeedsParens(node, slot) {
				t.Errorf("%s in %s gets no parentheses", inner, around)
			} else if holds && parser.NeedsParens(node, slot) && inner != "x => x" && inner != "a is T" {
				t.Errorf("%s in %s gets needless parentheses", inner, around)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range trees {
		f.Add(test[0])
	}
	f.Add("class A<T: B + C> extends D { private let a: { b: fun(Int) -> T!E } where c = 0x1F\n init(mut self, ...b: T[]) {} }")
	f.Add("enum A { B(c: Int), D { e: 'f' }, G = 1e3 }\ntry { raise \"\"\"a\\u{41}\n{b}\"\"\" } catch (e) { for k, v in [:] { |x| new Y() } }")
	f.Fuzz(func(t *testing.T, text string) {
		parse(t, text)
		for sort := range model.DeclarationsFragment {
			fragment(t, sort, text)
		}
	})
}
