package host

import "time"

// A Job is the part of a compiler.Job that only ex itself sets.
type Job struct {
	// IsResolved says that the target is one that compiler.FindTargets has given. It is then taken as it is, so that a .ch file
	// is a module by itself, and nothing on disk is touched.
	IsResolved bool
	// Progress, if set, is told how far slow work has come. Timing, if set, is told what each phase took.
	// Both are called from any goroutine.
	Progress func(task string, done, total int)
	Timing   func(phase string, took time.Duration)
}
