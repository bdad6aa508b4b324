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
		w.sourceLinks(d.Item)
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

func (w *writer) sourceLinks(item *catalog.Item) {
	if item.File.Page != nil {
		w.Markup(` <a class="src" href="`)
		w.lineURL(item.File.Page, int(item.Line))
		w.Markup(`">source</a>`)
	}
	w.repositoryLink(item.File, int(item.Line))
}

func (w *writer) repositoryLink(file *catalog.File, line int) {
	if file.Module.Repository.URL != "" {
		if url := file.RepositoryURL(line); url != "" {
			w.Element(` <a class="repository" href="`, url, `">repository</a>`)
		}
	}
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
		w.itemLink(item, item.Qualified)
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
	if item.UseCount == 0 {
		return
	}
	w.examples = item.AppendExamples(w.examples[:0])
	examples := w.examples
	if len(examples) > 0 {
		w.example(examples[0])
		examples = examples[1:]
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
			w.itemLink(use.User, use.User.Qualified)
		} else {
			w.lineLink(use.File, use.File.Line(use.Token))
		}
		w.Markup(" ")
	}
	w.Text(item.UnlistedUsers())
	w.Markup("</p></details>")
}
