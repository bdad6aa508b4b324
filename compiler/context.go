package compiler

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"ex/compiler/diag"
	"ex/compiler/internal/analysis"
	"ex/compiler/internal/chemical"
	"ex/compiler/internal/exscript"
	"ex/compiler/internal/intern"
	"ex/compiler/internal/loading"
	"ex/compiler/internal/replace"
	"ex/compiler/model"
	"ex/compiler/module"
	"ex/compiler/parallel"
	"ex/compiler/syntax"
	"ex/compiler/view"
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
	variants *variants
	// ids is nil unless the context is another's variant, whose modules keep their IDs in it.
	ids *loading.IDs
	// isTransient says that no other context takes over its graph or its analysis, which goes when it does.
	isTransient bool

	// chemical and exscript are for files outside the program, which can be in either language.
	chemical func() *chemical.FrontEnd
	exscript func() *exscript.FrontEnd

	graph   func() *loading.Graph
	parsing func() *parsing
	trees   func() [][]*syntax.Tree
	program func() *analysis.Program
	// analyzed has the diagnostics of analysis. Working them out sets expansions and expanded.
	analyzed func() diag.List
	view     func() *view.View
	// isParsed says that all of the graph's trees have been asked for.
	isParsed atomic.Bool
	// started is nil until the program is first asked for.
	started atomic.Pointer[analysis.Program]

	// expansionDepth counts the expansions that led to this context.
	expansions     []Expansion
	expanded       *TransformerContext
	expansionDepth int

	// buffers has the writers of finished results, for a transformer that writes many.
	buffers sync.Pool

	mutex       sync.Mutex
	diagnostics diag.List
	// gaps are those in the dependencies that the phases so far have found.
	gaps []loading.Gap
}

// NewContext returns a context for a job. It loads nothing yet. If a run was killed while it wrote the target's
// sources, NewContext finishes or undoes that write, and says which on the job's Stderr.
func NewContext(run context.Context, job Job) (*TransformerContext, error) {
	job.Stdout, job.Stderr = cmp.Or(job.Stdout, io.Discard), cmp.Or(job.Stderr, io.Discard)
	if job.Stdin == nil {
		job.Stdin = strings.NewReader("")
	}
	if job.Excludes == nil {
		job.Excludes = func(string) bool { return false }
	}
	if !job.Host.IsResolved {
		if err := job.resolveTarget(); err != nil {
			return nil, err
		}
		report, err := replace.Recover(replace.FolderOf(job.Target))
		if err != nil {
			return nil, err
		}
		if report != "" {
			_, _ = fmt.Fprintln(job.Stderr, report) // a message that cannot be shown is no reason to fail
		}
	}
	names := intern.NewTable()
	return newContext(run, job, newFrontEnd(job, names), names, newFileCache(), new(gitcache.Cache)), nil
}

func newContext(run context.Context, job Job, front frontEnd, names *intern.Table, files *fileCache, remotes *gitcache.Cache) *TransformerContext {
	c := &TransformerContext{run: run, job: job, frontEnd: front, names: names, files: files, remotes: remotes}
	c.paths = &loading.Paths{Overlay: files.overlay}
	c.chemical = sync.OnceValue(func() *chemical.FrontEnd { return chemical.New(names, job.Macros, job.Annotations) })
	c.exscript = sync.OnceValue(func() *exscript.FrontEnd { return exscript.New(names) })
	c.graph = sync.OnceValue(c.load)
	c.trees = sync.OnceValue(c.parse)
	c.program = sync.OnceValue(c.startAnalysis)
	c.analyzed = sync.OnceValue(c.finishAnalysis)
	c.parsing = sync.OnceValue(func() *parsing { return c.startParsing(c.fullTree) })
	c.view = sync.OnceValue(c.newView)
	c.variants = &variants{own: c, contexts: map[string]*TransformerContext{}}
	return c
}

// Context is cancelled when the user interrupts the run.
func (c *TransformerContext) Context() context.Context { return c.run }

// Job returns the target, its configuration and the run's arguments.
func (c *TransformerContext) Job() Job { return c.job }

// Language returns the target's language.
func (c *TransformerContext) Language() model.Language { return c.frontEnd }

// Graph returns the flattened module graph. It reads manifests and lists folders, and no Chemical source.
func (c *TransformerContext) Graph() *module.Graph { return &c.graph().Graph }

// Parse parses every file of the graph, and returns the trees module by module.
func (c *TransformerContext) Parse() []*syntax.Tree { return slices.Concat(c.trees()...) }

// Trees returns the tree of each of a module's files. It parses the whole graph first.
func (c *TransformerContext) Trees(m *module.Module) []*syntax.Tree { return c.trees()[m.Index] }

// Analyze returns the program's symbols, types and references, which are worked out as they are asked for.
// A program with errors still gives answers.
func (c *TransformerContext) Analyze() *model.Program { return c.program().Model }

// Report adds diagnostics to those that the run prints. An error makes its status 1.
func (c *TransformerContext) Report(diagnostics ...diag.Diagnostic) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.diagnostics = append(c.diagnostics, diagnostics...)
}

// Diagnostics returns what the phases so far and the transformer have reported, in order of place.
// Once [TransformerContext.Analyze] has been called, that includes all that is wrong in the target's own code.
// Libraries and remote modules are trusted to compile: one warning stands for all that ex misses of them.
func (c *TransformerContext) Diagnostics() diag.List {
	var analyzed diag.List
	if c.started.Load() != nil {
		analyzed = c.analyzed()
	}
	inBodies := c.files.bodyGaps()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	all := slices.Concat(c.diagnostics, analyzed)
	return append(all, gapWarning(slices.Concat(c.gaps, inBodies), all)...).Sorted()
}

// Time starts timing a phase for --timings, and returns the function that ends it.
func (c *TransformerContext) Time(phase string) (stop func()) {
	start := time.Now()
	return func() {
		if c.job.Host.Timing != nil {
			c.job.Host.Timing(phase, time.Since(start))
		}
	}
}

// Progress says how far a task has come. A terminal shows it once the task is slow.
func (c *TransformerContext) Progress(task string, done, total int) {
	if c.job.Host.Progress != nil {
		c.job.Host.Progress(task, done, total)
	}
}

func (c *TransformerContext) load() *loading.Graph {
	graph := c.graphFor(c.loadAnew)
	c.Report(graph.Diagnostics...)
	c.addGap(graph.Gaps...)
	return graph
}

func (c *TransformerContext) loadAnew() *loading.Graph {
	defer c.Time("load")()
	defer parallel.Blame(c.job.Target)
	graph := c.frontEnd.Load(loading.Request{
		Context: c.run, Target: c.job.Target, Config: c.job.Config, Libs: c.job.Libs, Args: c.job.BuildArgs,
		Offline: c.job.Offline, Remotes: c.remotes, Paths: c.paths,
		Progress: c.job.Host.Progress, Names: c.names, Read: c.readForGraph, Parse: c.parseForGraph,
	})
	graph.Diagnostics = append(graph.Diagnostics, c.checkNamedSource(graph)...)
	loading.MarkIncomplete(graph)
	if c.ids != nil {
		c.ids.Assign(graph.Modules)
	}
	loading.Adopt(graph, c.files.modules)
	if !c.isTransient {
		c.files.record(load{c.job, graph, c.paths})
	}
	return graph
}

func (c *TransformerContext) startAnalysis() *analysis.Program {
	program := c.programFor(c.newRequest(c.treeOf))
	c.started.Store(program)
	return program
}

// newRequest describes the program, with the trees that a function gives.
func (c *TransformerContext) newRequest(treeOf func(*module.Module, int) *syntax.Tree) analysis.Request {
	config := c.settled()
	request := analysis.Request{
		Context: c.run, Language: c.frontEnd, Analyzer: c.frontEnd.NewAnalyzer(config), Config: config, Modules: c.Graph().Modules,
		Tree: treeOf, Time: func() func() { return c.Time("analyze") },
	}
	request.Tolerated = c.graph().Tolerated
	request.CheckedFaulty = c.noteBodyGap
	request.Shared = c.files.units
	request.IsTransient = c.isTransient
	return request
}

// settled returns the configuration that the sources see.
func (c *TransformerContext) settled() module.Config { return c.graph().Settle(c.job.Config) }

// finishAnalysis checks what no question has needed of the target's own code, and returns the diagnostics.
func (c *TransformerContext) finishAnalysis() diag.List {
	program := c.programToCheck()
	found := program.DiagnosticsOf(func(m *module.Module) bool { return m.Origin == module.Own })
	if c.run.Err() != nil {
		return nil
	}
	var quota analysis.SuggestionQuota
	for _, unit := range program.Units {
		for _, file := range unit.Files {
			c.Report(c.reportOrTolerate(unit.Module, file.Tree, file.Tree.Diagnostics)...)
		}
		if unit.Module.Origin != module.Own {
			found = append(found, c.reportOrTolerate(unit.Module, nil, unit.Diagnostics)...)
			for _, file := range unit.Files {
				inOutline := file.OutlineDiagnostics(program.Model.Config, &quota)
				found = append(found, c.reportOrTolerate(unit.Module, file.Tree, inOutline)...)
			}
		}
	}
	c.files.releaseWorkers()
	if c.hasReplacers() {
		found = c.expand(program.Model, found)
	}
	return slices.DeleteFunc(found, func(d diag.Diagnostic) bool {
		if d.Span.File == nil {
			return false
		}
		file := program.File(d.Span.File.Path)
		return file != nil && !concernsUser(file.Module, d)
	})
}
