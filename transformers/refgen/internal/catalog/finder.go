package catalog

import (
	"hash/crc32"

	"ex/compiler/model"
)

// A site tells a file's declarations apart. Every configuration has the same tree.
type site uint64

func siteOf(symbol *model.Symbol) site {
	name := uint32(symbol.Ident)
	if name == 0 {
		// A macro can declare several symbols at one node.
		name = ^crc32.ChecksumIEEE([]byte(symbol.Name))
	}
	return site(symbol.Decl)<<32 | site(name)
}

// A finder leads from symbols to their items, for one goroutine.
// Most names mean something that was named just before, so it remembers the latest.
type finder struct {
	*collector
	// program is that of the sample being read.
	program *model.Program
	recent  [1024]recentSymbol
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
		f.remember(symbol, f.itemOf(symbol))
	}
	return recent
}

func (f *finder) remember(symbol *model.Symbol, item *Item) {
	recent := &f.recent[int(symbol.Decl)%len(f.recent)]
	*recent = recentSymbol{symbol: symbol, item: item}
	if item != nil {
		recent.index = item.index
	}
}
