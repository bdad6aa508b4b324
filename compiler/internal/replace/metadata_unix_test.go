//go:build linux || darwin

package replace

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestExtendedAttributesAndPermissionsStay(t *testing.T) {
	dir, changes := threeFiles(t)
	path := changes[0].Path
	if err := unix.Setxattr(path, "user.reviewed", []byte("yes"), 0); err != nil {
		t.Skip("the file system has no extended attributes:", err)
	}
	must(t, os.Chmod(path, 0o750))
	must(t, All(dir, changes, confirmed))
	attributes, err := attributesOf(path)
	must(t, err)
	info, err := os.Stat(path)
	must(t, err)
	if string(attributes["user.reviewed"]) != "yes" || info.Mode() != 0o750 {
		t.Errorf("the file has the attributes %q and the mode %v", attributes, info.Mode())
	}
}

func TestOwnerAndGroupStay(t *testing.T) {
	dir, changes := threeFiles(t)
	path := changes[0].Path
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skip("this user cannot give a file away:", err)
	}
	must(t, All(dir, changes, confirmed))
	info, err := os.Stat(path)
	must(t, err)
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("the file belongs to %d:%d", stat.Uid, stat.Gid)
	}
}

func TestAKilledWriteIsFoundFromAFolderBelow(t *testing.T) {
	dir := killedAfter(t, firstReplaced)
	below := filepath.Join(dir, "below")
	must(t, os.Mkdir(below, 0o777))
	requireReport(t, below, "finished")
	must(t, os.Remove(below))
	requireContents(t, dir, "new a", "new b", "new c")
}
