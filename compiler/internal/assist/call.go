package assist

import (
	"slices"

	"ex/compiler/internal/parsekit"
	"ex/compiler/syntax"
	"ex/internal/host"
)

// maxCallLength is how many tokens before the cursor are searched for the `(` of a call.
const maxCallLength = 2000

// CallAround returns the innermost call whose parentheses are open at offset, or an absent node.
// It goes by the tokens, since a call that is half typed can end before the cursor.
func CallAround(tree *syntax.Tree, offset uint32) syntax.Node {
	cursor := int(tree.TokenAt(offset))
	depth := 0
	for index := cursor - 1; index > max(cursor-maxCallLength, 0); index-- {
		token := tree.Tokens[index]
		if parsekit.IsMissing(token) {
			continue
		}
		switch token.Kind {
		case syntax.RParen, syntax.RBracket, syntax.RBrace:
			depth++
		case syntax.LParen, syntax.LBracket, syntax.LBrace:
			if depth > 0 {
				depth--
				continue
			}
			node := tree.NodeAt(token.Start)
			if node.Kind() == syntax.KindBlock {
				return tree.Node(0) // the statements of a lambda are no part of a call's arguments
			}
			if node.Kind() == syntax.KindCall && token.Kind == syntax.LParen && isOpenAt(node, offset) {
				return node
			}
		}
	}
	return tree.Node(0)
}

// isOpenAt reports whether no other statement starts between a call and an offset after its `(`.
func isOpenAt(call syntax.Node, offset uint32) bool {
	rest := call.Tree.Tokens[call.Last()+1:]
	next := rest[slices.IndexFunc(rest, func(token syntax.Token) bool { return !parsekit.IsMissing(token) })]
	return !next.AfterNewline || offset <= next.Start
}

// ActiveParameter returns the index of the parameter whose argument is at offset. It may be past the last.
func ActiveParameter(call syntax.Node, callee host.Candidate, offset uint32) int {
	index := 0
	for argument := range call.Args().Children() {
		after := call.Tree.Tokens[argument.Last()+1]
		if argument.Kind() == syntax.KindFieldInit {
			isNamed := func(param host.Candidate) bool { return param.Name == argument.Name().Text() }
			if named := slices.IndexFunc(callee.Params, isNamed); named >= 0 {
				index = named
			}
		}
		if after.Kind != syntax.Comma || offset <= after.Start {
			break
		}
		index++
	}
	if callee.Type.IsVariadic() {
		return max(min(index, len(callee.Params)-1), 0)
	}
	return index
}
