// Package jsontext appends JSON strings to a buffer, for outputs too large to build through reflection.
package jsontext

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"unicode/utf8"
)

// Append appends text as a JSON string.
func Append[Text string | []byte](to []byte, text Text) []byte {
	rest := text
	for ; len(rest) >= 8; rest = rest[8:] {
		if !isPlain(binary.LittleEndian.Uint64([]byte(rest[:8]))) {
			return appendEscaped(to, string(text))
		}
	}
	for index := range len(rest) {
		if c := rest[index]; c-' ' >= utf8.RuneSelf-' ' || c == '"' || c == '\\' {
			return appendEscaped(to, string(text))
		}
	}
	return append(append(append(to, '"'), text...), '"')
}

// isPlain reports whether eight bytes are all ASCII that needs no escape. Any other byte gets its high bit set by one of the terms.
func isPlain(word uint64) bool {
	const each = 0x0101010101010101
	return (word|(word-' '*each)|((word^'"'*each)-each)|((word^'\\'*each)-each))&(utf8.RuneSelf*each) == 0
}

func appendEscaped(to []byte, text string) []byte {
	buffer := bytes.NewBuffer(to)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // every string can be encoded, and a buffer takes every write
	return buffer.Bytes()[:buffer.Len()-len("\n")]
}
