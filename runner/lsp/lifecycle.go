package lsp

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"ex/runner/internal/driver"
	"ex/runner/lsp/internal/position"
	"ex/runner/lsp/internal/workspace"
)

func (r *request) Initialize(_ context.Context, params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	r.capabilities = params.Capabilities
	r.features = featuresOf(params.Capabilities)
	r.encoding = position.Choose(orZero(params.Capabilities.General).PositionEncodings)
	folders, _ := params.WorkspaceFolders.Get()
	if root := params.RootURI; len(folders) == 0 && root != nil { //nolint:staticcheck // a client with one folder may send only this
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	r.workspace.SetFolders(foldersOf(folders))
	r.isInitialized.Store(true)
	info := protocol.ServerInfo{Name: "ex", Version: protocol.NewOptional(driver.Version())}
	return &protocol.InitializeResult{Capabilities: r.offers(), ServerInfo: info}, nil
}

func foldersOf(named []protocol.WorkspaceFolder) (folders []workspace.Folder) {
	for _, folder := range named {
		if folder.URI.IsFile() {
			folders = append(folders, workspace.NewFolder(folder.URI.FsPath()))
		}
	}
	return folders
}

func (r *request) Initialized(context.Context, *protocol.InitializedParams) error {
	r.starting.Do(func() {
		go r.keepDiagnosing()
		go r.keepWatching()
		go r.keepSearching()
	})
	return nil
}

func (r *request) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	removed := foldersOf(params.Event.Removed)
	kept := slices.DeleteFunc(slices.Clone(r.snapshot.Folders()), func(folder workspace.Folder) bool {
		return slices.ContainsFunc(removed, func(other workspace.Folder) bool { return other.Name == folder.Name })
	})
	r.workspace.SetFolders(append(kept, foldersOf(params.Event.Added)...))
	return nil
}

func (r *request) Shutdown(context.Context) error {
	r.isShutDown.Store(true)
	return nil
}

func (r *request) Exit(context.Context) error {
	r.end()
	return nil
}
