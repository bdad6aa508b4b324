package lsp

import (
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"ex/compiler/edit"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/refactor"
	"ex/compiler/syntax"
	"ex/internal/host"
	"ex/runner/lsp/internal/workspace"
)

func (r *request) PrepareRename(_ context.Context, params *protocol.PrepareRenameParams) (protocol.PrepareRenameResult, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	switch {
	case err != nil:
		return nil, err
	case s.node.Kind() != syntax.KindIdent:
		return nil, errNoSymbol
	case s.node.Text() != s.Name: // an import's alias, which is the user's own
	case s.File == nil:
		return nil, fmt.Errorf("`%s` is built into %s, and cannot be renamed", s.Name, s.in.Program.Language.Name())
	case s.File.Module.Origin != module.Own:
		return nil, fmt.Errorf("`%s` belongs to the dependency `%s`, and cannot be renamed", s.Name, s.File.Module.Name)
	}
	return &protocol.PrepareRenamePlaceholder{Range: r.rangeOf(s.node.Span()), Placeholder: s.node.Text()}, nil
}

func (r *request) Rename(_ context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	if params.NewName == s.node.Text() {
		return new(protocol.WorkspaceEdit), nil
	}
	return r.refactor(s, func(language model.Language, symbol string) (refactor.Refactoring, error) {
		return refactor.Rename(language, symbol, params.NewName)
	})
}

// WillRenameFiles mends the imports and manifests that name a file or a folder, before the editor moves it.
// The editor does so whatever the answer, so a refusal is only a warning.
func (r *request) WillRenameFiles(_ context.Context, params *protocol.RenameFilesParams) (*protocol.WorkspaceEdit, error) {
	mended, err := r.mendPaths(params.Files)
	if err != nil && r.snapshot.Context().Err() == nil {
		r.show(protocol.MessageTypeWarning, "imports are not updated, since %v", err)
	}
	return mended, nil
}

func (r *request) mendPaths(renames []protocol.FileRename) (*protocol.WorkspaceEdit, error) {
	err := r.requireCurrentDisk()
	if err != nil {
		return nil, err
	}
	projects, err := r.snapshot.Projects()
	if err != nil {
		return nil, err
	}
	var all change
	for _, project := range projects {
		moves, err := r.movesIn(project, renames)
		if err != nil {
			return nil, err
		}
		if len(moves) == 0 {
			continue
		}
		found, err := verify(project, new(edit.Options), moves...)
		if err != nil {
			return nil, err
		}
		all.edits = append(all.edits, found.edits...) // the files are the editor's to move
	}
	return r.merged(all)
}

// movesIn returns a refactoring for each rename that takes along some of a project's own sources, and not its target.
func (r *request) movesIn(project *workspace.Project, renames []protocol.FileRename) (moves []refactor.Refactoring, err error) {
	ctx := project.Context()
	ctx.View().Files() // so that the paths are those of every configuration
	own := host.Of(ctx).OwnPaths()
	for _, rename := range renames {
		from, isFile := r.pathOf(uri.URI(rename.OldURI))
		to, staysFile := r.pathOf(uri.URI(rename.NewURI))
		moved := workspace.Folder{Path: from}
		if !isFile || !staysFile || moved.Has(project.Target) || !slices.ContainsFunc(own, moved.Has) {
			continue
		}
		if !slices.Contains(own, from) {
			from += "/"
			to += "/"
		}
		move, err := refactor.Move(ctx.Language(), from, to)
		if err != nil {
			return nil, err
		}
		moves = append(moves, move)
	}
	return moves, nil
}
