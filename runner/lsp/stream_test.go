package lsp

import (
	"encoding/json"
	"fmt"
	"net"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"ex/internal/cmdline"
)

func TestAMalformedMessageGetsAnError(t *testing.T) {
	ours, theirs := net.Pipe()
	t.Cleanup(func() { _ = ours.Close() })
	go func() {
		_ = Serve(t.Context(), theirs, cmdline.JobFlags) // the test leaves without a shutdown
		_ = theirs.Close()
	}()
	stream := jsonrpc2.NewStream(ours).(frameStream)
	for _, test := range [][2]string{
		{`{"jsonrpc": "2.0", "id": 1, "method": `, "null -32700"},
		{`{"jsonrpc": "2.0", "id": 2, "method": "initialize", "params": {oops}}`, "null -32700"},
		{`[{`, "null -32700"},
		{`42`, "null -32600"},
		{`[]`, "null -32600"},
		{`{"jsonrpc": "2.0", "method": 1}`, "null -32600"},
		{`{"jsonrpc": "2.0", "id": 3, "method": "initialize", "params": {"capabilities": {}}}`, "3 0"},
	} {
		must(stream.WriteFrame(t.Context(), []byte(test[0])))
		frame, _, err := stream.ReadFrame(t.Context())
		var answer struct {
			ID    json.RawMessage
			Error struct{ Code int }
		}
		if err != nil || json.Unmarshal(frame, &answer) != nil {
			t.Fatalf("%s: got %q, %v", test[0], frame, err)
		}
		if got := fmt.Sprintf("%s %d", answer.ID, answer.Error.Code); got != test[1] {
			t.Errorf("%s: the id and the code are %s, want %s", test[0], got, test[1])
		}
	}
}
