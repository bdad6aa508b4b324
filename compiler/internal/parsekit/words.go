package parsekit

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf8"

	"ex/compiler/internal/intern"
	"ex/compiler/syntax"
)

// A WordCache stands in front of the shared table of names, so that most words cost no lock and no map.
// Each word has one slot, which the latest word takes.
type WordCache struct {
	names  *intern.Table
	kindOf func(string) syntax.TokenKind
	// short holds ASCII words of under 16 bytes, and long any other.
	short     []shortWord
	long      []longWord
	bytesRead int
}

// A Word is an identifier or a keyword.
type Word struct {
	Name syntax.Name
	Kind syntax.TokenKind
}

// NewWordCache returns a cache for one goroutine. kindOf tells a language's keywords from its identifiers.
func NewWordCache(names *intern.Table, kindOf func(string) syntax.TokenKind) WordCache {
	return WordCache{names: names, kindOf: kindOf}
}

type shortWord struct {
	low, high uint64 // the spelling, padded with zeros
	Word
}

type longWord struct {
	text string
	Word
}

// Prepare sizes the cache for the amount of text so far, which spares a lexer that reads one line a large one.
func (c *WordCache) Prepare(size int) {
	slots := 64
	c.bytesRead += size
	if c.bytesRead > 4096 {
		slots = 4096
	}
	if len(c.short) < slots {
		c.short = make([]shortWord, slots)
		c.long = make([]longWord, slots/4)
	}
}

// mixer is the multiplier of Fibonacci hashing: the high bits of a product depend on all of the input.
const mixer = 0x9E3779B97F4A7C15

// FindShort returns the word at start and its size, or nil if it is not a short one or is near the end of the text.
func (c *WordCache) FindShort(text string, start int) (*Word, int) {
	if len(text)-start < 16 {
		return nil, 0
	}
	window := text[start : start+16]
	low := load(window)
	high := uint64(0)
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
	return &slot.Word, size
}

// Find returns any word.
func (c *WordCache) Find(text string) Word {
	hash := uint64(len(text))
	rest := text
	for ; len(rest) >= 8; rest = rest[8:] {
		hash = (hash ^ load(rest)) * mixer
	}
	for index := range len(rest) {
		hash = hash*31 + uint64(rest[index])
	}
	slot := &c.long[int(hash*mixer>>52)&(len(c.long)-1)]
	if slot.text != text {
		*slot = longWord{strings.Clone(text), c.intern(text)} // a part of the file would keep all of it alive
	}
	return slot.Word
}

func (c *WordCache) intern(text string) Word { return Word{c.names.Intern(text), c.kindOf(text)} }

const (
	everyByte = 0x0101010101010101
	highBits  = 0x80 * everyByte
)

// load returns the first eight bytes of text, the first one lowest. It compiles to one instruction.
func load(text string) uint64 {
	return binary.LittleEndian.Uint64([]byte(text[:8]))
}

// wordBytes counts the ASCII letters, digits and underscores that eight bytes start with.
func wordBytes(chunk uint64) int {
	// Adding 0x80-n to a seven-bit byte sets its high bit if it is at least n.
	ascii := chunk &^ highBits
	lower := ascii | 0x20*everyByte
	letters := (lower + (0x80-'a')*everyByte) &^ (lower + (0x7F-'z')*everyByte)
	digits := (ascii + (0x80-'0')*everyByte) &^ (ascii + (0x7F-'9')*everyByte)
	underscores := ^((ascii ^ '_'*everyByte) + 0x7F*everyByte)
	return bits.TrailingZeros64((^(letters|digits|underscores)|chunk)&highBits) / 8
}
