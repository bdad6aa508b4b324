package htmlsite

// This file writes the data of search and of the sidebar. They are scripts, since a page from file:// cannot fetch data.

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strconv"

	"ex/transformers/internal/jsontext"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/prose"
)

// maxNavigation is how many pages of one kind the sidebar lists for a module.
const maxNavigation = 400

// maxSearchSignature is how many bytes of a signature a search result shows.
const maxSearchSignature = 160

// appendString appends a string for a script. It has no `<`, so it is text even if a page takes it in.
func appendString[Text string | []byte](to []byte, text Text) []byte {
	start := len(to)
	to = jsontext.Append(to, text)
	if bytes.IndexByte(to[start:], '<') < 0 {
		return to
	}
	escaped := bytes.ReplaceAll(to[start:], []byte("<"), []byte(`\u003c`))
	return append(to[:start], escaped...)
}

// appendStrings appends strings for a script, with commas between them.
func appendStrings(to []byte, texts ...string) []byte {
	for i, text := range texts {
		if i > 0 {
			to = append(to, ',')
		}
		to = appendString(to, text)
	}
	return to
}

// A searchRow is something on a page that search can find.
type searchRow struct {
	name, kind, anchor string
	// doc is Markdown, of which the first sentence is shown.
	doc  string
	uses int32
	// signature is what follows the name in the declaration.
	signature []byte
	platforms string
}

// addItemRow lets search find an item, which has the given declaration and comment.
func (w *writer) addItemRow(item *catalog.Item, d *catalog.Declaration, doc string) {
	if !w.site.options.Search {
		return
	}
	w.afterName = appendAfterName(w.afterName[:0], item, d)
	w.addSearchRow(searchRow{
		name: item.Qualified, kind: item.KindName(), anchor: item.Anchor, doc: doc, uses: item.UseCount,
		signature: w.afterName, platforms: item.Platforms,
	})
}

// appendAfterName appends the part of a signature that follows the declared name:
//
//	public func (v : &vector<T>) last(back : int) : T  // gives "(back : int) : T"
func appendAfterName(to []byte, item *catalog.Item, d *catalog.Declaration) []byte {
	name := slices.IndexFunc(d.Targets, func(target *catalog.Item) bool { return target == item || target == d.Item })
	if name < 0 {
		return to
	}
	to = d.Signature[name+1:].Append(to)
	if len(to) > maxSearchSignature {
		to = bytes.ToValidUTF8(to[:maxSearchSignature], nil)
		to = append(to, "…"...)
	}
	return to
}

// addSearchRow adds `,[name, kind, anchor, uses, signature, summary, platforms]` to the page's rows.
// It leaves out the last two where they are empty.
func (w *writer) addSearchRow(row searchRow) {
	if !w.site.options.Search {
		return
	}
	rows := w.searchRows
	rows = append(rows, ",["...)
	rows = appendStrings(rows, row.name, row.kind, row.anchor)
	rows = strconv.AppendInt(append(rows, ','), int64(row.uses), 10)
	rows = appendString(append(rows, ','), row.signature)
	if row.doc != "" || row.platforms != "" {
		w.summary = prose.SummaryIn(w.summary, row.doc)
		rows = appendString(append(rows, ','), w.summary)
	}
	if row.platforms != "" {
		rows = appendString(append(rows, ','), row.platforms)
	}
	rows = append(rows, ']')
	w.searchRows = rows
}

// writeSearchIndex writes a line [path, module, row...] for each page that has rows.
func (s *Site) writeSearchIndex(to io.Writer) error {
	out := bufio.NewWriterSize(to, 64<<10)
	out.WriteString(scriptMark + "refgen.setSearchIndex([")
	separator := "\n["
	for i, page := range s.Pages {
		if len(s.searchRows[i]) == 0 {
			continue
		}
		out.WriteString(separator)
		out.Write(appendStrings(out.AvailableBuffer(), page.Path(), page.Module.Title))
		out.Write(s.searchRows[i])
		out.WriteString("]")
		separator = ",\n["
	}
	out.WriteString("\n]);\n")
	return out.Flush()
}

// writeNavigation writes a line [path, module, own, [name, title]...] for each module. It has a pair for each
// of the module's other pages, which follow the module's page in the catalog. A page's name starts with its kind.
func (s *Site) writeNavigation(to io.Writer) error {
	out := bufio.NewWriter(to)
	out.WriteString(scriptMark + "refgen.setNavigation([")
	separator := "\n["
	listed := map[catalog.PageKind]int{}
	for _, page := range s.Pages[1:] {
		if page.Kind == catalog.ModulePage {
			clear(listed)
			out.WriteString(separator)
			out.Write(appendStrings(out.AvailableBuffer(), page.Path(), page.Title))
			out.WriteString("," + strconv.FormatBool(page.Module.IsOwn()))
			separator = "],\n["
			continue
		}
		// Some of a module's files would be of no use, so all are listed or none.
		tooManyFiles := page.File != nil && len(page.Module.Files) > maxNavigation
		isPartOfItem := page.Kind == catalog.PartPage && page.Parent.Kind != catalog.ModulePage
		if listed[page.Kind] == maxNavigation || tooManyFiles || isPartOfItem {
			continue
		}
		listed[page.Kind]++
		title := page.Title
		if page.File != nil {
			title = page.File.ShortName()
		}
		out.WriteString(",[")
		out.Write(appendStrings(out.AvailableBuffer(), page.Link(page), title))
		out.WriteString("]")
	}
	if len(s.Modules) > 0 {
		out.WriteString("]")
	}
	out.WriteString("\n]);\n")
	return out.Flush()
}
