package exscript

import (
	"path/filepath"

	"ex/compiler/source"
)

// Extension ends the name of a source.
const Extension = extension

// IsSource reports whether a file is one of EX Script.
func IsSource(path string) bool { return filepath.Ext(path) == extension }

// EX Script has no manifests: each file is a module, and has its own imports.

// ManifestNames implements [model.Language].
func (*FrontEnd) ManifestNames() []string { return nil }

// IsBuildScript implements [model.Language].
func (*FrontEnd) IsBuildScript(string) bool { return false }

// ImportAliases implements [evaluation.Rules].
func (*FrontEnd) ImportAliases(*source.File) []source.Span { return nil }
