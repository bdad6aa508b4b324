// Package intern gives each spelling a small number, so that names are compared and looked up as integers.
package intern

import (
	"hash/maphash"
	"sync"
	"sync/atomic"

	"ex/compiler/syntax"
)

// A Table interns the words of all the trees of a context. It is safe for concurrent use.
type Table struct {
	seed   maphash.Seed
	last   atomic.Uint32
	shards [32]shard
}

// A shard is a hash table with open addressing. Unlike a map it hashes a word once, and it has no pointers
// for the collector to follow and none that keep a file's text alive.
type shard struct {
	sync.Mutex
	slots     []slot
	spellings []byte
	count     int
}

type slot struct {
	hash       uint32
	name       syntax.Name
	start, end uint32 // in spellings
}

// NewTable returns an empty table.
func NewTable() *Table { return &Table{seed: maphash.MakeSeed()} }

// Intern returns the name of a word.
func (t *Table) Intern(word string) syntax.Name {
	hash := maphash.String(t.seed, word)
	s := &t.shards[(hash>>32)%uint64(len(t.shards))]
	s.Lock()
	defer s.Unlock()
	if s.count*3 >= len(s.slots)*2 {
		s.grow()
	}
	found := s.find(uint32(hash), word)
	if found.name == 0 {
		found.hash = uint32(hash)
		found.name = syntax.Name(t.last.Add(1))
		found.start = uint32(len(s.spellings))
		s.spellings = append(s.spellings, word...)
		found.end = uint32(len(s.spellings))
		s.count++
	}
	return found.name
}

// find returns a word's slot, or the free one that it would take.
func (s *shard) find(hash uint32, word string) *slot {
	for index := int(hash); ; index++ {
		slot := &s.slots[index&(len(s.slots)-1)]
		if slot.name == 0 || slot.hash == hash && string(s.spellings[slot.start:slot.end]) == word {
			return slot
		}
	}
}

func (s *shard) grow() {
	slots := make([]slot, max(16, 4*len(s.slots)))
	for _, slot := range s.slots {
		if slot.name == 0 {
			continue
		}
		index := int(slot.hash)
		for slots[index&(len(slots)-1)].name != 0 {
			index++
		}
		slots[index&(len(slots)-1)] = slot
	}
	s.slots = slots
}

// Limit returns a number above every name given out so far.
func (t *Table) Limit() int { return int(t.last.Load()) + 1 }
