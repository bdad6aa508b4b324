//go:build !linux && !darwin

package replace

import (
	"io/fs"
	"os"
)

// On Windows a new file takes its access rights from its folder.

func copyOwner(*os.File, fs.FileInfo) error { return nil }

func copyAttributes(*os.File, string) error { return nil }

// isUsersOwn reports whether a file is known to belong to the user who runs the process.
func isUsersOwn(os.FileInfo) bool { return false }
