package htmlsite

import (
	"path"
	"slices"
	"strings"

	"ex/compiler/model"
	"ex/compiler/source"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/prose"
)

const (
	// foldedAbove is the length past which a list of names starts folded.
	foldedAbove = 300
	// lazyAbove is the length past which a browser lays out only the entries that are in view.
	lazyAbove = 100
)

func (w *writer) home() {
	modules := w.site.Modules
	var items, files int
	for _, m := range modules {
		items += len(m.Items)
		files += len(m.Files)
	}
	w.title(w.site.Language.Name()+" reference", w.site.Name, w.site.Name)
	w.Markup(`<p class="facts">`)
	w.count(len(modules), "module")
	w.Markup(" · ")
	w.count(items, "declaration")
	w.Markup(" · ")
	w.count(files, "source file")
	w.Markup("</p>\n")
	if summary := prose.Summary(w.site.Summary()); summary != "" {
		w.Element(`<p class="lead">`, summary, "</p>\n")
	}
	w.readme(w.site.Readme)
	own, dependencies := w.site.OwnAndDependencies()
	w.moduleCards("section-modules", "Modules", own)
	w.moduleCards("section-dependencies", "Dependencies", dependencies)
	if len(modules) < 2 {
		return
	}
	// A graph that is too large to read is left out; each module's page lists its imports.
	if picture, err := w.site.Graph().SVG(); err == nil {
		w.heading("section-graph", "Module graph", 0)
		w.Markup(`<figure class="picture"><div>`)
		w.HTML(picture)
		w.Markup("</div><figcaption>An arrow leads from a module to one that it imports. " +
			"Imports that others imply are left out.</figcaption></figure>\n")
	}
}

func (w *writer) moduleCards(anchor, title string, modules []*catalog.Module) {
	if len(modules) == 0 {
		return
	}
	w.heading(anchor, title, len(modules))
	w.Markup(`<ul class="cards">`)
	for _, m := range modules {
		w.Markup("<li>")
		w.pageLink(m.Page, m.Title)
		w.badge("platform", m.Platforms)
		if summary := prose.Summary(m.Summary()); summary != "" {
			w.Element("<p>", summary, "</p>")
		} else if names := m.Highlights(); len(names) > 0 {
			w.Element(`<p class="sample">`, strings.Join(names, ", "), "</p>")
		}
		w.Markup("<small>")
		if len(m.Macros) > 0 {
			w.Text("#" + strings.Join(m.Macros, ", #"))
		} else {
			w.count(len(m.Items), "declaration")
		}
		w.Markup("</small></li>\n")
	}
	w.Markup("</ul>\n")
}

func (w *writer) readme(readme *source.File) {
	if readme != nil {
		w.Markup(`<div class="doc readme">`)
		fileLink := func(name string) string { return w.site.FileLink(w.page, name) }
		w.HTML(w.prose.HTML(readme.Text, prose.Setting{TopHeading: 2, Overview: true, File: fileLink}))
		w.Markup("</div>\n")
	}
}

func (w *writer) module(m *catalog.Module) {
	w.title("module", m.Title, m.Title)
	w.Markup(`<p class="facts">`)
	w.count(len(m.Items), "declaration")
	w.Markup(" · ")
	w.count(len(m.Files), "source file")
	w.badge("", m.Version)
	w.badge("platform", m.Platforms)
	if !m.IsOwn() {
		w.badge("", "dependency")
	}
	w.Markup("</p>\n")
	w.addSearchRow(searchRow{name: m.Title, kind: "module", doc: m.Summary()})
	w.readme(m.Readme)
	if len(m.Macros) > 0 {
		w.Element("<p>Importing this module provides <code>#", strings.Join(m.Macros, ", #"), "</code>.</p>\n")
	} else if len(m.Items) == 0 && m.HasSources() {
		w.Markup(`<p class="facts">This module has no public declarations.</p>` + "\n")
	}
	w.sections()
	for _, share := range m.Shares {
		w.share(share)
	}
	w.moduleList("section-imports", "Imports", m.Imports)
	w.moduleList("section-importers", "Imported by", m.Importers)
	w.files(m.Files)
}

// share lists what a module adds to a namespace or to another module's type.
func (w *writer) share(share catalog.Share) {
	w.heading(share.Anchor, share.Title(), len(share.Items))
	var subjects, rest []*catalog.Item
	for _, item := range share.Items {
		if item.HasPage() {
			subjects = append(subjects, item)
		} else {
			rest = append(rest, item)
		}
	}
	w.listing(subjects)
	w.names(rest, "declaration")
}

func (w *writer) moduleList(anchor, title string, modules []*catalog.Module) {
	if len(modules) == 0 {
		return
	}
	w.heading(anchor, title, len(modules))
	w.Markup(`<p class="chips">`)
	for _, m := range modules {
		if m.Page != nil {
			w.pageLink(m.Page, m.Title)
		} else {
			w.Element("<span>", m.Title, "</span>")
		}
		w.Markup("\n")
	}
	w.Markup("</p>\n")
}

// files lists source files, folder by folder if they are many.
func (w *writer) files(files []*catalog.File) {
	if len(files) == 0 {
		return
	}
	w.heading("section-files", "Source files", len(files))
	if len(files) <= foldedAbove {
		w.fileLinks(files, (*catalog.File).ShortName)
		return
	}
	for len(files) > 0 {
		folder := path.Dir(files[0].Name)
		count := slices.IndexFunc(files, func(file *catalog.File) bool { return path.Dir(file.Name) != folder })
		if count < 0 {
			count = len(files)
		}
		w.Element(`<details class="fold"><summary>`, folder, "/ <small>")
		w.count(count, "file")
		w.Markup("</small></summary>")
		w.fileLinks(files[:count], func(file *catalog.File) string { return path.Base(file.Name) })
		w.Markup("</details>\n")
		files = files[count:]
	}
}

func (w *writer) fileLinks(files []*catalog.File, name func(*catalog.File) string) {
	w.Markup(`<p class="names files">`)
	for _, file := range files {
		w.pageLink(file.Page, name(file))
		w.Markup("\n")
	}
	w.Markup("</p>\n")
}

func (w *writer) itemPage(item *catalog.Item) {
	w.title(item.Kind.String(), item.Qualified, item.Name)
	w.Markup(`<div class="subject">`)
	w.declarations(item)
	w.uses(item)
	w.Markup("</div>\n")
	w.sections()
	for _, inherited := range item.Inherited() {
		w.heading(inherited.Anchor, "Inherited from "+inherited.Owner.Name, len(inherited.Items))
		w.listing(inherited.Items)
	}
	if len(item.Implementers()) > 0 {
		w.heading("section-implementers", item.ImplementersTitle(), len(item.Implementers()))
		w.listing(item.Implementers())
	}
}

// part writes one of the pages that a long section is spread over, with links to the one before and after.
func (w *writer) part() {
	w.title(w.page.Sections[0].Title, w.page.Title, w.page.Title)
	for _, section := range w.page.Parent.Sections {
		if at := slices.Index(section.Parts, w.page); at >= 0 {
			w.Markup(`<p class="chips">`)
			if at > 0 {
				w.pageLink(section.Parts[at-1], "← "+section.Parts[at-1].Title)
			}
			w.Markup("\n")
			if at+1 < len(section.Parts) {
				w.pageLink(section.Parts[at+1], section.Parts[at+1].Title+" →")
			}
			w.Markup("</p>\n")
		}
	}
	w.sections()
}

func (w *writer) sections() {
	for _, section := range w.page.Sections {
		w.heading(section.Anchor, section.Title, len(section.Items))
		switch {
		case len(section.Parts) > 0:
			for _, part := range section.Parts {
				w.Element(`<details class="fold"><summary>`, part.Title, "</summary>")
				w.nameGrid(part.Sections[0].Items)
				w.Markup("</details>\n")
			}
		case section.Items[0].HasPage():
			w.listing(section.Items)
		default:
			if len(section.Items) > lazyAbove {
				w.Markup(`<div class="entries long">`)
			} else {
				w.Markup(`<div class="entries">`)
			}
			for _, item := range section.Items {
				w.entry(item)
			}
			w.Markup("</div>\n")
		}
	}
}

// listing links to items, each with the first sentence of its comment.
func (w *writer) listing(items []*catalog.Item) {
	if len(items) == 0 {
		return
	}
	w.Markup(`<dl class="listing">`)
	firstKind := items[0].Subject().Kind
	mixedKinds := slices.ContainsFunc(items, func(item *catalog.Item) bool { return item.Subject().Kind != firstKind })
	for _, item := range items {
		w.Markup("<div><dt>")
		if mixedKinds {
			w.Element("<small>", item.Subject().Kind.String(), "</small> ")
		}
		w.itemLink(item, w.listedName(item))
		if item.Is(model.Deprecated) {
			w.badge("deprecated", "deprecated")
		}
		if item.Platforms != w.page.Module.Platforms {
			w.badge("platform", item.Restriction())
		}
		w.originBadge(item)
		w.Element("</dt><dd>", prose.Summary(item.Subject().Doc().Text), "</dd></div>\n")
	}
	w.Markup("</dl>\n")
}

// listedName returns what an item is called in a listing: by its full name, unless the page makes its owner clear.
func (w *writer) listedName(item *catalog.Item) string {
	isTypeFromElsewhere := item.HasPage() && w.page.Item != nil && item.Container != w.page.Item
	if item.Subject() != item || isTypeFromElsewhere {
		return item.Subject().Qualified
	}
	return item.Label()
}

// names links to items by their names alone, and starts folded if they are many.
func (w *writer) names(items []*catalog.Item, noun string) {
	switch {
	case len(items) > foldedAbove:
		w.Markup(`<details class="fold"><summary>`)
		w.count(len(items), noun)
		w.Markup("</summary>")
		w.nameGrid(items)
		w.Markup("</details>\n")
	case len(items) > 0:
		w.nameGrid(items)
	}
}

func (w *writer) nameGrid(items []*catalog.Item) {
	w.Markup(`<p class="names">`)
	for _, item := range items {
		w.itemLink(item, item.Label())
		w.Markup("\n")
	}
	w.Markup("</p>\n")
}
