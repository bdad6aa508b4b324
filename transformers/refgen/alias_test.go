package refgen_test

import (
	"testing"
)

func TestAnAliasGivesOneSiteOnEveryPlatform(t *testing.T) {
	const archive = `-- chemical.mod --
module lib
source "a.ch"
-- a.ch --
public struct Port { func onlyPort(&self) {} }
public struct Socket { func onlySocket(&self) {} }
if(def.windows) { public type Handle = Port } else { public type Handle = Socket }
public interface Closer { func close(&self) }
impl Closer for Handle { func close(&self) {} }
public func (h : &Handle) flush() {}
public type Plain = Port
public struct Derived : Plain {}
`
	linux := siteOf(t, archive, "--format", "markdown", "--target", "linux")
	windows := siteOf(t, archive, "--format", "markdown", "--target", "windows")
	for _, page := range []string{"lib/struct.Port.md", "lib/struct.Socket.md", "lib/interface.Closer.md"} {
		if linux[page] == "" || linux[page] != windows[page] {
			t.Errorf("%s is on Linux\n%s\nand on Windows\n%s", page, linux[page], windows[page])
		}
	}
	wantAll(t, linux["lib/index.md"], "flush")
	wantAll(t, linux["lib/struct.Derived.md"], "onlyPort")
}
