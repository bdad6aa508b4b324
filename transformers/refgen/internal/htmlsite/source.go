package htmlsite

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"

	"ex/compiler/model"
	"ex/compiler/syntax"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/prose"
)

// linkOpenings start a link to an item of each kind. Types and functions have colours of their own.
var linkOpenings = func() (openings [model.Alias + 1]string) {
	for kind := range model.Alias + 1 {
		switch {
		case kind.IsType() || kind == model.Impl || kind == model.Component:
			openings[kind] = `<a class="t" href="`
		case kind.IsCallable():
			openings[kind] = `<a class="f" href="`
		default:
			openings[kind] = `<a href="`
		}
	}
	return openings
}()

// tokenOpenings start the span of each kind of token that has a colour, with the classes that chroma uses.
var tokenOpenings = sync.OnceValue(func() *[256]string {
	var openings [256]string
	for kind := range openings {
		if class := prose.TokenType(syntax.TokenKind(kind)); class != chroma.Text {
			openings[kind] = `<span class="` + chroma.StandardTypes[class] + `">`
		}
	}
	return &openings
})

func (w *writer) token(kind syntax.TokenKind, text string) {
	if opening := w.openings[kind]; opening != "" {
		w.element(opening, text, "</span>")
	} else {
		w.text(text)
	}
}

func (w *writer) source(file *catalog.File) {
	w.title("source", file.Name, path.Base(file.Name))
	text := strings.TrimSuffix(file.Tree.File.Text, "\n")
	w.Add(`<p class="facts">`)
	w.count(strings.Count(text, "\n")+1, "line", "")
	w.badge("platform", file.Platforms)
	w.repositoryLink(file, 0)
	w.Add("</p>\n" + `<pre class="source"><span id="L1">`)
	w.links.reset()
	l := listing{writer: w, file: file, text: text, lineOpening: []byte("\n" + `</span><span id="L1">`)}
	l.tokens(0, syntax.TokenID(len(file.Tree.Tokens)-1))
	l.upTo(len(text))
	w.Add("</span></pre>\n")
}

func (w *writer) example(e catalog.Example) {
	tree := e.File.Tree
	w.Add("<figure><pre>")
	l := listing{writer: w, file: e.File, text: tree.File.Text[:tree.Tokens[e.Last].End()], at: int(tree.Tokens[e.First].Start), example: &e, margin: e.Indentation()}
	l.tokens(e.First, e.Last+1)
	l.upTo(int(tree.Tokens[e.Last].End()))
	w.Add("</pre><figcaption>")
	w.lineLink(e.File, e.File.Line(e.Token))
	w.Add("</figcaption></figure>")
}

// A listing writes highlighted code: a whole file with numbered lines and links, or an example.
type listing struct {
	*writer
	file *catalog.File
	text string
	// at is how much of the text is written.
	at int
	// plainEnd, unless it lies before at, is where the next line end or character to escape is.
	plainEnd int
	// lineOpening is the markup that started the line. Its number is counted up in place.
	lineOpening []byte
	example     *catalog.Example
	// margin is taken off each line of an example.
	margin string
}

// tokens writes the tokens from first up to end that are more than plain text, and all before them.
func (l *listing) tokens(first, end syntax.TokenID) {
	tree, refs := l.file.Tree, l.file.RefsFrom(first)
	comments := tree.Comments[tree.CommentAt(uint32(l.at)):]
	for id := first; ; id++ {
		token := tree.Tokens[id]
		if id == end && l.example != nil {
			return
		}
		for ; len(comments) > 0 && comments[0].Start < token.Start; comments = comments[1:] {
			l.coloured(comments[0])
		}
		if id == end {
			return
		}
		refs = catalog.SkipTo(refs, id)
		switch named := len(refs) > 0 && refs[0].Token() == id; {
		case l.example != nil && l.example.Token == id:
			l.upTo(int(token.Start))
			l.Add("<b>")
			l.upTo(int(token.End()))
			l.Add("</b>")
		case named && l.example == nil && token.Kind != syntax.KwSelf && token.Kind != syntax.KwThis:
			l.name(token, refs[0])
		case l.openings[token.Kind] != "":
			l.coloured(token)
		}
	}
}

// name links a use to its definition, and a definition to its documentation.
func (l *listing) name(token syntax.Token, ref catalog.Ref) {
	l.upTo(int(token.Start))
	l.Spill()
	before := len(l.Buffer)
	if ref.Role() == model.Definition {
		l.openLink(ref)
	} else if known, found := l.links.get(ref.TargetID()); found {
		l.Buffer = append(l.Buffer, known...)
	} else {
		l.openLink(ref)
		l.links.put(ref.TargetID(), l.Buffer[before:])
	}
	if len(l.Buffer) > before {
		l.escapeUpTo(int(token.End()))
		l.Buffer = append(l.Buffer, "</a>"...)
	}
}

// openLink writes nothing for a name whose definition is left out.
func (l *listing) openLink(ref catalog.Ref) {
	var entry *catalog.Item
	definition := l.site.Definition(l.file, ref)
	if ref.Role() == model.Definition || definition.Kind == model.Namespace {
		entry = l.site.Target(ref)
	}
	switch {
	case entry != nil && entry.Page != nil:
		l.openItemLink(entry)
	case definition.Page != nil:
		l.Add(linkOpenings[definition.Kind])
		l.Buffer = append(l.page.AppendLineLink(l.Buffer, definition.Page, int(definition.Line)), `">`...)
	}
}

const linkCacheSize = 512

// A linkCache has the markup that starts the latest links of one page, since a file names few things, and often.
type linkCache struct {
	entries [linkCacheSize]struct{ target, start, end uint32 }
	markup  []byte
}

func (c *linkCache) reset() { *c = linkCache{markup: slices.Grow(c.markup[:0], 32<<10)} }

func (c *linkCache) get(target uint32) (markup []byte, found bool) {
	entry := &c.entries[target%linkCacheSize]
	return c.markup[entry.start:entry.end], entry.target == target
}

func (c *linkCache) put(target uint32, markup []byte) {
	if len(c.markup)+len(markup) > cap(c.markup) {
		c.reset()
	}
	entry := &c.entries[target%linkCacheSize]
	entry.target, entry.start = target, uint32(len(c.markup))
	c.markup = append(c.markup, markup...)
	entry.end = uint32(len(c.markup))
}

// coloured writes a token in its colour. A span ends at each line's end, so that lines stay elements.
func (l *listing) coloured(token syntax.Token) {
	l.upTo(int(token.Start))
	for end := min(int(token.End()), len(l.text)); l.at < end; {
		if piece := l.text[l.at:end]; piece[0] == '\n' {
			l.endLine()
			continue
		} else if piece == "\r" || strings.HasPrefix(piece, "\r\n") {
			l.at++
			continue
		}
		l.Add(l.openings[token.Kind])
		l.escapeUpTo(end)
		l.Buffer = append(l.Buffer, "</span>"...)
	}
}

// upTo writes plain text.
func (l *listing) upTo(end int) {
	for l.escapeUpTo(end); l.at < end; l.escapeUpTo(end) {
		l.endLine()
	}
}

// escapeUpTo writes plain text, and stops early at a line feed.
func (l *listing) escapeUpTo(end int) {
	// Most runs are a few plain bytes. Copying a fixed number takes no call, and no branch on the length.
	const usual = 16
	if size, used := end-l.at, len(l.Buffer); end <= l.plainEnd && uint(size) <= usual && l.at+usual <= len(l.text) && used+usual <= cap(l.Buffer) {
		*(*[usual]byte)(l.Buffer[used : used+usual]) = [usual]byte([]byte(l.text[l.at : l.at+usual]))
		l.Buffer, l.at = l.Buffer[:used+size], end
		return
	}
	for l.at < end {
		if l.plainEnd <= l.at {
			l.plainEnd = l.at + prose.PlainLength(l.text[l.at:])
		}
		stop := min(l.plainEnd, end)
		l.Add(l.text[l.at:stop])
		l.at = stop
		if stop == end || l.text[stop] == '\n' {
			break
		}
		markup, size := prose.Escape(l.text[stop:end])
		l.Add(markup)
		l.at += size
	}
	l.Spill()
}

func (l *listing) endLine() {
	l.at++
	if l.example != nil {
		l.Add("\n")
		if strings.HasPrefix(l.text[l.at:], l.margin) {
			l.at += len(l.margin)
		}
		return
	}
	digit := len(l.lineOpening) - len(`">`) - 1
	for ; l.lineOpening[digit] == '9'; digit-- {
		l.lineOpening[digit] = '0'
	}
	if l.lineOpening[digit] == 'L' {
		l.lineOpening = slices.Insert(l.lineOpening, digit+1, '1')
	} else {
		l.lineOpening[digit]++
	}
	l.Buffer = append(l.Buffer, l.lineOpening...)
}
