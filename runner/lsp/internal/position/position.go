// Package position converts between the protocol's positions and byte offsets.
package position

import (
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"ex/compiler/source"
)

// An Encoding says what the character of a position counts.
type Encoding protocol.PositionEncodingKind

// The encodings. Every client has UTF16.
const (
	UTF8  = Encoding(protocol.PositionEncodingKindUTF8)
	UTF16 = Encoding(protocol.PositionEncodingKindUTF16)
)

// Choose returns the cheapest of the encodings that a client offers.
func Choose(offered []protocol.PositionEncodingKind) Encoding {
	if slices.Contains(offered, protocol.PositionEncodingKindUTF8) {
		return UTF8
	}
	return UTF16
}

// Width returns how many units a text takes.
func (e Encoding) Width(text string) uint32 {
	if e == UTF8 {
		return uint32(len(text))
	}
	width := 0
	for _, r := range text {
		width += utf16.RuneLen(r)
	}
	return uint32(width)
}

// column returns the offset in a line that lies some units from its start, or the end of a line that is shorter.
// A position inside a character stands for the character's start.
func (e Encoding) column(line string, units uint32) int {
	seen := uint32(0)
	start := 0
	for next := range line {
		seen += e.Width(line[start:next])
		if seen > units {
			return start
		}
		start = next
	}
	if seen+e.Width(line[start:]) > units {
		return start
	}
	return len(line)
}

// A Mapper converts the positions in one file. It reads the whole file for the first position, so keep it for the next.
type Mapper struct {
	encoding Encoding
	file     *source.File
	prefix   string
	wide     func() []wideCharacter
}

// A wideCharacter takes more bytes than units.
type wideCharacter struct {
	end uint32
	// surplus is how many more bytes than units the text has up to end.
	surplus uint32
}

// NewMapper returns the mapper for a file. The prefix is what the editor has before its text: a byte order mark, or nothing.
func NewMapper(encoding Encoding, file *source.File, prefix string) Mapper {
	return Mapper{encoding, file, prefix, sync.OnceValue(func() []wideCharacter { return encoding.wideCharacters(file.Text) })}
}

func (e Encoding) wideCharacters(text string) (wide []wideCharacter) {
	if e == UTF8 {
		return nil
	}
	surplus := 0
	for start, r := range text {
		if r < utf8.RuneSelf {
			continue
		}
		_, size := utf8.DecodeRuneInString(text[start:]) // an invalid byte is a character of its own
		surplus += size - utf16.RuneLen(r)
		wide = append(wide, wideCharacter{uint32(start + size), uint32(surplus)})
	}
	return wide
}

// unitsBefore returns the width of the text up to an offset.
func (m Mapper) unitsBefore(offset uint32) uint32 {
	wide := m.wide()
	count := sort.Search(len(wide), func(index int) bool { return wide[index].end > offset })
	if count == 0 {
		return offset
	}
	return offset - wide[count-1].surplus
}

// Offset returns the offset of a position. One past the end of its line, or of the file, stands for that end.
func (m Mapper) Offset(at protocol.Position) uint32 {
	starts := m.file.LineStarts()
	if int64(at.Line) >= int64(len(starts)) {
		return uint32(len(m.file.Text))
	}
	if at.Line == 0 {
		at.Character -= min(at.Character, m.encoding.Width(m.prefix))
	}
	return starts[at.Line] + uint32(m.encoding.column(m.file.Line(int(at.Line)+1), at.Character))
}

// Span returns the bytes that a range covers.
func (m Mapper) Span(r protocol.Range) source.Span {
	start := m.Offset(r.Start)
	return m.file.Span(start, max(start, m.Offset(r.End)))
}

// Position returns the position of an offset.
func (m Mapper) Position(offset uint32) protocol.Position {
	line := m.file.Position(offset).Line - 1
	start := m.file.LineStarts()[line]
	if strings.HasSuffix(m.file.Text[start:offset], "\r") { // no position lies inside a CRLF
		offset--
	}
	character := m.unitsBefore(offset) - m.unitsBefore(start)
	if line == 0 {
		character += m.encoding.Width(m.prefix)
	}
	return protocol.Position{Line: uint32(line), Character: character}
}

// Range returns the range of the bytes from start up to end.
func (m Mapper) Range(start, end uint32) protocol.Range {
	return protocol.Range{Start: m.Position(start), End: m.Position(end)}
}
