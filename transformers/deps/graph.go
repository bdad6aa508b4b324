package deps

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
)

// An edgeKind says how one node depends on another.
type edgeKind uint8

const (
	importEdge edgeKind = iota
	callEdge
	macroEdge     // a call inside a macro's body
	interfaceEdge // a call of an interface's method, or of what implements it
	overrideEdge  // a call that may run a method in the place of the one that it names
	implicitEdge  // a constructor, a destructor or an operator's method
	valueEdge     // a function taken as a value, or a variable that holds or runs one
	inheritsEdge
	implementsEdge
	fieldEdge
	aliasEdge
	signatureEdge // in a method's signature or a bound
)

func (k edgeKind) String() string {
	return [...]string{
		"import", "call", "macro", "interface", "override", "implicit", "value", "inherits", "implements", "field", "alias", "signature",
	}[k]
}

// isPlain reports whether the kind is the usual one of its graph, which needs no label.
func (k edgeKind) isPlain() bool { return k == importEdge || k == callEdge || k == fieldEdge }

// A node is a module, a function or a type.
type node struct {
	// name is unique in the graph.
	name, kind string
	module     *module.Module
	at         source.Span
	// entry marks where the program starts: a root module, main, a test.
	entry bool
	// file and symbol are what the node stands for. A module has neither, and top-level code has no symbol.
	file   *model.File
	symbol *model.Symbol
}

func (n *node) isOwn() bool { return n.module != nil && n.module.Origin == module.Own }

// An edge is the first place at which one node depends on another in one way.
type edge struct {
	from, to int
	kind     edgeKind
	// dispatches says that what implements or overrides the callee may run in its place.
	dispatches bool
	at         source.Span
}

// A subject is what a graph is of, as --graph names it.
type subject string

const (
	ofModules subject = "modules"
	ofCalls   subject = "calls"
	ofTypes   subject = "types"
)

// A graph is all the nodes and edges of one subject in a program.
type graph struct {
	subject subject
	nodes   []node
	edges   []edge
	// implementers returns the nodes that may run in the place of one. Only a graph of calls has it.
	implementers func(callee int) []int
	// find returns the node that a user names.
	find func(name string) (int, error)
}

// adjacency has each node's edges, in the order of their targets and kinds.
type adjacency [][]edge

// newAdjacency groups edges by their source. Of those that differ only in their place, it keeps the first.
func newAdjacency(nodes int, edges []edge) adjacency {
	counts := make([]int, nodes)
	for _, e := range edges {
		counts[e.from]++
	}
	out := make(adjacency, nodes)
	room := make([]edge, len(edges))
	for from, count := range counts {
		out[from] = room[:0:count]
		room = room[count:]
	}
	for _, e := range edges {
		out[e.from] = append(out[e.from], e)
	}
	for from, own := range out {
		slices.SortFunc(own, func(a, b edge) int {
			if order := cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.kind, b.kind)); order != 0 {
				return order
			}
			return a.at.Compare(b.at)
		})
		out[from] = slices.CompactFunc(own, func(a, b edge) bool { return a.to == b.to && a.kind == b.kind })
	}
	return out
}

func (a adjacency) inverted() adjacency {
	edges := slices.Concat(a...)
	for index, e := range edges {
		edges[index].from = e.to
		edges[index].to = e.from
	}
	return newAdjacency(len(a), edges)
}

// only returns the edges that pass a test.
func (a adjacency) only(keep func(edge) bool) adjacency {
	kept := make(adjacency, len(a))
	room := slices.Concat(a...)
	for from, own := range a {
		kept[from] = slices.DeleteFunc(room[:len(own)], func(e edge) bool { return !keep(e) })
		room = room[len(own):]
	}
	return kept
}

func (a adjacency) successors() [][]int {
	all := make([][]int, len(a))
	for from, own := range a {
		all[from] = make([]int, len(own))
		for index, e := range own {
			all[from][index] = e.to
		}
	}
	return all
}

// unreached is the distance of a node that no path leads to.
const unreached = -1

// distances returns the number of steps from the nearest start to each node, up to a limit.
func (a adjacency) distances(starts []int, limit int) []int {
	distance := slices.Repeat([]int{unreached}, len(a))
	for _, start := range starts {
		distance[start] = 0
	}
	for pending := slices.Clone(starts); len(pending) > 0 && distance[pending[0]] < limit; pending = pending[1:] {
		for _, e := range a[pending[0]] {
			if distance[e.to] == unreached {
				distance[e.to] = distance[e.from] + 1
				pending = append(pending, e.to)
			}
		}
	}
	return distance
}

// A link is all the edges from one node to another, the most direct kind first.
type link []edge

// firstLink splits a node's edges after those that share the first one's target.
func firstLink(edges []edge) (first link, rest []edge) {
	end := 1
	for end < len(edges) && edges[end].to == edges[0].to {
		end++
	}
	return edges[:end], edges[end:]
}

// links yields each pair of nodes that has edges.
func (a adjacency) links() iter.Seq[link] {
	return func(yield func(link) bool) {
		for _, edges := range a {
			for len(edges) > 0 {
				var next link
				next, edges = firstLink(edges)
				if !yield(next) {
					return
				}
			}
		}
	}
}

// label names the link's kinds. It is empty if there is only the usual one.
func (l link) label() string {
	if len(l) == 1 && l[0].kind.isPlain() {
		return ""
	}
	kinds := make([]string, len(l))
	for index, e := range l {
		kinds[index] = e.kind.String()
	}
	return strings.Join(kinds, ", ")
}
