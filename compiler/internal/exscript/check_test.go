package exscript_test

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
	"ex/compiler/internal/exscript/std"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
	"ex/internal/explain"
)

func load(t testing.TB, source string) *compiler.TransformerContext {
	t.Helper()
	if !strings.Contains(source, "\n-- ") && !strings.HasPrefix(source, "-- ") {
		source = "-- main.xan --\n" + source
	}
	ctx := extest.Load(t, source)
	ctx.Analyze()
	return ctx
}

// verify holds a program to its comments. `// E1007 words` asks for that diagnostic on its line, with those words
// in it, and `//: Type` for the type of the variable that the line declares. Nothing else may be reported.
func verify(t *testing.T, source string) {
	t.Helper()
	ctx := load(t, source)
	left := ctx.Diagnostics()
	marker := regexp.MustCompile(`// ([EW]\d{4}) ?(.*)|//: (.*)`)
	for file := range ctx.Analyze().Files() {
		for _, comment := range file.Tree.Comments {
			at := file.Tree.Span(comment).Position()
			switch found := marker.FindStringSubmatch(file.Tree.Text(comment)); {
			case found == nil:
			case found[1] == "":
				if got := declaredOn(file, at.Line); got == nil || ctx.Language().FormatType(got.Type) != found[3] {
					t.Errorf("%s:%d: want the type %s, got %s", file.Name, at.Line, found[3], ctx.Language().FormatType(got.Type))
				}
			default:
				index := slices.IndexFunc(left, func(d diag.Diagnostic) bool {
					return d.Span.File == file.Tree.File && d.Span.Position().Line == at.Line && string(d.Code) == found[1] &&
						strings.Contains(d.Message+"\n"+d.Why+"\n"+strings.Join(d.Fixes, "\n"), found[2])
				})
				if index < 0 {
					t.Errorf("%s:%d: missing %s %s", file.Name, at.Line, found[1], found[2])
				} else {
					left = slices.Delete(left, index, index+1)
				}
			}
		}
	}
	for _, d := range left {
		// Most variables of a test are there for their value to be checked.
		if d.Code != "W1001" || strings.Contains(source, "// W1001") {
			t.Errorf("unexpected %s (%s)", d, d.Why)
		}
	}
	for _, d := range ctx.Diagnostics() {
		d = explain.Complete(d)
		if d.Why == "" || len(d.Fixes) == 0 {
			t.Errorf("%s lacks a reason or a fix", d)
		}
	}
	if !ctx.Diagnostics().HasErrors() {
		verifyComplete(t, ctx.Analyze())
	}
}

func declaredOn(file *model.File, line int) *model.Symbol {
	for r := range file.References() {
		if r.Role == model.Definition && r.Span().Position().Line == line {
			return r.Symbol
		}
	}
	return &model.Symbol{}
}

// verifyComplete holds that a program without errors has what a back end needs: each value has a type,
// and each variable that is read has a symbol.
func verifyComplete(t *testing.T, program *model.Program) {
	t.Helper()
	for file := range program.Files() {
		if file.Module.Origin == module.Embedded && file.Module.Name == "std."+std.Prelude {
			continue
		}
		file.Tree.Root().Walk(func(node syntax.Node) bool {
			switch node.Kind() {
			case syntax.KindImport, syntax.KindFuncType, syntax.KindTestDecl:
				return node.Kind() == syntax.KindTestDecl
			case syntax.KindCall, syntax.KindIndex, syntax.KindTemplate, syntax.KindLambda, syntax.KindIf, syntax.KindSwitch,
				syntax.KindArrayLit, syntax.KindStructLit:
				if file.TypeOf(node) == nil {
					t.Errorf("%s: %s has no type", node.Span().Position(), node.Text())
				}
			case syntax.KindIdent:
				isKey := node.Parent().Kind() == syntax.KindFieldInit && node.Parent().Name() == node
				if !isKey && file.SymbolOf(node) == nil && !slices.Contains([]string{"self", "this", "super", "Self", "_"}, node.Text()) {
					t.Errorf("%s: %s has no symbol", node.Span().Position(), node.Text())
				}
			}
			return true
		})
	}
}

func TestPrograms(t *testing.T) {
	paths, err := filepath.Glob("testdata/*/*.*")
	if err != nil || len(paths) == 0 {
		t.Fatal("no programs", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimPrefix(filepath.ToSlash(path), "testdata/"), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			verify(t, string(source))
		})
	}
}

func importsOfTheStandardLibrary() string {
	var source strings.Builder
	for _, name := range std.Names() {
		source.WriteString("import std." + name + "\n")
	}
	return source.String()
}

func TestStandardLibraryIsClean(t *testing.T) {
	ctx := load(t, importsOfTheStandardLibrary())
	for _, d := range ctx.Diagnostics() {
		t.Error(d)
	}
	verifyComplete(t, ctx.Analyze())
}
