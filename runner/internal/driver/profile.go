package driver

import (
	"bufio"
	"context"
	"errors"
	"runtime"
	"runtime/pprof"

	"ex/compiler"
)

// memProfileRate is how many bytes are allocated for each sample of a memory profile.
const memProfileRate = 16 << 10

// profiled does some work, and writes the profiles of it that the flags ask for. They are written as results are,
// so a path that a result must not replace fails before the work starts.
func (o *options) profiled(job compiler.Job, work func() error) error {
	// Linking the heap profiler switches its sampling on, which every other run can do without.
	runtime.MemProfileRate = 0
	if o.memProfile != "" {
		runtime.MemProfileRate = memProfileRate
		work = withProfile(job, o.memProfile, profileMemory, work)
	}
	if o.cpuProfile != "" {
		work = withProfile(job, o.cpuProfile, profileCPU, work)
	}
	return work()
}

// A profiler does some work and writes a profile of it.
type profiler func(out *bufio.Writer, work func()) error

// withProfile returns work that also leaves a profile in a file, whether it succeeds, fails or is interrupted.
func withProfile(job compiler.Job, path string, profile profiler, work func() error) func() error {
	return func() error {
		uninterrupted, err := compiler.NewContext(context.Background(), job)
		if err != nil {
			return err
		}
		var outcome error
		err = uninterrupted.WriteResult(path, func(out *bufio.Writer) error {
			return profile(out, func() { outcome = work() })
		})
		return errors.Join(outcome, err)
	}
}

func profileCPU(out *bufio.Writer, work func()) error {
	if err := pprof.StartCPUProfile(out); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	work()
	return nil
}

func profileMemory(out *bufio.Writer, work func()) error {
	work()
	runtime.GC()
	return pprof.Lookup("allocs").WriteTo(out, 0)
}
