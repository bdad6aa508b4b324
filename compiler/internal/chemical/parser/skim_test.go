package parser_test

import (
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler/internal/analysis"
	"ex/compiler/internal/chemical/macros"
	"ex/compiler/internal/chemical/parser"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/syntaxtest"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/internal/corpustest"
)

// skim returns a file's skimmed tree, and fails unless it has the outline of the whole one.
func skim(t *testing.T, p *parser.Parser, file *source.File) *syntax.Tree {
	t.Helper()
	whole, skimmed := p.Parse(file), p.Skim(file)
	if len(whole.Diagnostics) == 0 && analysis.FindShift(whole, skimmed) == nil {
		t.Errorf("%s has another outline when it is skimmed", file.Path)
	}
	return skimmed
}

func TestSkimmingLeavesOutOnlyPlainBodies(t *testing.T) {
	p := parser.New(intern.NewTable(), macros.Builtin())
	// Each `gone` is in a body that is skipped, and each `kept` is not.
	for _, code := range []string{
		"func f() { gone() }\nfunc g(\n  a : int,\n  b : Box<int>\n) : Box<int> {\n  if(a) { gone() }\n}",
		"namespace n { struct S {\n  func f(&self) { gone() }\n  var a : int = kept\n} }",
		"func f() { gone('}', \"}\\\"\", `}${gone}`) /* } */ // }\n}\nvar a = kept",
		"func f() { #html { <p>it's {gone}</p> } }\nvar a = kept",
		"func <T> f() { kept() }",
		"struct S<T> {\n  func f() { kept() }\n}",
		"struct S<T>\n{\n  func f() { kept() }\n}",
		"func f()\nstruct S { var kept : int }",
		"func f() : struct { var kept : int } { return 1 }",
		"var a = () => { struct S {\n func f() { kept() } } }",
		"func f() { kept(\nfunc g() { kept() }",
	} {
		words := map[string]int{}
		tree := skim(t, p, source.NewFile(code, code))
		for _, token := range tree.Tokens {
			words[tree.Text(token)]++
		}
		if words["gone"] > 0 || words["kept"] != strings.Count(code, "kept") {
			t.Errorf("%q is skimmed to %s", code, syntaxtest.Dump(tree.Root()))
		}
	}
}

func TestSkimmingKeepsTheOutlinesOfTheCorpus(t *testing.T) {
	p := parser.New(intern.NewTable(), macros.Builtin())
	err := filepath.WalkDir(filepath.Join(corpustest.Dir(t), "lang"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".ch" {
			return err
		}
		file, err := source.Read(path)
		if err == nil {
			skim(t, p, file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
