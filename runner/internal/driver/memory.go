package driver

// This file is all that ex asks of Go's runtime. It rests on one observation: nearly all that a run
// allocates stays alive until the run ends. Collecting early therefore costs much and frees little.
//
// That does not hold for a process that lives on, so a watch or a server has Go's defaults. A run that edits sources
// throws away drafts and texts, so past a small heap it is collected often.

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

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
	// goPercent is Go's default for that growth.
	goPercent = 100
	// goMinimumHeap is the size below which Go does not collect at 100 percent. Go scales it by the percentage.
	goMinimumHeap = 4 << 20
)

// LimitMemory has the collector keep the process within nine tenths of its container's memory,
// or within GOMEMLIMIT if that is set. Go collects before it reaches that limit, whatever the pacing says.
func LimitMemory() {
	_, _ = memlimit.Set() // on an error, such as a system without cgroups, the limit stays as it is
}

// A tuner paces the collector for the length of one run.
type tuner struct {
	// mutex orders stop and pace, which the runtime calls on a goroutine of its own.
	mutex   sync.Mutex
	stopped bool
	// makesGarbage says that a full heap is no reason to wait for a large one.
	makesGarbage bool
}

// tuneForOneRun tunes the runtime for a run after which the process ends, unless the user has set GOGC.
// If the process lives on after all, stop brings back Go's defaults.
func tuneForOneRun(makesGarbage bool) (stop func()) {
	LimitMemory()
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	t := &tuner{makesGarbage: makesGarbage}
	t.pace()
	return t.stop
}

func (t *tuner) stop() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.stopped = true
	debug.SetGCPercent(goPercent)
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
