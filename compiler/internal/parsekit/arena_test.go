package parsekit

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestArenaNeverOverwritesWhatIsKept(t *testing.T) {
	var arena Arena[int]
	var kept [][]int
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		size := random.IntN(1 << random.IntN(15))
		// The guess can be far too low, and a file can be dropped.
		items := arena.Start(random.IntN(2*size + 1))
		items = append(items, slices.Repeat([]int{len(kept)}, size)...)
		if random.IntN(5) > 0 {
			kept = append(kept, arena.Keep(items))
		}
	}
	for index, items := range kept {
		if cap(items) > len(items) || slices.ContainsFunc(items, func(item int) bool { return item != index }) {
			t.Fatalf("file %d shares its room", index)
		}
	}
}
