package syntax

import (
	"iter"
	"slices"
	"strings"

	"ex/compiler/source"
)

// A Node is a handle on one node of a tree. Nodes can be compared and used as map keys.
// An absent node has KindNone, no parts and no children, so accessors can be chained.
type Node struct {
	Tree *Tree
	ID   NodeID
}

// Exists reports whether the node is present. It is the only method that the zero Node has.
func (n Node) Exists() bool { return n.ID != 0 }

// Kind returns what the node is.
func (n Node) Kind() Kind { return Kind(n.Tree.nodes[n.ID].Kind) }

// Op returns the operator or keyword that tells nodes of one kind apart.
func (n Node) Op() TokenKind { return TokenKind(n.Tree.nodes[n.ID].Op) }

// Flags returns the node's modifiers.
func (n Node) Flags() Flags { return Flags(n.Tree.nodes[n.ID].Flags) }

// Has reports whether the node has any of the modifiers.
func (n Node) Has(flags Flags) bool { return n.Flags()&flags != 0 }

// First returns the index of the node's first token.
func (n Node) First() TokenID { return TokenID(n.Tree.nodes[n.ID].First) }

// Last returns the index of the node's last token.
func (n Node) Last() TokenID {
	data := &n.Tree.nodes[n.ID]
	if Kind(data.Kind) == KindIdent {
		return TokenID(data.First)
	}
	return TokenID(data.Last)
}

// Token returns the node's first token, which for a leaf is its only one.
func (n Node) Token() Token { return n.Tree.Tokens[n.First()] }

// Word returns the interned spelling of an Ident.
func (n Node) Word() Name { return n.Token().Name() }

// Ordinal returns an Ident's place among the tree's Idents, counted from 1, and 0 for any other node.
func (n Node) Ordinal() int {
	if data := &n.Tree.nodes[n.ID]; Kind(data.Kind) == KindIdent {
		return int(data.Last)
	}
	return 0
}

// Span returns the bytes from the node's first token to its last. An absent node has none.
func (n Node) Span() source.Span {
	if n.ID == 0 {
		return n.Tree.File.Span(0, 0)
	}
	tokens := n.Tree.Tokens
	return n.Tree.File.Span(tokens[n.First()].Start, tokens[n.Last()].End())
}

// Text returns the node's exact source.
func (n Node) Text() string { return n.Span().Text() }

// Contains reports whether other is n or lies within it.
func (n Node) Contains(other Node) bool {
	return n.Tree == other.Tree && other.ID <= n.ID && n.First() <= other.First() && other.Last() <= n.Last()
}

// Earliest returns the lowest index of n and all below it.
func (n Node) Earliest() NodeID {
	for {
		earliest := n.ID
		for _, id := range n.ChildIDs() {
			if id != 0 {
				earliest = min(earliest, id)
			}
		}
		if earliest == n.ID {
			return earliest
		}
		n.ID = earliest
	}
}

// Parent returns the node that has n as a child. The root's parent is absent.
func (n Node) Parent() Node { return Node{n.Tree, n.Tree.parent(n.ID)} }

// ChildIDs returns the children in the order of the kind's parts, with 0 for an absent part.
// Callers must not change it.
func (n Node) ChildIDs() []NodeID {
	return n.Tree.children[n.Tree.nodes[n.ID].Children:n.Tree.nodes[n.ID+1].Children]
}

// Len returns the number of elements of a list or a block.
func (n Node) Len() int { return len(n.ChildIDs()) }

// At returns an element of a list or a block. Past the end it is absent.
func (n Node) At(index int) Node {
	if ids := n.ChildIDs(); uint(index) < uint(len(ids)) {
		return Node{n.Tree, ids[index]}
	}
	return Node{Tree: n.Tree}
}

// Children yields the children that are present.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for _, id := range n.ChildIDs() {
			if id != 0 && !yield(Node{n.Tree, id}) {
				return
			}
		}
	}
}

// Walk visits n and all below it, parents first, and skips the children of a node for which visit
// returns false. It does not recurse, so it takes a tree of any depth.
func (n Node) Walk(visit func(Node) bool) {
	for pending := append(make([]NodeID, 0, 32), n.ID); len(pending) > 0; {
		node := Node{n.Tree, pending[len(pending)-1]}
		pending = pending[:len(pending)-1]
		if node.Exists() && visit(node) {
			for _, id := range slices.Backward(node.ChildIDs()) {
				pending = append(pending, id)
			}
		}
	}
}

// Unparen returns the expression inside any parentheses.
func (n Node) Unparen() Node {
	for n.Kind() == KindParen {
		n = n.Operand()
	}
	return n
}

// LastName returns the name that a path ends with, without its type arguments. Any other node is its own.
func (n Node) LastName() Node {
	if n.Kind() == KindInstantiate {
		n = n.Operand()
	}
	if n.Kind() == KindMember {
		return n.Name()
	}
	return n
}

// Annotation returns the declaration's annotation with the given name, written without its @.
func (n Node) Annotation(name string) Node {
	for annotation := range n.Annotations().Children() {
		if strings.TrimPrefix(n.Tree.Text(annotation.Token()), "@") == name {
			return annotation
		}
	}
	return Node{Tree: n.Tree}
}
