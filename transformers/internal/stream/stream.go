// Package stream renders the parts of an output in parallel, and writes them in order with bounded memory.
package stream

import (
	"context"
	"io"
	"sync"

	"ex/compiler/parallel"
)

const (
	// chunkSize is how much of a piece is gathered before it is passed on.
	chunkSize = 64 << 10
	// maxQueued is how many chunks may wait for an earlier piece.
	maxQueued = 64
)

// A Piece is one index's part of a stream.
type Piece struct {
	// Bytes is appended to.
	Bytes    []byte
	index    int
	stream   *stream
	chunks   [][]byte
	finished bool
}

type stream struct {
	to      io.Writer
	running context.Context
	stop    context.CancelCauseFunc

	mutex   sync.Mutex
	changed sync.Cond
	pieces  []Piece
	turn    int // the only piece that may be written
	queued  int
	spare   [][]byte
}

// Write is like [parallel.EachWith], and writes what each call appends to its piece in the order of the indices.
// It stops at the first error of render or of the writer, and when run is cancelled.
func Write[State any](
	run context.Context, to io.Writer, count int, newState func() State, render func(state State, piece *Piece, index int) error,
) error {
	s := &stream{to: to, pieces: make([]Piece, count+1)}
	s.changed.L = &s.mutex
	s.running, s.stop = context.WithCancelCause(run)
	defer s.stop(nil)
	parallel.EachWith(count, newState, func(state State, index int) {
		piece := &s.pieces[index]
		piece.index = index
		piece.stream = s
		piece.Bytes = s.newChunk()
		defer piece.flush(true) // after a panic too, or later pieces would wait for ever
		if s.running.Err() == nil {
			if err := render(state, piece, index); err != nil {
				s.stop(err)
			}
		}
	})
	return context.Cause(s.running)
}

// Spill passes on what has been appended, if that is enough. Calling it between records bounds the memory in use.
func (p *Piece) Spill() {
	if len(p.Bytes) >= chunkSize {
		p.flush(false)
		p.Bytes = p.stream.newChunk()
	}
}

// Append adds a record of any size, and passes it on in chunks.
func (p *Piece) Append(record []byte) {
	for len(record) > 0 {
		p.Spill()
		part := record[:min(len(record), chunkSize-len(p.Bytes))]
		p.Bytes = append(p.Bytes, part...)
		record = record[len(part):]
	}
}

func (s *stream) newChunk() []byte {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.spare) == 0 {
		return make([]byte, 0, chunkSize+chunkSize/8)
	}
	chunk := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	return chunk
}

// flush queues the piece's bytes. If it is its turn, it writes them, and then the finished pieces that follow.
func (p *Piece) flush(last bool) {
	s := p.stream
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for s.turn != p.index && s.queued >= maxQueued {
		s.changed.Wait()
	}
	p.chunks = append(p.chunks, p.Bytes)
	p.Bytes = nil
	p.finished = last
	s.queued++
	for ready := s.turn == p.index; ready; ready = p.finished {
		s.mutex.Unlock()
		s.write(p.chunks)
		s.mutex.Lock()
		for _, chunk := range p.chunks {
			s.spare = append(s.spare, chunk[:0])
		}
		s.queued -= len(p.chunks)
		p.chunks = nil
		if p.finished {
			s.turn++
		}
		p = &s.pieces[s.turn]
		s.changed.Broadcast()
	}
}

func (s *stream) write(chunks [][]byte) {
	for _, chunk := range chunks {
		if s.running.Err() == nil {
			if _, err := s.to.Write(chunk); err != nil {
				s.stop(err)
			}
		}
	}
}
