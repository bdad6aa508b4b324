package prose

import (
	"bytes"
	"strings"
)

// maxSummary is the length in bytes after which a summary ends with the next word. A word is cut at twice that.
const maxSummary = 150

// Summary returns the first sentence of some Markdown as plain text on one line.
func Summary(markdown string) string {
	return string(SummaryIn(make([]byte, 0, maxSummary+8), markdown))
}

// SummaryIn is like [Summary], and reuses the storage of an earlier summary.
func SummaryIn(storage []byte, markdown string) []byte {
	text := firstParagraph(markdown)
	summary := storage[:0]
	inCode := false
	for i := 0; i < len(text); i++ {
		c, rest := text[i], text[i+1:]
		switch {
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
			i++ // over the marks of bold text
		case c == '[' && startsLink(text[:i], rest):
			label, size := readLink(rest)
			summary = append(summary, label...)
			i += size
		case c == '.' && endsSentence(text[:i], rest):
			return append(summary, c)
		default:
			summary = append(summary, c)
		}
	}
	return bytes.TrimSpace(summary)
}

// endsSentence reports whether the full stop between two texts is followed by a space, and ends no abbreviation.
func endsSentence(before, after string) bool {
	if !strings.HasPrefix(after, " ") && !strings.HasPrefix(after, "\n") {
		return false
	}
	for _, abbreviation := range [...]string{"e.g", "i.e", " vs", "."} {
		if strings.HasSuffix(before, abbreviation) {
			return false
		}
	}
	return true
}

// startsLink reports whether the bracket between two texts opens a link or a name, as in `[text](url)` or
// `[Name]`, and not an index or an interval, as in `list[i]` or `[0, 1]`.
func startsLink(before, after string) bool {
	if last := len(before) - 1; last >= 0 && before[last] > ' ' && before[last] != '(' {
		return false
	}
	label, rest, closed := strings.Cut(after, "]")
	if !closed || strings.Contains(label, "\n") {
		return false
	}
	isName := len(label) > 1 && !strings.ContainsAny(label, " ,;")
	return isName || strings.HasPrefix(rest, "(")
}

// readLink reads what follows a link's opening bracket. It returns the link's text, and how many bytes it read.
func readLink(text string) (label string, size int) {
	label, rest, _ := strings.Cut(text, "]")
	size = len(label) + len("]")
	if strings.HasPrefix(rest, "(") {
		size += strings.IndexByte(rest, ')') + 1
	}
	return strings.Trim(label, "`"), size
}

// firstParagraph returns enough of the first running text for a summary.
func firstParagraph(markdown string) string {
	var start, end int
	inFence := false
	for line := range strings.Lines(markdown) {
		trimmed := strings.TrimSpace(line)
		isFence := strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")
		isText := !inFence && !isFence && isRunningText(trimmed)
		isListItem := strings.HasPrefix(trimmed, "- ") || strings.HasPrefix(trimmed, "* ")
		if start < end && (!isText || isListItem || end-start > 4*maxSummary) {
			break
		}
		if isFence {
			inFence = !inFence
		}
		end += len(line)
		// An underline makes a heading of the lines above it.
		isUnderline := strings.Trim(trimmed, "=-") == ""
		if !isText || isUnderline {
			start = end
		}
	}
	return markdown[start:min(end, start+8*maxSummary)]
}

// isRunningText reports whether a trimmed line can be part of a sentence.
func isRunningText(line string) bool {
	isHeading := strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
	isTableRow := strings.HasPrefix(line, "|")
	isImage := strings.HasPrefix(line, "![") || strings.HasPrefix(line, "[![")
	isTag := strings.HasPrefix(line, "<") && strings.HasSuffix(line, ">")
	return line != "" && !isHeading && !isTableRow && !isImage && !isTag
}
