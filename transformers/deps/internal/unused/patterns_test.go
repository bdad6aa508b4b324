package unused

import "testing"

func TestAPatternSetMatchesWhatOneOfItsPatternsDoes(t *testing.T) {
	set := newPatternSet([]string{"open", "debug_*", "debug_[", "*_hook", "v?", "[xy]z", `a\*`})
	for name, want := range map[string]bool{
		"open": true, "debug_": true, "debug_dump": true, "on_hook": true, "v1": true, "yz": true, "a*": true,
		"": false, "ope": false, "opens": false, "debug": false, "v12": false, "ab": false,
	} {
		if got := set.matches(name); got != want {
			t.Errorf("%q: got %t, want %t", name, got, want)
		}
	}
}
