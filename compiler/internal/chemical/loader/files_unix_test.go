//go:build unix

package loader_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"ex/compiler/extest"
)

func TestOddFilesAmongTheSources(t *testing.T) {
	ctx := extest.Load(t, `
-- chemical.mod --
module app
source "src"
import "./lib"
import "./alias"
import "./piped"
-- src/real.ch --
-- src/dir.ch/naïve name.ch --
-- elsewhere/far.ch --
-- outside.ch --
-- piped/readme --
-- lib/chemical.mod --
module lib
`)
	dir := filepath.Dir(ctx.Job().Target)
	for link, target := range map[string]string{
		"alias": "lib", "src/a-twin.ch": "real.ch", "src/up": "..", "src/self.ch": "self.ch", "src/dangling.ch": "gone",
		"src/other": "../elsewhere", "elsewhere/back": "../src", "src/ignored": "gone",
	} {
		check(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	check(t, syscall.Mkfifo(filepath.Join(dir, "src/pipe.ch"), 0o600))
	check(t, syscall.Mkfifo(filepath.Join(dir, "piped/chemical.mod"), 0o600))
	expect(t, ctx, `
lib
piped
app src/dir.ch/naïve name.ch src/other/far.ch src/real.ch > lib piped
chemical.mod:2: W1601 'src/dangling.ch' is left out: it is a broken link (no such file or directory)
chemical.mod:2: W1601 'src/pipe.ch' is left out: it is not a regular file
chemical.mod:2: W1601 'src/self.ch' is left out: it is a broken link (too many levels of symbolic links)
chemical.mod:2: W1601 'src/up' is left out: it is a link to a folder that holds it
piped/chemical.mod:1: E8001 cannot read 'chemical.mod': it is not a regular file`)
	if got := ctx.Graph().Roots[0].Files[1].Path; got != filepath.Join(dir, "elsewhere/far.ch") {
		t.Errorf("%s is not a real path", got)
	}
}

func TestARemoteCannotLinkOutOfItsRepository(t *testing.T) {
	private := extest.Unpack(t, "-- private.ch --\n-- chemical.mod --\nmodule private\n")
	r := remotes(t)
	r.publish("acme/links", "-- chemical.mod --\nmodule links\nsource \"src\"\n-- src/own.ch --\n", "v1")
	check(t, os.Symlink(private, filepath.Join(r.dir, "acme/links/src/out")))
	r.publish("acme/links", "", "v2")
	expect(t, extest.Load(t, app(`import "acme/links" version "v2"`, `import "acme/links" version "v2" subdir "src/out"`)), `
links@v2 src/own.ch
app > links
chemical.mod:2: E8004 the source 'src/out' lies outside the remote module's repository
chemical.mod:3: E8004 'github.com/acme/links/src/out' lies outside the remote module's repository`)
}
