package lsp

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff/lcs"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"ex/compiler/edit"
	"ex/compiler/source"
)

// A change is edits to some texts, and the files that it creates, moves and deletes. An edit names a file by its old path.
type change struct {
	edits []source.Edit
	files []edit.FileChange
}

// workspaceEdit returns a change as the editor takes it. It refuses one for a text that is not the file's any more.
func (r *request) workspaceEdit(c change) (*protocol.WorkspaceEdit, error) {
	creations, removals, err := r.fileOperations(c.files)
	if err != nil {
		return nil, err
	}
	byPath := map[string][]source.Edit{}
	for _, each := range c.edits {
		byPath[each.Span.File.Path] = append(byPath[each.Span.File.Path], each)
	}
	result := &protocol.WorkspaceEdit{DocumentChanges: creations}
	if !r.features.versionedEdits {
		result.Changes = map[uri.URI][]protocol.TextEdit{}
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		if !slices.Contains(c.files, edit.FileChange{To: path}) {
			if err := r.requireCurrent(byPath[path][0].Span.File); err != nil {
				return nil, err
			}
		}
		converted := r.textEdits(byPath[path])
		if r.features.versionedEdits {
			result.DocumentChanges = append(result.DocumentChanges, r.documentEdit(path, converted))
		} else {
			result.Changes[r.uriOf(path)] = converted
		}
	}
	result.DocumentChanges = append(result.DocumentChanges, removals...)
	return result, nil
}

func (r *request) documentEdit(path string, edits []protocol.TextEdit) *protocol.TextDocumentEdit {
	result := new(protocol.TextDocumentEdit)
	result.TextDocument.URI = r.uriOf(path)
	if document := r.snapshot.Document(path); document != nil {
		result.TextDocument.Version = new(document.Version)
	}
	for index := range edits {
		result.Edits = append(result.Edits, &edits[index])
	}
	return result
}

// fileOperations returns the creations, which come before the edits, and the moves and deletions, which come after them.
func (r *request) fileOperations(files []edit.FileChange) (creations, removals []protocol.DocumentChange, err error) {
	for _, file := range files {
		var kind protocol.ResourceOperationKind
		switch {
		case file.From == "":
			kind = protocol.ResourceOperationKindCreate
			creations = append(creations, &protocol.CreateFile{Kind: string(kind), URI: r.uriOf(file.To)})
		case file.To == "":
			kind = protocol.ResourceOperationKindDelete
			removals = append(removals, &protocol.DeleteFile{Kind: string(kind), URI: r.uriOf(file.From)})
		default:
			kind = protocol.ResourceOperationKindRename
			removals = append(removals, &protocol.RenameFile{Kind: string(kind), OldURI: r.uriOf(file.From), NewURI: r.uriOf(file.To)})
		}
		if !r.features.versionedEdits || !slices.Contains(r.features.fileOperations, kind) {
			return nil, nil, fmt.Errorf("%w: this editor cannot %s a file for the server; use `ex run codemod`", edit.ErrRefused, kind)
		}
		if file.To != "" && r.exists(file.To) {
			return nil, nil, fmt.Errorf("%w: %s exists already", edit.ErrRefused, source.DisplayPath(file.To))
		}
	}
	return creations, removals, nil
}

// exists reports whether a file is open or on disk.
func (r *request) exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil || r.snapshot.Document(path) != nil
}

// requireCurrent fails if a file has another text by now, as when the news of a change on disk is still under way.
func (r *request) requireCurrent(file *source.File) error {
	var now *source.File
	if document := r.snapshot.Document(file.Path); document != nil {
		now = document.File
	} else {
		now, _ = source.Read(file.Path) // one that cannot be read has changed too
	}
	if now == nil || now.Text != file.Text {
		return fmt.Errorf("%s has just changed; try again", source.DisplayPath(file.Path))
	}
	return nil
}

func (r *request) textEdits(edits []source.Edit) []protocol.TextEdit {
	converted := []protocol.TextEdit{}
	for _, each := range edits {
		converted = append(converted, protocol.TextEdit{Range: r.rangeOf(each.Span), NewText: each.Text})
	}
	return converted
}

// narrowed returns edits that have the same result and replace only the words that differ. That leaves the editor's
// cursor and marks in place, and never sends it a byte of a comment that is not UTF-8.
func narrowed(edits []source.Edit) (narrow []source.Edit) {
	for _, each := range edits {
		before := wordsOf(each.Span.Text())
		after := wordsOf(each.Text)
		starts := []uint32{each.Span.Start}
		for index, word := range before {
			starts = append(starts, starts[index]+uint32(len(word)))
		}
		for _, difference := range lcs.DiffLines(before, after) {
			span := each.Span.File.Span(starts[difference.Start], starts[difference.End])
			narrow = append(narrow, source.Edit{Span: span, Text: strings.Join(after[difference.ReplStart:difference.ReplEnd], "")})
		}
	}
	return narrow
}

// wordsOf cuts a text into words, line ends and single signs.
func wordsOf(text string) (words []string) {
	isOutsideWord := func(c rune) bool { return c < utf8.RuneSelf && c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	for text != "" {
		size := strings.IndexFunc(text, isOutsideWord)
		switch {
		case size < 0:
			size = len(text)
		case strings.HasPrefix(text, "\r\n"):
			size = 2
		case size == 0:
			size = 1
		}
		words = append(words, text[:size])
		text = text[size:]
	}
	return words
}
