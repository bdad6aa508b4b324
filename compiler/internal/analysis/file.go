package analysis

import (
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A File is one file of a unit, with what has been found in it.
// Its questions check the bodies that they need, and can be asked once the unit is outlined.
type File struct {
	Unit *Unit
	// Index is its place in Unit.Files.
	Index int
	Tree  *syntax.Tree
	// Model is what transformers see of it.
	Model *model.File
	// Outline records for the outline, and is nil once that is done.
	Outline *Recorder

	// names has room for the whole file. Each body fills its own stretch.
	names        nameTable
	outline      *facts
	outlineTypes typeFacts
	deferred     []bodyPlace
	// bodies are in source order, and unchecked counts those that no question has needed yet.
	bodies    []Body
	unchecked atomic.Int32
	// hasDiagnostics says that the file is in its unit's list of such files.
	hasDiagnostics bool

	implicitOnce sync.Once
	implicit     []model.Reference
}

func (f *File) language() model.Language { return f.Unit.program.Load().request.Language }

func (f *File) startOutline() {
	f.Model = model.NewFile(f.Tree, f.Unit.Module, f.Unit.Module.Files[f.Index].Name, f.language(), f)
	f.names = newNameTable(0, f.Tree.Ordinals())
	f.Outline = &Recorder{file: f, names: f.names, types: &f.outlineTypes}
	f.outline = &f.Outline.facts
}

func (f *File) finishOutline() {
	f.outline.seal()
	f.Outline = nil
	f.bodies = newBodies(f.deferred)
	f.deferred = nil
	f.unchecked.Store(int32(len(f.bodies)))
	f.keepMacroNames()
	f.noteDiagnostics(f.outline)
}

// checkedAt returns the bodies that overlap a node, checked.
func (f *File) checkedAt(node syntax.Node) []Body {
	if node == f.Tree.Root() { // which has no token if the file is empty
		return f.demand(f.bodies, checked)
	}
	return f.demand(f.bodiesAt(node.First(), node.Last()), checked)
}

// Names returns the table of what Idents mean, which is final within a node.
func (f *File) Names(within syntax.Node) (first int, symbols []*model.Symbol, roles []model.Role) {
	if f.unchecked.Load() > 0 {
		f.checkedAt(within)
	}
	return f.names.first, f.names.symbols, f.names.roles
}

// SymbolOf implements [model.File.SymbolOf].
func (f *File) SymbolOf(node syntax.Node) *model.Symbol {
	node = nameOf(node)
	if ordinal := node.Ordinal(); ordinal != 0 {
		_, symbols, _ := f.Names(node)
		return symbols[ordinal]
	}
	if symbol := f.outline.rare().unnamed.of(node); symbol != nil || !node.Exists() {
		return symbol
	}
	if body := f.bodyAround(node, checked); body != nil {
		return body.facts.rare().unnamed.of(node)
	}
	return nil
}

// TypeOf implements [model.File.TypeOf].
func (f *File) TypeOf(node syntax.Node) *model.Type {
	if !node.Exists() {
		return nil
	}
	if body := f.bodyAround(node, typed); body != nil {
		if t := body.types.typeOf(node.ID); t != nil {
			return t
		}
	}
	return f.outlineTypes.typeOf(node.ID)
}

// Implicit returns the uses within a node that are not written out, in the order of their nodes.
func (f *File) Implicit(within syntax.Node) []model.Reference {
	if within != f.Tree.Root() {
		return f.collectImplicit(within)
	}
	f.implicitOnce.Do(func() { f.implicit = slices.Clip(f.collectImplicit(within)) })
	return f.implicit
}

func (f *File) collectImplicit(within syntax.Node) []model.Reference {
	parts := [][]model.Reference{implicitWithin(f.outline.implicit, within)}
	bodies := f.checkedAt(within)
	for index := range bodies {
		parts = append(parts, implicitWithin(bodies[index].facts.implicit, within))
	}
	all := slices.Concat(parts...)
	if len(parts[0]) > 0 {
		slices.SortStableFunc(all, compareNodes)
	}
	return all
}

// implicitWithin returns the part of a sorted list that lies within a node.
func implicitWithin(uses []model.Reference, node syntax.Node) []model.Reference {
	if len(uses) == 0 || node == node.Tree.Root() {
		return uses
	}
	first, _ := nodesIn(node)
	uses = uses[sort.Search(len(uses), func(i int) bool { return uses[i].ID >= first }):]
	return uses[:sort.Search(len(uses), func(i int) bool { return uses[i].ID > node.ID })]
}

// Dead returns the dead branches that overlap a node, in source order.
func (f *File) Dead(at syntax.Node) []syntax.NodeID {
	dead := slices.Clone(overlapping(f.outline.rare().dead, at))
	bodies := f.checkedAt(at)
	for index := range bodies {
		dead = append(dead, overlapping(bodies[index].facts.rare().dead, at)...)
	}
	slices.Sort(dead)
	return dead
}

// overlapping returns the part of a list of disjoint nodes, in source order, that overlaps another node.
func overlapping(nodes []syntax.NodeID, other syntax.Node) []syntax.NodeID {
	tree := other.Tree
	nodes = nodes[sort.Search(len(nodes), func(i int) bool { return tree.Node(nodes[i]).Last() >= other.First() }):]
	return nodes[:sort.Search(len(nodes), func(i int) bool { return tree.Node(nodes[i]).First() > other.Last() })]
}

// Diagnostics returns what analysis has found in the file, in no particular order.
func (f *File) Diagnostics(config module.Config, quota *SuggestionQuota) diag.List {
	return f.diagnosticsOf(slices.Concat(f.outline.rare().diagnostics, f.findingsAt(f.Tree.Root())), config, quota)
}

// OutlineDiagnostics returns what the outline has found.
func (f *File) OutlineDiagnostics(config module.Config, quota *SuggestionQuota) diag.List {
	return f.diagnosticsOf(f.outline.rare().diagnostics, config, quota)
}

// BodyDiagnostics returns what has been found in the bodies that overlap a node.
func (f *File) BodyDiagnostics(config module.Config, at syntax.Node, quota *SuggestionQuota) diag.List {
	return f.diagnosticsOf(f.findingsAt(at), config, quota)
}

func (f *File) findingsAt(node syntax.Node) []finding {
	var all []finding
	bodies := f.checkedAt(node)
	for index := range bodies {
		all = append(all, bodies[index].facts.rare().diagnostics...)
	}
	return all
}

// OutlineConsulted returns what the outline has depended on that the file does not spell out.
func (f *File) OutlineConsulted() Consulted { return f.outline.rare().consulted }

// Consulted adds to a list what the bodies that overlap a node have depended on and do not spell out.
func (f *File) Consulted(list *Consulted, at syntax.Node) {
	bodies := f.checkedAt(at)
	for index := range bodies {
		more := bodies[index].facts.rare().consulted
		list.Names = append(list.Names, more.Names...)
		list.Conditions = append(list.Conditions, more.Conditions...)
	}
}

// OutlineNotes returns the front end's notes of the outline, or nil.
func (f *File) OutlineNotes() Notes { return f.outline.rare().notes }

// Notes returns the front end's notes of the bodies that overlap a node. A check may ask for those of
// other bodies, provided that their checks never ask for its own.
func (f *File) Notes(at syntax.Node) []Notes {
	var all []Notes
	bodies := f.checkedAt(at)
	for index := range bodies {
		if notes := bodies[index].facts.rare().notes; notes != nil {
			all = append(all, notes)
		}
	}
	return all
}

// Conformances returns those that the file relies on.
func (f *File) Conformances() []model.Conformance {
	return append(f.OutlineConformances(), f.BodyConformances(f.Tree.Root())...)
}

// OutlineConformances returns those that the outline relies on.
func (f *File) OutlineConformances() []model.Conformance {
	if notes := f.OutlineNotes(); notes != nil {
		return f.conformances(notes)
	}
	return nil
}

// BodyConformances returns those that the bodies rely on that overlap a node.
func (f *File) BodyConformances(at syntax.Node) []model.Conformance {
	return f.conformances(f.Notes(at)...)
}

func (f *File) conformances(all ...Notes) []model.Conformance {
	var found []model.Conformance
	if len(all) > 0 {
		f.withWorker(func(w *worker) {
			for _, notes := range all {
				found = append(found, w.checker.Conformances(f, notes)...)
			}
		})
	}
	return found
}
