package syntax

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/source"
)

// A Builder assembles trees bottom up, one after another.
type Builder struct {
	nodes    []nodeData
	children []NodeID
	pending  []NodeID
	idents   int

	nodeStock  Stock[nodeData]
	childStock Stock[NodeID]
}

// A Header is all of a node but its children.
type Header struct {
	Kind        Kind
	Op          TokenKind
	Flags       Flags
	First, Last TokenID
}

// Start begins the tree of a file with the given number of tokens, and drops any unfinished one.
func (b *Builder) Start(tokens int) {
	b.nodes = append(b.nodeStock.Start(tokens*4/5+3), nodeData{})
	b.children, b.pending = b.childStock.Start(tokens), b.pending[:0]
	b.idents = 0
}

// Add adds a node. If its kind has a layout, children are exactly those parts, with 0 for an absent one.
func (b *Builder) Add(h Header, children ...NodeID) NodeID {
	return b.Append(h.Kind, h.Op, h.Flags, h.First, h.Last, children)
}

// Append is like Add, but faster: copying a struct right after filling it field by field stalls the processor.
func (b *Builder) Append(kind Kind, op TokenKind, flags Flags, first, last TokenID, children []NodeID) NodeID {
	if kind == KindIdent {
		b.idents++
		last = TokenID(b.idents)
	}
	b.nodes = append(b.nodes, nodeData{})
	data := &b.nodes[len(b.nodes)-1]
	data.kind, data.op, data.flags, data.first, data.last, data.children = kind, op, flags, first, last, uint32(len(b.children))
	for _, child := range children { //nolint:staticcheck // for a few children, a loop beats a call to memmove
		b.children = append(b.children, child)
	}
	return NodeID(len(b.nodes) - 1)
}

// Header returns the header of a node that was added.
func (b *Builder) Header(id NodeID) Header {
	data := &b.nodes[id]
	return Header{data.kind, data.op, data.flags, data.first, data.lastToken()}
}

// A Sequence is a run of children that is being collected. Sequences nest.
type Sequence int

// Open starts a sequence.
func (b *Builder) Open() Sequence { return Sequence(len(b.pending)) }

// Push adds a node to the innermost open sequence, unless it is absent.
func (b *Builder) Push(id NodeID) {
	if id != 0 {
		b.pending = append(b.pending, id)
	}
}

// Close ends a sequence by adding a node that has it as children.
func (b *Builder) Close(s Sequence, h Header) NodeID {
	id := b.Add(h, b.pending[s:]...)
	b.pending = b.pending[:s]
	return id
}

// CloseList ends a sequence as a List, which is absent if it is empty.
func (b *Builder) CloseList(s Sequence) NodeID {
	items := b.pending[s:]
	if len(items) == 0 {
		return 0
	}
	b.pending = b.pending[:s]
	return b.Append(KindList, NoToken, 0, b.nodes[items[0]].first, b.nodes[items[len(items)-1]].lastToken(), items)
}

// Finish returns the tree whose root is the node added last. It keeps tokens, and copies comments.
func (b *Builder) Finish(file *source.File, tokens, comments []Token, diagnostics diag.List) *Tree {
	b.Add(Header{})
	return &Tree{
		File: file, Tokens: tokens, Comments: slices.Clone(comments), Diagnostics: diagnostics,
		idents: b.idents, nodes: b.nodeStock.Keep(b.nodes), children: b.childStock.Keep(b.children),
	}
}
