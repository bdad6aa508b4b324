// Package textfile reads source files, and decodes their bytes into text.
package textfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest file that is read.
const MaxSize = 256 << 20

// Reasons for which [Read] refuses a file.
var (
	ErrTooLarge   = fmt.Errorf("the file is over the size limit of %d MiB", MaxSize>>20)
	ErrNotRegular = errors.New("it is not a regular file")
)

// Read returns the decoded text of the regular file at path.
func Read(path string) (string, error) {
	// The flag keeps a named pipe from blocking, and spares a regular file the system calls that would set and clear it.
	opened, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", err
	}
	raw, err := readRegular(opened)
	err = cmp.Or(err, opened.Close())
	if err != nil {
		return "", err
	}
	return decodeInPlace(path, raw)
}

func readRegular(opened *os.File) ([]byte, error) {
	info, err := opened.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: opened.Name(), Err: ErrNotRegular}
	case info.Size() > MaxSize:
		return nil, &fs.PathError{Op: "read", Path: opened.Name(), Err: ErrTooLarge}
	}
	raw := make([]byte, info.Size())
	size, err := io.ReadFull(opened, raw)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return raw[:size], nil // an editor has just shortened it
	}
	return raw, err
}

// Decode turns the bytes of the file at path into its text. It neither changes nor keeps raw.
func Decode(path string, raw []byte) (string, error) { return decodeInPlace(path, bytes.Clone(raw)) }

// decodeInPlace takes over raw, so that the text need not be a copy of it.
func decodeInPlace(path string, raw []byte) (string, error) {
	// The byte order marks start with EF, FE or FF.
	if len(raw) > 0 && raw[0] >= 0xEF {
		var err error
		raw, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
		if err != nil {
			return "", &fs.PathError{Op: "decode", Path: path, Err: err}
		}
	}
	replaceLoneReturns(raw)
	return unsafe.String(unsafe.SliceData(raw), len(raw)), nil
}

// replaceLoneReturns turns each CR that no LF follows into one, so that every line ends in an LF and no offset moves.
func replaceLoneReturns(text []byte) {
	for at := bytes.IndexByte(text, '\r'); at >= 0; at = bytes.IndexByte(text, '\r') {
		if at+1 == len(text) || text[at+1] != '\n' {
			text[at] = '\n'
		}
		text = text[at+1:]
	}
}
