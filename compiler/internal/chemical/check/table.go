package check

import (
	"iter"
	"math/bits"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A table maps names to symbols, with open addressing. The zero table is empty.
// Lookups are most of a checker's work, and most fail: this one fails without reading a symbol, and with no call.
type table struct {
	entries []tableEntry
	count   int
}

type tableEntry struct {
	name   syntax.Name
	symbol *model.Symbol
}

// find returns a name's entry, or the free one that it would take.
func (t *table) find(name syntax.Name) *tableEntry {
	// Names that are declared together are numbered together, and would otherwise make long runs.
	for index := int(uint64(name) * 0x9E3779B97F4A7C15 >> 33); ; index++ {
		if entry := &t.entries[index&(len(t.entries)-1)]; entry.name == name || entry.name == 0 {
			return entry
		}
	}
}

func (t *table) get(name syntax.Name) *model.Symbol {
	if t.count == 0 {
		return nil
	}
	return t.find(name).symbol
}

// put adds a symbol under its own name.
func (t *table) put(symbol *model.Symbol) { t.set(symbol.Word, symbol) }

// set adds a symbol, which hides an earlier one of that name.
func (t *table) set(name syntax.Name, symbol *model.Symbol) {
	if name == 0 {
		return
	}
	t.reserve(t.count + 1)
	entry := t.find(name)
	if entry.name == 0 {
		t.count++
	}
	*entry = tableEntry{name, symbol}
}

// reserve makes room for a number of names in all.
func (t *table) reserve(count int) {
	if count*4 <= len(t.entries)*3 {
		return
	}
	old := *t
	*t = table{entries: make([]tableEntry, 1<<bits.Len(uint(count*4/3)))}
	t.setAll(&old)
}

func (t *table) setAll(from *table) {
	for _, entry := range from.entries {
		t.set(entry.name, entry.symbol)
	}
}

// all yields the symbols in no fixed order.
func (t *table) all() iter.Seq[*model.Symbol] {
	return func(yield func(*model.Symbol) bool) {
		for _, entry := range t.entries {
			if entry.symbol != nil && !yield(entry.symbol) {
				return
			}
		}
	}
}
