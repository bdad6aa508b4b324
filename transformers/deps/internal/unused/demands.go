package unused

import (
	"iter"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A reexport is a way in which a module lets its importers name a symbol, other than by declaring it first.
type reexport struct {
	symbol *model.Symbol
	// name and parent say where importers find the symbol.
	name   string
	parent *model.Symbol
	// opens says that the symbol is a namespace, which the module opens too.
	opens bool
}

// reexportsIn yields a file's openings of namespaces, its exports and its public aliases.
func reexportsIn(file *model.File) iter.Seq[reexport] {
	return func(yield func(reexport) bool) {
		for opening := range file.Tree.Nodes(syntax.KindNamespaceDecl) {
			namespace := file.SymbolOf(opening)
			if namespace != nil && !yield(reexport{namespace, namespace.Name, namespace.Parent, true}) {
				return
			}
		}
		for export := range file.Tree.Nodes(syntax.KindExport) {
			symbol := file.SymbolOf(export.Value())
			if symbol != nil && !export.Alias().Exists() && !yield(reexport{symbol: symbol, name: symbol.Name}) {
				return
			}
		}
		for _, symbol := range file.Symbols {
			isAlias := symbol.Kind == model.Alias && isExported(symbol)
			if isAlias && !yield(reexport{symbol: symbol.Resolved(), name: symbol.Name, parent: symbol.Parent}) {
				return
			}
		}
	}
}

func isExported(symbol *model.Symbol) bool {
	return isTopLevel(symbol) && symbol.Visibility == model.Public
}

// addExports notes the names that each module that the target imports has for it, in any configuration.
func (a *analysis) addExports(samples []view.Sample) {
	for key := range a.imports {
		a.exports[key.imported] = map[string]bool{}
	}
	seen := map[*model.File]bool{}
	for _, sample := range samples {
		names := a.exports[sample.File.Module.ID]
		if names == nil {
			continue
		}
		for _, symbol := range sample.Symbols() {
			if isExported(symbol) {
				names[symbol.Name] = true
			}
		}
		if !seen[sample.File] {
			seen[sample.File] = true
			for r := range reexportsIn(sample.File) {
				names[r.name] = true
			}
		}
	}
}

// A demandFinder works out what the uses in one program ask of the imports of that program's graph.
// That covers the other configurations of a reading too, since the view gives a module the same imports in all of them.
type demandFinder struct {
	*reachability
	graph   *moduleGraph
	program *model.Program
	// reexports has those of the modules that have been asked about.
	reexports map[*module.Module]map[*model.Symbol][]reexport
	known     map[demandKey]*demand
}

type demandKey struct {
	by      *module.Module
	symbol  *model.Symbol
	written string
}

func (a *analysis) newDemandFinder(program *model.Program) *demandFinder {
	index := slices.IndexFunc(a.graphs, func(g *moduleGraph) bool { return g.Condition.Holds(program.Config) })
	return &demandFinder{
		reachability: &a.reachability,
		graph:        a.graphs[index],
		program:      program,
		reexports:    map[*module.Module]map[*model.Symbol][]reexport{},
		known:        map[demandKey]*demand{},
	}
}

func (f *demandFinder) reexportsOf(symbol *model.Symbol, by *module.Module) []reexport {
	table := f.reexports[by]
	if table == nil {
		table = map[*model.Symbol][]reexport{}
		for _, file := range f.program.FilesOf(by) {
			for r := range reexportsIn(file) {
				if !slices.Contains(table[r.symbol], r) {
					table[r.symbol] = append(table[r.symbol], r)
				}
			}
		}
		f.reexports[by] = table
	}
	return table[symbol]
}

// needsImport reports whether a module's use of a symbol under a name may rest on one of its imports.
func (f *demandFinder) needsImport(by *module.Module, symbol *model.Symbol, written string) bool {
	return symbol.File == nil || symbol.File.Module != by || f.graph.givenNames[moduleName{by.ID, written}] != nil
}

// demandFor returns the vertex that stands for a module's use of a symbol under a name.
func (f *demandFinder) demandFor(by *module.Module, symbol *model.Symbol, written string) *vertex {
	if !f.needsImport(by, symbol, written) {
		return f.root
	}
	key := demandKey{by, symbol, written}
	if f.known[key] == nil {
		f.known[key] = f.newDemand(by, symbol, written)
	}
	return &f.known[key].vertex
}

func (f *demandFinder) newDemand(by *module.Module, symbol *model.Symbol, written string) *demand {
	d := &demand{by: by}
	if isTopLevel(symbol) {
		for _, giver := range f.graph.givenNames[moduleName{by.ID, written}] {
			f.link(&d.vertex, giver)
		}
	}
	if symbol.File == nil || symbol.File.Module == by {
		return d
	}
	if symbol.Kind != model.Namespace {
		d.module = symbol.File.Module.ID
	} else if slices.ContainsFunc(f.reexportsOf(symbol, by), func(r reexport) bool { return r.opens }) {
		return d
	}
	d.anyOf = f.graph.wholeImports(by, symbol.File.Module)
	isImported := len(d.anyOf) > 0
	for _, imported := range by.Imports {
		for _, r := range f.reexportsOf(symbol, imported.Module) {
			switch {
			case r.name != written:
			case r.name != symbol.Name || r.parent != symbol.Parent:
				// Only the re-export has it under this name, or in this namespace:
				//
				//	export geo::area as size // in the imported module
				//	size()                   // needs that module, though geo's is imported too
				for _, i := range f.graph.wholeImports(by, imported.Module) {
					f.link(&d.vertex, &i.vertex)
				}
			case r.opens || !isImported: // otherwise the name is taken to come from the module that declares it
				d.anyOf = append(d.anyOf, f.graph.wholeImports(by, imported.Module)...)
			}
		}
	}
	if len(d.anyOf) == 1 {
		f.link(&d.vertex, &d.anyOf[0].vertex)
	}
	f.graph.demands = append(f.graph.demands, d)
	return d
}
