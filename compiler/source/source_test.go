package source_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ex/compiler/source"
)

func TestLinesAndColumns(t *testing.T) {
	file := source.NewFile("a.ch", "é=1\r\n\n\tz")
	for offset, want := range map[uint32]string{0: "a.ch:1:1", 2: "a.ch:1:3", 6: "a.ch:2:1", 8: "a.ch:3:2", 9: "a.ch:3:3"} {
		if got := file.Position(offset).String(); got != want {
			t.Errorf("offset %d: got %s, want %s", offset, got, want)
		}
	}
	if got := []string{file.Line(1), file.Line(2), file.Line(3)}; !slices.Equal(got, []string{"é=1", "", "\tz"}) {
		t.Errorf("got the lines %q", got)
	}
	for _, outside := range [][2]int{{0, 1}, {1, 0}, {1, 6}, {4, 1}} {
		if _, ok := file.Offset(outside[0], outside[1]); ok {
			t.Errorf("%v is taken for a place", outside)
		}
	}
}

func TestOffsetUndoesPosition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file := source.NewFile("a.ch", rapid.StringOf(rapid.SampledFrom([]rune("a\n\té"))).Draw(t, "text"))
		for offset := range uint32(len(file.Text) + 1) {
			position := file.Position(offset)
			if got, ok := file.Offset(position.Line, position.Column); !ok || got != offset {
				t.Fatalf("%d is %s, which is %d", offset, position, got)
			}
		}
	})
}

func TestSpans(t *testing.T) {
	a, b := source.NewFile("a.ch", "one two"), source.NewFile("b.ch", "one two")
	ordered := []source.Span{{}, a.Span(0, 3), a.Span(0, 7), a.Span(4, 7), b.Span(0, 1)}
	for index, later := range ordered[1:] {
		if earlier := ordered[index]; earlier.Compare(later) >= 0 || later.Compare(earlier) <= 0 {
			t.Errorf("span %d is not before the next", index)
		}
	}
	if whole := a.Span(0, 7); !whole.Contains(a.Span(4, 7)) || a.Span(4, 7).Contains(whole) || whole.Contains(b.Span(0, 1)) {
		t.Error("Contains is wrong")
	}
	if got := a.Span(4, 7).Text(); got != "two" {
		t.Errorf("got %q", got)
	}
}
