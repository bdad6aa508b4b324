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
	// quietHeap is reached with no collection.
	quietHeap = 96 << 20
	// If that collection leaves fullHeap, the next would free as little, and waits for largeHeap.
	fullHeap  = 80 << 20
	largeHeap = 600 << 20
	// Any other heap grows by leanPercent.
	leanPercent = 50
	// watchPercent leaves room for a whole run, since a watch collects while it waits.
	watchPercent = 200
	// goMinimumHeap is where Go first collects at 100 percent. It scales with the percentage.
	goMinimumHeap = 4 << 20
)

// tuneCollector paces the collector, unless the user does with GOGC. The heap grows by at least leastPercent.
func tuneCollector(leastPercent uint64) {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(-1)
	// By then a tiny run is over, and a larger one is still loading its graph on a single core.
	time.AfterFunc(time.Millisecond, func() {
		preferHugePages(largeHeap)
		pace(leastPercent)
	})
}

// pace sets the goal of the next collection, and is called again after it.
func pace(leastPercent uint64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(growthPercent(live[0].Value.Uint64()), leastPercent)))
	runtime.AddCleanup(new(*byte), pace, leastPercent)
}

func growthPercent(live uint64) uint64 {
	toReach := func(goal uint64) uint64 { return max(100*goal/max(live, 1), 100) - 100 }
	if live < fullHeap {
		return min(toReach(quietHeap), 100*quietHeap/goMinimumHeap)
	}
	return toReach(largeHeap)
}
