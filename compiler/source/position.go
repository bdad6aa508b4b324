package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Span is a range of bytes in a file. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End uint32
}

// Text returns the bytes that the span covers.
func (s Span) Text() string { return s.File.Text[s.Start:s.End] }

// Position returns where the span starts.
func (s Span) Position() Position {
	if s.File == nil {
		return Position{}
	}
	return s.File.Position(s.Start)
}

// Contains reports whether other lies within s.
func (s Span) Contains(other Span) bool {
	return s.File == other.File && s.Start <= other.Start && other.End <= s.End
}

// Compare orders spans by path, then by offset. The zero Span comes first.
func (s Span) Compare(other Span) int {
	return cmp.Or(strings.Compare(s.path(), other.path()), cmp.Compare(s.Start, other.Start), cmp.Compare(s.End, other.End))
}

func (s Span) path() string {
	if s.File == nil {
		return ""
	}
	return s.File.Path
}

// A Position is a 1-based line and a 1-based byte column.
type Position struct {
	Path         string
	Line, Column int
}

// String returns path:line:column, as [Printable] text.
func (p Position) String() string {
	return fmt.Sprintf("%s:%d:%d", Printable(p.Path), p.Line, p.Column)
}

// Span returns the bytes from start up to end.
func (f *File) Span(start, end uint32) Span { return Span{f, start, end} }

// Position returns the line and column of a byte offset.
func (f *File) Position(offset uint32) Position {
	starts := f.LineStarts()
	line, exact := slices.BinarySearch(starts, offset)
	if !exact {
		line--
	}
	return Position{f.Path, line + 1, int(offset-starts[line]) + 1}
}

// Offset is the inverse of Position. It reports false for a place outside the file.
func (f *File) Offset(line, column int) (uint32, bool) {
	starts := f.LineStarts()
	if line < 1 || line > len(starts) || column < 1 || column > len(f.Line(line))+1 {
		return 0, false
	}
	return starts[line-1] + uint32(column-1), true
}

// Line returns the text of a 1-based line, without its line end.
func (f *File) Line(line int) string {
	starts := f.LineStarts()
	text := f.Text[starts[line-1]:]
	if line < len(starts) {
		text = f.Text[starts[line-1] : starts[line]-1]
	}
	return strings.TrimSuffix(text, "\r")
}

// LineStarts returns the offset of each line. Callers must not change it.
func (f *File) LineStarts() []uint32 {
	f.linesOnce.Do(func() {
		f.lineStarts = make([]uint32, 1, strings.Count(f.Text, "\n")+1)
		for at := 0; ; {
			length := strings.IndexByte(f.Text[at:], '\n')
			if length < 0 {
				return
			}
			at += length + 1
			f.lineStarts = append(f.lineStarts, uint32(at))
		}
	})
	return f.lineStarts
}
