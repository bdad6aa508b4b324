//go:build linux || darwin

package replace

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

func copyOwner(to *os.File, from fs.FileInfo) error {
	info, err := to.Stat()
	if err != nil {
		return err
	}
	has := info.Sys().(*syscall.Stat_t)
	wanted := from.Sys().(*syscall.Stat_t)
	if has.Uid == wanted.Uid && has.Gid == wanted.Gid {
		return nil
	}
	return to.Chown(int(wanted.Uid), int(wanted.Gid))
}

func copyAttributes(to *os.File, from string) error {
	wanted, err := attributesOf(from)
	if err != nil {
		return err
	}
	// A new file can get attributes from its folder, such as a label or an access list.
	has, err := attributesOf(to.Name())
	if err != nil {
		return err
	}
	for name, value := range wanted {
		if present, found := has[name]; found && bytes.Equal(present, value) {
			continue
		}
		if err := unix.Setxattr(to.Name(), name, value, 0); err != nil {
			return err
		}
	}
	const accessList = "system.posix_acl_access"
	if has[accessList] != nil && wanted[accessList] == nil {
		return unix.Removexattr(to.Name(), accessList)
	}
	return nil
}

// attributesOf returns the extended attributes of a file, by their names.
func attributesOf(path string) (map[string][]byte, error) {
	names, err := readSized(func(buffer []byte) (int, error) { return unix.Listxattr(path, buffer) })
	if errors.Is(err, errors.ErrUnsupported) {
		return map[string][]byte{}, nil
	}
	if err != nil {
		return nil, err
	}
	attributes := map[string][]byte{}
	for name := range strings.FieldsFuncSeq(string(names), func(r rune) bool { return r == 0 }) {
		attributes[name], err = readSized(func(buffer []byte) (int, error) { return unix.Getxattr(path, name, buffer) })
		if err != nil {
			return nil, err
		}
	}
	return attributes, nil
}

// readSized makes a system call that, given no buffer, tells how large it has to be.
func readSized(call func(buffer []byte) (size int, err error)) ([]byte, error) {
	size, err := call(nil)
	if err != nil || size == 0 {
		return nil, err
	}
	buffer := make([]byte, size)
	size, err = call(buffer)
	if err != nil {
		return nil, err
	}
	return buffer[:size], nil
}

// isUsersOwn reports whether a file belongs to the user who runs the process.
func isUsersOwn(info os.FileInfo) bool {
	stat, known := info.Sys().(*syscall.Stat_t)
	return known && int(stat.Uid) == os.Geteuid()
}
