package lexer

import (
	"strings"
	"unicode/utf8"

	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// The first byte of a token selects how it is read.
const (
	startsOther = iota
	startsSpace
	startsNewline
	startsWord
	startsSingle // punctuation that no second byte extends
	startsPair   // punctuation that a second byte may extend
)

type byteInfo struct {
	starts uint8
	kind   syntax.TokenKind
}

var byteInfos = func() (table [256]byteInfo) {
	for c := range table {
		if isWordByte[c] && !parsekit.IsDigit(byte(c)) {
			table[c].starts = startsWord
		}
	}
	table[' '].starts = startsSpace
	table['\t'].starts = startsSpace
	table['\n'].starts = startsNewline
	table['\r'].starts = startsNewline
	for _, kind := range [...]syntax.TokenKind{
		syntax.LParen, syntax.RParen, syntax.RBrace, syntax.LBracket, syntax.RBracket, syntax.Star,
		syntax.Percent, syntax.Caret, syntax.Tilde, syntax.Comma, syntax.Question, syntax.Semicolon,
	} {
		table[kind.String()[0]] = byteInfo{startsSingle, kind}
	}
	for _, kind := range [...]syntax.TokenKind{
		syntax.Plus, syntax.Minus, syntax.Assign, syntax.Bang, syntax.Less, syntax.Greater, syntax.Ampersand,
		syntax.Pipe, syntax.Colon, syntax.Dot,
	} {
		table[kind.String()[0]] = byteInfo{startsPair, kind}
	}
	return table
}()

// scan reads to the end of the file, or only the next token. The common tokens are read in place, from locals.
func (l *Lexer) scan(onlyOne bool) {
	text := l.Text
	at := l.Offset
	afterNewline := l.AfterNewline
	tokens := l.Tokens
	before := len(tokens)
	for at < len(text) && (!onlyOne || len(tokens) == before) {
		start := at
		info := byteInfos[text[at]]
		kind := info.kind
		name := syntax.Name(0)
		switch info.starts {
		case startsSpace:
			at++
			continue
		case startsNewline:
			at = parsekit.SkipIndentation(text, at+1)
			afterNewline = true
			continue
		case startsSingle:
			at++
		case startsPair:
			at++
			if at < len(text) && byteInfos[text[at]].starts == startsPair {
				kind, at = operator(text, start, kind)
			}
		case startsWord:
			if word, size := l.Words.FindShort(text, at); word != nil {
				at += size
				kind = word.Kind
				name = word.Name
				break
			}
			fallthrough
		default:
			l.Offset = at
			l.AfterNewline = afterNewline
			l.Tokens = tokens
			l.scanOther()
			at = l.Offset
			afterNewline = l.AfterNewline
			tokens = l.Tokens
			continue
		}
		tokens = syntax.AppendToken(tokens, kind, uint32(start), uint32(at), name, afterNewline)
		afterNewline = false
		if at < len(text) && text[at] == ' ' && !onlyOne {
			at++
		}
	}
	l.Offset = at
	l.AfterNewline = afterNewline
	l.Tokens = tokens
}

// operator returns the longest operator at start, given the kind of its first byte, and its end.
func operator(text string, start int, first syntax.TokenKind) (kind syntax.TokenKind, end int) {
	switch text[start : start+2] {
	case "++":
		return syntax.PlusPlus, start + 2
	case "--":
		return syntax.MinusMinus, start + 2
	case "==":
		return syntax.Equal, start + 2
	case "=>":
		return syntax.FatArrow, start + 2
	case "!=":
		return syntax.NotEqual, start + 2
	case "<=":
		return syntax.LessEqual, start + 2
	case "<<":
		return syntax.ShiftLeft, start + 2
	case ">=":
		return syntax.GreaterEqual, start + 2
	case ">>":
		return syntax.ShiftRight, start + 2
	case "&&":
		return syntax.AndAnd, start + 2
	case "||":
		return syntax.OrOr, start + 2
	case "::":
		return syntax.ColonColon, start + 2
	case "..":
		if strings.HasPrefix(text[start:], "...") {
			return syntax.Ellipsis, start + 3
		}
		return syntax.DotDot, start + 2
	}
	return first, start + 1
}

// scanOther reads a comment, or one token of any kind that scan leaves out.
func (l *Lexer) scanOther() {
	start := l.Offset
	switch c := l.Text[start]; {
	case c == '{':
		l.openingBrace(start)
	case c == '/':
		l.slash(start)
	case parsekit.IsDigit(c):
		l.number(start)
	case c == '"':
		l.string(start)
	case c == '\'':
		l.charOrLifetime(start)
	case c == '`':
		l.template(start)
	case c == '@' || c == '#':
		l.annotationOrMacro(start)
	case c == '$':
		l.dollar(start)
	case startsIdentifier(l.Text[start:]):
		l.word(start, wordEnd(l.Text, start))
	default:
		l.unexpected(start)
	}
}

func (l *Lexer) slash(start int) {
	switch l.ByteAt(start + 1) {
	case '/':
		l.EmitComment(syntax.LineComment, start, parsekit.LineEnd(l.Text, start))
	case '*':
		// The compiler looks for the end from the first star on, so that `/*/` is a whole comment.
		if size := strings.Index(l.Text[start+1:], "*/"); size >= 0 {
			l.EmitComment(syntax.BlockComment, start, start+size+3)
			return
		}
		l.report(UnclosedComment, start, start+2, "this comment runs to the end of the file")
		l.EmitComment(syntax.BlockComment, start, len(l.Text))
	default:
		l.Emit(syntax.Slash, start, start+1)
	}
}

func (l *Lexer) word(start, end int) {
	if end-start > parsekit.MaxWordSize {
		l.report(LimitExceeded, start, start+1, "this name is longer than the limit of %d bytes", parsekit.MaxWordSize)
		l.Emit(syntax.Unexpected, start, end)
		return
	}
	l.EmitWord(l.Words.Find(l.Text[start:end]), start, end)
}

func (l *Lexer) dollar(start int) {
	name := start + 1
	if strings.HasPrefix(l.Text[start:], "$$$") {
		name += 2
	}
	if end := wordEnd(l.Text, name); l.Metavariables && end > start+1 {
		l.word(start, end)
	} else {
		l.Emit(syntax.Dollar, start, start+1)
	}
}

func (l *Lexer) annotationOrMacro(start int) {
	end := start + 1
	if !startsIdentifier(l.Text[end:]) && (!l.Metavariables || l.ByteAt(end) != '$') {
		l.report(UnexpectedCharacter, start, end, "`%c` must be followed by a name", l.Text[start])
		l.Emit(syntax.Unexpected, start, wordEnd(l.Text, end))
		return
	}
	if l.Text[end] == '$' {
		end++
	}
	for end = wordEnd(l.Text, end); l.ByteAt(end) == '.' || l.ByteAt(end) == ':'; {
		end = wordEnd(l.Text, end+1)
	}
	if l.Text[start] == '@' {
		l.Emit(syntax.Annotation, start, end)
	} else {
		l.macro(start, end)
	}
}

// unexpected makes one token of a run of characters that cannot start any.
func (l *Lexer) unexpected(start int) {
	first, size := utf8.DecodeRuneInString(l.Text[start:])
	end := start + size
	for end < len(l.Text) && (l.Text[end] >= utf8.RuneSelf || l.Text[end] == l.Text[start]) && !startsIdentifier(l.Text[end:]) {
		_, next := utf8.DecodeRuneInString(l.Text[end:])
		end += next
	}
	if first == utf8.RuneError && size == 1 {
		l.report(UnexpectedCharacter, start, end, "the byte 0x%02X is not UTF-8", l.Text[start])
	} else {
		l.report(UnexpectedCharacter, start, end, "unexpected character %#U", first)
	}
	l.Emit(syntax.Unexpected, start, end)
}
