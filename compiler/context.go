package compiler

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"ex/compiler/diag"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/loading"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
	"ex/internal/gitcache"
)

// A TransformerContext is one program in one configuration. It does each phase once, when first asked,
// and is safe for concurrent use.
type TransformerContext struct {
	run      context.Context
	job      Job
	frontEnd frontEnd
	names    *intern.Table
	files    *fileCache
	remotes  *gitcache.Cache
	paths    *loading.Paths
	earlier  results // of the context that this one was derived from
	only     func(*model.File, syntax.Node) bool
	// novel and surveyed are set for a variant; see [TransformerContext.IsNovel].
	novel    map[*syntax.Tree]novelty
	surveyed *Liveness

	graph   func() *module.Graph
	parsing func() *parsing
	trees   func() [][]*syntax.Tree
	program func() *model.Program
	survey  func() *survey
	loaded  atomic.Pointer[module.Graph]
	checked atomic.Pointer[model.Program]

	// Analysis sets expansions and expanded. expansionDepth counts the expansions that led to this context.
	expansions     []Expansion
	expanded       *TransformerContext
	expansionDepth int

	mutex       sync.Mutex
	diagnostics diag.List
}

// results are what a derived context can build on. Any of them may be nil.
type results struct {
	graph   *module.Graph
	program *model.Program
	config  module.Config // that program was analyzed in
	// base is set when only the code that its program left out has to be analyzed.
	base func() *model.Program
}

// NewContext returns a context for a job. It only checks that the target exists.
func NewContext(run context.Context, job Job) (*TransformerContext, error) {
	var err error
	job.Target, err = resolveTarget(job.Target)
	if err != nil {
		return nil, err
	}
	job.Stdout, job.Stderr = cmp.Or(job.Stdout, io.Discard), cmp.Or(job.Stderr, io.Discard)
	names := intern.NewTable()
	return newContext(run, job, newFrontEnd(job, names), names, newFileCache(), new(gitcache.Cache)), nil
}

func newContext(run context.Context, job Job, front frontEnd, names *intern.Table, files *fileCache, remotes *gitcache.Cache) *TransformerContext {
	c := &TransformerContext{run: run, job: job, frontEnd: front, names: names, files: files, remotes: remotes, paths: new(loading.Paths)}
	c.graph, c.trees, c.program = sync.OnceValue(c.load), sync.OnceValue(c.parse), sync.OnceValue(c.analyzeAndKeep)
	c.parsing, c.survey = sync.OnceValue(c.startParsing), sync.OnceValue(c.takeSurvey)
	return c
}

// Context is cancelled when the user interrupts the run.
func (c *TransformerContext) Context() context.Context { return c.run }

// Job returns the target, its configuration and the run's arguments.
func (c *TransformerContext) Job() Job { return c.job }

// Language returns the target's language.
func (c *TransformerContext) Language() Language { return c.frontEnd }

// Graph returns the flattened module graph. It reads manifests and lists folders, and no Chemical source.
func (c *TransformerContext) Graph() *module.Graph { return c.graph() }

// Parse parses every file of the graph, and returns the trees module by module.
func (c *TransformerContext) Parse() []*syntax.Tree { return slices.Concat(c.trees()...) }

// Trees returns the tree of each of a module's files. It parses the whole graph first.
func (c *TransformerContext) Trees(m *module.Module) []*syntax.Tree { return c.trees()[m.Index] }

// Analyze resolves and checks the whole graph. A program with errors still gives a result.
func (c *TransformerContext) Analyze() *model.Program { return c.program() }

// AnalyzeOnce is [TransformerContext.Analyze] for a transformer that takes what it needs from the program
// and then has other work. Unless a watch needs it, the context keeps only the diagnostics.
func (c *TransformerContext) AnalyzeOnce() *model.Program {
	if c.job.Watched || c.hasReplacers() || c.checked.Load() != nil {
		return c.Analyze()
	}
	return c.analyze(false)
}

// Report adds diagnostics to those that the run prints. An error makes its status 1.
func (c *TransformerContext) Report(diagnostics ...diag.Diagnostic) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.diagnostics = append(c.diagnostics, diagnostics...)
}

// Diagnostics returns what the phases so far and the transformer have reported, in order of place.
func (c *TransformerContext) Diagnostics() diag.List {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.diagnostics.Sorted()
}

// Time starts timing a phase for --timings, and returns the function that ends it.
func (c *TransformerContext) Time(phase string) (stop func()) {
	start := time.Now()
	return func() {
		if c.job.Timing != nil {
			c.job.Timing(phase, time.Since(start))
		}
	}
}

// Progress says how far a task has come. A terminal shows it once the task is slow.
func (c *TransformerContext) Progress(task string, done, total int) {
	if c.job.Progress != nil {
		c.job.Progress(task, done, total)
	}
}

func (c *TransformerContext) load() *module.Graph {
	defer c.Time("load")()
	defer parallel.Blame(c.job.Target)
	graph, diagnostics := c.frontEnd.Load(loading.Request{
		Context: c.run, Target: c.job.Target, Config: c.job.Config, Libs: c.job.Libs, Args: c.job.BuildArgs,
		Offline: c.job.Offline, Remotes: c.remotes, Paths: c.paths,
		Progress: c.job.Progress, Names: c.names, Read: c.Read,
		Parse: c.tree,
	})
	loading.MarkIncomplete(graph, diagnostics)
	if c.earlier.graph != nil {
		loading.Adopt(graph, c.earlier.graph)
	}
	c.Report(diagnostics...)
	c.files.record(load{c.job, graph, diagnostics})
	c.loaded.Store(graph)
	return graph
}

func (c *TransformerContext) analyzeAndKeep() *model.Program { return c.analyze(true) }

func (c *TransformerContext) analyze(keep bool) *model.Program {
	modules, parsing := c.Graph().Modules, c.parsing()
	// Unless there is an analysis to compare the trees with, the front end parses while it would wait.
	trees := make([][]*syntax.Tree, len(modules))
	if c.earlier.program != nil {
		trees = c.trees()
	}
	defer c.Time("analyze")()
	units := make([]*model.Unit, len(modules))
	for index, m := range modules {
		imports := importedUnits(m, units)
		units[index] = c.unchangedUnit(m, trees[index], imports)
		if units[index] == nil {
			units[index] = newUnit(m, imports)
		}
	}
	request := model.Request{Units: units, Config: c.settled(), Names: c.names, Only: c.only, IgnoreTypes: c.job.IgnoreTypes}
	request.Tree = parsing.treeOf
	if c.earlier.base != nil {
		request.Base = c.earlier.base()
	}
	program := model.NewProgram(c.frontEnd, request, c.frontEnd.Analyze)
	c.trees()
	c.files.dismiss()
	if keep && request.Base == nil && request.Only == nil {
		c.checked.Store(program)
	}
	c.earlier.program = nil // or a chain of derived contexts would keep every program alive
	for _, d := range c.expand(program) {
		if d.Span.File != nil && program.File(d.Span.File.Path) != nil {
			c.reportIn(program.File(d.Span.File.Path).Module, d)
		} else {
			c.Report(d)
		}
	}
	return program
}

// reportIn reports what is found in a module's sources, without the warnings of code that the user cannot mend.
func (c *TransformerContext) reportIn(m *module.Module, diagnostics ...diag.Diagnostic) {
	for _, d := range diagnostics {
		if m.Origin == module.Own || d.Code.IsError() {
			c.Report(d)
		}
	}
}

func importedUnits(m *module.Module, units []*model.Unit) []*model.Unit {
	imports := make([]*model.Unit, len(m.Imports))
	for i, imported := range m.Imports {
		imports[i] = units[imported.Module.Index]
	}
	return imports
}

// newUnit returns a module's unit, whose files have no trees yet.
func newUnit(m *module.Module, imports []*model.Unit) *model.Unit {
	unit := &model.Unit{Module: m, Imports: imports, Files: make([]*model.File, len(m.Files))}
	for i, file := range m.Files {
		unit.Files[i] = &model.File{Module: m, Name: file.Name}
	}
	return unit
}
