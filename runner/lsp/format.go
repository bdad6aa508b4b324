package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"ex/compiler/source"
)

func (r *request) Formatting(_ context.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	edits, err := r.formattingOf(params.TextDocument.URI)
	return r.textEdits(edits), err
}

// RangeFormatting formats the lines that a range touches. Whoever selects a line means its indentation too.
func (r *request) RangeFormatting(_ context.Context, params *protocol.DocumentRangeFormattingParams) ([]protocol.TextEdit, error) {
	edits, err := r.formattingOf(params.TextDocument.URI)
	first := params.Range.Start.Line
	last := params.Range.End.Line
	if params.Range.End.Character == 0 && last > first {
		last--
	}
	isOutside := func(edit protocol.TextEdit) bool { return edit.Range.End.Line < first || last < edit.Range.End.Line }
	return slices.DeleteFunc(r.textEdits(edits), isOutside), err
}

// formattingOf returns the edits that format a source or a manifest. One with a syntax error has none.
func (r *request) formattingOf(name uri.URI) ([]source.Edit, error) {
	project, path, err := r.projectOf(name)
	if err != nil {
		return nil, err
	}
	ctx := project.Context()
	file, err := ctx.Read(path)
	if err != nil || ctx.Job().Excludes(path) {
		return nil, err
	}
	edits, _ := ctx.Language().Format(file) // the errors are shown already
	return edits, nil
}
