package lsp

import (
	"context"
	"errors"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"ex/compiler/macro"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

func codeOf(err error) jsonrpc2.Code {
	if coded, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		return coded.Code
	}
	return 0
}

func TestLifecycle(t *testing.T) {
	e := newFolder(t, "")
	e.connect()
	ask := func() jsonrpc2.Code {
		_, err := e.Symbols(t.Context(), &protocol.WorkspaceSymbolParams{})
		return codeOf(err)
	}
	if code := ask(); code != jsonrpc2.ServerNotInitialized {
		t.Errorf("before initialize, the code is %d", code)
	}
	must(e.Initialize(t.Context(), &protocol.InitializeParams{}))
	if code := ask(); code != 0 {
		t.Errorf("after initialize, the code is %d", code)
	}
	e.check(e.Shutdown(t.Context()))
	if code := ask(); code != jsonrpc2.InvalidRequest {
		t.Errorf("after shutdown, the code is %d", code)
	}
	e.check(e.Exit(t.Context()))
	e.check(<-e.ended)
}

func TestExitWithoutShutdownFails(t *testing.T) {
	e := newEditor(t, "")
	e.check(e.Exit(t.Context()))
	if err := <-e.ended; err == nil {
		t.Error("there is no error")
	}
}

func TestWrongMessagesLeaveTheServerAlive(t *testing.T) {
	e := newEditor(t, oneFile+"func one() { one() }\n")
	for _, method := range []string{"$/unknown", protocol.MethodCancelRequest, protocol.MethodTextDocumentDidOpen, protocol.MethodTextDocumentDidChange} {
		e.check(e.conn.Notify(t.Context(), method, []int{1}))
	}
	if _, err := e.conn.Call(t.Context(), "unknown", map[string]int{}, nil); codeOf(err) != jsonrpc2.MethodNotFound {
		t.Errorf("an unknown method gives %v", err)
	}
	e.set("notes.txt", "no source")
	e.expect(e.definition(e.at("notes.txt", "‸source")), "")
	at := e.at("main.ch", "{ ‸one")
	e.expect(e.definition(protocol.TextDocumentPositionParams{TextDocument: at.TextDocument, Position: protocol.Position{Line: 99, Character: 99}}), "")
	e.expect(e.definition(at), "main.ch:1 one")
}

// A trap is a macro that does something when its folding ranges are asked for, and at no other time.
type trap struct {
	macro.Call
	spring func()
}

func (t trap) Fold(syntax.Node) []source.Span {
	t.spring()
	return nil
}

func newTrappedEditor(t *testing.T, spring func()) (e *editor, fold func(context.Context) error) {
	e = newFolder(t, oneFile+"func one() { #trap() }\nfunc two() { one() }\n")
	e.macros = []macro.Macro{trap{"trap", spring}}
	document := e.start("{}").open("main.ch")
	return e, func(ctx context.Context) error {
		_, err := e.FoldingRanges(ctx, &protocol.FoldingRangeParams{TextDocument: document})
		return err
	}
}

func TestAPanicFailsOneRequest(t *testing.T) {
	e, fold := newTrappedEditor(t, func() { panic("sprung") })
	if err := fold(t.Context()); codeOf(err) != jsonrpc2.InternalError || !strings.Contains(e.log(), "sprung") {
		t.Errorf("got %v, and the log %q", err, e.log())
	}
	e.expect(e.definition(e.at("main.ch", "{ ‸one")), "main.ch:1 one")
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.messages = nil
}

func TestASlowRequestIsDropped(t *testing.T) {
	for want, disturb := range map[jsonrpc2.Code]func(*editor){
		protocol.CodeContentModified: func(e *editor) { e.replace("main.ch", 0, 0, "\n") },
		protocol.CodeRequestCancelled: func(e *editor) {
			const secondCall = 2
			e.check(e.conn.Notify(t.Context(), protocol.MethodCancelRequest, &protocol.CancelParams{ID: protocol.Integer(secondCall)}))
		},
		0: func(e *editor) { e.set("other.ch", "") }, // which moves no position, so that the request starts again
	} {
		started := make(chan bool, 2)
		release := make(chan bool)
		e, fold := newTrappedEditor(t, func() {
			started <- true
			<-release
		})
		answered := make(chan error)
		go func() { answered <- fold(t.Context()) }()
		<-started
		disturb(e)
		if want == 0 {
			close(release)
		}
		if err := <-answered; codeOf(err) != want {
			t.Errorf("got %v, want the code %d", err, want)
		}
		if want != 0 {
			close(release)
		}
		e.expect(e.references(e.at("main.ch", "‸two")), "")
	}
}

func TestLineEndsAndMarksMoveNoPosition(t *testing.T) {
	for _, capabilities := range []string{"{}", `{"general": {"positionEncodings": ["utf-8", "utf-16"]}}`} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			e := newFolder(t, oneFile).start(capabilities)
			e.set("main.ch", "\ufeff/* 😀 */ func one() { }"+lineEnd+"func two() { }"+lineEnd)
			e.version++
			inTwo := protocol.Position{Line: 1, Character: 12}
			e.change("main.ch", &protocol.TextDocumentContentChangePartial{Range: protocol.Range{Start: inTwo, End: inTwo}, Text: "one()"})
			params := &protocol.DefinitionParams{}
			params.TextDocumentPositionParams = protocol.TextDocumentPositionParams{TextDocument: e.document("main.ch"), Position: inTwo}
			got := must(e.Definition(t.Context(), params)).(protocol.LocationSlice)
			if want := (protocol.Position{Character: e.encoding.Width("\ufeff/* 😀 */ func ")}); len(got) != 1 || got[0].Range.Start != want {
				t.Errorf("%s with %q: got %v, want %v", e.encoding, lineEnd, got, want)
			}
		}
	}
}
