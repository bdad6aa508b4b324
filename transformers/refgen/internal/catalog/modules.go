package catalog

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/transformers/internal/draw"
)

// compareNames sorts without regard to case. Of two names that differ only in that, the lower-case one is first.
func compareNames(a, b string) int {
	for i := range min(len(a), len(b)) {
		if x, y := lower(a[i]), lower(b[i]); x != y {
			return cmp.Compare(x, y)
		}
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(b, a))
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func compareModules(a, b *Module) int {
	if a.IsOwn() != b.IsOwn() {
		if a.IsOwn() {
			return -1
		}
		return 1
	}
	return compareNames(a.ID, b.ID)
}

func (c *Catalog) listModules() {
	named := map[string]int{}
	for _, m := range c.modules {
		named[m.Name]++
	}
	for _, m := range c.modules {
		m.Title = m.Name
		if named[m.Name] > 1 || m.Name == "" {
			m.Title = m.ID
		}
	}
	for _, m := range slices.SortedFunc(maps.Values(c.modules), compareModules) {
		slices.SortFunc(m.sources, func(a, b *File) int { return compareNames(a.Name, b.Name) })
		if !m.documented {
			continue
		}
		c.Modules = append(c.Modules, m)
		m.Imports = slices.DeleteFunc(m.Imports, func(imported *Module) bool { return imported.withheld })
		slices.SortFunc(m.Imports, compareModules)
		m.Imports = slices.Compact(m.Imports)
		for _, imported := range m.Imports {
			imported.Importers = append(imported.Importers, m)
		}
	}
}

// readReadmes gives a folder's README.md to its module, unless several modules share the folder.
func (c *Catalog) readReadmes() {
	sharing := map[string]int{}
	for _, m := range c.modules {
		sharing[m.Dir]++
	}
	for _, m := range c.Modules {
		if sharing[m.Dir] == 1 && m.Origin != module.Embedded {
			m.Readme = c.readReadme(m.Dir)
		}
	}
	if dir := c.ctx.Graph().Dir; sharing[dir] > 1 {
		c.Readme = c.readReadme(dir)
	}
}

func (c *Catalog) readReadme(dir string) *source.File {
	path := filepath.Join(dir, readmeName)
	readme, err := c.ctx.Read(path) // also if it is missing, so that --watch sees it appear
	paths := readmePaths(dir)
	if len(paths) == 0 || slices.ContainsFunc(paths, func(path string) bool { return c.withheld[path] }) {
		return nil
	}
	if err != nil {
		c.ctx.Report(diag.New(UnreadableReadme, source.Span{}, "the overview is left out: %v", err))
	}
	return readme
}

// FileLink returns the URL, from a page, for a path that a README names: that of the page of a source
// file or a module, else that in the repository, else nothing.
func (c *Catalog) FileLink(from *Page, name string) string {
	target := filepath.Join(c.ctx.Graph().Dir, name)
	if from.Module != nil {
		target = filepath.Join(from.Module.Dir, name)
	}
	if page := c.pagesByPath()[target]; page != nil {
		return from.Link(page)
	}
	if from.Module != nil && !c.withheld[target] {
		return from.Module.RepositoryURL(name)
	}
	return ""
}

func (c *Catalog) indexPagesByPath() map[string]*Page {
	pages := map[string]*Page{}
	for _, m := range c.Modules {
		if m.Readme != nil || m.Manifest != "" && m.HasSources() && m.Manifest != m.sources[0].Tree.File.Path {
			pages[m.Dir], pages[filepath.Join(m.Dir, readmeName)] = m.Page, m.Page
		}
		for _, file := range m.Files {
			pages[file.Tree.File.Path] = file.Page
		}
	}
	return pages
}

// Summary returns Markdown that starts by saying what the module is for: its README, or else the
// comment of a namespace that it opens.
func (m *Module) Summary() string {
	if m.Readme != nil {
		return m.Readme.Text
	}
	for _, item := range m.topLevel {
		if item.Kind == model.Namespace && item.Name == m.Name {
			return item.Doc().Text
		}
	}
	return ""
}

// Graph returns the modules and their imports, without the imports that others imply.
func (c *Catalog) Graph() draw.Graph {
	graph := draw.Graph{Title: "The modules of " + c.Name}
	index := make(map[*Module]int, len(c.Modules))
	for i, m := range c.Modules {
		index[m] = i
		graph.Nodes = append(graph.Nodes, draw.Node{Label: m.Title, Link: m.Page.Path(), Highlighted: m.IsOwn()})
	}
	for from, m := range c.Modules {
		for _, imported := range m.Imports {
			if to, ok := index[imported]; ok {
				graph.Edges = append(graph.Edges, draw.Edge{From: from, To: to})
			}
		}
	}
	return graph.Reduced()
}

// Highlights returns the names of the module's most used types and functions.
func (m *Module) Highlights() []string {
	const count = 4
	var best []*Item
	for _, item := range m.Items {
		if item.Kind == model.Function || item.Kind == model.Component || item.HasPage() && item.Kind != model.Namespace {
			best = append(best, item)
			slices.SortStableFunc(best, func(a, b *Item) int { return cmp.Compare(b.UseCount, a.UseCount) })
			best = best[:min(len(best), count)]
		}
	}
	names := make([]string, len(best))
	for i, item := range best {
		names[i] = item.Name
	}
	return names
}

// Summary returns the README of the module in the target's folder, or nothing.
func (c *Catalog) Summary() string {
	for _, m := range c.Modules {
		if m.Dir == c.ctx.Graph().Dir && m.Readme != nil {
			return m.Readme.Text
		}
	}
	return ""
}

// OwnAndDependencies returns the target's own modules, and the rest.
func (c *Catalog) OwnAndDependencies() (own, dependencies []*Module) {
	if first := slices.IndexFunc(c.Modules, func(m *Module) bool { return !m.IsOwn() }); first >= 0 {
		return c.Modules[:first], c.Modules[first:]
	}
	return c.Modules, nil
}
