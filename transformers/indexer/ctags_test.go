package indexer

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTagsAreSorted(t *testing.T) {
	lines := slices.Collect(strings.Lines(run(t, zoo, "--format", "ctags").Stdout))
	const want = "age\tsrc/a.ch\t/^        var age : int$/;\"\tkind:field\tline:6\tstruct:pets::Dog\taccess:public\n"
	if !slices.IsSorted(lines) || !slices.Contains(lines, want) {
		t.Errorf("got\n%s", strings.Join(lines, ""))
	}
}

func TestPatterns(t *testing.T) {
	long := strings.Repeat("x", maxPattern-1)
	for line, want := range map[string]string{
		`a / b \ c`: `/^a \/ b \\ c$/`,
		"costs $":   `/^costs \$$/`,
		"a\r:!ls":   `/^a/`,
		long + "éz": "/^" + long + "é/",
	} {
		if got := string(appendPattern(nil, line)); got != want {
			t.Errorf("%q: got %s, want %s", line, got, want)
		}
	}
	if got := string(appendEscaped(nil, "!a\tb\\\n")); got != `\x21a\tb\\\n` {
		t.Errorf("got %s", got)
	}
}

func TestReadtagsFindsEveryTag(t *testing.T) {
	if _, err := exec.LookPath("readtags"); err != nil {
		t.Skip("readtags is not installed")
	}
	result := run(t, zoo+"-- src/odd name.ch --\nconst\tSLASH = \"/;\\\"\\\\\" // $\n", "-o", "src/tags")
	readtags := func(words ...string) string {
		out, err := exec.Command("readtags", append([]string{"-t", filepath.Join(result.Dir, "src", "tags")}, words...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	counts := map[string]int{}
	for line := range strings.Lines(readtags("-l")) {
		counts[strings.Fields(line)[0]]++
	}
	for name, count := range counts {
		if got := strings.Count(readtags("-", name), "\n"); got != count {
			t.Errorf("a binary search finds %d of the %d tags for %s", got, count, name)
		}
	}
	if got := readtags("-e", "-n", "-", "SLASH"); counts["sound"] != 5 || !strings.HasPrefix(got, "SLASH\todd name.ch\t") || !strings.Contains(got, "kind:constant\tline:1") {
		t.Errorf("got %d tags for sound, and %q", counts["sound"], got)
	}
}
