package lsp

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/tools/txtar"

	"ex/compiler"
	"ex/compiler/macro"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/internal/cmdline"
	"ex/runner/lsp/internal/position"
	"ex/runner/lsp/internal/workspace"
)

// cursor marks a position in a test's text.
const cursor = "‸"

// An editor is a client with a server of its own, on a folder of files. It has all the methods of the protocol.
type editor struct {
	protocol.Server
	t          testing.TB
	conn       jsonrpc2.Conn
	root, libs string
	// texts has the open documents, by their names in the folder.
	texts    map[string]string
	versions map[string]int32
	version  int32
	encoding position.Encoding
	macros   []macro.Macro
	// ended gets the result of Serve.
	ended chan error

	mutex sync.Mutex
	// published has the last diagnostics of each file, and messages all that was shown or logged.
	published map[string]protocol.PublishDiagnosticsParams
	messages  []string
	// received has a value when those have changed.
	received chan struct{}
}

// newEditor opens a folder with the files of a txtar archive. Its folder `libs` has Chemical's libraries.
func newEditor(t testing.TB, archive string) *editor {
	t.Helper()
	return newFolder(t, archive).start("{}")
}

// modern are the capabilities of an editor that understands all that the server offers.
const modern = `{
	"textDocument": {
		"publishDiagnostics": {"tagSupport": {"valueSet": [1]}},
		"hover": {"contentFormat": ["markdown"]},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"codeAction": {"resolveSupport": {"properties": ["edit"]}}
	},
	"workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename", "delete"]}}
}`

// newFolder returns an editor that has not started its server.
func newFolder(t testing.TB, archive string) *editor {
	e := &editor{
		t: t, root: filepath.Join(workspace.RealPath(t.TempDir()), "my project"), texts: map[string]string{}, versions: map[string]int32{},
		ended: make(chan error, 1), published: map[string]protocol.PublishDiagnosticsParams{}, received: make(chan struct{}, 1),
	}
	e.libs = e.path("libs")
	for _, file := range txtar.Parse([]byte(archive)).Files {
		e.write(file.Name, string(file.Data))
	}
	return e
}

// start opens the folder as an editor with some capabilities, which are given as JSON.
func (e *editor) start(capabilities string) *editor {
	e.connect()
	params := &protocol.InitializeParams{}
	params.WorkspaceFolders = protocol.NewNullable([]protocol.WorkspaceFolder{{URI: uri.File(e.root)}})
	e.check(protocol.Unmarshal([]byte(capabilities), &params.Capabilities))
	e.encoding = position.Encoding(must(e.Initialize(e.t.Context(), params)).Capabilities.PositionEncoding)
	e.check(e.Initialized(e.t.Context(), &protocol.InitializedParams{}))
	return e
}

func (e *editor) job() compiler.Job {
	return compiler.Job{Target: e.root, Config: must(module.HostConfig().WithTarget("linux-x86_64")), Libs: e.libs, Offline: true, Macros: e.macros}
}

func (e *editor) connect() {
	ours, theirs := net.Pipe()
	e.check(os.MkdirAll(e.job().Libs, 0o777))
	newJob := func() (*compiler.Job, *flag.FlagSet) {
		job, flags := cmdline.JobFlags()
		*job = e.job()
		return job, flags
	}
	go func() { e.ended <- Serve(e.t.Context(), theirs, newJob) }()
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(ours), jsonrpc2.WithCodec(codec{}))
	e.conn.Go(context.Background(), e.receive)
	e.t.Cleanup(func() {
		_ = ours.Close()
		if log := e.log(); strings.Contains(log, "internal error") {
			e.t.Error(log)
		}
	})
	e.Server = protocol.ServerDispatcher(e.conn)
}

func (e *editor) receive(_ context.Context, message *jsonrpc2.Request) (_ any, err error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	switch message.Method() {
	case protocol.MethodTextDocumentPublishDiagnostics:
		var params protocol.PublishDiagnosticsParams
		err = protocol.Unmarshal(message.Params(), &params)
		e.published[e.nameOf(params.URI)] = params
	case protocol.MethodWindowLogMessage, protocol.MethodWindowShowMessage:
		var params protocol.LogMessageParams
		err = protocol.Unmarshal(message.Params(), &params)
		e.messages = append(e.messages, params.Message)
	}
	select {
	case e.received <- struct{}{}:
	default:
	}
	return nil, err
}

func (e *editor) log() string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return strings.Join(e.messages, "\n")
}

func (e *editor) nameOf(document uri.URI) string {
	return filepath.ToSlash(must(filepath.Rel(e.root, document.FsPath())))
}

// await waits until what the server has sent makes observe return want.
func (e *editor) await(want string, observe func() string) {
	e.t.Helper()
	patience := time.After(30 * time.Second)
	for got := observe(); got != want; got = observe() {
		select {
		case <-e.received:
		case <-patience:
			e.t.Fatalf("got:\n%s\nwant:\n%s\nlog:\n%s", got, want, e.log())
		}
	}
}

// shown describes each diagnostic that the editor shows for the current texts. It leaves out those described as "".
func (e *editor) shown(describe func(name string, d protocol.Diagnostic) string) string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	var lines []string
	for name, params := range e.published {
		if version, _ := params.Version.Get(); version != e.versions[name] {
			lines = append(lines, name+" is not up to date")
			continue
		}
		for _, d := range params.Diagnostics {
			if line := describe(name, d); line != "" {
				lines = append(lines, line)
			}
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// awaitErrors waits until the editor shows just these errors, each written as `main.ch:2 E3101`.
func (e *editor) awaitErrors(want ...string) {
	e.t.Helper()
	e.awaitShown(protocol.DiagnosticSeverityError, want...)
}

func (e *editor) awaitShown(severity protocol.DiagnosticSeverity, want ...string) {
	e.t.Helper()
	e.await(strings.Join(want, "\n"), func() string {
		return e.shown(func(name string, d protocol.Diagnostic) string {
			if d.Severity != severity {
				return ""
			}
			return fmt.Sprintf("%s:%d %v", name, d.Range.Start.Line+1, cmp.Or[any](d.Code, d.Message))
		})
	})
}

// describe writes locations as `main.ch:2 text`.
func (e *editor) describe(locations ...protocol.Location) string {
	var parts []string
	for _, at := range locations {
		name := e.nameOf(at.URI)
		parts = append(parts, fmt.Sprintf("%s:%d %s", name, at.Range.Start.Line+1, e.mapper(name).Span(at.Range).Text()))
	}
	return strings.Join(parts, ", ")
}

func (e *editor) expect(got, want string) {
	e.t.Helper()
	if got != want {
		e.t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

// replace makes an edit to an open document as one that is typed.
func (e *editor) replace(name string, start, end int, text string) {
	replaced := e.mapper(name).Range(uint32(start), uint32(end))
	e.texts[name] = e.texts[name][:start] + text + e.texts[name][end:]
	e.version++
	e.change(name, &protocol.TextDocumentContentChangePartial{Range: replaced, Text: text})
}

func (e *editor) close(name string) {
	delete(e.texts, name)
	delete(e.versions, name)
	e.check(e.DidClose(e.t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: e.document(name)}))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (e *editor) check(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) path(name string) string { return filepath.Join(e.root, filepath.FromSlash(name)) }

func (e *editor) document(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: uri.File(e.path(name))}
}

// write changes a file on disk.
func (e *editor) write(name, text string) {
	e.check(os.MkdirAll(filepath.Dir(e.path(name)), 0o777))
	e.check(os.WriteFile(e.path(name), []byte(text), 0o666))
}

// text returns what the editor shows of a file.
func (e *editor) text(name string) string {
	if text, isOpen := e.texts[name]; isOpen {
		return text
	}
	return string(must(os.ReadFile(e.path(name))))
}

func (e *editor) mapper(name string) position.Mapper {
	return position.NewMapper(e.encoding, source.NewFile(e.path(name), e.text(name)), "")
}

// set gives a document a text, and opens it if need be. It returns the position of the text's cursor, which it takes out.
func (e *editor) set(name, marked string) protocol.TextDocumentPositionParams {
	text := strings.Replace(marked, cursor, "", 1)
	_, isOpen := e.texts[name]
	e.texts[name] = text
	e.version++
	if isOpen {
		e.change(name, &protocol.TextDocumentContentChangeWholeDocument{Text: text})
	} else {
		e.versions[name] = e.version
		item := protocol.TextDocumentItem{URI: e.document(name).URI, Version: e.version, Text: text}
		e.check(e.DidOpen(e.t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: item}))
	}
	return e.position(name, max(0, strings.Index(marked, cursor)))
}

func (e *editor) change(name string, changes ...protocol.TextDocumentContentChangeEvent) {
	e.versions[name] = e.version
	document := protocol.VersionedTextDocumentIdentifier{TextDocumentIdentifier: e.document(name), Version: e.version}
	e.check(e.DidChange(e.t.Context(), &protocol.DidChangeTextDocumentParams{TextDocument: document, ContentChanges: changes}))
}

// open opens a file as it is on disk, unless it is open.
func (e *editor) open(name string) protocol.TextDocumentIdentifier {
	if _, isOpen := e.texts[name]; !isOpen {
		e.set(name, e.text(name))
	}
	return e.document(name)
}

// at opens a file, and returns the position of the cursor in the first place that has a piece of text, such as "p.‸x".
func (e *editor) at(name, marked string) protocol.TextDocumentPositionParams {
	e.t.Helper()
	e.open(name)
	start := strings.Index(e.text(name), strings.Replace(marked, cursor, "", 1))
	if start < 0 {
		e.t.Fatalf("%s does not have %q", name, marked)
	}
	return e.position(name, start+max(0, strings.Index(marked, cursor)))
}

func (e *editor) position(name string, offset int) protocol.TextDocumentPositionParams {
	return protocol.TextDocumentPositionParams{TextDocument: e.document(name), Position: e.mapper(name).Position(uint32(offset))}
}
