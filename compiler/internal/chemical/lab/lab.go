// Package lab evaluates build.lab scripts: a small interpreter over their trees, with the build API and a
// little of the standard library written in Go. A script can describe modules, and has no other effect.
package lab

import (
	"maps"
	"path/filepath"
	"slices"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/plan"
	"ex/compiler/internal/loading"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/compiler/syntax"
)

// The diagnostics of scripts.
const (
	NoBuildFunction diag.Code = "E2303"
	CannotEvaluate  diag.Code = "E2304"
	ScriptFault     diag.Code = "E2305"
	ScriptLimit     diag.Code = "E2306"
	CallNotRun      diag.Code = "W1605"
)

// The limits, for all the scripts of a target together.
const (
	// MaxSteps counts each statement and expression, and the memory that they take.
	MaxSteps = 5_000_000
	// MaxDepth is how deep calls, blocks and expressions can lie within each other.
	MaxDepth = 100_000
	// MaxJobs is the number of jobs.
	MaxJobs = 1000
)

// A Host gives an evaluator its files.
type Host interface {
	// Locate finds an imported file, whose path may start with @library. It reports a failure, and returns nil.
	Locate(from *plan.File, path string, at source.Span) *plan.File
	// Parse returns a script's tree, and reports its diagnostics.
	Parse(*plan.File) *syntax.Tree
	// Build returns the module that a manifest or a script gives a job.
	Build(*plan.File, *plan.Job) *plan.Module
	Report(...diag.Diagnostic)
}

// An Evaluator runs the scripts of one target. It is for one goroutine.
type Evaluator struct {
	host    Host
	request loading.Request

	scripts map[*plan.File]*script
	// functions has the name of each function and method that those scripts declare.
	functions map[string]bool
	frame     *frame
	// asked has each question about the configuration once.
	asked        []module.Condition
	steps, depth int
	stopped      bool
	active       map[activation]*progress
	warned       map[syntax.Node]bool

	args        map[string]string
	jobs        []*plan.Job
	defaultJob  *plan.Job
	cached      map[cacheKey]*plan.Module
	plugins     map[string]bool
	annotations map[string]bool
}

// An activation is a script's build function at work for a job.
type activation struct {
	script *script
	job    *plan.Job
}

type progress struct {
	entries int
	// placeholder stands for the result until there is one.
	placeholder *plan.Module
}

// An abort unwinds to the build function that was entered last. Its diagnostic has been reported.
type abort struct{}

// New returns an evaluator for a request's configuration and arguments.
func New(host Host, request loading.Request) *Evaluator {
	return &Evaluator{
		host: host, request: request, args: maps.Clone(request.Args),
		scripts: map[*plan.File]*script{}, functions: map[string]bool{},
		active: map[activation]*progress{}, warned: map[syntax.Node]bool{},
		cached: map[cacheKey]*plan.Module{}, plugins: map[string]bool{}, annotations: map[string]bool{},
	}
}

// Jobs returns the jobs that scripts have made, in order.
func (e *Evaluator) Jobs() []*plan.Job { return e.jobs }

// Annotations returns the names of those that scripts have created, sorted.
func (e *Evaluator) Annotations() []string { return slices.Sorted(maps.Keys(e.annotations)) }

// Run evaluates the target's script. A library's script is given a job, which gets the module that it returns.
func (e *Evaluator) Run(file *plan.File) {
	e.defaultJob = plan.NewJob(file, e.request.Config)
	e.jobs = append(e.jobs, e.defaultJob)
	s := e.script(file)
	result, ok := e.build(s, e.defaultJob, nil)
	if m, isModule := result.(moduleHandle); isModule && ok {
		e.defaultJob.Roots = append(e.defaultJob.Roots, plan.Import{Module: m.Module})
	} else if !ok {
		// The script did not get to say which modules count, so all of them do.
		for _, m := range s.modules {
			e.defaultJob.Roots = append(e.defaultJob.Roots, plan.Import{Module: m})
		}
	}
}

// Build evaluates the script of an imported folder, and returns its module or nil.
func (e *Evaluator) Build(file *plan.File, job *plan.Job) *plan.Module {
	s := e.script(file)
	result, _ := e.build(s, job, nil)
	if m, isModule := result.(moduleHandle); isModule {
		return m.Module
	}
	e.host.Report(diag.New(NoBuildFunction, s.members["build"].node.Name().Span(),
		"`build` gives its importer %s, not a module", result.describe()))
	return nil
}

// build calls a script's build function, by default with the context and the job. If that fails,
// the result is the last module that the script made, so that its importers can go on.
func (e *Evaluator) build(s *script, job *plan.Job, args []argument) (result value, ok bool) {
	declared := s.members["build"]
	if declared == nil || declared.node.Kind() != syntax.KindFuncDecl {
		if !s.tree.Diagnostics.HasErrors() {
			e.host.Report(diag.New(NoBuildFunction, s.tree.File.Span(0, 0), "`%s` has no `build` function", filepath.Base(s.file.Path)))
		}
		return nothing(), false
	}
	state := e.active[activation{s, job}]
	if state == nil {
		state = &progress{placeholder: &plan.Module{Placeholder: true}}
		e.active[activation{s, job}] = state
	}
	// A second entry may end at the script's cache. A third is a cycle, which flattening will name.
	if state.entries == 2 {
		return moduleHandle{Module: state.placeholder}, true
	}
	outerFrame := e.frame
	outerDepth := e.depth
	e.frame = &frame{scope: &s.namespace}
	state.entries++
	defer func() {
		e.frame = outerFrame
		e.depth = outerDepth
		state.entries--
		if recovered := recover(); recovered == (abort{}) {
			result = nothing()
			if len(s.modules) > 0 {
				result = moduleHandle{Module: s.modules[len(s.modules)-1]}
			}
		} else if recovered != nil {
			panic(recovered)
		}
		result = e.export(s, state, result)
	}()
	if args == nil {
		given := []argument{{value: contextHandle{}, node: declared.node}, {value: jobHandle{job}, node: declared.node}}
		args = given[:min(declared.node.Params().Len(), len(given))]
	}
	return e.invoke(&function{node: declared.node, scope: &s.namespace}, nil, args, declared.node.Name()), true
}

func (e *Evaluator) export(s *script, state *progress, result value) value {
	m, isModule := result.(moduleHandle)
	switch {
	case !isModule:
		return result
	case m.Module == state.placeholder:
		e.host.Report(diag.New(loading.ImportCycle, s.members["build"].node.Name().Span(),
			"import cycle: this script's module is the one that it asks itself for"))
	case !m.Placeholder:
		state.placeholder.Target = m.Module
		m.Exported = m.Exported || m.File == s.file
	}
	return moduleHandle{m.Module}
}

// nothing stands for a module that could not be loaded.
func nothing() value { return moduleHandle{Module: &plan.Module{Placeholder: true}} }

// fail reports a diagnostic and unwinds. In a script with syntax errors, those have said enough.
func (e *Evaluator) fail(at syntax.Node, d diag.Diagnostic) {
	if !at.Tree.Diagnostics.HasErrors() {
		e.host.Report(d)
	}
	panic(abort{})
}

// fault is for what would go wrong in the compiled script too.
func (e *Evaluator) fault(at syntax.Node, format string, args ...any) {
	e.fail(at, diag.New(ScriptFault, at.Span(), format, args...))
}

// mismatch refuses a value that is not of the wanted sort.
func (e *Evaluator) mismatch(at syntax.Node, got value, wanted string) {
	if u, isUnknown := got.(unknown); isUnknown {
		d := diag.New(CannotEvaluate, u.origin.Span(), "cannot evaluate `%s`, and the module graph may depend on it", excerpt(u.origin))
		if u.origin.Span() != at.Span() {
			d = d.See(at.Span(), "its value is needed here")
		}
		e.fail(at, d)
	}
	e.fault(at, "expected %s, found %s", wanted, got.describe())
}

func (e *Evaluator) unsupported(at syntax.Node) { e.mismatch(at, unknown{at}, "") }

// spend counts steps. Past a limit, all scripts stop.
func (e *Evaluator) spend(steps int, at syntax.Node) {
	before := e.steps
	e.steps += min(steps, MaxSteps+1)
	switch {
	case e.stopped:
		panic(abort{})
	case e.steps > MaxSteps:
		e.stop(at, "take more than the limit of %d steps", MaxSteps)
	case e.depth > MaxDepth:
		e.stop(at, "nest calls deeper than the limit of %d levels", MaxDepth)
	case before>>14 != e.steps>>14 && e.request.Context.Err() != nil:
		e.stop(at, "were interrupted after %d steps", e.steps)
	}
}

func (e *Evaluator) stop(at syntax.Node, format string, count int) {
	e.stopped = true
	e.fail(at, diag.New(ScriptLimit, at.Span(), "the build scripts "+format, count))
}
