package surface

// This file looks into the modules that a release imports, to which a declaration can have moved.

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/transformers/api/internal/listing"
)

// Imported returns the public declarations with one of some names that the release's modules import from others,
// in the run's configuration.
func (s *Surface) Imported(lastNames map[string]bool) (found []*model.Symbol) {
	c := s.collector
	if c.program == nil {
		return nil
	}
	visited := map[*module.Module]bool{}
	for _, importer := range c.program.Modules {
		if !c.isOwn(importer) {
			continue
		}
		for _, edge := range importer.Imports {
			if edge.Module == nil || c.isOwn(edge.Module) || visited[edge.Module] {
				continue
			}
			visited[edge.Module] = true
			for _, file := range c.program.FilesOf(edge.Module) {
				for _, symbol := range file.Symbols {
					if lastNames[symbol.Name] && symbol.Kind != model.Namespace && isTopLevel(symbol) && symbol.IsPublic() {
						found = append(found, symbol)
					}
				}
			}
		}
	}
	return found
}

// AddForeign gives the surface a new listing, which also has some declarations of dependencies.
func (s *Surface) AddForeign(symbols []*model.Symbol) {
	c := s.collector
	c.entries = slices.Clone(s.Entries)
	for _, symbol := range symbols {
		c.addForeign(symbol)
	}
	s.Listing = listing.New(c.language, c.entries)
}
