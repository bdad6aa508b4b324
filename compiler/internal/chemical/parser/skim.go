package parser

import (
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// Skim parses a file as if the bodies of its functions were empty. Those in generic code are kept,
// since an instance can bring out a mistake in them. Where that is in doubt, it parses all of the file.
func (p *Parser) Skim(file *source.File) *syntax.Tree {
	p.lexer.Skims = true
	tree := p.Parse(file)
	p.lexer.Skims = false
	skipped := len(p.lexed.Skipped)
	if skipped == 0 || len(tree.Diagnostics) == 0 && p.countSkippedBodies(tree) == skipped {
		return tree
	}
	return p.Parse(file)
}

// countSkippedBodies returns how many of the blocks that the lexer has skipped are bodies outside generic code.
func (p *Parser) countSkippedBodies(tree *syntax.Tree) int {
	skipped := p.lexed.Skipped
	count := 0
	tree.Root().Walk(func(node syntax.Node) bool {
		switch {
		case node.TypeParams().Exists():
			return false
		case node.Kind() != syntax.KindFuncDecl:
			return node.Kind().HoldsDeclarations() || node.Body().Exists()
		case count < len(skipped) && node.Body().Exists() && node.Body().Span().Start == skipped[count]:
			count++
		}
		return false
	})
	return count
}
