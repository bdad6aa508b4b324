package model

import (
	"strconv"
	"strings"
)

// identity gives symbols names that hold from one program to another.
type identity struct {
	ids     map[*Symbol]string
	symbols map[string]*Symbol
}

func (p *Program) indexIdentity() *identity {
	count := 0
	for file := range p.Files() {
		count += len(file.Symbols)
	}
	index := &identity{make(map[*Symbol]string, count), make(map[string]*Symbol, count)}
	repeats, separator := map[string]int{}, p.Language.Separator()
	var path []string
	for symbol := range p.Symbols() {
		path = symbol.pathIn(path)
		id := symbol.File.Module.ID + ":" + strings.Join(path, separator)
		if index.symbols[id] != nil {
			repeats[id]++
			id += "#" + strconv.Itoa(repeats[id]+1)
		}
		index.ids[symbol], index.symbols[id] = id, symbol
	}
	return index
}

// ID returns `module:qualified name`, with `#2` and so on for later symbols of the same name.
// It is unique in the program, and empty for a Local or a Builtin.
func (p *Program) ID(symbol *Symbol) string { return p.identity().ids[symbol] }

// Match returns the symbol of p that is the same thing as a symbol of another program, or nil.
// That is the one declared at the same node of a shared tree, and otherwise the one with the same ID.
func (p *Program) Match(symbol *Symbol, from *Program) *Symbol {
	if symbol.File == nil {
		return symbol
	}
	if file := p.File(symbol.File.Path()); file != nil && file.Tree == symbol.File.Tree && !symbol.Is(Generated) {
		node := symbol.Node()
		if symbol.Ident != 0 {
			node = file.Tree.Node(symbol.Ident)
		}
		if same := file.SymbolOf(node); same != nil {
			return same
		}
	}
	return p.identity().symbols[from.ID(symbol)]
}
