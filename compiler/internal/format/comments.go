package format

import (
	"strings"

	"ex/compiler/internal/layout"
	"ex/compiler/internal/trailing"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// maxAligned is the width from which a line is too long for the comments of its neighbours to line up with its own.
const maxAligned = 100

// A remark is a comment at the end of a line of code. Those of neighbouring lines start in one column:
//
//	var width : int // in pixels, which goes on
//	                // to a second line
//	var up : bool   // towards the top
type remark struct {
	// gap is the index of the edit for the space before it, and continuations those for the indentation of its further lines.
	gap           int
	continuations []int
	// codeEnd is the column after the code, and indent that of the code's start.
	codeEnd, indent     int
	firstLine, lastLine int
	// leastColumn is how far the further lines have to be indented to count as such.
	leastColumn int
}

// printComments lays out the comments between two tokens.
func (p *printer) printComments(left neighbour, comments []syntax.Token, right Token) {
	if len(comments) == 0 {
		return
	}
	text := p.tree.File.Text
	next := p.tree.Tokens[right.ID].Start
	indentOfCode := p.indenter.indentOf(right)
	indent := p.indenter.indentOfComment(right)
	isOnLineOfLeft := right.ID > 0
	for index := 0; index < len(comments); index++ {
		comment := comments[index]
		switch {
		case p.startsLine(comment.Start):
			isOnLineOfLeft = false
			if right.Kind != syntax.EOF && !strings.Contains(text[comment.End():next], "\n") {
				indent = indentOfCode
			}
			p.printLeadingComment(comment, indent)
		case isOnLineOfLeft && p.endsLine(comment):
			group := comments[index : index+1]
			// In brackets that have nothing else, the comments below belong to no declaration, and stay where code would be.
			if !left.opens() || !right.closes() {
				group = trailing.WithContinuation(p.tree, p.nextComment-len(comments)+index)
				// The next comment must not come to look like a continuation.
				indent = min(indent, max(p.lineIndent, indentOfCode))
			}
			p.printRemark(group, indentOfCode)
			index += len(group) - 1
		default:
			p.separate(comment.Start, index == 0 && left.hugs && left.Kind != syntax.Slash)
			p.printComment(comment, sameIndentation)
		}
	}
}

// endOf returns the end of a comment, without any white space. One that is never closed can end in line ends.
func (p *printer) endOf(comment syntax.Token) uint32 {
	return comment.Start + uint32(len(strings.TrimRight(p.tree.Text(comment), " \t\r\n")))
}

// endsLine reports whether a comment lies within one line, and is the last thing on it.
func (p *printer) endsLine(comment syntax.Token) bool {
	text := p.tree.File.Text
	end := p.endOf(comment)
	return layout.IsBlank(text[end:]) && !strings.Contains(text[comment.Start:end], "\n")
}

// printRemark prints a comment at the end of a line and its further lines. Their column is settled later.
func (p *printer) printRemark(comments []syntax.Token, indentOfNextCode int) {
	r := remark{codeEnd: p.column, indent: p.lineIndent, firstLine: p.line, leastColumn: max(p.lineIndent, indentOfNextCode) + 1}
	r.gap = p.reserve(comments[0].Start)
	p.keep(p.endOf(comments[0]))
	for _, comment := range comments[1:] {
		p.newLine(comment.Start)
		r.continuations = append(r.continuations, p.reserve(comment.Start))
		p.keep(p.endOf(comment))
	}
	r.lastLine = p.line
	p.remarks = append(p.remarks, r)
}

// reserve adds an edit for the white space up to an offset, and returns its index.
func (p *printer) reserve(offset uint32) int {
	p.edits = append(p.edits, source.Edit{Span: p.tree.File.Span(p.at, offset)})
	p.at = offset
	return len(p.edits) - 1
}

// alignRemarks gives each run of remarks the column after its longest line.
func (p *printer) alignRemarks() {
	for rest := p.remarks; len(rest) > 0; {
		count := 1
		column := rest[0].codeEnd + 1
		for ; count < len(rest) && rest[count].alignsWith(rest[count-1]); count++ {
			column = max(column, rest[count].codeEnd+1)
		}
		for _, r := range rest[:count] {
			p.edits[r.gap].Text = spaces(column - r.codeEnd)
			for _, continuation := range r.continuations {
				p.edits[continuation].Text = spaces(max(min(column, maxIndent), r.leastColumn))
			}
		}
		rest = rest[count:]
	}
}

func (r remark) alignsWith(above remark) bool {
	return r.firstLine == above.lastLine+1 && r.indent == above.indent && max(r.codeEnd, above.codeEnd) < maxAligned
}

// printLeadingComment prints a comment that starts its line. The further lines of a block comment move with the first:
// a margin of stars goes under the first star, and lines with no stars keep their distance. Any others stay.
func (p *printer) printLeadingComment(comment syntax.Token, indent int) {
	p.newLine(comment.Start)
	oldIndent := p.tree.File.Text[p.at:comment.Start]
	p.indent(comment.Start, indent)
	_, rest, _ := strings.Cut(p.tree.Text(comment), "\n")
	switch {
	case allLines(rest, startsWithStar):
		p.printComment(comment, func(string) string { return spaces(indent + 1) })
	case allLines(rest, func(line string) bool { return strings.HasPrefix(line, oldIndent) && !hasStarBeforeText(line) }):
		p.printComment(comment, func(old string) string { return spaces(indent) + old[len(oldIndent):] })
	default:
		p.printComment(comment, sameIndentation)
	}
}

func sameIndentation(old string) string { return old }

// printComment prints a comment with no white space at the ends of its lines. Reindent gives the indentation of each further line.
func (p *printer) printComment(comment syntax.Token, reindent func(old string) string) {
	isFirst := true
	for line := range strings.Lines(p.tree.File.Text[comment.Start:p.endOf(comment)]) {
		end := p.at + uint32(len(strings.TrimRight(line, " \t\r\n")))
		if !isFirst && end > p.at {
			old := indentationOf(line)
			indentation := reindent(old)
			p.replace(p.at+uint32(len(old)), indentation)
			p.column = len(indentation)
			p.lineIndent = len(indentation)
		}
		p.keep(end)
		if strings.HasSuffix(line, "\n") {
			p.endLine()
		}
		isFirst = false
	}
}

// allLines reports whether each line of a text is blank or passes a test.
func allLines(text string, test func(line string) bool) bool {
	for line := range strings.Lines(text) {
		if !layout.IsBlank(line) && !test(line) {
			return false
		}
	}
	return true
}

// startsWithStar reports whether a line of a block comment has a margin, or is its end. Two stars before a word are bold text.
func startsWithStar(line string) bool {
	line = strings.TrimSpace(line)
	afterStars := strings.TrimLeft(line, "*")
	stars := len(line) - len(afterStars)
	return stars == 1 || stars > 1 && (afterStars == "" || afterStars[0] == '/' || afterStars[0] == ' ')
}

func hasStarBeforeText(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "*") && strings.TrimLeft(line, "*") != "/"
}
