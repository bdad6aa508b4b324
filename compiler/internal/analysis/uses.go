package analysis

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
)

// maxSearches is how many symbols' uses are searched for one by one. A transformer that asks for more
// probably asks for all, and an index is then cheaper.
const maxSearches = 8

// A useIndex has the uses of every symbol, in two parts, so that the uses of the target's own symbols
// never cost a library's bodies.
type useIndex struct {
	// own covers the modules that can see the target's own code, and rest the others.
	own, rest func() map[*model.Symbol][]model.Reference
	searches  atomic.Int32
}

func newUseIndex(p *Program) *useIndex {
	index := new(useIndex)
	partition := sync.OnceValues(p.partitionByOwn)
	index.own = sync.OnceValue(func() map[*model.Symbol][]model.Reference {
		own, _ := partition()
		return p.indexUses(own)
	})
	index.rest = sync.OnceValue(func() map[*model.Symbol][]model.Reference {
		_, rest := partition()
		return p.indexUses(rest)
	})
	return index
}

// partitionByOwn returns the units that are the target's own or import one that is, and the others.
func (p *Program) partitionByOwn() (own, rest []*Unit) {
	seesOwn := map[*Unit]bool{}
	for _, unit := range p.Units {
		seesOwn[unit] = unit.Module.Origin == module.Own || slices.ContainsFunc(unit.Imports, func(u *Unit) bool { return seesOwn[u] })
		if seesOwn[unit] {
			own = append(own, unit)
		} else {
			rest = append(rest, unit)
		}
	}
	return own, rest
}

func (p *Program) indexUses(units []*Unit) map[*model.Symbol][]model.Reference {
	uses := map[*model.Symbol][]model.Reference{}
	if !p.Check(units...) {
		return uses
	}
	for _, unit := range units {
		for _, file := range unit.Files {
			for r := range file.Model.ReferencesIn(file.Tree.Root()) {
				// A Local's own file is searched when asked. Few are named elsewhere.
				if !r.Symbol.Is(model.Local) || r.Symbol.File != file.Model {
					uses[r.Symbol] = append(uses[r.Symbol], r)
				}
			}
		}
	}
	return uses
}

// References implements [model.Program.References].
func (p *Program) References(symbol *model.Symbol) []model.Reference {
	if symbol.File != nil && symbol.Is(model.Local) {
		if IsConfined(symbol) {
			return usesWithin(symbol.File, outermostFunction(symbol.Node()), symbol)
		}
		return append(usesWithin(symbol.File, symbol.File.Tree.Root(), symbol), p.indexedUses(symbol)...)
	}
	if symbol.File != nil && p.IsAlwaysNamed(symbol) && p.uses.searches.Add(1) <= maxSearches {
		if found := p.searchUses(symbol); !slices.ContainsFunc(found, MayGiveAnotherName) {
			return found
		}
	}
	return p.indexedUses(symbol)
}

// outermostFunction returns the outermost function around a node, or else its tree's root.
func outermostFunction(node syntax.Node) syntax.Node {
	outermost := node.Tree.Root()
	for ; node.Exists(); node = node.Parent() {
		if node.Kind() == syntax.KindFuncDecl {
			outermost = node
		}
	}
	return outermost
}

// IsConfined reports whether a symbol can be named in its own body alone. A parameter is not:
// a call or a pattern elsewhere can name it.
func IsConfined(symbol *model.Symbol) bool {
	return symbol.Is(model.Local) && (symbol.Kind == model.Variable || symbol.Kind == model.Constant)
}

// MayGiveAnotherName reports whether code elsewhere may use a symbol, through this occurrence, without spelling it.
func MayGiveAnotherName(r model.Reference) bool { return r.Role == model.Mention }

// IsAlwaysNamed reports whether every use of a symbol lies in one of the [Program.Spellings] of its name,
// unless one of those gives it another name.
func (p *Program) IsAlwaysNamed(symbol *model.Symbol) bool {
	return p.request.Analyzer.IsAlwaysNamed(symbol) && !HasAliasInManifest(p.request.Modules, symbol.Name)
}

// HasAliasInManifest reports whether one of the modules imports something of this name under another.
func HasAliasInManifest(modules []*module.Module, name string) bool {
	for _, m := range modules {
		for _, imported := range m.Imports {
			for _, item := range imported.Items {
				if item.Alias != "" && item.Path[len(item.Path)-1] == name {
					return true
				}
			}
		}
	}
	return false
}

func (p *Program) indexedUses(symbol *model.Symbol) []model.Reference {
	own := p.uses.own()[symbol]
	if symbol.File != nil && symbol.File.Module.Origin == module.Own {
		return slices.Clip(own)
	}
	all := slices.Concat(p.uses.rest()[symbol], own)
	slices.SortStableFunc(all, func(a, b model.Reference) int { return a.File.Module.Index - b.File.Module.Index })
	return all
}

// searchUses checks only the bodies that spell a symbol's name, or have a macro that may use it.
func (p *Program) searchUses(symbol *model.Symbol) []model.Reference {
	files := p.Files(p.request.Modules[symbol.File.Module.Index:], false)
	found := make([][]model.Reference, len(files))
	parallel.Each(len(files), func(index int) {
		for _, node := range p.Spellings(files[index].Tree, symbol.Name) {
			found[index] = append(found[index], usesWithin(files[index], node, symbol)...)
		}
		slices.SortStableFunc(found[index], writtenFirst)
	})
	return slices.Concat(found...)
}

func writtenFirst(a, b model.Reference) int {
	switch {
	case a.Implicit == b.Implicit:
		return compareNodes(a, b)
	case a.Implicit:
		return 1
	}
	return -1
}

func usesWithin(file *model.File, node syntax.Node, symbol *model.Symbol) []model.Reference {
	var found []model.Reference
	for r := range file.ReferencesIn(node) {
		if r.Symbol == symbol {
			found = append(found, r)
		}
	}
	return found
}

// Spellings returns the outermost nodes that spell a name, or that use a macro which may look it up.
func (p *Program) Spellings(tree *syntax.Tree, name string) []syntax.Node {
	var found []syntax.Node
	for use := range tree.Nodes(syntax.KindMacro) {
		if p.request.Analyzer.MacroMayUse(use, name) {
			found = append(found, use)
		}
	}
	if strings.Contains(tree.File.Text, name) {
		for id := range syntax.NodeID(tree.Size()) {
			node := tree.Node(id)
			if spells(node, name) {
				found = append(found, node)
			}
		}
	}
	slices.SortFunc(found, func(a, b syntax.Node) int { return cmp.Or(cmp.Compare(a.First(), b.First()), cmp.Compare(b.ID, a.ID)) })
	var outermost []syntax.Node
	for _, node := range found {
		if len(outermost) == 0 || !outermost[len(outermost)-1].Contains(node) {
			outermost = append(outermost, node)
		}
	}
	return outermost
}

// spells reports whether a node is a name, as an Ident or in quotes, or is code that is not parsed and has the name.
func spells(node syntax.Node, name string) bool {
	switch node.Kind() {
	case syntax.KindIdent, syntax.KindLiteral:
		return strings.Trim(node.Text(), `"`) == name
	case syntax.KindBad:
		return strings.Contains(node.Text(), name)
	default:
		return false
	}
}
