package lsp

import (
	"cmp"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"ex/compiler/source"
	"ex/runner/lsp/internal/position"
	"ex/runner/lsp/internal/workspace"
)

// pathOf returns the compiler's path for a URI, if that names a file.
func (r *request) pathOf(name uri.URI) (string, bool) {
	if !name.IsFile() {
		return "", false
	}
	path := workspace.RealPath(name.FsPath())
	if builtin, ok := r.builtinAt(path); ok {
		return builtin, true
	}
	return path, true
}

// uriOf returns the editor's name for a real path.
func (r *request) uriOf(path string) uri.URI {
	if document := r.snapshot.Document(path); document != nil {
		return document.URI
	}
	for _, folder := range r.snapshot.Folders() {
		if spelled, isInside := folder.Spell(path); isInside {
			return uri.File(spelled)
		}
	}
	return uri.File(path)
}

// fileOf returns the source file with a URI. Its error, returned from a method, is the answer null if there is no such source.
func (r *request) fileOf(name uri.URI) (*workspace.File, error) {
	path, ok := r.pathOf(name)
	if !ok {
		return nil, workspace.ErrNoSource
	}
	return r.snapshot.File(path)
}

// projectOf returns the project of a source or a manifest, and the file's path.
func (r *request) projectOf(name uri.URI) (*workspace.Project, string, error) {
	path, ok := r.pathOf(name)
	if !ok {
		return nil, "", workspace.ErrNoSource
	}
	project, err := r.snapshot.ProjectOf(path)
	return project, path, err
}

// locate returns the file and the offset of a position, in a configuration that compiles the code there.
func (r *request) locate(at protocol.TextDocumentPositionParams) (*workspace.File, uint32, error) {
	file, err := r.fileOf(at.TextDocument.URI)
	if err != nil {
		return nil, 0, err
	}
	offset := r.mapper(file.Tree.File).Offset(at.Position)
	return file.Compiling(offset), offset, nil
}

// mapper returns the converter for the positions of a file.
func (r *request) mapper(file *source.File) position.Mapper {
	mapper, isKnown := r.mappers[file]
	if !isKnown {
		mapper = position.NewMapper(r.encoding, file, orZero(r.snapshot.Document(file.Path)).Prefix)
		r.mappers[file] = mapper
	}
	return mapper
}

func (r *request) rangeOf(span source.Span) protocol.Range {
	return r.mapper(span.File).Range(span.Start, span.End)
}

func (r *request) locationOf(span source.Span) protocol.Location {
	path := span.File.Path
	if !filepath.IsAbs(path) {
		copied, err := r.copyOfBuiltin(span.File)
		if err != nil {
			r.log(protocol.MessageTypeWarning, "cannot show %s: %v", path, err)
		}
		path = cmp.Or(copied, path)
	}
	return protocol.Location{URI: r.uriOf(path), Range: r.rangeOf(span)}
}

// locationsOf returns the location of each place once, in order.
func (r *request) locationsOf(spans []source.Span) protocol.LocationSlice {
	locations := protocol.LocationSlice{}
	for _, span := range distinct(spans) {
		locations = append(locations, r.locationOf(span))
	}
	return locations
}

// distinct sorts places and keeps each once, though several projects have read its file.
func distinct(spans []source.Span) []source.Span {
	slices.SortFunc(spans, source.Span.Compare)
	return slices.CompactFunc(spans, func(a, b source.Span) bool { return a.Compare(b) == 0 })
}
