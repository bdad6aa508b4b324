package lsp

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// codec encodes the protocol's unions. [protocol.NewServer] would bring one, but handles all messages side by side,
// where edits have to be applied in order.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error) { return protocol.Marshal(v) }

// Unmarshal decodes a copy, since the unions in a list point into the data, which the connection uses again.
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(bytes.Clone(data), v) }

// A frameStream gives the bytes of each message. A connection reads those in place of decoded messages, if it can.
type frameStream interface {
	jsonrpc2.Stream
	ReadFrame(ctx context.Context) ([]byte, int64, error)
	WriteFrame(ctx context.Context, data []byte) (int64, error)
}

// A tolerantStream answers a malformed message with an error, as JSON-RPC asks, where the library would end the
// connection. A malformed header still ends it, since nothing then tells where the next message starts.
type tolerantStream struct{ frameStream }

func newTolerantStream(editor io.ReadWriteCloser) tolerantStream {
	return tolerantStream{jsonrpc2.NewStream(editor).(frameStream)}
}

// ReadFrame returns the next message that is well formed.
func (s tolerantStream) ReadFrame(ctx context.Context) ([]byte, int64, error) {
	for {
		frame, size, err := s.frameStream.ReadFrame(ctx)
		if err != nil {
			return nil, 0, err
		}
		fault := faultOf(frame)
		if fault == nil {
			return frame, size, nil
		}
		var unknown jsonrpc2.ID
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(unknown, nil, fault)); err != nil {
			return nil, 0, err
		}
	}
}

// faultOf returns why a frame is no message, or nil. A batch is none, since the protocol does not have them.
func faultOf(frame []byte) error {
	if !json.Valid(frame) {
		return jsonrpc2.ErrParse
	}
	if _, err := jsonrpc2.DecodeMessage(frame); err != nil {
		return jsonrpc2.ErrInvalidRequest
	}
	return nil
}
