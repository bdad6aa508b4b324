package format

import "ex/compiler/syntax"

// A Token is a token with the node that gives it its role. In `a * *p`, a Binary owns one star and a Unary the other.
type Token struct {
	ID   syntax.TokenID
	Kind syntax.TokenKind
	// Owner is the innermost node that has the token.
	Owner syntax.Node
}

// IsFirst reports whether the token starts its owner.
func (t Token) IsFirst() bool { return t.ID == t.Owner.First() }

// IsLast reports whether the token ends its owner.
func (t Token) IsLast() bool { return t.ID == t.Owner.Last() }

// Previous returns the kind of the token before this one.
func (t Token) Previous() syntax.TokenKind {
	if t.ID == 0 {
		return syntax.NoToken
	}
	return t.Owner.Tree.Tokens[t.ID-1].Kind
}

// Next returns the kind of the token after this one, which is not EOF.
func (t Token) Next() syntax.TokenKind { return t.Owner.Tree.Tokens[t.ID+1].Kind }

// isAngle reports whether a `<` or a `>` is a bracket, and no operator.
func (t Token) isAngle() bool {
	return (t.Kind == syntax.Less || t.Kind == syntax.Greater) && t.Owner.Kind() != syntax.KindBinary
}

func (t Token) opens() bool {
	return t.Kind == syntax.LParen || t.Kind == syntax.LBracket || t.Kind == syntax.LBrace || t.Kind == syntax.Less && t.isAngle()
}

func (t Token) closes() bool {
	return t.Kind == syntax.RParen || t.Kind == syntax.RBracket || t.Kind == syntax.RBrace || t.Kind == syntax.Greater && t.isAngle()
}

// An ownership tells for each token of a tree which nodes it belongs to.
type ownership struct {
	tree *syntax.Tree
	// owners has the innermost node with each token, and joints the innermost with both it and the token before.
	owners, joints []syntax.NodeID
}

// newOwnership takes linear time: children come before their parents, and each node jumps over its children's tokens.
func newOwnership(tree *syntax.Tree) ownership {
	o := ownership{tree, make([]syntax.NodeID, len(tree.Tokens)), make([]syntax.NodeID, len(tree.Tokens))}
	// ends has the last token of the widest node so far that starts with each token.
	ends := make([]syntax.TokenID, len(tree.Tokens))
	for id := syntax.NodeID(1); int(id) < tree.Size(); id++ {
		first := tree.Node(id).First()
		last := tree.Node(id).Last()
		for token := first; token <= last; token = ends[token] + 1 {
			if o.owners[token] == 0 {
				o.owners[token] = id
				ends[token] = token
			}
			if token > first && o.joints[token] == 0 {
				o.joints[token] = id
			}
		}
		ends[first] = max(ends[first], last)
	}
	return o
}

func (o ownership) token(id syntax.TokenID) Token {
	return Token{ID: id, Kind: o.tree.Tokens[id].Kind, Owner: o.tree.Node(o.owners[id])}
}

// joint returns the innermost node that has both a token and the one before it.
func (o ownership) joint(id syntax.TokenID) syntax.Node { return o.tree.Node(o.joints[id]) }
