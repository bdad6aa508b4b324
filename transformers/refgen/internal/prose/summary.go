package prose

import (
	"bytes"
	"strings"
	"unicode"
)

// maxSummary is the length in bytes at which a summary is cut.
const maxSummary = 150

// Summary returns the first sentence of some Markdown as plain text on one line.
func Summary(markdown string) string {
	return string(SummaryIn(make([]byte, 0, maxSummary+8), markdown))
}

// SummaryIn is like [Summary], and reuses the storage of an earlier summary.
func SummaryIn(storage []byte, markdown string) []byte {
	text, summary, inCode := firstParagraph(markdown), storage[:0], false
	for i := 0; i < len(text); i++ {
		switch c, rest := text[i], text[i+1:]; {
		case len(summary) < maxSummary && c > '.' && c != '`' && c != '[':
			summary = append(summary, c)
		case len(summary) >= maxSummary && (c == ' ' || c == '\n' || len(summary) >= 2*maxSummary):
			return append(bytes.ToValidUTF8(summary, nil), "…"...)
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
			return append(summary, c)
		default:
			summary = append(summary, c)
		}
	}
	return bytes.TrimFunc(summary, unicode.IsSpace)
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
		fenced, end = fenced != fence, end+len(line)
		if other || strings.Trim(trimmed, "=-") == "" {
			start = end
		}
	}
	return markdown[start:min(end, start+8*maxSummary)]
}
