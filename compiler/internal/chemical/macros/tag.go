package macros

import (
	"fmt"
	"strings"

	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// A tag is an opening or a closing tag, of HTML or JSX. Its brackets are ForeignTag tokens.
// The first includes the name, unless that is a component's.
type tag struct {
	start int
	name  string
}

func (t tag) isComponent() bool {
	return t.name != "" && isUpper(t.name[0]) && !strings.ContainsAny(t.name, ".-:$")
}

// end returns the end of an opening tag's name.
func (t tag) end() int { return t.start + len("<") + len(t.name) }

// A tagStop is what ends a run of attributes.
type tagStop uint8

const (
	atBrace    tagStop = iota // not read
	opened                    // >
	selfClosed                // />
	cutOff
)

func isMarkupNameByte(c byte) bool {
	return isWordByte(c) || c == '-' || c == ':' || c == '.' || c == '$'
}

// tagStart reads the bracket, `<` or `</`, and the name.
func (s *scanner) tagStart(bracket string) tag {
	nameStart := s.spaceEnd(s.at + len(bracket))
	end := s.runEnd(nameStart, isMarkupNameByte)
	started := tag{s.at, s.text[nameStart:end]}
	switch {
	case started.isComponent():
		s.emit(syntax.ForeignTag, s.at+len(bracket))
		s.at = nameStart
		s.emitName(end, syntax.ForeignName)
	case started.name == "":
		s.emit(syntax.ForeignTag, s.at+len(bracket))
	default:
		s.emit(syntax.ForeignTag, end)
	}
	return started
}

// attributes reads a tag's attributes, up to a brace or to the tag's end.
func (s *scanner) attributes(of tag) tagStop {
	for isValue := false; s.more(); {
		c := s.text[s.at]
		switch {
		case c == '{':
			return atBrace
		case c == '>':
			s.emit(syntax.ForeignTag, s.at+1)
			return opened
		case c == '<' || c == '}':
			s.fail(MalformedMarkup, s.at, s.at+1, fmt.Sprintf("expected `>` to end the tag `%s`, found `%c`", of.name, c))
			return cutOff
		case c == '"' || c == '\'':
			s.delimited(syntax.ForeignString, 1, s.text[s.at:s.at+1])
		case s.comment():
		case c == '/' && s.byteAt(s.spaceEnd(s.at+1)) == '>':
			s.emit(syntax.ForeignTag, s.spaceEnd(s.at+1)+1)
			return selfClosed
		case isMarkupNameByte(c):
			s.attributeWord(of, isValue)
		default:
			s.emit(syntax.ForeignPunctuation, s.at+1)
		}
		isValue = c == '='
	}
	s.unclosed(of.start, of.end())
	return cutOff
}

// attributeWord reads an attribute's name, or a value without quotes.
func (s *scanner) attributeWord(of tag, isValue bool) {
	switch end := s.runEnd(s.at, isMarkupNameByte); {
	case isValue && parsekit.IsDigit(s.text[s.at]):
		s.emit(syntax.ForeignNumber, end)
	case isValue:
		s.emit(syntax.ForeignString, end)
	case of.isComponent() && s.runEnd(s.at, isWordByte) == end:
		s.emitName(end, syntax.ForeignAttribute)
	default:
		s.emit(syntax.ForeignAttribute, end)
	}
}

func mismatch(opening, closing tag) string {
	return fmt.Sprintf("`</%s>` closes `<%s>`", closing.name, opening.name)
}
