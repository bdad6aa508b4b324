package diag_test

import (
	"strings"
	"testing"

	"ex/compiler/diag"
)

func TestClosest(t *testing.T) {
	for name, want := range map[string]string{"rnu": "run", "lsit": "list", "LIST": "list", "x": "", "zebra": ""} {
		if got, _ := diag.Closest(name, strings.FieldsSeq("list run new")); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
