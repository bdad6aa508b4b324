package model

import (
	"slices"
	"strings"

	"ex/compiler/internal/codeline"
	"ex/compiler/internal/trailing"
	"ex/compiler/syntax"
)

// A commentLine is one line of a comment without its markers, and where that text starts in the file.
type commentLine struct {
	text  string
	start uint32
}

func (l commentLine) skip(count int) commentLine {
	return commentLine{l.text[count:], l.start + uint32(count)}
}

func (l commentLine) trimLeft(set string) commentLine {
	return l.skip(len(l.text) - len(strings.TrimLeft(l.text, set)))
}

func (l commentLine) unindented() commentLine { return l.skip(indentation(l.text)) }

// documentation returns the lines that document a declaration: those above it and among its
// annotations, or else the comment at the end of its only line.
func documentation(language Language, node syntax.Node, name string) []commentLine {
	tree := node.Tree
	if len(tree.Comments) == 0 {
		return nil
	}
	lines := prose(language, tree, commentsBefore(node), name)
	for annotation := range node.Annotations().Children() {
		if more := prose(language, tree, commentsAbove(tree, annotation.Last()+1), name); len(more) > 0 {
			if len(lines) > 0 {
				lines = append(lines, commentLine{})
			}
			lines = append(lines, more...)
		}
	}
	if len(lines) == 0 {
		return prose(language, tree, commentAfter(node), name)
	}
	return lines
}

// commentsBefore returns the comments above a declaration, unless they go with the one before it on its line.
func commentsBefore(node syntax.Node) []syntax.Token {
	comments := commentsAbove(node.Tree, node.First())
	if len(comments) == 0 || node.First() == 0 || node.Token().AfterNewline {
		return comments
	}
	siblings := node.Parent()
	if index := slices.Index(siblings.ChildIDs(), node.ID); index > 0 {
		if previous := siblings.At(index - 1); previous.Exists() && slices.Contains(commentAfter(previous), comments[0]) {
			return nil
		}
	}
	return comments
}

// commentsAbove returns the block comment, or the run of line comments, that ends just before a token.
func commentsAbove(tree *syntax.Tree, id syntax.TokenID) []syntax.Token {
	text := tree.File.Text
	token := tree.Tokens[id]
	var previousEnd uint32
	if id > 0 {
		previousEnd = tree.Tokens[id-1].End()
	}
	if token.Start-previousEnd < uint32(len("//\n")) {
		return nil
	}
	end := tree.CommentAt(token.Start)
	earliest := end
	for earliest > 0 && tree.Comments[earliest-1].Start >= previousEnd {
		earliest--
	}
	// A comment that ends the line of code before is about that code, however many lines it takes.
	if id > 0 && end-earliest > 1 && !strings.Contains(text[previousEnd:tree.Comments[earliest].Start], "\n") {
		earliest += len(trailing.WithContinuation(tree, earliest)) - 1
		if tree.Comments[earliest].Kind == syntax.LineComment {
			earliest++
		}
	}
	next := token.Start
	for ; end > earliest && isDirective(tree, tree.Comments[end-1]) && strings.Count(text[tree.Comments[end-1].End():next], "\n") == 1; end-- {
		next = tree.Comments[end-1].Start
	}
	first := end
	for ; first > earliest; first-- {
		comment := tree.Comments[first-1]
		lineEnds := strings.Count(text[comment.End():next], "\n")
		isDetached := lineEnds > 1
		endsLineOfCode := id > 0 && lineEnds > 0 && !strings.Contains(text[previousEnd:comment.Start], "\n")
		if isDetached || endsLineOfCode || strings.HasPrefix(tree.Text(comment), "/**<") {
			break
		}
		if first < end && (comment.Kind == syntax.BlockComment || isMarked(tree.Text(comment)) != isMarked(text[next:])) {
			break
		}
		next = comment.Start
		if comment.Kind == syntax.BlockComment {
			return tree.Comments[first-1 : end]
		}
	}
	return tree.Comments[first:end]
}

// commentAfter returns the comment that follows a declaration of one line, if it is about that declaration.
func commentAfter(node syntax.Node) []syntax.Token {
	tree := node.Tree
	index, found := commentNextTo(node)
	if !found || strings.Contains(node.Text(), "\n") {
		return nil
	}
	comment := tree.Comments[index]
	// In `a, b // the sides`, the comment is about the whole line.
	if comment.Kind == syntax.LineComment && !leadsLine(node) {
		return nil
	}
	next := tree.Tokens[tree.TokenAt(comment.End())]
	if !next.AfterNewline && !endsListItem(next.Kind) {
		// In `a, /* the second */ b` and in `a /** The second. */ b`, the comment is the next one's.
		followsSeparator := strings.ContainsAny(tree.File.Text[node.Span().End:comment.Start], ",;")
		pointsBack := strings.HasPrefix(tree.Text(comment), "/**<")
		pointsAhead := isMarked(tree.Text(comment)) || followsSeparator && !commentsFollowItems(node.Parent())
		if pointsAhead && !pointsBack {
			return nil
		}
	}
	return trailing.WithContinuation(tree, index)
}

// commentNextTo returns the index of the comment that follows a node on its line, with at most a separator between them.
func commentNextTo(node syntax.Node) (index int, found bool) {
	tree := node.Tree
	end := node.Span().End
	index = tree.CommentAt(end)
	return index, index < len(tree.Comments) && strings.TrimLeft(tree.File.Text[end:tree.Comments[index].Start], " \t;,") == ""
}

// commentsFollowItems reports whether a list has a block comment after its last item, and no comment before its first:
//
//	R, /* read */ W, /* write */ X /* execute */
func commentsFollowItems(list syntax.Node) bool {
	first, last := list.At(0), list.At(list.Len()-1)
	if !first.Exists() || !last.Exists() || last.Token().AfterNewline {
		return false
	}
	index, found := commentNextTo(last)
	return found && list.Tree.Comments[index].Kind == syntax.BlockComment && len(commentsAbove(list.Tree, first.First())) == 0
}

func endsListItem(kind syntax.TokenKind) bool {
	return kind == syntax.Comma || kind == syntax.Semicolon || kind == syntax.RParen || kind == syntax.RBrace || kind == syntax.EOF
}

// leadsLine reports whether a declaration starts its line, or the parameters or members that open on its line.
func leadsLine(node syntax.Node) bool {
	if node.First() == 0 || node.Token().AfterNewline {
		return true
	}
	previous := node.Tree.Tokens[node.First()-1].Kind
	return previous == syntax.LBrace || previous == syntax.LParen && node.Kind() == syntax.KindParam
}

// isDirective reports whether a comment speaks to ex, and so is no documentation.
func isDirective(tree *syntax.Tree, comment syntax.Token) bool {
	return comment.Kind == syntax.LineComment && strings.HasPrefix(strings.TrimLeft(tree.Text(comment)[len("//"):], " \t"), "ex:allow")
}

// isMarked reports whether a comment starts with `/**` or `///`, and so is meant as documentation.
func isMarked(comment string) bool {
	return hasAnyPrefix(comment, "/**", "///") && !hasAnyPrefix(comment[3:], "*", "/")
}

// prose returns the lines of comments without markers, common indentation, and whatever is not documentation.
func prose(language Language, tree *syntax.Tree, comments []syntax.Token, name string) []commentLine {
	if isOne := func(comment syntax.Token) bool { return isDirective(tree, comment) }; slices.ContainsFunc(comments, isOne) {
		comments = slices.DeleteFunc(slices.Clone(comments), isOne)
	}
	if len(comments) == 0 {
		return nil
	}
	var lines []commentLine
	if comments[0].Kind == syntax.BlockComment {
		lines = blockLines(commentLine{tree.Text(comments[0]), comments[0].Start})
	} else {
		lines = make([]commentLine, len(comments))
		for i, comment := range comments {
			line := commentLine{strings.TrimRight(tree.Text(comment), " \t\r"), comment.Start}
			lines[i] = line.trimLeft("/").trimLeft("!<")
		}
		dedent(lines)
	}
	if slices.ContainsFunc(lines, isLicence) {
		return nil
	}
	unwrapRules(lines)
	if !isMarked(tree.Text(comments[0])) {
		lines = withoutBanners(lines, name)
		lines = withoutDeadCode(language, lines)
		lines = withoutReminders(lines)
		dedent(lines)
	}
	for len(lines) > 0 && lines[0].text == "" {
		lines = lines[1:]
	}
	for len(lines) > 0 && lines[len(lines)-1].text == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func blockLines(block commentLine) []commentLine {
	block = block.skip(len("/*"))
	block.text = strings.TrimRight(strings.TrimSuffix(block.text, "*/"), "*")
	block = block.trimLeft("*").trimLeft("!<")
	lines := make([]commentLine, 0, strings.Count(block.text, "\n")+1)
	for line := range strings.SplitSeq(block.text, "\n") {
		lines = append(lines, commentLine{strings.TrimRight(line, " \t\r"), block.start})
		block.start += uint32(len(line)) + 1
	}
	if margin := starMargin(lines[1:]); margin != "" {
		for i := 1; i < len(lines); i++ {
			if line := lines[i].unindented(); strings.HasPrefix(line.text, margin) {
				lines[i] = line.skip(len(margin))
			}
		}
	}
	lines[0] = lines[0].unindented()
	dedent(lines[1:])
	return lines
}

// starMargin returns the `*` or `**` with which the lines of a block comment start, or nothing if their stars are
// those of bullets and bold text. A margin is on most lines, and on the first one or on one that has nothing else.
func starMargin(lines []commentLine) string {
	var total, starred, doubled int
	leads := false
	for _, line := range lines {
		text := line.unindented().text
		if text == "" {
			continue
		}
		total++
		switch rest := strings.TrimLeft(text, "*"); len(text) - len(rest) {
		case 0:
			continue
		case 2:
			if rest != "" && indentation(rest) == 0 {
				continue // bold text
			}
			doubled++
		}
		starred++
		leads = leads || total == 1 || text == "*"
	}
	switch {
	case !leads || 2*starred < total:
		return ""
	case doubled == starred:
		return "**"
	}
	return "*"
}

func indentation(text string) (width int) {
	for width < len(text) && (text[width] == ' ' || text[width] == '\t') {
		width++
	}
	return width
}

func dedent(lines []commentLine) {
	common := -1
	for _, line := range lines {
		if width := indentation(line.text); line.text != "" && (common < 0 || width < common) {
			common = width
		}
	}
	for i, line := range lines {
		if line.text != "" {
			lines[i] = line.skip(common)
		}
	}
}

func isLicence(line commentLine) bool {
	text := line.unindented().text
	if rest, ok := strings.CutPrefix(text, "Copyright "); ok {
		return strings.ContainsAny(rest, "0123456789©(")
	}
	return hasAnyPrefix(text, "SPDX-", "©", "Licensed under ", "Permission is hereby granted", "All rights reserved",
		"Use of this source code is governed", "This Source Code Form is subject")
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		// The first byte nearly always decides, and spares a call.
		if text != "" && text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func isFence(text string) bool { return hasAnyPrefix(text[indentation(text):], "```", "~~~") }

func isBanner(text string) bool {
	return hasAnyPrefix(text, "---", "===", "***", "####", "___", "+++", "~~~~", "──", "━━", "══", "MARK:", "#region") ||
		hasAnyPrefix(text, "--", "==") && strings.HasSuffix(text, text[:2])
}

// unwrapRules takes the rules off a sentence that runs over several lines between two. It is too long for a title:
//
//	// --- the outer frame,
//	// owned by the caller ---
func unwrapRules(lines []commentLine) {
	const marks = "-= "
	const maxLines = 10
	for first, line := range lines {
		if !hasAnyPrefix(line.text, "--", "==") || strings.HasSuffix(line.text, line.text[:2]) {
			continue
		}
		rule := line.text[:len(line.text)-len(strings.TrimLeft(line.text, "-="))]
		end := min(len(lines), first+maxLines)
		for last := first + 1; last < end && lines[last].text != "" && !isBanner(lines[last].text); last++ {
			if strings.HasSuffix(lines[last].text, " "+rule) {
				lines[first] = line.trimLeft(marks)
				lines[last].text = strings.TrimRight(lines[last].text, marks)
				break
			}
		}
	}
}

// withoutBanners returns what follows the last banner line. A box that ends the comment is a section's
// title, unless it starts with the declaration's name and goes on to say something:
//
//	// ------------------------------
//	// parse: reads a whole document
//	// ------------------------------
func withoutBanners(lines []commentLine, name string) []commentLine {
	previous := -1
	last := -1
	fenced := false
	for i, line := range lines {
		if !fenced && isBanner(line.text) {
			previous = last
			last = i
		} else if isFence(line.text) {
			fenced = !fenced
		}
	}
	if box := lines[previous+1 : max(last, 0)]; last == len(lines)-1 && len(box) > 0 && name != "" {
		words := strings.Fields(box[0].text)
		if len(words) > 0 && strings.TrimRight(words[0], ":()") == name && (len(box) > 1 || len(words) > 3) {
			return box
		}
	}
	return lines[last+1:]
}

// withoutReminders drops each TODO and FIXME, to the end of its paragraph.
func withoutReminders(lines []commentLine) []commentLine {
	inReminder := false
	return slices.DeleteFunc(lines, func(line commentLine) bool {
		word := line.text[:nameLength(line.text)]
		inReminder = word == "TODO" || word == "FIXME" || inReminder && line.text != "" && line.text[0] != '@'
		return inReminder
	})
}

// withoutDeadCode returns the prose that follows any commented-out code. Code in a fence, or
// introduced by a colon, is an example.
func withoutDeadCode(language Language, lines []commentLine) []commentLine {
	start := 0
	for i, line := range lines {
		isIndented := indentation(line.text) > 0
		followsCode := start > 0 && start == i
		switch {
		case isFence(line.text):
			return lines[start:]
		case isIndented && followsCode, !isIndented && language.(codeline.Recognizer).LooksLikeCode(line.text):
			start = i + 1
		case strings.HasSuffix(line.text, ":"):
			return lines[start:]
		}
	}
	return lines[start:]
}
