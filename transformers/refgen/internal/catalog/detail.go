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
	"ex/compiler/view"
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

// detailOf returns what only a program can say of a declaration, or nil. The result does not keep the program alive.
func (s *scratch) detailOf(symbol *model.Symbol) *Detail {
	// A namespace can be documented without its file, which then has no references.
	asWritten := symbol.IsAsWritten() && symbol.Kind != model.Namespace
	if asWritten && !model.DocMayHaveLink(symbol.Node()) {
		return nil
	}
	doc := symbol.Doc()
	if asWritten && len(doc.Links) == 0 {
		return nil
	}
	s.signature = symbol.SignatureIn(s.signature)
	d := &Detail{slices.Clone(s.signature), make([]*Item, len(s.signature)), doc, s.resolveLinks(doc, symbol)}
	for i, part := range s.signature {
		d.Targets[i], d.Signature[i].Symbol = s.item(part.Symbol), nil
	}
	return d
}

func (f *finder) resolveLinks(doc model.Doc, symbol *model.Symbol) []Meaning {
	meanings := make([]Meaning, len(doc.Links))
	for i, link := range doc.Links {
		if path := f.program.ResolveLink(symbol, link); path != nil {
			meanings[i] = Meaning{f.item(path[len(path)-1]), true}
		}
	}
	return meanings
}

func (f *File) addNamespaceDocs(sample view.Sample, finder *finder) {
	sample.Node.Walk(func(node syntax.Node) bool {
		if node.Kind() != syntax.KindNamespaceDecl {
			return node.Kind().HoldsDeclarations()
		}
		if symbol := sample.File.SymbolOf(node); symbol != nil {
			if doc := model.DocOf(f.language, node); !doc.IsEmpty() {
				if f.namespaceDocs == nil {
					f.namespaceDocs = map[syntax.TokenID]*Detail{}
				}
				f.namespaceDocs[node.Name().Last()] = &Detail{Doc: doc, Links: finder.resolveLinks(doc, symbol)}
			}
		}
		return true
	})
}

// describe fills in the detail of a documented item, and reuses its buffers.
func (c *Catalog) describe(d *Detail, item *Item) {
	if stored := item.detail; stored != nil {
		d.Signature, d.Targets = append(d.Signature[:0], stored.Signature...), append(d.Targets[:0], stored.Targets...)
		d.Doc, d.Links = stored.Doc, append(d.Links[:0], stored.Links...)
		return
	}
	node := item.File.Tree.Node(item.decl)
	d.Signature, d.Targets, d.Doc, d.Links = model.SignatureOf(d.Signature, node), d.Targets[:0], model.DocOf(item.File.language, node), d.Links[:0]
	refs := item.File.RefsFrom(item.first)
	for _, part := range d.Signature {
		refs = SkipTo(refs, part.Token)
		var target *Item
		if len(refs) > 0 && refs[0].Token() == part.Token && part.Kind != syntax.Ellipsis {
			target = c.Target(refs[0])
		}
		d.Targets = append(d.Targets, target)
	}
}

// Doc returns the first documentation that any declaration of a documented item has.
func (i *Item) Doc() model.Doc {
	doc, _ := i.documentation()
	return doc
}

func (i *Item) documentation() (doc model.Doc, links []Meaning) {
	if i.detail != nil {
		doc, links = i.detail.Doc, i.detail.Links
	} else {
		doc = model.DocOf(i.File.language, i.File.Tree.Node(i.decl))
	}
	for _, counterpart := range i.counterparts() {
		if doc.IsEmpty() {
			doc, links = counterpart.documentation()
		}
	}
	for _, opening := range i.tied().openings {
		if found := opening.File.namespaceDocs[opening.Token]; found != nil && doc.IsEmpty() {
			doc, links = found.Doc, found.Links
		}
	}
	return doc, links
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
	config := c.ctx.Analyze().Config
	for _, item := range slices.Backward(c.items) {
		if !item.condition.Holds(config) {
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
		rest, closed = strings.CutPrefix(after, ", ")
		if closed {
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
