package lexer

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// DecodeString returns the value of a String or a MultilineString token, given its text.
// If an escape sequence is invalid it stands as written, and the error names the first.
func DecodeString(literal string) (string, error) {
	if inside, multiline := strings.CutPrefix(literal, `"""`); multiline {
		return strings.ReplaceAll(strings.TrimSuffix(inside, `"""`), "\r\n", "\n"), nil
	}
	return unescape(literal, min(1, len(literal)), '"')
}

// DecodeTemplate returns the text that a TemplateText or a TemplateResume token stands for.
func DecodeTemplate(piece string) (string, error) {
	start := 1
	if !strings.HasPrefix(piece, "`") {
		start = strings.IndexByte(piece, '}') + 1
	}
	return unescape(strings.ReplaceAll(piece, "\r\n", "\n"), start, '`')
}

// DecodeChar returns the value of a Char token, given its text.
func DecodeChar(literal string) (rune, error) {
	value, err := unescape(literal, min(1, len(literal)), '\'')
	switch r, size := utf8.DecodeRuneInString(value); {
	case err != nil:
		return 0, err
	case len(value) == 1:
		return rune(value[0]), nil
	case size == 0 || size != len(value):
		return 0, errors.New("single quotes hold one character")
	default:
		return r, nil
	}
}

// unescape decodes literal from start up to a closing quote or its end.
func unescape(literal string, start int, quote byte) (string, error) {
	if !strings.Contains(literal, `\`) {
		return strings.TrimSuffix(literal[start:], string(quote)), nil
	}
	var err error
	value := make([]byte, 0, len(literal))
	for at := start; at < len(literal) && literal[at] != quote; {
		if literal[at] != '\\' {
			value = append(value, literal[at])
			at++
			continue
		}
		r, size, ok := decodeEscape(literal[at:], quote == '`')
		switch {
		case !ok:
			value = append(value, literal[at:at+size]...)
			if err == nil {
				err = newEscapeError(literal, at, at+size)
			}
		case literal[at+1] == 'u':
			value = utf8.AppendRune(value, r)
		default:
			value = append(value, byte(r))
		}
		at += size
	}
	return string(value), err
}

// decodeEscape decodes the escape sequence that text starts with. An invalid one takes in no line end.
func decodeEscape(text string, inTemplate bool) (value rune, size int, ok bool) {
	if len(text) < 2 || text[1] == '\n' || text[1] == '\r' {
		return 0, 1, false
	}
	if index := strings.IndexByte(`abfnrtv0\'"`, text[1]); index >= 0 {
		return rune("\a\b\f\n\r\t\v\x00\\'\""[index]), 2, true
	}
	switch {
	case inTemplate && (text[1] == '`' || text[1] == '$'):
		return rune(text[1]), 2, true
	case text[1] == 'x':
		value, size = hexadecimal(text[2:], 2)
		return value, 2 + size, size == 2
	case strings.HasPrefix(text, `\u{`):
		value, size = hexadecimal(text[3:], 8)
		if !strings.HasPrefix(text[3+size:], "}") {
			return 0, 3 + size, false
		}
		return value, 4 + size, size > 0
	case text[1] == 'u':
		value, size = hexadecimal(text[2:], 4)
		return value, 2 + size, size == 4
	}
	_, size = utf8.DecodeRuneInString(text[1:])
	return 0, 1 + size, false
}

// hexadecimal reads up to limit digits.
func hexadecimal(text string, limit int) (value rune, size int) {
	for ; size < min(limit, len(text)); size++ {
		switch c := text[size]; {
		case parsekit.IsDigit(c):
			value = value<<4 | rune(c-'0')
		case 'a' <= c|0x20 && c|0x20 <= 'f':
			value = value<<4 | rune(c|0x20-'a'+10)
		default:
			return value, size
		}
	}
	return value, size
}

// An escapeError is an invalid escape sequence, and its place in the literal.
type escapeError struct {
	sequence   string
	start, end int
}

func newEscapeError(literal string, start, end int) *escapeError {
	return &escapeError{literal[start:end], start, end}
}

func (e *escapeError) Error() string {
	return fmt.Sprintf("`%s` is not an escape sequence", strings.ToValidUTF8(e.sequence, "?"))
}

// A Number is the value of a Number token.
type Number struct {
	// Type is the keyword of the number's type, such as KwInt or KwDouble.
	Type syntax.TokenKind
	// Suffixed says that the type is written out, as in 1u8.
	Suffixed bool
	// Int is the value of an integer as written, and Float that of any number.
	Int   uint64
	Float float64
}

// IsFloat reports whether the number is a float or a double.
func (n Number) IsFloat() bool { return n.Type == kw.Float || n.Type == kw.Double }

// DecodeNumber returns the value of a Number token, given its text.
func DecodeNumber(literal string) (Number, error) {
	base := 10
	digits := literal
	if len(literal) > 1 && literal[0] == '0' {
		if index := strings.IndexByte("box", literal[1]|0x20); index >= 0 {
			base = [...]int{2, 8, 16}[index]
			digits = literal[2:]
		}
	}
	suffix := ""
	for index := range len(digits) {
		if c := digits[index] | 0x20; c == 'i' || c == 'u' || c == 'l' || c == 'f' && base == 10 {
			suffix = digits[index:]
			digits = digits[:index]
			break
		}
	}
	number := Number{Type: suffixType(suffix), Suffixed: suffix != ""}
	if suffix == "" && strings.Contains(digits, ".") {
		number.Type = kw.Double
	}
	var err error
	switch {
	case number.Type == syntax.NoToken:
		return Number{Type: kw.Int}, fmt.Errorf("`%.12s` is not a suffix of numbers", suffix)
	case number.IsFloat():
		number.Float, err = strconv.ParseFloat(digits, 64)
	default:
		number.Int, err = strconv.ParseUint(digits, base, 64)
		number.Float = float64(number.Int)
	}
	switch {
	case errors.Is(err, strconv.ErrRange):
		return number, errors.New("this number does not fit in 64 bits")
	case err != nil:
		return number, fmt.Errorf("this is not a number in base %d", base)
	case number.Suffixed:
	case number.Int > math.MaxInt64:
		number.Type = kw.U64
	case number.Int > math.MaxInt32:
		number.Type = kw.Long
	}
	return number, nil
}

func suffixType(suffix string) syntax.TokenKind {
	switch suffix {
	case "", "i", "I":
		return kw.Int
	case "u", "U", "ui":
		return kw.UInt
	case "l", "L":
		return kw.Long
	case "ul", "UL", "uL", "Ul":
		return kw.ULong
	case "f", "F":
		return kw.Float
	case "i8":
		return kw.I8
	case "i16":
		return kw.I16
	case "i32":
		return kw.I32
	case "i64":
		return kw.I64
	case "i128":
		return kw.Int128
	case "u8", "ui8":
		return kw.U8
	case "u16", "ui16":
		return kw.U16
	case "u32", "ui32":
		return kw.U32
	case "u64", "ui64":
		return kw.U64
	case "u128", "ui128":
		return kw.UInt128
	}
	return syntax.NoToken
}
