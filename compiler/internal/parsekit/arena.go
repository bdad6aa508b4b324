package parsekit

import "slices"

// An Arena gives one file after another the room for its tokens or nodes. Each is written where it stays,
// and the next file's follow in what is left, so nothing is copied and there is no buffer to throw away.
type Arena[Item any] struct {
	// free is what the last file left, and spare what an earlier one did.
	free, spare []Item
	kept        int
}

// maxBatch is how many items are allocated ahead. A tree keeps all of its batch alive.
const maxBatch = 8 << 10

// Start returns an empty slice to append about count items to, and seldom half as many again.
func (a *Arena[Item]) Start(count int) []Item {
	// The smaller of the two goes first.
	if cap(a.free) > cap(a.spare) {
		a.free, a.spare = a.spare, a.free
	}
	switch {
	case cap(a.free) >= count:
	case cap(a.spare) >= count:
		a.free, a.spare = a.spare, a.free
	default:
		a.free = make([]Item, 0, max(count+count/2, min(a.kept, maxBatch)))
	}
	return a.free
}

// Keep takes the items out of the arena for good. Without it, the next start overwrites them.
func (a *Arena[Item]) Keep(items []Item) []Item {
	a.free = items[len(items):]
	a.kept += len(items)
	return slices.Clip(items)
}
