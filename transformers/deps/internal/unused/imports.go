package unused

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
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

// A wirer works out what the uses in one configuration ask of the imports.
type wirer struct {
	*analysis
	*wiring
	program *model.Program
	// offers has the other modules through which a symbol can be named.
	offers map[*model.Symbol][]offer
	known  map[demandKey]*vertex
	// importers are keyed by the importing module and the imported one.
	importers map[[2]*module.Module][]*importState
	// names has the imports and items that give a module a name of their own.
	names map[localName][]*vertex
}

// An offer is a module's re-export of a symbol, or its opening of a namespace.
type offer struct {
	module *module.Module
	// name and parent say where importers find the symbol.
	name   string
	parent *model.Symbol
	opens  bool
}

type demandKey struct {
	by      *module.Module
	symbol  *model.Symbol
	written string
}

type localName struct {
	in   *module.Module
	text string
}

func (a *analysis) newWirer(program *model.Program, graph *module.Graph) *wirer {
	w := &wirer{
		analysis: a, wiring: &wiring{graph: graph, states: make([][]*importState, len(graph.Modules))}, program: program,
		offers: map[*model.Symbol][]offer{}, known: map[demandKey]*vertex{},
		importers: map[[2]*module.Module][]*importState{}, names: map[localName][]*vertex{},
	}
	a.wirings = append(a.wirings, w.wiring)
	for _, m := range graph.Modules {
		if m.Origin == module.Own {
			for _, i := range m.Imports {
				w.states[m.Index] = append(w.states[m.Index], w.addImport(m, i))
			}
		}
	}
	for _, m := range program.Modules {
		w.collectOffers(m)
	}
	w.collectLinkage()
	return w
}

func (w *wirer) addImport(m *module.Module, i module.Import) *importState {
	key := importKey{i.Span, i.Module.ID}
	state := w.imports[key]
	if state == nil {
		state = &importState{
			finding: Finding{"import", i.Module.ID, m.ID, i.Span, i.Statement}, imported: i.Module.ID, alias: i.Alias, items: map[string]*importItem{},
		}
		w.imports[key] = state
	}
	ends := [2]*module.Module{m, i.Module}
	w.importers[ends] = append(w.importers[ends], state)
	if i.Alias != "" {
		w.names[localName{m, i.Alias}] = append(w.names[localName{m, i.Alias}], &state.vertex)
	}
	for _, item := range i.Items {
		name := cmp.Or(item.Alias, item.Path[len(item.Path)-1])
		if state.items[name] == nil {
			state.items[name] = &importItem{finding: Finding{"imported name", name, m.ID, item.Span, item.Extent}}
		}
		v := &state.items[name].vertex
		w.names[localName{m, name}] = append(w.names[localName{m, name}], v)
		w.link(v, &state.vertex)
		if i.Exported {
			w.reach(v)
		}
		for _, symbol := range w.program.Lookup(item.Path...) {
			if symbol.File.Module == i.Module {
				w.link(v, w.vertexOf(symbol))
			}
		}
	}
	switch plugin := w.plugins.vertexOf(i.Module); {
	case plugin != nil:
		w.link(plugin, &state.vertex)
	// A module without sources is there for its imports, or for what it links.
	case len(m.Files) == 0 || len(i.Module.Files) == 0 && len(i.Module.Imports) == 0 || i.Span.File == nil, i.Exported:
		w.reach(&state.vertex)
	}
	return state
}

func (w *wirer) collectOffers(m *module.Module) {
	exports := w.exports[m.ID]
	add := func(symbol *model.Symbol, o offer) {
		if offers := w.offers[symbol]; len(offers) == 0 || offers[len(offers)-1] != o {
			w.offers[symbol], exports = append(offers, o), append(exports, o.name)
		}
	}
	for _, file := range w.program.FilesOf(m) {
		for opening := range file.Tree.Nodes(syntax.KindNamespaceDecl) {
			if namespace := file.SymbolOf(opening); namespace != nil {
				add(namespace, offer{m, namespace.Name, namespace.Parent, true})
			}
		}
		for export := range file.Tree.Nodes(syntax.KindExport) {
			if symbol := file.SymbolOf(export.Value()); symbol != nil && !export.Alias().Exists() {
				add(symbol, offer{module: m, name: symbol.Name})
			}
		}
		for _, symbol := range file.Symbols {
			if isTopLevel(symbol) && symbol.Visibility == model.Public {
				exports = append(exports, symbol.Name)
				if symbol.Kind == model.Alias {
					add(symbol.Resolved(), offer{module: m, name: symbol.Name, parent: symbol.Parent})
				}
			}
		}
	}
	w.exports[m.ID] = exports
}

// needsImport reports whether a module's use of a symbol under a name may rest on one of its imports.
func (w *wirer) needsImport(by *module.Module, symbol *model.Symbol, written string) bool {
	return symbol.File == nil || symbol.File.Module != by || w.names[localName{by, written}] != nil
}

// demandFor returns the vertex that stands for a module's use of a symbol under a name.
func (w *wirer) demandFor(by *module.Module, symbol *model.Symbol, written string) *vertex {
	if !w.needsImport(by, symbol, written) {
		return w.root
	}
	key := demandKey{by, symbol, written}
	if v := w.known[key]; v != nil {
		return v
	}
	d := &demand{by: by}
	w.known[key] = &d.vertex
	if isTopLevel(symbol) {
		for _, v := range w.names[localName{by, written}] {
			w.link(&d.vertex, v)
		}
	}
	if symbol.File == nil || symbol.File.Module == by {
		return &d.vertex
	}
	d.module, d.anyOf = symbol.File.Module, w.wholeImports(by, symbol.File.Module)
	isImported := len(d.anyOf) > 0
	for _, o := range w.offers[symbol] {
		switch {
		case o.module == by && o.opens:
			return &d.vertex
		case o.name != written || o.module == by:
		case o.name == symbol.Name && o.parent == symbol.Parent:
			// A name is taken to come from the module that declares it, if that is imported.
			if o.opens || !isImported {
				d.anyOf = append(d.anyOf, w.wholeImports(by, o.module)...)
			}
		default: // under this name, or in this namespace, only the re-export offers it
			for _, i := range w.wholeImports(by, o.module) {
				w.link(&d.vertex, &i.vertex)
			}
		}
	}
	if symbol.Kind == model.Namespace {
		d.module = nil
	}
	w.demands = append(w.demands, d)
	return &d.vertex
}

// wholeImports returns a module's imports of another that bring all its names.
func (w *wirer) wholeImports(by, imported *module.Module) []*importState {
	return slices.DeleteFunc(slices.Clone(w.importers[[2]*module.Module{by, imported}]), func(i *importState) bool { return len(i.items) > 0 })
}
