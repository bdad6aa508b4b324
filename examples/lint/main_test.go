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
source "tests.ch" if test
-- main.ch --
/** Doubles twice. */
public func quadruple(x : int) : int { return twice(twice(x)) }
public func twice(x : int) : int { return x * 2 }
comptime if(def.windows) { public func beep() {} }
-- tests.ch --
func check() : bool { return twice(2) == 4 }
`, "--strict", "--target", "linux")
	if len(result.Diagnostics) != 2 || result.Err != nil {
		t.Fatalf("got %v and the error %v", result.Diagnostics, result.Err)
	}
	if d := result.Diagnostics[0]; d.Code != "E9001" || d.Span.Text() != "twice" || d.Why != "it is public, and has 3 uses" {
		t.Errorf("got %v, because %s", d, d.Why)
	}
	if d := result.Diagnostics[1]; d.Span.Text() != "beep" {
		t.Errorf("got %v, want the function for Windows", d)
	}
}
