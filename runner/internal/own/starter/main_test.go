package main

import (
	"strings"
	"testing"

	"ex/compiler/extest"
)

const program = `
-- chemical.mod --
module demo
source "main.ch"
source "tests.ch" if test
-- main.ch --
func negate(a : int) : int { return -a }
func add(a : int, b : int) : int { return a + b }
-- tests.ch --
func check() : bool { return add(1, 2) == 3 }
`

func TestWarnsOfLongParameterLists(t *testing.T) {
	result := extest.Run(t, newTransformer(), program, "--max-params", "1")
	if result.Err != nil || result.Stdout != "2\tmain.ch\n1\ttests.ch\n" {
		t.Fatalf("got the output %q and the error %v", result.Stdout, result.Err)
	}
	if len(result.Diagnostics) != 1 || !strings.Contains(result.Diagnostics[0].Message, "`add` has 2") {
		t.Errorf("want one warning about add, got %v", result.Diagnostics)
	}
}
