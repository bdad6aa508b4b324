package refactor

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

const unparsedReason = "this code has a syntax error"

// unparsed returns where one of some words is spelled in code that may be edited, and that a syntax error
// has kept out of its tree. No search of the tree finds those places.
func (c code) unparsed(words ...string) (found []source.Span) {
	for _, tree := range c.brokenTrees() {
		found = append(found, unparsedIn(tree, words)...)
	}
	return found
}

// onBrokenLines returns the names, of some spellings, that share a line with a syntax error.
// The code around them may be in the tree only in part.
func (c code) onBrokenLines(words []string) (found []source.Span) {
	for _, tree := range c.brokenTrees() {
		for name := range tree.Nodes(syntax.KindIdent) {
			if slices.Contains(words, name.Text()) && hasSyntaxError(tree, name.Span()) {
				found = append(found, name.Span())
			}
		}
	}
	return found
}

// brokenTrees returns those that may be edited and have a syntax error.
func (c code) brokenTrees() (trees []*syntax.Tree) {
	for _, target := range c.targets {
		for _, file := range target.Files {
			if file.Tree.Diagnostics.HasErrors() && c.isEditable(file) {
				trees = append(trees, file.Tree)
			}
		}
	}
	return trees
}

func unparsedIn(tree *syntax.Tree, words []string) (found []source.Span) {
	isName := make([]bool, len(tree.Tokens))
	for name := range tree.Nodes(syntax.KindIdent) {
		isName[name.First()] = true
	}
	isBad := make([]bool, len(tree.Tokens))
	for bad := range tree.Nodes(syntax.KindBad) {
		for id := bad.First(); id <= bad.Last(); id++ {
			isBad[id] = true
		}
	}
	for id, token := range tree.Tokens {
		isLost := !isName[id] && (isBad[id] || token.Kind == syntax.Identifier)
		if isLost && slices.Contains(words, tree.Text(token)) {
			found = append(found, tree.Span(token))
		}
	}
	return found
}

// hasSyntaxError reports whether the parser met an error on one of the lines of a span.
func hasSyntaxError(tree *syntax.Tree, at source.Span) bool {
	return slices.ContainsFunc(tree.Diagnostics, func(d diag.Diagnostic) bool {
		line := d.Span.Position().Line
		return d.Code.IsError() && at.Position().Line <= line && line <= at.File.Span(at.End, at.End).Position().Line
	})
}
