package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Nearly all that a run allocates stays alive to its end, so a collection costs much and frees little.
// The heap's size decides how far it may grow before the next one.
const (
	// quietHeap is reached with no collection. hugeHeap is the part of it that gets huge pages.
	quietHeap = 46 << 20
	hugeHeap  = 36 << 20
	// A heap of up to leanHeap, as of an everyday project, grows by leanPercent.
	leanHeap    = 48 << 20
	leanPercent = 50
	// A larger one grows by fastPercent as far as largeHeap, and is lean again from there.
	fastPercent = 150
	largeHeap   = 400 << 20
	// watchPercent leaves room for a whole run, since a watch collects while it waits.
	watchPercent = 200
	// goMinimumHeap is where Go first collects at 100 percent. It scales with the percentage.
	goMinimumHeap = 4 << 20
)

// tuneCollector paces the collector, unless the user does with GOGC. The heap grows by at least leastPercent.
func tuneCollector(leastPercent uint64) {
	if os.Getenv("GOGC") == "" {
		pace(0, leastPercent)
		preferHugePages(hugeHeap)
	}
}

// pace sets the goal of the next collection, and is called again after it.
func pace(live, leastPercent uint64) {
	debug.SetGCPercent(int(max(growthPercent(live), leastPercent)))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64(), leastPercent)
	}, struct{}{})
}

func growthPercent(live uint64) uint64 {
	toReach := func(goal uint64) uint64 { return max(100*goal/max(live, 1), 100) - 100 }
	if live <= leanHeap {
		return min(toReach(quietHeap), 100*quietHeap/goMinimumHeap)
	}
	return min(toReach(largeHeap), fastPercent)
}
