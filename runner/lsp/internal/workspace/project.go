package workspace

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"ex/compiler"
	"ex/compiler/diag"
	"ex/compiler/module"
	"ex/internal/host"
	"ex/internal/settings"
)

// A Project is one target in one snapshot. It is loaded, or brought up to date, when it is first asked about.
type Project struct {
	// Target is as [compiler.FindTargets] gives it.
	Target   string
	snapshot *Snapshot

	// Context returns the project in the workspace's configuration, with the text of every open document.
	Context func() *compiler.TransformerContext
	// latest is nil until the project is loaded. Until Context is called, it is that of an earlier snapshot.
	latest *compiler.TransformerContext
	setup  setup
	// texts and suspects are the changes that latest has not seen.
	texts    map[string]string
	suspects []func(path string) bool

	mutex sync.Mutex
	// variants are keyed by the names of their configurations.
	variants map[string]*compiler.TransformerContext
}

func newProject(s *Snapshot, target string) *Project {
	p := &Project{Target: target, snapshot: s, texts: map[string]string{}, variants: map[string]*compiler.TransformerContext{}}
	p.Context = sync.OnceValue(p.update)
	return p
}

// next returns the project in the next snapshot. Nobody uses this one any more.
func (p *Project) next(s *Snapshot) *Project {
	next := newProject(s, p.Target)
	if p.latest == nil {
		return next
	}
	next.latest = p.latest
	next.setup = p.setup
	next.texts = p.texts
	next.suspects = p.suspects
	if document := s.change.document; document != nil {
		next.texts[document.File.Path] = document.File.Text
	}
	if s.change.suspect != nil {
		next.suspects = append(next.suspects, s.change.suspect)
	}
	return next
}

func (p *Project) update() *compiler.TransformerContext {
	ctx := p.latest
	p.latest = nil // after a panic, the next snapshot loads the project afresh
	if ctx != nil {
		ctx = p.catchUp(ctx)
	}
	if ctx == nil {
		ctx = p.load()
	}
	p.latest = ctx
	return ctx
}

func (p *Project) load() *compiler.TransformerContext {
	job, flags := p.snapshot.newJob()
	job.Target = p.Target
	job.Host.IsResolved = true
	job.Offline = true
	texts := p.snapshot.texts()
	ctx := start(p.snapshot.run, *job, texts)
	p.setup = readSetup(ctx)
	if p.setup.settings.File == nil {
		return ctx
	}
	p.setup.configure(job, flags)
	ctx = start(p.snapshot.run, *job, texts)
	readSetup(ctx) // so that ex.toml is among its inputs
	return ctx
}

// start returns a context for a resolved job, in which some files have other texts than on disk.
func start(run context.Context, job compiler.Job, texts map[string]string) *compiler.TransformerContext {
	ctx, _ := compiler.NewContext(run, job) // only resolving a target can fail
	return ctx.Derive(compiler.Change{Texts: texts})
}

// catchUp applies the changes to the context of an earlier snapshot. It returns nil if the project's settings are others now.
func (p *Project) catchUp(earlier *compiler.TransformerContext) *compiler.TransformerContext {
	ctx := host.Of(earlier).Advance(p.snapshot.run, p.texts)
	mayHaveOtherSetup := len(p.suspects) > 0
	for path := range p.texts {
		mayHaveOtherSetup = mayHaveOtherSetup || filepath.Base(path) == settings.FileName
	}
	p.texts = map[string]string{}
	if len(p.suspects) > 0 {
		ctx = cmp.Or(p.refresh(ctx, p.suspects), ctx)
	}
	if p.snapshot.run.Err() == nil { // or else it may not have looked at everything
		p.suspects = nil
	}
	if mayHaveOtherSetup && !readSetup(ctx).equal(p.setup) {
		return nil
	}
	return ctx
}

// refresh is [compiler.TransformerContext.Refresh] for the files that are not open.
func (p *Project) refresh(ctx *compiler.TransformerContext, suspects []func(string) bool) *compiler.TransformerContext {
	return host.Of(ctx).Refresh(func(path string) bool {
		selects := func(test func(string) bool) bool { return test(path) }
		return p.snapshot.documents[path] == nil && slices.ContainsFunc(suspects, selects)
	})
}

// DiffersFromDisk reports whether a file has come or gone, or one has changed that a test selects and that is not open.
func (p *Project) DiffersFromDisk(suspects []func(path string) bool) bool {
	return p.refresh(p.Context(), suspects) != nil
}

// In returns the project in a configuration. For nil, that is the workspace's.
func (p *Project) In(config *module.Config) *compiler.TransformerContext {
	usual := p.Context()
	if config == nil {
		return usual
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	name := config.String()
	if p.variants[name] == nil {
		p.variants[name] = usual.Derive(compiler.Change{Config: config})
	}
	return p.variants[name]
}

// Fetcher returns the work of fetching the remote modules of every configuration. It does not use the snapshot,
// so no edit cancels it. Its error is the first that keeps the project from loading.
func (p *Project) Fetcher() func(context.Context) error {
	job := p.Context().Job()
	job.Offline = false
	texts := p.snapshot.texts()
	return func(run context.Context) error {
		ctx := start(run, job, texts)
		ctx.Graph()
		faults := ctx.Diagnostics()
		ctx.View()
		if index := slices.IndexFunc(faults, func(d diag.Diagnostic) bool { return d.Code.IsError() }); index >= 0 {
			return errors.New(faults[index].Message)
		}
		return nil
	}
}
