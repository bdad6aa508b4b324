package htmlsite

import (
	"path"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/internal/markup"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/prose"
)

// tokenSpans has the start tag for each kind of token that has a colour, with the classes that chroma uses.
type tokenSpans [256]markup.HTML

func newTokenSpans() *tokenSpans {
	var spans tokenSpans
	for kind := range spans {
		if class := prose.TokenType(syntax.TokenKind(kind)); class != chroma.Text {
			spans[kind] = markup.Sprintf(`<span class="%s">`, chroma.StandardTypes[class])
		}
	}
	return &spans
}

func (s *tokenSpans) hasColour(kind syntax.TokenKind) bool { return s[kind].String() != "" }

// token writes text in the colour of a kind of token.
func (w *writer) token(kind syntax.TokenKind, text string) {
	if !w.spans.hasColour(kind) {
		w.Text(text)
		return
	}
	w.HTML(w.spans[kind])
	w.Text(text)
	w.Markup("</span>")
}

// source writes the source view of a file: each line has an anchor, and each name a link.
func (w *writer) source(file *catalog.File) {
	w.title("source", file.Name, path.Base(file.Name))
	text := strings.TrimSuffix(file.Tree.File.Text, "\n")
	w.Markup(`<p class="facts">`)
	w.count(strings.Count(text, "\n")+1, "line")
	w.badge("platform", file.Platforms)
	w.repositoryLink(file, 0, "")
	w.Markup("</p>\n" + `<pre class="source">`)
	written := 0
	for i, excerpt := range file.Excerpts {
		start, end := withBlanks(text, int(excerpt.Start), int(excerpt.End))
		switch {
		case start == 0:
			w.Markup(`<span id="L1">`)
		case i > 0 && !strings.Contains(text[written:start], "\n"):
			w.Markup(" … ")
		default:
			if i > 0 {
				w.Markup("\n</span>")
			}
			w.resumeAt(file.Tree.File.Position(uint32(start)).Line)
		}
		w.excerpt(file, start, end)
		written = end
	}
	w.Markup("</span>")
	if written < len(text) {
		w.Markup(gap)
	}
	w.Markup("</pre>\n")
}

// gap stands for lines that are not published.
const gap = `<i class="gap" title="Code that is not public is left out">⋯` + "\n</i>"

// resumeAt marks a gap, and opens the line after it. The style sheet counts lines, and has to be told of the jump.
func (w *writer) resumeAt(line int) {
	w.Markup(gap + `<span style="counter-set:line `)
	w.Number(line)
	w.Markup(`" id="L`)
	w.Number(line)
	w.Markup(`">`)
}

// withBlanks widens a range of text by its indentation, and to an end of the text if only white space lies between.
func withBlanks(text string, start, end int) (int, int) {
	if before := strings.TrimRight(text[:start], " \t"); strings.HasSuffix(before, "\n") {
		start = len(before)
	}
	if strings.TrimLeft(text[:start], " \t\r\n\uFEFF") == "" {
		start = 0
	}
	if end > len(text) || strings.TrimLeft(text[end:], " \t\r\n") == "" {
		end = len(text)
	}
	return start, end
}

// excerpt writes a range of a file within the element of its first line, and leaves that of its last line open.
func (w *writer) excerpt(file *catalog.File, start, end int) {
	tree := file.Tree
	code := w.newSnippet(tree, start, end)
	code.numbered = true
	if start > 0 {
		code.line = tree.File.Position(uint32(start)).Line
	}
	first := tree.TokenAt(uint32(start))
	refs := file.RefsFrom(first)
	for id := first; int(tree.Tokens[id].Start) < end && tree.Tokens[id].Kind != syntax.EOF; id++ {
		token := tree.Tokens[id]
		refs = catalog.SkipTo(refs, id)
		isName := len(refs) > 0 && refs[0].Token() == id
		switch {
		case isName && token.Kind != syntax.KwSelf && token.Kind != syntax.KwThis:
			code.writeUpTo(int(token.Start))
			if w.openNameLink(file, refs[0]) {
				code.writePlain(int(token.End()))
				w.Markup("</a>")
			}
		case w.spans.hasColour(token.Kind):
			code.writeToken(token)
		}
	}
	code.writeUpTo(end)
}

// openNameLink writes the start tag that links a use to its definition, or a definition to its documentation.
// It writes nothing, and reports false, if there is no page to link to.
func (w *writer) openNameLink(file *catalog.File, ref catalog.Ref) bool {
	definition := w.site.Definition(file, ref)
	var entry *catalog.Item
	// A namespace is defined in many places, so a use of it leads to its documentation too.
	if ref.Role() == model.Definition || definition.Kind == model.Namespace {
		entry = w.site.Target(ref)
	}
	switch {
	case entry != nil && entry.Page != nil:
		w.startLink(entry.Kind)
		w.itemURL(entry)
	case definition.Page != nil:
		w.startLink(definition.Kind)
		w.lineURL(definition.Page, int(definition.Line))
	default:
		return false
	}
	w.Markup(`">`)
	return true
}

// example writes the code around a use, with the use in bold.
func (w *writer) example(e catalog.Example) {
	tokens := e.File.Tree.Tokens
	end := int(tokens[e.Last].End())
	w.Markup("<figure><pre>")
	code := w.newSnippet(e.File.Tree, int(tokens[e.First].Start), end)
	code.margin = e.Indentation()
	for id := e.First; id <= e.Last; id++ {
		switch token := tokens[id]; {
		case id == e.Token:
			code.writeUpTo(int(token.Start))
			w.Markup("<b>")
			code.writePlain(int(token.End()))
			w.Markup("</b>")
		case w.spans.hasColour(token.Kind):
			code.writeToken(token)
		}
	}
	code.writeUpTo(end)
	w.Markup("</pre><figcaption>")
	w.lineLink(e.File, e.File.Line(e.Token))
	w.Markup("</figcaption></figure>")
}
