// Package prose renders the Markdown of comments and READMEs so that its text stays text:
// it has no raw HTML, loads nothing, and links only to the web and to places that exist.
package prose

import (
	"bufio"
	"bytes"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/util"

	"ex/compiler/model"
	"ex/transformers/internal/markup"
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
	// Looking for bare addresses takes most of a parser's time, so text that has none gets a parser that does not look.
	withAddresses, withoutAddresses parser.Parser
	html                            html.Renderer
	// cache has the HTML of recent comments, since a family of functions shares its comments.
	cache map[cacheKey]markup.HTML
	// setting is that of the text that is being parsed.
	setting Setting
	code    highlighter

	// goldmark would make these anew for each comment, and most comments are one line.
	context       parser.Context
	renderContext renderer.RenderOption
	output        bytes.Buffer
	buffered      *bufio.Writer
}

// NewRenderer returns a renderer that highlights code in the given language.
func NewRenderer(language model.Language) *Renderer {
	r := &Renderer{language: language, cache: map[cacheKey]markup.HTML{}, context: parser.NewContext()}
	r.withAddresses = r.newParser(extension.NewGFMParser())
	r.withoutAddresses = r.newParser(extension.NewTableParser(), extension.NewStrikethroughParser(), extension.NewTaskListItemParser())
	r.html = html.New(
		html.WithExtensions(extension.NewGFMHTMLRenderer()),
		html.WithNodeRenderer(ast.KindCodeBlock, html.NodeRendererFunc(r.renderCode)),
	)
	r.renderContext = renderer.WithContext(renderer.NewContext())
	r.buffered = bufio.NewWriter(&r.output)
	return r
}

// newParser reads Markdown without the parsers for HTML, so that `vector<T>` is text.
func (r *Renderer) newParser(extensions ...parser.Extension) parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized[parser.InlineParser](symbolParser{r}, -100),
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
		parser.WithParagraphTransformers(util.Prioritized(parser.LinkReferenceParagraphTransformer, 100)),
		parser.WithExtensions(extensions...),
	)
}

func (r *Renderer) parserFor(source []byte) parser.Parser {
	for _, sign := range [...]string{"://", "www.", "@"} {
		if bytes.Contains(source, []byte(sign)) {
			return r.withAddresses
		}
	}
	return r.withoutAddresses
}

func (r *Renderer) parse(source []byte, setting Setting) ast.Node {
	r.setting = setting
	document := r.parserFor(source).Parse(source, parser.WithContext(r.context))
	r.resetContext()
	r.confine(document, source)
	return document
}

// resetContext forgets what the parsers noted about the last text.
func (r *Renderer) resetContext() {
	// A definition such as `[name]: url` cannot be taken out of a context.
	if len(r.context.LinkDefinitions()) > 0 {
		r.context = parser.NewContext()
		return
	}
	for key := range parser.ContextKeyMax + 1 {
		r.context.Set(key, nil)
	}
}
