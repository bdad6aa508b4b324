// Package htmlsite writes a catalog as a static site. Pages go through a [markup.Writer], which escapes
// every string that is not a constant. Templates would take longer than analyzing the program.
package htmlsite

import (
	"io"
	"slices"
	"sync/atomic"

	"ex/compiler"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/outdir"
)

// Options say what a site has besides its pages.
type Options struct {
	Search bool
	// BaseURL, if set, is where the site is published. It ends with a slash.
	BaseURL string
}

// A Site is a catalog as HTML.
type Site struct {
	*catalog.Catalog
	options Options
	// searchRows has each page's part of the search index, which is gathered while the page is written.
	searchRows [][]byte
}

// New returns the site of a catalog.
func New(c *catalog.Catalog, options Options) *Site {
	return &Site{Catalog: c, options: options, searchRows: make([][]byte, len(c.Pages))}
}

// Paths returns the path of every file.
func (s *Site) Paths() []string {
	paths := s.PagePaths()
	for _, file := range s.supportFiles() {
		paths = append(paths, file.name)
	}
	return paths
}

// Write writes every file.
//
// The search index needs every page but the source views. So those come last, and whichever goroutine
// finishes the other pages writes the support files while the rest go on with the source views.
func (s *Site) Write(ctx *compiler.TransformerContext, folder *outdir.Folder) error {
	searched, sources := s.pageOrder()
	pages := slices.Concat(searched, sources)
	var done, doneSearched atomic.Int64
	return outdir.Each(ctx.Context(), len(pages), s.newWriter, func(w *writer, turn int) error {
		index := pages[turn]
		page := s.Pages[index]
		err := folder.Write(page.Path(), func(out io.Writer) error { return w.writePage(out, page) })
		ctx.Progress("writing", int(done.Add(1)), len(pages))
		if err != nil || page.Kind == catalog.SourcePage {
			return err
		}
		s.searchRows[index] = slices.Clone(w.searchRows)
		if int(doneSearched.Add(1)) == len(searched) {
			return s.writeSupportFiles(folder)
		}
		return nil
	})
}

// pageOrder returns the indices of the pages that search covers, and those of the source views.
func (s *Site) pageOrder() (searched, sources []int) {
	order := outdir.Interleave(len(s.Pages))
	for turn := range s.Pages {
		index := order(turn)
		if s.Pages[index].Kind == catalog.SourcePage {
			sources = append(sources, index)
		} else {
			searched = append(searched, index)
		}
	}
	return searched, sources
}
