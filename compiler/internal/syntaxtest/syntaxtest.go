// Package syntaxtest holds the trees of both parsers to the same promises.
package syntaxtest

import (
	"fmt"
	"strings"
	"testing"

	"ex/compiler/syntax"
)

// WellFormed checks what every tree promises, whatever its source.
func WellFormed(t testing.TB, tree *syntax.Tree) *syntax.Tree {
	t.Helper()
	if fault := treeFault(tree); fault != "" {
		t.Fatalf("%s: %s\n%.2000s", tree.File.Path, fault, tree.File.Text)
	}
	return tree
}

func treeFault(tree *syntax.Tree) string {
	var text strings.Builder
	for token := range tree.TokensWithTrivia() {
		piece := tree.Text(token)
		canBeMissing := token.Kind == syntax.LBrace || token.Kind == syntax.RBrace || token.Kind == syntax.Semicolon
		isMissing := canBeMissing && tree.Diagnostics.HasErrors()
		if piece == "" && !isMissing || token.Kind == syntax.Whitespace && strings.TrimSpace(piece) != "" {
			return fmt.Sprintf("%s at %d is %q", token.Kind, token.Start, piece)
		}
		text.WriteString(piece)
	}
	if text.String() != tree.File.Text {
		return "the tokens and trivia do not give back the file"
	}
	for _, d := range tree.Diagnostics {
		if d.Span.Start > d.Span.End || int(d.Span.End) > len(tree.File.Text) {
			return "a diagnostic is outside the file: " + d.Message
		}
	}
	parents := make([]int, tree.Size())
	lastIdent := -1
	for id := syntax.NodeID(1); int(id) < tree.Size(); id++ {
		node := tree.Node(id)
		if fault := nodeFault(node); fault != "" {
			return fmt.Sprintf("%s of tokens %d to %d %s", node.Kind(), node.First(), node.Last(), fault)
		}
		if node.Kind() == syntax.KindIdent {
			if int(node.First()) <= lastIdent || node.Word() == 0 {
				return "the name " + node.Text() + " is out of order or no word"
			}
			lastIdent = int(node.First())
		}
		for child := range node.Children() {
			parents[child.ID]++
		}
	}
	for id := syntax.NodeID(1); id < tree.Root().ID; id++ {
		if parents[id] != 1 {
			return fmt.Sprintf("%s has %d parents", Dump(tree.Node(id)), parents[id])
		}
	}
	return ""
}

func nodeFault(node syntax.Node) string {
	switch parts := node.Kind().Arity(); {
	case node.First() > node.Last() || int(node.Last()) >= len(node.Tree.Tokens):
		return "has no text"
	case parts > 0 && node.Len() != parts:
		return "has the wrong number of parts"
	case node.Kind() == syntax.KindList && node.Len() == 0:
		return "is empty"
	case node.Kind() == syntax.KindBad && !node.Tree.Diagnostics.HasErrors():
		return "comes without an error"
	}
	for child := range node.Children() {
		if !node.Contains(child) {
			return "does not contain its " + child.Kind().String()
		}
	}
	return ""
}
