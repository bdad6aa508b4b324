package loader_test

import (
	"testing"

	"ex/compiler/extest"
	"ex/internal/host"
)

func TestRemoteModuleIsTrusted(t *testing.T) {
	remotes(t).publish("acme/kit", `
-- chemical.mod --
module kit
source "kit.ch"
source "more.ch" if plan9
-- kit.ch --
@pinned public struct Box { }
public pure func spare() { }
`, "v1.0")
	ctx := extest.Load(t, app(`source "main.ch"`, `import "acme/kit" version "v1.0"`)+"-- main.ch --\nfunc use(box : Box) { spare() }\n")
	ctx.Analyze()
	if found := ctx.Diagnostics(); len(found) != 1 || found[0].Code != "W1610" {
		t.Errorf("got %v, want only W1610", found)
	}
	if host.Of(ctx).Refresh(func(string) bool { return true }) != nil {
		t.Error("a tolerated error makes the unchanged project look changed")
	}
}
