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

// An offer is a module's alias for a symbol, or its opening of a namespace.
type offer struct {
	module *module.Module
	as     *model.Symbol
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
	for _, unit := range program.Units {
		w.collectOffers(unit)
	}
	w.collectLinkage()
	return w
}

func (w *wirer) addImport(m *module.Module, i module.Import) *importState {
	key := importKey{i.Span, i.Module.ID}
	state := w.imports[key]
	if state == nil {
		state = &importState{
			finding: Finding{"import", i.Module.ID, m.ID, i.Span, i.Span}, imported: i.Module.ID, alias: i.Alias, items: map[string]*importItem{},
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
			state.items[name] = &importItem{finding: Finding{"imported name", name, m.ID, item.Span, item.Span}}
		}
		v := &state.items[name].vertex
		w.names[localName{m, name}] = append(w.names[localName{m, name}], v)
		w.link(v, &state.vertex)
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
	case len(m.Files) == 0 || len(i.Module.Files) == 0 && len(i.Module.Imports) == 0 || i.Span.File == nil:
		w.reach(&state.vertex)
	}
	return state
}

func (w *wirer) collectOffers(unit *model.Unit) {
	m := unit.Module
	if w.exports[m.ID] == nil {
		w.exports[m.ID] = map[string]bool{}
	}
	exports := w.exports[m.ID]
	for _, file := range unit.Files {
		for opening := range file.Tree.Nodes(syntax.KindNamespaceDecl) {
			if namespace := file.SymbolOf(opening); namespace != nil {
				if offers := w.offers[namespace]; len(offers) == 0 || offers[len(offers)-1].module != m {
					w.offers[namespace], exports[namespace.Name] = append(offers, offer{m, namespace}), true
				}
			}
		}
		for _, symbol := range file.Symbols {
			if isTopLevel(symbol) && symbol.Visibility == model.Public {
				exports[symbol.Name] = true
				if symbol.Kind == model.Alias {
					w.offers[symbol.Resolved()] = append(w.offers[symbol.Resolved()], offer{m, symbol})
				}
			}
		}
	}
}

// demandFor returns the vertex that stands for a module's use of a symbol under a name.
func (w *wirer) demandFor(by *module.Module, symbol *model.Symbol, written string) *vertex {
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
	for _, o := range w.offers[symbol] {
		switch {
		case o.module == by && o.as == symbol: // it opens the namespace itself
			return &d.vertex
		case o.as.Name != written:
		case o.as.Name == symbol.Name && o.as.Parent == symbol.Parent:
			d.anyOf = append(d.anyOf, w.wholeImports(by, o.module)...)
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

// collectLinkage finds the modules that matter by being in the program, though no code names them.
func (w *wirer) collectLinkage() {
	declared := map[string][]*model.Symbol{}
	for symbol := range w.program.Symbols() {
		if symbol.Is(model.External) {
			declared[symbol.Name] = append(declared[symbol.Name], symbol)
		}
	}
	needed := map[*module.Module]*demand{}
	need := func(when *vertex, m *module.Module) {
		if needed[m] == nil {
			needed[m] = &demand{module: m}
			w.demands = append(w.demands, needed[m])
		}
		w.link(when, &needed[m].vertex)
	}
	for symbol := range w.program.Symbols() {
		switch m := symbol.File.Module; {
		case symbol.Is(model.EntryPoint) && (m.Origin == module.Own || symbol.Name == "main"), m.Origin == module.Own && hasEffects(symbol):
			need(w.root, m)
		case symbol.Is(model.EntryPoint):
			for _, declaration := range declared[symbol.Name] {
				need(w.vertexOf(declaration), m)
			}
		case symbol.Kind == model.Impl:
			w.noteImpl(symbol)
		}
	}
	for file := range w.program.Files() {
		if file.Module.Origin == module.Own && file.HasStatements() {
			need(w.root, file.Module)
		}
	}
}

// noteImpl records an impl that lies outside the modules of both its type and its interface.
func (w *wirer) noteImpl(impl *model.Symbol) {
	found := orphan{used: w.vertexOf(impl), module: impl.File.Module}
	for _, party := range append(w.program.Implemented(impl), impl.Receiver()) {
		if party != nil && party.File != nil && !party.Is(model.Local) {
			found.parties = append(found.parties, party.File.Module)
		}
	}
	if !slices.Contains(found.parties, found.module) {
		w.orphans = append(w.orphans, found)
	}
}
