package analysis

import "slices"

// Invalidate gives up the units that have a file, and those that import them, for new ones that are not outlined yet.
// It is for a file whose analysis cannot be moved, and an analyzer that keeps nothing of a unit but the prelude.
// Nothing may be using the program.
func (p *Program) Invalidate(path string) {
	for _, file := range slices.Clone(p.FilesAt(path)) {
		p.replace(file.Unit.Module.Index)
	}
}

func (p *Program) replace(first int) {
	for pending := []int{first}; len(pending) > 0; {
		index := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		old := p.Units[index]
		if !old.outlined.Load() {
			continue // then none of its importers is either
		}
		p.request.Shared.Remove(old.Module, old)
		unit := p.newUnit(old.Module, p.importsOf(old.Module))
		unit.program.Store(p)
		p.Units[index] = unit
		for at, listed := range old.Module.Files {
			files := slices.Clone(p.FilesAt(listed.Path))
			files[slices.Index(files, old.Files[at])] = unit.Files[at]
			p.byPath()[listed.Path] = files
		}
		for _, importer := range p.importers()[index] {
			if waiting := p.Units[importer]; waiting.outlined.Load() {
				pending = append(pending, importer)
			} else {
				waiting.Imports = p.importsOf(waiting.Module)
			}
		}
	}
}

// indexImporters returns, for each module, the indices of those that import it.
func (p *Program) indexImporters() [][]int {
	importers := make([][]int, len(p.Units))
	for index, unit := range p.Units {
		for _, imported := range unit.Imports {
			importers[imported.Module.Index] = append(importers[imported.Module.Index], index)
		}
	}
	return importers
}
