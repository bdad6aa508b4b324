// Package terminal keeps users' text from acting on a terminal.
package terminal

import (
	"strings"
	"unicode"
)

// Harmless returns one line of text that a terminal can only show: control characters, those that
// reorder text, and bytes that are not UTF-8 each become a visible stand-in.
func Harmless(text string) string {
	const controlPictures = '␀'
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r < ' ':
			return controlPictures + r
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
