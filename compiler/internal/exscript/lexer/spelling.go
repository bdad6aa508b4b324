package lexer

import (
	"slices"

	"ex/compiler/syntax"
)

var reserved = [...]syntax.TokenKind{
	syntax.KwAnd, syntax.KwAwait, syntax.KwBreak, syntax.KwCatch, syntax.KwClass, syntax.KwContinue, syntax.KwElse,
	syntax.KwEnum, syntax.KwExport, syntax.KwFalse, syntax.KwFor, syntax.KwFun, syntax.KwIf, syntax.KwImport,
	syntax.KwIn, syntax.KwIs, syntax.KwLet, syntax.KwMatch, syntax.KwMut, syntax.KwNone, syntax.KwNot, syntax.KwOr,
	syntax.KwRaise, syntax.KwReturn, syntax.KwSelf, syntax.KwStruct, syntax.KwSuper, syntax.KwThis, syntax.KwTrue,
	syntax.KwTry, syntax.KwWhile, syntax.KwWith,
}

// contextual are keywords only where the grammar expects them, and names anywhere else.
var contextual = [...]syntax.TokenKind{
	syntax.KwAs, syntax.KwAsync, syntax.KwContract, syntax.KwExtends, syntax.KwExtern, syntax.KwFrom,
	syntax.KwImplements, syntax.KwInit, syntax.KwLoop, syntax.KwNew, syntax.KwOverride, syntax.KwPrivate,
	syntax.KwPublic, syntax.KwSchema, syntax.KwStatic, syntax.KwTest, syntax.KwType, syntax.KwWhere,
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
