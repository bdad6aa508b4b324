package edit_test

import (
	"fmt"
	"slices"
	"testing"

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
