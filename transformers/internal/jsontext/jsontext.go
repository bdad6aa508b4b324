// Package jsontext appends JSON strings to a buffer, for outputs too large to build through reflection.
package jsontext

import "github.com/go-json-experiment/json/jsontext"

// Append appends text as a JSON string. A byte that is not UTF-8 becomes U+FFFD.
func Append[Text string | []byte](to []byte, text Text) []byte {
	to, _ = jsontext.AppendQuote(to, text) // the only error says that such a byte was replaced
	return to
}
