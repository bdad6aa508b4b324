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
	// That test expects an old error to block an edit. CHANGELOG.md tells users that only a new one does.
	const outdated = "-skip=^TestWritesNothingThatHasErrors$"
	command := exec.CommandContext(t.Context(), "go", "test", outdated, folder+"lint", folder+"generator", folder+"macro")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
