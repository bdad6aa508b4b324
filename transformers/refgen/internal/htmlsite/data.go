package htmlsite

import (
	"bytes"
	"slices"
	"strconv"

	"ex/transformers/internal/jsontext"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/outdir"
	"ex/transformers/refgen/internal/prose"
)

// maxNavigation is how many pages of one sort the sidebar lists for a module.
const maxNavigation = 400

// maxSitemap is how many URLs the protocol allows in one file.
const maxSitemap = 50_000

// appendString appends a string for a script. It has no `<`, so it is text even if a page takes it in.
func appendString[Text string | []byte](to []byte, text Text) []byte {
	start := len(to)
	to = jsontext.Append(to, text)
	if bytes.IndexByte(to[start:], '<') < 0 {
		return to
	}
	return append(to[:start], bytes.ReplaceAll(to[start:], []byte("<"), []byte(`\u003c`))...)
}

// searchRows collects the rows of one page after another, in pieces that are never copied.
type searchRows struct {
	pieces  [][]byte
	current []byte
	summary []byte
}

const (
	searchPieceSize = 16 << 10
	usualSearchRow  = 400
)

// take returns the rows that were added since the last call.
func (r *searchRows) take() (pieces [][]byte) {
	r.endPiece()
	pieces, r.pieces = r.pieces, nil
	return pieces
}

func (r *searchRows) endPiece() {
	if len(r.current) > 0 {
		r.pieces, r.current = append(r.pieces, r.current), r.current[len(r.current):]
	}
}

func (w *writer) addSearchRow(name, kind, anchor, doc string, uses int32) {
	if !w.site.options.Search {
		return
	}
	rows := &w.searchRows
	if cap(rows.current)-len(rows.current) < usualSearchRow {
		rows.endPiece()
		rows.current = make([]byte, 0, searchPieceSize)
	}
	row := appendString(append(rows.current, ",["...), name)
	row = append(append(append(append(row, `,"`...), kind...), `","`...), anchor...)
	row = append(row, `",`...)
	if doc == "" {
		row = append(row, `""`...)
	} else {
		rows.summary = prose.SummaryIn(rows.summary, doc)
		row = appendString(row, rows.summary)
	}
	rows.current = append(strconv.AppendInt(append(row, ','), int64(uses), 10), ']')
}

// searchIndex writes a script, since a page from file:// cannot fetch data.
// Each line is [path, module, [name, kind, anchor, summary, uses]...].
func (w *writer) searchIndex() {
	w.All("/* ", outdir.Mark, " */\nrefgen.setSearchIndex([")
	separator := "\n"
	for i, rows := range w.site.searchRows {
		if page := w.site.Pages[i]; len(rows) > 0 {
			w.All(separator, `["`, page.Path(), `",`)
			w.Buffer = appendString(w.Buffer, page.Module.Title)
			for _, piece := range rows {
				w.Buffer = append(w.Buffer, piece...)
				w.Spill()
			}
			w.Add("]")
			separator = ",\n"
		}
	}
	w.Add("\n]);\n")
}

// navigation writes the sidebar's data. Each line is [path, module, own, [name, title]...], with a pair
// for each of the module's pages, whose name starts with its kind.
func (w *writer) navigation() {
	w.All("/* ", outdir.Mark, " */\nrefgen.setNavigation([")
	var counts [catalog.SourcePage + 1]int
	for i, page := range w.site.Pages[1:] {
		if page.Kind == catalog.ModulePage {
			clear(counts[:])
			if i > 0 {
				w.Add("],")
			}
			w.All("\n[\"", page.Path(), `",`)
			w.Buffer = strconv.AppendBool(append(appendString(w.Buffer, page.Title), ','), page.Module.IsOwn())
		} else {
			counts[page.Kind]++
			if counts[page.Kind] <= maxNavigation && (page.File == nil || len(page.Module.Files) <= maxNavigation) {
				title := page.Title
				if page.File != nil {
					title = page.File.ShortName()
				}
				w.All(`,["`, page.Link(page), `",`)
				w.Buffer = append(appendString(w.Buffer, title), ']')
			}
		}
		w.Spill()
	}
	if len(w.site.Modules) > 0 {
		w.Add("]")
	}
	w.Add("\n]);\n")
}

// sitemaps returns sitemap.xml, which for a large site is an index of several others.
func (s *Site) sitemaps() []supportFile {
	list := func(name, outer, inner string, paths []string) supportFile {
		return supportFile{name, func(w *writer) {
			w.All(`<?xml version="1.0" encoding="UTF-8"?>`+"\n<!-- ", outdir.Mark, " -->\n<", outer, ` xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`+"\n")
			for _, path := range paths {
				w.element("<"+inner+"><loc>", s.options.BaseURL+path, "</loc></"+inner+">\n")
				w.Spill()
			}
			w.All("</", outer, ">\n")
		}}
	}
	if len(s.Pages) <= maxSitemap {
		return []supportFile{list(sitemapFile, "urlset", "url", s.PagePaths())}
	}
	var files []supportFile
	var names []string
	for paths := range slices.Chunk(s.PagePaths(), maxSitemap) {
		name := "sitemap-" + strconv.Itoa(len(files)+1) + ".xml"
		files, names = append(files, list(name, "urlset", "url", paths)), append(names, name)
	}
	return append(files, list(sitemapFile, "sitemapindex", "sitemap", names))
}
