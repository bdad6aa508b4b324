package format

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// changedCode is a file that would not be the same code after formatting.
const changedCode diag.Code = "E8702"

// verify reports whether edits change only white space, and leave the same tokens, comments and nodes.
// If they do not, it returns the first place that differs.
func verify(before *syntax.Tree, edits []source.Edit, parse func(*source.File) *syntax.Tree) (fault source.Span, isSame bool) {
	for _, edit := range edits {
		if !IsRespacing(edit) {
			return edit.Span, false
		}
	}
	after := parse(source.NewFile(before.File.Path, Apply(before.File.Text, edits)))
	for index, token := range before.Tokens {
		if index >= len(after.Tokens) || !isSameToken(before, after, index) {
			return before.Span(token), false
		}
	}
	for index, comment := range before.Comments {
		if index >= len(after.Comments) || after.Comments[index].Kind != comment.Kind {
			return before.Span(comment), false
		}
	}
	for id := syntax.NodeID(1); int(id) < before.Size(); id++ {
		if int(id) >= after.Size() || !isSameNode(before.Node(id), after.Node(id)) {
			return before.Node(id).Span(), false
		}
	}
	return edits[0].Span, len(after.Comments) == len(before.Comments) && !after.Diagnostics.HasErrors()
}

// IsRespacing reports whether an edit takes away and adds nothing but white space.
func IsRespacing(edit source.Edit) bool {
	return strings.TrimSpace(edit.Span.Text()) == "" && strings.TrimSpace(edit.Text) == ""
}

func isSameToken(before, after *syntax.Tree, index int) bool {
	was := before.Tokens[index]
	now := after.Tokens[index]
	isAtEdge := index == 0 || was.Kind == syntax.EOF // where line ends come and go
	return was.Kind == now.Kind && before.Text(was) == after.Text(now) && (isAtEdge || was.AfterNewline == now.AfterNewline)
}

func isSameNode(was, now syntax.Node) bool {
	return was.Kind() == now.Kind() && was.Op() == now.Op() && was.Flags() == now.Flags() &&
		was.First() == now.First() && was.Last() == now.Last() && slices.Equal(was.ChildIDs(), now.ChildIDs())
}
