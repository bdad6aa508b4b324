package extest_test

import (
	"path/filepath"
	"strings"
	"testing"

	"ex/compiler/extest"
	"ex/compiler/internal/graphtest"
)

func TestLibrariesAreFoundAsTheBinaryFindsThem(t *testing.T) {
	library := func(file string) string {
		return "-- libs/paint/chemical.mod --\nmodule paint\nsource \"src\"\n-- libs/paint/src/" + file + " --\n"
	}
	const app = "-- chemical.mod --\nmodule app\nimport paint\n"
	t.Setenv("CHEMICAL_HOME", extest.Unpack(t, library("installed.ch")))
	given := filepath.Join(extest.Unpack(t, library("given.ch")), "libs")
	for name, test := range map[string]struct {
		archive string
		words   []string
		want    string
	}{
		"installed":         {app, nil, "paint src/installed.ch"},
		"the archive's own": {app + library("own.ch"), nil, "paint src/own.ch"},
		"given by a flag":   {app + library("own.ch"), []string{"--libs", given}, "paint src/given.ch"},
		"no mixing":         {app + "-- libs/README --\n", nil, "cannot find the library 'paint'"},
	} {
		if got := graphtest.Outline(extest.Load(t, test.archive, test.words...)); !strings.Contains(got, test.want) {
			t.Errorf("%s: want %q in\n%s", name, test.want, got)
		}
	}
}
