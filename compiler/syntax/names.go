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
	shards [64]struct {
		sync.Mutex
		names map[string]Name
	}
}

// NewNames returns an empty table.
func NewNames() *Names { return &Names{seed: maphash.MakeSeed()} }

// Intern returns the name of a word.
func (n *Names) Intern(word string) Name {
	shard := &n.shards[maphash.String(n.seed, word)%uint64(len(n.shards))]
	shard.Lock()
	defer shard.Unlock()
	name, known := shard.names[word]
	if !known {
		if shard.names == nil {
			shard.names = map[string]Name{}
		}
		name = Name(n.last.Add(1))
		shard.names[word] = name
	}
	return name
}

// Limit returns a number above every name given out so far.
func (n *Names) Limit() int { return int(n.last.Load()) + 1 }
