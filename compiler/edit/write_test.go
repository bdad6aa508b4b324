package edit

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedReplacementRestoresTheOthers(t *testing.T) {
	dir := t.TempDir()
	var changes []change
	var staged []string
	for _, name := range []string{"a", "b", "c"} {
		c := change{path: filepath.Join(dir, name), before: "old " + name, after: "new"}
		if err := os.WriteFile(c.path, []byte(c.before), 0o666); err != nil {
			t.Fatal(err)
		}
		path, err := stage(c)
		if err != nil {
			t.Fatal(err)
		}
		changes, staged = append(changes, c), append(staged, path)
	}
	if err := os.Remove(staged[2]); err != nil {
		t.Fatal(err)
	}
	if err := replaceAll(changes, staged); !errors.Is(err, ErrRefused) {
		t.Errorf("the error is %v", err)
	}
	for _, c := range changes {
		if got, _ := os.ReadFile(c.path); string(got) != c.before {
			t.Errorf("%s has %q", c.path, got)
		}
	}
}
