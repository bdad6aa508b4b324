package macros

import (
	"strings"

	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// A cssState is what the CSS since the last `;` or brace has been.
type cssState uint8

const (
	inProperty  cssState = iota // or a selector that starts with an element
	inSelector                  // or the head of an at-rule
	atValue                     // just after the colon
	inValue                     // or in a selector such as a:hover
	inHostValue                 // a value with Chemical in it
)

func scanCSS(s scanner) {
	if brace, found := s.open(); found && s.css(brace) {
		s.next()
	}
}

// css reads rules and declarations, up to the brace that closes the given one, and reports whether it is there.
// Chemical stands in `${ }`, and in a value also in bare braces.
func (s *scanner) css(brace int) bool {
	state := inProperty
	depth := 0
	for s.more() {
		switch c := s.text[s.at]; {
		case s.comment():
		case s.has("${"):
			s.interpolation()
			if state >= atValue {
				state = inHostValue
			}
		case c == '{' && (state == atValue || state == inHostValue || state == inValue && s.isPlainValue(s.at)):
			s.embedded()
			state = inHostValue
		case c == '}' && depth == 0:
			return true
		case c == '{' || c == '}' || c == ';':
			switch c {
			case '{':
				depth++
			case '}':
				depth--
			}
			s.emit(syntax.ForeignPunctuation, s.at+1)
			state = inProperty
		case c == ':' && state == inProperty:
			s.emit(syntax.ForeignPunctuation, s.at+1)
			state = atValue
		default:
			state = s.cssToken(state)
		}
	}
	s.unclosed(brace, brace+1)
	return false
}

func isCSSWordByte(c byte) bool { return isWordByte(c) || c == '-' || c == '.' || c == '%' || c == '#' }

// cssToken reads a string, a word or an operator, and returns the state after it.
func (s *scanner) cssToken(state cssState) cssState {
	c := s.text[s.at]
	if state == inProperty && strings.IndexByte("&.#@", c) >= 0 {
		state = inSelector
	} else if state == atValue {
		state = inValue
	}
	switch end := s.runEnd(s.at+1, isCSSWordByte); {
	case c == '"' || c == '\'':
		s.quoted()
	case c == '\\': // an escape in a name
		s.emit(syntax.ForeignName, s.runEnd(min(s.at+2, len(s.text)), isCSSWordByte))
	case c == '@' || c == '!':
		s.emit(syntax.ForeignKeyword, end)
	case !isCSSWordByte(c):
		s.emit(syntax.ForeignPunctuation, s.at+1)
	case strings.EqualFold(s.text[s.at:end], "url") && s.byteAt(end) == '(':
		s.emit(syntax.ForeignName, end)
		s.url()
	case parsekit.IsDigit(c) || state >= inValue && (c == '#' || (c == '.' || c == '-') && parsekit.IsDigit(s.byteAt(s.at+1))):
		s.emit(syntax.ForeignNumber, end)
	case state == inProperty && s.byteAt(s.spaceEnd(end)) == ':':
		s.emit(syntax.ForeignAttribute, end)
	default:
		s.emit(syntax.ForeignName, end)
	}
	return state
}

// url reads the parenthesis after `url`, and an address without quotes, in which `//` starts no comment.
func (s *scanner) url() {
	s.emit(syntax.ForeignPunctuation, s.at+1)
	for s.more() && !s.has(`"`) && !s.has("'") {
		end := s.find(s.at, "){}\n")
		if s.byteAt(end) != '{' || s.text[end-1] != '$' {
			s.emitTrimmed(syntax.ForeignString, end)
			return
		}
		s.emitTrimmed(syntax.ForeignString, end-1)
		s.interpolation()
	}
}
