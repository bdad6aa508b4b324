package prose

import (
	"strings"
	"unicode/utf8"
)

// special has the bytes that cannot be copied into markup unseen, and the line feed.
var special = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x7f || c < ' ' && c != '\t' || c == '<' || c == '>' || c == '&' || c == '"'
	}
	return table
}()

// PlainLength returns how many bytes at the start of text need no escaping and end no line.
func PlainLength(text string) int {
	for i := range len(text) {
		if special[text[i]] {
			return i
		}
	}
	return len(text)
}

// AppendEscaped appends text for an element or a double-quoted attribute. Carriage returns are dropped,
// and what is not valid UTF-8 or is a control character is replaced.
func AppendEscaped(to []byte, text string) []byte {
	for {
		plain := PlainLength(text)
		if to = append(to, text[:plain]...); plain == len(text) {
			return to
		}
		replacement, size := escape(text[plain:])
		to, text = append(to, replacement...), text[plain+size:]
	}
}

func escape(text string) (replacement string, size int) {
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

// AppendHTML appends Markdown as HTML blocks.
func (r *Renderer) AppendHTML(to []byte, markdown string, setting Setting) []byte {
	if isOperator(markdown) {
		return append(AppendEscaped(append(to, "<p><code>"...), markdown), "</code></p>\n"...)
	}
	if simple, ok := appendSimple(to, markdown, setting.Symbol != nil); ok {
		return simple
	}
	if !isTame(markdown) {
		return append(AppendEscaped(append(to, "<pre>"...), markdown), "</pre>\n"...)
	}
	return r.appendParsed(to, markdown, setting)
}

func (r *Renderer) appendParsed(to []byte, markdown string, setting Setting) []byte {
	source := clean(markdown)
	document := r.parse(source, setting)
	r.output.Reset()
	_ = r.markdown.Renderer().Render(r.buffered, source, document) // a buffer takes every write
	return append(to, r.output.Bytes()...)
}

// isOperator reports whether a comment is only a few signs, such as `>=`, which are not meant as Markdown.
func isOperator(text string) bool {
	return text != "" && len(text) <= 4 && strings.Trim(text, "!#$%&*+-./:<=>?@^|~") == ""
}

func clean(markdown string) []byte {
	return []byte(strings.ToValidUTF8(strings.ReplaceAll(markdown, "\r\n", "\n"), "\uFFFD"))
}
