package edit

import (
	"slices"
	"strings"

	"ex/compiler"
	"ex/compiler/internal/layout"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Expansions returns the edits that put in the place of each of the transformer's macros the code that it
// stands for, in the files of every configuration. Hand them to [Propose].
func Expansions(ctx *compiler.TransformerContext) []Edit {
	var edits []Edit
	expanded := map[source.Span]bool{}
	for index, config := range ctx.Configurations() {
		view := ctx
		if index > 0 {
			view = ctx.Derive(compiler.Change{Config: &config})
		}
		for _, expansion := range view.Expansions() {
			if !expanded[expansion.Span] {
				expanded[expansion.Span] = true
				edits = append(edits, Edit{Span: expansion.Span, Text: layOut(ctx.Language(), expansion)})
			}
		}
	}
	return edits
}

// layOut gives an expansion the layout of its place, unless that would change a string of several lines.
func layOut(language model.Language, expansion compiler.Expansion) string {
	tree := language.ParseFragment(source.NewFile("", expansion.Text), model.StatementsFragment)
	if slices.ContainsFunc(tree.Tokens, func(token syntax.Token) bool { return strings.Contains(tree.Text(token), "\n") }) {
		return expansion.Text
	}
	return layout.At(expansion.Span).Indented(expansion.Text)
}
