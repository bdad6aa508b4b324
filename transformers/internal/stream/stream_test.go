package stream

import (
	"bytes"
	"context"
	"errors"
	"io"
	"runtime"
	"testing"

	"ex/internal/crash"
)

func noState() struct{} { return struct{}{} }

func TestWriteKeepsOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	record := func(index int) []byte { return bytes.Repeat([]byte{byte(index)}, 4096) }
	records := func(index int) int { // now and then a piece is large enough to spill
		if index%97 == 5 {
			return 600
		}
		return index % 3
	}
	var got, want bytes.Buffer
	for index := range 400 {
		want.Write(bytes.Repeat(record(index), records(index)))
	}
	err := Write(t.Context(), &got, 400, noState, func(_ struct{}, piece *Piece, index int) error {
		if index%2 == 0 {
			piece.Append(bytes.Repeat(record(index), records(index)))
			return nil
		}
		for range records(index) {
			piece.Bytes = append(piece.Bytes, record(index)...)
			piece.Spill()
		}
		return nil
	})
	if err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) {
		t.Errorf("got %d bytes and %v, want %d bytes in order", got.Len(), err, want.Len())
	}
}

func TestWriteStops(t *testing.T) {
	render := func(_ struct{}, piece *Piece, _ int) error {
		piece.Bytes = append(piece.Bytes, 'x')
		return nil
	}
	reader, closed := io.Pipe()
	_ = reader.Close()
	if err := Write(t.Context(), closed, 100, noState, render); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a closed pipe gave %v", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Write(cancelled, io.Discard, 100, noState, render); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
	if err := Write(t.Context(), io.Discard, 100, noState, func(struct{}, *Piece, int) error { return io.EOF }); !errors.Is(err, io.EOF) {
		t.Errorf("a failed piece gave %v", err)
	}
}

func TestWriteCarriesAPanicBack(t *testing.T) {
	defer func() {
		if bug, ok := recover().(*crash.Bug); !ok || bug.Cause != "broken" {
			t.Errorf("recovered %v", bug)
		}
	}()
	_ = Write(t.Context(), io.Discard, 1000, noState, func(_ struct{}, _ *Piece, index int) error {
		if index == 3 {
			panic("broken")
		}
		return nil
	})
}
