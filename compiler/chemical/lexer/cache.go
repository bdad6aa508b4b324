package lexer

import (
	"unicode/utf8"

	"ex/compiler/syntax"
)

// A wordCache stands in front of the shared table of names, so that most words cost no lock and no map.
// Each word has one slot, which the latest word takes.
type wordCache struct {
	names *syntax.Names
	// short holds ASCII words of under 16 bytes, and long any other.
	short     []shortWord
	long      []longWord
	bytesRead int
}

type word struct {
	name syntax.Name
	kind syntax.TokenKind
}

type shortWord struct {
	low, high uint64 // the spelling, padded with zeros
	word
}

type longWord struct {
	text string
	word
}

// prepare sizes the cache for the amount of text so far, which spares a lexer that reads one line a large one.
func (c *wordCache) prepare(size int) {
	slots := 64
	if c.bytesRead += size; c.bytesRead > 4096 {
		slots = 4096
	}
	if len(c.short) < slots {
		c.short, c.long = make([]shortWord, slots), make([]longWord, slots/4)
	}
}

const mixer = 0x9E3779B97F4A7C15

// findShort returns the word at start and its size, or nil if it is not a short one or is near the end of the text.
func (c *wordCache) findShort(text string, start int) (*word, int) {
	if len(text)-start < 16 {
		return nil, 0
	}
	window := text[start : start+16]
	low, high := load(window), uint64(0)
	size := wordBytes(low)
	if size < 8 {
		low &= 1<<(8*size&63) - 1
	} else {
		high = load(window[8:])
		more := wordBytes(high)
		high &= 1<<(8*more&63) - 1
		size += more
	}
	if size >= 16 || window[size&15] >= utf8.RuneSelf {
		return nil, 0
	}
	slot := &c.short[int((low^high*31)*mixer>>52)&(len(c.short)-1)]
	if slot.low != low || slot.high != high {
		*slot = shortWord{low, high, c.intern(window[:size])}
	}
	return &slot.word, size
}

// find returns any word.
func (c *wordCache) find(text string) word {
	hash, rest := uint64(len(text)), text
	for ; len(rest) >= 8; rest = rest[8:] {
		hash = (hash ^ load(rest)) * mixer
	}
	for index := range len(rest) {
		hash = hash*31 + uint64(rest[index])
	}
	slot := &c.long[int(hash*mixer>>52)&(len(c.long)-1)]
	if slot.text != text {
		*slot = longWord{text, c.intern(text)}
	}
	return slot.word
}

func (c *wordCache) intern(text string) word { return word{c.names.Intern(text), WordKind(text)} }
