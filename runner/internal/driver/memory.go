package driver

// This file is all that ex asks of Go's runtime. It rests on one observation: nearly all that a run
// allocates stays alive until the run ends. Collecting early therefore costs much and frees little,
// and each page of the heap is touched for the first time, which costs a page fault.
//
// Neither holds for a process that lives on, so a watch or a server has Go's defaults. A run that edits sources
// throws away drafts and texts, so past a small heap it is collected often.

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"unsafe"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const (
	// smallHeap is the size that the heap reaches before it is first collected.
	smallHeap = 96 << 20
	// A collection that leaves fullHeap alive has freed little. The next one waits for largeHeap.
	fullHeap  = 80 << 20
	largeHeap = 600 << 20
	// leastPercent is the least that the heap may grow between two collections.
	leastPercent = 50
	// goMinimumHeap is the size below which Go does not collect at 100 percent. Go scales it by the percentage.
	goMinimumHeap = 4 << 20
)

// LimitMemory has the collector keep the process within nine tenths of its container's memory,
// or within GOMEMLIMIT if that is set. It returns the limit, which is [math.MaxInt64] if there is none.
// Go collects before it reaches that limit, whatever the pacing says.
func LimitMemory() int64 {
	limit, _ := memlimit.Set() // on an error, such as a system without cgroups, it returns the limit that stands
	return limit
}

// A tuner paces the collector and asks for huge pages, for the length of one run.
type tuner struct {
	// mutex orders stop and pace, which the runtime calls on a goroutine of its own.
	mutex   sync.Mutex
	stopped bool
	// percentBefore is the collector's setting to go back to.
	percentBefore int
	// makesGarbage says that a full heap is no reason to wait for a large one.
	makesGarbage bool
	// hugePages is the part of the heap for which huge pages were asked.
	hugePages addressRange
}

// An addressRange is a range of memory that, unlike a slice, keeps nothing alive.
type addressRange struct{ start, size uintptr }

// tuneForOneRun tunes the runtime for a run after which the process ends, unless the user has set GOGC.
// If the process lives on after all, stop brings back Go's defaults.
func tuneForOneRun(makesGarbage bool) (stop func()) {
	if os.Getenv("GOGC") != "" {
		LimitMemory()
		return func() {}
	}
	// The collector is off for a moment, or the block that is mapped for huge pages would start it.
	t := &tuner{percentBefore: debug.SetGCPercent(-1), makesGarbage: makesGarbage}
	t.hugePages = askForHugePages(hugePagesSize(LimitMemory()))
	t.pace()
	return t.stop
}

func (t *tuner) stop() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.stopped = true
	debug.SetGCPercent(t.percentBefore)
	adviseHugePages(t.hugePages, false)
}

// pace sets when the next collection starts, and arranges to be called again after it.
func (t *tuner) pace() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.stopped {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(t.growthPercent(int64(live[0].Value.Uint64())))
	// Nothing points to the new object, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*byte), (*tuner).pace, t)
}

// growthPercent returns by how much the heap may grow from the given number of live bytes, as GOGC counts it.
func (t *tuner) growthPercent(live int64) int {
	goal := int64(smallHeap)
	if live >= fullHeap && !t.makesGarbage {
		goal = largeHeap
	}
	// A tiny heap reaches the goal through Go's minimum, which a higher percentage would lift past the goal.
	percent := 100 * goal / goMinimumHeap
	if live > 0 {
		percent = min(percent, 100*(goal-live)/live)
	}
	return int(max(percent, leastPercent))
}

// hugePagesSize returns how much of the heap gets huge pages under a memory limit.
// A huge page is charged whole once a byte of it is used, so they stay well below the limit.
func hugePagesSize(limit int64) int {
	return int(min(largeHeap, limit/2))
}

// askForHugePages asks the kernel to back the next size bytes that Go allocates with huge pages.
//
// Go has no setting for this. So this allocates one block, advises the kernel about the block's addresses,
// and frees it: the advice stays with the addresses, which Go then uses for other objects. If Go ever
// uses other addresses first, a run is slower and nothing else changes.
func askForHugePages(size int) addressRange {
	// Go ends the process if it cannot map a block, as under `ulimit -v`.
	if size <= 0 || !canMap(2*size) {
		return addressRange{}
	}
	// Unlike make, a builder never clears its memory, so the block takes none.
	var block strings.Builder
	block.Grow(size)
	block.WriteByte(0)
	start := unsafe.StringData(block.String())
	addresses := addressRange{uintptr(unsafe.Pointer(start)), uintptr(size)}
	adviseHugePages(addresses, true)
	runtime.GC()
	return addresses
}
