// Package format is the formatter that both front ends share. It changes only white space, and keeps every line break.
//
// A [Style] says which tokens of a line touch. The rest is the same for every language: an indenter follows the
// brackets, and a printer turns what both decide into edits. The result is parsed again before it is given out.
package format

import (
	"slices"
	"strings"
	"sync"

	"ex/compiler/diag"
	"ex/compiler/internal/parsekit"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Style is what a language tells the formatter.
type Style struct {
	// Hug returns the sides on which a token has no space. [CommonHug] has the rules that the languages share.
	Hug func(Token) Sides
	// VerbatimEnd returns the last token of the code that starts with a token and is kept as it is written.
	// For nearly every token that is its own index.
	VerbatimEnd func(Token) syntax.TokenID
	// Operators are the tokens of more than one character that two others could run together into.
	Operators []string
}

// Edits returns the edits, in order, that give a file a style. If there are diagnostics, the file has to be left as it is.
func Edits(file *source.File, parse func(*source.File) *syntax.Tree, style Style) ([]source.Edit, diag.List) {
	tree := parse(file)
	if tree.Diagnostics.HasErrors() {
		isWarning := func(d diag.Diagnostic) bool { return !d.Code.IsError() }
		return nil, parsekit.BlameEncoding(slices.DeleteFunc(slices.Clone(tree.Diagnostics), isWarning))
	}
	edits := newPrinter(tree, style).print()
	if len(edits) == 0 {
		return nil, nil
	}
	fault, isSame := verify(tree, edits, parse)
	if !isSame {
		return nil, diag.List{diag.New(changedCode, fault, "the file is not formatted, since that would change this code")}
	}
	return edits, nil
}

// Parsers lends parsers to goroutines, so that each file does not pay for new buffers.
type Parsers struct{ idle sync.Pool }

// Parse parses a file with an idle parser, or with a new one.
func (p *Parsers) Parse(file *source.File, newParser func() func(*source.File) *syntax.Tree) *syntax.Tree {
	parse, isIdle := p.idle.Get().(func(*source.File) *syntax.Tree)
	if !isIdle {
		parse = newParser()
	}
	tree := parse(file)
	p.idle.Put(parse)
	return tree
}

// Apply returns a text with edits, which are in order.
func Apply(text string, edits []source.Edit) string {
	size := len(text)
	for _, edit := range edits {
		size += len(edit.Text) - int(edit.Span.End-edit.Span.Start)
	}
	var result strings.Builder
	result.Grow(size)
	var done uint32
	for _, edit := range edits {
		result.WriteString(text[done:edit.Span.Start])
		result.WriteString(edit.Text)
		done = edit.Span.End
	}
	result.WriteString(text[done:])
	return result.String()
}
