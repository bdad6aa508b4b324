package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// quietHeap is the heap size below which collecting costs a short run more than it saves.
	quietHeap = 44 << 20
	// hugeHeap is the part of it that gets huge pages. Claiming more would start a collection.
	hugeHeap = 36 << 20
	// goMinimumHeap is where Go first collects at 100 percent. It scales with the percentage.
	goMinimumHeap = 4 << 20
	// leanPercent is how far a large heap may grow between collections. Most of it is trees, which
	// stay alive and hold no pointers, so collecting often is cheap.
	leanPercent = 50
)

// tuneCollector lets the heap reach quietHeap without a collection, and keeps it lean from there on.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		pace(0)
		preferHugePages(hugeHeap)
	}
}

// pace sets the goal of the next collection from the size of the live heap, and is called again after it.
func pace(live uint64) {
	percent := uint64(100 * quietHeap / goMinimumHeap)
	if live > 0 {
		percent = min(percent, max(100*quietHeap/live, 100+leanPercent)-100)
	}
	debug.SetGCPercent(int(percent))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}
