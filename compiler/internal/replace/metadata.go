package replace

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"ex/compiler/internal/loading"
)

var errReadOnly = errors.New("it is read-only")

// RequireWritable refuses a read-only file, which renaming another over it would replace all the same.
func RequireWritable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	const writableByOwner = 0o200
	if info.Mode()&writableByOwner == 0 { // which the system would let an administrator ignore
		return errReadOnly
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// CopyMetadata gives a file the owner, the group, the extended attributes and the permissions of another.
func CopyMetadata(to *os.File, from string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	// A change of owner clears some attributes and permissions, so it comes first.
	if err := copyOwner(to, info); err != nil {
		return fmt.Errorf("its owner and group cannot be kept: %w", loading.Cause(err))
	}
	if err := copyAttributes(to, from); err != nil {
		return fmt.Errorf("its extended attributes cannot be kept: %w", err)
	}
	return to.Chmod(info.Mode())
}

// Rehearse returns why a file could not be replaced: it or its folder is read-only, or a copy cannot have its owner.
func Rehearse(path string) error {
	err := RequireWritable(path)
	if err != nil {
		return cannotWrite(path, err)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".ex-")
	if err != nil {
		return cannotWrite(path, err)
	}
	err = cmp.Or(CopyMetadata(draft, path), draft.Close(), os.Remove(draft.Name()))
	if err != nil {
		return cannotWrite(path, err)
	}
	return nil
}
