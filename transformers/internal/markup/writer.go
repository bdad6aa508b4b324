package markup

import (
	"io"
	"strconv"
)

// flushSize is how much a Writer gathers before it writes.
const flushSize = 96 << 10

// A Writer writes markup through a buffer. It keeps its first error for [Writer.Flush].
// The zero value is ready for [Writer.Reset].
type Writer struct {
	out    io.Writer
	buffer []byte
	err    error
}

// Reset starts on a new output, and keeps the buffer's memory.
func (w *Writer) Reset(out io.Writer) {
	if w.buffer == nil {
		w.buffer = make([]byte, 0, flushSize+flushSize/4)
	}
	*w = Writer{out: out, buffer: w.buffer[:0]}
}

// Markup writes a constant as it is.
func (w *Writer) Markup(markup constant) { w.buffer = append(w.buffer, markup...) }

// HTML writes a piece of markup as it is.
func (w *Writer) HTML(h HTML) { w.buffer = append(w.buffer, h.markup...) }

// Number writes a number in decimal.
func (w *Writer) Number(n int) { w.buffer = strconv.AppendInt(w.buffer, int64(n), 10) }

// Text writes text, escaped.
func (w *Writer) Text(text string) {
	w.buffer = appendEscaped(w.buffer, text)
	// Text is never far apart in a page, so looking here is enough to keep the buffer small.
	if len(w.buffer) >= flushSize {
		w.write()
	}
}

// Element writes text, escaped, between two constants.
func (w *Writer) Element(before constant, text string, after constant) {
	w.Markup(before)
	w.Text(text)
	w.Markup(after)
}

// Flush writes what is left in the buffer, and returns the first error since [Writer.Reset].
func (w *Writer) Flush() error {
	w.write()
	return w.err
}

func (w *Writer) write() {
	if w.err == nil {
		_, w.err = w.out.Write(w.buffer)
	}
	w.buffer = w.buffer[:0]
}
