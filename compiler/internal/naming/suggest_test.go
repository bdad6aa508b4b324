package naming_test

import (
	"strings"
	"testing"

	"ex/compiler/diag"
	"ex/compiler/internal/naming"
	"ex/compiler/source"
)

func TestASuggestionIsAnEditThatNeedsReview(t *testing.T) {
	file := source.NewFile("a.ch", "@inlin func")
	d := naming.Suggest(diag.New("E9001", file.Span(0, 6), "unknown").Fix("other"), "inlin", strings.FieldsSeq("inline"))
	if len(d.Edits) != 1 || d.Edits[0].Span.Text() != "inlin" || d.Edits[0].Text != "inline" || !d.NeedsReview ||
		d.Fixes[0] != "did you mean `inline`?" {
		t.Errorf("got %+v", d)
	}
	elsewhere := naming.Suggest(diag.New("E9001", file.Span(7, 11), "unknown"), "inlin", strings.FieldsSeq("inline"))
	if len(elsewhere.Edits) != 0 || len(elsewhere.Fixes) != 1 {
		t.Errorf("where the name is not, got %+v", elsewhere)
	}
}
