//go:build !linux

package driver

// Only Linux takes advice on huge pages, so elsewhere no block is mapped for them.

func adviseHugePages(addressRange, bool) {}

func canMap(int) bool { return false }
