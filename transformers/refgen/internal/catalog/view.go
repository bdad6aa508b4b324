package catalog

import (
	"hash/crc32"

	"ex/compiler/model"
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

// A finder is a view for one goroutine. Most names mean something that was named just before, so it remembers the latest.
type finder struct {
	*view
	recent [1024]recentSymbol
}

type recentSymbol struct {
	symbol *model.Symbol
	item   *Item
	index  int32
}

// item returns a symbol's item, or nil for a local or a builtin.
func (f *finder) item(symbol *model.Symbol) *Item {
	if symbol == nil || symbol.Is(model.Local) {
		return nil
	}
	return f.find(symbol).item
}

func (f *finder) find(symbol *model.Symbol) *recentSymbol {
	recent := &f.recent[int(symbol.Decl)%len(f.recent)]
	if recent.symbol != symbol {
		var item *Item
		if file := f.files[symbol.File]; file != nil {
			item = file.byKey[keyOf(symbol)]
		}
		f.remember(symbol, item)
	}
	return recent
}

func (f *finder) remember(symbol *model.Symbol, item *Item) {
	recent := &f.recent[int(symbol.Decl)%len(f.recent)]
	*recent = (recentSymbol{symbol: symbol, item: item})
	if item != nil {
		recent.index = item.index
	}
}
