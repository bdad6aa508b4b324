package markup

import "unicode/utf8"

// isPlain says which bytes stand for themselves in markup. It is never changed.
var isPlain = func() (table [256]bool) {
	for c := ' '; c <= '~'; c++ {
		table[c] = c != '<' && c != '>' && c != '&' && c != '"'
	}
	table['\t'] = true
	table['\n'] = true
	return table
}()

// appendEscaped appends text for an element or a double-quoted attribute. Unlike [html.EscapeString],
// it deals with what a source file can hold and a page cannot: it drops carriage returns and form feeds,
// and puts U+FFFD for any other control character and for a byte that is not UTF-8.
//
// With a [strings.Replacer] in its place, refgen takes 11% more CPU time on Chemical's libraries: 313 ms against 282.
func appendEscaped(to []byte, text string) []byte {
	for {
		plain := 0
		for plain < len(text) && isPlain[text[plain]] {
			plain++
		}
		to = append(to, text[:plain]...)
		if plain == len(text) {
			return to
		}
		text = text[plain:]
		c, size := utf8.DecodeRuneInString(text)
		to = appendSpecial(to, c)
		text = text[size:]
	}
}

// appendSpecial appends a character that does not start with a plain byte.
func appendSpecial(to []byte, c rune) []byte {
	switch c {
	case '<':
		return append(to, "&lt;"...)
	case '>':
		return append(to, "&gt;"...)
	case '&':
		return append(to, "&amp;"...)
	case '"':
		return append(to, "&quot;"...)
	case '\r', '\f':
		return to
	}
	if c < utf8.RuneSelf {
		c = utf8.RuneError
	}
	return utf8.AppendRune(to, c)
}
