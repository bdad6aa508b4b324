package pattern

import (
	"cmp"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// A Result is a file after a rewrite's edits.
type Result struct {
	Tree *syntax.Tree
	// AnalysesOf returns the files in which a node is live.
	AnalysesOf func(syntax.Node) []*model.File
	// ProgramOf returns the program of one of a node's analyses. ProgramBefore does so for the file without the edits.
	ProgramOf, ProgramBefore func(syntax.Node, *model.File) *model.Program
	// Start returns the offset in Tree of the edit with the given index.
	Start func(index int) uint32
}

// A tokenRange is the tokens from first up to end.
type tokenRange struct{ first, end syntax.TokenID }

// tokens returns the tokens in an extract of an edit, or none if one reaches out of it.
func (r Result) tokens(edit int, of extract) tokenRange {
	from := r.Start(edit) + uint32(of.start)
	to := r.Start(edit) + uint32(of.end)
	found := tokenRange{r.Tree.TokenAt(from), r.Tree.TokenAt(to)}
	if r.Tree.Tokens[found.first].Start < from || r.Tree.Tokens[found.end].Start < to {
		return tokenRange{}
	}
	return found
}

// A nodeTable has the outermost node that each of some ranges of tokens covers.
type nodeTable struct {
	tree *syntax.Tree
	// byToken has one range for each first token, since a map of them all would outgrow the caches.
	byToken []rangeNode
	others  map[tokenRange]*rangeNode
	// innermost has the smallest node that starts with each token.
	innermost []syntax.NodeID
}

type rangeNode struct {
	end  syntax.TokenID
	node syntax.NodeID
}

func (t *nodeTable) add(key tokenRange) {
	if entry := &t.byToken[key.first]; entry.end == 0 || entry.end == key.end {
		entry.end = key.end
	} else {
		t.others[key] = &rangeNode{end: key.end}
	}
}

// entry returns that of a range that was added, or else nil.
func (t *nodeTable) entry(key tokenRange) *rangeNode {
	if entry := &t.byToken[key.first]; entry.end == key.end {
		return entry
	}
	return t.others[key]
}

func (t *nodeTable) at(key tokenRange) syntax.Node {
	if key.end == 0 {
		return t.tree.Node(0)
	}
	return t.tree.Node(t.entry(key).node)
}

// within returns the nodes that replace a match, in an edit that starts at an offset, but for the code of variables.
func (t *nodeTable) within(written writtenMatch, start uint32) (nodes []syntax.Node) {
	extractOf := func(node syntax.Node) extract {
		return extract{start: int(node.Token().Start) - int(start), end: int(extent(node).End) - int(start)}
	}
	outer := t.tree.Node(t.innermost[t.tree.TokenAt(start+uint32(written.start))])
	for outer.Parent().Exists() && !extractOf(outer).contains(written.extract) {
		outer = outer.Parent()
	}
	if !outer.Exists() {
		return nil
	}
	outer.Walk(func(node syntax.Node) bool {
		at := extractOf(node)
		if at.end <= written.start || at.start >= written.end || written.carries(at) {
			return false
		}
		if written.contains(at) {
			nodes = append(nodes, node)
		}
		return true
	})
	return nodes
}

// nodesOf finds the tokens and the nodes of the shapes, the values and the names in a result.
func (r *Rewrite) nodesOf(result Result) *nodeTable {
	table := &nodeTable{result.Tree, make([]rangeNode, len(result.Tree.Tokens)), map[tokenRange]*rangeNode{}, make([]syntax.NodeID, len(result.Tree.Tokens))}
	locate := func(edit int, e *extract) {
		e.tokens = result.tokens(edit, *e)
		table.add(e.tokens)
	}
	for edit, rendering := range r.renderings {
		if rendering == nil {
			continue
		}
		for index := range rendering.shapes {
			locate(edit, &rendering.shapes[index].extract)
		}
		for index := range rendering.values {
			locate(edit, &rendering.values[index].extract)
		}
		for index := range rendering.names {
			locate(edit, &rendering.names[index].extract)
		}
	}
	for id := 1; id < result.Tree.Size()-1; id++ {
		node := result.Tree.Node(syntax.NodeID(id))
		table.innermost[node.First()] = cmp.Or(table.innermost[node.First()], node.ID)
		if table.byToken[node.First()].end == 0 || node.Kind() == syntax.KindBad {
			continue
		}
		if entry := table.entry(tokenRange{node.First(), lastToken(node) + 1}); entry != nil && (entry.node == 0 || !isList(node)) {
			entry.node = node.ID
		}
	}
	return table
}
