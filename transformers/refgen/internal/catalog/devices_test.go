package catalog

import "testing"

func TestOnlyDevicesOfWindowsAreRenamed(t *testing.T) {
	for name, want := range map[string]string{
		"com1": "_com1", "LPT9.x": "_LPT9.x", "nul": "_nul",
		"com": "com", "com.example": "com.example", "com10": "com10", "aux1": "aux1", "lpt": "lpt",
	} {
		if got := (namer{}).folder(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
