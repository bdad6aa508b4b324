package htmlsite

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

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
func appendString(to []byte, text string) []byte {
	if !strings.Contains(text, "<") {
		return jsontext.Append(to, text)
	}
	return append(to, bytes.ReplaceAll(jsontext.Append(nil, text), []byte("<"), []byte(`\u003c`))...)
}

func (w *writer) addSearchRow(name, kind, anchor, doc string, uses int32) {
	if !w.site.options.Search {
		return
	}
	row := appendString(append(w.searchRows, ",["...), name)
	row = append(append(append(append(row, `,"`...), kind...), `","`...), anchor...)
	row = appendString(append(row, `",`...), prose.Summary(doc))
	w.searchRows = append(strconv.AppendInt(append(row, ','), int64(uses), 10), ']')
}

// searchIndex writes a script, since a page from file:// cannot fetch data.
// Each line is [path, module, [name, kind, anchor, summary, uses]...].
func (w *writer) searchIndex() {
	w.All("/* ", outdir.Mark, " */\nrefgen.setSearchIndex([")
	separator := "\n"
	for i, rows := range w.site.searchRows {
		if page := w.site.Pages[i]; len(rows) > 0 {
			w.All(separator, `["`, page.Path(), `",`)
			w.Buffer = append(append(appendString(w.Buffer, page.Module.Title), rows...), ']')
			separator = ",\n"
			w.Spill()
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
			if clear(counts[:]); i > 0 {
				w.Add("],")
			}
			w.All("\n[\"", page.Path(), `",`)
			w.Buffer = strconv.AppendBool(append(appendString(w.Buffer, page.Title), ','), page.Module.IsOwn())
		} else if counts[page.Kind]++; counts[page.Kind] <= maxNavigation && (page.File == nil || len(page.Module.Files) <= maxNavigation) {
			title := page.Title
			if page.File != nil {
				title = page.File.ShortName()
			}
			w.All(`,["`, page.Link(page), `",`)
			w.Buffer = append(appendString(w.Buffer, title), ']')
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
