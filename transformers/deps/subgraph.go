package deps

import (
	"math"
	"slices"
	"strconv"

	"ex/compiler/source"
	"ex/transformers/internal/digraph"
)

// unlimited is the depth when none is given.
const unlimited = math.MaxInt

// A subgraph is the part of a graph that is shown.
type subgraph struct {
	*graph
	out   adjacency
	roots []int
	// distance is each node's from the nearest root. The nodes that are not shown are unreached.
	distance []int
	// inverted says that each edge runs from a dependency to what depends on it.
	inverted bool
	// limited says that a depth was given.
	limited bool
	// paths remembers how each file is written.
	paths map[*source.File]string
	here  source.Folder
}

// cut applies --from, --no-deps, --invert and --depth.
func (o *options) cut(g *graph) (*subgraph, error) {
	v := &subgraph{
		graph: g, inverted: o.invert, limited: o.depth != unlimited,
		paths: map[*source.File]string{}, here: source.CurrentFolder(),
	}
	start := -1
	if o.from != "" {
		var err error
		start, err = g.find(o.from)
		if err != nil {
			return nil, err
		}
		v.out = newAdjacency(len(g.nodes), g.edgesWithin([]int{start}, o.depth, o.invert))
	} else {
		v.out = newAdjacency(len(g.nodes), g.edgesWithin(g.startingNodes(o.noDeps), unlimited, false))
	}
	if o.noDeps {
		shown := func(index int) bool { return index == start || g.nodes[index].isOwn() }
		v.out = v.out.only(func(e edge) bool { return shown(e.from) && shown(e.to) })
	}
	if start < 0 {
		v.show(g.startingNodes(o.noDeps), unlimited)
	}
	if o.invert {
		v.out = v.out.inverted()
	}
	if start < 0 {
		v.show(v.sources(), o.depth)
	} else {
		v.show([]int{start}, o.depth)
	}
	return v, nil
}

// startingNodes returns the target's own nodes. A target that only gathers libraries stands for all of them.
func (g *graph) startingNodes(onlyOwn bool) []int {
	if own := g.where((*node).isOwn); own != nil || onlyOwn {
		return own
	}
	return g.where(func(*node) bool { return true })
}

func (g *graph) where(test func(*node) bool) []int {
	var found []int
	for index := range g.nodes {
		if test(&g.nodes[index]) {
			found = append(found, index)
		}
	}
	return found
}

// show keeps what lies within depth steps of the roots.
func (v *subgraph) show(roots []int, depth int) {
	v.roots = roots
	v.distance = v.out.distances(roots, depth)
	v.out = v.out.only(func(e edge) bool { return v.distance[e.from] != unreached && v.distance[e.from] < depth })
}

// sources returns the fewest shown nodes from which all can be reached, entries first.
func (v *subgraph) sources() []int {
	component, count := digraph.Components(v.out.successors())
	covered := make([]bool, count)
	for l := range v.out.links() {
		if to := component[l[0].to]; to != component[l[0].from] {
			covered[to] = true
		}
	}
	var sources []int
	for _, index := range slices.Concat(v.where(func(n *node) bool { return n.entry }), v.shown()) {
		if v.distance[index] != unreached && !covered[component[index]] {
			covered[component[index]] = true
			sources = append(sources, index)
		}
	}
	return sources
}

// shown returns the nodes of the subgraph, in order.
func (v *subgraph) shown() []int {
	var shown []int
	for index, distance := range v.distance {
		if distance != unreached {
			shown = append(shown, index)
		}
	}
	return shown
}

// position returns where a span starts, with its path from the current folder.
func (v *subgraph) position(at source.Span) source.Position {
	position := at.Position()
	if _, ok := v.paths[at.File]; !ok {
		v.paths[at.File] = v.here.Shorten(position.Path)
	}
	position.Path = v.paths[at.File]
	return position
}

// appendPlace appends path:line:column.
func (v *subgraph) appendPlace(to []byte, at source.Span) []byte {
	position := v.position(at)
	to = strconv.AppendInt(append(append(to, source.Printable(position.Path)...), ':'), int64(position.Line), 10)
	return strconv.AppendInt(append(to, ':'), int64(position.Column), 10)
}
