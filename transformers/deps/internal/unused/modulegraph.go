package unused

import (
	"slices"

	"ex/compiler/module"
	"ex/compiler/view"
)

// A moduleGraph is the module graph of some configurations, and what the code asks of it.
type moduleGraph struct {
	view.Graph
	byID map[string]*module.Module
	// states has, for each of the target's modules by its index, the state of each import.
	states [][]*importState
	// givenNames has the imports and items that give a module a name of their own, such as an alias.
	givenNames map[moduleName][]*vertex
	demands    []*demand
	orphans    []orphan
}

// A demand is what a piece of code needs of the imports. It holds once it is reached.
type demand struct {
	vertex
	// by is the module of the code, or nil for the program as a whole.
	by *module.Module
	// anyOf are the imports of which one is enough, if there are any.
	anyOf []*importState
	// module, if set, is the ID of one that has to be among by's imports, or theirs, and so on.
	// That is all that a member or an extension method needs.
	module string
}

// An orphan is an impl that lies outside the modules of both its type and its interface.
// No name shows where a program relies on one:
//
//	impl Hash for Point { … } // in the module glue
//	table.insert(point)       // needs glue, and names nothing in it
type orphan struct {
	used *vertex
	// module is the ID of the impl's module, and parties are those of its type's and its interface's.
	module  string
	parties []string
}

// wholeImports returns a module's imports of another that bring all its names.
func (g *moduleGraph) wholeImports(by, imported *module.Module) []*importState {
	var found []*importState
	for _, state := range g.states[by.Index] {
		if state.imported == imported.ID && len(state.items) == 0 {
			found = append(found, state)
		}
	}
	return found
}

// meetDemands keeps enough imports to meet the demands that hold, and reports whether that took any more.
func (g *moduleGraph) meetDemands(r *reachability) (changed bool) {
	keep := func(i *importState) {
		if i != nil && !i.reached {
			changed = true
			r.reach(&i.vertex)
			for _, item := range i.items { // an import needs a name to stand
				r.reach(&item.vertex)
			}
		}
	}
	for _, d := range g.demands {
		if d.reached && len(d.anyOf) > 0 && !slices.ContainsFunc(d.anyOf, (*importState).isKept) {
			keep(d.anyOf[0])
		}
	}
	if !g.hasUnusedImport() {
		return changed
	}
	var byProgram []string
	byModule := make([][]string, len(g.Modules))
	for _, d := range g.demands {
		switch {
		case !d.reached || d.module == "":
		case d.by == nil:
			byProgram = append(byProgram, d.module)
		default:
			byModule[d.by.Index] = append(byModule[d.by.Index], d.module)
		}
	}
	// Children come first, so that an import is kept for an importer only if nothing else will do.
	for index, m := range g.Modules {
		if m.Origin == module.Own && len(m.Files) > 0 {
			g.connect([]*module.Module{m}, byModule[index], keep)
		}
	}
	g.connect(g.Roots, byProgram, keep)
	return changed
}

// connect keeps a path of imports from the starts to each goal, and to each orphan that they may rely on.
func (g *moduleGraph) connect(starts []*module.Module, goals []string, keep func(*importState)) {
	kept := g.newSearch(starts, (*importState).isKept)
	all := g.newSearch(starts, func(*importState) bool { return true })
	connectTo := func(goal string) {
		if kept.finds(goal) || !all.finds(goal) {
			return
		}
		for step := all.arrival[goal]; step.from != nil; step = all.arrival[step.from.ID] {
			keep(step.through)
		}
		kept = g.newSearch(starts, (*importState).isKept)
	}
	for _, goal := range goals {
		connectTo(goal)
	}
	isMissing := func(party string) bool { return !kept.finds(party) }
	for _, o := range g.orphans {
		if o.used.reached && !slices.ContainsFunc(o.parties, isMissing) {
			connectTo(o.module)
		}
	}
}

func (g *moduleGraph) hasUnusedImport() bool {
	return slices.ContainsFunc(g.states, func(states []*importState) bool {
		return slices.ContainsFunc(states, func(i *importState) bool { return !i.isKept() })
	})
}

// A search goes breadth first through the imports, only as far as it is asked to.
type search struct {
	graph *moduleGraph
	// follows says which of the target's imports it goes through.
	follows func(*importState) bool
	pending []*module.Module
	// arrival has the step to each module so far, by its ID.
	arrival map[string]step
}

// A step is an import. Its state is nil in a module that is not the target's.
type step struct {
	from    *module.Module
	through *importState
}

func (g *moduleGraph) newSearch(starts []*module.Module, follows func(*importState) bool) *search {
	s := &search{graph: g, follows: follows, pending: slices.Clone(starts), arrival: map[string]step{}}
	for _, start := range starts {
		s.arrival[start.ID] = step{}
	}
	return s
}

func (s *search) finds(goal string) bool {
	for {
		_, found := s.arrival[goal]
		if found || len(s.pending) == 0 {
			return found
		}
		from := s.pending[0]
		s.pending = s.pending[1:]
		for index, i := range from.Imports {
			next := step{from: from}
			if states := s.graph.states[from.Index]; states != nil {
				next.through = states[index]
			}
			_, seen := s.arrival[i.Module.ID]
			if !seen && (next.through == nil || s.follows(next.through)) {
				s.arrival[i.Module.ID] = next
				s.pending = append(s.pending, i.Module)
			}
		}
	}
}
