package parsekit

import (
	"math/bits"
	"strings"
)

// SkipIndentation returns the offset after the spaces at start, or after most of them at the end of the text.
func SkipIndentation(text string, start int) int {
	for start+8 <= len(text) {
		if others := load(text[start:]) ^ ' '*everyByte; others != 0 {
			return start + bits.TrailingZeros64(others)/8
		}
		start += 8
	}
	return start
}

// IsDigit reports whether a byte is a decimal digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsLetter reports whether a byte is an ASCII letter.
func IsLetter(c byte) bool {
	lower := c | 0x20
	return 'a' <= lower && lower <= 'z'
}

// IsWordByte reports whether a byte is an ASCII letter, a digit or an underscore.
func IsWordByte(c byte) bool { return IsLetter(c) || IsDigit(c) || c == '_' }

// ByteAt returns the byte at offset, or 0 outside the text.
func ByteAt(text string, offset int) byte {
	if uint(offset) < uint(len(text)) {
		return text[offset]
	}
	return 0
}

// RunEnd returns the end of the run of bytes from start on that belong.
func RunEnd(text string, start int, belongs func(byte) bool) int {
	for start < len(text) && belongs(text[start]) {
		start++
	}
	return start
}

// LineEnd returns the offset of the first line end from start on, or of the end of the text.
func LineEnd(text string, start int) int {
	// Looking in pieces keeps this linear where lines end in a bare carriage return.
	const piece = 256
	for ; start < len(text); start += piece {
		line := text[start:min(start+piece, len(text))]
		feed := strings.IndexByte(line, '\n')
		if feed >= 0 {
			line = line[:feed]
		}
		if carriageReturn := strings.IndexByte(line, '\r'); carriageReturn >= 0 {
			return start + carriageReturn
		}
		if feed >= 0 {
			return start + feed
		}
	}
	return len(text)
}
