package deps

import "slices"

// A call of an interface's method, or of one that is overridden, has an edge to each method that may run. With many
// callers and many implementers there are far more such edges than code, so only those are made that can be shown.

// A dispatch is a method that is called, with the calls and what they may run.
type dispatch struct {
	calls        []edge
	implementers []int
}

// dispatches returns those of the graph, in the order of their first calls.
func (g *graph) dispatches() []dispatch {
	var all []dispatch
	indexOf := map[int]int{}
	for _, e := range g.edges {
		if !e.dispatches {
			continue
		}
		if _, known := indexOf[e.to]; !known {
			indexOf[e.to] = len(all)
			all = append(all, dispatch{implementers: g.implementers(e.to)})
		}
		all[indexOf[e.to]].calls = append(all[indexOf[e.to]].calls, e)
	}
	return all
}

// edgesWithin returns the graph's edges, and those to implementers that a walk of some steps from the starts can take.
// An inverted walk goes from a function to its callers.
func (g *graph) edgesWithin(starts []int, steps int, inverted bool) []edge {
	all := slices.DeleteFunc(g.dispatches(), func(d dispatch) bool { return len(d.implementers) == 0 })
	if len(all) == 0 {
		return g.edges
	}
	isExpanded := g.walk(all, starts, steps, inverted)
	edges := slices.Clone(g.edges)
	for _, d := range all {
		if inverted {
			d.implementers = slices.DeleteFunc(d.implementers, func(node int) bool { return !isExpanded[node] })
		} else {
			d.calls = slices.DeleteFunc(d.calls, func(call edge) bool { return !isExpanded[call.from] })
		}
		for _, call := range d.calls {
			kind := overrideEdge
			if isOfInterface(g.nodes[call.to].symbol) {
				kind = interfaceEdge
			}
			for _, implementer := range d.implementers {
				edges = append(edges, edge{from: call.from, to: implementer, kind: kind, at: call.at})
			}
		}
	}
	return edges
}

// walk returns the nodes from which a walk takes a step. Each dispatch is one more node in it, between the callers
// and the implementers, which is passed at no cost.
func (g *graph) walk(all []dispatch, starts []int, steps int, inverted bool) (isExpanded []bool) {
	edges := slices.Clone(g.edges)
	for index, d := range all {
		between := len(g.nodes) + index
		for _, call := range d.calls {
			edges = append(edges, edge{from: call.from, to: between})
		}
		for _, implementer := range d.implementers {
			edges = append(edges, edge{from: between, to: implementer})
		}
	}
	out := newAdjacency(len(g.nodes)+len(all), edges)
	if inverted {
		out = out.inverted()
	}
	isExpanded = make([]bool, len(out))
	for level := slices.Clone(starts); steps > 0 && len(level) > 0; steps-- {
		var next []int
		for ; len(level) > 0; level = level[1:] {
			if isExpanded[level[0]] {
				continue
			}
			isExpanded[level[0]] = true
			for _, e := range out[level[0]] {
				if e.to >= len(g.nodes) {
					level = append(level, e.to)
				} else {
					next = append(next, e.to)
				}
			}
		}
		level = next
	}
	return isExpanded
}
