package analysis

import (
	"iter"
	"slices"

	"ex/compiler/syntax"
)

// A Shift pairs the nodes of two trees of one file that differ only in comments, in spacing, and within the
// bodies of declared functions.
type Shift struct {
	Old, New *syntax.Tree
	// nodes has the new node for each old one, and 0 for those within a function's body.
	nodes []syntax.NodeID
}

// A nodePair is an old node and the new one at its place.
type nodePair struct {
	before, after syntax.Node
	// amongDeclarations says that only declarations lie around it, and so no expression or macro.
	amongDeclarations bool
}

// FindShift returns the shift from one tree to the other, or nil if they differ in more.
func FindShift(before, after *syntax.Tree) *Shift {
	s := &Shift{Old: before, New: after, nodes: make([]syntax.NodeID, before.Size())}
	var bodies []nodePair
	for pending := []nodePair{{before.Root(), after.Root(), true}}; len(pending) > 0; {
		pair := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !isAlike(pair.before, pair.after) {
			return nil
		}
		s.nodes[pair.before.ID] = pair.after.ID
		if pair.before.Kind() == syntax.KindMacro && pair.before.Text() != pair.after.Text() {
			return nil // a macro may read its spacing
		}
		amongDeclarations := pair.amongDeclarations && enclosesDeclarations(pair.before)
		for index := range pair.before.Len() {
			child := nodePair{pair.before.At(index), pair.after.At(index), amongDeclarations}
			switch {
			case pair.amongDeclarations && isFunctionBody(pair.before, child.before) && child.after.Kind() == syntax.KindBlock:
				s.nodes[child.before.ID] = child.after.ID
				bodies = append(bodies, child)
			case child.before.Exists() || child.after.Exists():
				pending = append(pending, child)
			}
		}
	}
	if !s.hasSameTokensAround(bodies) {
		return nil
	}
	return s
}

func isAlike(a, b syntax.Node) bool {
	return a.Kind() == b.Kind() && a.Op() == b.Op() && a.Flags() == b.Flags() && a.Len() == b.Len()
}

func enclosesDeclarations(node syntax.Node) bool {
	_, isType := syntax.As[syntax.TypeDecl](node)
	return isType || node.Kind() == syntax.KindImplDecl || node.Kind().HoldsDeclarations()
}

func isFunctionBody(parent, child syntax.Node) bool {
	return parent.Kind() == syntax.KindFuncDecl && child.Kind() == syntax.KindBlock && child == parent.Body()
}

// hasSameTokensAround reports whether the trees have the same tokens before, between and after the bodies.
func (s *Shift) hasSameTokensAround(bodies []nodePair) bool {
	slices.SortFunc(bodies, func(a, b nodePair) int { return int(a.before.First()) - int(b.before.First()) })
	isSame := func(before, after syntax.Token) bool {
		return before.Kind == after.Kind && s.Old.Text(before) == s.New.Text(after)
	}
	var beforeStart, afterStart syntax.TokenID
	for _, body := range bodies {
		if !slices.EqualFunc(s.Old.Tokens[beforeStart:body.before.First()], s.New.Tokens[afterStart:body.after.First()], isSame) {
			return false
		}
		beforeStart, afterStart = body.before.Last()+1, body.after.Last()+1
	}
	return slices.EqualFunc(s.Old.Tokens[beforeStart:], s.New.Tokens[afterStart:], isSame)
}

// Node returns the new node at the place of an old one. It is absent for one within a function's body.
func (s *Shift) Node(before syntax.NodeID) syntax.Node { return s.New.Node(s.nodes[before]) }

// All yields each old node that is not within a function's body, with the new one at its place.
func (s *Shift) All() iter.Seq2[syntax.Node, syntax.Node] {
	return func(yield func(before, after syntax.Node) bool) {
		for before, after := range s.nodes {
			if after != 0 && !yield(s.Old.Node(syntax.NodeID(before)), s.New.Node(after)) {
				return
			}
		}
	}
}
