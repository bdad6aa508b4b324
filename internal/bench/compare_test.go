package main

import (
	"path/filepath"
	"testing"

	"ex/compiler/extest"
	"ex/transformers/check"
)

// The benchmark itself compares what they print.
func TestTheProgramsAreValid(t *testing.T) {
	dir, err := filepath.Abs("programs")
	if err != nil {
		t.Fatal(err)
	}
	if result := extest.RunIn(t, check.New(), dir); result.Err != nil || len(result.Diagnostics) > 0 {
		t.Errorf("got the error %v and %v", result.Err, result.Diagnostics)
	}
}
