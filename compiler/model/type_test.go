package model_test

import (
	"fmt"
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/model"
)

// analyzeChemical analyzes one file as the module app. It must have no error.
func analyzeChemical(t *testing.T, text string) *model.Program {
	t.Helper()
	return analyzeClean(t, "-- chemical.mod --\nmodule app\nsource \"app.ch\"\n-- app.ch --\n"+text)
}

// analyzeScript is like analyzeChemical, for EX Script.
func analyzeScript(t *testing.T, text string) *model.Program {
	t.Helper()
	return analyzeClean(t, "-- app.xan --\n"+text, "app.xan")
}

func analyzeClean(t *testing.T, archive string, words ...string) *model.Program {
	t.Helper()
	ctx := extest.Load(t, archive, words...)
	program := ctx.Analyze()
	if problems := ctx.Diagnostics(); problems.HasErrors() {
		t.Fatalf("the program has errors: %v", problems)
	}
	return program
}

const chemicalTypes = `
struct Point { var x : int }
struct Box<T> {
    var value : T
    func <U> pair(&self, other : U) : T { return value }
}
interface Shape { func area(&self) : int }
namespace geo { struct Point { var x : int } }
type Spot = Point
type Where = Spot
type Crate<T> = Box<T>
type Handler = (at : Spot) => bool
comptime const count = 3
comptime const shifted = 12 >> 2
`

const scriptTypes = `
struct Point { x: Int }
struct Box<T> {
    value: T
    fun pair<U>(self, other: U) -> T { self.value }
}
type Spot = Point
type Where = Spot
type Crate<T> = Box<T>
type Handler = fun(Spot) -> Bool
type Id = Int | String
type Tree = { children: [Tree] }
type Wood = Tree
type Nest<T> = { inner: Nest<[T]>? }
`

// A typeTable lists types that differ from each other: a canonical spelling, and then ways to write that type.
type typeTable [][]string

func (table typeTable) check(t *testing.T, analyze func(*testing.T, string) *model.Program, text, declaration string) {
	t.Helper()
	for row, each := range table {
		for column, written := range each[1:] {
			text += fmt.Sprintf(declaration, fmt.Sprintf("f%d_%d", row, column), written)
		}
	}
	program := analyze(t, text)
	typeAt := func(row, column int) *model.Type {
		return mustFind(t, program, fmt.Sprintf("f%d_%d", row, column)).Type.Params()[0]
	}
	for row, each := range table {
		for column, written := range each[1:] {
			typ := typeAt(row, column)
			if got := typ.Canonical(); got != each[0] {
				t.Errorf("%s is spelled %s, want %s", written, got, each[0])
			}
			for other := range table {
				if got := typ.Identical(typeAt(other, 0)); got != (row == other) {
					t.Errorf("%s is identical to %s: %t", written, table[other][1], got)
				}
			}
		}
	}
}

func TestChemicalTypesHaveOneSpelling(t *testing.T) {
	typeTable{
		{"int", "int", "%runtime<int>", "%literal<int>"},
		{"i64", "i64", "bigint"},
		{"app:Point", "Point", "Spot", "Where"},
		{"app:geo::Point", "geo::Point"},
		{"*app:Point", "*Point", "*Where"},
		{"*mut app:Point", "*mut Spot"},
		{"&app:Point", "&Spot"},
		{"app:Box<app:Point>", "Box<Point>", "Crate<Where>"},
		{"app:Box<int>", "Crate<int>"},
		{"[3]int", "[3]int", "[count]int", "[shifted]int"},
		{"[0]int", "[0]int"},
		{"[]int", "[]int"},
		{"fun(app:Point) -> bool", "(p : Point) => bool", "Handler"},
		{"closure(app:Point) -> bool", "%capture<Handler, Point>"},
		{"dyn app:Shape", "dyn Shape"},
		{"(int, app:Point,)", "(int, Spot)"},
		{"struct {a: int, b: app:Point}", "struct { var a : int; var b : Point }", "struct { var a : int; var b : Spot }"},
		{"struct {b: app:Point, a: int}", "struct { var b : Point; var a : int }"},
	}.check(t, analyzeChemical, chemicalTypes, "func %s(x : %s) {}\n")
}

func TestScriptTypesHaveOneSpelling(t *testing.T) {
	typeTable{
		{"std.core:Int", "Int"},
		{"Any", "Any"},
		{"app:app.xan/Point", "Point", "Spot", "Where", "Point | Spot"},
		{"app:app.xan/Box<app:app.xan/Point>", "Box<Point>", "Crate<Where>"},
		{"fun(app:app.xan/Point) -> std.core:Bool", "fun(Point) -> Bool", "Handler"},
		{"(std.core:Int, app:app.xan/Point,)", "(Int, Spot)"},
		{"(std.core:Int | std.core:String)", "Int | String", "String | Int", "Id", "Id | Int"},
		{"(None | std.core:Int | std.core:String)", "Id?", "String | none | Int", "(Int | Id)?"},
		{"(app:app.xan/Point ! std.core:String)", "Spot!String", "Result<Point, String>"},
		{`("a" | "b")`, `"a" | "b"`, `"b" | "a"`},
		{"struct {a: std.core:Int, b: app:app.xan/Point}", "{ a: Int, b: Point }", "{ b: Spot, a: Int }"},
		{"struct {children: std.core:List<app:app.xan/Tree>}", "Tree", "Wood", "{ children: [Tree] }", "{ children: [Wood] }"},
		{"struct {inner: (None | app:app.xan/Nest<std.core:List<std.core:Int>>)}", "Nest<Int>"},
	}.check(t, analyzeScript, scriptTypes, "fun %s(x: %s) {}\n")
}

func TestTypesHaveTheSamePartsInBothLanguages(t *testing.T) {
	for _, program := range []*model.Program{analyzeChemical(t, chemicalTypes), analyzeScript(t, scriptTypes)} {
		t.Run(program.Language.Name(), func(t *testing.T) {
			pair := mustFind(t, program, "pair")
			params := pair.Type.Params()
			if len(params) != 1 || params[0].Canonical() != "$1" || pair.Type.Result().Canonical() != "$0" {
				t.Errorf("the method has the type %s", pair.Type.Canonical())
			}
			if pair.Type.Symbol() != pair || pair.Type.Elem() != nil || pair.Type.Args() != nil || pair.Type.Failure() != nil {
				t.Error("a function has the parts of another kind of type")
			}

			point := mustFind(t, program, "Spot").Type
			spot := mustFind(t, program, "Where").Type
			if spot.Kind() != model.NamedType || spot.Symbol().Kind != model.TypeAlias || spot.Elem() != nil {
				t.Error("an alias is not a named type without an element")
			}
			if spot.Underlying() != point || point.Underlying() != point {
				t.Error("an alias does not lead to its struct")
			}

			box := mustFind(t, program, "Box").Type
			crate := mustFind(t, program, "Crate").Type
			if length, known := box.Len(); length != 0 || known || len(box.Args()) != 1 || box.Params() != nil {
				t.Error("a generic type has more than its arguments")
			}
			if box.Identical(crate) {
				t.Error("the type parameters of two declarations are identical")
			}
		})
	}
}

func TestTheUnknownTypeHasNoParts(t *testing.T) {
	var unknown *model.Type
	_, known := unknown.Len()
	if known || unknown.Kind() != 0 || unknown.Named() != nil || unknown.Underlying() != nil || unknown.Canonical() != "_" {
		t.Error("the unknown type has a part")
	}
}

func TestATypeThatDoublesHasAShortSpelling(t *testing.T) {
	var text strings.Builder
	text.WriteString("type A0 = Int\ntype B0 = Int\ntype C0 = Bool\n")
	for level := range 60 {
		for _, name := range "ABC" {
			fmt.Fprintf(&text, "type %[1]c%[2]d = (%[1]c%[3]d, %[1]c%[3]d)\n", name, level+1, level)
		}
	}
	program := analyzeScript(t, text.String())
	a := mustFind(t, program, "A60").Type
	b := mustFind(t, program, "B60").Type
	c := mustFind(t, program, "C60").Type
	if !a.Identical(b) || a.Canonical() != b.Canonical() || len(a.Canonical()) > 2000 {
		t.Errorf("identical types are spelled %s and %s", a.Canonical(), b.Canonical())
	}
	if a.Identical(c) || a.Canonical() == c.Canonical() {
		t.Error("different types are one")
	}
}
