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

// MaxErrors is the number of syntax errors after which the rest of a file is left unread.
const MaxErrors = 100

// A Lexer reads one file after another. Its results are valid until the next call of [Lexer.Lex].
type Lexer struct {
	Tokens, Comments []syntax.Token
	Diagnostics      diag.List
	// Placeholders makes names of $X, $$$XS and $_.
	Placeholders bool
	// Arena is where the tokens are written.
	Arena parsekit.Arena[syntax.Token]

	words parsekit.WordCache
	file  *source.File
	text  string
	at    int
	// newline says that a line has ended since the last token.
	newline bool
	// strings counts the strings that are open around the current place.
	strings int
	// plainUntil is how far a search for the end of an embedded expression has already failed.
	plainUntil int
}

// New returns a lexer that interns its words in names.
func New(names *intern.Table) *Lexer { return &Lexer{words: parsekit.NewWordCache(names, Keyword)} }

// Lex reads a file. A mistake becomes an Unexpected token and a diagnostic.
func (l *Lexer) Lex(file *source.File) {
	l.Tokens = l.Arena.Start(len(file.Text)/6 + 4)
	l.Comments = l.Comments[:0]
	l.Diagnostics = nil
	l.file = file
	l.text = file.Text
	l.at = 0
	l.newline = true
	l.plainUntil = 0
	l.words.Prepare(len(l.text))
	if strings.HasPrefix(l.text, "#!") {
		l.lineComment()
	}
	for l.skipTrivia(); l.at < len(l.text); l.skipTrivia() {
		l.token()
		if len(l.Diagnostics) >= MaxErrors && l.at < len(l.text) {
			l.Diagnostics = append(l.Diagnostics[:MaxErrors], TooManyErrors(l.span(l.at)))
			start := l.at
			l.at = len(l.text)
			l.emit(syntax.Unexpected, start)
		}
	}
	l.emit(syntax.EOF, l.at)
}

// TooManyErrors says that the rest of a file is left unread.
func TooManyErrors(at source.Span) diag.Diagnostic {
	return diag.New(OverLimit, at, "the file is over the limit of %d syntax errors", MaxErrors).
		Because("the rest of it is not read").Fix("check that this file is EX Script source")
}

func (l *Lexer) span(start int) source.Span { return l.file.Span(uint32(start), uint32(l.at)) }

func (l *Lexer) report(d diag.Diagnostic) {
	if len(l.Diagnostics) < MaxErrors {
		l.Diagnostics = append(l.Diagnostics, d)
	}
}

func (l *Lexer) emit(kind syntax.TokenKind, start int) {
	l.add(kind, start, 0)
}

// add adds the token that ends at the current offset. Only a word has a name.
func (l *Lexer) add(kind syntax.TokenKind, start int, name syntax.Name) {
	l.Tokens = syntax.AppendToken(l.Tokens, kind, uint32(start), uint32(l.at), name, l.newline)
	l.newline = false
}

// peek returns the byte at a distance from the current one, and 0 past the end.
func (l *Lexer) peek(distance int) byte {
	if l.at+distance < len(l.text) {
		return l.text[l.at+distance]
	}
	return 0
}

func (l *Lexer) skipTrivia() {
	for l.at < len(l.text) {
		switch c := l.text[l.at]; {
		case c == ' ' || c == '\t':
			l.at++
		case c == '\n' || c == '\r':
			l.at = parsekit.SkipIndentation(l.text, l.at+1)
			l.newline = true
		case c == '/' && l.peek(1) == '/':
			l.lineComment()
		case c == '/' && l.peek(1) == '*':
			l.blockComment()
		default:
			return
		}
	}
}

func (l *Lexer) lineComment() {
	length := strings.IndexAny(l.text[l.at:], "\r\n")
	if length < 0 {
		length = len(l.text) - l.at
	}
	l.comment(syntax.LineComment, length)
}

func (l *Lexer) blockComment() {
	body, _, closed := strings.Cut(l.text[l.at+2:], "*/")
	size := len(body) + 4
	if !closed {
		l.report(diag.New(Unterminated, l.file.Span(uint32(l.at), uint32(l.at+2)), "this comment never ends").
			Because("no `*/` follows").Fix("close it with `*/`"))
		size -= 2
	}
	l.comment(syntax.BlockComment, size)
	l.newline = l.newline || strings.ContainsAny(body, "\r\n")
}

func (l *Lexer) comment(kind syntax.TokenKind, size int) {
	token := syntax.NewToken(kind, uint32(l.at), uint32(l.at+size))
	token.AfterNewline = l.newline
	l.Comments = append(l.Comments, token)
	l.at += size
}

func (l *Lexer) token() {
	switch c := l.text[l.at]; {
	case isLetter(c):
		l.asciiWord()
	case c == '$' && l.Placeholders:
		l.word()
	case parsekit.IsDigit(c):
		l.number()
	case c == '"':
		l.string()
	case c == '\'':
		l.char()
	default:
		start := l.at
		if kind, size := punctuation(c, l.peek(1), l.peek(2)); size > 0 {
			l.at += size
			l.emit(kind, start)
		} else if r, _ := utf8.DecodeRuneInString(l.text[start:]); unicode.IsLetter(r) {
			l.word()
		} else {
			l.unexpected()
		}
	}
}

func (l *Lexer) unexpected() {
	start := l.at
	r, size := utf8.DecodeRuneInString(l.text[start:])
	l.at += size
	quoted := ""
	_ = ""
	closed := false
	if r == '`' {
		quoted, _, closed = strings.Cut(l.text[l.at:], "`")
	}
	d := diag.New(UnexpectedCharacter, l.span(start), "unexpected character %q", r)
	switch {
	case r == utf8.RuneError && size == 1:
		d = diag.New(UnexpectedCharacter, l.span(start), "unexpected byte 0x%02X", l.text[start]).
			Because("it is not valid UTF-8").Fix("save the file as UTF-8")
	case closed:
		l.at += len(quoted) + 1
		d = d.Fix("write a string in double quotes, with `{value}` for what it embeds")
	case r == '#':
		d = d.Fix("start a comment with `//`")
	}
	l.report(d)
	l.emit(syntax.Unexpected, start)
}

func (l *Lexer) asciiWord() {
	known, size := l.words.FindShort(l.text, l.at)
	if known == nil {
		l.word()
		return
	}
	start := l.at
	l.at += size
	l.add(known.Kind, start, known.Name)
}

func (l *Lexer) word() {
	start := l.at
	for l.peek(0) == '$' {
		l.at++
	}
	l.at += wordLength(l.text[l.at:])
	text := l.text[start:l.at]
	if len(text) > syntax.MaxWordSize {
		l.report(diag.New(OverLimit, l.span(start), "this name is over the limit of %d bytes", syntax.MaxWordSize))
		l.emit(syntax.Unexpected, start)
		return
	}
	known := l.words.Find(text)
	l.add(known.Kind, start, known.Name)
}

// wordLength returns the number of bytes at the start of text that can be part of a name.
func wordLength(text string) int {
	at := 0
	for at < len(text) {
		if c := text[at]; isLetter(c) || parsekit.IsDigit(c) {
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
	return (first == '_' || unicode.IsLetter(first)) && wordLength(text) == len(text) && len(text) <= syntax.MaxWordSize
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
