package jsontext

import (
	"bytes"
	"encoding/json"
	"testing"
)

func TestAppendReadsBack(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "a<b>&c": "a<b>&c", `"\`: `"\`, "a\r\n\t\x00": "a\r\n\t\x00", "é世\u2028": "é世\u2028", "caf\xe9": "caf\uFFFD",
	} {
		var got []string
		if err := json.Unmarshal(append(Append([]byte("["), text), ']'), &got); err != nil || got[0] != want {
			t.Errorf("%q: got %q and %v", text, got, err)
		}
	}
}

func TestAppendTakesEveryByte(t *testing.T) {
	for c := range 256 {
		text := []byte{'a', byte(c), 'b'}
		var got string
		if err := json.Unmarshal(Append(nil, text), &got); err != nil || got != string(bytes.Runes(text)) {
			t.Errorf("%q: got %q and %v", text, got, err)
		}
	}
}
