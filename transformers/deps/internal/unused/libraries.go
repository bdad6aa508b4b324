package unused

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/view"
)

// newExternals returns the declarations that a system library may have to define. The condition of each is narrowed
// to the configurations in which the program has no definition with its name.
func newExternals(linked []view.Declaration) []view.Declaration {
	var externals []view.Declaration
	// undefined says where each name has no definition. A name that is not there never has one.
	undefined := map[string]module.Condition{}
	for _, d := range linked {
		switch {
		case !d.Is(model.Linked):
		case !d.Node().Body().Exists() && !d.Node().Value().Exists():
			externals = append(externals, d)
		case !d.Is(model.Mangled) || d.Parent == nil:
			undefined[d.Name] = undefined[d.Name].And(d.Condition.Not())
		}
	}
	for index, d := range externals {
		externals[index].Condition = d.Condition.And(undefined[d.Name])
	}
	return externals
}

// requireLibraries keeps the modules that link libraries, where one of those may define something that the program
// only declares. Nothing says what a library holds, so they are all kept, unless it is plain which one supplies it.
func (l *linker) requireLibraries(externals []view.Declaration) {
	modules := l.graph.Modules
	if !slices.ContainsFunc(modules, func(m *module.Module) bool { return m.Links }) {
		return
	}
	anyLibrary := new(vertex)
	// A module that links something, or imports one that does, is taken to supply what it declares.
	supplies := make([]bool, len(modules))
	for index, m := range modules {
		supplies[index] = m.Links || slices.ContainsFunc(m.Imports, func(i module.Import) bool { return supplies[i.Module.Index] })
		if m.Links {
			l.require(anyLibrary, m.ID)
		}
	}
	var unsupplied []view.Declaration
	suppliers := map[string][]view.Declaration{}
	for _, d := range externals {
		switch m := l.graph.byID[d.File.Module.ID]; {
		case !l.narrow(d.Condition).Possible():
		case m.Origin == module.Own || !supplies[m.Index]:
			unsupplied = append(unsupplied, d)
		case m.Links:
			suppliers[d.Name] = append(suppliers[d.Name], d)
		}
	}
	inProgram := l.membership()
	for _, d := range unsupplied {
		used := l.vertexOf(d.Symbol)
		if m := l.graph.byID[d.File.Module.ID]; m.Origin != module.Own {
			used = &inProgram[m.Index]
		}
		needed := l.narrow(d.Condition)
		unmet := needed
		for _, supplier := range suppliers[d.Name] {
			if needed.And(supplier.Condition).Possible() {
				l.require(used, supplier.File.Module.ID)
				unmet = unmet.And(supplier.Condition.Not())
			}
		}
		if unmet.Possible() {
			l.link(used, anyLibrary)
		}
	}
}

// membership returns, for each module that is not the target's, a vertex that is reached if an import that stays leads to it.
func (l *linker) membership() []vertex {
	inProgram := make([]vertex, len(l.graph.Modules))
	for _, root := range l.graph.Roots {
		l.reach(&inProgram[root.Index])
	}
	for index, m := range l.graph.Modules {
		for position, i := range m.Imports {
			from := &inProgram[index]
			if m.Origin == module.Own {
				from = &l.graph.states[index][position].vertex
			}
			l.link(from, &inProgram[i.Module.Index])
		}
	}
	return inProgram
}
