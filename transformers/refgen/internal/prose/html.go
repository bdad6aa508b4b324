package prose

import (
	"strings"
	"unicode/utf8"
)

// The bytes that cannot be copied into markup unseen.
var special = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x7f || c < ' ' && c != '\n' && c != '\t' || c == '<' || c == '>' || c == '&' || c == '"'
	}
	return table
}()

// AppendEscaped appends text for an element or a double-quoted attribute. Carriage returns are dropped,
// and what is not valid UTF-8 or is a control character is replaced.
func AppendEscaped(to []byte, text string) []byte {
	start := 0
	for i := 0; i < len(text); i++ {
		if !special[text[i]] {
			continue
		}
		replacement := "\uFFFD"
		switch c := text[i]; c {
		case '<':
			replacement = "&lt;"
		case '>':
			replacement = "&gt;"
		case '&':
			replacement = "&amp;"
		case '"':
			replacement = "&quot;"
		case '\r', '\f':
			replacement = ""
		default:
			if _, size := utf8.DecodeRuneInString(text[i:]); size > 1 {
				i += size - 1
				continue
			}
		}
		to, start = append(append(to, text[start:i]...), replacement...), i+1
	}
	return append(to, text[start:]...)
}

// AppendHTML appends Markdown as HTML blocks.
func (r *Renderer) AppendHTML(to []byte, markdown string, setting Setting) []byte {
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

func clean(markdown string) []byte {
	return []byte(strings.ToValidUTF8(strings.ReplaceAll(markdown, "\r\n", "\n"), "\uFFFD"))
}
