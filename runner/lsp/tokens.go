package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"ex/compiler/macro"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/runner/lsp/internal/position"
	"ex/runner/lsp/internal/workspace"
)

// A tokenType is an index in the legend's types.
type tokenType uint32

const (
	namespaceToken tokenType = iota
	typeToken
	classToken
	enumToken
	interfaceToken
	structToken
	typeParameterToken
	parameterToken
	variableToken
	propertyToken
	enumMemberToken
	functionToken
	methodToken
	macroToken
	keywordToken
	commentToken
	stringToken
	numberToken
	operatorToken
	decoratorToken
	// plainToken is left to the editor.
	plainToken
)

// tokenModifiers have a bit for each of the legend's modifiers.
type tokenModifiers uint32

const (
	declarationModifier tokenModifiers = 1 << iota
	readonlyModifier
	staticModifier
	deprecatedModifier
	modificationModifier
	defaultLibraryModifier
)

func legend() protocol.SemanticTokensLegend {
	return protocol.SemanticTokensLegend{
		TokenTypes: []string{
			"namespace", "type", "class", "enum", "interface", "struct", "typeParameter", "parameter", "variable", "property",
			"enumMember", "function", "method", "macro", "keyword", "comment", "string", "number", "operator", "decorator",
		},
		TokenModifiers: []string{"declaration", "readonly", "static", "deprecated", "modification", "defaultLibrary"},
	}
}

func (r *request) SemanticTokensFull(_ context.Context, params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	file, err := r.fileOf(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	return r.tokensIn(file, file.Tree.File.Span(0, uint32(len(file.Tree.File.Text)))), nil
}

func (r *request) SemanticTokensRange(_ context.Context, params *protocol.SemanticTokensRangeParams) (*protocol.SemanticTokens, error) {
	file, err := r.fileOf(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	return r.tokensIn(file, r.mapper(file.Tree.File).Span(params.Range)), nil
}

// tokensIn classifies all the tokens that overlap a span, since most editors have no grammar for these languages.
func (r *request) tokensIn(file *workspace.File, within source.Span) *protocol.SemanticTokens {
	names := map[uint32]model.Reference{}
	for _, use := range writtenReferences(file) {
		names[use.Span().Start] = use
	}
	out := tokenWriter{mapper: r.mapper(file.Tree.File), data: []uint32{}}
	for _, piece := range piecesOf(file) {
		if piece.Span.End <= within.Start || within.End <= piece.Span.Start {
			continue
		}
		if use, isName := names[piece.Span.Start]; isName && piece.Kind == syntax.Identifier {
			out.add(piece.Span, typeOfSymbol(use.Symbol.Resolved()), modifiersOf(use))
		} else {
			out.add(piece.Span, typeOfKind(piece.Kind), 0)
		}
	}
	return &protocol.SemanticTokens{Data: out.data}
}

// piecesOf returns a file's tokens and comments in source order, with those of each macro as it wants them shown.
func piecesOf(file *workspace.File) []macro.SemanticToken {
	tree := file.Tree
	isInMacro := tokensInMacros(tree)
	pieces := file.Context.SemanticTokens(tree)
	for id, token := range tree.Tokens {
		if !isInMacro[id] {
			pieces = append(pieces, macro.SemanticToken{Span: tree.Span(token), Kind: token.Kind})
		}
	}
	for _, comment := range tree.Comments {
		pieces = append(pieces, macro.SemanticToken{Span: tree.Span(comment), Kind: comment.Kind})
	}
	slices.SortStableFunc(pieces, func(a, b macro.SemanticToken) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return pieces
}

// tokensInMacros tells for each token of a tree whether a macro has it.
func tokensInMacros(tree *syntax.Tree) []bool {
	isInMacro := make([]bool, len(tree.Tokens))
	for use := range tree.Nodes(syntax.KindMacro) {
		for id := range macro.OwnTokens(use) {
			isInMacro[id] = true
		}
	}
	return isInMacro
}

func typeOfKind(kind syntax.TokenKind) tokenType {
	switch kind {
	case syntax.LineComment, syntax.BlockComment, syntax.ForeignComment:
		return commentToken
	case syntax.Char, syntax.String, syntax.MultilineString, syntax.TemplateText, syntax.TemplateResume, syntax.ForeignString:
		return stringToken
	case syntax.Number, syntax.ForeignNumber:
		return numberToken
	case syntax.Lifetime:
		return typeParameterToken
	case syntax.Annotation:
		return decoratorToken
	case syntax.MacroName:
		return macroToken
	case syntax.ForeignKeyword:
		return keywordToken
	case syntax.ForeignName:
		return variableToken
	case syntax.ForeignTag:
		return typeToken
	case syntax.ForeignAttribute:
		return propertyToken
	case syntax.LParen, syntax.RParen, syntax.LBrace, syntax.RBrace, syntax.LBracket, syntax.RBracket,
		syntax.Comma, syntax.Semicolon, syntax.Dot, syntax.Colon, syntax.ColonColon:
		return plainToken
	}
	switch {
	case kind.IsPrimitiveType():
		return typeToken
	case kind.IsKeyword():
		return keywordToken
	case kind.IsPunctuation():
		return operatorToken
	}
	return plainToken
}

func typeOfSymbol(symbol *model.Symbol) tokenType {
	switch symbol.Kind {
	case model.Namespace:
		return namespaceToken
	case model.Struct, model.Union, model.Schema:
		return structToken
	case model.Variant, model.Enum:
		return enumToken
	case model.Interface:
		return interfaceToken
	case model.Class:
		return classToken
	case model.TypeAlias, model.Impl:
		return typeToken
	case model.TypeParam:
		return typeParameterToken
	case model.Function, model.Component, model.Test:
		return functionToken
	case model.Method, model.Constructor, model.Destructor:
		return methodToken
	case model.Field:
		return propertyToken
	case model.Case:
		return enumMemberToken
	case model.Parameter:
		return parameterToken
	}
	return variableToken
}

func modifiersOf(use model.Reference) (modifiers tokenModifiers) {
	symbol := use.Symbol.Resolved()
	set := func(modifier tokenModifiers, holds bool) {
		if holds {
			modifiers |= modifier
		}
	}
	set(declarationModifier, use.Role == model.Definition)
	set(modificationModifier, use.Role == model.Write)
	set(readonlyModifier, symbol.Kind == model.Constant)
	set(staticModifier, symbol.Kind == model.Method && symbol.Is(model.Static))
	set(deprecatedModifier, symbol.Is(model.Deprecated))
	set(defaultLibraryModifier, symbol.File == nil || symbol.File.Module.Origin == module.Library || symbol.File.Module.Origin == module.Embedded)
	return modifiers
}

// A tokenWriter encodes tokens as the protocol has them: five numbers each, with the place relative to the token before.
type tokenWriter struct {
	mapper position.Mapper
	data   []uint32
	// end is the offset after the last token, and at the position of its start.
	end uint32
	at  protocol.Position
}

// add writes a token for each line of a span, since few editors take one that spans lines.
func (w *tokenWriter) add(span source.Span, kind tokenType, modifiers tokenModifiers) {
	if kind == plainToken || span.Start < w.end {
		return
	}
	start := span.Start
	for line := range strings.Lines(span.Text()) {
		if text := strings.TrimRight(line, "\r\n"); text != "" {
			w.addLine(start, text, kind, modifiers)
		}
		start += uint32(len(line))
	}
}

func (w *tokenWriter) addLine(start uint32, text string, kind tokenType, modifiers tokenModifiers) {
	w.end = start + uint32(len(text))
	token := w.mapper.Range(start, w.end)
	characters := token.Start.Character
	if token.Start.Line == w.at.Line {
		characters -= w.at.Character
	}
	w.data = append(w.data, token.Start.Line-w.at.Line, characters, token.End.Character-token.Start.Character, uint32(kind), uint32(modifiers))
	w.at = token.Start
}
