package macros

import (
	"strings"

	"ex/compiler/internal/macrokit"
	"ex/compiler/syntax"
)

const markdownEnd = "#endmd"

// scanMarkdown reads Markdown with `${value}` in it, up to #endmd.
func scanMarkdown(s scanner) {
	start := s.at
	for at := s.at; ; {
		at = s.find(at, "#$`")
		switch {
		case at == len(s.text):
			s.fail(macrokit.Unclosed, start-len("#md"), start, "this `#md` has no `#endmd`")
			s.emitTrimmed(syntax.ForeignText, at)
			return
		case s.isMarkdownEnd(at):
			s.emitTrimmed(syntax.ForeignText, at)
			s.emit(syntax.ForeignKeyword, at+len(markdownEnd))
			return
		case strings.HasPrefix(s.text[at:], "${"):
			s.emitTrimmed(syntax.ForeignText, at)
			s.interpolation()
			at = s.at
		case strings.HasPrefix(s.text[at:], "```"):
			s.emitTrimmed(syntax.ForeignText, at)
			at = s.fenceEnd()
			s.emitTrimmed(syntax.ForeignString, at)
		default:
			at++
		}
	}
}

func (s *scanner) isMarkdownEnd(at int) bool {
	after := at + len(markdownEnd)
	return strings.HasPrefix(s.text[at:], markdownEnd) && (after == len(s.text) || isSpace(s.text[after]))
}

// fenceEnd returns the end of the fenced code at hand. Only a closing fence, or #endmd at the start of a line, ends it.
func (s *scanner) fenceEnd() int {
	width := s.runEnd(s.at, func(c byte) bool { return c == '`' }) - s.at
	for at := s.find(s.at, "\n"); at < len(s.text); {
		if s.isMarkdownEnd(at + 1) {
			return at + 1
		}
		end := s.find(at+1, "\n")
		line := strings.TrimRight(s.text[at+1:end], " \t\r")
		fence := strings.TrimLeft(line, " ")
		if len(line)-len(fence) <= 3 && len(fence) >= width && strings.Trim(fence, "`") == "" {
			return end
		}
		at = end
	}
	return len(s.text)
}
