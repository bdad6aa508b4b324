//go:build unix

package own

import (
	"fmt"
	"os"
	"syscall"
)

const programSuffix = ""

// Exec turns this process into a built transformer, which so gets its streams, signals and exit status.
func Exec(program string, words []string) error {
	err := syscall.Exec(program, append([]string{program}, words...), os.Environ())
	return fmt.Errorf("cannot run %s: %w", program, err)
}
