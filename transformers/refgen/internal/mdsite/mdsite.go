// Package mdsite writes a catalog as Markdown files, with an llms.txt that lists them.
package mdsite

import (
	"bufio"
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"ex/compiler"
	"ex/compiler/model"
	"ex/compiler/source"
	"ex/transformers/internal/mdtext"
	"ex/transformers/refgen/internal/catalog"
	"ex/transformers/refgen/internal/outdir"
	"ex/transformers/refgen/internal/prose"
)

const (
	guideFile  = "llms.txt"
	mark       = "<!-- " + outdir.Mark + " -->"
	bufferSize = 64 << 10
)

// A Site is a catalog as Markdown.
type Site struct {
	*catalog.Catalog
	// BaseURL, if set, is where the site is published. It ends with a slash.
	BaseURL string
}

// Paths returns the path of every file.
func (s Site) Paths() []string { return append(s.PagePaths(), guideFile) }

// Write writes every file.
func (s Site) Write(ctx *compiler.TransformerContext, folder *outdir.Folder) error {
	newWriter := func() *writer {
		return &writer{out: bufio.NewWriterSize(nil, bufferSize), site: s, reader: s.NewReader(), prose: prose.NewRenderer(s.Language)}
	}
	order := outdir.Interleave(len(s.Pages))
	return outdir.Each(ctx.Context(), len(s.Pages)+1, newWriter, func(w *writer, turn int) error {
		if turn == len(s.Pages) {
			return w.writeFile(folder, guideFile, w.guide)
		}
		ctx.Progress("writing", turn+1, len(s.Pages))
		w.page = s.Pages[order(turn)]
		return w.writeFile(folder, w.page.Path(), w.document)
	})
}

// A writer writes one page after another. It belongs to one goroutine.
type writer struct {
	out    *bufio.Writer
	site   Site
	page   *catalog.Page
	reader *catalog.Reader
	prose  *prose.Renderer
}

func (w *writer) writeFile(folder *outdir.Folder, name string, fill func()) error {
	return folder.Write(name, func(file io.Writer) error {
		w.out.Reset(file)
		fill()
		return w.out.Flush()
	})
}

// write writes pieces of Markdown. Plain text goes through [mdtext.Literal] or [mdtext.Code] first.
func (w *writer) write(pieces ...string) {
	for _, piece := range pieces {
		w.out.WriteString(piece)
	}
}

// block writes a paragraph, a heading or the like, unless it is empty.
func (w *writer) block(pieces ...string) {
	if cmp.Or(pieces...) != "" {
		w.write(pieces...)
		w.write("\n\n")
	}
}

func (w *writer) itemLink(to *catalog.Item, text string) string {
	return "[" + mdtext.Code(text) + "](" + string(w.page.AppendLink(nil, to)) + ")"
}

func (w *writer) pageLink(to *catalog.Page, text string) string {
	return "[" + mdtext.Literal(text) + "](" + w.page.Link(to) + ")"
}

// summary returns what follows a link in a list.
func summary(markdown string) string {
	if text := prose.Summary(markdown); text != "" {
		return ": " + mdtext.Literal(text)
	}
	return ""
}

func restriction(platforms string) string {
	if platforms == "" {
		return ""
	}
	return " (" + mdtext.Literal(platforms) + ")"
}

// guide writes llms.txt: a title, a summary, and lists of links, of which those under "Optional" can be skipped.
func (w *writer) guide() {
	// The format wants the title first, so it is cut short enough to leave the mark within reach, even when escaped.
	const maxTitle = outdir.MarkWindow / 16
	w.block("# ", mdtext.Literal(w.site.Name[:min(len(w.site.Name), maxTitle)]))
	w.block("> The reference of a program in ", w.site.Language.Name(), ": each declaration with its signature, its comment and real uses.")
	w.block(mark)
	title := ""
	for _, page := range w.site.Pages[1:] {
		next := "Optional"
		if page.Module.IsOwn() {
			next = "Module " + mdtext.Literal(page.Module.Title)
		}
		if next != title {
			if title != "" {
				w.write("\n")
			}
			w.block("## ", next)
			title = next
		}
		about := ""
		if page.Kind == catalog.ModulePage {
			about = page.Module.Summary()
		} else if page.Item != nil {
			about = page.Item.Doc().Text
		}
		w.write("- ", mdtext.Link(mdtext.Literal(pageTitle(page)), w.site.BaseURL+page.Path()), summary(about), "\n")
	}
}

func pageTitle(page *catalog.Page) string {
	if page.Kind == catalog.ModulePage {
		return "module " + page.Title
	} else if page.Item != nil {
		return page.Item.KindName() + " " + page.Title
	}
	return page.Title
}

func (w *writer) document() {
	w.block(mark)
	w.block("# ", mdtext.Literal(pageTitle(w.page)))
	var trail []string
	for _, above := range w.page.Trail() {
		trail = append(trail, w.pageLink(above, above.ShortTitle()))
	}
	w.block(strings.Join(trail, " / "))
	switch w.page.Kind {
	case catalog.HomePage:
		w.readme(w.site.Readme)
		own, dependencies := w.site.OwnAndDependencies()
		w.modules("Modules", own)
		w.modules("Dependencies", dependencies)
	case catalog.ModulePage:
		w.module(w.page.Module)
	case catalog.ItemPage:
		item := w.page.Item
		w.declarations(item)
		w.sections()
		for _, inherited := range item.Inherited() {
			w.inherited(inherited)
		}
		w.listing(item.ImplementersTitle(), item.Implementers())
	default:
		w.sections()
	}
}

func (w *writer) readme(readme *source.File) {
	if readme != nil {
		fileLink := func(name string) string { return w.site.FileLink(w.page, name) }
		w.block(w.prose.Markdown(readme.Text, prose.Setting{TopHeading: 2, Overview: true, File: fileLink}))
	}
}

func (w *writer) module(m *catalog.Module) {
	if m.Platforms != "" {
		w.block("Platforms: ", mdtext.Literal(m.Platforms))
	}
	w.readme(m.Readme)
	if len(m.Macros) > 0 {
		w.block("Importing this module provides ", mdtext.Code("#"+strings.Join(m.Macros, ", #")), ".")
	}
	w.sections()
	for _, share := range m.Shares {
		w.listing(share.Title(), share.Items)
	}
	w.modules("Imports", m.Imports)
	w.modules("Imported by", m.Importers)
}

func (w *writer) modules(title string, modules []*catalog.Module) {
	if len(modules) == 0 {
		return
	}
	w.block("## ", title)
	for _, m := range modules {
		if m.Page == nil {
			w.write("- ", mdtext.Literal(m.Title), "\n")
		} else {
			w.write("- ", w.pageLink(m.Page, m.Title), restriction(m.Platforms), summary(m.Summary()), "\n")
		}
	}
	w.write("\n")
}

func (w *writer) sections() {
	for _, section := range w.page.Sections {
		if len(section.Parts) > 0 || section.Items[0].HasPage() {
			w.listing(section.Title, section.Items)
			continue
		}
		w.block("## ", section.Title)
		for _, item := range section.Items {
			w.entry(item, 3)
		}
	}
}

func (w *writer) listing(title string, items []*catalog.Item) {
	if len(items) == 0 {
		return
	}
	w.block("## ", mdtext.Literal(title))
	for _, item := range items {
		subject := item.Subject()
		w.write("- ", w.itemLink(item, item.FullName()), restriction(item.Restriction()), summary(subject.Doc().Text), "\n")
	}
	w.write("\n")
}

// inherited lists the members that a type gets from a base, by their signatures.
func (w *writer) inherited(share catalog.Share) {
	w.block("## Inherited from ", mdtext.Literal(share.Owner.Name))
	for _, member := range share.Items {
		form := w.reader.Form(member)
		w.write("- ", w.itemLink(member, form.Signature.String()), restriction(member.Restriction()), summary(form.Doc.Text), "\n")
	}
	w.write("\n")
}

// forwardedProps says what a component passes its props on to, and lists the props that it takes that way.
func (w *writer) forwardedProps(item *catalog.Item) {
	for _, forward := range w.site.Forwards(item) {
		w.write("Passes its props on to ")
		switch {
		case forward.Element != "":
			w.write(mdtext.Code("<" + forward.Element + ">"))
		case forward.Component != nil:
			w.write(w.itemLink(forward.Component, forward.Component.Qualified))
		default:
			w.write("a component that is not documented")
		}
		if len(forward.Props) > 0 {
			w.write(", which takes")
		}
		for _, prop := range forward.Props {
			w.write(" ", w.itemLink(prop, prop.Name))
		}
		w.write("\n\n")
	}
}

func (w *writer) entry(item *catalog.Item, level int) {
	if item.HasPage() {
		w.block(w.itemLink(item, item.Qualified))
		return
	}
	w.block(strings.Repeat("#", min(level, 6)), " ", mdtext.Anchor(item.Anchor), mdtext.Code(item.Label()))
	w.declarations(item)
	bare, full := item.SplitMembers()
	var names []string
	for _, member := range bare {
		names = append(names, mdtext.Anchor(member.Anchor))
		if item.Kind == model.Component {
			names = append(names, " ", mdtext.Code(member.Name))
		}
	}
	if item.Kind == model.Component && len(bare) > 0 {
		w.write("Props:")
	}
	w.block(names...)
	w.forwardedProps(item)
	for _, member := range full {
		w.entry(member, level+1)
	}
}

func (w *writer) declarations(item *catalog.Item) {
	declarations := w.reader.Declarations(item)
	for i := range declarations {
		d := &declarations[i]
		w.block(mdtext.Fence(w.site.Language.Name(), d.Signature.Block(catalog.SignatureWidth)))
		var facts []string
		if d.IsDeprecated() {
			facts = append(facts, "**Deprecated**")
		}
		if d.Platforms != "" {
			facts = append(facts, "Platforms: "+mdtext.Literal(d.Platforms))
		}
		if links := w.linksTo(item, d.Targets); links != "" {
			facts = append(facts, "Refers to "+links)
		}
		for _, source := range d.Sources {
			if source.File.Module.Page != nil {
				facts = append(facts, "Source"+restriction(source.Platforms)+": "+w.lineLink(source.File, int(source.Line)))
			}
		}
		w.block(strings.Join(facts, " · "))
		w.doc(&d.Detail)
	}
	if !item.HasPage() && item.Kind != model.Impl && len(item.Implements()) > 0 {
		w.block("Implements ", w.linksTo(item, item.Implements()))
	}
	w.uses(item)
}

// linksTo links to the documented items among targets, other than item and its own members.
func (w *writer) linksTo(item *catalog.Item, targets []*catalog.Item) string {
	var links []string
	for _, target := range targets {
		if len(links) == catalog.MaxUses {
			break
		}
		if target == nil || target.Page == nil || target.Kind == model.Namespace {
			continue
		}
		isSameEntry := target.Page == item.Page && target.Anchor == item.Anchor
		if isSameEntry || target.Container == item {
			continue
		}
		if link := w.itemLink(target, target.Qualified); !slices.Contains(links, link) {
			links = append(links, link)
		}
	}
	return strings.Join(links, ", ")
}

// lineLink returns a file's path and a line's number, as a link if the file has a repository.
// The path starts in the target's folder, or else in that of the dependency that is named after it.
func (w *writer) lineLink(file *catalog.File, line int) string {
	path := w.site.PathInTarget(file)
	text := mdtext.Code(cmp.Or(path, file.Name) + ":" + strconv.Itoa(line))
	if url := file.RepositoryURL(line); url != "" {
		text = mdtext.Link(text, url)
	}
	if path == "" {
		text += " of " + mdtext.Literal(file.Module.Title)
	}
	return text
}

func (w *writer) doc(d *catalog.Detail) {
	if d.Doc.IsEmpty() {
		return
	}
	setting := prose.Setting{Symbol: d.Linker(w.page), TopHeading: 4}
	w.block(w.prose.Markdown(d.Doc.Text, setting))
	var rows, blocks []string
	for _, tag := range d.Doc.Tags {
		title := mdtext.Literal(catalog.TagTitle(tag))
		text := w.prose.Markdown(catalog.TagText(tag, setting.Symbol), setting)
		if tag.Kind == model.ParamTag {
			names := make([]string, len(tag.Params))
			for i, name := range tag.Params {
				names[i] = mdtext.Code(name.Text())
			}
			title = strings.Join(names, ", ")
		}
		// A table's cell cannot hold a block of code.
		if strings.Contains(text, "```") {
			blocks = append(blocks, "**"+title+"**\n\n"+text)
		} else {
			rows = append(rows, "| "+title+" | "+mdtext.Cell(text)+" |")
		}
	}
	if len(rows) > 0 {
		w.block("| Name | Description |\n|---|---|\n", strings.Join(rows, "\n"))
	}
	w.block(strings.Join(blocks, "\n\n"))
}

func (w *writer) uses(item *catalog.Item) {
	for _, example := range item.AppendExamples(nil) {
		w.block("Example, from ", w.lineLink(example.File, example.File.Line(example.Token)), ":")
		code := strings.ReplaceAll(example.Text(), "\n"+example.Indentation(), "\n")
		w.block(mdtext.Fence(w.site.Language.Name(), code))
	}
	if item.UseCount == 0 {
		return
	}
	var users []string
	for _, use := range item.Uses {
		if use.User != nil {
			users = append(users, w.itemLink(use.User, use.User.FullName()))
		} else {
			users = append(users, w.lineLink(use.File, use.File.Line(use.Token)))
		}
	}
	if rest := item.UnlistedUsers(); rest != "" {
		users = append(users, rest)
	}
	w.block("Used by ", strings.Join(users, ", "))
}
