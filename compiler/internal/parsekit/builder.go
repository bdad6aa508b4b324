// Package parsekit is what the lexers and parsers of both languages share: a [Scanner] that collects tokens,
// a [Cursor] that moves over them, a [Log] that limits diagnostics, and a [Builder] of trees.
// Each grammar keeps its own lists and recovery, since a line end and an error mean different things in each.
package parsekit

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/flat"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Builder assembles trees bottom up, one after another.
type Builder struct {
	nodes    []flat.Node
	children []syntax.NodeID
	// pending holds the items of the open sequences, outermost first.
	pending []syntax.NodeID
	idents  int

	nodeArena  Arena[flat.Node]
	childArena Arena[syntax.NodeID]
}

// Start begins the tree of a file with the given number of tokens, and drops any unfinished one.
func (b *Builder) Start(tokens int) {
	b.nodes = b.nodeArena.Start(tokens*4/5 + 3)
	b.nodes = append(b.nodes, flat.Node{}) // the absent node
	b.children = b.childArena.Start(tokens)
	b.pending = b.pending[:0]
	b.idents = 0
}

// Add adds a node. If its kind has parts, children are exactly those, with 0 for an absent one.
func (b *Builder) Add(h syntax.Header, children ...syntax.NodeID) syntax.NodeID {
	return b.Append(h.Kind, h.Op, h.Flags, h.First, h.Last, children)
}

// Append is like Add, but faster: copying a struct right after filling it field by field stalls the processor.
func (b *Builder) Append(
	kind syntax.Kind, op syntax.TokenKind, flags syntax.Flags, first, last syntax.TokenID, children []syntax.NodeID,
) syntax.NodeID {
	if kind == syntax.KindIdent {
		b.idents++
		last = syntax.TokenID(b.idents)
	}
	b.nodes = append(b.nodes, flat.Node{})
	data := &b.nodes[len(b.nodes)-1]
	data.Kind = uint8(kind)
	data.Op = uint8(op)
	data.Flags = uint16(flags)
	data.First = uint32(first)
	data.Last = uint32(last)
	data.Children = uint32(len(b.children))
	for _, child := range children { //nolint:staticcheck // for a few children, a loop beats a call to memmove
		b.children = append(b.children, child)
	}
	return syntax.NodeID(len(b.nodes) - 1)
}

// Header returns the header of a node that was added.
func (b *Builder) Header(id syntax.NodeID) syntax.Header {
	data := &b.nodes[id]
	return syntax.Header{
		Kind:  syntax.Kind(data.Kind),
		Op:    syntax.TokenKind(data.Op),
		Flags: syntax.Flags(data.Flags),
		First: syntax.TokenID(data.First),
		Last:  b.lastToken(id),
	}
}

func (b *Builder) lastToken(id syntax.NodeID) syntax.TokenID {
	data := &b.nodes[id]
	if syntax.Kind(data.Kind) == syntax.KindIdent {
		return syntax.TokenID(data.First)
	}
	return syntax.TokenID(data.Last)
}

// Open starts a sequence.
func (b *Builder) Open() syntax.Sequence { return syntax.Sequence(len(b.pending)) }

// Push adds a node to the innermost open sequence, unless it is absent.
func (b *Builder) Push(id syntax.NodeID) {
	if id != 0 {
		b.pending = append(b.pending, id)
	}
}

// Close ends a sequence by adding a node that has it as children.
func (b *Builder) Close(s syntax.Sequence, h syntax.Header) syntax.NodeID {
	id := b.Add(h, b.pending[s:]...)
	b.pending = b.pending[:s]
	return id
}

// CloseList ends a sequence as a List, which is absent if it is empty.
func (b *Builder) CloseList(s syntax.Sequence) syntax.NodeID {
	items := b.pending[s:]
	if len(items) == 0 {
		return 0
	}
	b.pending = b.pending[:s]
	first := syntax.TokenID(b.nodes[items[0]].First)
	last := b.lastToken(items[len(items)-1])
	return b.Append(syntax.KindList, syntax.NoToken, 0, first, last, items)
}

// Finish returns the tree whose root is the node added last. It keeps tokens, and copies comments.
func (b *Builder) Finish(file *source.File, tokens, comments []syntax.Token, diagnostics diag.List) *syntax.Tree {
	b.Add(syntax.Header{}) // marks where the root's children end
	tree := syntax.NewTree(b.nodeArena.Keep(b.nodes), b.childArena.Keep(b.children), b.idents)
	tree.File = file
	tree.Tokens = tokens
	tree.Comments = slices.Clone(comments)
	tree.Diagnostics = diagnostics
	return tree
}
