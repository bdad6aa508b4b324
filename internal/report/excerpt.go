package report

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"ex/compiler/source"
)

const (
	// excerptSize is how many bytes of a line are shown, and leadSize how many of them may precede the span.
	excerptSize = 160
	leadSize    = 80
	tabWidth    = 4
	ellipsis    = "…"
)

// An excerpt is the line on which a span starts, as a terminal shows it.
type excerpt struct {
	text string
	// indent and width place the span in the text, in columns.
	indent, width int
}

func excerptOf(span source.Span) excerpt {
	position := span.Position()
	line := span.File.Line(position.Line)
	start := min(position.Column-1, len(line))
	from, to := 0, len(line)
	if len(line) > excerptSize {
		from = characterStart(line, max(start-leadSize, 0))
		to = characterStart(line, min(from+excerptSize, len(line)))
	}
	end := min(start+int(max(span.End, span.Start)-span.Start), to)

	var shown columns
	if from > 0 {
		shown.add(ellipsis)
	}
	shown.add(line[from:start])
	indent := shown.width
	shown.add(line[start:end])
	width := max(shown.width-indent, 1)
	shown.add(line[end:to])
	if to < len(line) {
		shown.add(ellipsis)
	}
	return excerpt{shown.text.String(), indent, width}
}

// characterStart moves an offset back to the start of the character that it falls in.
func characterStart(text string, offset int) int {
	for back := 0; back < utf8.UTFMax && 0 < offset-back && offset < len(text); back++ {
		if utf8.RuneStart(text[offset-back]) {
			return offset - back
		}
	}
	return offset
}

// columns is text with its tabs expanded, and its width on a terminal.
type columns struct {
	text  strings.Builder
	width int
}

func (c *columns) add(text string) {
	for index, piece := range strings.Split(text, "\t") {
		if index > 0 {
			piece = strings.Repeat(" ", tabWidth-c.width%tabWidth) + piece
		}
		piece = Harmless(piece)
		c.text.WriteString(piece)
		c.width += uniseg.StringWidth(piece)
	}
}

// Harmless returns one line of text that a terminal can only show: control characters, those that
// reorder text, and bytes that are not UTF-8 each become a visible stand-in.
func Harmless(text string) string {
	const controlPictures = '␀'
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r < ' ':
			return controlPictures + r
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
