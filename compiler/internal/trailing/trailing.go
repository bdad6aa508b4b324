// Package trailing tells how far a comment at the end of a line goes on. Documentation and the formatter have to agree on that.
package trailing

import (
	"strings"

	"ex/compiler/syntax"
)

// WithContinuation returns the comment with the given index, which ends a line of code, and those that go on with it.
// They are indented further than the code before and after them:
//
//	var a : int // about a, which goes
//	            // on to a second line
//	var b : int
func WithContinuation(tree *syntax.Tree, index int) []syntax.Token {
	text := tree.File.Text
	end := index + 1
	for ; end < len(tree.Comments); end++ {
		previous := tree.Comments[end-1]
		comment := tree.Comments[end]
		between := text[previous.End():comment.Start]
		if strings.Trim(between, " \t\r") != "\n" || previous.Kind != syntax.LineComment || comment.Kind != syntax.LineComment {
			break
		}
		nextCode := tree.Tokens[tree.TokenAt(comment.Start)]
		codeIndentation := max(indentationAt(text, tree.Comments[index].Start), indentationAt(text, nextCode.Start))
		if indentationAt(text, comment.Start) <= codeIndentation {
			break
		}
	}
	return tree.Comments[index:end]
}

// indentationAt returns the indentation of the line that holds an offset.
func indentationAt(text string, offset uint32) int {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1:]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}
