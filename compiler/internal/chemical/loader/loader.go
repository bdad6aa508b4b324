// Package loader finds the module graph of a Chemical target. It turns manifests and scripts into a plan,
// fetches the remote modules of the plan, and assembles the graph from it.
package loader

import (
	"cmp"
	"path/filepath"
	"slices"
	"sync"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/lab"
	"ex/compiler/internal/chemical/manifest"
	"ex/compiler/internal/chemical/plan"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// The loader's diagnostics.
const (
	MissingModule   diag.Code = "E8005"
	MissingLibrary  diag.Code = "E8006"
	InvalidRemote   diag.Code = "E8007"
	FetchFailed     diag.Code = "E8008"
	VersionConflict diag.Code = "E8009"
	StaleRemote     diag.Code = "W1603"
	OtherRevision   diag.Code = "W1604"
)

// manyImports is the number of imports from which reading them in parallel pays.
const manyImports = 8

type loader struct {
	request   loading.Request
	graph     *loading.Graph
	libraries func() (string, []string)
	parsed    *Manifests
	scripts   *lab.Evaluator

	files       map[string]*plan.File
	manifests   map[*plan.File]*manifest.Manifest
	built       map[build]*plan.Module
	remotes     map[*plan.Remote]*selection
	diagnostics diag.List
}

type build struct {
	file *plan.File
	job  *plan.Job
}

// Load returns the target's graph, or as much of it as the errors leave.
func Load(request loading.Request, parsed *Manifests) *loading.Graph {
	l := &loader{
		request: request, parsed: parsed,
		graph: &loading.Graph{Graph: module.Graph{
			Dir:        filepath.Dir(request.Target),
			LibraryURL: "https://github.com/chemicallang/chemical", LibraryFolder: "lang/libs",
		}},
		files: map[string]*plan.File{}, manifests: map[*plan.File]*manifest.Manifest{},
		built: map[build]*plan.Module{}, remotes: map[*plan.Remote]*selection{},
	}
	l.libraries = sync.OnceValues(func() (string, []string) { return loading.FindLibraries(request.Libs) })
	l.scripts = lab.New(l, request)
	if entry, err := request.Paths.Resolve(request.Target); err != nil {
		l.Report(diag.New(loading.UnreadableFile, source.Span{}, "cannot read `%s`: %v", request.Target, err))
	} else {
		target := l.file(plan.File{Path: entry.Path})
		l.graph.Dir = target.Dir()
		jobs := l.run(target)
		l.fetchRemotes(jobs)
		l.assemble(jobs)
	}
	l.graph.Name = cmp.Or(l.graph.Name, filepath.Base(l.graph.Dir))
	l.graph.Diagnostics = l.diagnostics
	l.tolerate()
	return l.graph
}

// run returns the jobs whose modules make up the target's graph.
func (l *loader) run(target *plan.File) []*plan.Job {
	if filepath.Ext(target.Path) == ".ch" {
		return []*plan.Job{l.alone(target)}
	}
	if target.IsManifest() {
		job := plan.NewJob(target, l.request.Config)
		job.Roots = []plan.Import{{Module: l.Build(target, job)}}
		return []*plan.Job{job}
	}
	l.scripts.Run(target)
	var ordinary, ownPlugins []*plan.Job
	hasSources := false
	for _, job := range l.scripts.Jobs() {
		if !job.Plugin {
			ordinary = append(ordinary, job)
			hasSources = hasSources || slices.ContainsFunc(job.Roots, func(root plan.Import) bool {
				return root.Module == nil || len(root.Module.Sources) > 0
			})
		} else if job.File == target {
			ownPlugins = append(ownPlugins, job)
		}
	}
	if len(ownPlugins) > 0 && !hasSources {
		return ownPlugins
	}
	return ordinary
}

// Build implements [lab.Host].
func (l *loader) Build(file *plan.File, job *plan.Job) *plan.Module {
	if built, done := l.built[build{file, job}]; done {
		return built
	}
	if !file.IsManifest() {
		l.built[build{file, job}] = l.scripts.Build(file, job)
		return l.built[build{file, job}]
	}
	read := l.manifest(file)
	built := &plan.Module{File: file, Scope: read.Scope, Name: read.Name, Application: read.Application, Links: read.Links}
	l.built[build{file, job}] = built // before its imports, which may lead back here
	for _, s := range read.Sources {
		if s.Condition.Holds(job.Config) {
			built.Sources = append(built.Sources, plan.Source{Path: file.Resolve(s.Path), Span: s.Span})
		}
	}
	for _, imported := range read.Imports {
		if !imported.Condition.Holds(job.Config) {
			continue
		}
		edge := plan.Import{Span: imported.Span, Alias: imported.Alias, Items: imported.Items}
		if imported.IsRemote() {
			edge.Remote = &plan.Remote{
				Address: imported.From, Version: imported.Version, Branch: imported.Branch, Commit: imported.Commit,
				Subdir: imported.Subdir, Orphan: imported.Orphan, File: file,
			}
		} else if found := l.Locate(file, localPath(&imported), imported.Span); found != nil {
			edge.Module = l.Build(found, job)
		}
		built.Imports = append(built.Imports, edge)
	}
	return built
}

func localPath(imported *manifest.Import) string {
	if imported.Library {
		return "@" + imported.From
	}
	return imported.From
}

// manifest reads a manifest once. One that cannot be read is empty.
func (l *loader) manifest(file *plan.File) *manifest.Manifest {
	if read := l.manifests[file]; read != nil {
		return read
	}
	read, isNew := &manifest.Manifest{Name: filepath.Base(file.Dir())}, false
	if text, err := l.request.Read(file.Path); err != nil {
		empty := source.NewFile(file.Path, "")
		l.graph.Manifests = append(l.graph.Manifests, empty)
		l.Report(diag.New(loading.UnreadableFile, empty.Span(0, 0), "cannot read `%s`: %v", filepath.Base(file.Path), loading.Cause(err)))
	} else {
		var diagnostics diag.List
		read, diagnostics, isNew = l.parsed.of(text)
		l.graph.Manifests = append(l.graph.Manifests, text)
		l.Report(diagnostics...)
	}
	l.manifests[file] = read
	for _, s := range read.Sources {
		l.noteCondition(s.Condition.Set)
	}
	for _, imported := range read.Imports {
		l.noteCondition(imported.Condition.Set)
	}
	if isNew && len(read.Imports) >= manyImports {
		parallel.Each(len(read.Imports), func(index int) { l.readAhead(file, &read.Imports[index]) })
	}
	return read
}

// noteCondition records that the graph depends on a condition.
func (l *loader) noteCondition(condition module.Condition) {
	if !condition.Always() && !slices.Contains(l.graph.Conditions, condition) {
		l.graph.Conditions = append(l.graph.Conditions, condition)
	}
}

// readAhead gets an imported manifest or script into the caches. Its errors come up again in their turn.
func (l *loader) readAhead(from *plan.File, imported *manifest.Import) {
	if imported.IsRemote() || !imported.Condition.Holds(l.request.Config) {
		return
	}
	if found, problem := l.find(from, localPath(imported), imported.Span); problem != nil {
		return
	} else if found.IsManifest() {
		_, _ = l.request.Read(found.Path)
	} else {
		l.parse(&found)
	}
}

// Parse implements [lab.Host].
func (l *loader) Parse(file *plan.File) *syntax.Tree {
	tree := l.parse(file)
	l.graph.Manifests = append(l.graph.Manifests, tree.File)
	l.Report(tree.Diagnostics...)
	return tree
}

func (l *loader) parse(file *plan.File) *syntax.Tree {
	return l.request.Parse(module.File{Path: file.Path, Name: filepath.Base(file.Path)})
}

// Report implements [lab.Host].
func (l *loader) Report(diagnostics ...diag.Diagnostic) {
	l.diagnostics = append(l.diagnostics, diagnostics...)
}
