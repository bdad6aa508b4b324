// Package source holds the text of files and names places in it.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the size in bytes of the largest file that is read.
const MaxFileSize = 256 << 20

// Reasons for which a [Reader] refuses a file.
var (
	ErrTooLarge   = fmt.Errorf("the file is over the size limit of %d MiB", MaxFileSize>>20)
	ErrNotRegular = errors.New("it is not a regular file")
)

// A File is the immutable, decoded text of one file.
type File struct {
	// Path is absolute, except for text that is built into ex.
	Path string
	// Text has no byte order mark, and an LF in the place of each lone CR. All other bytes are as on disk.
	Text string

	linesOnce  sync.Once
	lineStarts []uint32
}

// NewFile returns a file with text that is already decoded.
func NewFile(path, text string) *File { return &File{Path: path, Text: text} }

// A Reader reads files through one reused buffer. The zero value is ready for one goroutine.
type Reader struct{ raw bytes.Buffer }

// Read reads and decodes the regular file at path.
func (r *Reader) Read(path string) (*File, error) {
	// The flag keeps a named pipe from blocking, and spares a regular file the system calls that would set and clear it.
	opened, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	err = cmp.Or(r.fill(opened), opened.Close())
	if err != nil {
		return nil, err
	}
	return Decode(path, r.raw.Bytes())
}

func (r *Reader) fill(opened *os.File) error {
	info, err := opened.Stat()
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return &fs.PathError{Op: "read", Path: opened.Name(), Err: ErrNotRegular}
	case info.Size() > MaxFileSize:
		return &fs.PathError{Op: "read", Path: opened.Name(), Err: ErrTooLarge}
	}
	r.raw.Reset()
	r.raw.Grow(int(info.Size()) + bytes.MinRead)
	_, err = r.raw.ReadFrom(opened)
	return err
}

// Read reads and decodes the regular file at path.
func Read(path string) (*File, error) { return new(Reader).Read(path) }

// Decode turns a file's bytes into its text. It does not keep raw.
func Decode(path string, raw []byte) (*File, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, &fs.PathError{Op: "decode", Path: path, Err: err}
	}
	replaceLoneReturns(text)
	// Nothing else holds the decoded bytes, so the string need not copy them.
	return NewFile(path, unsafe.String(unsafe.SliceData(text), len(text))), nil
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
