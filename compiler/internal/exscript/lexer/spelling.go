package lexer

import (
	"slices"

	"ex/compiler/internal/kw"
	"ex/compiler/syntax"
)

var reserved = [...]syntax.TokenKind{
	kw.And, kw.Await, kw.Break, kw.Catch, kw.Class, kw.Continue, kw.Else,
	kw.Enum, syntax.KwExport, syntax.KwFalse, kw.For, kw.Fun, kw.If, kw.Import,
	kw.In, kw.Is, kw.Let, kw.Match, kw.Mut, syntax.KwNone, kw.Not, kw.Or,
	kw.Raise, kw.Return, syntax.KwSelf, kw.Struct, kw.Super, syntax.KwThis, syntax.KwTrue,
	kw.Try, kw.While, kw.With,
}

// contextual are keywords only where the grammar expects them, and names anywhere else.
var contextual = [...]syntax.TokenKind{
	kw.As, kw.Async, kw.Contract, kw.Extends, kw.Extern, kw.From,
	kw.Implements, kw.Init, kw.Loop, kw.New, kw.Override, syntax.KwPrivate,
	syntax.KwPublic, kw.Schema, kw.Static, kw.Test, kw.Type, kw.Where,
}

// Keyword returns the kind of a word, which for most is Identifier.
func Keyword(text string) syntax.TokenKind {
	for _, kinds := range [...][]syntax.TokenKind{reserved[:], contextual[:]} {
		for _, kind := range kinds {
			if kind.String() == text {
				return kind
			}
		}
	}
	return syntax.Identifier
}

// IsName reports whether a token of this kind can be a name.
func IsName(kind syntax.TokenKind) bool {
	return kind == syntax.Identifier || kind.IsKeyword() && slices.Contains(contextual[:], kind)
}

var singles = [256]syntax.TokenKind{
	'(': syntax.LParen, ')': syntax.RParen, '{': syntax.LBrace, '}': syntax.RBrace, '[': syntax.LBracket,
	']': syntax.RBracket, '+': syntax.Plus, '-': syntax.Minus, '*': syntax.Star, '/': syntax.Slash,
	'%': syntax.Percent, '=': syntax.Assign, '<': syntax.Less, '>': syntax.Greater, '&': syntax.Ampersand,
	'|': syntax.Pipe, ':': syntax.Colon, '!': syntax.Bang, '.': syntax.Dot, ',': syntax.Comma,
	'?': syntax.Question, ';': syntax.Semicolon,
}

// punctuation returns the operator or delimiter that starts with the given bytes, and its size.
func punctuation(first, second, third byte) (syntax.TokenKind, int) {
	switch [2]byte{first, second} {
	case [2]byte{'=', '='}:
		return syntax.Equal, 2
	case [2]byte{'!', '='}:
		return syntax.NotEqual, 2
	case [2]byte{'<', '='}:
		return syntax.LessEqual, 2
	case [2]byte{'>', '='}:
		return syntax.GreaterEqual, 2
	case [2]byte{'&', '&'}:
		return syntax.AndAnd, 2
	case [2]byte{'|', '|'}:
		return syntax.OrOr, 2
	case [2]byte{'+', '+'}:
		return syntax.PlusPlus, 2
	case [2]byte{'-', '-'}:
		return syntax.MinusMinus, 2
	case [2]byte{'=', '>'}:
		return syntax.FatArrow, 2
	case [2]byte{'-', '>'}:
		return syntax.Arrow, 2
	case [2]byte{':', ':'}:
		return syntax.ColonColon, 2
	case [2]byte{'?', '.'}:
		if third != '.' {
			return syntax.QuestionDot, 2
		}
	case [2]byte{'.', '.'}:
		switch third {
		case '.', '=':
			return syntax.Ellipsis, 3
		case '<':
			return syntax.DotDot, 3
		}
		return syntax.DotDot, 2
	}
	if kind := singles[first]; kind != syntax.NoToken {
		return kind, 1
	}
	return syntax.NoToken, 0
}
