package main

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"ex/compiler/edit"
	"ex/compiler/extest"
)

// TestMain lets a test run this binary as the transformer itself.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_GENERATOR") != "" {
		main()
	}
	m.Run()
}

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
	if got := result.File(t, "main.ch"); got != want || result.Err != nil || len(result.Diagnostics) > 0 {
		t.Errorf("got\n%s\nwith the error %v and %v", got, result.Err, result.Diagnostics)
	}
}

func TestReachesEveryConfiguration(t *testing.T) {
	result := extest.Run(t, newTransformer(), `
-- chemical.mod --
module demo
source "fake.ch" if test
source "win.ch" if windows
-- fake.ch --
@equatable
struct Fake { var calls : int }
-- win.ch --
@equatable
struct Handle { var id : int }
`, "--write", "--target", "linux")
	for _, name := range []string{"fake.ch", "win.ch"} {
		if got := result.File(t, name); !strings.Contains(got, "func equals(") || result.Err != nil {
			t.Errorf("%s is\n%s\nwith the error %v and %v", name, got, result.Err, result.Diagnostics)
		}
	}
}

func TestWritesNothingThatCausesAnError(t *testing.T) {
	const text = "struct Inner { var n : int }\n@equatable\nstruct Point { var x : Inner }\n"
	result := extest.Run(t, newTransformer(), manifest+text, "--write")
	if got := result.File(t, "main.ch"); got != text || !errors.Is(result.Err, edit.ErrRefused) {
		t.Errorf("got\n%s\nwith the error %v", got, result.Err)
	}
}

func TestTheProgramEndsWithoutADiagnostic(t *testing.T) {
	dir := extest.Unpack(t, manifest+`@equatable
struct Point { var x : int }
comptime if(def.windows) {
    @equatable
    struct Handle { var id : int }
}
`)
	for _, platform := range []string{"linux", "windows"} {
		var stderr strings.Builder
		command := exec.CommandContext(t.Context(), os.Args[0], "--target", platform, dir)
		command.Env = append(os.Environ(), "RUN_GENERATOR=1")
		command.Stderr = &stderr
		diff, err := command.Output()
		if err != nil || strings.Contains(stderr.String(), "error") || strings.Contains(stderr.String(), "warning") {
			t.Errorf("for %s it ends with %v and says\n%s", platform, err, &stderr)
		}
		if !strings.Contains(string(diff), "func equals(&self, other : &Handle)") {
			t.Errorf("for %s the diff is\n%s", platform, diff)
		}
	}
}
