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
	items, files := 0, 0
	for _, m := range modules {
		items, files = items+len(m.Items), files+len(m.Files)
	}
	w.title(w.site.Language.Name()+" reference", w.site.Name, w.site.Name)
	w.Add(`<p class="facts">`)
	w.count(len(modules), "module", " · ")
	w.count(items, "declaration", " · ")
	w.count(files, "source file", "</p>\n")
	if summary := prose.Summary(w.site.Summary()); summary != "" {
		w.element(`<p class="lead">`, summary, "</p>\n")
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
		w.All(`<figure class="picture"><div>`, string(picture), "</div><figcaption>An arrow leads from a module to one that it imports. "+
			"Imports that others imply are left out.</figcaption></figure>\n")
	}
}

func (w *writer) count(n int, noun, after string) {
	w.Number(n)
	w.All(" ", noun)
	if n != 1 {
		w.Add("s")
	}
	w.Add(after)
}

func (w *writer) moduleCards(anchor, title string, modules []*catalog.Module) {
	if len(modules) == 0 {
		return
	}
	w.heading(anchor, title, len(modules))
	w.Add(`<ul class="cards">`)
	for _, m := range modules {
		w.Add("<li>")
		w.pageLink(m.Page, m.Title)
		w.badge("platform", m.Platforms)
		if summary := prose.Summary(m.Summary()); summary != "" {
			w.element("<p>", summary, "</p>")
		} else if names := m.Highlights(); len(names) > 0 {
			w.element(`<p class="sample">`, strings.Join(names, ", "), "</p>")
		}
		w.Add("<small>")
		if len(m.Macros) > 0 {
			w.text("#" + strings.Join(m.Macros, ", #"))
		} else {
			w.count(len(m.Items), "declaration", "")
		}
		w.Add("</small></li>\n")
		w.Spill()
	}
	w.Add("</ul>\n")
}

func (w *writer) readme(readme *source.File) {
	if readme != nil {
		w.Add(`<div class="doc readme">`)
		w.Buffer = w.prose.AppendHTML(w.Buffer, readme.Text, prose.Setting{
			TopHeading: 2, Overview: true, File: func(name string) string { return w.site.FileLink(w.page, name) },
		})
		w.Add("</div>\n")
	}
}

func (w *writer) module(m *catalog.Module) {
	w.title("module", m.Title, m.Title)
	w.Add(`<p class="facts">`)
	w.count(len(m.Items), "declaration", " · ")
	w.count(len(m.Files), "source file", "")
	w.badge("", m.Version)
	w.badge("platform", m.Platforms)
	if !m.IsOwn() {
		w.badge("", "dependency")
	}
	w.Add("</p>\n")
	w.addSearchRow(m.Title, "module", "", m.Summary(), 0)
	w.readme(m.Readme)
	if len(m.Macros) > 0 {
		w.element("<p>Importing this module provides <code>#", strings.Join(m.Macros, ", #"), "</code>.</p>\n")
	} else if len(m.Items) == 0 && len(m.Files) > 0 {
		w.Add(`<p class="facts">This module has no public declarations.</p>` + "\n")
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
	w.Add(`<p class="chips">`)
	for _, m := range modules {
		if m.Page != nil {
			w.pageLink(m.Page, m.Title)
		} else {
			w.element("<span>", m.Title, "</span>")
		}
		w.Add("\n")
	}
	w.Add("</p>\n")
}

// files lists source files, folder by folder if they are many.
func (w *writer) files(files []*catalog.File) {
	if len(files) == 0 {
		return
	}
	w.heading("section-files", "Source files", len(files))
	folded := len(files) > foldedAbove
	for len(files) > 0 {
		count, folder := len(files), ""
		if folded {
			folder = path.Dir(files[0].Name) + "/"
			if next := slices.IndexFunc(files, func(f *catalog.File) bool { return path.Dir(f.Name)+"/" != folder }); next > 0 {
				count = next
			}
			w.element(`<details class="fold"><summary>`, folder, " <small>")
			w.count(count, "file", "</small></summary>")
		}
		w.Add(`<p class="names files">`)
		for _, file := range files[:count] {
			if folded {
				w.pageLink(file.Page, path.Base(file.Name))
			} else {
				w.pageLink(file.Page, file.ShortName())
			}
			w.Add("\n")
			w.Spill()
		}
		w.Add("</p>\n")
		if folded {
			w.Add("</details>\n")
		}
		files = files[count:]
	}
}

func (w *writer) itemPage(item *catalog.Item) {
	w.title(item.Kind.String(), item.Qualified, item.Name)
	w.Add(`<div class="subject">`)
	w.declarations(item)
	w.uses(item)
	w.Add("</div>\n")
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

func (w *writer) part() {
	w.title(w.page.Sections[0].Title, w.page.Title, w.page.Title)
	for _, section := range w.page.Parent.Sections {
		if at := slices.Index(section.Parts, w.page); at >= 0 {
			w.Add(`<p class="chips">`)
			if at > 0 {
				w.pageLink(section.Parts[at-1], "← "+section.Parts[at-1].Title)
			}
			w.Add("\n")
			if at+1 < len(section.Parts) {
				w.pageLink(section.Parts[at+1], section.Parts[at+1].Title+" →")
			}
			w.Add("</p>\n")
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
				w.element(`<details class="fold"><summary>`, part.Title, "</summary>")
				w.nameGrid(part.Sections[0].Items)
				w.Add("</details>\n")
			}
		case section.Items[0].HasPage():
			w.listing(section.Items)
		default:
			if len(section.Items) > lazyAbove {
				w.Add(`<div class="entries long">`)
			} else {
				w.Add(`<div class="entries">`)
			}
			for _, item := range section.Items {
				w.entry(item)
			}
			w.Add("</div>\n")
		}
	}
}

// listing links to items, each with the first sentence of its comment.
func (w *writer) listing(items []*catalog.Item) {
	if len(items) == 0 {
		return
	}
	w.Add(`<dl class="listing">`)
	mixed := slices.ContainsFunc(items, func(item *catalog.Item) bool { return item.Subject().Kind != items[0].Subject().Kind })
	for _, item := range items {
		w.Add("<div><dt>")
		if mixed {
			w.All("<small>", item.Subject().Kind.String(), "</small> ")
		}
		if subject := item.Subject(); subject != item || w.page.Item != nil && item.Container != w.page.Item && item.HasPage() {
			w.itemLink(item, subject.Qualified)
		} else {
			w.itemLink(item, item.Label())
		}
		if item.Is(model.Deprecated) {
			w.badge("deprecated", "deprecated")
		}
		if item.Platforms != w.page.Module.Platforms {
			w.badge("platform", item.Restriction())
		}
		w.originBadge(item)
		w.element("</dt><dd>", prose.Summary(item.Subject().Doc().Text), "</dd></div>\n")
		w.Spill()
	}
	w.Add("</dl>\n")
}

func (w *writer) names(items []*catalog.Item, noun string) {
	switch {
	case len(items) > foldedAbove:
		w.Add(`<details class="fold"><summary>`)
		w.count(len(items), noun, "</summary>")
		w.nameGrid(items)
		w.Add("</details>\n")
	case len(items) > 0:
		w.nameGrid(items)
	}
}

func (w *writer) nameGrid(items []*catalog.Item) {
	w.Add(`<p class="names">`)
	for _, item := range items {
		w.itemLink(item, item.Label())
		w.Add("\n")
		w.Spill()
	}
	w.Add("</p>\n")
}
