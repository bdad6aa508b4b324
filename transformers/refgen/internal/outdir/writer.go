package outdir

import (
	"context"
	"errors"
	"os"
	"path"
	"slices"
	"strconv"
	"sync/atomic"
	"syscall"

	"ex/compiler/parallel"
)

// spillSize is how much of a file is held in memory before it is written.
const spillSize = 96 << 10

// A Writer writes one file after another through one buffer.
type Writer struct {
	// Buffer is what has not been written yet. Callers append to it.
	Buffer []byte

	file *os.File
	size int64
	err  error
}

// Add appends text.
func (w *Writer) Add(text string) { w.Buffer = append(w.Buffer, text...) }

// All appends several texts.
func (w *Writer) All(texts ...string) {
	for _, text := range texts {
		w.Buffer = append(w.Buffer, text...)
	}
}

// Number appends a number.
func (w *Writer) Number(n int) { w.Buffer = strconv.AppendInt(w.Buffer, int64(n), 10) }

// Spill writes the buffer out if it has grown large.
func (w *Writer) Spill() {
	if len(w.Buffer) >= spillSize {
		w.flush()
	}
}

func (w *Writer) flush() {
	if w.err == nil {
		_, w.err = w.file.Write(w.Buffer)
	}
	w.size += int64(len(w.Buffer))
	w.Buffer = w.Buffer[:0]
}

// Write has fill produce the file at one of the folder's paths.
func (f *Folder) Write(w *Writer, name string, fill func()) error {
	if makeFolder := f.missing[path.Dir(name)]; makeFolder != nil {
		if err := makeFolder(); err != nil {
			return err
		}
	}
	// An old file is cut to size afterwards, since emptying it first makes some file systems write it through.
	// O_NONBLOCK means nothing for a regular file, and saves Go from switching it on and off.
	flags := os.O_WRONLY | syscall.O_NONBLOCK
	if !f.existing[name] {
		flags |= os.O_CREATE | os.O_EXCL
	}
	file, err := os.OpenFile(f.locate(name), flags, 0o666)
	if err != nil {
		return err
	}
	*w = Writer{Buffer: slices.Grow(w.Buffer[:0], spillSize+spillSize/4), file: file}
	fill()
	w.flush()
	if w.err == nil && f.existing[name] {
		w.err = file.Truncate(w.size)
	}
	return errors.Join(w.err, file.Close())
}

// Each runs count jobs in parallel, each goroutine with a state of its own, until one fails or
// the context is cancelled.
func Each[State any](ctx context.Context, count int, newState func() State, job func(State, int) error) error {
	var failure atomic.Pointer[error]
	parallel.EachWith(count, newState, func(state State, index int) {
		if failure.Load() == nil && ctx.Err() == nil {
			if err := job(state, index); err != nil {
				failure.CompareAndSwap(nil, &err)
			}
		}
	})
	if err := failure.Load(); err != nil {
		return *err
	}
	return ctx.Err()
}

// Interleave returns a permutation that takes turns between distant parts of a list. Files that are
// listed folder by folder are then made in different folders at a time, and do not wait for one lock.
func Interleave(count int) func(turn int) int {
	const lanes = 8
	length := count / lanes
	return func(turn int) int {
		if turn >= length*lanes {
			return turn
		}
		return turn%lanes*length + turn/lanes
	}
}
