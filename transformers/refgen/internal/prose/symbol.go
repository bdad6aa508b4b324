package prose

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// trusted names the attribute of a link whose URL is our own. The renderer writes no such attribute.
const trusted = "trusted"

// maxLabel is how far the closing bracket of a symbol's name is looked for.
const maxLabel = 512

// A symbolParser reads `[Name]`.
type symbolParser struct{ *Renderer }

// Trigger implements [parser.InlineParser].
func (symbolParser) Trigger() []byte { return []byte{'['} }

// Parse implements [parser.InlineParser].
func (p symbolParser) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	if p.setting.Symbol == nil || context.IsInLinkLabel() {
		return nil
	}
	line, segment := block.PeekLine()
	p.defineReference(line, context)
	end, ok := closingBracket(block.PrecedingCharacter(), line)
	if !ok {
		return nil
	}
	url, ok := p.setting.Symbol(string(line[1:end]))
	if !ok {
		return nil
	}
	block.Advance(end + 1)
	name := text.NewIndex(segment.Start+1, segment.Start+end)
	if line[1] == '`' {
		name = text.NewIndex(name.Start+1, name.Stop-1)
	}
	code := ast.NewCodeSpan(text.NewSingleLineValueFromIndex(name, text.IdentityDecoder))
	if url == "" {
		return code
	}
	link := ast.NewLink(verbatim(url))
	link.SetAttribute(trusted, text.MultiLineValue{})
	link.AppendChild(code)
	return link
}

// defineReference has Markdown's own parser take `[text][Name]` for `[text](Name)`, if the name has an entry.
func (p symbolParser) defineReference(line []byte, context parser.Context) {
	_, rest, _ := bytes.Cut(line[:min(len(line), maxLabel)], []byte("]"))
	rest, opened := bytes.CutPrefix(rest, []byte("["))
	label, _, closed := bytes.Cut(rest, []byte("]"))
	if !opened || !closed {
		return
	}
	if url, known := p.setting.Symbol(string(label)); known && url != "" {
		context.AddLinkDefinition(parser.NewLinkDefinition(label, label, nil))
	}
}

// closingBracket finds the end of the brackets that line starts with, if they can hold a symbol's name:
//
//	see [Name]   they can
//	list[index]  not straight after a word
//	[text](url)  nor as part of a Markdown link, which [text][label] is too
func closingBracket(before rune, line []byte) (end int, ok bool) {
	end = bytes.IndexByte(line[:min(len(line), maxLabel)], ']')
	if end < 0 || !strings.ContainsRune(" \t\n(*|/\"", before) {
		return 0, false
	}
	after := line[end+1:]
	isLink := bytes.HasPrefix(after, []byte("(")) || bytes.HasPrefix(after, []byte("["))
	return end, !isLink
}
