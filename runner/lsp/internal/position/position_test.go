package position

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"ex/compiler/source"
)

func TestMapper(t *testing.T) {
	file := source.NewFile("a.ch", "a😀é\xffb\r\n\nend")
	for _, test := range []struct {
		encoding        Encoding
		line, character uint32
		offset          uint32
		// isExact says that the offset leads back to the position.
		isExact bool
	}{
		{UTF16, 0, 1, 1, true},
		{UTF16, 0, 2, 1, false}, // inside the emoji
		{UTF16, 0, 3, 5, true},
		{UTF16, 0, 5, 8, true},
		{UTF16, 0, 6, 9, true},
		{UTF16, 0, 99, 9, false},
		{UTF8, 0, 3, 1, false},
		{UTF8, 0, 7, 7, true},
		{UTF8, 1, 0, 11, true},
		{UTF8, 2, 3, 15, true},
		{UTF8, 99, 0, 15, false},
	} {
		mapper := NewMapper(test.encoding, file, "")
		at := protocol.Position{Line: test.line, Character: test.character}
		if got := mapper.Offset(at); got != test.offset {
			t.Errorf("%s %v: got the offset %d, want %d", test.encoding, at, got, test.offset)
		}
		if got := mapper.Position(test.offset); test.isExact && got != at {
			t.Errorf("%s %d: got %v, want %v", test.encoding, test.offset, got, at)
		}
	}
}

func TestEveryPositionIsTheWidthOfItsLineSoFar(t *testing.T) {
	file := source.NewFile("a.ch", strings.Repeat("a😀é\xff\ufffd€ b\xf0\x9f 字\n", 3))
	for _, encoding := range []Encoding{UTF8, UTF16} {
		mapper := NewMapper(encoding, file, "")
		for offset := range file.Text {
			lines := strings.Split(file.Text[:offset], "\n")
			want := protocol.Position{Line: uint32(len(lines) - 1), Character: encoding.Width(lines[len(lines)-1])}
			if got := mapper.Position(uint32(offset)); got != want || mapper.Offset(got) != uint32(offset) {
				t.Errorf("%s %d: got %v, which leads back to %d; want %v", encoding, offset, got, mapper.Offset(got), want)
			}
		}
	}
}
