package driver

import (
	"runtime"
	"strings"
	"syscall"
	"unsafe"
)

// preferHugePages asks the kernel to back the next size bytes of the heap with huge pages. A run touches
// each page once, and with small pages a third of its time goes into page faults.
func preferHugePages(size uint64) {
	// Memory that is mapped and never touched costs nothing, but it counts against these limits.
	for _, resource := range []int{syscall.RLIMIT_DATA, syscall.RLIMIT_AS} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) != nil || limit.Cur < 16*size {
			return
		}
	}
	// Unlike make, a builder never clears its memory, so this touches none of it. The advice outlives the builder.
	var room strings.Builder
	room.Grow(int(size))
	room.WriteByte(0)
	_ = syscall.Madvise(unsafe.Slice(unsafe.StringData(room.String()), size), syscall.MADV_HUGEPAGE) // a kernel may have no huge pages
	runtime.GC()
}
