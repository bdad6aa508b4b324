package check_test

import (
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

func checkMarks(t *testing.T, program *model.Program) {
	t.Helper()
	mark := regexp.MustCompile(`/\*([@=~:])(.+?)\*/`)
	labels := map[string]*model.Symbol{}
	for _, labelling := range []bool{true, false} {
		for file := range program.Files() {
			text := file.Tree.File
			for _, found := range mark.FindAllStringSubmatchIndex(text.Text, -1) {
				sign, word, at := text.Text[found[2]], text.Text[found[4]:found[5]], uint32(found[1])
				symbol, ok := file.SymbolAt(at), true
				switch {
				case labelling != (sign == '@'):
				case sign == '@':
					labels[word], ok = symbol, symbol != nil
				case sign == '=':
					ok = symbol != nil && symbol == labels[word]
				case sign == ':':
					ok = symbol != nil && program.Language.FormatType(symbol.Type) == word
				default:
					ok = slices.ContainsFunc(file.ImplicitReferences(), func(r model.Reference) bool {
						return r.Symbol == labels[word] && r.Span().Position().Line == text.Position(at).Line
					})
				}
				if !ok {
					t.Errorf("%s:%d: %c%s does not hold; the name means %s", file.Name, text.Position(at).Line, sign, word, describe(program, symbol))
				}
			}
		}
	}
}

func describe(program *model.Program, symbol *model.Symbol) string {
	if symbol == nil {
		return "nothing"
	}
	return program.QualifiedName(symbol) + " : " + program.Language.FormatType(symbol.Type)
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
		if len(ctx.Diagnostics()) != errors || len(file.Dead()) != 1-errors {
			t.Errorf("%s: %v, dead %v", target, ctx.Diagnostics(), file.Dead())
		}
	}
}
