package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/compiler/internal/chemical/check"
	"ex/compiler/model"
	"ex/compiler/syntax"
)

const manifest = "-- chemical.mod --\nmodule app\nsource \"src\"\n"

// load takes an archive, or the text of a module's only file.
func load(t testing.TB, text string, words ...string) *compiler.TransformerContext {
	t.Helper()
	if !strings.Contains(text, "-- chemical.mod --") {
		text = manifest + "-- src/main.ch --\n" + text
	}
	return extest.Load(t, text, append([]string{"--target", "linux-x86_64"}, words...)...)
}

func firstFile(ctx *compiler.TransformerContext) *model.File {
	return ctx.Analyze().FilesOf(ctx.Graph().Modules[0])[0]
}

// TestPrograms checks each file of testdata against the comments in it:
//
//	// ERROR E1101 …   the line has diagnostics with exactly these codes
//	/*@label*/name     labels the symbol of the name
//	/*=label*/name     the name means that symbol
//	/*~label*/name     the name's line uses that symbol without writing it
//	/*:type*/name      the name's symbol has that type
//	/*^label*/name     the name's symbol implements that one
//	/*#7*/name         the case of an enum has that number
//	/*+A B*/name       of the traits in traitNames, the name's symbol has exactly these
//
// Several marks can stand before one name.
func TestPrograms(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.*")
	if err != nil || len(paths) == 0 {
		t.Fatal("no test programs:", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			ctx := load(t, string(text))
			program := ctx.Analyze()
			checkDiagnostics(t, ctx)
			checkMarks(t, program)
		})
	}
}

func checkDiagnostics(t *testing.T, ctx *compiler.TransformerContext) {
	t.Helper()
	type line struct {
		path   string
		number int
	}
	got, messages := map[line][]string{}, map[line][]string{}
	for _, d := range ctx.Diagnostics() {
		if d.Code == "W1610" {
			continue // it is about a dependency as a whole, and has no line
		}
		at := line{d.Span.Position().Path, d.Span.Position().Line}
		got[at], messages[at] = append(got[at], string(d.Code)), append(messages[at], d.Message)
	}
	for _, tree := range ctx.Parse() {
		for number := 1; number <= len(tree.File.LineStarts()); number++ {
			at := line{tree.File.Path, number}
			_, want, _ := strings.Cut(tree.File.Line(number), "// ERROR ")
			if !slices.Equal(got[at], strings.Fields(want)) {
				t.Errorf("%s:%d: %s\n\tgot %v %q", filepath.Base(at.path), number, tree.File.Line(number), got[at], messages[at])
			}
			delete(got, at)
		}
	}
	for at := range got {
		t.Errorf("%s:%d: unexpected %q", at.path, at.number, messages[at])
	}
}

// A mark is a comment such as /*=label*/, which says something about the name after it.
type mark struct {
	sign byte
	word string
	file *model.File
	// offset is where the name starts.
	offset uint32
}

func (m mark) symbol() *model.Symbol { return m.file.SymbolAt(m.offset) }

func (m mark) line() int { return m.file.Tree.File.Position(m.offset).Line }

func findMarks(program *model.Program) []mark {
	one := regexp.MustCompile(`/\*([@=~:^#+])(.*?)\*/`)
	adjacent := regexp.MustCompile("(?:" + one.String() + ")+")
	var marks []mark
	for file := range program.Files() {
		text := file.Tree.File.Text
		for _, span := range adjacent.FindAllStringIndex(text, -1) {
			for _, found := range one.FindAllStringSubmatch(text[span[0]:span[1]], -1) {
				marks = append(marks, mark{sign: found[1][0], word: found[2], file: file, offset: uint32(span[1])})
			}
		}
	}
	return marks
}

func checkMarks(t *testing.T, program *model.Program) {
	t.Helper()
	marks := findMarks(program)
	labels := map[string]*model.Symbol{}
	for _, m := range marks {
		if m.sign == '@' {
			labels[m.word] = m.symbol()
		}
	}
	for _, m := range marks {
		if !m.holds(program, labels[m.word]) {
			t.Errorf("%s:%d: %c%s does not hold; the name means %s", m.file.Name, m.line(), m.sign, m.word, describe(program, m.symbol()))
		}
	}
}

// holds reports whether a mark is true. labelled is the symbol that has the mark's word as its label, if any does.
func (m mark) holds(program *model.Program, labelled *model.Symbol) bool {
	if m.sign == '~' {
		return slices.ContainsFunc(m.file.ImplicitReferences(), func(r model.Reference) bool {
			return r.Symbol == labelled && r.Span().Position().Line == m.line()
		})
	}
	symbol := m.symbol()
	if symbol == nil {
		return false
	}
	switch m.sign {
	case ':':
		return program.Language.FormatType(symbol.Type) == m.word
	case '^':
		return slices.Contains(program.Implemented(symbol), labelled)
	case '#':
		return symbol.Signature().String() == symbol.Name+" = "+m.word
	case '+':
		return strings.Join(traitNames(symbol), " ") == m.word
	default:
		return symbol == labelled // which fails for a label that is defined twice
	}
}

// traitNames lists the traits of a symbol that say who outside the program depends on it.
func traitNames(symbol *model.Symbol) []string {
	var names []string
	for _, each := range []struct {
		trait model.Traits
		name  string
	}{
		{model.External, "External"},
		{model.EntryPoint, "EntryPoint"},
		{model.Deprecated, "Deprecated"},
		{model.Linked, "Linked"},
		{model.Mangled, "Mangled"},
		{model.WellKnown, "WellKnown"},
	} {
		if symbol.Is(each.trait) {
			names = append(names, each.name)
		}
	}
	return names
}

func describe(program *model.Program, symbol *model.Symbol) string {
	if symbol == nil {
		return "nothing"
	}
	return fmt.Sprint(program.QualifiedName(symbol), " : ", program.Language.FormatType(symbol.Type), " ", traitNames(symbol))
}

func TestRoles(t *testing.T) {
	file := firstFile(load(t, `
struct Tank { var level : int }
func fill(tank : *mut Tank, amount : int) {
    tank.level = amount
    amount++
    fill(tank, 1)
}`))
	var got []string
	for r := range file.References() {
		got = append(got, r.Node().Text()+":"+r.Role.String())
	}
	want := `Tank:definition level:definition fill:definition tank:definition Tank:type amount:definition
		tank:read level:write amount:read amount:write fill:call tank:read`
	if !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("got %v", got)
	}
}

func TestTypeOfExpression(t *testing.T) {
	file := firstFile(load(t, "func f(a : u8, b : long) { var c = (a + 1) * b }"))
	var got []string
	for n := range file.Tree.Nodes(syntax.KindBinary) {
		got = append(got, file.TypeOf(n).Canonical())
	}
	if !slices.Equal(got, []string{"u8", "long"}) {
		t.Errorf("got %v", got)
	}
}

func TestSuggestions(t *testing.T) {
	for source, want := range map[string]string{
		"func f(count : int) : int { return cuont }":                                     "did you mean `count`?",
		"struct S { var width : int } func f(s : &S) : int { return s.widht }":           "did you mean `width`?",
		"namespace n { func start() {} } func f() { n::starrt() }":                       "did you mean `start`?",
		"struct S { @make func of(n : int) { return S {} } } func f() { var s : S = 1 }": "call a constructor: `S(1)`",
		"struct B { var n : int } struct S : B {} func f() { var s = S { n : 1 } }":      "write `B : B { … }`",
		"struct S {} func g(s : &S) {} func f(s : S) { g(s) }":                           "take a reference: `&s`",
	} {
		ctx := load(t, source)
		ctx.Analyze()
		if got := ctx.Diagnostics(); len(got) != 1 || !slices.Contains(got[0].Fixes, want) {
			t.Errorf("%s\n\tgot %+v, want the fix %q", source, got, want)
		}
	}
}

func TestFailedImportHidesWhatFollowsFromIt(t *testing.T) {
	ctx := load(t, manifest+"import \"./gone\"\n-- src/main.ch --\nfunc f() : int { gone::start(); return true }")
	ctx.Analyze()
	var got []diag.Code
	for _, d := range ctx.Diagnostics() {
		got = append(got, d.Code)
	}
	if len(got) != 2 || got[1] != check.TypeMismatch {
		t.Errorf("got %v, want the import's error and the mismatch", got)
	}
}

func TestDeadBranchesDependOnTheConfiguration(t *testing.T) {
	const source = "func f() { comptime if(def.windows) { onlyThere() } }"
	for target, errors := range map[string]int{"linux-x86_64": 0, "windows-x86_64": 1} {
		ctx := extest.Load(t, manifest+"-- src/main.ch --\n"+source, "--target", target)
		file := firstFile(ctx)
		hasDead := slices.ContainsFunc(slices.Collect(file.Tree.Nodes(syntax.KindIdent)), file.IsDead)
		if len(ctx.Diagnostics()) != errors || hasDead != (errors == 0) {
			t.Errorf("%s: %v, dead code: %v", target, ctx.Diagnostics(), hasDead)
		}
	}
}

func TestTheLastOfManyImportsWins(t *testing.T) {
	const count = 40
	var imports, modules strings.Builder
	for i := range count {
		fmt.Fprintf(&imports, "import \"./m%d\"\n", i)
		fmt.Fprintf(&modules, "-- m%[1]d/chemical.mod --\nmodule m%[1]d\nsource \"a.ch\"\n-- m%[1]d/a.ch --\n", i)
		fmt.Fprintf(&modules, "public func /*@shared%[1]d*/shared() {}\npublic func /*@own%[1]d*/own%[1]d() {}\n", i)
	}
	main := fmt.Sprintf("-- src/main.ch --\nfunc f() { /*=own0*/own0(); /*=shared%d*/shared() }\n", count-1)
	ctx := load(t, manifest+imports.String()+main+modules.String())
	checkMarks(t, ctx.Analyze())
	checkDiagnostics(t, ctx)
}

func TestImportOfANameThatIsNotPublic(t *testing.T) {
	ctx := load(t, manifest+`import { hidden } from "./lib"
-- src/main.ch --
-- lib/chemical.mod --
module lib
source "lib.ch"
-- lib/lib.ch --
func hidden() {}`)
	ctx.Analyze()
	got := ctx.Diagnostics()
	if len(got) != 1 || got[0].Code != check.UnknownName || got[0].Span.Position().Line != 3 {
		t.Errorf("got %v, want an unknown name on the line of the import", got)
	}
}
