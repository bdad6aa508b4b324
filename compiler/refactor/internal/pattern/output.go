package pattern

import (
	"bytes"
	"strings"

	"ex/compiler/internal/layout"
	"ex/compiler/internal/splice"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// An output collects the text of one edit, from pieces of the file and of the replacement.
type output struct {
	tree   *syntax.Tree
	layout layout.Layout
	text   []byte
	kept   []splice.Kept
	// lineStart is where the last line of text starts, and 0 while that is the line of the edit's place.
	lineStart int
	shift     shift
	// needsBreak says that the text ends with a line comment.
	needsBreak bool
	// afterItem is a line comment that waits for the end of an item of a list, and for its comma.
	afterItem string
}

// A shift changes the indentation of copied lines.
type shift struct{ from, to string }

func (o *output) isFull() bool { return len(o.text) > source.MaxFileSize }

// indent returns the indentation of the line that is being written.
func (o *output) indent() string {
	if o.lineStart == 0 {
		return o.layout.Indent
	}
	line := o.text[o.lineStart:]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (o *output) write(text string) {
	if rest := strings.TrimLeft(text, " \t"); o.afterItem != "" && rest != "" && strings.ContainsAny(rest[:1], ",)]}\r\n") {
		if rest[0] == ',' {
			o.text = append(o.text, ',')
			text = rest[1:]
		}
		o.text = append(o.text, o.afterItem...)
		o.afterItem = ""
		o.needsBreak = true
	}
	if o.needsBreak && text != "" {
		o.needsBreak = false
		if rest := strings.TrimLeft(text, " \t\r"); !strings.HasPrefix(rest, "\n") {
			text = o.layout.LineEnd + o.layout.Indent + rest
		}
	}
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		o.lineStart = len(o.text) + last + 1
	}
	o.text = append(o.text, text...)
}

func (o *output) keep(start, end uint32) {
	if start >= end {
		return
	}
	from := o.tree.File.Span(start, end)
	endsLine := o.afterItem != "" || o.needsBreak
	o.write(from.Text())
	if endsLine { // which comes between the comma and the rest, or takes the place of spaces
		start = end - uint32(len(strings.TrimLeft(from.Text(), ", \t")))
		from.Start = start
	}
	at := len(o.text) - len(from.Text())
	if last := len(o.kept) - 1; last >= 0 && o.kept[last].End == at && o.kept[last].From.End == start {
		o.kept[last].End = len(o.text)
		o.kept[last].From.End = end
	} else if at >= 0 && (last < 0 || o.kept[last].End <= at) {
		o.kept = append(o.kept, splice.Kept{From: from, Start: at, End: len(o.text)})
	}
}

// copy writes a range of the file, with its lines shifted.
func (o *output) copy(start, end uint32) {
	text := o.tree.File.Text
	for at := start; at < end && o.shift.from != o.shift.to; {
		length := strings.IndexByte(text[at:end], '\n')
		if length < 0 {
			break
		}
		at += uint32(length) + 1
		if line := text[at:end]; strings.HasPrefix(line, o.shift.from) && layout.IsFreeBreak(o.tree, at-1) && !layout.IsBlank(text[at:]) {
			o.keep(start, at)
			o.write(o.shift.to)
			start = at + uint32(len(o.shift.from))
		}
	}
	o.keep(start, end)
}

// literal writes a range of the replacement, with the line ends and the given indentation of its place.
func (o *output) literal(r *reading, start, end uint32, indent string) {
	tree := r.root.Tree
	text := tree.File.Text
	for start < end {
		length := strings.IndexByte(text[start:end], '\n')
		if length < 0 {
			break
		}
		lineEnd := start + uint32(length)
		o.write(text[start:lineEnd] + o.layout.LineEnd)
		start = lineEnd + 1
		if tree.Tokens[tree.TokenAt(lineEnd)].Start > lineEnd && !layout.IsBlank(text[start:]) {
			own := indentOf(text[start:end])
			start += uint32(len(own))
			if r.unit != "" && strings.HasSuffix(indent, "\t") {
				own = strings.ReplaceAll(own, r.unit, "\t")
			}
			o.write(indent + own)
		}
	}
	if start < end {
		o.write(text[start:end])
	}
}
