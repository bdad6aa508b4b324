package prose

import (
	"bytes"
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
	switch {
	case isPlain(markdown):
		for paragraph := range strings.SplitSeq(markdown, "\n\n") {
			if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
				to = append(AppendEscaped(append(to, "<p>"...), paragraph), "</p>\n"...)
			}
		}
		return to
	case isBareURL(markdown):
		return append(append(append(append(append(to, `<p><a href="`...), markdown...), `">`...), markdown...), "</a></p>\n"...)
	case !isTame(markdown):
		return append(AppendEscaped(append(to, "<pre>"...), markdown), "</pre>\n"...)
	}
	source := clean(markdown)
	document := r.parse(source, setting)
	r.output.Reset()
	_ = r.markdown.Renderer().Render(&r.output, source, document) // a buffer takes every write
	return append(to, r.output.Bytes()...)
}

func clean(markdown string) []byte {
	return []byte(strings.ToValidUTF8(strings.ReplaceAll(markdown, "\r\n", "\n"), "\uFFFD"))
}

// isPlain reports whether Markdown would make nothing but paragraphs of text, as it does of most comments.
func isPlain(text string) bool {
	for i := range len(text) {
		lineStart := i == 0 || text[i-1] == '\n'
		switch c := text[i]; c {
		case '`', '*', '[', '\\', '|', '~', '&', '@', '\r', '\t':
			return false
		case '_':
			if i == 0 || !isAlphanumeric(text[i-1]) {
				return false
			}
		case ':':
			if lineStart || strings.HasPrefix(text[i:], "://") {
				return false
			}
		case '.':
			if strings.HasSuffix(text[:i], "www") {
				return false
			}
		case '\n':
			if i > 0 && text[i-1] == ' ' {
				return false
			}
		case ' ', '#', '>', '-', '+', '=':
			if lineStart {
				return false
			}
		default:
			if lineStart && '0' <= c && c <= '9' {
				if rest := strings.TrimLeft(text[i:], "0123456789"); strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, ")") {
					return false
				}
			}
		}
	}
	return true
}

func isAlphanumeric(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

func isBareURL(text string) bool {
	if !strings.HasPrefix(text, "https://") || !isAlphanumeric(text[len(text)-1]) {
		return false
	}
	for i := len("https://"); i < len(text); i++ {
		if c := text[i]; !isAlphanumeric(c) && bytes.IndexByte([]byte("./-_#"), c) < 0 {
			return false
		}
	}
	return true
}

// maxSummary is the length in bytes at which a summary is cut.
const maxSummary = 150

// Summary returns the first sentence of some Markdown as plain text on one line.
func Summary(markdown string) string {
	if markdown == "" {
		return ""
	}
	text := firstParagraph(markdown)
	summary := make([]byte, 0, min(len(text), maxSummary+8))
	inCode := false
	for i := 0; i < len(text); i++ {
		switch c, rest := text[i], text[i+1:]; {
		case len(summary) >= maxSummary && (c == ' ' || c == '\n' || len(summary) >= 2*maxSummary):
			return strings.ToValidUTF8(string(summary), "") + "…"
		case c == '`':
			inCode = !inCode
		case c <= ' ':
			if len(summary) > 0 && summary[len(summary)-1] != ' ' {
				summary = append(summary, ' ')
			}
		case inCode:
			summary = append(summary, c)
		case c == '*' && strings.HasPrefix(rest, "*") && strings.Count(text, "**")%2 == 0:
			i++
		case c == '[' && (i == 0 || text[i-1] <= ' ' || text[i-1] == '(') && isLabel(rest):
			label, after, _ := strings.Cut(rest, "]")
			summary, i = append(summary, strings.Trim(label, "`")...), i+len(label)+1
			if strings.HasPrefix(after, "(") {
				i += strings.IndexByte(after, ')') + 1
			}
		case c == '.' && (strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "\n")) && !isAbbreviation(text[:i]):
			return string(append(summary, c))
		default:
			summary = append(summary, c)
		}
	}
	return string(bytes.TrimSpace(summary))
}

func isAbbreviation(before string) bool {
	return strings.HasSuffix(before, "e.g") || strings.HasSuffix(before, "i.e") || strings.HasSuffix(before, " vs") || strings.HasSuffix(before, ".")
}

// isLabel reports whether what follows a bracket is a link's text or a name, and not an interval or a list.
func isLabel(text string) bool {
	label, after, closed := strings.Cut(text, "]")
	return closed && !strings.Contains(label, "\n") && (strings.HasPrefix(after, "(") || len(label) > 1 && !strings.ContainsAny(label, " ,;"))
}

// firstParagraph skips headings, badges, markup and code.
func firstParagraph(markdown string) string {
	start, end, fenced := 0, 0, false
	for line := range strings.Lines(markdown) {
		trimmed := strings.TrimSpace(line)
		fence := strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")
		other := fenced || fence || trimmed == "" || strings.HasPrefix(strings.TrimLeft(trimmed, "#"), " ") || trimmed[0] == '|' ||
			strings.HasPrefix(trimmed, "![") || strings.HasPrefix(trimmed, "[![") || trimmed[0] == '<' && strings.HasSuffix(trimmed, ">")
		if start < end && (other || strings.HasPrefix(trimmed, "- ") || strings.HasPrefix(trimmed, "* ") || end-start > 4*maxSummary) {
			break
		}
		if fenced, end = fenced != fence, end+len(line); other || strings.Trim(trimmed, "=-") == "" {
			start = end
		}
	}
	return markdown[start:min(end, start+8*maxSummary)]
}
