package loader

import (
	"maps"
	"slices"

	"ex/compiler/internal/chemical/plan"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/parallel"
)

// A draft gathers all that the jobs say about one module.
type draft struct {
	module   *module.Module
	file     *plan.File
	exported bool
	sources  []plan.Source
	imports  []edge
}

type edge struct {
	plan.Import
	to *draft
}

// An identity is the same for what several jobs make of one module.
type identity struct {
	file              *plan.File
	name, firstSource string
}

type assembler struct {
	*loader
	described  map[*plan.Module]*draft
	identified map[identity]*draft
	drafts     map[*module.Module]*draft
	// reached are the remotes that the graph imports.
	reached map[*selection]bool
}

// assemble turns the jobs into the graph.
func (l *loader) assemble(jobs []*plan.Job) {
	a := assembler{
		loader: l, described: map[*plan.Module]*draft{}, identified: map[identity]*draft{},
		drafts: map[*module.Module]*draft{}, reached: map[*selection]bool{},
	}
	var roots []edge
	for _, job := range jobs {
		roots = append(roots, a.edges(job.Roots)...)
	}
	isRoot := map[*draft]bool{}
	for _, root := range roots {
		if !isRoot[root.to] {
			isRoot[root.to] = true
			l.graph.Roots = append(l.graph.Roots, root.to.module)
		}
	}
	for _, d := range a.drafts {
		d.module.Imports = distinctImports(d.imports, d.file.IsManifest())
	}
	l.Report(loading.Flatten(l.graph)...)
	a.listFiles()
	a.findPlugins()
	l.describe(jobs)
}

// edges resolves imports. As in the compiler, the remote ones come last.
func (a *assembler) edges(imports []plan.Import) []edge {
	var local, remote []edge
	for _, imported := range imports {
		if s := a.remotes[imported.Remote]; s != nil && !a.reached[s] {
			a.reached[s] = true
			a.Report(s.diagnostics...)
		}
		if m := a.target(imported); m != nil && imported.Remote != nil {
			remote = append(remote, edge{imported, a.draft(m)})
		} else if m != nil {
			local = append(local, edge{imported, a.draft(m)})
		}
	}
	return append(local, remote...)
}

func (a *assembler) draft(m *plan.Module) *draft {
	if d := a.described[m]; d != nil {
		return d
	}
	id := identity{file: m.File, name: m.FullName()}
	if !m.File.IsManifest() && len(m.Sources) > 0 {
		id.firstSource = m.Sources[0].Path
	}
	d := a.identified[id]
	if d == nil {
		d = &draft{file: m.File, module: &module.Module{
			Name: id.name, Dir: m.File.Dir(), Manifest: m.File.Path, Origin: m.File.Origin,
			Version: m.File.Version, Application: m.Application,
		}}
		a.identified[id] = d
		a.drafts[d.module] = d
	}
	a.described[m] = d
	d.exported = d.exported || m.Exported
	d.module.Links = d.module.Links || m.Links || m.Foreign
	if !m.Foreign {
		d.sources = append(d.sources, m.Sources...)
	}
	imports := a.edges(m.Imports)
	d.imports = append(d.imports, imports...)
	return d
}

// distinctImports keeps the last of equal imports, since the later of two imports wins.
func distinctImports(edges []edge, areStatements bool) []module.Import {
	type key struct {
		to    *draft
		alias string
		items uint32 // the statement's place, since each statement selects its own
	}
	imports := make([]module.Import, 0, len(edges))
	seen := map[key]bool{}
	for _, e := range slices.Backward(edges) {
		k := key{to: e.to, alias: e.Alias}
		if len(e.Items) > 0 {
			k.items = e.Span.End
		}
		if !seen[k] {
			seen[k] = true
			imports = append(imports, module.Import{Module: e.to.module, Span: e.Span, Alias: e.Alias, Items: e.Items})
			if areStatements {
				imports[len(imports)-1].Statement = e.Span
			}
		}
	}
	slices.Reverse(imports)
	return imports
}

func (a *assembler) listFiles() {
	modules := a.graph.Modules
	listings := make([]*loading.Listing, len(modules))
	parallel.Each(len(modules), func(index int) {
		m, d := modules[index], a.drafts[modules[index]]
		search := loading.Search{Dir: m.Dir, Extension: ".ch", Checkout: d.file.Checkout}
		for _, s := range d.sources {
			search.Sources = append(search.Sources, loading.Source{Path: s.Path, Span: s.Span})
		}
		listings[index] = a.request.Paths.Find(search)
		m.Files = listings[index].Files
	})
	for index := range listings {
		a.Report(listings[index].Diagnostics...)
		a.graph.Folders = append(a.graph.Folders, listings[index].Folders...)
	}
	slices.Sort(a.graph.Folders)
	a.graph.Folders = slices.Compact(a.graph.Folders)
}

func (a *assembler) findPlugins() {
	macros := map[*plan.File][]string{}
	for _, job := range a.scripts.Jobs() {
		if job.Plugin {
			macros[job.File] = append(macros[job.File], job.Macros...)
		}
	}
	for _, m := range a.graph.Modules {
		d := a.drafts[m]
		if names, isPlugin := macros[d.file]; isPlugin && d.exported {
			names = slices.Compact(slices.Sorted(slices.Values(names)))
			a.graph.Plugins = append(a.graph.Plugins, module.Plugin{Module: m, Script: d.file.Path, Macros: names})
		}
	}
}

// describe names the graph, and records what its jobs turn on for the sources.
func (l *loader) describe(jobs []*plan.Job) {
	definitions := map[string]bool{}
	for _, job := range jobs {
		maps.Copy(definitions, job.Definitions)
		for name, on := range job.Config.Flags {
			if _, given := l.request.Config.Flags[name]; on && !given {
				l.graph.Flags = append(l.graph.Flags, name)
			}
		}
		if l.graph.Name == "" && !job.Plugin {
			l.graph.Name = job.Name
		}
	}
	slices.Sort(l.graph.Flags)
	l.graph.Flags, l.graph.Definitions = slices.Compact(l.graph.Flags), slices.Sorted(maps.Keys(definitions))
	l.graph.Annotations = l.scripts.Annotations()
	for _, asked := range l.scripts.Conditions() {
		l.noteCondition(asked)
	}
	if l.graph.Name == "" && len(l.graph.Roots) == 1 {
		l.graph.Name = l.graph.Roots[0].Name
	}
}
