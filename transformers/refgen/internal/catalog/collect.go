package catalog

import (
	"errors"
	"slices"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
	"ex/compiler/view"
)

// A collector takes what the catalog needs from the view. Nothing in the catalog points into a program afterwards.
type collector struct {
	*Catalog
	view  *view.View
	files map[*view.File]*File
	// namespaces have one item each, though each configuration may declare one at another opening.
	namespaces map[model.Key]*Item
}

// A visit is the samples that one configuration gives of a file.
type visit struct {
	file    *File
	samples []view.Sample
	// symbols are those that the samples declare, and items has the item of each.
	symbols []*model.Symbol
	items   []Item
}

// scratch is one goroutine's buffers.
type scratch struct {
	finder
	refs      []Ref
	implicit  []Ref
	signature model.Signature
}

// collect reads each piece of code once: in the run's configuration, or else in another that compiles it.
func (c *Catalog) collect() error {
	all := c.ctx.View()
	graphs, _ := all.Graphs() // Samples has the same error
	for _, graph := range graphs {
		c.addModules(graph.Graph)
	}
	col := &collector{Catalog: c, view: all, files: map[*view.File]*File{}, namespaces: map[model.Key]*Item{}}
	col.addFiles(graphs)
	c.markStandardModules()
	c.withhold()
	for samples, err := range all.Samples(all.Files()) {
		switch {
		case err == nil:
			col.add(samples)
		case errors.Is(err, view.ErrTooManyConfigurations):
			c.ctx.Report(diag.New(compiler.TooManyConfigurations, source.Span{}, "%v", err))
		default:
			return err
		}
	}
	for _, file := range col.files {
		file.bySite = nil
	}
	return nil
}

// add takes the samples of one configuration. All that they name is declared in them, or in earlier ones.
func (c *collector) add(samples []view.Sample) {
	defer c.ctx.Time("collect")()
	visits := c.visitsOf(samples)
	parallel.Each(len(visits), func(i int) { c.declare(&visits[i]) })
	for i := range visits {
		c.number(&visits[i])
	}
	parallel.EachWith(len(visits), c.newScratch, func(buffers *scratch, i int) { c.read(&visits[i], buffers) })
	c.addConformances(samples)
}

func (c *collector) newScratch() *scratch { return &scratch{finder: finder{collector: c}} }

func (c *collector) addFiles(graphs []view.Graph) {
	for _, graph := range graphs {
		for _, declared := range graph.Modules {
			m := c.modules[declared.ID]
			m.condition = m.condition.Or(graph.Condition)
		}
	}
	for _, source := range c.view.Files() {
		m := c.modules[source.Module.ID]
		if m.files[source.Name] != nil { // another folder's module has the same ID elsewhere, and a file of this name
			continue
		}
		file := &File{Module: m, Name: source.Name, Tree: source.Tree, language: c.Language, condition: source.Condition}
		c.files[source] = file
		m.files[file.Name] = file
		m.sources = append(m.sources, file)
	}
}

// visitsOf groups samples by their files.
func (c *collector) visitsOf(samples []view.Sample) []visit {
	var visits []visit
	for _, sample := range samples {
		file := c.files[sample.Source]
		if file == nil {
			continue
		}
		if len(visits) == 0 || visits[len(visits)-1].file != file {
			visits = append(visits, visit{file: file})
		}
		last := &visits[len(visits)-1]
		last.samples = append(last.samples, sample)
	}
	return visits
}

// declare makes an item for each symbol of a visit.
func (c *collector) declare(v *visit) {
	v.symbols = slices.Clip(v.samples[0].Symbols())
	for _, sample := range v.samples[1:] {
		v.symbols = append(v.symbols, sample.Symbols()...)
	}
	v.items = make([]Item, len(v.symbols))
	if v.file.bySite == nil {
		v.file.bySite = make(map[site]*Item, len(v.symbols))
	}
	for i, symbol := range v.symbols {
		node, item := symbol.Node(), &v.items[i]
		condition, _ := c.view.ConditionOf(v.samples[0].Source, node) // Samples has met any error
		*item = Item{
			Name: symbol.Name, File: v.file, Line: int32(symbol.Span().Position().Line), Kind: symbol.Kind, Visibility: symbol.Visibility,
			Traits: symbol.Traits, decl: node.ID, first: node.First(), last: node.Last(), condition: condition, shownAs: item,
		}
		if !condition.Always() {
			item.tie().key = symbol.Key()
		}
		v.file.bySite[siteOf(symbol)] = item
	}
}

// number lists a visit's items, but for the namespaces that an earlier configuration has.
func (c *collector) number(v *visit) {
	v.file.items = slices.Grow(v.file.items, len(v.items))
	for i, symbol := range v.symbols {
		item := &v.items[i]
		if symbol.Kind == model.Namespace {
			if c.namespaces[symbol.Key()] != nil {
				continue
			}
			c.namespaces[symbol.Key()] = item
		}
		item.index = int32(len(c.numbered))
		c.numbered = append(c.numbered, item)
		v.file.items = append(v.file.items, item)
	}
}

// itemOf returns the item of a symbol of any configuration that is not Local, or nil.
func (c *collector) itemOf(symbol *model.Symbol) *Item {
	if symbol.File == nil {
		return nil
	}
	if symbol.Kind == model.Namespace {
		return c.namespaces[symbol.Key()]
	}
	if file := c.files[c.view.FileOf(symbol.File)]; file != nil {
		return file.bySite[siteOf(symbol)]
	}
	return nil
}

// read links a visit's items, and takes the references in its samples.
func (c *collector) read(v *visit, buffers *scratch) {
	defer parallel.Blame(v.file.Tree.File.Path)
	buffers.program = v.samples[0].Program
	for i, symbol := range v.symbols {
		if item := &v.items[i]; item.index != 0 {
			c.link(&buffers.finder, item, symbol)
			if item.documented {
				item.detail = buffers.detailOf(symbol)
			}
		}
	}
	if v.file.isDocumented() {
		v.file.addRefs(v.samples, buffers)
		for _, sample := range v.samples {
			v.file.addNamespaceDocs(sample, &buffers.finder)
		}
	}
}

// addConformances ties items to what the documented code uses them as by their shape alone.
func (c *collector) addConformances(samples []view.Sample) {
	found := make([][]model.Conformance, len(samples))
	parallel.Each(len(samples), func(i int) {
		if file := c.files[samples[i].Source]; file != nil && file.isDocumented() {
			found[i] = samples[i].Conformances()
		}
	})
	for _, conformance := range slices.Concat(found...) {
		item, base := c.itemOf(conformance.Symbol), c.itemOf(conformance.Base)
		if item != nil && item.documented && base != nil && !slices.Contains(item.tied().declaredBases, base) {
			item.tie().declaredBases = append(item.tie().declaredBases, base)
		}
	}
}

func (c *Catalog) addModules(graph *module.Graph) {
	for _, declared := range graph.Modules {
		m := c.modules[declared.ID]
		if m == nil {
			m = &Module{Module: declared, files: map[string]*File{}, condition: module.Never(), documented: !c.options.NoDeps || declared.Origin == module.Own}
			c.modules[m.ID] = m
		}
	}
	for _, declared := range graph.Modules {
		m := c.modules[declared.ID]
		for _, edge := range declared.Imports {
			m.Imports = append(m.Imports, c.modules[edge.Module.ID])
		}
	}
	for _, plugin := range graph.Plugins {
		if m := c.modules[plugin.Module.ID]; m != nil {
			m.Macros = plugin.Macros
		}
	}
}

// link connects an item to those that its symbol names.
func (c *Catalog) link(f *finder, item *Item, symbol *model.Symbol) {
	f.remember(symbol, item)
	item.parent, item.receiver = f.item(symbol.Parent), f.item(symbol.Receiver())
	if alias := f.varyingAlias(item, writtenReceiver(symbol)); alias != nil {
		item.receiver = alias
	}
	// A namespace of a file that is left out may have members that are not.
	item.documented = c.isDocumented(symbol) && (item.File.isDocumented() || symbol.Kind == model.Namespace)
	if !item.documented {
		return
	}
	bases := slices.Clone(symbol.Overrides())
	for _, base := range symbol.Bases() {
		if f.varyingAlias(item, base.Named()) == nil {
			base = base.Underlying()
		}
		bases = append(bases, base.Named())
	}
	for _, implemented := range bases {
		if base := f.item(implemented); base != nil {
			ties := item.tie()
			ties.declaredBases = append(ties.declaredBases, base)
		}
	}
	if written := symbol.Node().Type(); written.Kind().IsDeclaration() && !written.Name().Exists() {
		if inner := f.item(symbol.File.SymbolOf(written)); inner != nil {
			inner.shownAs = item
		}
	}
}

func (f *File) isDocumented() bool { return f.Module.documented && !f.withheld }

func (c *Catalog) isDocumented(symbol *model.Symbol) bool {
	switch {
	case symbol.Kind == model.Test:
		return false
	case symbol.Kind == model.Alias, symbol.Kind == model.Namespace && symbol.Node().Kind() != syntax.KindNamespaceDecl:
		// What a file calls its imports is no part of a module, even with --private.
		return symbol.IsPublic()
	}
	return c.options.Private || isReachable(symbol) && !liesInUnclosedType(symbol.Node())
}

// isReachable reports whether other modules can use a symbol. An impl goes with the types that it joins.
func isReachable(symbol *model.Symbol) bool {
	isPublic := func(t *model.Symbol) bool { return t == nil || t.Is(model.Builtin|model.Local) || t.IsPublic() }
	switch {
	case symbol.Kind == model.Impl:
		return isPublic(symbol.Receiver()) && !slices.ContainsFunc(symbol.Bases(), func(t *model.Type) bool { return !isPublic(t.Named()) })
	case symbol.Parent != nil && symbol.Parent.Kind == model.Impl:
		return symbol.Visibility == model.Public && isReachable(symbol.Parent)
	}
	return symbol.IsPublic()
}
