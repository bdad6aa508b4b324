package examples_test

import (
	"os/exec"
	"testing"
)

// testdata/released has the examples as users have copied them from an earlier manual. Do not edit them.
func TestTheReleasedExamplesStillPassTheirTests(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds three programs")
	}
	const folder = "./testdata/released/"
	output, err := exec.CommandContext(t.Context(), "go", "test", folder+"lint", folder+"generator", folder+"macro").CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
