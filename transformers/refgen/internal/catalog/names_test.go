package catalog

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNames(t *testing.T) {
	names := namer{}
	for _, c := range [][2]string{
		{"struct.std::string", "struct.std.string"}, {"struct.std.String", "struct.std.String-2"}, {"../../etc/x", "etc.x"},
		{"impl A<T> for *B", "impl-A-T-for-B"}, {"港", "u6e2f"}, {"..", "_"}, {"AUX", "_AUX"}, {"index.html", "index.html_"},
	} {
		if got := names.folder(c[0]); got != c[1] {
			t.Errorf("%q gives %q, want %q", c[0], got, c[1])
		}
	}
}

func TestNamesAreSafeAndDistinct(t *testing.T) {
	safe := regexp.MustCompile(`^\w+([.-]\w+)*$`)
	name := rapid.OneOf(rapid.String(), rapid.StringMatching(`[aA2./-]{0,4}`), rapid.StringMatching(`a{118,124}`))
	for seed := range 200 {
		names, seen := namer{}, map[string]bool{}
		for _, text := range rapid.SliceOfN(name, 20, 40).Example(seed) {
			got := strings.ToLower(names.unique(text))
			if seen[got] || !safe.MatchString(got) || len(got) > maxNameLength {
				t.Fatalf("%q gives %q", text, got)
			}
			seen[got] = true
		}
	}
}
