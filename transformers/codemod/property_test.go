package codemod_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/extest"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
	"ex/transformers/codemod"
)

// inspect gives visit the analysis of a target in a folder.
func inspect(t testing.TB, dir string, visit func(*compiler.TransformerContext), words ...string) extest.Result {
	t.Helper()
	return extest.RunIn(t, &compiler.Transformer{Name: "inspect", Run: func(ctx *compiler.TransformerContext) error {
		ctx.Analyze()
		visit(ctx)
		return nil
	}}, dir, words...)
}

func copyOf(t testing.TB, dir string) string {
	t.Helper()
	to := extest.Unpack(t, "")
	if err := os.CopyFS(to, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return to
}

// eachExample runs a test on a copy of the example program of each language, with every other file in CRLF.
func eachExample(t *testing.T, test func(t *testing.T, dir string, files []*model.File)) {
	for name, path := range map[string]string{"Chemical": "../../docs-target", "EX Script": "../../docs-target/exscript"} {
		t.Run(name, func(t *testing.T) {
			dir := copyOf(t, path)
			texts := snapshot(t, dir)
			for index, path := range slices.Sorted(maps.Keys(texts)) {
				if index%2 == 0 {
					if err := os.WriteFile(path, []byte("\uFEFF"+strings.ReplaceAll(texts[path], "\n", "\r\n")), 0o666); err != nil {
						t.Fatal(err)
					}
				}
			}
			var files []*model.File
			inspect(t, dir, func(ctx *compiler.TransformerContext) {
				files = slices.DeleteFunc(slices.Collect(ctx.Analyze().Files()), func(f *model.File) bool { return f.Module.Origin != module.Own })
			})
			test(t, dir, files)
		})
	}
}

func definitionsIn(files []*model.File) (all []*model.Symbol) {
	for _, file := range files {
		for r := range file.References() {
			if r.Role == model.Definition && r.Symbol.Span() == r.Span() && r.Node().Token().Kind == syntax.Identifier {
				all = append(all, r.Symbol)
			}
		}
	}
	return all
}

func TestRenameThereAndBack(t *testing.T) {
	eachExample(t, func(t *testing.T, dir string, files []*model.File) {
		symbols, before := definitionsIn(files), snapshot(t, dir)
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
		for _, symbol := range symbols[:min(*samples*5, len(symbols))] {
			at, fresh := symbol.Span().Position().String(), symbol.Name+"_renamed"
			there := extest.RunIn(t, codemod.New(), dir, "--rename", at+"="+fresh, "--write")
			if isFixed(there) {
				continue
			}
			if there.Err != nil || maps.Equal(snapshot(t, dir), before) {
				t.Fatalf("%s is not renamed:\n%s", at, messages(there))
			}
			inspect(t, dir, func(ctx *compiler.TransformerContext) {
				renamed := definitionsIn([]*model.File{ctx.Analyze().File(symbol.File.Path())})
				if index := slices.IndexFunc(renamed, func(s *model.Symbol) bool { return s.Name == fresh && s.Kind == symbol.Kind }); index >= 0 {
					at = renamed[index].Span().Position().String()
				}
			})
			back := extest.RunIn(t, codemod.New(), dir, "--rename", at+"="+symbol.Name, "--write")
			if !maps.Equal(snapshot(t, dir), before) {
				t.Fatalf("%s is not restored:\n%s", at, messages(back))
			}
		}
	})
}

// isFixed reports whether a rename is refused because something other than the program relies on the name.
func isFixed(result extest.Result) bool {
	return result.Err != nil && result.Diagnostics != nil && !slices.ContainsFunc(result.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Code != "E8212" && !strings.Contains(d.Message, "built into ex") && !strings.Contains(d.Why, "relies on the name")
	})
}

// abstracted returns a node's code with variables for some of its operands and arguments.
func abstracted(node syntax.Node, random *rand.Rand) string {
	var text strings.Builder
	file, next := node.Tree.File, node.Span().Start
	node.Walk(func(part syntax.Node) bool {
		parent, at := part.Parent(), part.Span()
		isOperand := parent.Kind() == syntax.KindBinary || parent.Parent().Args() == parent && parent.Parent().Kind() == syntax.KindCall
		if part == node || !isOperand || at.Start < next || random.IntN(2) == 0 {
			return true
		}
		fmt.Fprintf(&text, "%s$V%d", file.Text[next:at.Start], part.ID)
		next = at.End
		return false
	})
	return text.String() + file.Text[next:node.Span().End]
}

func TestIdentityRewrite(t *testing.T) {
	eachExample(t, func(t *testing.T, dir string, files []*model.File) {
		var nodes []syntax.Node
		for _, file := range files {
			for _, kind := range []syntax.Kind{syntax.KindCall, syntax.KindBinary, syntax.KindIf, syntax.KindReturn, syntax.KindVarDecl, syntax.KindFuncDecl} {
				nodes = slices.AppendSeq(nodes, file.Tree.Nodes(kind))
			}
		}
		random, matched, rounds := rand.New(rand.NewPCG(3, 4)), 0, *samples*8
		for range rounds {
			code := abstracted(nodes[random.IntN(len(nodes))], random)
			if extest.RunIn(t, codemod.New(), dir, "--pattern", code).Stdout == "" {
				t.Log("no match for", code) // such as a local that has the name of a global
				continue
			}
			matched++
			if result := extest.RunIn(t, codemod.New(), dir, rewrite(code, code)...); result.Err != nil || result.Stdout != "" {
				t.Fatalf("rewriting `%s` as itself gives:\n%s%s", code, result.Stdout, messages(result))
			}
		}
		if matched < rounds*3/4 {
			t.Errorf("only %d of %d patterns match the code that they were made from", matched, rounds)
		}
	})
}

func randomExpression(random *rand.Rand, depth int) string {
	if depth == 0 {
		return strconv.Itoa(1 + random.IntN(9))
	}
	left, right := randomExpression(random, depth-1), randomExpression(random, random.IntN(depth))
	return fmt.Sprintf([]string{"%s + %s", "%s - %s", "%s * %s", "(%s - %s)", "mix(%s, %s)", "-mix(%s, %s)"}[random.IntN(6)], left, right)
}

// valueOf evaluates what randomExpression gives, where mix(a, b) is b - a * 2.
func valueOf(node syntax.Node) int {
	node = node.Unparen()
	switch {
	case node.Kind() == syntax.KindCall:
		return valueOf(node.Args().At(1)) - valueOf(node.Args().At(0))*2
	case node.Kind() == syntax.KindUnary && node.Op() == syntax.Minus:
		return -valueOf(node.Operand())
	case node.Op() == syntax.Plus:
		return valueOf(node.Left()) + valueOf(node.Right())
	case node.Op() == syntax.Minus:
		return valueOf(node.Left()) - valueOf(node.Right())
	case node.Op() == syntax.Star:
		return valueOf(node.Left()) * valueOf(node.Right())
	}
	number, _ := strconv.Atoi(node.Text())
	return number
}

func TestRewritesKeepValues(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var lines strings.Builder
	for index := range 300 {
		fmt.Fprintf(&lines, "    %%[1]s v%d = %s\n", index, randomExpression(random, 4))
	}
	for _, archive := range []string{
		chemical("func mix(a : int, b : int) : int { return b - a * 2 }\nfunc f() {\n" + fmt.Sprintf(lines.String(), "var") + "}"),
		script("fun mix(a: Int, b: Int) -> Int { return b - a * 2 }\nfun f() {\n" + fmt.Sprintf(lines.String(), "let") + "}"),
	} {
		dir := extest.Unpack(t, archive)
		values := func() (all []int) {
			inspect(t, dir, func(ctx *compiler.TransformerContext) {
				trees := ctx.Parse()
				for declaration := range trees[len(trees)-1].Nodes(syntax.KindVarDecl) {
					all = append(all, valueOf(declaration.Value()))
				}
			})
			return all
		}
		want := values()
		for _, words := range [][]string{rewrite("mix($A, $B)", "-($A * 2) + $B"), rewrite("$A - $B", "$A + -$B"), rewrite("$A * $B", "$A * 1 * $B")} {
			result := extest.RunIn(t, codemod.New(), dir, append(words, "--write")...)
			if got := values(); result.Err != nil || len(got) != 300 || !slices.Equal(got, want) || !strings.Contains(result.Stderr, "changed 1 file") {
				t.Fatalf("%q changes a value in %s:\n%s", words, filepath.Base(dir), messages(result))
			}
		}
	}
}
