package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Nearly all that a run allocates stays alive to its end, so a collection costs much and frees little.
// The heap's size decides how far it may grow before the next one.
const (
	// quietHeap is reached with no collection. hugeHeap is the part of it that gets huge pages from the start.
	quietHeap = 46 << 20
	hugeHeap  = 38 << 20
	// A heap of over everydayHeap is a large program's. It gets huge pages, and grows by fastPercent, as far as largeHeap.
	everydayHeap = 32 << 20
	fastPercent  = 300
	largeHeap    = 420 << 20
	// leanPercent is how any other heap grows.
	leanPercent = 50
	// watchPercent leaves room for a whole run, since a watch collects while it waits.
	watchPercent = 200
	// goMinimumHeap is where Go first collects at 100 percent. It scales with the percentage.
	goMinimumHeap = 4 << 20
)

// A pacer sets the goal of each collection.
type pacer struct {
	leastPercent uint64
	isLarge      bool
}

// tuneCollector paces the collector, unless the user does with GOGC. The heap grows by at least leastPercent.
func tuneCollector(leastPercent uint64) {
	if os.Getenv("GOGC") == "" {
		pacer{leastPercent: leastPercent}.pace(0)
		// By then a tiny run is over, and a larger one is still loading its graph on a single core.
		time.AfterFunc(time.Millisecond, func() { preferHugePages(hugeHeap) })
	}
}

// pace sets the goal of the next collection, and is called again after it.
func (p pacer) pace(live uint64) {
	if !p.isLarge && live > everydayHeap {
		p.isLarge = true
		preferHugePages(largeHeap)
	}
	debug.SetGCPercent(int(max(growthPercent(live), p.leastPercent)))
	runtime.AddCleanup(new(*byte), func(p pacer) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		p.pace(sample[0].Value.Uint64())
	}, p)
}

func growthPercent(live uint64) uint64 {
	toReach := func(goal uint64) uint64 { return max(100*goal/max(live, 1), 100) - 100 }
	if live <= everydayHeap {
		return min(toReach(quietHeap), 100*quietHeap/goMinimumHeap)
	}
	return min(toReach(largeHeap), fastPercent)
}
