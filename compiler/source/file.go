// Package source holds the text of files and names places in it.
package source

import (
	"sync"

	"ex/compiler/internal/textfile"
)

// MaxFileSize is the size in bytes of the largest file that is read.
const MaxFileSize = textfile.MaxSize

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

// Decode returns the file that has the given bytes.
func Decode(path string, raw []byte) (*File, error) {
	if len(raw) > MaxFileSize {
		return nil, textfile.ErrTooLarge
	}
	text, err := textfile.Decode(path, raw)
	if err != nil {
		return nil, err
	}
	return NewFile(path, text), nil
}

// Read reads and decodes the regular file at path.
func Read(path string) (*File, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return NewFile(path, text), nil
}
