package main

import (
	"errors"
	"testing"

	"ex/compiler/edit"
	"ex/compiler/extest"
)

const manifest = "-- chemical.mod --\nmodule demo\nsource \"main.ch\"\n-- main.ch --\n"

func TestAddsEquals(t *testing.T) {
	result := extest.Run(t, newTransformer(), manifest+`@equatable
struct Point {
    var x : int
    var y : int
}
struct Plain { var z : int }
`, "--write")
	want := `struct Point {
    var x : int
    var y : int
    func equals(&self, other : &Point) : bool {
        return x == other.x && y == other.y
    }
}
struct Plain { var z : int }
`
	if got := result.File(t, "main.ch"); got != want || result.Err != nil {
		t.Errorf("got\n%s\nwith the error %v and %v", got, result.Err, result.Diagnostics)
	}
}

func TestWritesNothingThatHasErrors(t *testing.T) {
	const text = "@equatable\nstruct Point { var x : int }\nfunc broken() { missing() }\n"
	result := extest.Run(t, newTransformer(), manifest+text, "--write")
	if got := result.File(t, "main.ch"); got != text || !errors.Is(result.Err, edit.ErrRefused) {
		t.Errorf("got\n%s\nwith the error %v", got, result.Err)
	}
}
