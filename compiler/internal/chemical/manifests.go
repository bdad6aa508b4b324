package chemical

import (
	"path/filepath"

	"ex/compiler/internal/kw"
	"ex/compiler/model"
	"ex/compiler/source"
)

// ManifestNames returns the files that make a folder a module. Where a folder has both, the first counts.
func ManifestNames() []string { return []string{"build.lab", "chemical.mod"} }

// BuildFolder is where Chemical's compiler puts what it makes and fetches, beside the manifest.
const BuildFolder = "build"

// IsManifest reports whether a file of any name describes a module.
func IsManifest(path string) bool { return filepath.Ext(path) == ".mod" || isBuildScript(path) }

func isBuildScript(path string) bool { return filepath.Ext(path) == ".lab" }

// ManifestNames implements [model.Language].
func (*FrontEnd) ManifestNames() []string { return ManifestNames() }

// IsBuildScript implements [model.Language].
func (*FrontEnd) IsBuildScript(path string) bool { return isBuildScript(path) }

// ImportAliases implements [evaluation.Rules]. In a manifest, `as` stands only before an alias:
//
//	import "./text" as t
//	import { trim as strip } from "./text" if windows
func (f *FrontEnd) ImportAliases(manifest *source.File) []source.Span {
	tree := f.ParseFragment(manifest, model.StatementsFragment) // only for its tokens
	var aliases []source.Span
	for index, token := range tree.Tokens {
		if token.Kind == kw.As {
			aliases = append(aliases, tree.Span(tree.Tokens[index+1]))
		}
	}
	return aliases
}
