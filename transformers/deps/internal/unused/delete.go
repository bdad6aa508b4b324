package unused

import (
	"slices"
	"strings"

	"ex/compiler/edit"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Deletions returns the edits that delete the findings that have an extent, each with its comments.
func Deletions(found []Finding) []edit.Edit {
	var spans []source.Span
	var run []syntax.Node // neighbours are deleted at once, so that the blank lines around them all are judged
	flush := func() {
		if len(run) > 0 {
			spans = append(spans, edit.Delete(run[0], run[1:]...).Span)
		}
		run = nil
	}
	for _, f := range found {
		switch {
		case f.Extent.File == nil:
		case !f.node.Exists():
			spans = append(spans, withItsLines(f.Extent))
		default:
			if len(run) > 0 && !isNextSibling(run[len(run)-1], f.node) {
				flush()
			}
			run = append(run, f.node)
			spans = append(spans, f.Extent) // which has a comma that follows
		}
	}
	flush()
	slices.SortFunc(spans, source.Span.Compare)
	var edits []edit.Edit
	for _, span := range spans {
		if last := len(edits) - 1; last >= 0 && edits[last].Span.File == span.File && span.Start <= edits[last].Span.End {
			edits[last].Span.End = max(edits[last].Span.End, span.End)
		} else {
			edits = append(edits, edit.Edit{Span: span})
		}
	}
	return edits
}

// isNextSibling reports whether one node follows another with no line between them that is a comment of neither.
func isNextSibling(first, second syntax.Node) bool {
	if first.Tree != second.Tree || first.Parent() != second.Parent() {
		return false
	}
	end := edit.Delete(first).Span.End
	start := edit.Delete(second).Span.Start
	return start <= end || strings.TrimSpace(first.Tree.File.Text[end:start]) == ""
}

// withItsLines widens the text of an import, or of a name in one, which has no node if it is in a manifest.
// If nothing else is on its lines, it takes them, with the comment at their end and those right above.
// Comments that start the file stay: they may be its licence.
func withItsLines(at source.Span) source.Span {
	text := at.File.Text
	lineStart := func(offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }
	start := lineStart(int(at.Start))
	rest, _, _ := strings.Cut(text[at.End:], "\n")
	following := strings.TrimSpace(rest)
	if strings.TrimSpace(text[start:at.Start]) != "" || following != "" && !strings.HasPrefix(following, "//") {
		return withinLine(at)
	}
	above := start
	for above > 0 && strings.HasPrefix(strings.Trim(text[lineStart(above-1):above], blank), "//") {
		above = lineStart(above - 1)
	}
	if !isTopOfFile(text[:above]) {
		start = above
	}
	return at.File.Span(uint32(start), uint32(min(int(at.End)+len(rest)+1, len(text))))
}

// blank is white space and the byte order mark.
const blank = " \t\r\n\uFEFF"

// isTopOfFile reports whether the text before some place is blank, but for a `#!` line.
func isTopOfFile(before string) bool {
	before = strings.Trim(before, blank)
	return before == "" || strings.HasPrefix(before, "#!") && !strings.Contains(before, "\n")
}

// withinLine widens an item of a list over what sets it apart: the spaces after its comma, or else the comma before it.
func withinLine(at source.Span) source.Span {
	text := at.File.Text
	if before, hasComma := strings.CutSuffix(strings.TrimRight(text[:at.Start], " \t"), ","); hasComma && !strings.HasSuffix(at.Text(), ",") {
		return at.File.Span(uint32(len(before)), at.End)
	}
	return at.File.Span(at.Start, uint32(len(text)-len(strings.TrimLeft(text[at.End:], " \t"))))
}
