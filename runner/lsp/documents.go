package lsp

import (
	"context"
	"path/filepath"

	"go.lsp.dev/protocol"

	"ex/runner/lsp/internal/position"
	"ex/runner/lsp/internal/workspace"
)

func (r *request) DidOpen(_ context.Context, params *protocol.DidOpenTextDocumentParams) error {
	item := params.TextDocument
	if path, ok := r.pathOf(item.URI); ok && filepath.IsAbs(path) {
		r.documents[item.URI] = workspace.NewDocument(item.URI, path, item.Version, item.Text)
		r.workspace.Open(r.documents[item.URI])
	}
	return nil
}

func (r *request) DidChange(_ context.Context, params *protocol.DidChangeTextDocumentParams) error {
	open := r.documents[params.TextDocument.URI]
	if open == nil {
		return nil
	}
	document := new(*open)
	document.Version = params.TextDocument.Version
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			document = workspace.NewDocument(document.URI, document.File.Path, document.Version, change.Text)
		case *protocol.TextDocumentContentChangePartial:
			mapper := position.NewMapper(r.encoding, document.File, document.Prefix)
			document = document.Replace(mapper.Span(change.Range), change.Text)
		}
	}
	r.documents[open.URI] = document
	r.workspace.Edit(document)
	return nil
}

func (r *request) DidClose(_ context.Context, params *protocol.DidCloseTextDocumentParams) error {
	closed := r.documents[params.TextDocument.URI]
	if closed == nil {
		return nil
	}
	delete(r.documents, closed.URI)
	for _, other := range r.documents {
		if other.File.Path == closed.File.Path { // the same file, through a link
			r.workspace.Edit(other)
			return nil
		}
	}
	r.workspace.Close(closed)
	return nil
}
