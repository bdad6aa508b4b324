package catalog

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/syntax"
)

// A Detail is what is shown of one declaration.
type Detail struct {
	Signature model.Signature
	// Targets has the item that each part of the signature names, or nil.
	Targets []*Item
	Doc     model.Doc
	// Links has the meaning of each of the Doc's links.
	Links []Meaning
}

// A Meaning is what a link in a comment leads to.
type Meaning struct {
	// Item is nil for a parameter, and for a name that is not Known.
	Item  *Item
	Known bool
}

func (f *finder) describe(d *Detail, item *Item, symbol *model.Symbol) {
	f.remember(symbol, item)
	d.Signature, d.Targets = symbol.SignatureIn(d.Signature), d.Targets[:0]
	for _, part := range d.Signature {
		d.Targets = append(d.Targets, f.item(part.Symbol))
	}
	d.Doc = symbol.Doc()
	f.resolveLinks(d, symbol)
}

// detached returns a copy that keeps no program alive.
func (d *Detail) detached() *Detail {
	detached := &Detail{slices.Clone(d.Signature), slices.Clone(d.Targets), d.Doc, slices.Clone(d.Links)}
	for i := range detached.Signature {
		detached.Signature[i].Symbol = nil
	}
	return detached
}

func (f *finder) resolveLinks(d *Detail, symbol *model.Symbol) {
	d.Links = d.Links[:0]
	for _, link := range d.Doc.Links {
		var meaning Meaning
		if path := f.program.ResolveLink(symbol, link); path != nil {
			meaning = Meaning{f.item(path[len(path)-1]), true}
		}
		d.Links = append(d.Links, meaning)
	}
}

// A Declaration is one form that an item has. An item has several if platforms declare it differently.
type Declaration struct {
	Detail
	// Item is the first of those that are declared in this form.
	Item *Item
	// Platforms says where the form exists, or is empty if that is wherever its container does.
	Platforms string

	condition module.Condition
}

// A Reader gives the declarations of items. It reuses its buffers, so it serves one goroutine.
type Reader struct {
	catalog      *Catalog
	own          finder
	declarations []Declaration
	labeller     labeller
}

// NewReader returns a reader of the catalog's items.
func (c *Catalog) NewReader() *Reader {
	return &Reader{catalog: c, own: finder{view: c.own}, labeller: labeller{live: c.live}}
}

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
		if d.Platforms = item.Restriction(); len(r.declarations) > 1 {
			d.Platforms = r.labeller.words(d.condition)
		}
		if i > 0 && d.Doc.Text == r.declarations[0].Doc.Text && len(d.Doc.Tags) == len(r.declarations[0].Doc.Tags) {
			d.Doc, d.Links = model.Doc{}, d.Links[:0]
		}
	}
	return r.declarations
}

func (r *Reader) add(item *Item) {
	count := len(r.declarations)
	r.declarations = slices.Grow(r.declarations, 1)[:count+1]
	d := &r.declarations[count]
	if d.Item = item; len(item.shownAs.counterparts()) > 0 {
		d.condition = r.labeller.of(item)
	}
	if item.symbol != nil {
		r.own.describe(&d.Detail, item, item.symbol)
	} else {
		d.Signature, d.Targets = append(d.Signature[:0], item.detail.Signature...), append(d.Targets[:0], item.detail.Targets...)
		d.Doc, d.Links = item.detail.Doc, append(d.Links[:0], item.detail.Links...)
	}
	if item.Kind == model.Namespace && d.Doc.IsEmpty() && item.symbol != nil {
		d.Doc = item.shownAs.Doc()
		r.own.resolveLinks(&d.Detail, item.symbol)
	}
	r.catalog.checkLinks(&d.Detail, item)
	for i := range count {
		same := &r.declarations[i]
		if slices.EqualFunc(same.Signature, d.Signature, func(a, b model.SignaturePart) bool { return a.Text == b.Text }) &&
			(d.Doc.IsEmpty() || same.Doc.IsEmpty() || d.Doc.Text == same.Doc.Text) {
			if same.condition = same.condition.Or(d.condition); same.Doc.IsEmpty() {
				same.Doc, same.Links = d.Doc, append(same.Links[:0], d.Links...)
			}
			r.declarations = r.declarations[:count]
			return
		}
	}
}

// Doc returns the first documentation that any declaration of a documented item has.
func (i *Item) Doc() model.Doc {
	var doc model.Doc
	if i.symbol != nil {
		doc = i.symbol.Doc()
	} else {
		doc = i.detail.Doc
	}
	for _, counterpart := range i.counterparts() {
		if doc.IsEmpty() {
			doc = counterpart.Doc()
		}
	}
	for _, opening := range i.tied().openings {
		if doc.IsEmpty() {
			doc = model.DocOf(opening.File.namespaceNamedAt(opening.Token))
		}
	}
	return doc
}

// namespaceNamedAt returns the declaration of a namespace whose name is the given token, or an absent node.
func (f *File) namespaceNamedAt(name syntax.TokenID) syntax.Node {
	f.namespacesOnce.Do(func() {
		f.namespaces = map[syntax.TokenID]syntax.NodeID{}
		for node := range f.Tree.Nodes(syntax.KindNamespaceDecl) {
			f.namespaces[node.Name().Last()] = node.ID
		}
	})
	return f.Tree.Node(f.namespaces[name])
}

func (c *Catalog) checkLinks(d *Detail, item *Item) {
	for i, link := range d.Doc.Links {
		if d.Links[i].Known {
			continue
		}
		if elsewhere := c.platformOnly()[link.Names[len(link.Names)-1].Text()]; elsewhere != nil && !link.Tentative {
			d.Links[i] = Meaning{elsewhere, true}
		} else if !link.Tentative && item.File.Module.Origin != module.Embedded {
			c.ctx.Report(diag.New(UnresolvedLink, link.Span(), "`%s` in this comment names no symbol", link.Span().Text()))
		}
	}
}

func (c *Catalog) indexPlatformOnly() map[string]*Item {
	named := map[string]*Item{}
	for _, item := range slices.Backward(c.items) {
		if item.live&ownConfiguration == 0 {
			named[item.Name] = item
		}
	}
	return named
}

// Linker returns what tells, for the text between a link's brackets, whether it names a symbol,
// and the URL from a page to that symbol's entry, if it has one.
func (d *Detail) Linker(from *Page) func(label string) (url string, ok bool) {
	if len(d.Links) == 0 {
		return nil
	}
	meanings := make(map[string]Meaning, len(d.Links))
	for i, link := range d.Doc.Links {
		meanings[link.Label] = d.Links[i]
	}
	return func(label string) (string, bool) {
		meaning := meanings[label]
		if meaning.Item == nil || meaning.Item.Page == nil {
			return "", meaning.Known
		}
		return string(from.AppendLink(nil, meaning.Item)), true
	}
}

// TagText returns a tag's Markdown. A word after @see that turned out to be prose loses its brackets.
func TagText(tag model.Tag, linker func(label string) (url string, ok bool)) string {
	if tag.Kind != model.SeeTag || linker == nil {
		return tag.Text
	}
	var text strings.Builder
	for rest := tag.Text; ; {
		label, after, closed := strings.Cut(rest, "]")
		label, opened := strings.CutPrefix(label, "[")
		if !opened || !closed || strings.HasPrefix(after, "(") {
			return text.String() + rest
		}
		if _, known := linker(label); known {
			label = "[" + label + "]"
		}
		if rest, closed = strings.CutPrefix(after, ", "); closed {
			label += ", "
		}
		text.WriteString(label)
	}
}

// TagTitle returns what a tag that is not about a parameter is headed with.
func TagTitle(tag model.Tag) string {
	switch tag.Kind {
	case model.ReturnTag:
		return "Returns"
	case model.SeeTag:
		return "See also"
	}
	first, size := utf8.DecodeRuneInString(tag.Name)
	return string(unicode.ToUpper(first)) + tag.Name[size:]
}

// IsDeprecated reports whether an annotation or the comment says so.
func (d *Declaration) IsDeprecated() bool {
	return d.Item.Is(model.Deprecated) || slices.ContainsFunc(d.Doc.Tags, func(tag model.Tag) bool { return tag.Kind == model.DeprecatedTag })
}

// SignatureWidth is the width past which a signature wraps, a parameter a line.
const SignatureWidth = 80

// SplitMembers returns the members that need no more than a name, and those that need an entry.
// The former are a case's payload and a component's props, unless they have comments.
func (i *Item) SplitMembers() (bare, full []*Item) {
	if i.Kind != model.Case && i.Kind != model.Component {
		return nil, i.Members
	}
	for _, member := range i.Members {
		if member.Doc().IsEmpty() && !member.HasPage() && len(member.Members) == 0 {
			bare = append(bare, member)
		} else {
			full = append(full, member)
		}
	}
	return bare, full
}
