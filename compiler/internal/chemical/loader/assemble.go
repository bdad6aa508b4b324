package loader

import (
	"maps"
	"slices"

	"ex/compiler/diag"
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
	// reach is when the graph has the module.
	reach module.Condition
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
	// reached are the remotes that the graph imports, and checkouts the folders of their revisions.
	reached   map[*selection]bool
	checkouts map[string]bool
}

// assemble turns the jobs into the graph.
func (l *loader) assemble(jobs []*plan.Job) {
	a := assembler{
		loader: l, described: map[*plan.Module]*draft{}, identified: map[identity]*draft{},
		drafts: map[*module.Module]*draft{}, reached: map[*selection]bool{}, checkouts: map[string]bool{},
	}
	var roots []edge
	for _, job := range jobs {
		roots = append(roots, a.edges(job.Roots)...)
	}
	isRoot := map[*draft]bool{}
	for _, root := range roots {
		root.to.reach = root.to.reach.Or(root.Condition)
		if !isRoot[root.to] {
			isRoot[root.to] = true
			l.graph.Roots = append(l.graph.Roots, root.to.module)
		}
	}
	for _, d := range a.drafts {
		d.module.Imports = distinctImports(d.imports, d.file.IsManifest())
	}
	a.dropSuperseded()
	l.Report(loading.Flatten(l.graph)...)
	a.findConditions()
	a.listFiles()
	a.findPlugins()
	l.describe(jobs)
}

// edges resolves imports. As in the compiler, the remote ones come last.
func (a *assembler) edges(imports []plan.Import) []edge {
	var local, remote []edge
	for _, imported := range imports {
		if s := a.remotes[imported.Remote]; s != nil && !a.reached[s] {
			a.reached[s], a.checkouts[s.checkout.Dir] = true, true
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
		d = &draft{file: m.File, reach: module.Never(), module: &module.Module{
			Name: id.name, Dir: m.File.Dir(), Manifest: m.File.Path, Origin: m.File.Origin,
			Version: m.File.Version, Application: m.Application,
		}}
		a.identified[id], a.drafts[d.module] = d, d
	}
	a.described[m], d.exported = d, d.exported || m.Exported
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

// dropSuperseded forgets the faults in revisions that lost to others.
func (a *assembler) dropSuperseded() {
	a.diagnostics = slices.DeleteFunc(a.diagnostics, func(d diag.Diagnostic) bool {
		if d.Span.File == nil || d.Code == VersionConflict {
			return false
		}
		file := a.files[d.Span.File.Path]
		return file != nil && file.Checkout != "" && !a.checkouts[file.Checkout]
	})
}

// findConditions works out when each module is reached, importers first.
func (a *assembler) findConditions() {
	reachOfFile := map[*plan.File]module.Condition{}
	a.graph.ModuleConditions = map[string]module.Condition{}
	for _, m := range slices.Backward(a.graph.Modules) {
		d := a.drafts[m]
		for _, e := range d.imports {
			e.to.reach = e.to.reach.Or(d.reach.And(e.Condition))
		}
		module.Widen(reachOfFile, d.file, d.reach)
		if !d.reach.Always() {
			a.graph.ModuleConditions[m.ID] = d.reach
		}
	}
	var conditions []module.Condition
	for _, file := range a.files {
		// A script can decide about modules without declaring any.
		if reach, declares := reachOfFile[file]; declares || !file.IsManifest() {
			for _, decision := range file.Decisions {
				if !decision.Always() {
					conditions = append(conditions, reach.And(decision))
				}
			}
		}
	}
	a.graph.Conditions = module.Distinct(conditions)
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
	a.labelFiles(listings)
}

// labelFiles gives each file the conditions of all the sources that have it.
func (a *assembler) labelFiles(listings []*loading.Listing) {
	conditions := map[string]module.Condition{}
	var always [][]string
	for index, m := range a.graph.Modules {
		d := a.drafts[m]
		for i, paths := range listings[index].BySource {
			condition := d.reach.And(d.sources[i].Condition)
			if condition.Always() {
				always = append(always, paths)
				continue
			}
			for _, path := range paths {
				module.Widen(conditions, path, condition)
			}
		}
	}
	for _, paths := range always {
		for _, path := range paths {
			delete(conditions, path)
		}
	}
	a.graph.FileConditions = conditions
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
	if l.graph.Name == "" && len(l.graph.Roots) == 1 {
		l.graph.Name = l.graph.Roots[0].Name
	}
}
