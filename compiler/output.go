package compiler

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/natefinch/atomic"

	"ex/compiler/source"
)

// WriteResult has write produce a result: on standard output if path is empty, and otherwise in a file
// that is replaced only when the result is whole. It reports the errors of the writer itself.
func (c *TransformerContext) WriteResult(path string, write func(*bufio.Writer) error) error {
	produce := func(to io.Writer) error {
		buffered := bufio.NewWriterSize(to, 64<<10)
		if err := write(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	}
	if path == "" {
		return produce(c.job.Stdout)
	}
	reader, writer := io.Pipe()
	written := make(chan error, 1)
	go func() {
		err := atomic.WriteFile(path, reader)
		reader.CloseWithError(err)
		written <- err
	}()
	err := produce(writer)
	writer.CloseWithError(err)
	if err = errors.Join(err, <-written); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// DisplayPath returns a path for people: from the current folder if it lies under it.
func DisplayPath(path string) string { return source.DisplayPath(path) }
