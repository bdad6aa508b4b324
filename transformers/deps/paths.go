package deps

import (
	"bufio"
	"fmt"
	"slices"

	"ex/compiler/source"
	"ex/transformers/internal/digraph"
)

// pathTo returns the subgraph of a shortest path to a node: from where the program starts if there is one,
// and otherwise from a root.
func (v *subgraph) pathTo(name string) (*subgraph, error) {
	goal, err := v.find(name)
	if err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(slices.Clone(v.roots), func(root int) bool { return !v.nodes[root].entry })
	for _, starts := range [][]int{entries, v.roots} {
		if slices.Contains(starts, goal) {
			return v.withEdges([]int{goal}, nil), nil
		}
		if path := v.out.shortestPath(starts, goal); path != nil {
			return v.withEdges([]int{path[0].from}, path), nil
		}
	}
	start := "the target"
	if len(v.roots) == 1 {
		start = "`" + v.nodes[v.roots[0]].name + "`"
	}
	return nil, fmt.Errorf("no path leads from %s to `%s`", start, v.nodes[goal].name)
}

func (v *subgraph) withEdges(roots []int, edges []edge) *subgraph {
	part := *v
	part.out = newAdjacency(len(v.nodes), edges)
	part.limited = false
	part.show(roots, unlimited)
	return &part
}

// shortestPath returns the fewest edges, and at least one, that lead from a start to the goal.
func (a adjacency) shortestPath(starts []int, goal int) []edge {
	arrival := make(map[int]*edge, len(starts))
	for _, start := range starts {
		arrival[start] = nil
	}
	for pending := slices.Clone(starts); len(pending) > 0; pending = pending[1:] {
		for index := range a[pending[0]] {
			step := &a[pending[0]][index]
			if step.to == goal {
				var path []edge
				for ; step != nil; step = arrival[step.from] {
					path = append(path, *step)
				}
				slices.Reverse(path)
				return path
			}
			if _, seen := arrival[step.to]; !seen {
				arrival[step.to] = step
				pending = append(pending, step.to)
			}
		}
	}
	return nil
}

// cycles returns the subgraph of the edges that lie on a cycle, with a root for each group of nodes that reach each other.
func (v *subgraph) cycles() *subgraph {
	component, count := digraph.Components(v.out.successors())
	edges := slices.Concat(v.out.only(func(e edge) bool { return component[e.from] == component[e.to] })...)
	var roots []int
	seen := make([]bool, count)
	for _, e := range edges {
		if !seen[component[e.from]] {
			seen[component[e.from]] = true
			roots = append(roots, e.from)
		}
	}
	return v.withEdges(roots, edges)
}

// writePath writes the steps of a subgraph that is one path.
func writePath(v *subgraph, out *bufio.Writer) error {
	at := v.roots[0]
	if len(v.out[at]) == 0 {
		fmt.Fprintf(out, "%s is a root: paths start there\n", source.Printable(v.nodes[at].name))
	}
	for ; len(v.out[at]) > 0; at = v.out[at][0].to {
		v.writeStep(out, v.out[at][0])
	}
	return nil
}

// writeCycles writes each group of a subgraph of cycles: its members, and the steps of one shortest round.
func writeCycles(v *subgraph, out *bufio.Writer) error {
	component, count := digraph.Components(v.out.successors())
	members := make([][]int, count)
	for _, index := range v.shown() {
		members[component[index]] = append(members[component[index]], index)
	}
	for number, root := range v.roots {
		if number > 0 {
			out.WriteByte('\n')
		}
		group := members[component[root]]
		fmt.Fprintf(out, "cycle of %d:", len(group))
		for _, name := range v.names(group) {
			out.WriteString(" " + word(name))
		}
		out.WriteByte('\n')
		for _, step := range v.out.shortestPath([]int{root}, root) {
			v.writeStep(out, step)
		}
	}
	return nil
}

func (v *subgraph) writeStep(out *bufio.Writer, step edge) {
	arrow := "->"
	if v.inverted {
		arrow = "<-"
	}
	if step.at.File != nil {
		fmt.Fprintf(out, "%s: ", v.position(step.at))
	}
	fmt.Fprintf(out, "%s %s %s (%s)\n", source.Printable(v.nodes[step.from].name), arrow, source.Printable(v.nodes[step.to].name), step.kind)
}
