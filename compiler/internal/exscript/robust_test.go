package exscript_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/compiler/internal/exscript/check"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/internal/crash"
)

// An editor analyzes one text after another as the same file.
type editor struct {
	base *compiler.TransformerContext
	path string
}

func newEditor(t testing.TB) editor {
	base := load(t, "")
	return editor{base, base.Graph().Roots[0].Files[0].Path}
}

// analyze also asks all that a transformer would, and holds the answers to the model's promises.
func (e editor) analyze(t testing.TB, text string) diag.List {
	defer func() {
		if recovered := recover(); recovered != nil {
			bug := crash.AsBug(recovered)
			t.Fatalf("%s\n%s\n%s", bug.Cause, bug.Stack, text)
		}
	}()
	ctx := e.base.Derive(compiler.Change{Texts: map[string]string{e.path: text}})
	program := ctx.Analyze()
	for r := range program.File(e.path).References() {
		if r.Node().Text() != r.Symbol.Name || !r.Symbol.Is(model.Local|model.Builtin) && program.ID(r.Symbol) == "" {
			t.Fatalf("%s is recorded as the %s %q\n%s", r.Span().Position(), r.Symbol.Kind, r.Symbol.Name, text)
		}
		if r.Role == model.Definition {
			r.Symbol.Signature()
			program.Language.FormatType(r.Symbol.Type)
		}
	}
	return ctx.Diagnostics()
}

func programs(t testing.TB) []string {
	paths, _ := filepath.Glob("testdata/*/*.xan")
	var texts []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

// mutate replaces some nodes with others. It mostly keeps their kind, so that the result gets past the parser.
func (e editor) mutate(text string, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	tree := e.base.Language().ParseFragment(source.NewFile(e.path, text), model.StatementsFragment)
	if tree.Size() < 3 {
		return text
	}
	pick := func() (start, end uint32, kind syntax.Kind) {
		node := tree.Node(1 + syntax.NodeID(random.IntN(tree.Size()-2)))
		return node.Span().Start, node.Span().End, node.Kind()
	}
	type edit struct {
		start, end uint32
		text       string
	}
	var edits []edit
	for range 1 + random.IntN(12) {
		start, end, kind := pick()
		from, to, other := pick()
		for tries := random.IntN(3) * 20; tries > 0 && other != kind; tries-- {
			from, to, other = pick()
		}
		edits = append(edits, edit{start, end, text[from:to]})
	}
	slices.SortFunc(edits, func(a, b edit) int { return int(b.start) - int(a.start) })
	limit := uint32(len(text))
	for _, change := range edits {
		if change.end <= limit {
			text, limit = text[:change.start]+change.text+text[change.end:], change.start
		}
	}
	return text
}

func TestSplicedPrograms(t *testing.T) {
	e := newEditor(t)
	for _, text := range programs(t) {
		for seed := range uint64(10) {
			changed := e.mutate(text, seed)
			if first, second := e.analyze(t, changed), e.analyze(t, changed); fmt.Sprint(first) != fmt.Sprint(second) {
				t.Fatalf("two runs differ on\n%s", changed)
			}
		}
	}
}

func FuzzCheck(f *testing.F) {
	for index, text := range programs(f) {
		f.Add(text, uint64(index))
	}
	e := newEditor(f)
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		if !strings.Contains(text, "../") {
			e.analyze(t, e.mutate(text, seed))
		}
	})
}

func numbered(template string, count int) string {
	var text strings.Builder
	for number := range count {
		text.WriteString(strings.NewReplacer("¤", fmt.Sprint(number), "§", fmt.Sprint(number+1)).Replace(template))
	}
	return text.String()
}

// shapes are valid programs that grow in one direction.
var shapes = map[string]func(n int) string{
	"sum": func(n int) string { return "print(1" + strings.Repeat(" + 1", n) + ")" },
	"or":  func(n int) string { return "fun f(a: Int?) -> Int { " + strings.Repeat("a or ", n) + "1 }" },
	"and": func(n int) string {
		return "fun f(a: Int?) -> Bool { a != none" + strings.Repeat(" && a > 1", n) + " }"
	},
	"fields":  func(n int) string { return "class A { a: A }\nfun f(a: A) -> A { a" + strings.Repeat(".a", n) + " }" },
	"methods": func(n int) string { return "print([1]" + strings.Repeat(".map(x => x)", n) + ")" },
	"else if": func(n int) string {
		return "fun f(a: Int?) -> Int { " + numbered("if a == ¤ { a } else ", n) + "{ 0 } }"
	},
	"assigning else if": func(n int) string {
		return "fun f(x: Int) {\n" + numbered("let mut a¤: Int? = none\n", n) + numbered("if x == ¤ { a¤ = 1 } else ", n) + "{}\n" + numbered("print(a¤)\n", n) + "}"
	},
	"guards": func(n int) string {
		return numbered("let a¤: Int? = none\n", n) + "fun f() -> Int { " + numbered("if a¤ == none { return 1 } else ", n) + "{}\n a0 }"
	},
	"strings": func(n int) string {
		n = min(n, 40_000) // a type's parts are limited
		return "type U = " + numbered("| \"¤\" ", n) + "\nfun f(u: U) -> Int { match u { " + numbered("\"¤\" => ¤, ", n) + "} }"
	},
	"aliases": func(n int) string { return "type A0 = Int\n" + numbered("type A§ = A¤\nlet v¤: A¤ = 1\n", n) },
	"pattern": func(n int) string {
		return "struct S { " + numbered("f¤: Int, ", n) + "}\nfun f(s: S) { let S { " + numbered("f¤, ", n) + "} = s }"
	},
	"statements": func(n int) string {
		return "fun f(v0: Int?) { " + numbered("let mut v§ = v¤\nif v§ == none { v§ = 1 }\nprint(v§ + 1)\nv§ = none\n", n) + " }"
	},
	"functions": func(n int) string {
		return numbered("fun f§<T>(a: T) -> T { f¤(a) }\n", n) + "fun f0<T>(a: T) -> T { a }"
	},
	"cases": func(n int) string {
		return "enum E { " + numbered("C¤, ", n) + "}\nfun f(e: E) -> Int { match e { " + numbered("C¤ => ¤, ", n) + "} }"
	},
	"type": func(n int) string {
		return "contract C { " + numbered("f¤: Int, ", n) + "}\nstruct S { " + numbered("f¤: Int, ", n) + "}\nlet c: C = S { " + numbered("f¤: 1, ", n) + "}"
	},
	"uses": func(n int) string {
		return "contract C { a: Int }\nstruct S<T> { a: T }\nfun f(c: C) {}\n" + strings.Repeat("f(S { a: 1 })\n", n)
	},
	"list": func(n int) string { return "print([" + numbered("(¤, \"¤\"), ", n) + "])" },
}

func TestLongPrograms(t *testing.T) {
	for name, shape := range shapes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			size := 5_000
			if name == "sum" || name == "fields" || name == "else if" {
				size = 100_000
			}
			if got := load(t, shape(size)).Diagnostics(); len(got) > 0 {
				t.Error(got[0])
			}
		})
	}
}

func TestLimitsOfTheChecker(t *testing.T) {
	for name, text := range map[string]string{
		"doubling type":      "let v0 = 1\n" + numbered("let v§ = (v¤, v¤)\n", 100),
		"doubling variables": "fun f() {\n" + numbered("let mut v¤ = []\n", 101) + numbered("v¤.push((v§, v§))\n", 100) + "print(v0)\n}",
		"wide union":         "type Many = " + numbered("| \"¤\" ", 60_000) + "\nlet one: Many = \"1\"",
		"deep hierarchy":     "class C0 {}\n" + numbered("class C§: C¤ {}\n", 300),
		"waiting values":     "class C {\n" + numbered("static g¤ = C.g§\n", 1500) + "static g1500 = 1 }",
		"hard match":         "fun f(t: (" + strings.Repeat("Bool, ", 60) + ")) { match t {\n" + overlappingArms(30) + "} }",
	} {
		got := load(t, text).Diagnostics()
		if !slices.ContainsFunc(got, func(d diag.Diagnostic) bool { return d.Code == check.TooComplex }) {
			t.Errorf("%s gives %v", name, got)
		}
	}
}

// overlappingArms pairs each column of the first half with one of the second, which no order of splitting keeps small.
func overlappingArms(count int) string {
	var arms strings.Builder
	for index := range count {
		cells := slices.Repeat([]string{"_"}, 2*count)
		cells[index], cells[count+index] = "true", "true"
		arms.WriteString("(" + strings.Join(cells, ", ") + ") => {}\n")
	}
	return arms.String()
}

// BenchmarkShapes shows whether ten times the input costs ten times as much.
func BenchmarkShapes(b *testing.B) {
	for name, shape := range shapes {
		for _, size := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) { benchmark(b, "-- main.xan --\n"+shape(size)) })
		}
	}
}

func BenchmarkHelloWorld(b *testing.B) { benchmark(b, "-- main.xan --\nprint(\"Hello, world\")") }

// BenchmarkVariedProject checks 10,000 lines of the programs that show each feature.
func BenchmarkVariedProject(b *testing.B) {
	paths, _ := filepath.Glob("testdata/accept/*.xan")
	var archive strings.Builder
	for number := 0; strings.Count(archive.String(), "\n") < 10_000; number++ {
		text, err := os.ReadFile(paths[number%len(paths)])
		if err != nil {
			b.Fatal(err)
		}
		fmt.Fprintf(&archive, "-- part%d.xan --\n%s", number, text)
	}
	benchmark(b, archive.String())
}

func benchmark(b *testing.B, archive string) {
	dir := extest.Unpack(b, archive)
	b.ReportAllocs()
	for b.Loop() {
		ctx, err := compiler.NewContext(b.Context(), compiler.Job{Target: dir})
		if err != nil {
			b.Fatal(err)
		}
		ctx.Analyze()
		if ctx.Diagnostics().HasErrors() {
			b.Fatal(ctx.Diagnostics()[0])
		}
	}
}
