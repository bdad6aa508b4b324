package driver

import (
	"bytes"
	"errors"
	"os"
	"runtime"
	"runtime/pprof"
)

// startProfiles starts the profiles that the flags ask for, and returns the function that writes them.
func (o *options) startProfiles() (stop func() error, err error) {
	var cpu, heap bytes.Buffer
	if o.cpuProfile != "" {
		if err := pprof.StartCPUProfile(&cpu); err != nil {
			return nil, err
		}
	}
	// Linking the heap profiler switches its sampling on, which every other run can do without.
	runtime.MemProfileRate = 0
	if o.memProfile != "" {
		runtime.MemProfileRate = 16 << 10
	}
	return func() (err error) {
		if o.cpuProfile != "" {
			pprof.StopCPUProfile()
			err = os.WriteFile(o.cpuProfile, cpu.Bytes(), 0o666)
		}
		if o.memProfile != "" {
			runtime.GC()
			err = errors.Join(err, pprof.Lookup("allocs").WriteTo(&heap, 0), os.WriteFile(o.memProfile, heap.Bytes(), 0o666))
		}
		return err
	}, nil
}
