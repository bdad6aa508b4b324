//go:build !linux

package driver

// preferHugePages does nothing: only Linux takes such advice.
func preferHugePages(int) {}
