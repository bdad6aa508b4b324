// Package prose renders the Markdown of comments and READMEs so that its text stays text:
// it has no raw HTML, loads nothing, and links only to the web and to places that exist.
package prose

import (
	"bufio"
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"ex/compiler/model"
)

// Markdown is parsed up to these limits, past which parsing takes quadratic time. Other text is shown as it stands.
const (
	MaxSize    = 1 << 20
	maxMarkers = 2000 // of brackets and emphasis in one paragraph
	maxNesting = 200  // bytes of indentation, quote marks and bullets at the start of a line
)

// A Setting is where a piece of Markdown is shown.
type Setting struct {
	// Symbol is asked about the text between the brackets of `[Name]`. If that names a symbol it reports true,
	// with a URL if the symbol has one.
	Symbol func(label string) (url string, ok bool)
	// File returns the URL for a relative path, or nothing.
	File func(path string) string
	// TopHeading is the level that the text's highest heading gets.
	TopHeading int
	// Overview marks a README: its headings get anchors, and a title that it starts with is left out.
	Overview bool
}

// A Renderer renders Markdown. It serves one goroutine.
type Renderer struct {
	language model.Language
	// markdown has a parser that does not look for bare addresses, which takes most of its time, and one that does.
	markdown [2]goldmark.Markdown
	// rendered has the HTML of recent comments. Families of functions share theirs.
	rendered map[renderedKey]string
	setting  Setting
	output   bytes.Buffer
	buffered *bufio.Writer // or goldmark would make one for each comment
	code     highlighter
}

// NewRenderer returns a renderer that highlights code in the given language.
func NewRenderer(language model.Language) *Renderer {
	r := &Renderer{language: language, rendered: map[renderedKey]string{}}
	r.buffered = bufio.NewWriter(&r.output)
	return r
}

func (r *Renderer) markdownFor(source []byte) goldmark.Markdown {
	markdown, extensions := &r.markdown[0], []goldmark.Extender{extension.Table, extension.Strikethrough, extension.TaskList}
	if bytes.Contains(source, []byte("://")) || bytes.Contains(source, []byte("www.")) || bytes.IndexByte(source, '@') >= 0 {
		markdown, extensions = &r.markdown[1], []goldmark.Extender{extension.GFM}
	}
	if *markdown == nil {
		*markdown = r.newMarkdown(extensions)
	}
	return *markdown
}

func (r *Renderer) parse(source []byte, setting Setting) ast.Node {
	r.setting = setting
	document := r.markdownFor(source).Parser().Parse(text.NewReader(source))
	r.confine(document, source)
	return document
}

// newMarkdown is Markdown without the parsers for HTML, so that `vector<T>` is text.
func (r *Renderer) newMarkdown(extensions []goldmark.Extender) goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(
				util.Prioritized(parser.NewSetextHeadingParser(), 100), util.Prioritized(parser.NewThematicBreakParser(), 200),
				util.Prioritized(parser.NewListParser(), 300), util.Prioritized(parser.NewListItemParser(), 400),
				util.Prioritized(parser.NewCodeBlockParser(), 500), util.Prioritized(parser.NewATXHeadingParser(), 600),
				util.Prioritized(parser.NewFencedCodeBlockParser(), 700), util.Prioritized(parser.NewBlockquoteParser(), 800),
				util.Prioritized(parser.NewParagraphParser(), 1000)),
			parser.WithInlineParsers(
				util.Prioritized(symbolParser{r}, -100), util.Prioritized(parser.NewCodeSpanParser(), 100),
				util.Prioritized(parser.NewLinkParser(), 200), util.Prioritized(parser.NewAutoLinkParser(), 300),
				util.Prioritized(parser.NewEmphasisParser(), 500)),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))),
		goldmark.WithExtensions(extensions...),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(codeRenderer{r}, 100))))
}

// trusted names the attribute of a link whose URL is our own. The renderer writes no such attribute.
const trusted = "trusted"

// A symbolParser reads `[Name]`.
type symbolParser struct{ *Renderer }

// Trigger implements [parser.InlineParser].
func (symbolParser) Trigger() []byte { return []byte{'['} }

// Parse implements [parser.InlineParser].
func (p symbolParser) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	line, segment := block.PeekLine()
	end := bytes.IndexByte(line[:min(len(line), 512)], ']')
	before := block.PrecendingCharacter()
	if p.setting.Symbol == nil || end < 0 || context.IsInLinkLabel() || !strings.ContainsRune(" \t\n(*|/\"", before) ||
		end+1 < len(line) && (line[end+1] == '(' || line[end+1] == '[') {
		return nil
	}
	url, ok := p.setting.Symbol(string(line[1:end]))
	if !ok {
		return nil
	}
	block.Advance(end + 1)
	name := text.NewSegment(segment.Start+1, segment.Start+end)
	if line[1] == '`' {
		name = text.NewSegment(name.Start+1, name.Stop-1)
	}
	code := ast.NewCodeSpan()
	code.AppendChild(code, ast.NewRawTextSegment(name))
	if url == "" {
		return code
	}
	link := ast.NewLink()
	link.Destination = []byte(url)
	link.SetAttributeString(trusted, true)
	link.AppendChild(link, code)
	return link
}

// isTame reports whether text is within the limits for parsing.
func isTame(text string) bool {
	if len(text) <= maxNesting {
		return true
	}
	markers := 0
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			markers = 0
		}
		markers += strings.Count(line, "[") + strings.Count(line, "*") + strings.Count(line, "~") + strings.Count(line, " _") + strings.Count(line, "<")
		margin := line[:len(line)-len(strings.TrimLeft(line, "> \t-+*.0123456789"))]
		if markers > maxMarkers || len(margin) > maxNesting && strings.ContainsAny(margin, "> ") {
			return false
		}
	}
	return len(text) <= MaxSize
}
