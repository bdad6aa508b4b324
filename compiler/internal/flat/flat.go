// Package flat defines how a tree's nodes are stored. The parsers' builder writes them and package syntax
// reads them, so that the public API has no way to make or change a node.
package flat

// A Node is the record of one node. Kind, Op and Flags hold values of the types of package syntax.
type Node struct {
	Kind  uint8
	Op    uint8
	Flags uint16
	// First and Last are token indices. An Ident has one token, and keeps its ordinal in Last.
	First, Last uint32
	// Children is the index at which the node's children start. They end where the next node's start.
	Children uint32
}
