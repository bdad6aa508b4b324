package lsp

import (
	"slices"

	"go.lsp.dev/protocol"
)

// clientFeatures are the optional parts of the protocol that the editor understands.
type clientFeatures struct {
	dimming, markdown, nestedSymbols bool
	// versionedEdits says that an edit can name the version of its document.
	versionedEdits bool
	fileOperations []protocol.ResourceOperationKind
	// lazyActions says that a code action's edit can be left until the action is chosen.
	lazyActions                 bool
	tokensRefresh, hintsRefresh bool
}

func featuresOf(client protocol.ClientCapabilities) clientFeatures {
	document := orZero(client.TextDocument)
	folders := orZero(client.Workspace)
	edits := orZero(folders.WorkspaceEdit)
	return clientFeatures{
		dimming:        slices.Contains(orZero(document.PublishDiagnostics).TagSupport.ValueSet, protocol.DiagnosticTagUnnecessary),
		markdown:       slices.Contains(orZero(document.Hover).ContentFormat, protocol.MarkupKindMarkdown),
		nestedSymbols:  orZero(orZero(document.DocumentSymbol).HierarchicalDocumentSymbolSupport),
		versionedEdits: orZero(edits.DocumentChanges),
		fileOperations: edits.ResourceOperations,
		lazyActions:    slices.Contains(orZero(document.CodeAction).ResolveSupport.Properties, "edit"),
		tokensRefresh:  orZero(orZero(folders.SemanticTokens).RefreshSupport),
		hintsRefresh:   orZero(orZero(folders.InlayHint).RefreshSupport),
	}
}

// orZero reads a part of a message that may be left out.
func orZero[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}
