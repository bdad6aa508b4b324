package driver

import (
	"runtime"
	"strings"
	"syscall"
	"unsafe"
)

// preferHugePages asks the kernel to back the next size bytes of the heap with huge pages. A run touches
// each page once, and with small pages a third of its time goes into page faults.
func preferHugePages(size int) {
	// Memory that is never touched costs nothing, but it counts against a limit, and Go dies where this fails.
	probe, err := syscall.Mmap(-1, 0, 2*size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil || syscall.Munmap(probe) != nil {
		return
	}
	// Unlike make, a builder never clears its memory, so this touches none of it. The advice outlives the builder.
	var room strings.Builder
	room.Grow(size)
	room.WriteByte(0)
	_ = syscall.Madvise(unsafe.Slice(unsafe.StringData(room.String()), size), syscall.MADV_HUGEPAGE) // a kernel may have no huge pages
	runtime.GC()
}
