package main

import "os"

// peakMiB returns 0: Windows does not report the memory of a process that has ended.
func peakMiB(*os.ProcessState) float64 { return 0 }
