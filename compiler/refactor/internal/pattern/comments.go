package pattern

import (
	"slices"
	"strings"

	"ex/compiler/edit"
	"ex/compiler/internal/layout"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// withComments returns the span of a run. For statements it adds the semicolon after them, and those
// comments above and after them that wanted accepts by their offset.
func (f *frame) withComments(written syntax.Node, code run, wanted func(uint32) bool) source.Span {
	span := code.span()
	whole := f.match.Span()
	if !holdsStatements(code.first().Parent()) {
		return span
	}
	if before := f.tree.Tokens[max(code.first().First(), 1)-1].End(); span.Start > whole.Start {
		for _, comment := range slices.Backward(f.tree.CommentsIn(before, span.Start)) {
			if !strings.Contains(f.tree.File.Text[before:comment.Start], "\n") || !wanted(comment.Start) {
				break
			}
			span.Start = comment.Start
		}
	}
	next := lastToken(code.last()) + 1
	hasOwnSemicolon := written.Tree.Tokens[written.Last()+1].Kind == syntax.Semicolon
	if span.End == whole.End || hasOwnSemicolon && f.tree.Tokens[next].Kind == syntax.Semicolon {
		return span
	}
	if f.tree.Tokens[next].Kind == syntax.Semicolon {
		span.End = f.tree.Tokens[next].End()
		next++
	}
	end := f.tree.Tokens[next].Start
	if ofNext := layout.CommentsBefore(f.tree, next); len(ofNext) > 0 && next < code.last().Parent().Last() {
		end = ofNext[0].Start
	}
	for _, comment := range f.tree.CommentsIn(span.End, end) {
		if !wanted(comment.Start) {
			break
		}
		span.End = comment.Start + uint32(len(commentText(f.tree, comment)))
	}
	return span
}

// take reports whether the comment at an offset is loose, and makes it the caller's to write.
func (r *renderer) take(offset uint32) bool {
	defer delete(r.loose, offset)
	return r.loose[offset]
}

// above puts comments on lines of their own before the statement that holds a match, where a line end
// cannot end anything.
func above(m *Match, replaced source.Span, comments []string) edit.Edit {
	statement := m.code().first()
	for !holdsStatements(statement.Parent()) {
		statement = statement.Parent()
	}
	at := statement.Span()
	lines := layout.At(statement.Span())
	text := strings.Join(comments, lines.LineEnd+lines.Indent) + lines.LineEnd
	if replaced.Start < at.Start {
		at.Start = replaced.Start
	}
	if at.Position().Column == 1 {
		return edit.Edit{Span: at.File.Span(at.Start, at.Start), Text: lines.Indent + text}
	}
	return edit.Edit{Span: at.File.Span(at.Start, at.Start), Text: text + lines.Indent}
}

func commentText(tree *syntax.Tree, comment syntax.Token) string {
	return strings.TrimRight(tree.Text(comment), "\r")
}

func isInline(comment string) bool {
	return strings.HasPrefix(comment, "/*") && !strings.Contains(comment, "\n")
}
