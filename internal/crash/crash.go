// Package crash carries a panic from the goroutine that had it to the driver, which reports it.
package crash

import (
	"fmt"
	"runtime/debug"
)

// A Bug is a panic, together with the file that was being processed.
type Bug struct {
	Path  string
	Cause string
	Stack []byte
}

// Error returns the cause.
func (b *Bug) Error() string { return b.Cause }

// AsBug describes a recovered panic. Call it in the deferred function, where the stack still stands.
func AsBug(recovered any) *Bug {
	if bug, ok := recovered.(*Bug); ok {
		return bug
	}
	return &Bug{Cause: fmt.Sprint(recovered), Stack: debug.Stack()}
}
