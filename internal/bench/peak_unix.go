//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMiB returns a process's largest resident size. On Linux that is never below the size of its parent.
func peakMiB(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" { // which counts bytes, not KiB
		peak /= 1024
	}
	return peak
}
