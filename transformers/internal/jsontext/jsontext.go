// Package jsontext appends JSON strings to a buffer, for outputs too large to build through reflection.
package jsontext

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"
)

// Append appends text as a JSON string.
func Append[Text string | []byte](to []byte, text Text) []byte {
	for index := range len(text) {
		if c := text[index]; c-' ' >= utf8.RuneSelf-' ' || c == '"' || c == '\\' {
			return appendEscaped(to, string(text))
		}
	}
	return append(append(append(to, '"'), text...), '"')
}

func appendEscaped(to []byte, text string) []byte {
	buffer := bytes.NewBuffer(to)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // every string can be encoded, and a buffer takes every write
	return buffer.Bytes()[:buffer.Len()-len("\n")]
}
