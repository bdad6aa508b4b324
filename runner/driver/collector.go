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
	// leanPercent is how far a large heap may grow between collections.
	leanPercent = 50
	// watchPercent leaves room for a whole run, since a watch collects while it waits.
	watchPercent = 200
)

// tuneCollector lets the heap reach quietHeap without a collection, and from there on grow by a percentage.
func tuneCollector(growth uint64) {
	if os.Getenv("GOGC") == "" {
		pace(0, growth)
		preferHugePages(hugeHeap)
	}
}

// pace sets the goal of the next collection from the size of the live heap, and is called again after it.
func pace(live, growth uint64) {
	percent := uint64(100 * quietHeap / goMinimumHeap)
	if live > 0 {
		percent = min(percent, max(100*quietHeap/live, 100+growth)-100)
	}
	debug.SetGCPercent(int(percent))
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64(), growth)
	}, struct{}{})
}
