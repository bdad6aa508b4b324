package startup

import (
	"syscall"
	"unsafe"
)

const (
	hugePage = 2 << 20
	// ownPages is a size from which Go gives an allocation pages of its own, at the end of the heap.
	ownPages = 40 << 10
)

// Padding is never touched. It stays alive so that its small pages are never used.
var Padding = startOnHugePage()

// startOnHugePage moves the end of the heap to a huge page, which takes one page fault in place of hundreds.
func startOnHugePage() [2][]byte {
	probe := make([]byte, ownPages)
	end := uintptr(unsafe.Pointer(&probe[0])) + ownPages
	next := (end + hugePage) &^ (hugePage - 1)
	filler := make([]byte, next-end+ownPages)                                                // it reaches into that page, so that Go has mapped it
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, next, hugePage, syscall.MADV_HUGEPAGE) // a kernel may have no huge pages
	return [2][]byte{probe, filler}
}
