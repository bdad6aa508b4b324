package macros

import (
	"strings"

	"ex/compiler/internal/macrokit"
	"ex/compiler/macro"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// editing gives a macro with a foreign body its semantic tokens and its folding ranges.
type editing struct{}

// Highlight shows the names of components and props as the markup that they stand in.
func (editing) Highlight(use syntax.Node) []macro.SemanticToken {
	markup := map[syntax.TokenID]syntax.TokenKind{}
	use.Walk(func(node syntax.Node) bool {
		switch {
		case isForeign(node, opTag):
			markup[node.At(0).First()] = syntax.ForeignTag
			return true
		case isForeign(node, opAttribute) || isProp(node):
			markup[node.First()] = syntax.ForeignAttribute
		}
		return node == use
	})
	var tokens []macro.SemanticToken
	for id, token := range macro.OwnTokens(use) {
		if kind, found := markup[id]; found {
			token.Kind = kind
		}
		tokens = append(tokens, macro.SemanticToken{Span: use.Tree.Span(token), Kind: token.Kind})
	}
	return tokens
}

// Fold returns the elements, what braces hold, the comments and the fenced code.
func (editing) Fold(use syntax.Node) []source.Span {
	f := folder{tree: use.Tree, hasVoidElements: macrokit.NameOf(use) != universal{}.Name()}
	for _, token := range macro.OwnTokens(use) {
		switch text := use.Tree.Text(token); {
		case token.Kind == syntax.ForeignComment, token.Kind == syntax.ForeignString && strings.HasPrefix(text, "```"):
			f.folds = append(f.folds, use.Tree.Span(token))
		case token.Kind == syntax.ForeignTag:
			f.bracket(token, text)
		case token.Kind == syntax.LBrace || token.Kind == syntax.ForeignPunctuation && text == "{":
			f.open = append(f.open, token)
		case token.Kind == syntax.RBrace || token.Kind == syntax.ForeignPunctuation && text == "}":
			f.close(token)
		}
	}
	return f.folds
}

// A folder pairs the tokens that open something with those that close it.
type folder struct {
	tree            *syntax.Tree
	hasVoidElements bool
	// open has the braces and the elements that are not closed yet. inClosingTag is set after `</`.
	open         []syntax.Token
	inClosingTag bool
	folds        []source.Span
}

func (f *folder) bracket(token syntax.Token, text string) {
	switch {
	case strings.HasPrefix(text, "</"):
		f.inClosingTag = true
	case text[0] == '<':
		f.open = append(f.open, token)
	case len(f.open) == 0:
	case f.inClosingTag || text[0] == '/' || f.hasVoidElements && isVoidElement(f.tree.Text(f.open[len(f.open)-1])[1:]):
		f.inClosingTag = false
		f.close(token)
	}
}

func (f *folder) close(token syntax.Token) {
	if last := len(f.open) - 1; last >= 0 {
		f.folds = append(f.folds, f.tree.File.Span(f.open[last].Start, token.End()))
		f.open = f.open[:last]
	}
}
