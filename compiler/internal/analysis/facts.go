package analysis

import (
	"cmp"
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// facts are what an outline or a body records, beside names and types.
type facts struct {
	// implicit are in the order of their nodes.
	implicit []model.Reference
	// uncommon is nil for most bodies.
	uncommon *uncommonFacts
}

type uncommonFacts struct {
	unnamed unnamedSymbols
	// dead are in source order, and none holds another.
	dead        []syntax.NodeID
	diagnostics []finding
	// suggestions wait for a diagnostic at their place.
	suggestions map[source.Span]Suggestion
	consulted   Consulted
	notes       Notes
}

// unnamedSymbols are what the declarations declare that have no Name part, in the order of those.
type unnamedSymbols []*model.Symbol

func (u unnamedSymbols) search(declaration syntax.NodeID) (index int, found bool) {
	return slices.BinarySearchFunc(u, declaration, func(s *model.Symbol, id syntax.NodeID) int { return cmp.Compare(s.Decl, id) })
}

// add keeps the first symbol of each declaration.
func (u *unnamedSymbols) add(symbol *model.Symbol) {
	index, found := u.search(symbol.Decl)
	if !found {
		*u = slices.Insert(*u, index, symbol)
	}
}

// of returns what a declaration declares, or nil.
func (u unnamedSymbols) of(declaration syntax.Node) *model.Symbol {
	index, found := u.search(declaration.ID)
	if !found {
		return nil
	}
	return u[index]
}

// Consulted is what a check has depended on that its code does not spell out.
type Consulted struct {
	// Names were looked up, as a macro looks up what its generated code calls.
	Names []syntax.Name
	// Conditions decided a rule, as the platform decides how wide a `long` is.
	Conditions []module.Condition
}

// noUncommonFacts is never changed.
var noUncommonFacts uncommonFacts

// rare returns the uncommon facts, for reading.
func (f *facts) rare() *uncommonFacts { return cmp.Or(f.uncommon, &noUncommonFacts) }

// addRare returns the uncommon facts, for writing.
func (f *facts) addRare() *uncommonFacts {
	if f.uncommon == nil {
		f.uncommon = new(uncommonFacts)
	}
	return f.uncommon
}

// seal orders what has been recorded.
func (f *facts) seal() {
	slices.SortStableFunc(f.implicit, compareNodes)
	f.implicit = slices.Compact(f.implicit)
	if f.uncommon != nil {
		slices.Sort(f.uncommon.dead)
		f.uncommon.dead = slices.Compact(f.uncommon.dead)
	}
}

func compareNodes(a, b model.Reference) int { return cmp.Compare(a.ID, b.ID) }

// A nameTable says what the Idents mean whose ordinals start at first.
type nameTable struct {
	first   int
	symbols []*model.Symbol
	roles   []model.Role
}

func newNameTable(first, count int) nameTable {
	return nameTable{first, make([]*model.Symbol, count), make([]model.Role, count)}
}

func (t *nameTable) get(ident syntax.Node) (*model.Symbol, model.Role) {
	if index := uint(ident.Ordinal() - t.first); index < uint(len(t.symbols)) {
		return t.symbols[index], t.roles[index]
	}
	return nil, 0
}

func (t *nameTable) set(ident syntax.Node, symbol *model.Symbol, role model.Role) {
	ordinal := ident.Ordinal()
	if index := uint(ordinal - t.first); ordinal != 0 && index < uint(len(t.symbols)) {
		t.symbols[index] = symbol
		t.roles[index] = role
	}
}

func (t *nameTable) clear(first, count int) {
	clear(t.symbols[first-t.first:][:count])
	clear(t.roles[first-t.first:][:count])
}

// part returns a copy of some of the table.
func (t *nameTable) part(first, count int) nameTable {
	return nameTable{first, slices.Clone(t.symbols[first-t.first:][:count]), slices.Clone(t.roles[first-t.first:][:count])}
}

// copyFrom puts all of another table into this one, from an ordinal on.
func (t *nameTable) copyFrom(other nameTable, first int) {
	copy(t.symbols[first-t.first:], other.symbols)
	copy(t.roles[first-t.first:], other.roles)
}

// A typeTable has the types of the nodes from first on.
type typeTable struct {
	first syntax.NodeID
	of    []*model.Type
}

// slot returns where a node's type is kept, or nil if the table does not reach it.
func (t *typeTable) slot(node syntax.NodeID) **model.Type {
	if index := uint(node - t.first); node != 0 && index < uint(len(t.of)) {
		return &t.of[index]
	}
	return nil
}

// nodesIn returns the range of indices that a node and all below it have.
func nodesIn(node syntax.Node) (first syntax.NodeID, count int) {
	if !node.Exists() {
		return 0, 0
	}
	first = node.Earliest()
	return first, int(node.ID-first) + 1
}

// ordinalsIn returns the range of ordinals that the Idents within a node have.
func ordinalsIn(node syntax.Node) (first, count int) {
	start, size := nodesIn(node)
	for id := range syntax.NodeID(size) {
		if inner := node.Tree.Node(start + id); inner.Ordinal() != 0 && node.Contains(inner) {
			first = cmp.Or(first, inner.Ordinal())
			count = inner.Ordinal() - first + 1
		}
	}
	return first, count
}
