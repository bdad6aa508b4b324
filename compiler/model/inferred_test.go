package model_test

import (
	"fmt"
	"go/constant"
	"slices"
	"strings"
	"testing"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A question is asked of the same code in both languages. A language that lacks the construct has no code.
type question struct {
	name                   string
	chemical, wantChemical string
	script, wantScript     string
}

const chemicalPrelude = `
struct Point { var x : int }
struct Name {
    var text : *char
    @implicit @make func from(text : *char) { return Name { text : text } }
}
struct Wide {
    var size : i64
    @make func of(size : i64) { return Wide { size : size } }
}
struct Box<T> { var value : T }
variant Maybe<T> { Just(value : T) Nothing() }
enum Level { Low, High = 5, Higher, Mask = 1 << 4 }
type Count = int
func <T> same(value : T) : T { return value }
func <A, B> first(a : A, b : B) : A { return a }
func wide(value : i64) {}
func greet(name : Name) {}
func show(point : &Point) {}
func anything(value : any) {}
comptime const limit = 40
const ratio : double = 0.5
const ring : int = round
const round : int = ring
func body(n : int, x : double) : i64 {
`

const scriptPrelude = `
struct Point { x: Int }
struct Box<T> { value: T }
enum Maybe<T> { Just(T), Nothing }
enum Level { Low, High = 5 }
type Count = Int
fun same<T>(value: T) -> T { value }
fun first<A, B>(a: A, b: B) -> A { a }
fun pick<T>(a: T, b: T) -> T { a }
fun wide(value: Float) {}
fun anything(value: Any) {}
let limit = 40
let ratio: Float = 0.5
fun body(n: Int, x: Float) -> Float! {
`

// ask puts each question's code in a function, and joins the answers about its nodes, innermost first.
func ask(t *testing.T, questions []question, answer func(*model.Program, *model.File, syntax.Node) string) {
	t.Helper()
	check := func(t *testing.T, program *model.Program, start, end int, want string) {
		t.Helper()
		file := mustFind(t, program, "body").File
		var answers []string
		for id := range syntax.NodeID(file.Tree.Size()) {
			node := file.Tree.Node(id)
			if !node.Exists() || int(node.Span().Start) < start || int(node.Span().End) > end {
				continue
			}
			if text := answer(program, file, node); text != "" {
				answers = append(answers, text)
			}
		}
		if got := strings.Join(answers, "; "); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	for _, q := range questions {
		if q.chemical != "" {
			t.Run(q.name+" in Chemical", func(t *testing.T) {
				program := analyzeChemical(t, chemicalPrelude+q.chemical+"\nreturn 0\n}\n")
				check(t, program, len(chemicalPrelude), len(chemicalPrelude+q.chemical), q.wantChemical)
			})
		}
		if q.script != "" {
			t.Run(q.name+" in EX Script", func(t *testing.T) {
				program := analyzeScript(t, scriptPrelude+q.script+"\n0.0\n}\n")
				check(t, program, len(scriptPrelude), len(scriptPrelude+q.script), q.wantScript)
			})
		}
	}
}

func TestConversions(t *testing.T) {
	ask(t, []question{
		{"none", "var a : int = n; var b : Count = n", "", "let a: Int = n; let b: Count = n", ""},
		{"a variable", "var a : i64 = n", "n to i64", "let a: Float = n", "n to Float"},
		{"an assignment", "var a : i64; a = (n + n)", "n + n to i64", "let mut a = x; a = (n + n)", "n + n to Float"},
		{"an argument", "wide(n)", "n to i64", "wide(n)", "n to Float"},
		{"a result", "if(n > 0) { return n }", "n to i64", "if n > 0 { return x }", "x to Float!"},
		{"a field", "var b = Box<i64> { value : n }", "n to i64", "let b = Box<Float> { value: n }", "n to Float"},
		{"a type argument", "same<i64>(n)", "n to i64", "same<Float>(n)", "n to Float"},
		{"an operand", "var a = n * x", "n to double", "let a = n * x", "n to Float"},
		{"a comparison", "var a = x < n", "n to double", "let a = x < n", "n to Float"},
		{"an element", "var a = [n as i64, n]", "n to i64", "let a = [x, n]", "n to Float"},
		{"to any", "anything(n)", "n to any", "anything(n)", "n to Any"},

		{name: "a constructor's argument", chemical: "Wide(n)", wantChemical: "n to i64"},
		{name: "an implicit constructor", chemical: `greet("you")`, wantChemical: `"you" to Name by from`},
		{name: "to a reference", chemical: "show(Point { x : n })", wantChemical: "Point { x : n } to &Point"},
		{name: "to a pointer that cannot write", chemical: "var p : *int = &raw mut n", wantChemical: "&raw mut n to *int"},
		{name: "an enum", chemical: "var a : int = Level.Low", wantChemical: "Level.Low to int"},
		{name: "a shift", chemical: "var a = (n as i64) << n", wantChemical: ""},

		{name: "to an optional", script: "let a: Int? = n; let b: Int? = none", wantScript: "n to Int?; none to Int?"},
		{name: "to a union", script: "let a: Int | String = n", wantScript: "n to Int | String"},
		{name: "branches", script: "let a = if n > 0 { n } else { x }", wantScript: "n to Float"},
		{name: "a widened type argument", script: "pick(n, x)", wantScript: "n to Float"},
		{name: "an inferred result", script: "let f = () => { if n > 0 { return n }; x }", wantScript: "n to Float"},
		{name: "a fallback", script: "let a = [x].first() or n", wantScript: "n to Float"},
	}, func(program *model.Program, file *model.File, node syntax.Node) string {
		conversion, found := file.ConversionOf(node)
		if !found {
			return ""
		}
		text := node.Text() + " to " + program.Language.FormatType(conversion.To)
		if conversion.Constructor != nil {
			text += " by " + conversion.Constructor.Name
		}
		return text
	})
}

func TestTypeArguments(t *testing.T) {
	ask(t, []question{
		{"none", "wide(n)", "", "wide(n)", ""},
		{"written", "same<i64>(n)", "same<i64>", "same<Float>(n)", "same<Float>"},
		{"inferred", "first(n, x)", "first<int, double>", "first(n, x)", "first<Int, Float>"},
		{"nested", "same(first(x, n))", "same<double>; first<double, int>", "same(first(x, n))", "same<Float>; first<Float, Int>"},
		{"a type", "var b : *Box<Point> = null", "Box<Point>", "let b: Box<Point>? = none", "Box<Point>"},
		{"a literal", "var b = Box<int> { value : n }", "Box<int>", "let b = Box { value: n }", "Box<Int>"},
		{"a case", "Maybe.Just(n)", "Maybe<int>; Just<int>", "Maybe.Just(n)", "Maybe<Int>; Just<Int>"},
		{name: "a function as a value", chemical: "var f = same<int>", wantChemical: "same<int>"},
		{name: "decided later", script: "let f = same; f(x)", wantScript: "same<Float>"},
	}, func(program *model.Program, file *model.File, node syntax.Node) string {
		args := file.TypeArgsOf(node)
		if node.Kind() != syntax.KindIdent {
			if name := node.LastName(); node.Kind() == syntax.KindMember && !slices.Equal(args, file.TypeArgsOf(name)) {
				return "a path differs from its last name"
			}
			return ""
		}
		if args == nil {
			return ""
		}
		var texts []string
		for _, arg := range args {
			texts = append(texts, program.Language.FormatType(arg))
		}
		return node.Text() + "<" + strings.Join(texts, ", ") + ">"
	})
}

func TestConstants(t *testing.T) {
	var questions []question
	// Each row has an expression and its value in Chemical and in EX Script. "-" is an expression that the language lacks.
	for _, row := range [][3]string{
		{"limit + 2", "42", "42"},
		{"-7 / 2", "-3", "-3"},
		{"-7 % 2", "-1", "-1"},
		{"0x10 * (1 + 1)", "32", "32"},
		{"ratio * 3", "float 1.5", "float 1.5"},
		{"4.0 / 2", "float 2", "float 2"},
		{"0.1 + 0.2 == 0.3", "false", "false"},
		{"limit > 1 && !false", "true", "true"},
		{`"a\n"`, `"a\n"`, `"a\n"`},
		{"'a'", "97", "97"},
		{"n + 1", "none", "none"},
		{"same(1)", "none", "none"},
		{"1 / 0", "none", "none"},
		{"2000000000 * 2000000000", "none", "none"},
		{`"a" == "a"`, "none", "true"},
		{`"a" + "b"`, "none", `"ab"`},
		{"Level.High", "5", "none"},
		{"Level.Higher", "6", "-"},
		{"Level.Mask | 1", "17", "-"},
		{"300 as u8", "44", "-"},
		{"200 as i8", "-56", "-"},
		{"2.9 as int", "2", "-"},
		{"~0u", "4294967295", "-"},
		{"0xFFFFFFFF", "4294967295", "4294967295"},
		{"0.1f == 0.1", "false", "-"},
		{"200 as char", "none", "-"},
		{"1l << 40", "none", "-"},
		{"-1 < 1u", "none", "-"},
		{"def.windows", "none", "-"},
		{"ring", "none", "-"},
	} {
		q := question{name: row[0], chemical: "const answer = " + row[0], wantChemical: row[1], wantScript: row[2]}
		if row[2] != "-" {
			q.script = "let answer = " + row[0]
		}
		questions = append(questions, q)
	}
	ask(t, questions, func(_ *model.Program, file *model.File, node syntax.Node) string {
		if node.Kind() != syntax.KindVarDecl {
			return ""
		}
		switch value := file.ConstantOf(node.Value()); {
		case value == nil:
			return "none"
		case value.Kind() == constant.Float:
			return "float " + value.String()
		default:
			return value.String()
		}
	})
}

func TestAConstantHasItsDeclaredType(t *testing.T) {
	for want, program := range map[string]*model.Program{
		"Int 44":    analyzeChemical(t, "const answer : u8 = 300\nvar changes = 1\n"),
		"Float 300": analyzeScript(t, "let count = 300\nlet answer: Float = count\nlet mut changes = 1\n"),
	} {
		answer := mustFind(t, program, "answer")
		value := answer.File.ConstantOf(answer.Node())
		if value == nil || fmt.Sprint(value.Kind(), " ", value) != want {
			t.Errorf("the constant is %v, want %s", value, want)
		}
		if value := answer.File.ConstantOf(mustFind(t, program, "changes").Node()); value != nil {
			t.Errorf("a variable has the constant value %v", value)
		}
	}
}
