package compiler

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical"
	"ex/compiler/internal/exscript"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/replace"
	"ex/compiler/source"
	"ex/internal/report"
)

// WriteResult has write produce a result: on standard output if path is empty, and otherwise in a file
// that is replaced only when the result is whole. It reports the errors of the writer itself,
// and refuses to replace a read-only file, or a source or a manifest of either language.
func (c *TransformerContext) WriteResult(path string, write func(*bufio.Writer) error) error {
	produce := func(to io.Writer) error {
		buffered, isReused := c.buffers.Get().(*bufio.Writer)
		if !isReused {
			buffered = bufio.NewWriterSize(nil, 64<<10)
		}
		defer c.buffers.Put(buffered)
		buffered.Reset(to)
		if err := write(buffered); err != nil {
			return err
		}
		// An interrupt cuts loading short, so that the result may lack a part.
		return cmp.Or(c.run.Err(), buffered.Flush())
	}
	if path == "" {
		return produce(c.job.Stdout)
	}
	err := c.writeFile(path, produce)
	if _, isFileError := errors.AsType[*fs.PathError](err); isFileError {
		return fmt.Errorf("cannot write %s: %w", path, loading.Cause(err))
	}
	return err
}

func (c *TransformerContext) writeFile(path string, produce func(io.Writer) error) error {
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return c.replaceFile(path, nil, produce)
	case err != nil:
		return err
	case !existing.Mode().IsRegular(): // such as /dev/stdout or a named pipe, which has to stay what it is
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(produce(device), device.Close())
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	if isSource(path) || isSource(resolved) {
		return Usagef("%s is a source file, which a result must not replace", path)
	}
	if err := replace.RequireWritable(resolved); err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: loading.Cause(err)}
	}
	return c.replaceFile(resolved, existing, produce)
}

// isSource reports whether a path is that of a source or a manifest, in either language. Some file systems ignore case.
func isSource(path string) bool {
	path = strings.ToLower(path)
	return chemical.IsManifest(path) || chemical.IsSource(path) || exscript.IsSource(path)
}

// replaceFile gives the new file the owner, the attributes and the permissions of the existing one, if there is one.
func (c *TransformerContext) replaceFile(path string, existing fs.FileInfo, produce func(io.Writer) error) error {
	draft, err := createDraft(filepath.Dir(path))
	if err != nil {
		return err
	}
	isInPlace := false
	discard := func() { _ = os.Remove(draft.Name()) } // the run's own failure matters more
	defer func() {
		if !isInPlace {
			discard()
		}
	}()
	defer context.AfterFunc(c.run, discard)() // an interrupted run may never get back here
	if existing != nil {
		_ = replace.CopyMetadata(draft, path) // a result can be made again, so it may pass to whoever makes it
		err = draft.Chmod(existing.Mode().Perm())
	}
	if err == nil {
		err = produce(draft)
	}
	err = errors.Join(err, draft.Close())
	if err != nil {
		return err
	}
	err = atomic.ReplaceFile(draft.Name(), path)
	isInPlace = err == nil
	return err
}

// createDraft creates a file with a new name, and its folder if that is missing.
func createDraft(folder string) (*os.File, error) {
	path := filepath.Join(folder, ".ex-"+rand.Text())
	create := func() (*os.File, error) { return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) }
	draft, err := create()
	if !errors.Is(err, fs.ErrNotExist) {
		return draft, err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	return create()
}

// Render returns diagnostics as the text that a run prints: at most limit of them, or all if it is 0.
func Render(list diag.List, limit int) string {
	return report.Renderer{Path: source.CurrentFolder().Shorten}.Render(report.FindingsOf(list), limit)
}
