package layout

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"ex/compiler/source"
	"ex/compiler/syntax"
)

// These comments are about a file or a section of it, and not about the code that follows.
var (
	banner  = regexp.MustCompile(`^//+\s*(----|====|\*\*\*\*|####|////)`)
	licence = regexp.MustCompile(`Copyright |SPDX-License`)
)

// CommentsBefore returns the comments that belong to the code that starts with a token, and stand before it:
//
//	first() // not this one, which ends a line of other code
//
//	// nor this one, which a blank line sets apart
//
//	// but this one
//	/* and this one */ second()
func CommentsBefore(tree *syntax.Tree, first syntax.TokenID) []syntax.Token {
	text := tree.File.Text
	next := tree.Tokens[first].Start
	var previousEnd uint32
	if first > 0 {
		previousEnd = tree.Tokens[first-1].End()
	}
	comments := tree.CommentsIn(previousEnd, next)
	if first > 0 {
		comments = comments[len(CommentsAfter(tree, first-1)):]
	}
	for index, comment := range slices.Backward(comments) {
		isApart := strings.Count(text[comment.End():next], "\n") > 1
		if isApart || banner.MatchString(tree.Text(comment)) {
			return comments[index+1:]
		}
		if first == 0 && isHeader(tree, comment) {
			return afterHeader(tree, comments[index:])
		}
		next = comment.Start
	}
	return comments
}

// isHeader reports whether a comment before all code is about the file: it has a licence, or the file's name.
func isHeader(tree *syntax.Tree, comment syntax.Token) bool {
	text := tree.Text(comment)
	return licence.MatchString(text) || tree.File.Path != "" && strings.Contains(text, filepath.Base(tree.File.Path))
}

// afterHeader returns what follows the header with which some comments start. It goes on for as long as `//` lines do.
func afterHeader(tree *syntax.Tree, comments []syntax.Token) []syntax.Token {
	isPlainLine := func(comment syntax.Token) bool {
		return comment.Kind == syntax.LineComment && !strings.HasPrefix(tree.Text(comment), "///")
	}
	end := 1
	for end < len(comments) && isPlainLine(comments[0]) && isPlainLine(comments[end]) {
		end++
	}
	return comments[end:]
}

// CommentsAfter returns the comments that end the line on which a token is the last, and those that continue them:
//
//	const WIDTH = 80 // this one,
//	                 // and this one, which starts in its column
//	// but not this one
func CommentsAfter(tree *syntax.Tree, last syntax.TokenID) []syntax.Token {
	next := tree.Tokens[last+1]
	if !next.AfterNewline && next.Kind != syntax.EOF {
		return nil
	}
	end := tree.Tokens[last].End()
	comments := tree.CommentsIn(end, next.Start)
	for index, comment := range comments {
		if strings.Contains(tree.File.Text[end:comment.Start], "\n") && (index == 0 || !continues(tree, comments[index-1], comment)) {
			return comments[:index]
		}
	}
	return comments
}

// continues reports whether a comment is on the line after another, and in its column or further right.
func continues(tree *syntax.Tree, above, below syntax.Token) bool {
	return tree.Span(below).Position().Line == tree.Span(above).Position().Line+1 && column(tree, below) >= column(tree, above)
}

// column returns where a token appears on its line, with a tab as wide as it can be.
func column(tree *syntax.Tree, token syntax.Token) int {
	const tabWidth = 8
	text := tree.File.Text[:token.Start]
	width := 0
	for _, r := range text[strings.LastIndexByte(text, '\n')+1:] {
		if r == '\t' {
			width += tabWidth - width%tabWidth
		} else {
			width++
		}
	}
	return width
}

// CommentEnd returns where a comment ends, without the carriage return of its line.
func CommentEnd(tree *syntax.Tree, comment syntax.Token) uint32 {
	return comment.Start + uint32(len(strings.TrimRight(tree.Text(comment), "\r")))
}

// WithComments returns the place of some neighbouring statements or declarations, with their last semicolon
// and the comments that belong to them.
func WithComments(first, last syntax.Node) source.Span {
	tree := first.Tree
	end := last.Last()
	if tree.Tokens[end+1].Kind == syntax.Semicolon {
		end++
	}
	at := tree.File.Span(first.Token().Start, tree.Tokens[end].End())
	if before := CommentsBefore(tree, first.First()); len(before) > 0 {
		at.Start = before[0].Start
	}
	if after := CommentsAfter(tree, end); len(after) > 0 {
		at.End = CommentEnd(tree, after[len(after)-1])
	}
	return at
}

// WithBlankLines widens a span of whole lines by the blank lines that would have nothing to set apart without it.
func WithBlankLines(lines source.Span) source.Span {
	text := lines.File.Text
	above := text[:lines.Start]
	below := text[lines.End:]
	codeAbove := strings.TrimRight(above, " \t\r\n")
	codeBelow := strings.TrimLeft(below, " \t\r\n")
	_, blankAbove, _ := strings.Cut(above[len(codeAbove):], "\n")
	spaceBelow := below[:len(below)-len(codeBelow)]
	blankBelow := spaceBelow[:strings.LastIndexByte(spaceBelow, '\n')+1]
	isFirst := codeAbove == "" || strings.HasSuffix(codeAbove, "{")
	isLast := codeBelow == "" || strings.HasPrefix(codeBelow, "}")
	switch {
	case blankAbove != "" && (blankBelow != "" || isLast):
		lines.Start -= uint32(len(blankAbove))
	case isFirst:
		lines.End += uint32(len(blankBelow))
	}
	return lines
}
