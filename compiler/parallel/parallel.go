// Package parallel spreads work over the cores and carries a panic back to the caller.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A Bug is a panic, together with the file that was being processed.
type Bug struct {
	Path  string
	Cause string
	Stack []byte
}

// Error returns the cause.
func (b *Bug) Error() string { return b.Cause }

// AsBug describes a recovered panic. Call it in the deferred function, where the stack still stands.
func AsBug(recovered any) *Bug {
	if bug, ok := recovered.(*Bug); ok {
		return bug
	}
	return &Bug{Cause: fmt.Sprint(recovered), Stack: debug.Stack()}
}

// Blame turns a panic into a [Bug] that names the file at path. It has to be deferred.
func Blame(path string) {
	if recovered := recover(); recovered != nil {
		bug := AsBug(recovered)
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
		bug     atomic.Pointer[Bug]
		helpers sync.WaitGroup
	)
	drain := func() {
		defer func() {
			if recovered := recover(); recovered != nil {
				bug.CompareAndSwap(nil, AsBug(recovered))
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
