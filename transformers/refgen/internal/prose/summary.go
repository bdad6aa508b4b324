package prose

import (
	"bytes"
	"html"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/util"
)

// maxSummary is the length in bytes after which a summary ends with the next word. A word is cut at twice that.
const maxSummary = 150

// Summary returns the first sentence of some Markdown as plain text on one line.
func Summary(markdown string) string {
	return string(SummaryIn(make([]byte, 0, maxSummary+8), markdown))
}

// SummaryIn is like [Summary], and reuses the storage of an earlier summary.
func SummaryIn(storage []byte, markdown string) []byte {
	s := summarizer{text: withoutBlockMark(firstParagraph(markdown)), summary: storage[:0]}
	for s.at < len(s.text) {
		c := s.text[s.at]
		if len(s.summary) >= maxSummary && (c == ' ' || c == '\n' || len(s.summary) >= 2*maxSummary) {
			return append(bytes.ToValidUTF8(s.summary, nil), "…"...)
		}
		inCode := s.at < s.codeEnd
		if c == '.' && !inCode && endsSentence(s.text[:s.at], strings.TrimLeft(s.text[s.at+1:], "*_~")) {
			return append(s.summary, c)
		}
		if s.skipClosingMark() || !inCode && !isWordByte(c) && s.readMark() {
			continue
		}
		s.add(c)
		s.at++
	}
	return bytes.TrimSpace(s.summary)
}

// A summarizer takes the inline marks out of a paragraph. It is much quicker than a parser, and there are many summaries.
type summarizer struct {
	text    string
	at      int
	summary []byte
	// closers are the marks ahead that end what has been opened, the innermost last.
	closers []textRange
	// codeEnd is where the last span of code ends. Nothing is a mark before that.
	codeEnd int
}

type textRange struct{ start, end int }

func (s *summarizer) add(c byte) {
	switch {
	case c > ' ':
		s.summary = append(s.summary, c)
	case len(s.summary) > 0 && s.summary[len(s.summary)-1] != ' ':
		s.summary = append(s.summary, ' ')
	}
}

func (s *summarizer) skipClosingMark() bool {
	last := len(s.closers) - 1
	if last < 0 || s.at < s.closers[last].start {
		return false
	}
	s.at = max(s.at, s.closers[last].end)
	s.closers = s.closers[:last]
	return true
}

// open passes over an opening mark of some size. Its closing mark starts so far behind it, and has closerSize bytes.
func (s *summarizer) open(size, distance, closerSize int) {
	s.at += size
	s.closers = append(s.closers, textRange{s.at + distance, s.at + distance + closerSize})
}

// readMark passes over the mark that the text has come to, and reports whether there is one.
func (s *summarizer) readMark() bool {
	before, rest := s.text[:s.at], s.text[s.at:]
	switch rest[0] {
	case '`':
		return s.readCode(leadingRun(rest))
	case '*', '_', '~':
		return s.readEmphasis(leadingRun(rest))
	case '[':
		return startsLink(before, rest[1:]) && s.readLink("[")
	case '!':
		return strings.HasPrefix(rest, "![") && startsLink(before, rest[2:]) && s.readLink("![")
	case '<':
		end := strings.IndexAny(rest, "> \n")
		if end < 0 || rest[end] != '>' || !strings.Contains(rest[:end], "://") {
			return false
		}
		s.open(1, end-1, 1)
		return true
	case '\\':
		if len(rest) < 2 || !util.IsPunct(rest[1]) {
			return false
		}
		s.add(rest[1])
		s.at += 2
		return true
	case '&':
		return s.readEntity()
	}
	return false
}

// leadingRun returns the first byte of a text with its repetitions.
func leadingRun(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
}

func (s *summarizer) readCode(mark string) bool {
	length := strings.Index(s.text[s.at+len(mark):], mark)
	if length < 0 {
		return false
	}
	s.open(len(mark), length, len(mark))
	s.codeEnd = s.at + length
	return true
}

// readEmphasis takes marks only around whole words, so `*mut T`, `2*n*m` and `snake_case_name` stay as they are.
func (s *summarizer) readEmphasis(mark string) bool {
	inner := s.text[s.at+len(mark):]
	isInWord := s.at > 0 && (isWordByte(s.text[s.at-1]) || s.text[s.at-1] == mark[0])
	if isInWord || inner == "" || inner[0] <= ' ' || mark == "~" {
		return false
	}
	for length := 1; length < len(inner); length++ {
		after, closes := strings.CutPrefix(inner[length:], mark)
		endsWord := after == "" || !isWordByte(after[0]) && after[0] != mark[0]
		if closes && endsWord && inner[length-1] > ' ' {
			s.open(len(mark), length, len(mark))
			return true
		}
	}
	return false
}

// readLink keeps the text of `[text]`, `[text](url)` and `[text][reference]`.
func (s *summarizer) readLink(opening string) bool {
	label, rest, _ := strings.Cut(s.text[s.at+len(opening):], "]")
	closerSize := len("]")
	if strings.HasPrefix(rest, "(") {
		closerSize += strings.IndexByte(rest, ')') + 1
	} else if strings.HasPrefix(rest, "[") {
		closerSize += strings.IndexByte(rest, ']') + 1
	}
	s.open(len(opening), len(label), closerSize)
	return true
}

// readEntity reads a character that is written as in `&amp;`.
func (s *summarizer) readEntity() bool {
	rest := s.text[s.at:]
	end := strings.IndexAny(rest, "; \n")
	if end < 0 || rest[end] != ';' {
		return false
	}
	character := html.UnescapeString(rest[:end+1])
	if utf8.RuneCountInString(character) != 1 {
		return false
	}
	for _, c := range []byte(character) {
		s.add(c)
	}
	s.at += end + 1
	return true
}

func isWordByte(c byte) bool { return c >= utf8.RuneSelf || util.IsAlphaNumeric(c) }

// withoutBlockMark returns the text of a paragraph that is a quotation or an item of a list.
func withoutBlockMark(paragraph string) string {
	paragraph = strings.TrimSpace(paragraph)
	if quoted, isQuote := strings.CutPrefix(paragraph, "> "); isQuote {
		return strings.ReplaceAll(quoted, "\n>", "\n")
	}
	if startsListItem(paragraph) {
		_, paragraph, _ = strings.Cut(paragraph, " ")
	}
	return paragraph
}

// startsListItem reports whether a trimmed line starts with a bullet, or with the number that opens a list.
func startsListItem(line string) bool {
	return strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "1. ")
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
	name, _, _ := strings.Cut(label, "<")
	isName := len(name) > 1 && !strings.ContainsAny(name, " ,;")
	isReference := strings.Contains(label, " ") && strings.HasPrefix(rest, "[")
	return isName || isReference || strings.HasPrefix(rest, "(")
}

// firstParagraph returns enough of the first running text for a summary.
func firstParagraph(markdown string) string {
	var start, end int
	inFence := false
	for line := range strings.Lines(markdown) {
		trimmed := strings.TrimSpace(line)
		isFence := strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")
		isText := !inFence && !isFence && isRunningText(trimmed)
		if start < end && (!isText || startsListItem(trimmed) || end-start > 4*maxSummary) {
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
