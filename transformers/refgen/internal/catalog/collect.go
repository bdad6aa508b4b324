package catalog

import (
	"hash/crc32"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// A view leads from the symbols of one program to the catalog's items.
type view struct {
	program *model.Program
	files   map[*model.File]*File
}

// An itemKey tells a file's declarations apart in every configuration, since those share the tree.
type itemKey uint64

func keyOf(symbol *model.Symbol) itemKey {
	name := uint32(symbol.Ident)
	if name == 0 {
		// A macro can declare several symbols at one node.
		name = ^crc32.ChecksumIEEE([]byte(symbol.Name))
	}
	return itemKey(symbol.Decl)<<32 | itemKey(name)
}

// item returns a symbol's item, or nil for a local or a builtin.
func (v *view) item(symbol *model.Symbol) *Item {
	if symbol == nil || symbol.Is(model.Local) {
		return nil
	}
	if file := v.files[symbol.File]; file != nil {
		return file.byKey[keyOf(symbol)]
	}
	return nil
}

func (c *Catalog) collect() error {
	program := c.ctx.Analyze()
	variants := c.ctx.Variants()
	c.live, c.everywhere = c.ctx.Liveness(), 2<<len(variants)-1
	c.own = c.add(c.ctx.Graph(), program, 1)
	for index, variant := range variants {
		if err := c.ctx.Context().Err(); err != nil {
			return err
		}
		c.add(variant.Graph(), variant.AnalyzeTransient(), 2<<index)
	}
	return nil
}

// A visit is a file as one configuration has it.
type visit struct {
	file     *File
	analyzed *model.File
	// fresh are the symbols that no earlier configuration has, and items theirs.
	fresh []*model.Symbol
	items []Item
	// unread says that some of the file's names may not be among its Refs yet.
	unread bool
}

// add takes from a program what the earlier configurations did not have. Nothing in the catalog
// points into the program afterwards, unless it is the first.
func (c *Catalog) add(graph *module.Graph, program *model.Program, live liveness) *view {
	defer c.ctx.Time("collect")()
	c.addModules(graph)
	v := &view{program, map[*model.File]*File{}}
	var visits []visit
	for analyzed := range program.Files() {
		m := c.modules[analyzed.Module.ID]
		file := m.files[analyzed.Name]
		if file == nil {
			file = &File{Module: m, Name: analyzed.Name, Tree: analyzed.Tree}
			m.files[file.Name], m.Files = file, append(m.Files, file)
		} else if file.Tree != analyzed.Tree {
			continue
		}
		v.files[analyzed] = file
		visits = append(visits, visit{file: file, analyzed: analyzed, unread: m.documented && (file.live == 0 || file.partial)})
		file.partial = (file.live == 0 || file.partial) && len(analyzed.Dead()) > 0
		file.live |= live
	}
	parallel.Each(len(visits), func(i int) { visits[i].declare(live) })
	for _, visit := range visits {
		for i := range visit.items {
			visit.items[i].index = int32(len(c.items))
			c.items = append(c.items, &visit.items[i])
		}
	}
	parallel.EachWith(len(visits), func() *[]Ref { return new([]Ref) }, func(scratch *[]Ref, i int) {
		visit := &visits[i]
		defer parallel.Blame(visit.analyzed.Path())
		for j, symbol := range visit.fresh {
			c.link(v, &visit.items[j], symbol)
		}
		if visit.unread {
			visit.file.addRefs(v, visit.analyzed, scratch)
		}
	})
	return v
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
	file := v.file
	if file.byKey == nil {
		file.byKey, v.fresh = make(map[itemKey]*Item, len(v.analyzed.Symbols)), v.analyzed.Symbols
	} else {
		for _, symbol := range v.analyzed.Symbols {
			if item := file.byKey[keyOf(symbol)]; item != nil {
				item.live |= live
			} else {
				v.fresh = append(v.fresh, symbol)
			}
		}
	}
	v.items, file.items = make([]Item, len(v.fresh)), slices.Grow(file.items, len(v.fresh))
	for i, symbol := range v.fresh {
		item, node := &v.items[i], symbol.Node()
		*item = Item{
			Name: symbol.Name, File: file, Line: int32(symbol.Span().Position().Line), Kind: symbol.Kind,
			Visibility: symbol.Visibility, Traits: symbol.Traits, decl: node.ID, first: node.First(), last: node.Last(), live: live, shownAs: item,
		}
		file.byKey[keyOf(symbol)], file.items = item, append(file.items, item)
	}
}

// link connects an item to those that its symbol names.
func (c *Catalog) link(v *view, item *Item, symbol *model.Symbol) {
	item.parent, item.receiver = v.item(symbol.Parent), v.item(symbol.Receiver())
	if item.documented = c.isDocumented(symbol) && (item.File.Module.documented || symbol.Kind == model.Namespace); !item.documented {
		return
	}
	if symbol.Kind.IsType() || symbol.Parent != nil || symbol.Kind == model.Impl {
		for _, implemented := range v.program.Implemented(symbol) {
			if base := v.item(implemented); base != nil {
				item.Implements = append(item.Implements, base)
			}
		}
	}
	if written := symbol.Node().Type(); written.Kind().IsDeclaration() && !written.Name().Exists() {
		if inner := v.item(symbol.File.SymbolOf(written)); inner != nil {
			inner.shownAs = item
		}
	}
	if c.own == nil {
		item.symbol = symbol
	} else {
		item.detail = new(Detail)
		v.describe(item.detail, symbol)
		for i := range item.detail.Signature {
			item.detail.Signature[i].Symbol = nil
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
