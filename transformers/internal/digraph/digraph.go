// Package digraph has the algorithms on directed graphs that several transformers need.
package digraph

// Components finds the strongly connected components of a graph, given each node's successors.
// It returns each node's component, and their count. An edge never leads to a higher component.
// It is Tarjan's algorithm with a stack of its own, so a chain can be of any length.
func Components(successors [][]int) (component []int, count int) {
	type frame struct{ node, next int }
	const open = -1
	var (
		order, low = make([]int, len(successors)), make([]int, len(successors))
		frames     []frame
		members    []int
		visited    int
	)
	component = make([]int, len(successors))
	enter := func(node int) {
		visited++
		order[node], low[node], component[node] = visited, visited, open
		frames, members = append(frames, frame{node: node}), append(members, node)
	}
	for start := range successors {
		if order[start] == 0 {
			enter(start)
		}
		for len(frames) > 0 {
			top := &frames[len(frames)-1]
			node := top.node
			if top.next < len(successors[node]) {
				next := successors[node][top.next]
				top.next++
				if order[next] == 0 {
					enter(next)
				} else if component[next] == open {
					low[node] = min(low[node], order[next])
				}
				continue
			}
			frames = frames[:len(frames)-1]
			if len(frames) > 0 {
				parent := frames[len(frames)-1].node
				low[parent] = min(low[parent], low[node])
			}
			if low[node] == order[node] {
				for component[node] == open {
					component[members[len(members)-1]], members = count, members[:len(members)-1]
				}
				count++
			}
		}
	}
	return component, count
}
