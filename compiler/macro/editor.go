package macro

import (
	"cmp"
	"iter"
	"slices"

	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A SemanticToken is a piece of a macro's text, with the kind of token that it is shown as.
type SemanticToken struct {
	Span source.Span
	Kind syntax.TokenKind
}

// A Highlighter is a macro that says how its text is shown. For any other, each token is shown as its kind.
type Highlighter interface {
	// Highlight returns pieces of the use's [OwnTokens], in source order. None overlaps another.
	Highlight(use syntax.Node) []SemanticToken
}

// A Folder is a macro with parts that can be folded away. For any other, only the whole can.
type Folder interface {
	// Fold returns the parts, in any order. Those that stay on one line are dropped.
	Fold(use syntax.Node) []source.Span
}

// NameToken returns the index of a use's #name, which follows any annotations and visibility.
func NameToken(use syntax.Node) syntax.TokenID {
	id, depth := use.First(), 0
	for ; id < use.Last(); id++ {
		switch use.Tree.Tokens[id].Kind {
		case syntax.LParen:
			depth++
		case syntax.RParen:
			depth--
		case syntax.MacroName:
			if depth == 0 { // not in an annotation's arguments
				return id
			}
		}
	}
	return id
}

// NameOf returns the name of the macro that a KindMacro node uses, without the #.
func NameOf(use syntax.Node) string { return use.Tree.Text(use.Tree.Tokens[NameToken(use)])[1:] }

// OwnTokens yields a use's tokens from its #name on, without those of the macros nested in it.
func OwnTokens(use syntax.Node) iter.Seq2[syntax.TokenID, syntax.Token] {
	return func(yield func(syntax.TokenID, syntax.Token) bool) {
		start := NameToken(use)
		var nested []syntax.Node
		use.Walk(func(node syntax.Node) bool {
			found := node != use && node.Kind() == syntax.KindMacro
			if found && node.First() > start {
				nested = append(nested, node)
			}
			return !found
		})
		slices.SortFunc(nested, func(a, b syntax.Node) int { return cmp.Compare(a.First(), b.First()) })
		for id := start; id <= use.Last(); id++ {
			if len(nested) > 0 && id == nested[0].First() {
				id, nested = nested[0].Last(), nested[1:]
			} else if !yield(id, use.Tree.Tokens[id]) {
				return
			}
		}
	}
}
