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

// foldedAbove is the length past which a list of names starts folded.
const foldedAbove = 300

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
	if len(modules) > 1 {
		w.graph()
	}
}

// graph draws the modules' imports. One that is too large to read is left out; each module's page lists its imports.
func (w *writer) graph() {
	graph := w.site.Graph()
	for i, edge := range graph.Edges {
		graph.Edges[i].Tooltip = graph.Nodes[edge.From].Label + " → " + graph.Nodes[edge.To].Label
	}
	picture, err := graph.SVG()
	if err != nil {
		return
	}
	w.heading("section-graph", "Module graph", 0)
	w.Markup(`<figure class="picture"><div tabindex="0">`)
	w.HTML(picture)
	w.Markup("</div><figcaption>An arrow leads from a module to one that it imports. " +
		"Imports that others imply are left out.</figcaption></figure>\n")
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
	w.addSearchRow(searchRow{name: m.Title, kind: "module", doc: m.Summary(), platforms: m.Platforms})
	chapters := w.moduleChapters(m)
	w.index(chapters)
	w.readme(m.Readme)
	if len(m.Macros) > 0 {
		w.Element("<p>Importing this module provides <code>#", strings.Join(m.Macros, ", #"), "</code>.</p>\n")
	} else if len(m.Items) == 0 && m.HasSources() {
		w.Markup(`<p class="facts">This module has no public declarations.</p>` + "\n")
	}
	w.chapters(chapters)
}

// moduleChapters starts with what the module puts into namespaces, since a module that has one keeps its main things there.
func (w *writer) moduleChapters(m *catalog.Module) []chapter {
	var inNamespaces, inTypes []chapter
	for _, share := range m.Shares {
		c := chapterOf(share.Anchor, share.Title(), share.Items, func() { w.share(share) })
		if share.Owner.Kind == model.Namespace {
			inNamespaces = append(inNamespaces, c)
		} else {
			inTypes = append(inTypes, c)
		}
	}
	return slices.Concat(inNamespaces, w.sectionChapters(), inTypes, []chapter{
		{anchor: "section-imports", title: "Imports", count: len(m.Imports), write: func() { w.moduleList(m.Imports) }},
		{anchor: "section-importers", title: "Imported by", count: len(m.Importers), write: func() { w.moduleList(m.Importers) }},
		{anchor: "section-files", title: "Source files", count: len(m.Files), write: func() { w.files(m.Files) }},
	})
}

// share lists what a module adds to a namespace or to another module's type.
func (w *writer) share(share catalog.Share) {
	w.Element(`<p class="whole">The whole `, share.Owner.KindName(), ": ")
	w.itemLink(share.Owner, share.Owner.Qualified)
	w.Markup("</p>\n")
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

func (w *writer) moduleList(modules []*catalog.Module) {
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
	w.title(item.KindName(), item.Qualified, item.Name)
	w.Markup(`<div class="subject">`)
	w.declarations(item)
	w.uses(item)
	w.Markup("</div>\n")
	chapters := w.sectionChapters()
	for _, inherited := range item.Inherited() {
		chapters = append(chapters, chapter{
			anchor: inherited.Anchor, title: "Inherited from " + inherited.Owner.Name, count: len(inherited.Items),
			write: func() { w.inherited(inherited.Items) },
		})
	}
	chapters = append(chapters, chapter{
		anchor: "section-implementers", title: item.ImplementersTitle(), count: len(item.Implementers()),
		write: func() { w.listing(item.Implementers()) },
	})
	w.index(chapters)
	w.chapters(chapters)
}

// part writes one of the pages that a long page is spread over.
func (w *writer) part() {
	parent := w.page.Parent
	w.title("part of "+parent.Title, w.page.Title, w.page.Title)
	w.neighbours(parent.Topics)
	for _, section := range parent.Sections {
		if len(parent.Topics) == 0 {
			w.neighbours(section.Parts)
		}
	}
	chapters := w.sectionChapters()
	w.index(chapters)
	w.chapters(chapters)
}

// neighbours links to the pages before and after this one, if it is among the parts.
func (w *writer) neighbours(parts []*catalog.Page) {
	at := slices.Index(parts, w.page)
	if at < 0 {
		return
	}
	w.Markup(`<p class="chips">`)
	if at > 0 {
		w.pageLink(parts[at-1], "← "+parts[at-1].Title)
	}
	w.Markup("\n")
	if at+1 < len(parts) {
		w.pageLink(parts[at+1], parts[at+1].Title+" →")
	}
	w.Markup("</p>\n")
}

// sectionChapters returns a chapter for each section of the page, or one for all that are spread by topic.
func (w *writer) sectionChapters() []chapter {
	var chapters []chapter
	topics := w.page.Topics
	if len(topics) > 0 {
		entries := catalog.ItemsOf(topics...)
		c := chapter{anchor: "section-topics", title: "By source file", count: len(entries), write: func() { w.parts(topics) }}
		c.items = slices.DeleteFunc(entries, func(item *catalog.Item) bool { return !item.Kind.IsCallable() })
		chapters = append(chapters, c)
	}
	for _, section := range w.page.Sections {
		if len(topics) == 0 || section.Items[0].HasPage() {
			chapters = append(chapters, chapterOf(section.Anchor, section.Title, section.Items, func() { w.section(section) }))
		}
	}
	return chapters
}

func (w *writer) section(section catalog.Section) {
	switch {
	case len(section.Parts) > 0:
		w.parts(section.Parts)
	case section.Items[0].HasPage():
		w.listing(section.Items)
	default:
		w.Markup(`<div class="entries">`)
		for _, item := range section.Items {
			w.entry(item)
		}
		w.Markup("</div>\n")
	}
}

// parts links to each of the pages that entries are spread over, and folds the names on it away below.
func (w *writer) parts(parts []*catalog.Page) {
	for _, part := range parts {
		items := catalog.ItemsOf(part)
		w.Markup(`<details class="fold"><summary>`)
		w.pageLink(part, part.Title)
		w.Markup(" <small>")
		w.Number(len(items))
		w.Markup("</small>")
		for _, item := range w.mainItems(items) {
			w.Element("<code>", item.Label(), "</code>")
		}
		w.Markup("</summary>")
		w.nameGrid(items)
		w.Markup("</details>\n")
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
			w.Element("<small>", item.Subject().KindName(), "</small> ")
		}
		w.itemLink(item, w.listedName(item))
		if item.Is(model.Deprecated) {
			w.badge("deprecated", "deprecated")
		}
		w.badge("platform", w.restriction(item))
		w.originBadge(item)
		w.Element("</dt><dd>", prose.Summary(item.Subject().Doc().Text), "</dd></div>\n")
	}
	w.Markup("</dl>\n")
}

// restriction says on which platforms a listed item exists, unless that goes for its whole module or container.
func (w *writer) restriction(item *catalog.Item) string {
	if item.Platforms == w.page.Module.Platforms {
		return ""
	}
	return item.Restriction()
}

// listedName returns what an item is called in a listing: by its full name, unless the page makes its owner clear.
func (w *writer) listedName(item *catalog.Item) string {
	isTypeFromElsewhere := item.HasPage() && w.page.Item != nil && item.Container != w.page.Item
	if item.Subject() != item || isTypeFromElsewhere {
		return item.FullName()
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
		w.labelledLink(item)
	}
	w.Markup("</p>\n")
}

// labelledLink links to an item by its name, with its platforms if it is not on all. It writes one element.
func (w *writer) labelledLink(item *catalog.Item) {
	restriction := w.restriction(item)
	if restriction == "" {
		w.itemLink(item, item.Label())
		w.Markup("\n")
		return
	}
	w.Markup("<span>")
	w.itemLink(item, item.Label())
	w.badge("platform", restriction)
	w.Markup("</span>\n")
}
