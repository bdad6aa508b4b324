package htmlsite

import (
	"cmp"

	"ex/compiler/model"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/prose"
)

// entry writes an item that has no page of its own, and the members within it.
func (w *writer) entry(item *catalog.Item) {
	if item.HasPage() {
		w.listing([]*catalog.Item{item})
		return
	}
	w.Element(`<article id="`, item.Anchor, `">`)
	w.declarations(item)
	w.related(item)
	bare, full := item.SplitMembers()
	w.bareMembers(item, bare)
	w.forwardedProps(item)
	w.uses(item)
	if len(full) > 0 {
		w.Markup(`<div class="entries">`)
		for _, member := range full {
			w.entry(member)
		}
		w.Markup("</div>")
	}
	w.Markup("</article>\n")
}

// bareMembers gives anchors to a payload, which its case's signature shows, and lists a component's props.
func (w *writer) bareMembers(item *catalog.Item, members []*catalog.Item) {
	if len(members) == 0 {
		return
	}
	if item.Kind == model.Case {
		for _, member := range members {
			w.Element(`<span id="`, member.Anchor, `"></span>`)
		}
		return
	}
	w.Markup(`<p class="note props">Props`)
	for _, member := range members {
		w.Element(` <a id="`, member.Anchor, `" href="`)
		if member.File.Page != nil {
			w.lineURL(member.File.Page, int(member.Line))
		} else {
			w.itemURL(member)
		}
		w.Element(`">`, member.Name, "</a>")
		w.addSearchRow(searchRow{name: member.Qualified, kind: "prop", anchor: member.Anchor, uses: member.UseCount})
	}
	w.Markup("</p>")
}

// forwardedProps says what a component passes its props on to, and lists the props that it takes that way.
func (w *writer) forwardedProps(item *catalog.Item) {
	for _, forward := range w.site.Forwards(item) {
		w.Markup(`<p class="note props">Passes its props on to`)
		switch {
		case forward.Element != "":
			w.Element(" <code>&lt;", forward.Element, "&gt;</code>")
		case forward.Component != nil:
			w.Markup(" ")
			w.itemLink(forward.Component, forward.Component.Qualified)
		default:
			w.Markup(" a component that is not documented")
		}
		if len(forward.Props) > 0 {
			w.Markup(", which takes")
		}
		for _, prop := range forward.Props {
			w.Markup(" ")
			w.itemLink(prop, prop.Name)
		}
		w.Markup("</p>")
	}
}

// inherited writes the signature and the summary of each member that a type gets from a base.
func (w *writer) inherited(members []*catalog.Item) {
	w.Markup(`<div class="entries">`)
	for _, member := range members {
		form := w.reader.Form(member)
		w.Markup(`<article><div class="head"><pre>`)
		w.signature(member, form)
		w.Markup("</pre><span>")
		w.badge("platform", member.Restriction())
		w.Markup("</span></div>")
		if summary := prose.Summary(form.Doc.Text); summary != "" {
			w.Element(`<div class="doc"><p>`, summary, "</p></div>")
		}
		w.Markup("</article>\n")
	}
	w.Markup("</div>\n")
}

// declarations writes each form of an item with its comment.
func (w *writer) declarations(item *catalog.Item) {
	firstDoc := ""
	declarations := w.reader.Declarations(item)
	for i := range declarations {
		d := &declarations[i]
		w.Markup(`<div class="head"><pre>`)
		w.signature(item, &d.Detail)
		w.Markup("</pre><span>")
		if d.IsDeprecated() {
			w.badge("deprecated", "deprecated")
		}
		if item.Visibility != model.Public && item.Kind != model.Impl {
			w.badge("", item.Visibility.String())
		}
		w.badge("platform", d.Platforms)
		w.originBadge(item)
		for _, source := range d.Sources {
			w.sourceLinks(source)
		}
		w.Markup("</span></div>")
		if !d.Doc.IsEmpty() {
			w.doc(&d.Detail)
			firstDoc = cmp.Or(firstDoc, d.Doc.Text)
		}
	}
	if item.Name != "" && item.Kind != model.Impl {
		w.addItemRow(item, &declarations[0], firstDoc)
	}
}

// originBadge names the module of an item that stands on another module's page.
func (w *writer) originBadge(item *catalog.Item) {
	m := item.File.Module
	if m != w.page.Module && m.Page != nil && (item.Container == nil || item.Container.HasPage()) {
		w.Element(` <a class="badge" title="Declared in another module" href="`, w.page.Link(m.Page), "")
		w.Element(`">`, m.Title, "</a>")
	}
}

func (w *writer) sourceLinks(source catalog.Source) {
	if source.File.Page != nil {
		w.Markup(` <a class="src" href="`)
		w.lineURL(source.File.Page, int(source.Line))
		w.Markup(`">source`)
		w.endSourceLink(source.Platforms)
	}
	w.repositoryLink(source.File, int(source.Line), source.Platforms)
}

func (w *writer) repositoryLink(file *catalog.File, line int, platforms string) {
	if file.Module.Repository.URL == "" {
		return
	}
	if url := file.RepositoryURL(line); url != "" {
		w.Element(` <a class="repository" href="`, url, `">repository`)
		w.endSourceLink(platforms)
	}
}

// endSourceLink says which platforms' copy of a declaration a link leads to, if there are several.
func (w *writer) endSourceLink(platforms string) {
	if platforms != "" {
		w.Element(" (", platforms, ")")
	}
	w.Markup("</a>")
}

func (w *writer) signature(item *catalog.Item, d *catalog.Detail) {
	wrapped := d.Signature.Width() > catalog.SignatureWidth
	for i, part := range d.Signature {
		if gap := part.Gap.Text(wrapped); gap != "" {
			w.Text(gap)
		}
		switch target := d.Targets[i]; {
		case part.Inferred && !part.Kind.IsPunctuation():
			w.Markup(`<em title="Inferred">`)
			if target != nil && target.Page != nil {
				w.itemLink(target, part.Text)
			} else {
				w.Text(part.Text)
			}
			w.Markup("</em>")
		case target == nil:
			w.token(part.Kind, part.Text)
		case target.Page == item.Page && target.Anchor == item.Anchor:
			w.Markup(`<a class="name" href="`)
			w.itemURL(item)
			w.Element(`">`, part.Text, "</a>")
		case target.Page != nil:
			w.itemLink(target, part.Text)
		default:
			w.Text(part.Text)
		}
	}
}

func (w *writer) doc(d *catalog.Detail) {
	setting := prose.Setting{Symbol: d.Linker(w.page), TopHeading: 4}
	w.Markup(`<div class="doc">`)
	w.HTML(w.prose.HTML(d.Doc.Text, setting))
	if len(d.Doc.Tags) > 0 {
		w.Markup(`<table class="tags">`)
		for _, tag := range d.Doc.Tags {
			w.Markup("<tr><th>")
			if tag.Kind != model.ParamTag {
				w.Text(catalog.TagTitle(tag))
			}
			for i, name := range tag.Params {
				if i > 0 {
					w.Markup(", ")
				}
				w.Element("<code>", name.Text(), "</code>")
			}
			w.Markup("</th><td>")
			w.HTML(w.prose.HTML(catalog.TagText(tag, setting.Symbol), setting))
			w.Markup("</td></tr>")
		}
		w.Markup("</table>")
	}
	w.Markup("</div>")
}

// related links a member to those that it implements, and to those that implement it.
func (w *writer) related(item *catalog.Item) {
	if item.Kind == model.Impl {
		return
	}
	if bases := item.Implements(); len(bases) > 0 {
		w.Markup(`<p class="note">Implements `)
		w.itemList(bases)
		// A member without a comment borrows that of what it implements.
		if summary := prose.Summary(bases[0].Doc().Text); summary != "" && item.Doc().IsEmpty() {
			w.Element(": ", summary, "")
		}
		w.Markup("</p>")
	}
	if implementers := item.Implementers(); len(implementers) > 0 {
		w.Markup(`<p class="note">Implemented by `)
		w.itemList(implementers)
		w.Markup("</p>")
	}
}

func (w *writer) itemList(items []*catalog.Item) {
	for i, item := range items[:min(len(items), catalog.MaxUses)] {
		if i > 0 {
			w.Markup(", ")
		}
		w.itemLink(item, item.FullName())
	}
	w.more(len(items) - catalog.MaxUses)
}

func (w *writer) more(count int) {
	if count > 0 {
		w.Markup(" and ")
		w.Number(count)
		w.Markup(" more")
	}
}

// uses writes an item's users and examples. The best example always shows.
func (w *writer) uses(item *catalog.Item) {
	w.examples = item.AppendExamples(w.examples[:0])
	examples := w.examples
	if len(examples) > 0 {
		w.example(examples[0])
		examples = examples[1:]
	}
	if item.UseCount == 0 {
		return
	}
	w.Markup("<details><summary>Used by ")
	w.Number(int(item.UseCount))
	w.Markup("</summary>")
	for _, example := range examples {
		w.example(example)
	}
	w.Markup(`<p class="users">`)
	for _, use := range item.Uses {
		if use.User != nil {
			w.itemLink(use.User, use.User.FullName())
		} else {
			w.lineLink(use.File, use.File.Line(use.Token))
		}
		w.Markup(" ")
	}
	w.Text(item.UnlistedUsers())
	w.Markup("</p></details>")
}
