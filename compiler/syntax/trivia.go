package syntax

import (
	"iter"
	"strings"
)

// TokensWithTrivia yields every token but EOF, and the comments, white space and line ends between them.
// Their texts add up to the file.
func (t *Tree) TokensWithTrivia() iter.Seq[Token] {
	return func(yield func(Token) bool) {
		at := uint32(0)
		tokens := t.Tokens
		comments := t.Comments
		for len(tokens) > 0 {
			next := tokens[0]
			if len(comments) > 0 && comments[0].Start < next.Start {
				next = comments[0]
				comments = comments[1:]
			} else {
				tokens = tokens[1:]
			}
			for at < next.Start {
				kind, size := space(t.File.Text[at:next.Start])
				if !yield(NewToken(kind, at, at+size)) {
					return
				}
				at += size
			}
			if next.Kind == EOF || !yield(next) {
				return
			}
			at = next.End()
		}
	}
}

// space returns the line end or the other white space that gap starts with.
func space(gap string) (TokenKind, uint32) {
	switch lineEnd := strings.IndexAny(gap, "\r\n"); {
	case lineEnd < 0:
		return Whitespace, uint32(len(gap))
	case lineEnd > 0:
		return Whitespace, uint32(lineEnd)
	case strings.HasPrefix(gap, "\r\n"):
		return Newline, 2
	}
	return Newline, 1
}
