package catalog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ex/compiler/model"
	"ex/compiler/parallel"
)

// A section with more entries than maxEntries is spread over pages of entriesPerPart.
const (
	maxEntries     = 1500
	entriesPerPart = 500
)

// A PageKind says what a page is about.
type PageKind uint8

// The kinds of page.
const (
	HomePage PageKind = iota
	ModulePage
	ItemPage // a namespace or a type
	PartPage // some of the entries of a long page
	SourcePage
)

// A Page is one file of the reference. The home page lies at the top, and any other in its module's folder.
type Page struct {
	Kind  PageKind
	Title string
	// Module is nil for the home page.
	Module *Module
	// Item is what an ItemPage is about, and File what a SourcePage shows.
	Item *Item
	File *File
	// Parent is the page above it, and nil for the home page.
	Parent   *Page
	Sections []Section
	// Topics, if there are any, are the pages that all its entries are spread over, by their source files.
	Topics []*Page

	// link leads to the page from a module's folder; its name starts at nameStart.
	link      string
	nameStart int
}

// Path returns the page's path from the top of the site. It needs no escaping in a URL or in markup.
func (p *Page) Path() string { return p.link[len("../"):] }

// Link returns the relative URL that leads from p to another page.
func (p *Page) Link(to *Page) string {
	switch p.Module {
	case to.Module:
		return to.link[to.nameStart:]
	case nil:
		return to.Path()
	}
	return to.link
}

// Root returns the relative URL of the top of the site.
func (p *Page) Root() string {
	if p.Module == nil {
		return ""
	}
	return "../"
}

// LinkBeforeAnchor is like [Page.Link] for a URL that has an anchor, which needs nothing before it on the same page.
func (p *Page) LinkBeforeAnchor(to *Page) string {
	if to == p {
		return ""
	}
	return p.Link(to)
}

// AppendLink appends the URL that leads from p to a documented item.
func (p *Page) AppendLink(url []byte, to *Item) []byte {
	if to.Anchor == "" {
		return append(url, p.Link(to.Page)...)
	}
	url = append(url, p.LinkBeforeAnchor(to.Page)...)
	return append(append(url, '#'), to.Anchor...)
}

// ShortTitle returns the title without what the pages above already say.
func (p *Page) ShortTitle() string {
	if p.Item != nil {
		return p.Item.Name
	}
	return p.Title
}

// Trail returns the pages from the home page down to the one above p.
func (p *Page) Trail() []*Page {
	var trail []*Page
	for above := p.Parent; above != nil; above = above.Parent {
		trail = append(trail, above)
	}
	slices.Reverse(trail)
	return trail
}

// PagePaths returns the path of each page.
func (c *Catalog) PagePaths() []string {
	paths := make([]string, len(c.Pages))
	for i, page := range c.Pages {
		paths[i] = page.Path()
	}
	return paths
}

// paginate makes the pages, and gives each documented item its place.
func (c *Catalog) paginate() {
	home := &Page{Kind: HomePage, Title: c.Name, link: "../index" + c.options.Extension, nameStart: len("../")}
	folders := namer{}
	for _, m := range c.Modules {
		folder := "../" + folders.folder(m.ID) + "/"
		m.Page = &Page{Kind: ModulePage, Title: m.Title, Module: m, Parent: home, link: folder + "index" + c.options.Extension, nameStart: len(folder)}
	}
	subjects := c.assignModules()
	pages := make([][]*Page, len(c.Modules))
	parallel.Each(len(c.Modules), func(i int) {
		pages[i] = c.modulePages(c.Modules[i], subjects[c.Modules[i]])
		c.labelPlatforms(c.Modules[i])
	})
	c.Pages = append([]*Page{home}, slices.Concat(pages...)...)
	for _, page := range c.Pages {
		if page.Kind == ItemPage {
			page.Parent = page.Module.Page
			if outer := page.Item.Container; outer != nil && outer.HasPage() {
				page.Parent = outer.Page
			}
		}
	}
	for _, item := range c.items {
		item.Page, item.Anchor, item.Qualified = item.shownAs.Page, item.shownAs.Anchor, item.shownAs.Qualified
	}
	c.definitions = make([]Definition, len(c.numbered))
	for _, item := range c.numbered[1:] {
		c.definitions[item.index] = Definition{Page: item.File.Page, Line: item.Line, Kind: item.Kind}
		if item.shownAs.Page != nil {
			c.definitions[item.index].entry = item.shownAs.index
		}
	}
}

// assignModules lists each module's items, and returns those that get a page in its folder.
// A namespace that a dependency opens goes to the first module that adds to it, if dependencies are left out.
func (c *Catalog) assignModules() map[*Module][]*Item {
	subjects := map[*Module][]*Item{}
	adopted := map[*Item]bool{}
	shares := map[shareOf]int{}
	for _, item := range c.items {
		m := item.File.Module
		if item.shownAs != item || !m.documented {
			continue
		}
		item.qualify(c.Language.Separator())
		m.Items = append(m.Items, item)
		if item.HasPage() {
			subjects[m] = append(subjects[m], item)
		}
		for outer := item.Container; outer != nil && !outer.File.Module.documented && !adopted[outer]; outer = outer.Container {
			outer.qualify(c.Language.Separator())
			adopted[outer], subjects[m] = true, append(subjects[m], outer)
		}
		// What a module adds to a namespace, or to another module's type, would not show on its own page.
		if outer := item.Container; outer != nil && outer.HasPage() && item.Kind != model.Namespace && (outer.Kind == model.Namespace || outer.File.Module != m) {
			at := shareOf{m, outer}
			if shares[at] == 0 {
				m.Shares = append(m.Shares, Share{Owner: outer})
				shares[at] = len(m.Shares)
			}
			share := &m.Shares[shares[at]-1]
			share.Items = append(share.Items, item)
		}
	}
	for _, item := range c.items {
		if item.Kind == model.Namespace {
			item.Members = slices.DeleteFunc(item.Members, func(member *Item) bool { return !member.File.Module.documented && !adopted[member] })
		}
	}
	return subjects
}

func byQualifiedName(a, b *Item) int { return compareNames(a.Qualified, b.Qualified) }

func (c *Catalog) modulePages(m *Module, subjects []*Item) []*Page {
	b := pageMaker{module: m, extension: c.options.Extension, names: namer{"index": 1}, anchors: namer{}, pages: []*Page{m.Page}}
	b.fill(m.Page, m.topLevel, false)
	slices.SortStableFunc(subjects, byQualifiedName)
	for _, item := range subjects {
		item.Page = b.add(&Page{Kind: ItemPage, Title: item.Qualified, Item: item}, item.KindName()+"."+item.Qualified)
		b.fill(item.Page, item.Members, item.Kind != model.Namespace)
	}
	slices.SortStableFunc(m.Shares, func(a, b Share) int {
		return cmp.Or(cmp.Compare(min(a.Owner.Kind, model.Struct), min(b.Owner.Kind, model.Struct)), byQualifiedName(a.Owner, b.Owner))
	})
	for _, share := range nameShares(m.Shares) {
		slices.SortStableFunc(share.Items, byQualifiedName)
	}
	for _, file := range m.Files {
		if c.options.SourcePages {
			file.Page = b.add(&Page{Kind: SourcePage, Title: file.Name, File: file, Parent: m.Page}, "source."+file.Name)
		}
	}
	return b.pages
}

// A pageMaker makes the pages of one module's folder.
type pageMaker struct {
	module    *Module
	extension string
	// names are those of the pages, and anchors those of one page.
	names, anchors namer
	pages          []*Page
}

func (b *pageMaker) add(page *Page, name string) *Page {
	folder := b.module.Page.link[:b.module.Page.nameStart]
	page.Module, page.link, page.nameStart = b.module, folder+b.names.unique(name)+b.extension, len(folder)
	b.pages = append(b.pages, page)
	return page
}

// nameOf returns the name of a page's file without its extension.
func (b *pageMaker) nameOf(page *Page) string {
	return strings.TrimSuffix(page.link[page.nameStart:], b.extension)
}

func (b *pageMaker) fill(page *Page, items []*Item, ofType bool) {
	page.Sections = sections(items, ofType)
	if !ofType && page.Kind != PartPage && b.spreadByTopic(page) {
		return
	}
	if len(b.anchors) > entriesPerPart {
		b.anchors = namer{} // clearing takes as long as the largest page so far
	}
	clear(b.anchors)
	for i := range page.Sections {
		section := &page.Sections[i]
		if len(section.Items) <= maxEntries || section.Items[0].HasPage() {
			place(page, b.anchors, section.Items, "")
			continue
		}
		stem := b.nameOf(page) + "." + strings.TrimPrefix(section.Anchor, "section-") + "."
		for items := range slices.Chunk(section.Items, entriesPerPart) {
			part := &Page{
				Kind: PartPage, Title: items[0].Label() + " – " + items[len(items)-1].Label(), Parent: page,
				Sections: []Section{{Title: section.Title, Anchor: section.Anchor, Items: items}},
			}
			section.Parts = append(section.Parts, b.add(part, stem+strconv.Itoa(len(section.Parts)+1)))
			place(part, make(namer, len(items)), items, "")
		}
	}
}

// place gives anchors to the entries of a page, and to the members within them.
func place(page *Page, anchors namer, items []*Item, prefix string) {
	for _, item := range items {
		if item.HasPage() {
			continue
		}
		name, inner := item.Label(), prefix
		if item.Kind == model.Impl {
			name = "impl " + name
		} else if item.Is(model.Extension) && (page.Item == nil || page.Item.Kind == model.Namespace) && item.receiver != nil {
			name = item.receiver.Name + "." + name
		}
		item.Page, item.Anchor = page, anchors.unique(prefix+name)
		// The methods of a type's impls are named like its own.
		if len(item.Members) > 0 && item.Name != "" && item.Subject() == item {
			inner = item.Anchor + "."
		}
		place(page, anchors, item.Members, inner)
	}
}

// shareOf names what one module adds to one owner.
type shareOf struct {
	module *Module
	owner  *Item
}
