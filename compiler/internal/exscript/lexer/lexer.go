// Package lexer splits EX Script source into tokens.
package lexer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"ex/compiler/diag"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/parsekit"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// The codes of the lexer's diagnostics.
const (
	UnexpectedCharacter diag.Code = "E2002"
	Unterminated        diag.Code = "E2003"
	BadLiteral          diag.Code = "E2004"
	OverLimit           diag.Code = "E2005"
)

// A Lexer reads one file after another. Its results are valid until the next call of [Lexer.Lex].
type Lexer struct {
	parsekit.Scanner
	// Metavariables makes names of $X, $$$XS and $_.
	Metavariables bool

	// openStrings counts the strings that are open around the current offset.
	openStrings int
	// plainUntil is how far a search for the end of an embedded expression has already failed.
	plainUntil int
}

// New returns a lexer that interns its words in names.
func New(names *intern.Table) *Lexer {
	l := new(Lexer)
	l.Words = parsekit.NewWordCache(names, Keyword)
	return l
}

// Lex reads a file. A mistake becomes an Unexpected token and a diagnostic, and so does all that follows too many.
func (l *Lexer) Lex(file *source.File) {
	l.Start(file, parsekit.NewLog("EX Script", OverLimit))
	l.AfterNewline = true
	l.plainUntil = 0
	if strings.HasPrefix(l.Text, "#!") {
		l.lineComment()
	}
	for l.skipTrivia(); l.Offset < len(l.Text); l.skipTrivia() {
		if l.Log.Full() {
			l.Emit(syntax.Unexpected, l.Offset, len(l.Text))
		} else {
			l.token()
		}
	}
	l.emit(syntax.EOF, l.Offset)
}

// span returns the bytes from start up to the current offset, and emit makes a token of them.
func (l *Lexer) span(start int) source.Span { return l.Span(start, l.Offset) }

func (l *Lexer) emit(kind syntax.TokenKind, start int) { l.Emit(kind, start, l.Offset) }

// peek returns the byte at a distance from the current one, and 0 past the end.
func (l *Lexer) peek(distance int) byte { return l.ByteAt(l.Offset + distance) }

func (l *Lexer) skipTrivia() {
	l.skipSpace()
	for l.peek(0) == '/' {
		switch l.peek(1) {
		case '/':
			l.lineComment()
		case '*':
			l.blockComment()
		default:
			return
		}
		l.skipSpace()
	}
}

func (l *Lexer) skipSpace() {
	text := l.Text
	at := l.Offset
	for at < len(text) && text[at] <= ' ' {
		if c := text[at]; c == ' ' || c == '\t' {
			at++
		} else if c == '\n' || c == '\r' {
			at = parsekit.SkipIndentation(text, at+1)
			l.AfterNewline = true
		} else {
			break
		}
	}
	l.Offset = at
}

func (l *Lexer) lineComment() {
	l.EmitComment(syntax.LineComment, l.Offset, parsekit.LineEnd(l.Text, l.Offset))
}

func (l *Lexer) blockComment() {
	body, _, closed := strings.Cut(l.Text[l.Offset+2:], "*/")
	size := len(body) + 4
	if !closed {
		l.Log.Add(diag.New(Unterminated, l.Span(l.Offset, l.Offset+2), "this comment never ends").
			Because("no `*/` follows").Fix("close it with `*/`"))
		size -= 2
	}
	l.EmitComment(syntax.BlockComment, l.Offset, l.Offset+size)
	l.AfterNewline = l.AfterNewline || strings.ContainsAny(body, "\r\n")
}

func (l *Lexer) token() {
	switch c := l.Text[l.Offset]; {
	case parsekit.IsLetter(c) || c == '_':
		l.asciiWord()
	case c == '$' && l.Metavariables:
		l.word()
	case parsekit.IsDigit(c):
		l.number()
	case c == '"':
		l.string()
	case c == '\'':
		l.char()
	default:
		start := l.Offset
		if kind, size := punctuation(c, l.peek(1), l.peek(2)); size > 0 {
			l.Offset += size
			l.emit(kind, start)
		} else if r, _ := utf8.DecodeRuneInString(l.Text[start:]); unicode.IsLetter(r) {
			l.word()
		} else {
			l.unexpected()
		}
	}
}

func (l *Lexer) unexpected() {
	start := l.Offset
	r, size := utf8.DecodeRuneInString(l.Text[start:])
	l.Offset += size
	quoted := ""
	closed := false
	if r == '`' {
		quoted, _, closed = strings.Cut(l.Text[l.Offset:], "`")
	}
	d := diag.New(UnexpectedCharacter, l.span(start), "unexpected character %q", r)
	switch {
	case r == utf8.RuneError && size == 1:
		d = diag.New(UnexpectedCharacter, l.span(start), "unexpected byte 0x%02X", l.Text[start]).
			Because("it is not valid UTF-8").Fix("save the file as UTF-8")
	case closed:
		l.Offset += len(quoted) + 1
		d = d.Fix("write a string in double quotes, with `{value}` for what it embeds")
	case r == '#':
		d = d.Fix("start a comment with `//`")
	}
	l.Log.Add(d)
	l.emit(syntax.Unexpected, start)
}

func (l *Lexer) asciiWord() {
	known, size := l.Words.FindShort(l.Text, l.Offset)
	if known == nil {
		l.word()
		return
	}
	l.EmitWord(*known, l.Offset, l.Offset+size)
}

func (l *Lexer) word() {
	start := l.Offset
	for l.peek(0) == '$' {
		l.Offset++
	}
	l.Offset += wordLength(l.Text[l.Offset:])
	text := l.Text[start:l.Offset]
	if len(text) > parsekit.MaxWordSize {
		l.Log.Add(diag.New(OverLimit, l.span(start), "this name is over the limit of %d bytes", parsekit.MaxWordSize))
		l.emit(syntax.Unexpected, start)
		return
	}
	l.EmitWord(l.Words.Find(text), start, l.Offset)
}

// wordLength returns the number of bytes at the start of text that can be part of a name.
func wordLength(text string) int {
	at := 0
	for at < len(text) {
		if c := text[at]; parsekit.IsWordByte(c) {
			at++
		} else if c < utf8.RuneSelf {
			break
		} else if r, size := utf8.DecodeRuneInString(text[at:]); unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
			at += size
		} else {
			break
		}
	}
	return at
}

// IsIdentifier reports whether text has the form of a name.
func IsIdentifier(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return (first == '_' || unicode.IsLetter(first)) && wordLength(text) == len(text) && len(text) <= parsekit.MaxWordSize
}
