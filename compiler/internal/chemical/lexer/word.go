package lexer

import (
	"sync"
	"unicode/utf8"

	"ex/compiler/internal/kw"
	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
)

// reserved are Chemical's keywords, but for its primitive types.
var reserved = [...]syntax.TokenKind{
	kw.Alias, kw.AlignOf, kw.As, kw.Asm, kw.Async, kw.Await, kw.Break, kw.Catch, kw.Comptime, kw.Const,
	kw.Continue, kw.Dealloc, kw.Default, kw.Delete, kw.Destruct, kw.Do, kw.Dyn, kw.Else, kw.Enum,
	syntax.KwExport, syntax.KwFalse, kw.For, kw.From, kw.Func, kw.If, kw.Impl, kw.Import, kw.In, kw.Init,
	kw.Interface, syntax.KwInternal, kw.Is, kw.Loop, kw.Mut, kw.Namespace, kw.New, syntax.KwNull,
	kw.OffsetOf, syntax.KwPrivate, syntax.KwProtected, kw.Provide, syntax.KwPublic, kw.Raw, kw.Return,
	kw.Reversed, syntax.KwSelf, kw.SizeOf, kw.Struct, kw.Switch, syntax.KwThis, kw.Throw, syntax.KwTrue,
	kw.Try, kw.Type, kw.Union, kw.Unreachable, kw.Unsafe, kw.Using, kw.Var, kw.Variant, kw.Where, kw.While,
	kw.Zeroed,
}

var keywords = sync.OnceValue(func() map[string]syntax.TokenKind {
	table := map[string]syntax.TokenKind{"Self": syntax.KwSelf, "f32": kw.Float, "f64": kw.Double}
	for _, kind := range reserved {
		table[kind.String()] = kind
	}
	for kind := syntax.TokenKind(kw.I8); kind <= kw.Void; kind++ {
		table[kind.String()] = kind
	}
	return table
})

// WordKind returns the keyword that word spells, or Identifier.
func WordKind(word string) syntax.TokenKind {
	if len(word) > len("unreachable") {
		return syntax.Identifier
	}
	if kind, reserved := keywords()[word]; reserved {
		return kind
	}
	return syntax.Identifier
}

// IsIdentifier reports whether word has the form of a name, as a keyword does too.
func IsIdentifier(word string) bool {
	return startsIdentifier(word) && wordEnd(word, 0) == len(word) && len(word) <= parsekit.MaxWordSize
}

var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = parsekit.IsWordByte(byte(c))
	}
	return table
}()

// wordEnd returns the end of the run of identifier characters at start.
func wordEnd(text string, start int) int {
	for start < len(text) {
		if c := text[start]; isWordByte[c] {
			start++
			continue
		} else if c < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[start:])
		if size == 1 || isExcluded(r) {
			break
		}
		start += size
	}
	return start
}

func startsIdentifier(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	if size <= 1 {
		return size == 1 && isWordByte[text[0]] && !parsekit.IsDigit(text[0])
	}
	return !isExcluded(r) && !isUnicodeDigit(r)
}

// excluded holds the ranges past ASCII that a name cannot use: controls, spaces, symbols and private use.
var excluded = [...][2]rune{
	{0x80, 0xA0}, {0x1680, 0x1680}, {0x2000, 0x200B}, {0x200E, 0x206F}, {0x20A0, 0x20CF}, {0x2190, 0x23FF},
	{0x2460, 0x257F}, {0x25A0, 0x27BF}, {0x2B00, 0x2BFF}, {0x2E00, 0x2E7F}, {0x3000, 0x303F}, {0xE000, 0xF8FF},
	{0xFDD0, 0xFDEF}, {0x1F000, 0x1F9FF}, {0x1FA70, 0x1FAFF}, {0xF0000, 0x10FFFF},
}

func isExcluded(r rune) bool {
	for _, span := range excluded {
		if span[0] <= r && r <= span[1] {
			return true
		}
	}
	return r&0xFFFE == 0xFFFE
}

// zeros holds the zero of each script whose digits cannot start a name.
var zeros = [...]rune{
	0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xE50, 0xED0, 0xF20,
	0x1040, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1B50, 0x1BB0, 0xFF10,
}

// isUnicodeDigit also counts the two zero-width joiners, which like digits can only continue a name.
func isUnicodeDigit(r rune) bool {
	for _, zero := range zeros {
		if zero <= r && r < zero+10 {
			return true
		}
	}
	return r == 0x200C || r == 0x200D
}
