package unused

import (
	"cmp"
	"slices"

	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/view"
)

// An importKey names an import in every configuration. A build script can give several modules one place,
// which can only be deleted if none of them needs it.
type importKey struct {
	at       source.Span
	imported string
}

// An importState is the vertex of an import in one of the target's modules.
type importState struct {
	vertex
	finding         Finding
	imported, alias string
	// items are keyed by the names under which the importer sees them.
	items map[string]*importItem
}

type importItem struct {
	vertex
	finding Finding
}

func (i *importState) isKept() bool { return i.reached }

func (i *importState) findings() []Finding {
	if !i.reached {
		return []Finding{i.finding}
	}
	var found []Finding
	for _, item := range i.items {
		if !item.reached {
			found = append(found, item.finding)
		}
	}
	return found
}

// A moduleName is a name within the module that has an ID.
type moduleName struct{ module, name string }

// A selection is an import's item, which keeps the declarations with its path.
type selection struct {
	path []string
	item *vertex
}

// addGraph adds a module graph, with the imports of the target's modules.
func (a *analysis) addGraph(graph view.Graph) {
	g := &moduleGraph{
		Graph:      graph,
		byID:       map[string]*module.Module{},
		states:     make([][]*importState, len(graph.Modules)),
		givenNames: map[moduleName][]*vertex{},
	}
	a.graphs = append(a.graphs, g)
	for _, m := range graph.Modules {
		g.byID[m.ID] = m
		if m.Origin != module.Own {
			continue
		}
		for _, i := range m.Imports {
			g.addImport(m, a.importOf(m, i))
		}
	}
}

func (g *moduleGraph) addImport(m *module.Module, state *importState) {
	g.states[m.Index] = append(g.states[m.Index], state)
	give := func(name string, giver *vertex) {
		key := moduleName{m.ID, name}
		g.givenNames[key] = append(g.givenNames[key], giver)
	}
	if state.alias != "" {
		give(state.alias, &state.vertex)
	}
	for name, item := range state.items {
		give(name, &item.vertex)
	}
}

// importOf returns the state of an import, and keeps the import if this graph's module needs it whatever the code does.
func (a *analysis) importOf(m *module.Module, i module.Import) *importState {
	key := importKey{i.Span, i.Module.ID}
	state := a.imports[key]
	if state == nil {
		state = &importState{
			finding:  Finding{Kind: "import", Name: i.Module.ID, Module: m.ID, At: i.Span, Extent: i.Statement},
			imported: i.Module.ID,
			alias:    i.Alias,
			items:    map[string]*importItem{},
		}
		a.imports[key] = state
	}
	for _, item := range i.Items {
		a.addItem(state, i, item)
	}
	// A module without sources is there for its imports, or for what it links.
	isEmpty := len(i.Module.Files) == 0 && len(i.Module.Imports) == 0
	switch plugin := a.plugins.byModule[i.Module.ID]; {
	case len(m.Files) == 0:
		a.reach(&state.vertex)
	case plugin != nil:
		a.link(&plugin.vertex, &state.vertex)
	case isEmpty || i.Span.File == nil || i.Exported:
		a.reach(&state.vertex)
	}
	return state
}

func (a *analysis) addItem(state *importState, i module.Import, item module.ImportItem) {
	last := item.Path[len(item.Path)-1]
	name := cmp.Or(item.Alias, last)
	if state.items[name] == nil {
		finding := Finding{Kind: "imported name", Name: name, Module: state.finding.Module, At: item.Span, Extent: item.Extent}
		state.items[name] = &importItem{finding: finding}
	}
	used := &state.items[name].vertex
	a.link(used, &state.vertex)
	if i.Exported {
		a.reach(used)
	}
	for _, from := range withPassedOn(i.Module) {
		selected := moduleName{from.ID, last}
		a.selections[selected] = append(a.selections[selected], selection{item.Path, used})
	}
}

// withPassedOn returns a module with those whose names it passes on, all of them, however indirectly.
func withPassedOn(m *module.Module) []*module.Module {
	all := []*module.Module{m}
	for index := 0; index < len(all); index++ {
		for _, i := range all[index].Imports {
			if i.Exported && len(i.Items) == 0 && !slices.Contains(all, i.Module) {
				all = append(all, i.Module)
			}
		}
	}
	return all
}
