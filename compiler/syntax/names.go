package syntax

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
)

// A Name is an interned spelling: within one [Names], equal words have equal names.
// Names are small and never 0. Their values depend on scheduling, so nothing may be ordered by them.
type Name uint32

// Names interns the words of all the trees of a context. It is safe for concurrent use.
type Names struct {
	seed   maphash.Seed
	last   atomic.Uint32
	shards [32]nameShard
}

// A nameShard is a hash table with open addressing. Unlike a map it hashes a word once, and it has no pointers
// for the collector to follow and none that keep a file's text alive.
type nameShard struct {
	sync.Mutex
	slots     []nameSlot
	spellings []byte
	count     int
}

type nameSlot struct {
	hash       uint32
	name       Name
	start, end uint32 // in spellings
}

// NewNames returns an empty table.
func NewNames() *Names { return &Names{seed: maphash.MakeSeed()} }

// Intern returns the name of a word.
func (n *Names) Intern(word string) Name {
	hash := maphash.String(n.seed, word)
	shard := &n.shards[hash>>32%uint64(len(n.shards))]
	shard.Lock()
	if shard.count*3 >= len(shard.slots)*2 {
		shard.grow()
	}
	slot := shard.find(uint32(hash), word)
	if slot.name == 0 {
		start := len(shard.spellings)
		shard.spellings = append(shard.spellings, word...)
		*slot = nameSlot{uint32(hash), Name(n.last.Add(1)), uint32(start), uint32(len(shard.spellings))}
		shard.count++
	}
	name := slot.name
	shard.Unlock()
	return name
}

// find returns a word's slot, or the free one that it would take.
func (s *nameShard) find(hash uint32, word string) *nameSlot {
	for index := int(hash); ; index++ {
		slot := &s.slots[index&(len(s.slots)-1)]
		if slot.name == 0 || slot.hash == hash && string(s.spellings[slot.start:slot.end]) == word {
			return slot
		}
	}
}

func (s *nameShard) grow() {
	slots := make([]nameSlot, max(16, 4*len(s.slots)))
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
func (n *Names) Limit() int { return int(n.last.Load()) + 1 }
