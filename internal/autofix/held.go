package autofix

import (
	"bytes"
	"io"
	"sync"
)

// A heldOutput keeps what is written to it until it is released, and passes it on from then on.
type heldOutput struct {
	mutex      sync.Mutex
	to         io.Writer // nil for none
	held       bytes.Buffer
	isReleased bool
}

func (h *heldOutput) Write(text []byte) (int, error) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	switch {
	case h.to == nil:
		return len(text), nil
	case h.isReleased:
		return h.to.Write(text)
	}
	return h.held.Write(text)
}

func (h *heldOutput) drop() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.held.Reset()
}

func (h *heldOutput) release() error {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.isReleased = true
	if h.held.Len() == 0 {
		return nil
	}
	_, err := h.held.WriteTo(h.to)
	return err
}
