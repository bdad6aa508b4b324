package prose

import (
	"strings"
	"testing"
)

func TestPlainLengthStopsAtEachSpecialByteInEachPlace(t *testing.T) {
	for value := range 256 {
		c := byte(value)
		isSpecial := c >= 0x7F || c < ' ' && c != '\t' || strings.IndexByte(`<>&"`, c) >= 0
		for place := range 20 {
			text, want := []byte(strings.Repeat("~", 20)), 20
			text[place] = c
			if isSpecial {
				want = place
			}
			if got := PlainLength(string(text)); got != want {
				t.Fatalf("%q: got %d, want %d", text, got, want)
			}
		}
	}
}
