// Package lsp is the language server. It knows the protocol and no rule of a language:
// each feature is a function from a snapshot of the workspace to an answer.
package lsp

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"sync"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"ex/compiler"
	"ex/compiler/source"
	"ex/internal/crash"
	"ex/runner/lsp/internal/position"
	"ex/runner/lsp/internal/workspace"
)

// A server is one session with an editor.
type server struct {
	// life ends with the session.
	life      context.Context
	end       context.CancelFunc
	conn      jsonrpc2.Conn
	client    protocol.Client
	workspace *workspace.Workspace
	publisher *publisher
	disk      *diskWatch
	builtins  func() (workspace.Folder, error)
	// documents are those that are open. Only notifications use them, and those are handled one at a time.
	documents map[uri.URI]*workspace.Document

	// encoding, capabilities and features are set by `initialize`, before any other message is handled.
	encoding     position.Encoding
	capabilities protocol.ClientCapabilities
	features     clientFeatures

	starting                  sync.Once
	isInitialized, isShutDown atomic.Bool
}

// A request is one message, with the snapshot that was current when it came. Its methods are the protocol's.
// It is for one goroutine.
type request struct {
	protocol.UnimplementedServer
	*server
	snapshot *workspace.Snapshot
	mappers  map[*source.File]position.Mapper
}

func (s *server) newRequest(snapshot *workspace.Snapshot) *request {
	return &request{server: s, snapshot: snapshot, mappers: map[*source.File]position.Mapper{}}
}

// Serve talks to an editor until that says `exit` or goes away. Each call of newJob gives a job as the command line
// has it, with the flags by which a project's ex.toml can fill in the rest.
// As the protocol asks, it is an error if the editor has not said `shutdown` first.
func Serve(ctx context.Context, editor io.ReadWriteCloser, newJob func() (*compiler.Job, *flag.FlagSet)) error {
	s := &server{
		publisher: newPublisher(), disk: newDiskWatch(), builtins: sync.OnceValues(builtinsFolder),
		documents: map[uri.URI]*workspace.Document{},
	}
	s.life, s.end = context.WithCancel(ctx)
	defer s.end()
	s.conn = jsonrpc2.NewConn(newTolerantStream(editor), jsonrpc2.WithCodec(codec{}))
	s.client = protocol.ClientDispatcher(s.conn)
	s.workspace = workspace.New(s.life, newJob)
	s.conn.Go(s.life, s.receiver())
	select {
	case <-s.life.Done():
	case <-s.conn.Done():
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case s.conn.Err() != nil:
		return fmt.Errorf("cannot talk to the editor: %w", s.conn.Err())
	case !s.isShutDown.Load():
		return errors.New("the editor has left without asking the server to shut down")
	}
	return nil
}

// receiver returns the connection's handler. It logs the error of a notification, which would otherwise end the connection.
func (s *server) receiver() jsonrpc2.Handler {
	handle := protocol.CancelHandler(s.handle)
	return func(ctx context.Context, message *jsonrpc2.Request) (any, error) {
		// The connection recycles ctx when this returns. A context derived from it would watch it a moment longer, and crash.
		result, err := handle(context.WithoutCancel(ctx), message)
		if err == nil || message.IsCall() {
			return result, err
		}
		if !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
			s.log(protocol.MessageTypeError, "%s: %v", message.Method(), err)
		}
		return nil, nil
	}
}

// handle is called for each message, in the order in which they come. Notifications change the workspace,
// and are done at once. A question takes the snapshot of that moment, and is answered beside the later messages.
func (s *server) handle(ctx context.Context, message *jsonrpc2.Request) (any, error) {
	if err := s.admit(message.Method()); err != nil {
		return nil, err
	}
	snapshot := s.workspace.Acquire()
	if !message.IsCall() || message.Method() == protocol.MethodInitialize || message.Method() == protocol.MethodShutdown {
		return s.dispatch(ctx, snapshot, message.Clone())
	}
	jsonrpc2.Async(ctx)
	for {
		result, err := s.answer(ctx, snapshot, message.Clone())
		if !errors.Is(err, protocol.ErrContentModified) {
			return result, err
		}
		// A change that moves no position, such as a file that is opened or saved, only starts the question again.
		stale := snapshot
		snapshot = s.workspace.Acquire()
		if !snapshot.HasSameTexts(stale) || s.life.Err() != nil {
			snapshot.Release()
			return nil, err
		}
	}
}

// admit refuses a message that comes before `initialize` or after `shutdown`.
func (s *server) admit(method string) error {
	switch {
	case method == protocol.MethodExit:
		return nil
	case s.isShutDown.Load():
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is shut down")
	case method == protocol.MethodInitialize && s.isInitialized.Load():
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is initialized already")
	case method != protocol.MethodInitialize && !s.isInitialized.Load():
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the server is not initialized")
	}
	return nil
}

// answer dispatches a question, and gives up at once if it is cancelled or its snapshot becomes stale.
func (s *server) answer(ctx context.Context, snapshot *workspace.Snapshot, message *jsonrpc2.Request) (any, error) {
	type outcome struct {
		result any
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		result, err := s.dispatch(ctx, snapshot, message)
		if snapshot.Context().Err() == nil {
			done <- outcome{result, err}
		}
	}()
	select {
	case answered := <-done:
		return answered.result, answered.err
	case <-ctx.Done():
		return nil, protocol.ErrRequestCancelled
	case <-snapshot.Context().Done():
		return nil, protocol.ErrContentModified
	}
}

// dispatch calls the method that a message names, and releases the snapshot.
func (s *server) dispatch(ctx context.Context, snapshot *workspace.Snapshot, message *jsonrpc2.Request) (result any, err error) {
	defer snapshot.Release()
	err = s.guard(snapshot.Context(), message.Method(), func() (err error) {
		result, err = protocol.ServerHandler(s.newRequest(snapshot), nil)(ctx, message)
		return err
	})
	if errors.Is(err, workspace.ErrNoSource) || errors.Is(err, errNoSymbol) {
		return nil, nil
	}
	if _, hasCode := errors.AsType[*jsonrpc2.Error](err); err != nil && !hasCode {
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), err.Error())
	}
	return result, err
}

// guard turns a panic of some work into its error. Work whose run is cancelled may meet a program that lacks parts,
// so that its panic is no bug.
func (s *server) guard(run context.Context, task string, work func() error) (err error) {
	defer func() {
		recovered := recover()
		if recovered == nil {
			return
		}
		bug := crash.AsBug(recovered)
		err = jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error in %s: %s", task, bug.Cause)
		if run.Err() == nil {
			s.log(protocol.MessageTypeError, "%v\nThis is a bug in ex. Please report it.\n%s\n%s", err, bug.Path, bug.Stack)
		}
	}()
	return work()
}

// show puts a message before the user. If that fails the connection is gone, which ends the session.
func (s *server) show(level protocol.MessageType, format string, args ...any) {
	_ = s.client.ShowMessage(s.life, &protocol.ShowMessageParams{Type: level, Message: fmt.Sprintf(format, args...)})
}

// log is like show, for the editor's log.
func (s *server) log(level protocol.MessageType, format string, args ...any) {
	_ = s.client.LogMessage(s.life, &protocol.LogMessageParams{Type: level, Message: fmt.Sprintf(format, args...)})
}
