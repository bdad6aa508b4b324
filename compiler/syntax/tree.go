// Package syntax defines the tokens and the flat, lossless trees of both languages.
package syntax

import (
	"iter"
	"sort"
	"sync"

	"ex/compiler/diag"
	"ex/compiler/internal/flat"
	"ex/compiler/source"
)

// A NodeID is the index of a node in its tree; 0 is the absent node.
// A node's children have lower indices than it has, and Idents are in source order.
type NodeID uint32

// A Header is all of a node but its children. A macro fills one to add a node.
type Header struct {
	Kind        Kind
	Op          TokenKind
	Flags       Flags
	First, Last TokenID
}

// A Sequence is a run of children that a parser or a macro is collecting. Sequences nest.
type Sequence int

// A Tree is the immutable syntax of one file.
type Tree struct {
	File *source.File
	// Tokens has no trivia, and ends with EOF. In a file with errors, an empty token can stand for a missing brace or `;`.
	Tokens []Token
	// Comments are in source order. White space fills the gaps between them and the tokens.
	Comments    []Token
	Diagnostics diag.List

	nodes    []flat.Node // the absent node, the real ones, and one that ends the root's children
	children []NodeID
	idents   int

	parentsOnce sync.Once
	parents     []NodeID
}

// NewTree returns a tree of the given nodes, of which idents are Idents. It is for the parsers,
// which alone can make nodes, and which then set its exported fields.
func NewTree(nodes []flat.Node, children []NodeID, idents int) *Tree {
	return &Tree{nodes: nodes, children: children, idents: idents}
}

// Root returns the node of the whole file.
func (t *Tree) Root() Node { return Node{t, NodeID(len(t.nodes) - 2)} }

// Node returns the node with the given index.
func (t *Tree) Node(id NodeID) Node { return Node{t, id} }

// Size returns the length of a side table that has an entry for each node.
func (t *Tree) Size() int { return len(t.nodes) - 1 }

// Ordinals returns the length of a side table that is indexed by [Node.Ordinal].
func (t *Tree) Ordinals() int { return t.idents + 1 }

// Nodes yields every node of the given kind, inner ones first.
func (t *Tree) Nodes(kind Kind) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for id := 1; id < t.Size(); id++ {
			if Kind(t.nodes[id].Kind) == kind && !yield(Node{t, NodeID(id)}) {
				return
			}
		}
	}
}

// Text returns the source of a token or a comment.
func (t *Tree) Text(token Token) string { return t.File.Text[token.Start:token.End()] }

// Span returns the place of a token or a comment.
func (t *Tree) Span(token Token) source.Span { return t.File.Span(token.Start, token.End()) }

// TokenAt returns the first token that ends after offset, or EOF.
func (t *Tree) TokenAt(offset uint32) TokenID {
	return TokenID(sort.Search(len(t.Tokens)-1, func(i int) bool { return t.Tokens[i].End() > offset }))
}

// CommentsIn returns the comments that start at or after the offset start, and before end.
func (t *Tree) CommentsIn(start, end uint32) []Token {
	rest := t.Comments[t.CommentAt(start):]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Start >= end })]
}

// CommentAt returns the index of the first comment that starts at or after offset, or the number of comments.
func (t *Tree) CommentAt(offset uint32) int {
	return sort.Search(len(t.Comments), func(i int) bool { return t.Comments[i].Start >= offset })
}

// NodeAt returns the innermost node that covers the byte at offset, or the root.
func (t *Tree) NodeAt(offset uint32) Node {
	node := t.Root()
	for descended := true; descended; {
		descended = false
		children := node.ChildIDs()
		if kind := node.Kind(); kind == KindFile || kind == KindBlock { // which can be long, and are in order
			children = children[sort.Search(len(children), func(index int) bool { return t.Node(children[index]).Span().End > offset }):]
		}
		for _, id := range children {
			child := t.Node(id)
			if span := child.Span(); span.Start <= offset && offset < span.End {
				node = child
				descended = true
				break
			}
		}
	}
	return node
}

func (t *Tree) parent(id NodeID) NodeID {
	t.parentsOnce.Do(func() {
		t.parents = make([]NodeID, t.Size())
		for parent := NodeID(1); int(parent) < t.Size(); parent++ {
			for _, child := range t.Node(parent).ChildIDs() {
				t.parents[child] = parent
			}
		}
		t.parents[0] = 0
	})
	return t.parents[id]
}
