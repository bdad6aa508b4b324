// Package layout gives new code the indentation and the line ends of its place.
package layout

import (
	"strings"

	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Layout is how the lines at some place begin and end.
type Layout struct {
	Indent, LineEnd string
}

// At returns the layout of the line on which a span starts.
func At(at source.Span) Layout {
	starts, line := at.File.LineStarts(), at.Position().Line
	text := at.File.Text[starts[line-1]:]
	found := Layout{Indent: text[:len(text)-len(strings.TrimLeft(text, " \t"))], LineEnd: "\n"}
	// The last line has no end of its own, so the one before it counts.
	if next := starts[min(line, len(starts)-1)]; strings.HasSuffix(at.File.Text[:next], "\r\n") {
		found.LineEnd = "\r\n"
	}
	return found
}

// Indented returns code with the layout's line ends, and its indentation on every line but the first
// and the empty ones.
func (l Layout) Indented(code string) string {
	lines := strings.Split(strings.ReplaceAll(code, "\r\n", "\n"), "\n")
	for index, line := range lines {
		if index > 0 && line != "" {
			lines[index] = l.Indent + line
		}
	}
	return strings.Join(lines, l.LineEnd)
}

// Deeper returns the layout of the lines in a block that starts at this one.
func (l Layout) Deeper() Layout {
	if strings.HasSuffix(l.Indent, "\t") {
		return Layout{l.Indent + "\t", l.LineEnd}
	}
	return Layout{l.Indent + "    ", l.LineEnd}
}

// WholeLines widens a span to its lines, with the last line end, if nothing else is on them.
func WholeLines(at source.Span) source.Span {
	text := at.File.Text
	before := strings.TrimRight(text[:at.Start], " \t")
	after, endsLine := strings.CutPrefix(strings.TrimLeft(text[at.End:], " \t\r"), "\n")
	if !endsLine || before != "" && !strings.HasSuffix(before, "\n") {
		return at
	}
	return at.File.Span(uint32(len(before)), uint32(len(text)-len(after)))
}

// IsBlank reports whether the first line of text has only white space.
func IsBlank(text string) bool {
	rest := strings.TrimLeft(text, " \t\r")
	return rest == "" || rest[0] == '\n'
}

// IsFreeBreak reports whether the white space after a line end means nothing: it is in no string and no macro's text.
func IsFreeBreak(tree *syntax.Tree, offset uint32) bool {
	next := tree.Tokens[tree.TokenAt(offset)]
	isForeign := syntax.ForeignText <= next.Kind && next.Kind <= syntax.ForeignComment
	return next.Start > offset && !isForeign
}
