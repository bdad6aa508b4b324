// Package parallel spreads work over the cores and carries a panic back to the caller.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"ex/internal/crash"
)

// Blame makes the report of a panic name the file at path. It has to be deferred:
//
//	defer parallel.Blame(file.Path)
func Blame(path string) {
	if recovered := recover(); recovered != nil {
		bug := crash.AsBug(recovered)
		if bug.Path == "" {
			bug.Path = path
		}
		panic(bug)
	}
}

// Each calls work for every index below count, and returns when all calls have.
func Each(count int, work func(index int)) {
	EachWith(count, func() struct{} { return struct{}{} }, func(_ struct{}, index int) { work(index) })
}

// EachWith is like [Each], and gives each goroutine a state of its own, such as a buffer.
// Indices are handed out in rising order.
func EachWith[State any](count int, newState func() State, work func(state State, index int)) {
	var (
		next    atomic.Int64
		bug     atomic.Pointer[crash.Bug]
		helpers sync.WaitGroup
	)
	drain := func() {
		defer func() {
			if recovered := recover(); recovered != nil {
				bug.CompareAndSwap(nil, crash.AsBug(recovered))
				next.Store(int64(count))
			}
		}()
		state := newState()
		for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
			work(state, index)
		}
	}
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		helpers.Go(drain)
	}
	if count > 0 {
		drain()
	}
	helpers.Wait()
	if found := bug.Load(); found != nil {
		panic(found)
	}
}
