// Package driver turns a transformer into a program with the flags, diagnostics, --watch and exit statuses
// of a built-in one.
package driver

import (
	"os"

	"ex/compiler"
	"ex/runner/internal/driver"
)

// Main is the whole of a transformer's main function. It does not return.
func Main(t *compiler.Transformer) {
	driver.Exit(func() error { return driver.RunOwn(t, os.Args[1:]) })
}
