package inline

import (
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/evaluation"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A Result is the file of a use after its edits.
type Result struct {
	Tree *syntax.Tree
	// AnalysesOf returns the files in which a node is live.
	AnalysesOf func(syntax.Node) []*model.File
	// Edits are those of the use, and Starts their offsets in the tree.
	Edits  []source.Edit
	Starts []uint32
}

// Review returns what is wrong if the code that was written for a use does not parse or compute as it is meant to.
func (b *Body) Review(use Use, result Result) (harm string) {
	for index, e := range result.Edits {
		start := result.Starts[index]
		at := result.Tree.File.Span(start, start+uint32(len(e.Text)))
		harm = b.reviewShape(use, e, at, result)
		if harm == "" {
			harm = b.reviewOperations(use, e, start, result)
		}
		if harm != "" {
			return harm
		}
	}
	return ""
}

const misparsed = "the new code would not parse as it is meant here"

func (b *Body) reviewShape(use Use, e source.Edit, at source.Span, result Result) (harm string) {
	tree := result.Tree
	if slices.ContainsFunc(tree.Diagnostics, isErrorAt(at)) {
		return misparsed
	}
	if e.Text == "" {
		return ""
	}
	first, end := tree.TokenAt(at.Start), tree.TokenAt(at.End)
	if e.Span != use.Node.Span() {
		return unless(startsStatement(tree, first) && startsStatement(tree, end), misparsed)
	}
	if startsStatement(use.Node.Tree, use.Node.First()) && !startsStatement(tree, first) {
		return misparsed
	}
	node := tree.NodeAt(tree.Tokens[end-1].Start)
	for node.First() > first && node.Parent().Kind() != syntax.KindBlock && node.Parent().Kind() != syntax.KindFile {
		node = node.Parent()
	}
	isStatement := node.Parent().Kind() == syntax.KindBlock || node.Parent().Kind() == syntax.KindFile
	switch {
	case isStatement && b.language.IsDiscarded(use.Node):
		return unless(node.Last() < end, misparsed)
	case node.Kind() == syntax.KindFieldInit && use.Node.Parent().Kind() == syntax.KindFieldInit:
		return ""
	case node.First() != first || node.Last() != end-1 || node.Parent().Kind() != use.Node.Parent().Kind():
		return misparsed
	}
	return b.reviewPlace(use, node, result)
}

func unless(isRight bool, harm string) string {
	if isRight {
		return ""
	}
	return harm
}

func startsStatement(tree *syntax.Tree, token syntax.TokenID) bool {
	for node := tree.NodeAt(tree.Tokens[token].Start); node.Exists() && node.First() == token; node = node.Parent() {
		if kind := node.Parent().Kind(); kind == syntax.KindBlock || kind == syntax.KindFile {
			return true
		}
	}
	return false
}

// reviewPlace compares the operations around a use with those around its replacement.
func (b *Body) reviewPlace(use Use, node syntax.Node, result Result) (harm string) {
	files := result.AnalysesOf(node)
	if construct := evaluation.RulesOf(b.language).Miscompiled(evaluation.WithParens(node).Parent()); construct != "" {
		return miscompiled(construct)
	}
	for old := use.Node; old.Kind() != syntax.KindBlock && old.Parent().Exists(); old, node = old.Parent(), node.Parent() {
		givesType := old.Parent().Kind() == syntax.KindVarDecl && !old.Parent().Type().Exists()
		if (givesType || old.Kind() == syntax.KindBinary) && !b.haveOneType(use.Files, old, files, node) {
			return "`" + brief(old) + "` would get another type"
		}
	}
	return ""
}

func miscompiled(construct string) string {
	return "it would have " + construct + ", which the compiler gets wrong"
}

// reviewOperations compares each operation that an edit copies with its original. A number can take a type from its place:
//
//	func half(n : int) : int { return n / 2 }
//	var ratio : float = half(5) // is 2, and `5 / 2` may not be
func (b *Body) reviewOperations(use Use, e source.Edit, start uint32, result Result) (harm string) {
	for _, kept := range e.Kept {
		tree, files := b.code.Tree, b.files
		if use.Node.Span().Contains(kept.From) {
			tree, files = use.Node.Tree, use.Files
		}
		for _, token := range tree.Tokens[tree.TokenAt(kept.From.Start):tree.TokenAt(kept.From.End)] {
			if !token.Kind.IsPunctuation() {
				continue
			}
			old := tree.NodeAt(token.Start)
			node := result.Tree.NodeAt(start + uint32(kept.Start) + token.Start - kept.From.Start)
			switch construct := evaluation.RulesOf(b.language).Miscompiled(node); {
			case construct != "":
				return miscompiled(construct)
			case old.Kind() != syntax.KindBinary:
			case node.Kind() != syntax.KindBinary:
				return misparsed
			case !b.haveOneType(files, old, result.AnalysesOf(node), node):
				return "`" + brief(old) + "` would get another type"
			}
		}
	}
	return ""
}

// haveOneType reports whether a new node has, in each of its analyses, a type that the old one had in one of its own.
func (b *Body) haveOneType(oldFiles []*model.File, old syntax.Node, files []*model.File, node syntax.Node) bool {
	rules := evaluation.RulesOf(b.language)
	return !slices.ContainsFunc(files, func(file *model.File) bool {
		current := file.TypeOf(node.Unparen())
		return !slices.ContainsFunc(oldFiles, func(oldFile *model.File) bool {
			was := oldFile.TypeOf(old.Unparen())
			return was == nil || current != nil && rules.Change(current, was, nil) == evaluation.Unchanged
		})
	})
}

func isErrorAt(at source.Span) func(diag.Diagnostic) bool {
	return func(d diag.Diagnostic) bool {
		return d.Code.IsError() && at.Start <= d.Span.Start && d.Span.Start <= at.End
	}
}
