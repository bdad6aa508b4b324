package edit_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ex/compiler/diag"
	"ex/compiler/edit"
	"ex/compiler/extest"
	"ex/compiler/syntax"
)

func TestChangesOfSeveralStepsAreEditsToTheFirstText(t *testing.T) {
	ctx := extest.Load(t, "-- main.xan --\nlet a = 1\nlet b = true\nlet c = 1\n")
	session, err := edit.Begin(ctx, &edit.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{{"1", "20"}, {"20", "300"}} {
		var edits []edit.Edit
		trees := session.Targets()[0].Context.Parse()
		for literal := range trees[len(trees)-1].Nodes(syntax.KindLiteral) {
			if literal.Text() == step[0] {
				edits = append(edits, edit.Replace(literal, step[1]))
			}
		}
		if err := session.Apply(edits); err != nil {
			t.Fatal(err)
		}
	}
	changes, err := session.Changes()
	var got []string
	for _, change := range changes {
		got = append(got, fmt.Sprintf("%d: %s%s", change.Span.Position().Line, change.Span.Text(), change.Text))
	}
	if want := []string{"1: let a = 1\nlet a = 300\n", "3: let c = 1\nlet c = 300\n"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("the changes are %q, and the error is %v", got, err)
	}
}

func TestARenameIsVerifiedInFilesThatDoNotSpellIt(t *testing.T) {
	const manifest = "-- chemical.mod --\nmodule app\nsource \"src\"\n"
	for name, sources := range map[string]string{
		"a name gains a meaning": manifest + `-- src/a.ch --
comptime func prior() : int { return 1 }
const start = fresh()
-- src/b.ch --
func use() { var p = *start }
`,
		"a contract needs the name": `-- main.xan --
import "./a"
import "./b"
-- a.xan --
export contract Sized { prior: Int }
export struct Box { prior: Int }
-- b.xan --
import "./a"
fun take(x: a.Sized) {}
fun give(box: a.Box) { take(box) }
`,
	} {
		tool := proposing(syntax.KindIdent, func(node syntax.Node) []edit.Edit {
			if node.Text() != "prior" || strings.Contains(node.Span().File.Line(node.Span().Position().Line), "contract") {
				return nil
			}
			return []edit.Edit{edit.Rename(node.Span(), "fresh")}
		})
		isInB := func(d diag.Diagnostic) bool { return strings.HasPrefix(filepath.Base(d.Span.File.Path), "b.") }
		result := extest.Run(t, tool, sources)
		if len(result.Diagnostics) != 1 || result.Diagnostics[0].Code != "E8201" || !isInB(result.Diagnostics[0]) {
			t.Errorf("%s: the run says %v", name, result.Diagnostics)
		}
	}
}
