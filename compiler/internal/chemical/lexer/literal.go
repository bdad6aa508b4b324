package lexer

import (
	"errors"
	"strings"
	"unicode/utf8"

	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

func (l *Lexer) number(start int) {
	end := l.digitsEnd(start)
	switch next := l.byteAt(end); {
	case end-start < 19 && next != '.' && !isWordByte[next]:
		l.emit(syntax.Number, start, end)
		return
	case end == start+1 && l.text[start] == '0' && (next|0x20 == 'x' || next|0x20 == 'o'):
		for isWordByte[l.byteAt(end)] && l.text[end] != '_' {
			end++
		}
	case end == start+1 && l.text[start] == '0' && next|0x20 == 'b':
		end = l.suffixEnd(l.digitsEnd(end + 1))
	case next == '.':
		if l.byteAt(end+1) == '.' {
			break
		}
		end = l.digitsEnd(end + 1)
		if l.byteAt(end) == 'f' {
			end++
		}
	default:
		end = l.suffixEnd(end)
	}
	if _, err := DecodeNumber(l.text[start:end]); err != nil {
		l.reportLiteral(start, end, err)
	}
	l.emit(syntax.Number, start, end)
}

func (l *Lexer) digitsEnd(at int) int {
	for parsekit.IsDigit(l.byteAt(at)) {
		at++
	}
	return at
}

func (l *Lexer) suffixEnd(at int) int {
	switch rest := l.text[at:]; {
	case strings.HasPrefix(rest, "ul"), strings.HasPrefix(rest, "UL"):
		return at + 2
	case strings.HasPrefix(rest, "ui"):
		return l.digitsEnd(at + 2)
	}
	switch l.byteAt(at) {
	case 'i', 'u':
		return l.digitsEnd(at + 1)
	case 'U', 'l', 'L', 'f':
		return at + 1
	}
	return at
}

func (l *Lexer) reportLiteral(start, end int, err error) {
	if escape, ok := errors.AsType[*escapeError](err); ok {
		start, end = start+escape.start, start+escape.end
	}
	l.report(InvalidLiteral, start, end, "%v", err)
}

// endsPlainText holds the bytes at which a string's scan has something to decide.
var endsPlainText = [256]bool{'"': true, '\\': true, '\n': true, '\r': true}

func (l *Lexer) string(start int) {
	text := l.text
	if strings.HasPrefix(text[start:], `"""`) {
		end := len(text)
		if size := strings.Index(text[start+3:], `"""`); size >= 0 {
			end = start + size + 6
		} else {
			l.report(UnclosedLiteral, start, start+3, "this string has no closing `\"\"\"`")
		}
		l.emit(syntax.MultilineString, start, end)
		return
	}
	at := start + 1
	for at < len(text) {
		if c := text[at]; !endsPlainText[c] {
			at++
		} else if c == '\\' {
			at = l.escape(at, false)
		} else {
			break
		}
	}
	if l.byteAt(at) == '"' {
		at++
	} else {
		l.report(UnclosedLiteral, start, at, "this string has no closing `\"` on its line")
	}
	l.emit(syntax.String, start, at)
}

// escape checks the escape sequence at start, and returns its end.
func (l *Lexer) escape(start int, inTemplate bool) int {
	_, size, ok := decodeEscape(l.text[start:], inTemplate)
	if !ok {
		l.reportLiteral(start, start+size, newEscapeError(l.text[start:], 0, size))
	}
	return start + size
}

func (l *Lexer) charOrLifetime(start int) {
	inside := l.text[start+1:]
	_, size := utf8.DecodeRuneInString(inside)
	end := start + 1 + size
	switch {
	case inside == "" || inside[0] == '\n' || inside[0] == '\r':
		end = start + 1
	case inside[0] == '\'':
		l.report(InvalidLiteral, start, end, "there is no character between these quotes")
		l.emit(syntax.Char, start, end)
		return
	case inside[0] == '\\':
		end = l.escape(start+1, false)
	case l.byteAt(end) != '\'' && startsIdentifier(inside):
		end = wordEnd(l.text, end)
		if l.byteAt(end) != '\'' {
			l.emit(syntax.Lifetime, start, end)
			return
		}
		end = start + 1 + size
	}
	if l.byteAt(end) == '\'' {
		l.emit(syntax.Char, start, end+1)
		return
	}
	const longestMistake = 80
	nearby := l.text[end:min(end+longestMistake, len(l.text))]
	if closing := strings.IndexAny(nearby, "'\r\n"); closing >= 0 && nearby[closing] == '\'' {
		end += closing + 1
		l.report(InvalidLiteral, start, end, "single quotes hold one character, and a string needs double quotes")
	} else {
		l.report(UnclosedLiteral, start, end, "this character has no closing `'`")
	}
	l.emit(syntax.Char, start, end)
}

// template reads a whole template: TemplateText { TemplateOpen tokens TemplateResume }.
func (l *Lexer) template(start int) {
	if l.inTemplate {
		l.report(InvalidLiteral, start, start+1, "a template cannot stand inside the `${ }` of another")
	}
	if !l.embed(start) {
		return
	}
	outer := l.inTemplate
	l.inTemplate = true
	closed := l.templateText(syntax.TemplateText, start, start+1)
	for !closed && l.offset < len(l.text) {
		l.emit(syntax.TemplateOpen, l.offset, l.offset+2)
		if resume, brace, found := l.templateExpression(); found {
			closed = l.templateText(syntax.TemplateResume, resume, brace+1)
		}
	}
	if !closed && !outer {
		l.report(UnclosedLiteral, start, start+1, "this template has no closing backtick")
	}
	l.inTemplate = outer
	l.embedding--
}

// templateText emits the text up to a `${` or through the closing backtick, and reports whether it was the latter.
func (l *Lexer) templateText(kind syntax.TokenKind, start, at int) (closed bool) {
	for at < len(l.text) && !closed && !strings.HasPrefix(l.text[at:], "${") {
		if l.text[at] == '\\' {
			at = l.escape(at, true)
		} else {
			closed = l.text[at] == '`'
			at++
		}
	}
	l.emit(kind, start, at)
	return closed
}

// templateExpression reads the tokens inside `${ }`. It returns the offset at which the text resumes,
// which is that of any format specifier, and that of the brace.
func (l *Lexer) templateExpression() (resume, brace int, found bool) {
	for depth := 0; ; {
		index := len(l.result.Tokens)
		token := l.next()
		resume = int(token.Start)
		brace = -1
		switch token.Kind {
		case syntax.EOF:
			return 0, 0, false
		case syntax.LBrace:
			depth++
		case syntax.RBrace:
			depth--
			if depth < 0 {
				brace = resume
			}
		case syntax.Colon:
			if depth == 0 {
				brace = formatSpecifierEnd(l.text, resume+1)
			}
		}
		if brace >= 0 {
			l.result.Tokens = l.result.Tokens[:index]
			l.afterNewline = token.AfterNewline
			return resume, brace, true
		}
	}
}

// formatSpecifierEnd returns the offset of the brace that ends a specifier such as 08x, or -1 if there is none.
func formatSpecifierEnd(text string, start int) int {
	const longest = 64
	nearby := text[start:min(start+longest, len(text))]
	if size := strings.IndexAny(nearby, "}{()`\r\n"); size >= 0 && nearby[size] == '}' {
		return start + size
	}
	return -1
}
