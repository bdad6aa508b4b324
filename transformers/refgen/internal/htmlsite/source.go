package htmlsite

import (
	"path"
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
	l := listing{writer: w, file: file, text: text, line: 1}
	l.tokens(0, syntax.TokenID(len(file.Tree.Tokens)-1))
	l.upTo(len(text))
	w.Add("</span></pre>\n")
}

func (w *writer) example(e catalog.Example) {
	tree := e.File.Tree
	w.Add("<figure><pre>")
	l := listing{writer: w, file: e.File, text: tree.File.Text, at: int(tree.Tokens[e.First].Start), example: &e, margin: e.Indentation()}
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
	// at is how much of the text is written, and line the number of the line that it is in.
	at, line int
	example  *catalog.Example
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
		for len(refs) > 0 && (refs[0].Token < id || refs[0].Implicit) {
			refs = refs[1:]
		}
		switch named := len(refs) > 0 && refs[0].Token == id; {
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
	var entry *catalog.Item
	definition := l.site.Definition(l.file, ref)
	if ref.Role == model.Definition || definition.Kind == model.Namespace {
		entry = l.site.Target(ref)
	}
	switch {
	case entry != nil && entry.Page != nil:
		l.openItemLink(entry)
	case definition.Page != nil:
		l.Add(linkOpenings[definition.Kind])
		l.Buffer = append(l.page.AppendLineLink(l.Buffer, definition.Page, int(definition.Line)), `">`...)
	default:
		return
	}
	l.upTo(int(token.End()))
	l.Add("</a>")
}

// coloured writes a token in its colour. A span ends at each line's end, so that lines stay elements.
func (l *listing) coloured(token syntax.Token) {
	l.upTo(int(token.Start))
	if token.Kind.IsKeyword() {
		l.at = int(token.End())
		l.Buffer = append(append(append(l.Buffer, l.openings[token.Kind]...), l.text[token.Start:l.at]...), "</span>"...)
		return
	}
	for end := min(int(token.End()), len(l.text)); l.at < end; {
		piece, _, more := strings.Cut(l.text[l.at:end], "\n")
		if l.at += len(piece); piece != "" && piece != "\r" {
			l.element(l.openings[token.Kind], piece, "</span>")
		}
		if more {
			l.endLine()
		}
	}
}

// upTo writes plain text. The runs between names are a few bytes long, so one pass looks for all that ends one.
func (l *listing) upTo(end int) {
	for l.at < end {
		rest := l.text[l.at:end]
		plain := prose.PlainLength(rest)
		l.Buffer = append(l.Buffer, rest[:plain]...)
		l.at += plain
		switch rest = rest[plain:]; {
		case rest == "":
		case rest[0] == '\n':
			l.endLine()
		case rest[0] == '\r':
			l.at++
		default:
			rest, _, _ = strings.Cut(rest, "\n")
			l.writer.text(rest)
			l.at += len(rest)
		}
	}
	l.Spill()
}

func (l *listing) endLine() {
	l.at++
	if l.example != nil {
		if l.Add("\n"); strings.HasPrefix(l.text[l.at:], l.margin) {
			l.at += len(l.margin)
		}
		return
	}
	l.line++
	l.Add("\n" + `</span><span id="L`)
	l.Number(l.line)
	l.Add(`">`)
}
