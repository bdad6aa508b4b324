package lexer

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"ex/compiler/diag"
	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// maxStringNesting bounds strings within the embedded expressions of strings.
const maxStringNesting = 100

// MaxInt is the largest Int: the largest whole number that JavaScript tells from the next.
const MaxInt = 1<<53 - 1

func (l *Lexer) number() {
	start := l.Offset
	l.Offset += wordLength(l.Text[l.Offset:])
	// In `pair.0.1` each number is a position.
	afterDot := start > 0 && l.Text[start-1] == '.' && (start < 2 || l.Text[start-2] != '.')
	if !afterDot && !hasBase(l.Text[start:l.Offset]) {
		if l.peek(0) == '.' && parsekit.IsDigit(l.peek(1)) {
			l.Offset += 1 + wordLength(l.Text[l.Offset+1:])
		}
		if l.Text[l.Offset-1]|0x20 == 'e' && (l.peek(0) == '-' || l.peek(0) == '+') && parsekit.IsDigit(l.peek(1)) {
			l.Offset += 1 + wordLength(l.Text[l.Offset+1:])
		}
	}
	text := l.Text[start:l.Offset]
	var err error
	if IsFloat(text) {
		_, err = strconv.ParseFloat(text, 64)
	} else {
		_, err = IntValue(text)
	}
	switch {
	case err == nil:
		l.emit(syntax.Number, start)
		return
	case errors.Is(err, strconv.ErrRange):
		l.Log.Add(diag.New(BadLiteral, l.span(start), "this number is too large").
			Because("an `Int` is at most 9_007_199_254_740_991, and a `Float` has 64 bits").Fix("write a large quantity as a `Float`, such as `1e20`"))
	default:
		l.Log.Add(diag.New(BadLiteral, l.span(start), "this is not a number").
			Because("a number has only digits, with single `_` between them").
			Fix("write it like `1_000`, `0xFF`, `0b101`, `1.5` or `2e-3`"))
	}
	l.emit(syntax.Unexpected, start)
}

func hasBase(number string) bool {
	return len(number) > 1 && number[0] == '0' && strings.IndexByte("xob", number[1]|0x20) >= 0
}

// IsFloat reports whether the text of a Number token is a Float.
func IsFloat(number string) bool { return !hasBase(number) && strings.ContainsAny(number, ".eE") }

// IntValue returns the value of an integer literal.
func IntValue(number string) (uint64, error) {
	// A leading zero does not mean octal.
	for len(number) > 1 && number[0] == '0' && !hasBase(number) {
		number = number[1:]
		if number[0] == '_' && len(number) > 1 {
			number = number[1:]
		}
	}
	value, err := strconv.ParseUint(number, 0, 64)
	if err == nil && value > MaxInt {
		err = strconv.ErrRange
	}
	return value, err
}

func (l *Lexer) char() {
	start := l.Offset
	count := 0
	for l.Offset++; l.Offset < len(l.Text) && l.Text[l.Offset] != '\'' && !l.atLineEnd(); count++ {
		if l.Text[l.Offset] == '\\' {
			l.escape()
		} else {
			_, size := utf8.DecodeRuneInString(l.Text[l.Offset:])
			l.Offset += size
		}
	}
	kind := syntax.Unexpected
	if l.peek(0) != '\'' {
		l.Log.Add(diag.New(Unterminated, l.span(start), "this character literal never ends").
			Because("the line ends before a closing `'`").Fix("close it with `'`"))
	} else {
		l.Offset++
		if count != 1 {
			l.Log.Add(diag.New(BadLiteral, l.span(start), "single quotes hold exactly one character").
				Because("here they hold %d", count).Fix("write a string in double quotes"))
		} else {
			kind = syntax.Char
		}
	}
	l.emit(kind, start)
}

func (l *Lexer) atLineEnd() bool {
	return l.peek(0) == '\n' || l.peek(0) == '\r'
}

func (l *Lexer) escape() {
	start := l.Offset
	_, size, ok := unescape(l.Text[l.Offset:])
	l.Offset += size
	if !ok {
		l.Log.Add(diag.New(BadLiteral, l.span(start), "unknown escape").
			Because(`the escapes are \n \r \t \0 \\ \" \' \{ \} and \u{1F600}`).Fix("write `\\\\` for a backslash"))
	}
}

// unescape decodes the escape that text starts with.
func unescape(text string) (value rune, size int, ok bool) {
	if len(text) < 2 {
		return 0, 1, false
	}
	if index := strings.IndexByte(`nrt0\"'{}`, text[1]); index >= 0 {
		return rune("\n\r\t\x00\\\"'{}"[index]), 2, true
	}
	if rest, unicode := strings.CutPrefix(text, `\u{`); unicode {
		if digits, _, closed := strings.Cut(rest[:min(len(rest), 7)], "}"); closed && wordLength(digits) == len(digits) {
			code, err := strconv.ParseUint(digits, 16, 31)
			return rune(code), len(digits) + 4, err == nil && utf8.ValidRune(rune(code))
		}
	}
	return 0, 1, false
}

// Unquote returns the value of a String or a Char token.
func Unquote(literal string) string {
	quote := 1
	if len(literal) >= 6 && strings.HasPrefix(literal, `"""`) {
		quote = 3
	}
	text := literal[quote : len(literal)-quote]
	if !strings.Contains(text, `\`) {
		return text
	}
	var value strings.Builder
	for {
		index := strings.IndexByte(text, '\\')
		if index < 0 {
			return value.String() + text
		}
		r, size, _ := unescape(text[index:])
		value.WriteString(text[:index])
		value.WriteRune(r)
		text = text[index+size:]
	}
}

// string reads a string. One whose braces do not pair up is read again as plain text, to find its end.
func (l *Lexer) string() {
	start := l.Offset
	tokens := len(l.Tokens)
	comments := len(l.Comments)
	log := l.Log
	newline := l.AfterNewline
	embeds := start >= l.plainUntil
	if l.template(embeds) || l.openStrings > 0 {
		return
	}
	l.plainUntil = max(l.plainUntil, l.Offset)
	l.Offset = start
	closed := l.template(false)
	l.Tokens = l.Tokens[:tokens]
	l.Comments = l.Comments[:comments]
	l.Log = log
	l.AfterNewline = newline
	if closed {
		l.Log.Add(diag.New(Unterminated, l.span(start), "a `{` in this string does not hold an expression").
			Because("`{` starts an embedded expression, which ends at `}` and nests at most %d deep", maxStringNesting).
			Fix("write `\\{` for a brace that is text").Fix("close the expression with `}`"))
	} else {
		l.Log.Add(diag.New(Unterminated, l.span(start), "this string never ends").
			Because("no closing quote follows").Fix("close it with `\"`").
			Fix("write a string of several lines between `\"\"\"` and `\"\"\"`"))
	}
	l.emit(syntax.Unexpected, start)
}

// template reads a string's pieces and the expressions between them, and reports whether it is whole.
func (l *Lexer) template(embeds bool) bool {
	quote := `"`
	whole := syntax.String
	piece := syntax.TemplateText
	if strings.HasPrefix(l.Text[l.Offset:], `"""`) {
		quote = `"""`
		whole = syntax.MultilineString
	}
	start := l.Offset
	for l.Offset += len(quote); l.Offset < len(l.Text); {
		switch c := l.Text[l.Offset]; {
		case c == '"' && strings.HasPrefix(l.Text[l.Offset:], quote):
			l.Offset += len(quote)
			l.emit(whole, start)
			return true
		case c == '\\':
			l.escape()
		case c < ' ' && len(quote) == 1 && l.atLineEnd():
			return false
		case c == '{' && embeds && l.peek(1) != '}':
			l.Offset++
			l.emit(piece, start)
			if !l.embedded(len(quote) > 1) {
				return false
			}
			start = l.Offset
			whole = syntax.TemplateResume
			piece = syntax.TemplateResume
			l.Offset++
		default:
			l.Offset++
		}
	}
	return false
}

// embedded reads an expression in a string, up to its closing brace.
func (l *Lexer) embedded(multiline bool) bool {
	l.openStrings++
	defer func() { l.openStrings-- }()
	for depth := 0; l.openStrings <= maxStringNesting; {
		l.skipTrivia()
		if l.Offset == len(l.Text) || l.AfterNewline && !multiline {
			return false
		}
		switch l.Text[l.Offset] {
		case '\\':
			return false
		case '"':
			if !l.template(true) {
				return false
			}
			continue
		case '{':
			depth++
		case '}':
			depth--
			if depth < 0 {
				return true
			}
		}
		l.token()
	}
	return false
}
