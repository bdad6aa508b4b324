package driver

import "syscall"

// adviseHugePages tells the kernel whether to back a range with huge pages.
func adviseHugePages(r addressRange, wanted bool) {
	advice := uintptr(syscall.MADV_NOHUGEPAGE)
	if wanted {
		advice = syscall.MADV_HUGEPAGE
	}
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, r.start, r.size, advice) // a kernel may have no huge pages
}

// canMap reports whether the kernel would give the process size more bytes of address space.
func canMap(size int) bool {
	probe, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return err == nil && syscall.Munmap(probe) == nil
}
