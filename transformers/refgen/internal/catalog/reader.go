package catalog

import (
	"slices"

	"ex/compiler/model"
	"ex/compiler/module"
)

// A Declaration is one form that an item has. An item has several if platforms declare it differently.
type Declaration struct {
	Detail
	// Item is the first of those that are declared in this form.
	Item *Item
	// Platforms says where the form exists, or is empty if that is wherever its container does.
	Platforms string
	// Sources are the places at which the form is written. There are several if platforms have a copy each.
	Sources []Source

	condition module.Condition
}

// A Source is one place at which a declaration is written.
type Source struct {
	*Item
	// Platforms says where the copy is compiled, or is empty if it is the only one.
	Platforms string
}

// A Reader gives the declarations of items. It reuses its buffers, so it serves one goroutine.
type Reader struct {
	catalog      *Catalog
	declarations []Declaration
	form         Detail
}

// NewReader returns a reader of the catalog's items.
func (c *Catalog) NewReader() *Reader { return &Reader{catalog: c} }

// Declarations returns the forms of a documented item, which are valid until the next call.
// It reports each link in their comments that leads nowhere.
func (r *Reader) Declarations(item *Item) []Declaration {
	r.declarations = r.declarations[:0]
	r.add(item)
	for _, counterpart := range item.counterparts() {
		r.add(counterpart)
	}
	for i := range r.declarations {
		d := &r.declarations[i]
		d.Platforms = item.Restriction()
		if len(r.declarations) > 1 {
			d.Platforms = r.catalog.labeller.words(d.condition)
		}
		if len(d.Sources) > 1 {
			for j, source := range d.Sources {
				d.Sources[j].Platforms = r.catalog.labeller.words(source.condition)
			}
		}
		if i > 0 && d.Doc.Text == r.declarations[0].Doc.Text && len(d.Doc.Tags) == len(r.declarations[0].Doc.Tags) {
			d.Doc, d.Links = model.Doc{}, d.Links[:0]
		}
	}
	return r.declarations
}

// Form returns the first form of a documented item, which is valid until the next call.
func (r *Reader) Form(item *Item) *Detail {
	r.catalog.describe(&r.form, item)
	return &r.form
}

func (r *Reader) add(item *Item) {
	count := len(r.declarations)
	r.declarations = slices.Grow(r.declarations, 1)[:count+1]
	d := &r.declarations[count]
	d.Item = item
	d.Sources = append(d.Sources[:0], Source{Item: item})
	if len(item.shownAs.counterparts()) > 0 {
		d.condition = item.condition
	}
	r.catalog.describe(&d.Detail, item)
	if item.Kind == model.Namespace && d.Doc.IsEmpty() {
		doc, links := item.shownAs.documentation()
		d.Doc, d.Links = doc, append(d.Links[:0], links...)
	}
	r.catalog.checkLinks(&d.Detail, item)
	for i := range count {
		same := &r.declarations[i]
		if slices.EqualFunc(same.Signature, d.Signature, func(a, b model.SignaturePart) bool { return a.Text == b.Text }) &&
			(d.Doc.IsEmpty() || same.Doc.IsEmpty() || d.Doc.Text == same.Doc.Text) {
			same.condition = same.condition.Or(d.condition)
			same.Sources = append(same.Sources, Source{Item: item})
			if same.Doc.IsEmpty() {
				same.Doc, same.Links = d.Doc, append(same.Links[:0], d.Links...)
			}
			r.declarations = r.declarations[:count]
			return
		}
	}
}
