package htmlsite

import (
	"strings"

	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/outdir"
)

// document writes the frame that all pages share around the page's own content. Scripts add the sidebars;
// without them, the breadcrumbs and the page's index lead everywhere.
func (w *writer) document() {
	w.Markup("<!doctype html>\n<!-- " + outdir.Mark + " -->\n" + `<html lang="en">`)
	w.head()
	if w.page.Kind == catalog.SourcePage || w.page.Kind == catalog.HomePage {
		w.Markup(`<body class="wide">`)
	} else {
		w.Markup("<body>")
	}
	w.Element(`<header class="bar"><a class="brand" href="`, w.page.Root(), `index.html">`)
	w.Element("", w.site.Name, "</a></header>\n<main>")
	w.breadcrumbs()
	switch w.page.Kind {
	case catalog.HomePage:
		w.home()
	case catalog.ModulePage:
		w.module(w.page.Module)
	case catalog.ItemPage:
		w.itemPage(w.page.Item)
	case catalog.PartPage:
		w.part()
	case catalog.SourcePage:
		w.source(w.page.File)
	}
	w.Markup("</main></body></html>\n")
}

func (w *writer) head() {
	w.Markup(`<head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">`)
	w.Element("<title>", w.page.Title, "")
	switch w.page.Kind {
	case catalog.HomePage:
	case catalog.ModulePage:
		w.Element(" · ", w.site.Name, "")
	default:
		w.Element(" · ", w.page.Module.Title, "")
	}
	w.Markup("</title>")
	root := w.page.Root()
	w.Element(`<link rel="stylesheet" href="`, root, styleFile+`">`)
	if base := w.site.options.BaseURL; base != "" {
		w.Element(`<link rel="canonical" href="`, base+w.page.Path(), `">`)
	}
	w.Element(`<script src="`, root, scriptFile+`"></script>`)
	w.Element(`<script defer src="`, root, navigationFile+`"></script>`)
	if w.site.options.Search {
		w.Element(`<script defer src="`, root, searchFile+`"></script>`)
	}
	w.Markup("</head>\n")
}

func (w *writer) breadcrumbs() {
	if w.page.Parent == nil {
		return
	}
	w.Markup(`<nav class="crumbs" aria-label="Breadcrumbs">`)
	for _, above := range w.page.Trail() {
		w.Element(`<a href="`, w.page.Link(above), `">`)
		// A module often has a namespace of its own name.
		switch {
		case above.Kind == catalog.ModulePage:
			w.Markup("<small>module</small> ")
		case above.Item != nil:
			w.Element("<small>", above.Item.KindName(), "</small> ")
		}
		w.Element("", above.ShortTitle(), "</a> / ")
	}
	w.Element("<span>", w.page.ShortTitle(), "</span></nav>\n")
}

// title writes the page's heading, with the qualifier of a name set apart.
func (w *writer) title(kind, qualified, name string) {
	w.Element(`<h1><small>`, kind, "</small> ")
	if qualifier := strings.TrimSuffix(qualified, name); qualifier != "" {
		w.Element("<span>", qualifier, "</span><wbr>")
	}
	w.Element("", name, "</h1>\n")
}
