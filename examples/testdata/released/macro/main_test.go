package main

import (
	"testing"

	"ex/compiler/extest"
)

const manifest = "-- chemical.mod --\nmodule demo\nsource \"main.ch\"\n-- main.ch --\n"

func TestWritesTheExpansion(t *testing.T) {
	result := extest.Run(t, newTransformer(), manifest+"func area(side : int) : int { return #square(side + 1) }\n", "--write")
	want := "func area(side : int) : int { return (side + 1) * (side + 1) }\n"
	if got := result.File(t, "main.ch"); got != want || result.Err != nil {
		t.Errorf("got\n%s\nwith the error %v and %v", got, result.Err, result.Diagnostics)
	}
}

func TestReportsAtTheUse(t *testing.T) {
	result := extest.Run(t, newTransformer(), manifest+"func area() : int {\n    return #square(1, 2)\n}\n")
	if len(result.Diagnostics) == 0 || result.Diagnostics[0].Span.Position().Line != 2 || result.Stdout != "" {
		t.Errorf("got %v and the output %q", result.Diagnostics, result.Stdout)
	}
}
