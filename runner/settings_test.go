package runner

import (
	"slices"
	"testing"

	"ex/internal/settings"
)

func TestEachTransformerCanHaveSettings(t *testing.T) {
	for _, builtIn := range builtins() {
		if !slices.Contains(settings.BuiltInTables(), builtIn.Name) {
			t.Errorf("ex.toml has no table for %s", builtIn.Name)
		}
		for _, name := range slices.Concat(builtIn.Settings, builtIn.PathSettings) {
			if builtIn.Flags.Lookup(name) == nil {
				t.Errorf("%s lists %s, which is not among its flags", builtIn.Name, name)
			}
		}
	}
}
