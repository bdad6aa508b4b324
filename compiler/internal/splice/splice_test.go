package splice

import "testing"

func TestOffsetsMapBack(t *testing.T) {
	const earlier = "ab--cd++"
	var text Text
	text.Copy(earlier, 0, 2)
	text.Append("XYZ", Origin{From: 2, To: 4})
	text.Copy(earlier, 4, 6)
	text.Append("", Origin{From: 6, To: 8})
	text.Copy(earlier, 8, 8)
	if got := text.String(); got != "abXYZcd" {
		t.Errorf("the text is %q", got)
	}
	for offset, want := range map[uint32]Origin{1: {1, 1, true}, 2: {2, 4, false}, 4: {2, 4, false}, 5: {4, 4, true}, 7: {8, 8, true}} {
		if got := text.Back(offset); got != want {
			t.Errorf("offset %d comes from %v, want %v", offset, got, want)
		}
	}
}
