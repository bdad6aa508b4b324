package model

import (
	"strconv"
	"strings"
)

// labels are the names by which a user picks out one symbol of a program.
type labels struct {
	of      map[*Symbol]string
	symbols map[string]*Symbol
}

func (p *Program) indexLabels() *labels {
	index := &labels{map[*Symbol]string{}, map[string]*Symbol{}}
	repeats := map[string]int{}
	for symbol := range p.Symbols() {
		label := symbol.File.Module.ID + ":" + strings.Join(symbol.Path(), p.Language.Separator())
		if index.symbols[label] != nil {
			repeats[label]++
			label += "#" + strconv.Itoa(repeats[label]+1)
		}
		index.of[symbol] = label
		index.symbols[label] = symbol
	}
	return index
}

// ID returns a name for people that [Program.Find] takes back: `module:qualified name`, with `#2` and so on for later
// symbols of the same name. It is empty for a Local or a Builtin. To match symbols of two programs, use [Symbol.Key].
func (p *Program) ID(symbol *Symbol) string { return p.labels().of[symbol] }
