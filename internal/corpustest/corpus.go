// Package corpustest finds the checkout of the Chemical repository for the tests that need it.
package corpustest

import (
	"os"
	"testing"
)

// Dir returns the folder that EX_CORPUS names, or skips the test.
func Dir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("EX_CORPUS")
	if dir == "" {
		t.Skip("EX_CORPUS is not set")
	}
	return dir
}
