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
	w.All(`<article id="`, item.Anchor, `">`)
	w.declarations(item)
	w.related(item)
	bare, full := item.SplitMembers()
	w.bareMembers(item, bare)
	w.uses(item)
	if len(full) > 0 {
		w.Add(`<div class="entries">`)
		for _, member := range full {
			w.entry(member)
		}
		w.Add("</div>")
	}
	w.Add("</article>\n")
	w.Spill()
}

// bareMembers gives anchors to a payload, which its case's signature shows, and lists a component's props.
func (w *writer) bareMembers(item *catalog.Item, members []*catalog.Item) {
	if len(members) == 0 {
		return
	}
	if item.Kind == model.Case {
		for _, member := range members {
			w.All(`<span id="`, member.Anchor, `"></span>`)
		}
		return
	}
	w.Add(`<p class="note props">Props`)
	for _, member := range members {
		w.All(` <a id="`, member.Anchor, `" href="`)
		w.Buffer = w.page.AppendLineLink(w.Buffer, member.File.Page, int(member.Line))
		w.element(`">`, member.Name, "</a>")
		w.addSearchRow(member.Qualified, "prop", member.Anchor, "", member.UseCount)
	}
	w.Add("</p>")
}

// declarations writes each form of an item with its comment.
func (w *writer) declarations(item *catalog.Item) {
	summary := ""
	declarations := w.reader.Declarations(item)
	for i := range declarations {
		d := &declarations[i]
		w.Add(`<div class="head"><pre>`)
		w.signature(item, &d.Detail)
		w.Add("</pre><span>")
		if d.IsDeprecated() {
			w.badge("deprecated", "deprecated")
		}
		if item.Visibility != model.Public && item.Kind != model.Impl {
			w.badge("", item.Visibility.String())
		}
		w.badge("platform", d.Platforms)
		w.originBadge(item)
		w.sourceLinks(d.Item)
		w.Add("</span></div>")
		if !d.Doc.IsEmpty() {
			w.doc(&d.Detail)
			summary = cmp.Or(summary, d.Doc.Text)
		}
	}
	if item.Name != "" && item.Kind != model.Impl {
		w.addSearchRow(item.Qualified, item.Kind.String(), item.Anchor, summary, item.UseCount)
	}
}

// originBadge names the module of an item that stands on another module's page.
func (w *writer) originBadge(item *catalog.Item) {
	m := item.File.Module
	if m != w.page.Module && m.Page != nil && (item.Container == nil || item.Container.HasPage()) {
		w.All(` <a class="badge" title="Declared in another module" href="`, w.page.Link(m.Page))
		w.element(`">`, m.Title, "</a>")
	}
}

func (w *writer) sourceLinks(item *catalog.Item) {
	if item.File.Page != nil {
		w.Buffer = w.page.AppendLineLink(append(w.Buffer, ` <a class="src" href="`...), item.File.Page, int(item.Line))
		w.Add(`">source</a>`)
	}
	w.repositoryLink(item.File, int(item.Line))
}

func (w *writer) repositoryLink(file *catalog.File, line int) {
	if file.Module.Repository.URL != "" {
		if url := file.RepositoryURL(line); url != "" {
			w.element(` <a class="repository" href="`, url, `">repository</a>`)
		}
	}
}

func (w *writer) signature(item *catalog.Item, d *catalog.Detail) {
	wrapped := d.Signature.Width() > catalog.SignatureWidth
	for i, part := range d.Signature {
		w.Add(part.Gap.Text(wrapped))
		switch target := d.Targets[i]; {
		case part.Inferred && !part.Kind.IsPunctuation():
			w.Add(`<em title="Inferred">`)
			if target != nil && target.Page != nil {
				w.itemLink(target, part.Text)
			} else {
				w.text(part.Text)
			}
			w.Add("</em>")
		case target == nil:
			w.token(part.Kind, part.Text)
		case target.Page == item.Page && target.Anchor == item.Anchor:
			w.Buffer = w.page.AppendLink(append(w.Buffer, `<a class="name" href="`...), item)
			w.element(`">`, part.Text, "</a>")
		case target.Page != nil:
			w.itemLink(target, part.Text)
		default:
			w.text(part.Text)
		}
	}
}

func (w *writer) doc(d *catalog.Detail) {
	setting := prose.Setting{Symbol: d.Linker(w.page), TopHeading: 4}
	w.Add(`<div class="doc">`)
	w.Buffer = w.prose.AppendHTML(w.Buffer, d.Doc.Text, setting)
	if len(d.Doc.Tags) > 0 {
		w.Add(`<table class="tags">`)
		for _, tag := range d.Doc.Tags {
			w.Add("<tr><th>")
			if tag.Kind != model.ParamTag {
				w.text(catalog.TagTitle(tag))
			}
			for i, name := range tag.Params {
				if i > 0 {
					w.Add(", ")
				}
				w.element("<code>", name.Text(), "</code>")
			}
			w.Buffer = w.prose.AppendHTML(append(w.Buffer, "</th><td>"...), catalog.TagText(tag, setting.Symbol), setting)
			w.Add("</td></tr>")
		}
		w.Add("</table>")
	}
	w.Add("</div>")
}

// related links a member to those that it implements, and to those that implement it.
func (w *writer) related(item *catalog.Item) {
	if item.Kind != model.Impl {
		if bases := item.Implements(); len(bases) > 0 {
			w.itemList(`<p class="note">Implements `, bases)
			if summary := prose.Summary(bases[0].Doc().Text); summary != "" && item.Doc().IsEmpty() {
				w.element(": ", summary, "")
			}
			w.Add("</p>")
		}
		if implementers := item.Implementers(); len(implementers) > 0 {
			w.itemList(`<p class="note">Implemented by `, implementers)
			w.Add("</p>")
		}
	}
}

func (w *writer) itemList(opening string, items []*catalog.Item) {
	w.Add(opening)
	for i, item := range items[:min(len(items), catalog.MaxUses)] {
		if i > 0 {
			w.Add(", ")
		}
		w.itemLink(item, item.Qualified)
	}
	w.more(len(items) - catalog.MaxUses)
}

func (w *writer) more(count int) {
	if count > 0 {
		w.Add(" and ")
		w.Number(count)
		w.Add(" more")
	}
}

// uses writes an item's users and examples. The best example always shows.
func (w *writer) uses(item *catalog.Item) {
	if len(item.Uses) == 0 {
		return
	}
	w.examples = item.AppendExamples(w.examples[:0])
	examples := w.examples
	if len(examples) > 0 {
		w.example(examples[0])
		examples = examples[1:]
	}
	w.Add("<details><summary>Used by ")
	w.Number(int(item.UseCount))
	w.Add("</summary>")
	for _, example := range examples {
		w.example(example)
	}
	w.Add(`<p class="users">`)
	for _, use := range item.Uses {
		if use.User != nil {
			w.itemLink(use.User, use.User.Qualified)
		} else {
			w.lineLink(use.File, use.File.Line(use.Token))
		}
		w.Add(" ")
	}
	w.more(int(item.UseCount) - len(item.Uses))
	w.Add("</p></details>")
}
