package unused

import (
	"slices"

	"ex/compiler/module"
)

// A wiring is one configuration's module graph, and what the code asks of it.
type wiring struct {
	graph *module.Graph
	// states has, for each of the target's modules by its index, the state of each import.
	states  [][]*importState
	demands []*demand
	orphans []orphan
}

// A demand is what a piece of code needs of the imports. It holds once it is reached.
type demand struct {
	vertex
	// by is the module of the code, or nil for the program as a whole.
	by *module.Module
	// anyOf are the imports of which one is enough, if there are any.
	anyOf []*importState
	// module, if set, has to be among by's imports, or theirs, and so on.
	// That is all that a member or an extension method needs.
	module *module.Module
}

// An orphan is an impl that a module can lose without losing its parties: its type and its interface.
// No name shows where a program relies on one.
type orphan struct {
	used    *vertex
	module  *module.Module
	parties []*module.Module
}

// satisfyDirectly keeps each import that is the only one to meet a demand.
func (w *wiring) satisfyDirectly(r *reachability) {
	for _, d := range w.demands {
		if len(d.anyOf) == 1 {
			r.link(&d.vertex, &d.anyOf[0].vertex)
			d.anyOf = nil
		}
	}
}

// satisfyIndirectly keeps enough imports to meet the other demands, and reports whether that took any more.
func (w *wiring) satisfyIndirectly(r *reachability) (changed bool) {
	keep := func(i *importState) {
		if i != nil && !i.reached {
			changed = true
			r.reach(&i.vertex)
			for _, item := range i.items { // an import needs a name to stand
				r.reach(&item.vertex)
			}
		}
	}
	for _, d := range w.demands {
		if d.reached && len(d.anyOf) > 0 && !slices.ContainsFunc(d.anyOf, func(i *importState) bool { return i.reached }) {
			keep(d.anyOf[0])
		}
	}
	// Modules are met in order, children first, so that an import is kept for an importer only if nothing else will do.
	wanted := make([][]*module.Module, len(w.graph.Modules)+1)
	for _, d := range w.demands {
		if d.reached && d.module != nil {
			index := len(w.graph.Modules)
			if d.by != nil {
				index = d.by.Index
			}
			wanted[index] = append(wanted[index], d.module)
		}
	}
	if !w.hasUnusedImport() {
		return changed
	}
	for index, modules := range wanted {
		starts := w.graph.Roots
		if index < len(w.graph.Modules) {
			starts = w.graph.Modules[index : index+1]
			if !hasOwnCode(starts[0]) {
				continue
			}
		}
		kept, all := w.newSearch(starts, false), w.newSearch(starts, true)
		connect := func(goal *module.Module) {
			if !kept.finds(goal) && all.finds(goal) {
				for step := all.arrival[goal]; step.from != nil; step = all.arrival[step.from] {
					keep(step.through)
				}
				kept = w.newSearch(starts, false)
			}
		}
		for _, goal := range modules {
			connect(goal)
		}
		for _, o := range w.orphans {
			if o.used.reached && !slices.ContainsFunc(o.parties, func(party *module.Module) bool { return !kept.finds(party) }) {
				connect(o.module)
			}
		}
	}
	return changed
}

func (w *wiring) hasUnusedImport() bool {
	return slices.ContainsFunc(w.states, func(states []*importState) bool {
		return slices.ContainsFunc(states, func(i *importState) bool { return !i.reached })
	})
}

// A search goes breadth first through the imports, only as far as it is asked to.
type search struct {
	*wiring
	// everything lets it go through the imports that are not kept, too.
	everything bool
	pending    []*module.Module
	arrival    map[*module.Module]step
}

// A step is an import. Its state is nil in a module that is not the target's.
type step struct {
	from    *module.Module
	through *importState
}

func (w *wiring) newSearch(starts []*module.Module, everything bool) *search {
	s := &search{wiring: w, everything: everything, pending: slices.Clone(starts), arrival: map[*module.Module]step{}}
	for _, start := range starts {
		s.arrival[start] = step{}
	}
	return s
}

func (s *search) finds(goal *module.Module) bool {
	for {
		if _, found := s.arrival[goal]; found || len(s.pending) == 0 {
			return found
		}
		from := s.pending[0]
		s.pending = s.pending[1:]
		for index, i := range from.Imports {
			next := step{from: from}
			if states := s.states[from.Index]; states != nil {
				next.through = states[index]
			}
			if _, seen := s.arrival[i.Module]; !seen && (s.everything || next.through == nil || next.through.reached) {
				s.arrival[i.Module], s.pending = next, append(s.pending, i.Module)
			}
		}
	}
}
