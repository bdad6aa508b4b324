package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"ex/compiler/source"
	"ex/compiler/syntax"
)

func (r *request) FoldingRanges(_ context.Context, params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	file, err := r.fileOf(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	tree := file.Tree
	folds := []protocol.FoldingRange{}
	add := func(spans []source.Span, kind protocol.FoldingRangeKind) {
		for _, span := range spans {
			first := tree.File.Position(span.Start).Line - 1
			last := tree.File.Position(span.End).Line - 1
			if kind == "" { // the line that closes it stays in view, since it can go on: `} else {`
				last--
			}
			if first < last {
				folds = append(folds, protocol.FoldingRange{StartLine: uint32(first), EndLine: uint32(last), Kind: kind})
			}
		}
	}
	add(file.Context.FoldingRanges(tree), "")
	add(bracketed(tree), "")
	add(commentRuns(tree), protocol.FoldingRangeKindComment)
	add(importRuns(tree), protocol.FoldingRangeKindImports)
	slices.SortStableFunc(folds, func(a, b protocol.FoldingRange) int {
		return cmp.Or(cmp.Compare(a.StartLine, b.StartLine), cmp.Compare(b.EndLine, a.EndLine))
	})
	return slices.CompactFunc(folds, func(a, b protocol.FoldingRange) bool { return a.StartLine == b.StartLine }), nil
}

// bracketed returns each pair of brackets with what it holds. In half-typed code, a parenthesis can be left open.
func bracketed(tree *syntax.Tree) (spans []source.Span) {
	openers := map[syntax.TokenKind]syntax.TokenKind{syntax.RBrace: syntax.LBrace, syntax.RParen: syntax.LParen, syntax.RBracket: syntax.LBracket}
	var open []syntax.Token
	for _, token := range tree.Tokens {
		switch token.Kind {
		case syntax.LBrace, syntax.LParen, syntax.LBracket:
			open = append(open, token)
		case syntax.RBrace, syntax.RParen, syntax.RBracket:
			for token.Kind == syntax.RBrace && len(open) > 0 && open[len(open)-1].Kind != syntax.LBrace {
				open = open[:len(open)-1]
			}
			if last := len(open) - 1; last >= 0 && open[last].Kind == openers[token.Kind] {
				spans = append(spans, tree.File.Span(open[last].Start, token.End()))
				open = open[:last]
			}
		}
	}
	return spans
}

// commentRuns returns the comments that start their lines, with those on adjoining lines as one.
func commentRuns(tree *syntax.Tree) (runs []source.Span) {
	text := tree.File.Text
	for _, comment := range tree.Comments {
		before := strings.TrimRight(text[:comment.Start], " \t")
		if before != "" && !strings.HasSuffix(before, "\n") {
			continue
		}
		if last := len(runs) - 1; last >= 0 && strings.TrimPrefix(before[runs[last].End:], "\r") == "\n" {
			runs[last].End = comment.End()
		} else {
			runs = append(runs, tree.Span(comment))
		}
	}
	return runs
}

// importRuns returns the imports, with neighbours as one.
func importRuns(tree *syntax.Tree) (runs []source.Span) {
	isInRun := false
	for node := range tree.Root().Children() {
		isImport := node.Kind() == syntax.KindImport
		if isImport && isInRun {
			runs[len(runs)-1].End = node.Span().End
		} else if isImport {
			runs = append(runs, node.Span())
		}
		isInRun = isImport
	}
	return runs
}
