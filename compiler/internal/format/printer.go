package format

import (
	"slices"
	"strings"
	"unicode/utf8"

	"ex/compiler/internal/layout"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// A printer goes through a file, and makes an edit wherever the white space is not as it should be.
// It never writes a line end but the file's last, so each keeps its bytes.
type printer struct {
	tree     *syntax.Tree
	style    Style
	indenter *indenter
	edits    []source.Edit
	// at is the offset up to which the file is done, and nextComment the index of the first comment after it.
	at          uint32
	nextComment int
	// line, column and lineIndent say where that offset is in the result. Columns count characters, from 0.
	line, column, lineIndent int
	remarks                  []remark
}

func newPrinter(tree *syntax.Tree, style Style) *printer {
	return &printer{tree: tree, style: style, indenter: newIndenter(newOwnership(tree))}
}

// A neighbour is a token beside a gap, with whether it would touch what is across the gap.
type neighbour struct {
	Token
	hugs bool
}

func (p *printer) print() []source.Edit {
	var left neighbour
	t := p.indenter.token(0)
	for t.Kind != syntax.EOF {
		sides := p.style.Hug(t)
		p.printGap(left, neighbour{t, sides&Left != 0})
		last := p.style.VerbatimEnd(t)
		if last == t.ID {
			p.indenter.pass(t)
			left = neighbour{t, sides&Right != 0}
		} else {
			p.indenter.skip(t, last)
			left = neighbour{Token: Token{ID: last, Kind: syntax.Unexpected, Owner: t.Owner}}
		}
		p.keep(p.tree.Tokens[last].End())
		t = p.indenter.token(last + 1)
	}
	p.printComments(left, p.takeComments(t), t)
	p.endFile()
	p.alignRemarks()
	return slices.DeleteFunc(p.edits, func(edit source.Edit) bool { return edit.Text == edit.Span.Text() })
}

// takeComments returns the comments that stand before a token, but for those within code that was kept verbatim.
func (p *printer) takeComments(t Token) []syntax.Token {
	comments := p.tree.Comments
	for p.nextComment < len(comments) && comments[p.nextComment].Start < p.at {
		p.nextComment++
	}
	first := p.nextComment
	for p.nextComment < len(comments) && comments[p.nextComment].Start < p.tree.Tokens[t.ID].Start {
		p.nextComment++
	}
	return comments[first:p.nextComment]
}

// printGap lays out the white space and the comments between two tokens.
func (p *printer) printGap(left, right neighbour) {
	comments := p.takeComments(right.Token)
	token := p.tree.Tokens[right.ID]
	if len(comments) == 0 && right.ID > 0 && !token.AfterNewline {
		hugs := left.hugs || right.hugs
		p.separate(token.Start, hugs && (token.Start == p.at || !p.style.wouldMerge(p.tree, p.tree.Tokens[left.ID], token)))
		return
	}
	indent := p.indenter.indentOf(right.Token)
	lineOfLeft := p.line
	p.printComments(left, comments, right.Token)
	if p.startsLine(token.Start) {
		p.newLine(token.Start)
		p.indent(token.Start, indent)
	} else {
		p.separate(token.Start, right.hugs)
	}
	if p.line > lineOfLeft {
		p.indenter.startLine(indent)
	}
}

// separate sets the white space up to an offset, between two things on one line.
func (p *printer) separate(offset uint32, touch bool) {
	if touch {
		p.space(offset, 0)
	} else {
		p.space(offset, 1)
	}
}

// startsLine reports whether what starts at an offset, after white space, is the first thing on its line.
func (p *printer) startsLine(offset uint32) bool {
	return p.at == 0 || strings.Contains(p.tree.File.Text[p.at:offset], "\n")
}

// newLine moves to the start of the line that has an offset. Of the blank lines before it, one stays.
func (p *printer) newLine(offset uint32) {
	gap := p.tree.File.Text[p.at:offset]
	lineStart := p.at + uint32(strings.LastIndexByte(gap, '\n')+1)
	if p.at == 0 {
		p.replace(lineStart, "")
		return
	}
	p.endLine()
	if p.at < lineStart {
		p.replace(p.lineEndBefore(lineStart), "")
		p.at = lineStart
		p.line++
	}
}

// endLine takes away the white space at the end of the current line, and moves past its line end.
func (p *printer) endLine() {
	next := p.at + uint32(strings.IndexByte(p.tree.File.Text[p.at:], '\n')+1)
	p.replace(p.lineEndBefore(next), "")
	p.at = next
	p.line++
	p.column = 0
}

// lineEndBefore returns the offset of the LF or the CR LF that a line's start follows.
func (p *printer) lineEndBefore(lineStart uint32) uint32 {
	if strings.HasSuffix(p.tree.File.Text[p.at:lineStart], "\r\n") {
		return lineStart - 2
	}
	return lineStart - 1
}

// endFile leaves one line end after the last token or comment.
func (p *printer) endFile() {
	end := uint32(len(p.tree.File.Text))
	switch {
	case p.at == 0:
		p.replace(end, "")
	case p.startsLine(end):
		p.endLine()
		p.replace(end, "")
	default:
		p.replace(end, layout.At(p.tree.File.Span(end, end)).LineEnd)
	}
}

// indent makes the white space up to an offset, at the start of a line, as wide as given.
func (p *printer) indent(offset uint32, width int) {
	p.space(offset, width)
	p.lineIndent = width
}

// space makes the white space up to an offset as wide as given.
func (p *printer) space(offset uint32, width int) {
	p.replace(offset, spaces(width))
	p.column += width
}

func spaces(width int) string { return strings.Repeat(" ", width) }

// replace puts a text in the place of the white space up to an offset.
func (p *printer) replace(offset uint32, text string) {
	if p.tree.File.Text[p.at:offset] != text {
		p.edits = append(p.edits, source.Edit{Span: p.tree.File.Span(p.at, offset), Text: text})
	}
	p.at = offset
}

// keep moves to an offset, and leaves the text up to it as it is.
func (p *printer) keep(offset uint32) {
	text := p.tree.File.Text[p.at:offset]
	p.at = offset
	lastLine := strings.LastIndexByte(text, '\n') + 1
	if lastLine > 0 {
		p.line += strings.Count(text, "\n")
		text = text[lastLine:]
		p.column = 0
		p.lineIndent = len(indentationOf(text))
	}
	p.column += utf8.RuneCountInString(text)
}

func indentationOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
