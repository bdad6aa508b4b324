package parallel

import (
	"context"
	"io"
	"sync"
)

const (
	// spillSize is how much of a piece is gathered before it is written.
	spillSize = 1 << 20
	// maxParked is how many finished pieces may wait for an earlier one.
	maxParked = 16
)

// A Piece is one index's part of a stream.
type Piece struct {
	// Bytes is appended to.
	Bytes  []byte
	index  int
	stream *stream
}

type stream struct {
	to      io.Writer
	mutex   sync.Mutex
	changed sync.Cond
	turn    int // the only piece that may write
	parked  map[int][]byte
	spare   [][]byte
	stop    context.CancelCauseFunc
	running context.Context
}

// Stream is like [EachWith], and writes what each call appends to its piece in the order of the indices.
// It stops at the first error of render or of the writer, and when run is cancelled.
func Stream[State any](
	run context.Context, to io.Writer, count int, newState func() State, render func(state State, piece *Piece, index int) error,
) error {
	s := &stream{to: to, parked: map[int][]byte{}}
	s.changed.L = &s.mutex
	s.running, s.stop = context.WithCancelCause(run)
	defer s.stop(nil)
	EachWith(count, newState, func(state State, index int) {
		piece := s.begin(index)
		defer piece.finish() // after a panic too, or later pieces would wait for ever
		if s.running.Err() == nil {
			if err := render(state, piece, index); err != nil {
				s.stop(err)
			}
		}
	})
	return context.Cause(s.running)
}

// Spill writes out a piece that has grown large, once it is its turn. Call it between records.
func (p *Piece) Spill() {
	if len(p.Bytes) < spillSize {
		return
	}
	s := p.stream
	s.mutex.Lock()
	for s.turn != p.index {
		s.changed.Wait()
	}
	s.mutex.Unlock()
	s.write(p.Bytes)
	p.Bytes = p.Bytes[:0]
}

func (s *stream) begin(index int) *Piece {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	piece := &Piece{index: index, stream: s}
	if last := len(s.spare) - 1; last >= 0 {
		piece.Bytes, s.spare = s.spare[last], s.spare[:last]
	}
	return piece
}

// finish parks the piece. If it is its turn, it writes it and the parked pieces that follow.
func (p *Piece) finish() {
	s := p.stream
	s.mutex.Lock()
	for s.turn != p.index && len(s.parked) >= maxParked {
		s.changed.Wait()
	}
	s.parked[p.index] = p.Bytes
	for ready := s.turn == p.index; ready; _, ready = s.parked[s.turn] {
		bytes := s.parked[s.turn]
		s.mutex.Unlock()
		s.write(bytes)
		s.mutex.Lock()
		delete(s.parked, s.turn)
		s.spare = append(s.spare, bytes[:0])
		s.turn++
		s.changed.Broadcast()
	}
	s.mutex.Unlock()
}

func (s *stream) write(bytes []byte) {
	if s.running.Err() == nil {
		if _, err := s.to.Write(bytes); err != nil {
			s.stop(err)
		}
	}
}
