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

// AppendPlain appends text from start up to end, or up to a line end or a byte that needs escaping, and returns
// where it stopped. It is fastest if the text goes on after end.
func AppendPlain(to []byte, text string, start, end int) ([]byte, int) {
	for start+8 <= len(text) {
		chunk := binary.LittleEndian.Uint64([]byte(text[start : start+8]))
		count := min(plainBytes(chunk), end-start)
		if to, start = binary.LittleEndian.AppendUint64(to, chunk)[:len(to)+count], start+count; count < 8 {
			return to, start
		}
	}
	for ; start < end && isPlainByte[text[start]]; start++ {
		to = append(to, text[start])
	}
	return to, start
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
	for at := 0; ; {
		if to, at = AppendPlain(to, text, at, len(text)); at == len(text) {
			return to
		}
		replacement, size := Escape(text[at:])
		to, at = append(to, replacement...), at+size
	}
}

// Escape returns the markup for the character that stopped [AppendPlain], and the character's size.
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
