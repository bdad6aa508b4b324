package reach

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// An importer is a module's imports in all configurations, as they are going to be.
type importer struct {
	path  string
	edges []*edge
}

// An edge is one import. One that is added has no statement.
type edge struct {
	module.Import
	// example is an import elsewhere that an added one is written like.
	example module.Import
	items   []*item
	// isWhole says that it selects no names.
	isWhole bool
	state
}

// An item is one name that an import selects. One that is added has no extent.
type item struct {
	module.ImportItem
	state
}

type state struct{ isNeeded, isRemoved bool }

func nameOf(selected module.ImportItem) string {
	return cmp.Or(selected.Alias, selected.Path[len(selected.Path)-1])
}

// namesOf returns the names that an import binds. A whole module that gives its names directly has none.
func (p *Plan) namesOf(imported module.Import) (names []string) {
	for _, selected := range imported.Items {
		names = append(names, nameOf(selected))
	}
	if names == nil {
		return []string{p.rules.ImportedAs(imported)}
	}
	return names
}

func (p *Plan) importerOf(m *module.Module) *importer {
	path := ImportsPath(m)
	if known := p.importers[path]; known != nil {
		return known
	}
	found := &importer{path: path}
	p.importers[path] = found
	for _, version := range p.Modules {
		if ImportsPath(version) != path {
			continue
		}
		for _, imported := range version.Imports {
			isKnown := func(e *edge) bool {
				return e.Span.Compare(imported.Span) == 0 && IsSameModule(e.Module, imported.Module)
			}
			if slices.ContainsFunc(found.edges, isKnown) {
				continue
			}
			e := &edge{Import: imported, isWhole: len(imported.Items) == 0}
			for _, selected := range imported.Items {
				e.items = append(e.items, &item{ImportItem: selected})
			}
			found.edges = append(found.edges, e)
		}
	}
	return found
}

// addImport lets a module name what a provider has at a path. User is the module that the code comes from.
func (p *Plan) addImport(user, provider, into *module.Module, path []string) {
	if p.rules.FilesAreModules() {
		p.addItem(p.importerOf(into), p.importOf(user, provider), module.ImportItem{Path: path}, false)
		return
	}
	example := p.importOf(user, provider)
	if IsSameModule(user, into) && example.Statement.File != nil { // which selects other names
		p.addItem(p.importerOf(into), example, module.ImportItem{Path: path[:1]}, false)
		return
	}
	p.importerOf(into).add(&edge{Import: module.Import{Module: provider}, example: example, isWhole: true})
}

func (i *importer) add(e *edge) { i.edges = append(i.edges, e) }

// importOf returns how one module imports another. If it does not, only the module is set.
func (p *Plan) importOf(user, provider *module.Module) module.Import {
	for _, e := range p.importerOf(user).edges {
		if IsSameModule(e.Module, provider) && e.Statement.File != nil {
			return e.Import
		}
	}
	return module.Import{Module: provider}
}

// addItem selects a name from the module of an example, in a list that the importer has if it can.
func (p *Plan) addItem(into *importer, example module.Import, selected module.ImportItem, isExported bool) {
	index := slices.IndexFunc(into.edges, func(e *edge) bool {
		isList := !e.isWhole && (e.Statement.File == nil || hasBraces(e.Import))
		return isList && e.Exported == isExported && IsSameModule(e.Module, example.Module)
	})
	if index < 0 {
		index = len(into.edges)
		into.add(&edge{Import: module.Import{Module: example.Module, Exported: isExported}, example: example})
	}
	selected = module.ImportItem{Path: selected.Path, Alias: selected.Alias}
	into.edges[index].items = append(into.edges[index].items, &item{selected, state{isNeeded: true}})
}

// dependOn lets a module use the members that a provider declares. For those it needs no import of its own.
func (p *Plan) dependOn(user, provider, into *module.Module) {
	if !p.dependsOn(into, provider, map[string]bool{}) && p.IsEditable(ImportsPath(into)) {
		p.addImport(user, provider, into, nil)
	}
}

func (p *Plan) dependsOn(m, other *module.Module, seen map[string]bool) bool {
	if seen[ImportsPath(m)] {
		return false
	}
	seen[ImportsPath(m)] = true
	return IsSameModule(m, other) || slices.ContainsFunc(p.importerOf(m).edges, func(e *edge) bool { return p.dependsOn(e.Module, other, seen) })
}

// importersOf returns the modules that import one, and may be edited.
func (p *Plan) importersOf(imported *module.Module) (all []*importer) {
	for _, m := range p.Modules {
		imports := slices.ContainsFunc(m.Imports, func(each module.Import) bool { return IsSameModule(each.Module, imported) })
		if imports && p.IsEditable(ImportsPath(m)) && !slices.Contains(all, p.importerOf(m)) {
			all = append(all, p.importerOf(m))
		}
	}
	return all
}

// redirect lets the imports that select a path from a module, or pass all its names on, follow a symbol to a home.
func (p *Plan) redirect(from *module.Module, path []string, symbol *model.Symbol, to Home) {
	newPath := append(slices.Clone(to.Namespace), symbol.Name)
	isSameModule := IsSameModule(from, to.Module)
	if isSameModule && slices.Equal(path, newPath) {
		return
	}
	for _, each := range p.importersOf(from) {
		isHome := each.path == ImportsPath(to.Module)
		passesOn := slices.ContainsFunc(each.edges, func(e *edge) bool { return e.isWhole && e.Exported && IsSameModule(e.Module, to.Module) })
		for _, e := range slices.Clone(each.edges) {
			if !IsSameModule(e.Module, from) {
				continue
			}
			if e.isWhole && e.Exported && symbol.Visibility == model.Public && !isHome && !passesOn {
				p.addItem(each, module.Import{Module: to.Module}, module.ImportItem{Path: newPath}, true)
			}
			for _, selected := range slices.Clone(e.items) {
				if selected.isRemoved || !slices.Equal(selected.Path, path) {
					continue
				}
				selected.isRemoved = true
				example := module.Import{Module: to.Module}
				if isSameModule {
					example = e.Import
				}
				isPassedOn := e.Exported && passesOn && selected.Alias == ""
				if !isHome && !isPassedOn {
					p.addItem(each, example, module.ImportItem{Path: newPath, Alias: selected.Alias}, e.Exported)
				}
			}
		}
	}
}

// Delete notes that a declaration is deleted, with the imports that select it.
// It reports false, and notes nothing, if one of them passes it on.
func (p *Plan) Delete(symbol *model.Symbol) bool {
	var selecting []*item
	for _, each := range p.importersOf(symbol.File.Module) {
		for _, e := range each.edges {
			for _, selected := range e.items {
				if IsSameModule(e.Module, symbol.File.Module) && slices.Equal(selected.Path, symbol.Path()) {
					if e.Exported {
						return false
					}
					selecting = append(selecting, selected)
				}
			}
		}
	}
	for _, selected := range selecting {
		selected.isRemoved = true
	}
	p.Remove(symbol.Node().Span())
	return true
}

// prune removes the imports of a file that only the code which leaves it needs.
func (p *Plan) prune(tree *syntax.Tree, imports *importer) {
	gone := p.gone[tree.File.Path]
	leaves := map[string]bool{}
	stays := map[string]bool{}
	for statement := range tree.Root().Children() {
		statement.Walk(func(node syntax.Node) bool {
			isSelected := node.Parent().Kind() == syntax.KindMember && node.Parent().Name() == node
			switch {
			case node.Kind() != syntax.KindIdent || isSelected:
			case containsAny(gone, node.Span()):
				leaves[node.Text()] = true
			default:
				stays[node.Text()] = true
			}
			return node.Kind() != syntax.KindImport
		})
	}
	isUnused := func(name string, s state) bool { return leaves[name] && !stays[name] && !s.isNeeded }
	for _, e := range imports.edges {
		if e.Exported {
			continue
		}
		e.isRemoved = e.isWhole && isUnused(p.rules.ImportedAs(e.Import), e.state)
		for _, selected := range e.items {
			selected.isRemoved = selected.isRemoved || isUnused(nameOf(selected.ImportItem), selected.state)
		}
	}
}
