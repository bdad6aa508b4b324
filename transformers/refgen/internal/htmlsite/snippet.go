package htmlsite

import (
	"strings"

	"ex/compiler/syntax"
)

// A snippet writes a range of a file from start to end. The caller picks out the tokens that have a colour
// or a link, and the snippet fills in the text and the comments between them.
type snippet struct {
	w *writer
	// text is the file up to the range's end, and at is how much of it is written.
	text string
	at   int
	// comments are those that are not written yet.
	comments []syntax.Token
	// line is the number of the current line. lineEnd is the offset of its line feed, or the range's end.
	line, lineEnd int

	// numbered makes each line an element with an anchor. The caller opens the first, and closes the last.
	numbered bool
	// margin is taken off the start of each line but the first.
	margin string
}

func (w *writer) newSnippet(tree *syntax.Tree, start, end int) snippet {
	s := snippet{
		w:        w,
		text:     tree.File.Text[:end],
		at:       start,
		comments: tree.Comments[tree.CommentAt(uint32(start)):],
		line:     1,
	}
	s.findLineEnd()
	return s
}

// writeUpTo writes all that lies before an offset, with the comments in their colour.
func (s *snippet) writeUpTo(end int) {
	for len(s.comments) > 0 && int(s.comments[0].Start) < end {
		s.writePlain(int(s.comments[0].Start))
		s.writeColoured(s.comments[0])
		s.comments = s.comments[1:]
	}
	s.writePlain(end)
}

// writeToken writes all up to the end of a token, which gets its colour.
func (s *snippet) writeToken(token syntax.Token) {
	s.writeUpTo(int(token.Start))
	s.writeColoured(token)
}

// writePlain writes up to an offset, without colours.
func (s *snippet) writePlain(end int) {
	end = min(end, len(s.text))
	for s.at < end {
		s.w.Text(s.takeFromLine(end))
		if s.at < end {
			s.nextLine()
		}
	}
}

// writeColoured writes a token with a span for each of its lines, so that no span reaches out of a line's element.
func (s *snippet) writeColoured(token syntax.Token) {
	end := min(int(token.End()), len(s.text))
	for s.at < end {
		if piece := s.takeFromLine(end); piece != "" && piece != "\r" {
			s.w.token(token.Kind, piece)
		}
		if s.at < end {
			s.nextLine()
		}
	}
}

// takeFromLine moves on to an offset or to the end of the line, whichever is first, and returns the text that it passed.
func (s *snippet) takeFromLine(end int) string {
	start := s.at
	s.at = min(end, s.lineEnd)
	return s.text[start:s.at]
}

// nextLine writes the line feed that the snippet has reached.
func (s *snippet) nextLine() {
	s.at++
	s.line++
	if s.numbered {
		s.w.Markup("\n" + `</span><span id="L`)
		s.w.Number(s.line)
		s.w.Markup(`">`)
	} else {
		s.w.Markup("\n")
	}
	if strings.HasPrefix(s.text[s.at:], s.margin) {
		s.at += len(s.margin)
	}
	s.findLineEnd()
}

func (s *snippet) findLineEnd() {
	s.lineEnd = len(s.text)
	if length := strings.IndexByte(s.text[s.at:], '\n'); length >= 0 {
		s.lineEnd = s.at + length
	}
}
