// Package chemical is the front end for Chemical.
package chemical

import (
	"path/filepath"
	"slices"

	"ex/compiler/internal/chemical/loader"
	"ex/compiler/internal/chemical/macros"
	"ex/compiler/internal/format"
	"ex/compiler/internal/intern"
	"ex/compiler/macro"
)

// A FrontEnd loads, parses and analyzes Chemical.
type FrontEnd struct {
	names     *intern.Table
	macros    []macro.Macro
	manifests *loader.Manifests
	// annotations are the transformer's own.
	annotations []string
	formatting  format.Parsers
}

// New returns a front end that interns its words in names. Its own macros win over the built-in ones.
func New(names *intern.Table, own []macro.Macro, annotations []string) *FrontEnd {
	return &FrontEnd{names: names, macros: slices.Concat(own, macros.Builtin()), manifests: loader.NewManifests(names), annotations: annotations}
}

// Name returns "Chemical".
func (*FrontEnd) Name() string { return "Chemical" }

const extension = ".ch"

// Extension returns ".ch".
func (*FrontEnd) Extension() string { return extension }

// IsSource reports whether a path is that of a Chemical source.
func IsSource(path string) bool { return filepath.Ext(path) == extension }

// Separator returns "::".
func (*FrontEnd) Separator() string { return "::" }

// Macros returns the macros that sources can use. Of two with one name the first counts.
func (f *FrontEnd) Macros() []macro.Macro { return f.macros }
