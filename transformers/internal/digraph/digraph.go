// Package digraph has the algorithms on directed graphs that several transformers need.
package digraph

// Components finds the strongly connected components of a graph, given each node's successors.
// It returns each node's component, and their count. An edge never leads to a higher component.
// It is Tarjan's algorithm with a stack of its own, so a chain can be of any length.
func Components(successors [][]int) (component []int, count int) {
	s := search{
		successors: successors,
		order:      make([]int, len(successors)),
		low:        make([]int, len(successors)),
		component:  make([]int, len(successors)),
	}
	for node := range successors {
		if s.order[node] == 0 {
			s.enter(node)
		}
		for len(s.path) > 0 {
			s.step()
		}
	}
	return s.component, s.count
}

// pending is the component of a node that has been entered, and whose component is not complete.
const pending = -1

// A search is the state of Tarjan's depth-first search.
type search struct {
	successors [][]int
	// order numbers the nodes from 1 as they are entered. low is the lowest order of a pending node that each is known to reach.
	order, low []int
	entered    int
	// path leads from where the search started to the node that it is at.
	path []frame
	// stack has the pending nodes.
	stack     []int
	component []int
	count     int
}

// A frame is a node on the path, and the index of its next successor to look at.
type frame struct{ node, next int }

func (s *search) enter(node int) {
	s.entered++
	s.order[node] = s.entered
	s.low[node] = s.entered
	s.component[node] = pending
	s.path = append(s.path, frame{node: node})
	s.stack = append(s.stack, node)
}

// step follows the next edge from the end of the path, or leaves that node if it has none.
func (s *search) step() {
	top := &s.path[len(s.path)-1]
	node := top.node
	if top.next == len(s.successors[node]) {
		s.leave(node)
		return
	}
	next := s.successors[node][top.next]
	top.next++
	if s.order[next] == 0 {
		s.enter(next)
	} else if s.component[next] == pending {
		s.low[node] = min(s.low[node], s.order[next])
	}
}

func (s *search) leave(node int) {
	s.path = s.path[:len(s.path)-1]
	if len(s.path) > 0 {
		parent := s.path[len(s.path)-1].node
		s.low[parent] = min(s.low[parent], s.low[node])
	}
	if s.low[node] < s.order[node] {
		return
	}
	// The node reaches nothing below it on the stack, so it and all above it are a component.
	for s.component[node] == pending {
		last := len(s.stack) - 1
		s.component[s.stack[last]] = s.count
		s.stack = s.stack[:last]
	}
	s.count++
}
