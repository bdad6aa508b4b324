package prose

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// plainBytes counts how many of eight bytes, lowest first, can be copied into markup unseen and end no line.
func plainBytes(chunk uint64) int {
	// Adding 0x80-n to a seven-bit byte sets its high bit if it is at least n.
	const each, high = 0x0101010101010101, 0x8080808080808080
	ascii := chunk &^ high
	printable := (ascii + (0x80-' ')*each) &^ (ascii + each)
	notTab := (ascii ^ '\t'*each) + 0x7F*each
	notAngle := ((ascii | 2*each) ^ '>'*each) + 0x7F*each      // `<` and `>` differ in one bit
	notQuoteOrAnd := ((ascii | 4*each) ^ '&'*each) + 0x7F*each // and so do `"` and `&`
	return bits.TrailingZeros64((^((printable|^notTab)&notAngle&notQuoteOrAnd)|chunk)&high) / 8
}

// PlainLength returns how many bytes at the start of text need no escaping and end no line.
func PlainLength(text string) (length int) {
	for ; length+8 <= len(text); length += 8 {
		if count := plainBytes(binary.LittleEndian.Uint64([]byte(text[length : length+8]))); count < 8 {
			return length + count
		}
	}
	for length < len(text) && isPlainByte[text[length]] {
		length++
	}
	return length
}

var isPlainByte = func() (table [256]bool) {
	for c := range table {
		table[c] = plainBytes(uint64(c)) > 0
	}
	return table
}()

// AppendEscaped appends text for an element or a double-quoted attribute. Carriage returns are dropped,
// and what is not valid UTF-8 or is a control character is replaced.
func AppendEscaped(to []byte, text string) []byte {
	for {
		plain := PlainLength(text)
		to = append(to, text[:plain]...)
		if plain == len(text) {
			return to
		}
		replacement, size := Escape(text[plain:])
		to, text = append(to, replacement...), text[plain+size:]
	}
}

// Escape returns the markup for the character that follows a [PlainLength], and the character's size.
func Escape(text string) (replacement string, size int) {
	switch text[0] {
	case '<':
		return "&lt;", 1
	case '>':
		return "&gt;", 1
	case '&':
		return "&amp;", 1
	case '"':
		return "&quot;", 1
	case '\n':
		return "\n", 1
	case '\r', '\f':
		return "", 1
	}
	if _, size := utf8.DecodeRuneInString(text); size > 1 {
		return text[:size], size
	}
	return "\uFFFD", 1
}
