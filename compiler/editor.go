package compiler

import (
	"slices"

	"ex/compiler/internal/macrokit"
	"ex/compiler/macro"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// SemanticTokens returns how the text of a tree's macros is shown, in source order.
func (c *TransformerContext) SemanticTokens(tree *syntax.Tree) []macro.SemanticToken {
	var tokens []macro.SemanticToken
	for use := range tree.Nodes(syntax.KindMacro) {
		if highlighter, ok := named(c.macros(), use).(macro.Highlighter); ok {
			tokens = append(tokens, highlighter.Highlight(use)...)
			continue
		}
		for _, token := range macro.OwnTokens(use) {
			tokens = append(tokens, macro.SemanticToken{Span: tree.Span(token), Kind: token.Kind})
		}
	}
	slices.SortFunc(tokens, func(a, b macro.SemanticToken) int { return int(a.Span.Start) - int(b.Span.Start) })
	return tokens
}

// FoldingRanges returns a tree's macros and their parts, as far as they span lines, in source order.
// Of those that start on one line, it keeps the first.
func (c *TransformerContext) FoldingRanges(tree *syntax.Tree) []source.Span {
	var folds []source.Span
	for use := range tree.Nodes(syntax.KindMacro) {
		folds = append(folds, tree.File.Span(tree.Tokens[macrokit.NameToken(use)].Start, use.Span().End))
		if folder, ok := named(c.macros(), use).(macro.Folder); ok {
			folds = append(folds, folder.Fold(use)...)
		}
	}
	line := func(offset uint32) int { return tree.File.Position(offset).Line }
	folds = slices.DeleteFunc(folds, func(fold source.Span) bool { return line(fold.Start) == line(fold.End) })
	slices.SortFunc(folds, source.Span.Compare)
	return slices.CompactFunc(folds, func(a, b source.Span) bool { return line(a.Start) == line(b.Start) })
}

// macros returns the macros of the target's language, if it has any.
func (c *TransformerContext) macros() []macro.Macro {
	if host, ok := c.frontEnd.(interface{ Macros() []macro.Macro }); ok {
		return host.Macros()
	}
	return nil
}

// MacroOf implements [host.Context].
func (c hosted) MacroOf(use syntax.Node) macro.Macro { return named(c.macros(), use) }
