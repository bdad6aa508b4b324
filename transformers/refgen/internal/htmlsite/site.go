// Package htmlsite writes a catalog as a static site. Pages are appended into one buffer for each
// goroutine, since templates would take longer than analyzing the program.
package htmlsite

import (
	"embed"
	"slices"
	"strings"
	"sync/atomic"

	"ex/compiler"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/outdir"
	"ex/transformers/refgen/internal/prose"
)

//go:embed assets
var assets embed.FS

// The files at the top of the site, besides the home page.
const (
	styleFile      = "site.css"
	scriptFile     = "site.js"
	searchFile     = "search.js"
	indexFile      = "search-index.js"
	navigationFile = "navigation.js"
	sitemapFile    = "sitemap.xml"
)

// Options say what a site has besides its pages.
type Options struct {
	Search bool
	// BaseURL, if set, is where the site is published. It ends with a slash.
	BaseURL string
}

// A Site is a catalog as HTML.
type Site struct {
	*catalog.Catalog
	options Options
	// searchRows has each page's part of the search index.
	searchRows [][][]byte
}

// New returns the site of a catalog.
func New(c *catalog.Catalog, options Options) *Site {
	return &Site{c, options, make([][][]byte, len(c.Pages))}
}

// A supportFile is any file that is not a page.
type supportFile struct {
	name  string
	write func(*writer)
}

func (s *Site) supportFiles() []supportFile {
	asset := func(name string) supportFile {
		return supportFile{name, func(w *writer) {
			text, _ := assets.ReadFile("assets/" + name) // it is built in
			w.All("/* ", outdir.Mark, " */\n", string(text))
		}}
	}
	files := []supportFile{asset(styleFile), asset(scriptFile), {navigationFile, (*writer).navigation}}
	if s.options.Search {
		files = append(files, asset(searchFile), supportFile{indexFile, (*writer).searchIndex})
	}
	if s.options.BaseURL != "" {
		files = append(files, s.sitemaps()...)
	}
	return files
}

// Paths returns the path of every file.
func (s *Site) Paths() []string {
	paths := s.PagePaths()
	for _, file := range s.supportFiles() {
		paths = append(paths, file.name)
	}
	return paths
}

// Write writes every file. The source views come last, so that the search index is written beside them.
func (s *Site) Write(ctx *compiler.TransformerContext, folder *outdir.Folder) error {
	newWriter := func() *writer {
		return &writer{site: s, reader: s.NewReader(), prose: prose.NewRenderer(s.Language), openings: tokenOpenings()}
	}
	var indexed, sources []int
	order := outdir.Interleave(len(s.Pages))
	for turn := range s.Pages {
		if index := order(turn); s.Pages[index].Kind == catalog.SourcePage {
			sources = append(sources, index)
		} else {
			indexed = append(indexed, index)
		}
	}
	pages := slices.Concat(indexed, sources)
	var done, doneIndexed atomic.Int64
	return outdir.Each(ctx.Context(), len(pages), newWriter, func(w *writer, turn int) error {
		index := pages[turn]
		w.page = s.Pages[index]
		err := folder.Write(&w.Writer, w.page.Path(), w.document)
		ctx.Progress("writing", int(done.Add(1)), len(pages))
		if err != nil || turn >= len(indexed) {
			return err
		}
		s.searchRows[index] = w.searchRows.take()
		if int(doneIndexed.Add(1)) < len(indexed) {
			return nil
		}
		return s.writeSupportFiles(w, folder)
	})
}

func (s *Site) writeSupportFiles(w *writer, folder *outdir.Folder) error {
	for _, file := range s.supportFiles() {
		if err := folder.Write(&w.Writer, file.name, func() { file.write(w) }); err != nil {
			return err
		}
	}
	return nil
}

// A writer writes one page after another.
type writer struct {
	outdir.Writer
	site       *Site
	page       *catalog.Page
	reader     *catalog.Reader
	prose      *prose.Renderer
	openings   *[256]string
	searchRows searchRows
	examples   []catalog.Example
	links      linkCache
	// headings are those of the page so far, for its table of contents.
	headings []heading
}

type heading struct{ anchor, title string }

func (w *writer) text(text string) { w.Buffer = prose.AppendEscaped(w.Buffer, text) }

// element writes text between two pieces of markup.
func (w *writer) element(open, text, end string) {
	w.Add(open)
	w.text(text)
	w.Add(end)
}

func (w *writer) pageLink(to *catalog.Page, text string) {
	w.All(`<a href="`, w.page.Link(to))
	w.element(`">`, text, "</a>")
}

// openItemLink starts a link to a documented item, in the colour of its kind.
func (w *writer) openItemLink(to *catalog.Item) {
	w.Add(linkOpenings[to.Kind])
	w.Buffer = append(w.page.AppendLink(w.Buffer, to), `">`...)
}

func (w *writer) itemLink(to *catalog.Item, text string) {
	w.openItemLink(to)
	w.element("", text, "</a>")
}

// lineLink writes a link to a line that shows the file's name and the line's number.
func (w *writer) lineLink(file *catalog.File, line int) {
	w.Buffer = w.page.AppendLineLink(append(w.Buffer, `<a class="at" href="`...), file.Page, line)
	w.Add(`">`)
	w.element("", file.Label(w.page.Module), ":")
	w.Number(line)
	w.Add("</a>")
}

func (w *writer) heading(anchor, title string, count int) {
	w.headings = append(w.headings, heading{anchor, title})
	w.All(`<h2 id="`, anchor, `"><a href="#`, anchor)
	w.element(`">`, title, "</a>")
	if count > 0 {
		w.Add(" <small>")
		w.Number(count)
		w.Add("</small>")
	}
	w.Add("</h2>\n")
}

func (w *writer) badge(class, text string) {
	if text != "" {
		w.All(` <span class="badge `, class)
		w.element(`">`, text, "</span>")
	}
}

// document writes the frame that all pages share around the page's own content.
func (w *writer) document() {
	page, root := w.page, w.page.Root()
	w.headings = w.headings[:0]
	w.Add("<!doctype html>\n<!-- " + outdir.Mark + ` -->
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">`)
	w.element("<title>", page.Title, "")
	if page.Kind > catalog.ModulePage {
		w.element(" · ", page.Module.Title, "")
	} else if page.Kind == catalog.ModulePage {
		w.element(" · ", w.site.Name, "")
	}
	w.All(`</title><link rel="stylesheet" href="`, root, styleFile, `">`)
	if w.site.options.BaseURL != "" {
		w.element(`<link rel="canonical" href="`, w.site.options.BaseURL+page.Path(), `">`)
	}
	w.All(`<script src="`, root, scriptFile, `"></script><script defer src="`, root, navigationFile, `"></script>`)
	if w.site.options.Search {
		w.All(`<script defer src="`, root, searchFile, `"></script>`)
	}
	w.All("</head>\n<body", [...]string{catalog.SourcePage: ` class="wide"`}[page.Kind], `><header class="bar"><a class="brand" href="`, root, `index.html">`)
	w.element("", w.site.Name, "</a></header>\n<main>")
	w.breadcrumbs()
	switch page.Kind {
	case catalog.HomePage:
		w.home()
	case catalog.ModulePage:
		w.module(page.Module)
	case catalog.ItemPage:
		w.itemPage(page.Item)
	case catalog.PartPage:
		w.part()
	case catalog.SourcePage:
		w.source(page.File)
	}
	w.Add("</main>\n")
	w.sidebars()
	w.Add("</body></html>\n")
}

func (w *writer) breadcrumbs() {
	if w.page.Parent == nil {
		return
	}
	w.Add(`<nav class="crumbs" aria-label="Breadcrumbs">`)
	for _, above := range w.page.Trail() {
		w.pageLink(above, above.ShortTitle())
		w.Add(" / ")
	}
	w.element("<span>", w.page.ShortTitle(), "</span></nav>\n")
}

// sidebars writes what is needed without scripts. With them, the lists are filled in from one shared file.
func (w *writer) sidebars() {
	w.All(`<nav class="side" aria-label="Site"><a href="`, w.page.Root(), `index.html">All modules</a>`)
	if m := w.page.Module; m != nil {
		w.pageLink(m.Page, m.Title)
		for _, section := range m.Page.Sections {
			w.All(`<a class="inner" href="index.html#`, section.Anchor, `">`, section.Title, "</a>")
		}
	}
	w.Add("</nav>\n")
	if len(w.headings) == 0 {
		return
	}
	w.Add(`<nav class="toc" aria-label="On this page"><b>On this page</b>`)
	for _, h := range w.headings {
		w.All(`<a href="#`, h.anchor)
		w.element(`">`, h.title, "</a>")
	}
	w.Add("</nav>\n")
}

// title writes the page's heading, with the qualifier of a name set apart.
func (w *writer) title(kind, qualified, name string) {
	w.element(`<h1><small>`, kind, "</small> ")
	if qualifier := strings.TrimSuffix(qualified, name); qualifier != "" {
		w.element("<span>", qualifier, "</span><wbr>")
	}
	w.element("", name, "</h1>\n")
}
