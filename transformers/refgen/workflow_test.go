package refgen_test

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// workflow returns the one that the manual gives for publishing.
func workflow(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/publishing.md")
	if err != nil {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(string(page), "```yaml")
	text, _, _ = strings.Cut(text, "```")
	return text
}

func TestWorkflowPinsItsToolsAndKeepsThemOutOfTheProject(t *testing.T) {
	checkouts := 0
	for step := range strings.SplitSeq(workflow(t), "\n      - ") {
		if !strings.Contains(step, "actions/checkout@") {
			continue
		}
		checkouts++
		if !regexp.MustCompile(`(?m)^ +path: \w+\s*$`).MatchString(step) {
			t.Errorf("this has no folder of its own:\n%s", step)
		}
		if strings.Contains(step, "repository:") {
			wantAll(t, step, "ref:")
		}
	}
	if checkouts != 3 {
		t.Errorf("%d of 3 checkouts are found", checkouts)
	}
}

func TestWorkflowPassesActionlint(t *testing.T) {
	program, err := exec.LookPath("actionlint")
	if err != nil {
		t.Skip("actionlint is not installed")
	}
	command := exec.CommandContext(t.Context(), program, "-")
	command.Stdin = strings.NewReader(workflow(t))
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
