package pattern

import (
	"cmp"
	"slices"

	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A run is some neighbouring children of one node.
type run struct {
	tree *syntax.Tree
	ids  []syntax.NodeID
	// self is set, and ids is empty, for a receiver that is not written.
	self *self
}

func childrenOf(node syntax.Node) run { return run{tree: node.Tree, ids: node.ChildIDs()} }

func (r run) at(index int) syntax.Node { return r.tree.Node(r.ids[index]) }

func (r run) first() syntax.Node { return r.at(0) }

func (r run) last() syntax.Node { return r.at(len(r.ids) - 1) }

func (r run) slice(from, to int) run { return run{tree: r.tree, ids: r.ids[from:to]} }

func (r run) isEmpty() bool { return len(r.ids) == 0 || r.ids[0] == 0 }

func (r run) nodes() []syntax.Node {
	nodes := make([]syntax.Node, len(r.ids))
	for index := range nodes {
		nodes[index] = r.at(index)
	}
	return nodes
}

func (r run) span() source.Span {
	return r.tree.File.Span(r.first().Token().Start, extent(r.last()).End)
}

// lastToken returns the last token of a node that is not a semicolon.
func lastToken(node syntax.Node) syntax.TokenID {
	last := node.Last()
	for last > node.First() && node.Tree.Tokens[last].Kind == syntax.Semicolon {
		last--
	}
	return last
}

// extent returns a node's span without any semicolon that ends it.
func extent(node syntax.Node) source.Span {
	return node.Tree.File.Span(node.Token().Start, node.Tree.Tokens[lastToken(node)].End())
}

func isList(node syntax.Node) bool { return node.Kind() == syntax.KindList || holdsStatements(node) }

func holdsStatements(node syntax.Node) bool {
	return node.Kind() == syntax.KindBlock || node.Kind() == syntax.KindFile
}

func isExpression(kind syntax.Kind) bool {
	return kind == syntax.KindIdent || syntax.KindLiteral <= kind && kind <= syntax.KindMacro
}

// isLabel reports whether a node is a name that is declared or selected, and so no expression or type.
func isLabel(node syntax.Node) bool {
	parent := node.Parent()
	return node.First() == node.Last() && (parent.Name() == node || parent.Alias() == node)
}

// isBranch reports whether a node is the body of a statement, with no braces around it.
func isBranch(node syntax.Node) bool {
	switch parent := node.Parent(); parent.Kind() {
	case syntax.KindIf:
		outer := parent.Parent()
		return parent.Condition() != node && (holdsStatements(outer) || outer.Kind() == syntax.KindIf && outer.Else() == parent)
	case syntax.KindWhile, syntax.KindDoWhile, syntax.KindFor, syntax.KindForIn, syntax.KindCase:
		return parent.Body() == node
	}
	return false
}

// couldTakeElse reports whether a statement in the place of slot could take the `else` that follows for its own.
func couldTakeElse(statement, slot syntax.Node) bool {
	switch statement.Kind() {
	case syntax.KindIf, syntax.KindWhile, syntax.KindFor, syntax.KindForIn:
		return slot.Kind() != statement.Kind() && isBranch(slot) && slot.Parent().Then() == slot && slot.Parent().Else().Exists()
	}
	return false
}

func inSourceOrder(node syntax.Node) []syntax.Node {
	children := slices.AppendSeq(make([]syntax.Node, 0, node.Len()), node.Children())
	slices.SortStableFunc(children, func(a, b syntax.Node) int { return cmp.Compare(a.First(), b.First()) })
	return children
}

// ownWords returns the tokens of a node that are in none of its children, but for commas and semicolons.
func ownWords(node syntax.Node) []string {
	var words []string
	add := func(from, to syntax.TokenID) {
		for id := from; id < to; id++ {
			if token := node.Tree.Tokens[id]; token.Kind != syntax.Comma && token.Kind != syntax.Semicolon && token.Kind != syntax.EOF {
				words = append(words, node.Tree.Text(token))
			}
		}
	}
	next := node.First()
	for _, child := range inSourceOrder(node) {
		add(next, child.First())
		next = max(next, child.Last()+1)
	}
	add(next, node.Last()+1)
	return words
}

// saysMoreThanItsParts reports whether nodes of a kind differ by tokens that no operator, flag or child records.
func saysMoreThanItsParts(kind syntax.Kind) bool {
	switch kind {
	case syntax.KindIdent, syntax.KindLiteral, syntax.KindAnnotation, syntax.KindTemplate, syntax.KindMagic, syntax.KindMacro,
		syntax.KindForeign, syntax.KindLifetime, syntax.KindAsm, syntax.KindBad, syntax.KindPrimitiveType:
		return true
	}
	return false
}

// sameTokens reports whether two nodes are the same code but for white space, comments and a last semicolon.
func sameTokens(a, b syntax.Node) bool {
	if !a.Exists() || !b.Exists() {
		return a.Exists() == b.Exists()
	}
	return slices.EqualFunc(a.Tree.Tokens[a.First():lastToken(a)+1], b.Tree.Tokens[b.First():lastToken(b)+1],
		func(x, y syntax.Token) bool { return x.Kind == y.Kind && a.Tree.Text(x) == b.Tree.Text(y) })
}

// sameTree reports whether two readings of one text have the same shape.
func sameTree(a, b syntax.Node) bool {
	if a.Kind() != b.Kind() || a.Op() != b.Op() || a.Flags() != b.Flags() || a.Len() != b.Len() {
		return false
	}
	for index := range a.Len() {
		if !sameTree(a.At(index), b.At(index)) {
			return false
		}
	}
	return true
}
