package main

import (
	"testing"

	"ex/compiler/extest"
)

func TestReportsUndocumentedFunctions(t *testing.T) {
	result := extest.Run(t, newTransformer(), `
-- chemical.mod --
module demo
source "main.ch"
-- main.ch --
/** Doubles twice. */
public func quadruple(x : int) : int { return twice(twice(x)) }
public func twice(x : int) : int { return x * 2 }
`, "--strict")
	if len(result.Diagnostics) != 1 || result.Err != nil {
		t.Fatalf("got %v and the error %v", result.Diagnostics, result.Err)
	}
	if d := result.Diagnostics[0]; d.Code != "E9001" || d.Span.Text() != "twice" || d.Why != "it is public, and has 2 uses" {
		t.Errorf("got %v, because %s", d, d.Why)
	}
}
