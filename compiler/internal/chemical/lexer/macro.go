package lexer

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// macro emits a #name and has its macro read the body.
func (l *Lexer) macro(start, end int) {
	if !l.embed(start) {
		return
	}
	name := l.text[start+1 : end]
	use := len(l.result.Macros)
	l.result.Macros = append(l.result.Macros, MacroUse{Name: syntax.TokenID(len(l.result.Tokens))})
	l.emit(syntax.MacroName, start, end)
	outer := l.inTemplate
	l.inTemplate = false
	if index := slices.IndexFunc(l.macros, func(m macro.Macro) bool { return m.Name() == name }); index >= 0 {
		l.result.Macros[use].Macro = l.macros[index]
		l.macros[index].Lex((*lentLexer)(l))
	} else {
		l.unknownMacro(start, end)
	}
	l.result.Macros[use].End = syntax.TokenID(len(l.result.Tokens))
	l.inTemplate = outer
	l.embedding--
}

// embed enters a macro or a template. Past the limit it makes one token of the rest of the file instead.
func (l *Lexer) embed(start int) bool {
	if l.embedding == MaxEmbedding {
		l.report(LimitExceeded, start, start+1, "macros and templates nest deeper than the limit of %d", MaxEmbedding)
		l.emit(syntax.Unexpected, start, len(l.text))
		l.result.errors = MaxDiagnostics + 1 // all that encloses it is unclosed now, which is no news
		return false
	}
	l.embedding++
	return true
}

// unknownMacro makes one token of a body that has the form [Name] [( … )] [{ … }].
func (l *Lexer) unknownMacro(start, end int) {
	l.report(UnknownMacro, start, end, "unknown macro `%s`: its body is skipped", l.text[start:end])
	body := skipAny(l.text, end, " \t")
	bodyEnd := end
	at := skipAny(l.text, wordEnd(l.text, body), " \t")
	if l.byteAt(at) == '(' {
		bodyEnd = l.balancedEnd(at, '(', ')')
		at = bodyEnd
	}
	at = skipAny(l.text, at, " \t\r\n")
	if l.byteAt(at) == '{' {
		bodyEnd = l.balancedEnd(at, '{', '}')
	}
	if bodyEnd > end {
		(*lentLexer)(l).Emit(syntax.ForeignText, skipAny(l.text, body, "\r\n \t"), bodyEnd)
	}
}

func skipAny(text string, start int, set string) int {
	return len(text) - len(strings.TrimLeft(text[start:], set))
}

// balancedEnd returns the offset after the bracket that closes the one at start.
// Brackets between double quotes on one line do not count.
func (l *Lexer) balancedEnd(start int, opening, closing byte) int {
	for at, depth := start, 0; at < len(l.text); at++ {
		switch l.text[at] {
		case opening:
			depth++
		case closing:
			depth--
			if depth == 0 {
				return at + 1
			}
		case '\\':
			at++
		case '"':
			end := at + 1
			for ; end < len(l.text) && l.text[end] != '"' && l.text[end] != '\n'; end++ {
				if l.text[end] == '\\' {
					end++
				}
			}
			if l.byteAt(end) == '"' {
				at = end
			}
		}
	}
	l.report(UnclosedLiteral, start, start+1, "the body of this macro has no closing `%c`", closing)
	return len(l.text)
}

// next reads one token, with all that belongs to a macro or a template, and returns the first.
func (l *Lexer) next() syntax.Token {
	index := len(l.result.Tokens)
	l.scan(true)
	if index < len(l.result.Tokens) {
		return l.result.Tokens[index]
	}
	return syntax.NewToken(syntax.EOF, uint32(len(l.text)), uint32(len(l.text)))
}

// A lentLexer is the [macro.Lexer] of a Lexer.
type lentLexer Lexer

func (m *lentLexer) Text() string       { return m.text }
func (m *lentLexer) Offset() int        { return m.offset }
func (m *lentLexer) Next() syntax.Token { return (*Lexer)(m).next() }

func (m *lentLexer) Emit(kind syntax.TokenKind, start, end int) {
	l := (*Lexer)(m)
	m.Seek(start)
	switch {
	case start >= end:
	case kind == syntax.LineComment || kind == syntax.BlockComment:
		l.comment(kind, start, end)
	case kind.IsWord():
		l.word(start, end)
		if token := &l.result.Tokens[len(l.result.Tokens)-1]; token.Kind.IsWord() {
			token.Kind = kind
		}
	default:
		l.emit(kind, start, end)
	}
}

func (m *lentLexer) Seek(offset int) {
	for ; m.offset < offset; m.offset++ {
		if c := m.text[m.offset]; c == '\n' || c == '\r' {
			m.afterNewline = true
		}
	}
}

func (m *lentLexer) Report(code diag.Code, start, end int, message string) {
	(*Lexer)(m).report(code, start, end, "%s", message)
}
