package catalog

import (
	"runtime"
	"slices"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// variantsAtOnce is how many other configurations are analyzed side by side. One is mostly serial work,
// and each holds memory until it is read.
const variantsAtOnce = 3

// collect reads the other configurations first, so that what the run's own says of a name wins.
func (c *Catalog) collect() error {
	c.live = c.ctx.Liveness()
	c.addModules(c.ctx.Graph())
	live := ownConfiguration
	for variants := range slices.Chunk(c.ctx.Variants(), variantsAtOnce) {
		programs := make([]*model.Program, len(variants))
		parallel.Each(len(variants), func(i int) { programs[i] = variants[i].Analyze() })
		for i, variant := range variants {
			live <<= 1
			c.addModules(variant.Graph())
			c.add(programs[i], live, variant)
		}
		if err := c.ctx.Context().Err(); err != nil {
			return err
		}
	}
	if live != ownConfiguration {
		c.reclaim()
	}
	c.add(c.ctx.Analyze(), ownConfiguration, nil)
	for _, m := range c.modules {
		for _, file := range m.Files {
			file.byKey = nil
		}
	}
	c.reclaim()
	return nil
}

// reclaim frees the programs that have been read. Left to itself, the collector would run while the next
// one is alive, which takes five times as long and frees less.
func (c *Catalog) reclaim() {
	if !c.ctx.Job().Watched {
		runtime.GC()
	}
}

// A visit is a file as one configuration has it.
type visit struct {
	file     *File
	analyzed *model.File
	// items has the item of each of the file's symbols, and fresh those that no earlier configuration has.
	items []*Item
	fresh []Item
}

// scratch is one goroutine's buffers.
type scratch struct {
	finder
	refs      []Ref
	implicit  []Ref
	signature model.Signature
}

// add takes the declarations and references of the run's own program, or of a variant's novel code.
// Nothing in the catalog points into the program afterwards.
func (c *Catalog) add(program *model.Program, live liveness, variant *compiler.TransformerContext) {
	defer c.ctx.Time("collect")()
	v := &view{program, map[*model.File]*File{}}
	var visits []visit
	for analyzed := range program.Files() {
		m := c.modules[analyzed.Module.ID]
		file := m.files[analyzed.Name]
		if file == nil {
			file = &File{Module: m, Name: analyzed.Name, Tree: analyzed.Tree, language: program.Language}
			m.files[file.Name], m.Files = file, append(m.Files, file)
		} else if file.Tree != analyzed.Tree {
			continue
		}
		v.files[analyzed], visits = file, append(visits, visit{file: file, analyzed: analyzed})
	}
	parallel.Each(len(visits), func(i int) { visits[i].declare(live) })
	for _, visit := range visits {
		for i := range visit.fresh {
			visit.fresh[i].index = int32(len(c.numbered))
			c.numbered = append(c.numbered, &visit.fresh[i])
		}
	}
	parallel.EachWith(len(visits), func() *scratch { return &scratch{finder: finder{view: v}} }, func(buffers *scratch, i int) {
		visit := &visits[i]
		novel := variant == nil || variant.IsNovel(visit.file.Tree)
		defer parallel.Blame(visit.analyzed.Path())
		for j, symbol := range visit.analyzed.Symbols {
			// Which opening declares a namespace can differ in any file.
			if item := visit.items[j]; variant == nil || !item.linked && (novel && variant.IsNovelAt(symbol.Node()) || symbol.Kind == model.Namespace) {
				c.link(&buffers.finder, item, symbol)
				if item.documented {
					item.detail = buffers.detailOf(symbol)
				}
			}
		}
		if novel && visit.file.Module.documented {
			visit.file.addRefs(visit.analyzed, buffers)
			visit.file.addNamespaceDocs(visit.analyzed, &buffers.finder)
		}
	})
}

func (c *Catalog) addModules(graph *module.Graph) {
	for _, declared := range graph.Modules {
		m := c.modules[declared.ID]
		if m == nil {
			m = &Module{Module: declared, files: map[string]*File{}, documented: !c.options.NoDeps || declared.Origin == module.Own}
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

// declare makes an item for each symbol that has none.
func (v *visit) declare(live liveness) {
	file, symbols := v.file, v.analyzed.Symbols
	v.items = make([]*Item, len(symbols))
	missing := len(symbols)
	if file.byKey == nil {
		file.byKey = make(map[itemKey]*Item, missing)
	} else {
		for i, symbol := range symbols {
			v.items[i] = file.byKey[keyOf(symbol)]
			if v.items[i] != nil {
				v.items[i].live |= live
				missing--
			}
		}
	}
	v.fresh, file.items = make([]Item, 0, missing), slices.Grow(file.items, missing)
	for i, symbol := range symbols {
		if v.items[i] != nil {
			continue
		}
		v.fresh = v.fresh[:len(v.fresh)+1]
		item, node := &v.fresh[len(v.fresh)-1], symbol.Node()
		*item = Item{
			Name: symbol.Name, File: file, Line: int32(symbol.Span().Position().Line), Kind: symbol.Kind, Visibility: symbol.Visibility,
			Traits: symbol.Traits, decl: node.ID, first: node.First(), last: node.Last(), live: live, shownAs: item,
		}
		v.items[i], file.byKey[keyOf(symbol)], file.items = item, item, append(file.items, item)
	}
}

// link connects an item to those that its symbol names.
func (c *Catalog) link(f *finder, item *Item, symbol *model.Symbol) {
	f.remember(symbol, item)
	item.linked = true
	item.parent, item.receiver = f.item(symbol.Parent), f.item(symbol.Receiver())
	// A namespace of a module that is left out may have members that are not.
	item.documented = c.isDocumented(symbol) && (item.File.Module.documented || symbol.Kind == model.Namespace)
	if !item.documented {
		return
	}
	for _, implemented := range f.program.Implemented(symbol) {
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

func (c *Catalog) isDocumented(symbol *model.Symbol) bool {
	switch {
	case symbol.Kind == model.Test:
		return false
	case symbol.Kind == model.Alias, symbol.Kind == model.Namespace && symbol.Node().Kind() != syntax.KindNamespaceDecl:
		// What a file calls its imports is no part of a module, even with --private.
		return symbol.IsPublic()
	}
	return c.options.Private || isReachable(symbol)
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
