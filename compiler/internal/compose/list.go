package compose

import (
	"slices"
	"strings"

	"ex/compiler/internal/layout"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// An Item is an argument, a parameter or an imported name, with the comments that go where it goes:
//
//	/* before */ 3 /* after */, // trailing
type Item struct {
	Code                    Code
	before, after, trailing string
}

// A List is the items between two brackets, with commas between them.
type List struct {
	Items []Item

	opening, closing source.Span
	// gaps has the white space before each item.
	gaps []string
	// tail is what stands between the last item's comments and the closing bracket.
	tail             string
	hasTrailingComma bool
}

// ListAt reads the list that a token opens. Its items are at the given places.
func ListAt(tree *syntax.Tree, opening syntax.TokenID, items []source.Span) *List {
	l := &List{opening: tree.Span(tree.Tokens[opening])}
	end := l.opening.End
	for index, at := range items {
		gap, comments := l.readGap(tree, index-1, end, at.Start)
		l.gaps = append(l.gaps, gap)
		l.Items = append(l.Items, Item{Code: Copy(at), before: comments})
		end = at.End
	}
	closing := tree.TokenAt(end)
	if tree.Tokens[closing].Kind == syntax.Comma {
		l.hasTrailingComma = true
		closing++
	}
	l.closing = tree.Span(tree.Tokens[closing])
	gap, comments := l.readGap(tree, len(items)-1, end, l.closing.Start)
	l.tail = gap + comments
	return l
}

// ListOf reads a list of nodes. The opening token is that of its bracket, which an empty list does not have.
func ListOf(tree *syntax.Tree, opening syntax.TokenID, items []syntax.Node) *List {
	places := make([]source.Span, len(items))
	for index, item := range items {
		places[index] = item.Span()
	}
	return ListAt(tree, opening, places)
}

// readGap gives the item with the given index, which ends at start, the comments on its line.
// It returns the other comments up to end, each with the white space after it, and the white space before them.
func (l *List) readGap(tree *syntax.Tree, index int, start, end uint32) (gap, comments string) {
	text := tree.File.Text
	comma := tree.Tokens[tree.TokenAt(start)]
	endsLine := strings.Contains(text[start:end], "\n")
	rest := tree.CommentsIn(start, end)
	for ; index >= 0 && len(rest) > 0 && !strings.Contains(text[start:rest[0].Start], "\n"); rest = rest[1:] {
		comment := spaceBefore(text, rest[0].Start) + text[rest[0].Start:layout.CommentEnd(tree, rest[0])]
		isBeforeComma := comma.Kind != syntax.Comma || rest[0].Start < comma.Start
		if isBeforeComma && rest[0].Kind == syntax.BlockComment {
			l.Items[index].after += comment
			continue
		}
		if !endsLine {
			break
		}
		l.Items[index].trailing += comment
	}
	if len(rest) == 0 {
		return spaceBefore(text, end), ""
	}
	for _, comment := range rest {
		following := strings.TrimLeft(text[comment.End():end], whiteSpace)
		comments += text[comment.Start : end-uint32(len(following))]
	}
	return spaceBefore(text, rest[0].Start), comments
}

const whiteSpace = " \t\r\n"

func spaceBefore(text string, offset uint32) string {
	return text[len(strings.TrimRight(text[:offset], whiteSpace)):offset]
}

// With returns the change that gives the list other items. Each position keeps its white space.
func (l *List) With(items []Item) Change {
	code := Copy(l.opening)
	trailing := ""
	for index, item := range items {
		code = append(code, Join(Text(l.afterComment(trailing, l.gapAt(index))+item.before), item.Code, Text(item.after))...)
		if index < len(items)-1 || l.hasTrailingComma {
			code = append(code, Text(",")...)
		}
		trailing = item.trailing
	}
	if len(items) > 0 || strings.TrimSpace(l.tail) != "" {
		code = append(code, Text(l.afterComment(trailing, l.tail))...)
	}
	return Change{l.opening.File.Span(l.opening.Start, l.closing.End), append(code, Copy(l.closing)...)}
}

// gapAt returns the white space before a position. One that the list did not have is like the last.
func (l *List) gapAt(index int) string {
	switch last := len(l.gaps) - 1; {
	case index <= last:
		return l.gaps[index]
	case index == 0:
		return ""
	case last > 0 || slices.ContainsFunc(l.gaps, hasLineEnd):
		return l.gaps[last]
	}
	return " "
}

// afterComment returns a trailing comment with what follows it, which has to start another line.
func (l *List) afterComment(comment, following string) string {
	code := strings.TrimLeft(following, whiteSpace)
	if comment == "" || hasLineEnd(following[:len(following)-len(code)]) {
		return comment + following
	}
	lines := layout.At(l.opening).Deeper()
	return comment + lines.LineEnd + lines.Indent + code
}

func hasLineEnd(space string) bool { return strings.Contains(space, "\n") }
