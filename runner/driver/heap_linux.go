package driver

import (
	"runtime"
	"syscall"
	"time"
)

// preferHugePages asks the kernel to back the next size bytes of the heap with huge pages. A short run
// touches each page once, and with small pages a fifth of its time goes into page faults.
func preferHugePages(size int) {
	// By then a tiny run is over, and a larger one is still loading its graph on a single core.
	time.AfterFunc(time.Millisecond, func() {
		// Allocating fresh memory does not touch it, and the advice outlives the slice.
		_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel may have no huge pages
		runtime.GC()
	})
}
