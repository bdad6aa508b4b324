// Package draw lays a directed graph out and writes it as SVG.
package draw

import (
	"fmt"
	"math/big"
	"slices"

	"ex/transformers/internal/digraph"
)

// The size of the largest picture that can still be read.
const (
	MaxNodes = 200
	MaxEdges = 500
)

// ErrTooLarge refuses a graph past [MaxNodes] or [MaxEdges].
var ErrTooLarge = fmt.Errorf("a picture holds at most %d nodes and %d edges", MaxNodes, MaxEdges)

// A Graph is what to draw. All its strings are plain text.
type Graph struct {
	// Title is what a screen reader says.
	Title string
	// Caption, if set, is a line under the picture.
	Caption string
	Nodes   []Node
	Edges   []Edge
}

// A Node is a box with a label.
type Node struct {
	Label, Tooltip string
	// Link, if set, is the URL that a click leads to.
	Link string
	// Highlighted adds the class "highlighted", for the nodes that the picture is about.
	Highlighted bool
}

// An Edge is an arrow between two nodes, given by their indices.
type Edge struct {
	From, To int
	Tooltip  string
	Dashed   bool
}

// Reduced returns the graph without the edges that a longer path implies, so each node reaches the same
// nodes as before. Edges within a cycle stay. A graph with too many nodes to draw is returned as it is.
func (g Graph) Reduced() Graph {
	if len(g.Nodes) > MaxNodes {
		return g
	}
	successors := make([][]int, len(g.Nodes))
	for _, edge := range g.Edges {
		successors[edge.From] = append(successors[edge.From], edge.To)
	}
	component, count := digraph.Components(successors)
	children := make([][]int, count)
	for _, edge := range g.Edges {
		if from, to := component[edge.From], component[edge.To]; from != to {
			children[from] = append(children[from], to)
		}
	}
	// Sets of components: those reached in one step or more, and in two or more.
	near, far := make([]big.Int, count), make([]big.Int, count)
	for from := range count {
		for _, to := range children[from] {
			far[from].Or(&far[from], &near[to])
			near[from].SetBit(&near[from], to, 1)
		}
		near[from].Or(&near[from], &far[from])
	}
	g.Edges = slices.DeleteFunc(slices.Clone(g.Edges), func(edge Edge) bool {
		return far[component[edge.From]].Bit(component[edge.To]) == 1
	})
	return g
}
