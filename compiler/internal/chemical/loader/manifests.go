package loader

import (
	"cmp"
	"path/filepath"
	"sync"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lexer"
	"ex/compiler/internal/chemical/manifest"
	"ex/compiler/internal/intern"
	"ex/compiler/source"
)

// Manifests holds the latest parse of each manifest, for the loads of all configurations. It is safe for concurrent use.
type Manifests struct {
	mutex  sync.Mutex
	lexer  *lexer.Lexer
	byPath map[string]parsedManifest
}

type parsedManifest struct {
	text        *source.File
	manifest    *manifest.Manifest
	diagnostics diag.List
}

// NewManifests returns an empty set.
func NewManifests(names *intern.Table) *Manifests {
	return &Manifests{lexer: lexer.New(names, nil), byPath: map[string]parsedManifest{}}
}

// of returns a text's manifest, which nobody may change, and whether it had to be parsed.
func (m *Manifests) of(text *source.File) (parsed *manifest.Manifest, diagnostics diag.List, isNew bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if known := m.byPath[text.Path]; known.text == text {
		return known.manifest, known.diagnostics, false
	}
	parsed, diagnostics = manifest.Parse(text, m.lexer)
	parsed.Name = cmp.Or(parsed.Name, filepath.Base(filepath.Dir(text.Path)))
	m.byPath[text.Path] = parsedManifest{text, parsed, diagnostics}
	return parsed, diagnostics, true
}
