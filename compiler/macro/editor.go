package macro

import (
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
