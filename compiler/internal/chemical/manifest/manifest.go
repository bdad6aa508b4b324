// Package manifest reads chemical.mod files.
package manifest

import (
	"strings"

	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/compiler/source"
)

// The diagnostics of manifests.
const (
	Malformed            diag.Code = "E2301"
	UnknownCondition     diag.Code = "E2302"
	UnknownLinkCondition diag.Code = "W1602"
)

// A Manifest is what a chemical.mod says about the graph. What only matters to building is left out.
type Manifest struct {
	Scope, Name string
	Application bool
	// Links says that it has a `link` statement, under whatever condition.
	Links   bool
	Sources []Source
	Imports []Import
	// MayLackCode says that an error has cost it a source or an import, or the condition of one.
	MayLackCode bool
}

// A Source is a folder or a file of the module.
type Source struct {
	Path      string
	Span      source.Span
	Condition Condition
}

// An Import names another module.
type Import struct {
	// From is a library's name if Library is set, and otherwise a path or an address.
	From    string
	Library bool
	// Span is the whole statement.
	Span      source.Span
	Alias     string
	Items     []module.ImportItem
	Condition Condition

	Version, Branch, Commit, Subdir string
	Orphan                          bool
}

// IsRemote reports whether the module has to be fetched.
func (i *Import) IsRemote() bool {
	local := strings.HasPrefix(i.From, "./") || strings.HasPrefix(i.From, "../")
	return !i.Library && (!local || i.Version != "" || i.Branch != "" || i.Commit != "" || i.Subdir != "")
}
