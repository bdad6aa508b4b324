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
	switch next := l.ByteAt(end); {
	case end-start < 19 && next != '.' && !isWordByte[next]:
		l.Emit(syntax.Number, start, end)
		return
	case end == start+1 && l.Text[start] == '0' && (next|0x20 == 'x' || next|0x20 == 'o'):
		for isWordByte[l.ByteAt(end)] && l.Text[end] != '_' {
			end++
		}
	case end == start+1 && l.Text[start] == '0' && next|0x20 == 'b':
		end = l.suffixEnd(l.digitsEnd(end + 1))
	case next == '.':
		if l.ByteAt(end+1) == '.' {
			break
		}
		end = l.digitsEnd(end + 1)
		if l.ByteAt(end) == 'f' {
			end++
		}
	default:
		end = l.suffixEnd(end)
	}
	if _, err := DecodeNumber(l.Text[start:end]); err != nil {
		l.reportLiteral(start, end, err)
	}
	l.Emit(syntax.Number, start, end)
}

func (l *Lexer) digitsEnd(at int) int { return parsekit.RunEnd(l.Text, at, parsekit.IsDigit) }

func (l *Lexer) suffixEnd(at int) int {
	switch rest := l.Text[at:]; {
	case strings.HasPrefix(rest, "ul"), strings.HasPrefix(rest, "UL"):
		return at + 2
	case strings.HasPrefix(rest, "ui"):
		return l.digitsEnd(at + 2)
	}
	switch l.ByteAt(at) {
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
	text := l.Text
	if strings.HasPrefix(text[start:], `"""`) {
		end := len(text)
		if size := strings.Index(text[start+3:], `"""`); size >= 0 {
			end = start + size + 6
		} else {
			l.report(UnclosedLiteral, start, start+3, "this string has no closing `\"\"\"`")
		}
		l.Emit(syntax.MultilineString, start, end)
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
	if l.ByteAt(at) == '"' {
		at++
	} else {
		l.report(UnclosedLiteral, start, at, "this string has no closing `\"` on its line")
	}
	l.Emit(syntax.String, start, at)
}

// escape checks the escape sequence at start, and returns its end.
func (l *Lexer) escape(start int, inTemplate bool) int {
	_, size, ok := decodeEscape(l.Text[start:], inTemplate)
	if !ok {
		l.reportLiteral(start, start+size, newEscapeError(l.Text[start:], 0, size))
	}
	return start + size
}

func (l *Lexer) charOrLifetime(start int) {
	inside := l.Text[start+1:]
	_, size := utf8.DecodeRuneInString(inside)
	end := start + 1 + size
	switch {
	case inside == "" || inside[0] == '\n' || inside[0] == '\r':
		end = start + 1
	case inside[0] == '\'':
		l.report(InvalidLiteral, start, end, "there is no character between these quotes")
		l.Emit(syntax.Char, start, end)
		return
	case inside[0] == '\\':
		end = l.escape(start+1, false)
	case l.ByteAt(end) != '\'' && startsIdentifier(inside):
		end = wordEnd(l.Text, end)
		if l.ByteAt(end) != '\'' {
			l.Emit(syntax.Lifetime, start, end)
			return
		}
		end = start + 1 + size
	}
	if l.ByteAt(end) == '\'' {
		l.Emit(syntax.Char, start, end+1)
		return
	}
	const longestMistake = 80
	nearby := l.Text[end:min(end+longestMistake, len(l.Text))]
	if closing := strings.IndexAny(nearby, "'\r\n"); closing >= 0 && nearby[closing] == '\'' {
		end += closing + 1
		l.report(InvalidLiteral, start, end, "single quotes hold one character, and a string needs double quotes")
	} else {
		l.report(UnclosedLiteral, start, end, "this character has no closing `'`")
	}
	l.Emit(syntax.Char, start, end)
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
	for !closed && l.Offset < len(l.Text) {
		l.Emit(syntax.TemplateOpen, l.Offset, l.Offset+2)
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
	for at < len(l.Text) && !closed && !strings.HasPrefix(l.Text[at:], "${") {
		if l.Text[at] == '\\' {
			at = l.escape(at, true)
		} else {
			closed = l.Text[at] == '`'
			at++
		}
	}
	l.Emit(kind, start, at)
	return closed
}

// templateExpression reads the tokens inside `${ }`. It returns the offset at which the text resumes,
// which is that of any format specifier, and that of the brace.
func (l *Lexer) templateExpression() (resume, brace int, found bool) {
	for depth := 0; ; {
		index := len(l.Tokens)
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
				brace = formatSpecifierEnd(l.Text, resume+1)
			}
		}
		if brace >= 0 {
			l.Tokens = l.Tokens[:index]
			l.AfterNewline = token.AfterNewline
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
