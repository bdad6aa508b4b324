package outdir

import (
	"context"
	"sync/atomic"

	"ex/compiler/parallel"
)

// Each runs count jobs in parallel, each goroutine with a state of its own, until one fails or
// the context is cancelled.
func Each[State any](ctx context.Context, count int, newState func() State, job func(State, int) error) error {
	var failure atomic.Pointer[error]
	parallel.EachWith(count, newState, func(state State, index int) {
		if failure.Load() == nil && ctx.Err() == nil {
			if err := job(state, index); err != nil {
				failure.CompareAndSwap(nil, &err)
			}
		}
	})
	if err := failure.Load(); err != nil {
		return *err
	}
	return ctx.Err()
}

// Interleave returns a permutation that takes turns between distant parts of a list. Files that are
// listed folder by folder are then made in different folders at a time, and do not wait for one lock.
//
//	Interleave(24) gives 0, 3, 6 … 21, then 1, 4, 7 … 22, then 2, 5, 8 … 23
func Interleave(count int) func(turn int) int {
	const lanes = 8
	length := count / lanes
	return func(turn int) int {
		if turn >= length*lanes {
			return turn
		}
		lane, step := turn%lanes, turn/lanes
		return lane*length + step
	}
}
