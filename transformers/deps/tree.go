package deps

import (
	"bufio"
	"slices"

	"ex/compiler/source"
)

// maxTreeDepth is the depth at which a branch continues as a tree of its own.
// Without it, a long chain would take quadratic space in indentation.
const maxTreeDepth = 24

// A treeWriter lists each node's children once, and marks the node's other places with (*).
type treeWriter struct {
	*subgraph
	out      *bufio.Writer
	expanded []bool
	// pending are the roots still to write.
	pending []int
	indent  []byte
}

func writeTree(v *subgraph, out *bufio.Writer) error {
	w := treeWriter{subgraph: v, out: out, expanded: make([]bool, len(v.nodes)), pending: slices.Clone(v.roots)}
	for _, root := range v.roots {
		w.expanded[root] = true
	}
	// A blank line parts two trees, but not two lone nodes.
	for previous := -1; len(w.pending) > 0; w.pending = w.pending[1:] {
		root := w.pending[0]
		if previous >= 0 && len(v.out[root])+len(v.out[previous]) > 0 {
			out.WriteByte('\n')
		}
		out.Write(append(w.appendNode(out.AvailableBuffer(), root), '\n'))
		w.writeChildren(root, 1)
		previous = root
	}
	return nil
}

func (w *treeWriter) writeChildren(parent, depth int) {
	for edges := w.subgraph.out[parent]; len(edges) > 0; {
		var next link
		next, edges = firstLink(edges)
		child := next[0].to
		branch := "├── "
		below := "│   "
		if len(edges) == 0 {
			branch = "└── "
			below = "    "
		}
		line := w.appendNode(append(append(w.out.AvailableBuffer(), w.indent...), branch...), child)
		if label := next.label(); label != "" {
			line = append(append(append(line, " ["...), label...), ']')
		}
		expand := false
		switch {
		case len(w.subgraph.out[child]) == 0:
		// Under --depth a node opens where it is nearest to a root, so that no line lies deeper than was asked.
		case w.expanded[child] || w.limited && w.distance[child] <= w.distance[parent]:
			line = append(line, " (*)"...)
		case depth == maxTreeDepth:
			w.expanded[child] = true
			w.pending = append(w.pending, child)
			line = append(line, " (continued below)"...)
		default:
			w.expanded[child] = true
			expand = true
		}
		if next[0].kind != importEdge {
			line = w.appendPlace(append(line, "  "...), next[0].at)
		}
		w.out.Write(append(line, '\n'))
		if expand {
			w.indent = append(w.indent, below...)
			w.writeChildren(child, depth+1)
			w.indent = w.indent[:len(w.indent)-len(below)]
		}
	}
}

func (w *treeWriter) appendNode(line []byte, index int) []byte {
	n := &w.nodes[index]
	line = append(line, source.Printable(n.name)...)
	if w.subject == ofModules && n.module.Version != "" {
		line = append(append(line, ' '), source.Printable(n.module.Version)...)
	}
	if n.kind == "plugin" {
		line = append(line, " (plugin)"...)
	}
	return line
}
