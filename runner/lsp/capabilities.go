package lsp

import "go.lsp.dev/protocol"

// offers returns what the server can do.
func (s *server) offers() protocol.ServerCapabilities {
	const yes = protocol.Boolean(true)
	return protocol.ServerCapabilities{
		PositionEncoding: protocol.PositionEncodingKind(s.encoding),
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
		},

		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: yes},
			FileOperations: &protocol.FileOperationOptions{
				WillRename: protocol.FileOperationRegistrationOptions{Filters: []protocol.FileOperationFilter{
					{Pattern: protocol.FileOperationPattern{Glob: "**/*.{ch,xan}", Matches: protocol.FileOperationPatternKindFile}},
					{Pattern: protocol.FileOperationPattern{Glob: "**", Matches: protocol.FileOperationPatternKindFolder}},
				}},
			},
		},

		HoverProvider:             yes,
		DefinitionProvider:        yes,
		DeclarationProvider:       yes,
		TypeDefinitionProvider:    yes,
		ImplementationProvider:    yes,
		ReferencesProvider:        yes,
		DocumentHighlightProvider: yes,
		DocumentSymbolProvider:    yes,
		WorkspaceSymbolProvider:   yes,
		CallHierarchyProvider:     yes,
		TypeHierarchyProvider:     yes,
		FoldingRangeProvider:      yes,
		SemanticTokensProvider:    &protocol.SemanticTokensOptions{Legend: legend(), Full: yes, Range: yes},

		CompletionProvider:    &protocol.CompletionOptions{TriggerCharacters: []string{".", ":", "<", "/", `"`}},
		SignatureHelpProvider: &protocol.SignatureHelpOptions{TriggerCharacters: []string{"(", ","}},
		InlayHintProvider:     yes,

		DocumentFormattingProvider:      yes,
		DocumentRangeFormattingProvider: yes,

		RenameProvider: &protocol.RenameOptions{PrepareProvider: new(true)},
		CodeActionProvider: &protocol.CodeActionOptions{
			CodeActionKinds: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactor, protocol.CodeActionKindSourceFixAll},
			ResolveProvider: new(true),
		},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{Commands: []string{fetchCommand}},
	}
}
