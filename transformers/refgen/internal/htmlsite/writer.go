package htmlsite

import (
	"io"

	"ex/compiler/model"
	"ex/transformers/internal/markup"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/prose"
)

// A writer writes one page after another. It belongs to one goroutine.
type writer struct {
	markup.Writer
	site   *Site
	reader *catalog.Reader
	prose  *prose.Renderer
	spans  *tokenSpans

	// page is being written. searchRows are those that it has so far.
	page       *catalog.Page
	searchRows []byte

	// These are only kept to save allocations.
	summary, afterName []byte
	examples           []catalog.Example
}

func (s *Site) newWriter() *writer {
	return &writer{site: s, reader: s.NewReader(), prose: prose.NewRenderer(s.Language), spans: newTokenSpans()}
}

func (w *writer) writePage(out io.Writer, page *catalog.Page) error {
	w.Reset(out)
	w.page = page
	w.searchRows = w.searchRows[:0]
	w.document()
	return w.Flush()
}

// slug writes a page's link or an anchor. The catalog spells those with letters, digits and `_-./` alone,
// and they are so much of a site that looking for something to escape in them shows in its time.
func (w *writer) slug(text string) { w.HTML(markup.Trusted(text)) }

// itemURL writes the URL of a documented item.
func (w *writer) itemURL(to *catalog.Item) {
	if to.Anchor == "" {
		w.slug(w.page.Link(to.Page))
		return
	}
	w.slug(w.page.LinkBeforeAnchor(to.Page))
	w.Markup("#")
	w.slug(to.Anchor)
}

// lineURL writes the URL of a line in a source view.
func (w *writer) lineURL(to *catalog.Page, line int) {
	w.slug(w.page.LinkBeforeAnchor(to))
	w.Markup("#L")
	w.Number(line)
}

// startLink writes a link up to its URL. Links to types and to functions have colours of their own.
func (w *writer) startLink(to model.SymbolKind) {
	switch {
	case to.IsType() || to == model.Impl || to == model.Component:
		w.Markup(`<a class="t" href="`)
	case to.IsCallable():
		w.Markup(`<a class="f" href="`)
	default:
		w.Markup(`<a href="`)
	}
}

func (w *writer) pageLink(to *catalog.Page, text string) {
	w.Markup(`<a href="`)
	w.slug(w.page.Link(to))
	w.Element(`">`, text, "</a>")
}

func (w *writer) itemLink(to *catalog.Item, text string) {
	w.startLink(to.Kind)
	w.itemURL(to)
	w.Element(`">`, text, "</a>")
}

// lineLink writes a link to a line that shows the file's name and the line's number.
func (w *writer) lineLink(file *catalog.File, line int) {
	w.Markup(`<a class="at" href="`)
	w.lineURL(file.Page, line)
	w.Element(`">`, file.Label(w.page.Module), ":")
	w.Number(line)
	w.Markup("</a>")
}

// heading starts a section. A count of 0 is not shown.
func (w *writer) heading(anchor, title string, count int) {
	w.Element(`<h2 id="`, anchor, `">`)
	w.Element(`<a href="#`, anchor, `">`)
	w.Element("", title, "</a>")
	if count > 0 {
		w.Markup(" <small>")
		w.Number(count)
		w.Markup("</small>")
	}
	w.Markup("</h2>\n")
}

// badge writes a small label, unless its text is empty.
func (w *writer) badge(class, text string) {
	if text != "" {
		w.Element(` <span class="badge `, class, `">`)
		w.Element("", text, "</span>")
	}
}

// count writes a number with its noun, as in "1 file" and "2 files".
func (w *writer) count(n int, noun string) {
	w.Number(n)
	w.Element(" ", noun, "")
	if n != 1 {
		w.Markup("s")
	}
}
