package parser_test

import (
	"strings"
	"testing"

	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/chemical/parser"
	"ex/compiler/internal/parsekit"
	"ex/compiler/internal/syntaxtest"
	"ex/compiler/syntax"
)

func nest(opening, inside, closing string, depth int) string {
	return strings.Repeat(opening, depth) + inside + strings.Repeat(closing, depth)
}

func inFunction(statements string) string { return "func f() {\n" + statements + "\n}" }

var nests = map[string]func(depth int) string{
	"if":      func(n int) string { return inFunction(nest("if(a) {\n", "", "}\n", n)) },
	"bare if": func(n int) string { return inFunction(nest("if(a) ", "b()", "", n)) },
	"block":   func(n int) string { return inFunction(nest("{", "", "}", n)) },
	"parens":  func(n int) string { return "var a = " + nest("(", "1", ")", n) },
	"call":    func(n int) string { return "var a = " + nest("f(", "1", ")", n) },
	"array":   func(n int) string { return "var a = " + nest("[", "1", "]", n) },
	"struct":  func(n int) string { return "var a = " + nest("{a:", "1", "}", n) },
	"prefix":  func(n int) string { return "var a = " + nest("!", "b", "", n) },
	"lambda":  func(n int) string { return "var a = " + nest("() => ", "b", "", n) },
	"pointer": func(n int) string { return "var a : " + nest("*", "int", "", n) },
	"generic": func(n int) string { return "var a : " + nest("A<", "int", ">", n) },
	"pattern": func(n int) string { return inFunction("var " + nest("(", "a", ",)", n) + " = b") },
}

var owners = map[string]func(depth int) string{
	"namespace": func(n int) string { return nest("namespace a {", "", "}", n) },
	"member":    func(n int) string { return "struct A {" + nest("struct {", "", "}", n-1) + "}" },
}

var chains = map[string]func(length int) string{
	"sum":      func(n int) string { return "var a = 1" + strings.Repeat(" + 1", n) },
	"less":     func(n int) string { return "var a = b" + strings.Repeat(" < b", n) },
	"selector": func(n int) string { return "var a = b" + strings.Repeat(".c", n) },
	"cast":     func(n int) string { return "var a = b" + strings.Repeat(" as c", n) },
	"else if":  func(n int) string { return inFunction("if(a) {}" + strings.Repeat(" else if(a) {}", n)) },
}

func TestDeepCodeParses(t *testing.T) {
	for name, write := range nests {
		if tree := parse(t, write(10_000)); len(tree.Diagnostics) > 0 {
			t.Errorf("%s: %v", name, tree.Diagnostics)
		}
	}
	for name, write := range owners {
		if tree := parse(t, write(parser.MaxOwners)); len(tree.Diagnostics) > 0 {
			t.Errorf("%s: %v", name, tree.Diagnostics)
		}
	}
	for name, write := range chains {
		if tree := parse(t, write(100_000)); len(tree.Diagnostics) > 0 {
			t.Errorf("%s: %v", name, tree.Diagnostics)
		}
	}
}

func TestCodePastALimitIsRefused(t *testing.T) {
	refused := func(name, code string) {
		tree := parse(t, code)
		if len(tree.Diagnostics) != 1 || tree.Diagnostics[0].Code != lexer.LimitExceeded || syntaxtest.Dump(tree.Root()) != "(File (Bad))" {
			t.Errorf("%s: got %d nodes and %v", name, tree.Size(), tree.Diagnostics)
		}
	}
	for name, write := range nests {
		refused(name, write(parser.MaxNesting+1))
	}
	for name, write := range owners {
		refused(name, write(parser.MaxOwners+1))
	}
	refused("sum", chains["sum"](parser.MaxHeight))
	refused("chains within chains", "var a = "+nest("(", "1", strings.Repeat("+1", parser.MaxHeight/10)+")", 10))
}

func TestErrorsAreCapped(t *testing.T) {
	for name, code := range map[string]string{
		"lexer":  strings.Repeat("\\ \n", 5000),
		"parser": inFunction(strings.Repeat("a = )\n", 5000)),
		"nested": inFunction(nest("do {\n", "", "}\n", 10_000)),
	} {
		diagnostics := parse(t, code).Diagnostics
		if len(diagnostics) != parsekit.MaxDiagnostics+1 || diagnostics[parsekit.MaxDiagnostics].Code != lexer.LimitExceeded {
			t.Errorf("%s: got %d diagnostics", name, len(diagnostics))
		}
	}
}

func TestAParserForgetsTheLastFile(t *testing.T) {
	reused := newParser()
	for range 2 {
		for _, file := range brokenFiles(t) {
			fresh := parse(t, string(file.Data))
			again := reused.Parse(fresh.File)
			if syntaxtest.Dump(again.Root()) != syntaxtest.Dump(fresh.Root()) || len(again.Diagnostics) != len(fresh.Diagnostics) {
				t.Errorf("%s parses differently after other files", file.Name)
			}
		}
	}
}

func TestAllocationsDoNotGrowWithTheFile(t *testing.T) {
	var code strings.Builder
	for _, example := range examples(t) {
		if tree := parse(t, example.file()); len(tree.Diagnostics) == 0 && len(texts(tree, syntax.KindMacro)) == 0 {
			code.WriteString(example.file() + "\n")
		}
	}
	file, reused := parse(t, strings.Repeat(code.String(), 10)).File, newParser()
	if count := testing.AllocsPerRun(3, func() { reused.Parse(file) }); count > 6 {
		t.Errorf("a file takes %v allocations", count)
	}
}
