package lexer

import (
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/parsekit"
	"ex/compiler/macro"
	"ex/compiler/syntax"
)

// macro emits a #name and has its macro read the body.
func (l *Lexer) macro(start, end int) {
	if !l.embed(start) {
		return
	}
	name := l.Text[start+1 : end]
	use := len(l.uses)
	l.uses = append(l.uses, MacroUse{Name: syntax.TokenID(len(l.Tokens))})
	l.Emit(syntax.MacroName, start, end)
	outer := l.inTemplate
	l.inTemplate = false
	if index := slices.IndexFunc(l.macros, func(m macro.Macro) bool { return m.Name() == name }); index >= 0 {
		l.uses[use].Macro = l.macros[index]
		l.macroBody(l.macros[index])
	} else {
		l.unknownMacro(start, end)
	}
	l.uses[use].End = syntax.TokenID(len(l.Tokens))
	l.inTemplate = outer
	l.embedding--
}

// macroBody has a macro read its body. One with a mistake, such as a tag that is never closed, would take in the code
// after it. It is then read again, only as far as it is indented.
func (l *Lexer) macroBody(m macro.Macro) {
	if l.embedding > 1 {
		m.Lex((*macroLexer)(l))
		return
	}
	offset, tokens, comments, uses, log := l.Offset, len(l.Tokens), len(l.Comments), len(l.uses), l.Log
	m.Lex((*macroLexer)(l))
	if l.Log.Full() || !l.Log.Diagnostics[len(log.Diagnostics):].HasErrors() {
		return
	}
	end, isKnown := indentedEnd(l.Text, l.Tokens[tokens-1])
	if !isKnown || end >= l.Offset {
		return
	}
	text := l.Text
	l.Offset, l.Tokens, l.Comments, l.uses, l.Log = offset, l.Tokens[:tokens], l.Comments[:comments], l.uses[:uses], log
	l.Text = text[:end]
	l.AfterNewline = false
	m.Lex((*macroLexer)(l))
	l.Text = text
}

// indentedEnd returns the end of the lines that are indented under a token's, and of a `}` that is aligned with it.
// That is not known for a line that ends in a `{` and has no such `}`.
func indentedEnd(text string, head syntax.Token) (end int, isKnown bool) {
	indentation := parsekit.Indentation(text, head)
	end = parsekit.LineEnd(text, int(head.Start))
	opensBlock := strings.HasSuffix(strings.TrimSpace(text[head.Start:end]), "{")
	for next := skipAny(text, end, " \t\r\n"); next < len(text); next = skipAny(text, end, " \t\r\n") {
		own := parsekit.Indentation(text, syntax.NewToken(syntax.ForeignText, uint32(next), uint32(next+1)))
		if own == indentation && text[next] == '}' {
			return next + 1, true
		}
		if own <= indentation {
			break
		}
		end = parsekit.LineEnd(text, next)
	}
	return end, !opensBlock
}

// embed enters a macro or a template. Past the limit it makes one token of the rest of the file instead.
func (l *Lexer) embed(start int) bool {
	if l.embedding == MaxEmbedding {
		l.report(LimitExceeded, start, start+1, "macros and templates nest deeper than the limit of %d", MaxEmbedding)
		l.Emit(syntax.Unexpected, start, len(l.Text))
		l.Log.Close() // all that encloses it is unclosed now, which is no news
		return false
	}
	l.embedding++
	return true
}

// unknownMacro makes one token of a body that has the form [Name] [( … )] [{ … }].
func (l *Lexer) unknownMacro(start, end int) {
	l.report(UnknownMacro, start, end, "unknown macro `%s`: its body is skipped", l.Text[start:end])
	body := skipAny(l.Text, end, " \t")
	bodyEnd := end
	at := skipAny(l.Text, wordEnd(l.Text, body), " \t")
	if l.ByteAt(at) == '(' {
		bodyEnd = l.balancedEnd(at, '(', ')')
		at = bodyEnd
	}
	at = skipAny(l.Text, at, " \t\r\n")
	if l.ByteAt(at) == '{' {
		bodyEnd = l.balancedEnd(at, '{', '}')
	}
	if bodyEnd > end {
		(*macroLexer)(l).Emit(syntax.ForeignText, skipAny(l.Text, body, "\r\n \t"), bodyEnd)
	}
}

func skipAny(text string, start int, set string) int {
	return len(text) - len(strings.TrimLeft(text[start:], set))
}

// balancedEnd returns the offset after the bracket that closes the one at start.
// Brackets between double quotes on one line do not count.
func (l *Lexer) balancedEnd(start int, opening, closing byte) int {
	depth := 0
	for at := start; at < len(l.Text); at++ {
		switch l.Text[at] {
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
			for ; end < len(l.Text) && l.Text[end] != '"' && l.Text[end] != '\n'; end++ {
				if l.Text[end] == '\\' {
					end++
				}
			}
			if l.ByteAt(end) == '"' {
				at = end
			}
		}
	}
	l.report(UnclosedLiteral, start, start+1, "the body of this macro has no closing `%c`", closing)
	return len(l.Text)
}

// next reads one token, with all that belongs to a macro or a template, and returns the first.
func (l *Lexer) next() syntax.Token {
	index := len(l.Tokens)
	l.scan(true)
	if index < len(l.Tokens) {
		return l.Tokens[index]
	}
	return syntax.NewToken(syntax.EOF, uint32(len(l.Text)), uint32(len(l.Text)))
}

// A macroLexer is the [macro.Lexer] of a Lexer.
type macroLexer Lexer

func (m *macroLexer) Text() string       { return m.Scanner.Text }
func (m *macroLexer) Offset() int        { return m.Scanner.Offset }
func (m *macroLexer) Next() syntax.Token { return (*Lexer)(m).next() }

func (m *macroLexer) Emit(kind syntax.TokenKind, start, end int) {
	l := (*Lexer)(m)
	m.Seek(start)
	switch {
	case start >= end:
	case kind == syntax.LineComment || kind == syntax.BlockComment:
		l.EmitComment(kind, start, end)
	case kind.IsWord():
		l.word(start, end)
		if token := &l.Tokens[len(l.Tokens)-1]; token.Kind.IsWord() {
			token.Kind = kind
		}
	default:
		l.Emit(kind, start, end)
	}
}

func (m *macroLexer) Seek(offset int) {
	for ; m.Scanner.Offset < offset; m.Scanner.Offset++ {
		if c := m.Scanner.Text[m.Scanner.Offset]; c == '\n' || c == '\r' {
			m.AfterNewline = true
		}
	}
}

func (m *macroLexer) Report(code diag.Code, start, end int, message string) {
	(*Lexer)(m).report(code, start, end, "%s", message)
}
