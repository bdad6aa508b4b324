package macros

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"ex/compiler/diag"
	"ex/compiler/internal/macrokit"
	"ex/compiler/internal/parsekit"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// A scanner cuts a macro's body into coarse tokens. The other language's text becomes Foreign tokens,
// but a name that can mean a symbol is an Identifier. The braces around the body, and embedded
// Chemical with its brackets, are the host's tokens.
type scanner struct {
	host macro.Lexer
	text string
	at   int
	// failed is set by the first error: what follows it in a body cannot be trusted.
	failed bool
}

func newScanner(host macro.Lexer) scanner {
	return scanner{host: host, text: host.Text(), at: host.Offset()}
}

func (s *scanner) emit(kind syntax.TokenKind, end int) {
	s.host.Emit(kind, s.at, end)
	s.at = end
}

// emitName emits an Identifier, or a token of the other kind if the name is too long to be one.
func (s *scanner) emitName(end int, other syntax.TokenKind) {
	if end-s.at > parsekit.MaxWordSize {
		s.emit(other, end)
		return
	}
	s.emit(syntax.Identifier, end)
}

// emitTrimmed emits the text up to end, if any, without the white space around it.
func (s *scanner) emitTrimmed(kind syntax.TokenKind, end int) {
	s.at = min(s.spaceEnd(s.at), end)
	last := end
	for last > s.at && isSpace(s.text[last-1]) {
		last--
	}
	if last > s.at {
		s.emit(kind, last)
	}
	s.at = end
}

// next has the host read a token.
func (s *scanner) next() syntax.Token {
	s.host.Seek(s.at)
	token := s.host.Next()
	s.at = s.host.Offset()
	return token
}

// embedded has the host read the Chemical code from the bracket at hand to the one that closes it.
func (s *scanner) embedded() {
	s.host.Seek(s.at)
	if !macro.LexBalanced(s.host) {
		s.failed = true
	}
	s.at = s.host.Offset()
}

// interpolation reads `${ expression }`.
func (s *scanner) interpolation() {
	s.emit(syntax.Dollar, s.at+1)
	s.embedded()
}

// open reads the brace that starts a body, and returns its offset.
func (s *scanner) open() (offset int, found bool) {
	if s.peek() != '{' {
		s.fail(macrokit.Malformed, s.at-1, s.at, "expected `{` after this, to start the macro's body")
		return 0, false
	}
	return int(s.next().Start), true
}

// header has the host read what stands between a macro's name and its body: names, and a group in parentheses.
// It returns the first word in the group.
func (s *scanner) header() (parameter string) {
	for c := s.peek(); isWordByte(c) || c == '.' || c == '-'; c = s.peek() {
		if token := s.next(); token.Kind.IsWord() && isWordByte(s.peek()) {
			return "" // the body is missing, and the next declaration starts
		}
	}
	if s.peek() != '(' {
		return ""
	}
	for token := s.next(); token.Kind != syntax.RParen; token = s.next() {
		if parameter == "" && token.Kind.IsWord() {
			parameter = s.text[token.Start:token.End()]
		}
		if c := s.peek(); c == '{' || c == '}' || c == 0 {
			break
		}
	}
	return parameter
}

// peek returns the first byte of the host's next token, or 0 at the end of the file.
func (s *scanner) peek() byte {
	at := s.spaceEnd(s.at)
	for end := s.commentEnd(at); end > at; end = s.commentEnd(at) {
		at = s.spaceEnd(end)
	}
	return s.byteAt(at)
}

// more moves past white space, and reports whether any text is left.
func (s *scanner) more() bool {
	s.at = s.spaceEnd(s.at)
	return s.at < len(s.text)
}

// comment reads a `//` or `/* */` comment, if one is at hand.
func (s *scanner) comment() bool {
	end := s.commentEnd(s.at)
	if end == s.at {
		return false
	}
	s.emitTrimmed(syntax.ForeignComment, end)
	return true
}

// quoted reads a string in which a backslash escapes the next byte.
func (s *scanner) quoted() {
	quote := s.text[s.at]
	for at := s.at + 1; at < len(s.text); at++ {
		switch s.text[at] {
		case '\\':
			at++
		case quote:
			s.emit(syntax.ForeignString, at+1)
			return
		}
	}
	s.unclosed(s.at, s.at+1)
	s.emit(syntax.ForeignString, len(s.text))
}

// delimited reads a token whose first skip bytes open it and which ends with closer.
func (s *scanner) delimited(kind syntax.TokenKind, skip int, closer string) {
	length := strings.Index(s.text[s.at+skip:], closer)
	if length < 0 {
		s.unclosed(s.at, s.at+skip)
		s.emit(kind, len(s.text))
		return
	}
	s.emit(kind, s.at+skip+length+len(closer))
}

func (s *scanner) fail(code diag.Code, start, end int, message string) {
	if !s.failed {
		s.failed = true
		s.host.Report(code, start, end, message)
	}
}

func (s *scanner) unclosed(start, end int) {
	s.fail(macrokit.Unclosed, start, end, fmt.Sprintf("this `%s` is never closed", s.text[start:end]))
}

func (s *scanner) has(prefix string) bool { return strings.HasPrefix(s.text[s.at:], prefix) }

// hasWord reports whether word, and no longer one, starts at the offset.
func (s *scanner) hasWord(at int, word string) bool {
	return strings.HasPrefix(s.text[at:], word) && !isWordByte(s.byteAt(at+len(word)))
}

func (s *scanner) byteAt(at int) byte { return parsekit.ByteAt(s.text, at) }

func (s *scanner) runEnd(at int, belongs func(byte) bool) int {
	return parsekit.RunEnd(s.text, at, belongs)
}

func (s *scanner) spaceEnd(at int) int { return s.runEnd(at, isSpace) }

// find returns the offset of the first of the bytes from at on, or the end of the file.
func (s *scanner) find(at int, bytes string) int {
	if length := strings.IndexAny(s.text[at:], bytes); length >= 0 {
		return at + length
	}
	return len(s.text)
}

// commentEnd returns the end of the comment that starts at the offset, or the offset if none does.
func (s *scanner) commentEnd(at int) int {
	if s.byteAt(at) != '/' {
		return at
	}
	switch s.byteAt(at + 1) {
	case '/':
		return s.find(at, "\n")
	case '*':
		if length := strings.Index(s.text[at+2:], "*/"); length >= 0 {
			return at + length + len("/**/")
		}
		return len(s.text)
	}
	return at
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isWordByte(c byte) bool { return parsekit.IsWordByte(c) || c >= utf8.RuneSelf }
