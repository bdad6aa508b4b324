package syntax

import "slices"

// A Stock gives one file after another the room for its tokens or nodes. Each is written where it stays,
// and the next file's follow in what is left, so nothing is copied and there is no buffer to throw away.
type Stock[Item any] struct {
	// free is what the last file left, and spare what an earlier one did.
	free, spare []Item
	kept        int
}

// maxBatch is how many items are allocated ahead. A tree keeps all of its batch alive.
const maxBatch = 8 << 10

// Start returns an empty slice to append about count items to, and seldom half as many again.
func (s *Stock[Item]) Start(count int) []Item {
	// The smaller of the two goes first.
	if cap(s.free) > cap(s.spare) {
		s.free, s.spare = s.spare, s.free
	}
	switch {
	case cap(s.free) >= count:
	case cap(s.spare) >= count:
		s.free, s.spare = s.spare, s.free
	default:
		s.free = make([]Item, 0, max(count+count/2, min(s.kept, maxBatch)))
	}
	return s.free
}

// Keep takes the items out of the stock for good. Without it, the next start overwrites them.
func (s *Stock[Item]) Keep(items []Item) []Item {
	s.free, s.kept = items[len(items):], s.kept+len(items)
	return slices.Clip(items)
}
