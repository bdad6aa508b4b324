package unused

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
)

// needLibraries keeps the modules that link libraries, where one of those may define something that the program
// only declares. Nothing says what a library holds, so they are all kept, unless it is plain whose to supply it is.
func (w *wirer) needLibraries(need func(when *vertex, m *module.Module)) {
	linking := slices.DeleteFunc(slices.Clone(w.graph.Modules), func(m *module.Module) bool { return !m.Links })
	if len(linking) == 0 {
		return
	}
	// A module that links something, or imports one that does, is taken to supply what it declares.
	supplied := make([]bool, len(w.graph.Modules))
	for index, m := range w.graph.Modules {
		supplied[index] = m.Links || slices.ContainsFunc(m.Imports, func(i module.Import) bool { return supplied[i.Module.Index] })
	}
	var undefined []*model.Symbol
	defined, suppliers := map[string]bool{}, map[string][]*module.Module{}
	for symbol := range w.program.Symbols() {
		switch m := symbol.File.Module; {
		case !symbol.Is(model.Linked):
		case symbol.Node().Body().Exists() || symbol.Node().Value().Exists():
			defined[symbol.Name] = defined[symbol.Name] || !symbol.Is(model.Mangled) || symbol.Parent == nil
		case m.Origin == module.Own || !supplied[m.Index]:
			undefined = append(undefined, symbol)
		case m.Links:
			suppliers[symbol.Name] = append(suppliers[symbol.Name], m)
		}
	}
	anyLibrary := new(vertex)
	for _, m := range linking {
		need(anyLibrary, m)
	}
	entered := w.entrances()
	for _, symbol := range undefined {
		when := w.vertexOf(symbol)
		if m := symbol.File.Module; m.Origin != module.Own {
			when = &entered[m.Index]
		}
		switch {
		case defined[symbol.Name]:
		case suppliers[symbol.Name] != nil:
			for _, m := range suppliers[symbol.Name] {
				need(when, m)
			}
		default:
			w.link(when, anyLibrary)
		}
	}
}

// entrances returns, for each module that is not the target's, a vertex that is reached if an import that stays leads to it.
func (w *wirer) entrances() []vertex {
	entered := make([]vertex, len(w.graph.Modules))
	for _, root := range w.graph.Roots {
		w.reach(&entered[root.Index])
	}
	for index, m := range w.graph.Modules {
		for position, i := range m.Imports {
			from := &entered[index]
			if m.Origin == module.Own {
				from = &w.states[index][position].vertex
			}
			w.link(from, &entered[i.Module.Index])
		}
	}
	return entered
}
