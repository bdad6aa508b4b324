package htmlsite

import (
	"slices"

	"ex/compiler/model"
	"ex/transformers/refgen/internal/catalog"
)

const (
	// indexAbove is how many items a page can have and still be taken in without an index.
	indexAbove = 8
	// indexNames is how many items of one chapter the index names.
	indexNames = 8
	// indexRows is for how many chapters, the largest, the index names items. It only links to the others.
	indexRows = 4
)

// A chapter is a heading with what stands under it. A page lists its chapters before it writes any,
// so that it can open with their index. An empty chapter is left out.
type chapter struct {
	anchor, title string
	// count is how many things it lists.
	count int
	// items are what the index chooses names from. It can be empty.
	items []*catalog.Item
	// write writes what follows the heading.
	write func()
}

// chapterOf returns a chapter that lists items. The index names none that are impls, which have no names of their own,
// or namespaces, which only hold the things that a reader looks for.
func chapterOf(anchor, title string, items []*catalog.Item, write func()) chapter {
	c := chapter{anchor: anchor, title: title, count: len(items), write: write}
	if len(items) > 0 && items[0].Kind != model.Impl && items[0].Kind != model.Namespace {
		c.items = items
	}
	return c
}

func (w *writer) chapters(chapters []chapter) {
	for _, c := range chapters {
		if c.count > 0 {
			w.heading(c.anchor, c.title, c.count)
			c.write()
		}
	}
}

// index links to each chapter, and to the most used items of the main ones.
func (w *writer) index(chapters []chapter) {
	total := 0
	for _, c := range chapters {
		total += len(c.items)
	}
	if total <= indexAbove {
		return
	}
	w.Markup(`<nav class="index" aria-label="Index">`)
	var rest []chapter
	for _, c := range chapters {
		if len(c.items) > 0 && countLarger(chapters, c) < indexRows {
			w.indexRow(c)
		} else if c.count > 0 {
			rest = append(rest, c)
		}
	}
	if len(rest) > 0 {
		w.Markup("<p>")
		for _, c := range rest {
			w.chapterLink(c)
		}
		w.Markup("</p>")
	}
	w.Markup("</nav>\n")
}

// countLarger returns how many chapters have more items to name than c.
func countLarger(chapters []chapter, c chapter) int {
	count := 0
	for _, other := range chapters {
		if len(other.items) > len(c.items) {
			count++
		}
	}
	return count
}

func (w *writer) indexRow(c chapter) {
	w.Markup("<div>")
	w.chapterLink(c)
	w.Markup("<div>")
	named := w.mainItems(c.items)
	for _, item := range named {
		w.labelledLink(item)
	}
	if len(named) < c.count {
		w.Element(`<a class="more" href="#`, c.anchor, `">all `)
		w.Number(c.count)
		w.Markup("</a>")
	}
	w.Markup("</div></div>\n")
}

func (w *writer) chapterLink(c chapter) {
	w.Element(`<a href="#`, c.anchor, `">`)
	w.Element("", c.title, " <small>")
	w.Number(c.count)
	w.Markup("</small></a>\n")
}

// mainItems returns the few items that a reader is most likely to want, the likeliest first, and each name once.
func (w *writer) mainItems(items []*catalog.Item) []*catalog.Item {
	best := make([]*catalog.Item, 0, indexNames+1)
	for _, item := range items {
		at := len(best)
		for at > 0 && w.mattersMore(item, best[at-1]) {
			at--
		}
		if at < indexNames && !slices.ContainsFunc(best, func(other *catalog.Item) bool { return other.Name == item.Name }) {
			best = slices.Insert(best, at, item)
			best = best[:min(len(best), indexNames)]
		}
	}
	return best
}

// mattersMore puts what every platform has first, and then what more declarations use.
func (w *writer) mattersMore(a, b *catalog.Item) bool {
	if portable := w.restriction(a) == ""; portable != (w.restriction(b) == "") {
		return portable
	}
	return a.UseCount > b.UseCount
}
