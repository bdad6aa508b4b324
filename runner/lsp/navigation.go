package lsp

import (
	"cmp"
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
	"ex/runner/lsp/internal/workspace"
)

// Definition gives the declaration that is meant in the file's configuration, or the file that an import leads to.
func (r *request) Definition(_ context.Context, params *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	if err != nil {
		return r.importedAt(params.TextDocumentPositionParams)
	}
	symbol := s.Symbol
	if target := symbol.Resolved(); target != nil && target.File != nil {
		symbol = target
	}
	return r.locationsOf(placesOf(symbol)), nil
}

// placesOf returns where the symbols are declared that a file declares.
func placesOf(symbols ...*model.Symbol) (places []source.Span) {
	for _, symbol := range symbols {
		if symbol != nil && symbol.File != nil {
			places = append(places, symbol.Span())
		}
	}
	return places
}

// importedAt returns the start of the module that an import names, in a source or in a manifest.
func (r *request) importedAt(at protocol.TextDocumentPositionParams) (protocol.DefinitionResult, error) {
	project, path, err := r.projectOf(at.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	ctx := project.Context()
	for _, m := range ctx.Graph().Modules {
		for _, imported := range m.Imports {
			span := imported.Span
			if span.File == nil || span.File.Path != path {
				continue
			}
			if offset := r.mapper(span.File).Offset(at.Position); offset < span.Start || span.End < offset {
				continue
			}
			if imported.Module.Manifest == "" {
				return r.locationsOf([]source.Span{ctx.Trees(imported.Module)[0].File.Span(0, 0)}), nil
			}
			return protocol.LocationSlice{{URI: r.uriOf(imported.Module.Manifest)}}, nil
		}
	}
	return nil, errNoSymbol
}

// Declaration gives every declaration of a symbol: that of each platform, and each opening of a namespace.
func (r *request) Declaration(_ context.Context, params *protocol.DeclarationParams) (protocol.DeclarationResult, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	uses, err := r.usesOf(s)
	return r.locationsOf(spansOf(uses, func(use view.Use) bool { return use.Role == model.Definition })), err
}

func (r *request) TypeDefinition(_ context.Context, params *protocol.TypeDefinitionParams) (protocol.DefinitionResult, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	return r.locationsOf(placesOf(declaredTypesIn(s.typeHere())...)), nil
}

// typeHere returns the subject's type where it stands, which for a generic one has its arguments filled in.
func (s subject) typeHere() *model.Type {
	node := s.node
	if parent := node.Parent(); parent.Kind() == syntax.KindMember && parent.Name() == node {
		node = parent
	}
	return cmp.Or(s.in.TypeOf(node), s.Type)
}

// declaredTypesIn returns the declared types that a type is made of. A function stands for its result.
//
//	*mut vector<Point>   // vector and Point
func declaredTypesIn(t *model.Type) (declared []*model.Symbol) {
	if t == nil {
		return nil
	}
	if t.Kind() == model.NamedType || t.Kind() == model.ParamType {
		declared = append(declared, t.Symbol())
	}
	for _, part := range slices.Concat(t.Args(), []*model.Type{t.Elem(), t.Result(), t.Failure()}) {
		declared = append(declared, declaredTypesIn(part)...)
	}
	return declared
}

func (r *request) References(_ context.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	uses, err := r.usesOf(s)
	isWanted := func(use view.Use) bool { return use.Role != model.Definition || params.Context.IncludeDeclaration }
	return r.locationsOf(spansOf(uses, isWanted)), err
}

func spansOf(uses []view.Use, test func(view.Use) bool) (spans []source.Span) {
	for _, use := range uses {
		if test(use) {
			spans = append(spans, use.Span())
		}
	}
	return spans
}

func (r *request) DocumentHighlight(_ context.Context, params *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	s, err := r.subjectAt(params.TextDocumentPositionParams)
	if err != nil {
		return nil, err
	}
	key := s.Key()
	var highlights []protocol.DocumentHighlight
	for _, use := range writtenReferences(s.in) {
		if use.Symbol != s.Symbol && (use.Symbol.Name != s.Name || use.Symbol.Key() != key) {
			continue
		}
		kind := protocol.DocumentHighlightKindRead
		if use.Role == model.Write || use.Role == model.Definition {
			kind = protocol.DocumentHighlightKindWrite
		}
		highlights = append(highlights, protocol.DocumentHighlight{Range: r.rangeOf(use.Span()), Kind: kind})
	}
	return highlights, nil
}

// writtenReferences returns one meaning for each name in a file, those in its inactive branches too, in source order.
func writtenReferences(file *workspace.File) (all []model.Reference) {
	for _, variant := range file.Variants() {
		all = slices.AppendSeq(all, variant.References())
	}
	slices.SortStableFunc(all, func(a, b model.Reference) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(all, func(a, b model.Reference) bool { return a.ID == b.ID })
}
