package loader

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"ex/compiler/diag"
	"ex/compiler/internal/chemical/plan"
	"ex/compiler/module"
	"ex/compiler/source"
	"ex/internal/gitcache"
)

// parallelFetches is how many repositories are fetched at once.
const parallelFetches = 8

// A selection is the revision in use of one remote module.
type selection struct {
	repository gitcache.Repository
	subdir     string
	span       source.Span
	job        *plan.Job

	// settled says that the revision has been fetched, after which no other takes its place.
	settled     bool
	checkout    gitcache.Checkout
	err         error
	module      *plan.Module
	diagnostics diag.List
}

// A remoteKey identifies a remote module, of which a graph has one revision.
type remoteKey struct {
	repository, subdir string
	// orphanBranch is set for a branch with no history in common with the others, which is a module of its own.
	orphanBranch string
}

// A remoteWalk finds the remote imports that jobs reach.
type remoteWalk struct {
	*loader
	seen       map[*plan.Module]bool
	selections map[remoteKey]*selection
	wave       []*selection
}

// fetchRemotes goes in waves, since a fetched module can ask for others. As in the compiler, a revision is chosen
// among those of the first wave that asks for the module:
//
//	app → json v1.0
//	app → web → json v2.0  // comes a wave later, so web gets v1.0
func (l *loader) fetchRemotes(jobs []*plan.Job) {
	w := remoteWalk{loader: l, seen: map[*plan.Module]bool{}, selections: map[remoteKey]*selection{}}
	for _, job := range jobs {
		w.visit(job.Roots, job)
	}
	for len(w.wave) > 0 {
		wave := w.wave
		w.wave = nil
		l.fetch(wave)
		for _, s := range wave {
			l.buildRemote(s)
		}
		for _, s := range wave {
			w.visit([]plan.Import{{Module: s.module}}, s.job)
		}
	}
}

func (w *remoteWalk) visit(imports []plan.Import, job *plan.Job) {
	for _, edge := range imports {
		if edge.Remote != nil {
			w.require(edge.Remote, edge.Span, job)
		} else if m := w.target(edge); m != nil && !w.seen[m] {
			w.seen[m] = true
			w.visit(m.Imports, job)
		}
	}
}

// require records a remote import, and queues its revision if that is now the selected one.
func (w *remoteWalk) require(remote *plan.Remote, at source.Span, job *plan.Job) {
	repository, subdir, err := validate(remote)
	if err != nil {
		problem := diag.New(InvalidRemote, at, "cannot import this remote module: %v", err)
		if !strings.Contains(remote.Address, "/") {
			problem = problem.Fix("For a library, leave out the quotes. For a folder, start with `./` or `../`.")
		}
		w.Report(problem)
		return
	}
	key := remoteKey{repository: repository.Name(), subdir: subdir}
	if remote.Orphan {
		key.orphanBranch = remote.Branch
	}
	s := w.selections[key]
	if s == nil {
		s = &selection{repository: repository, subdir: subdir, span: at, job: job}
		w.selections[key] = s
		w.wave = append(w.wave, s)
	} else {
		w.reselect(s, repository, at, cmp.Or(remote.Strategy, job.Strategy))
	}
	w.remotes[remote] = s
}

// reselect weighs another import of a selected repository, and reports a conflict between the two.
func (w *remoteWalk) reselect(s *selection, asked gitcache.Repository, at source.Span, strategy plan.Strategy) {
	if !w.replaces(s, asked, at, strategy) {
		return
	}
	if s.settled {
		w.Report(diag.New(OtherRevision, at, "`%s` is used in place of `%s`", s.repository, asked).
			See(s.span, "it is imported here, nearer to the target"))
		return
	}
	s.repository = asked
	s.span = at
}

func validate(remote *plan.Remote) (repository gitcache.Repository, subdir string, err error) {
	repository = gitcache.Repository{Version: remote.Version, Branch: remote.Branch, Commit: remote.Commit}
	if strings.IndexAny(remote.Address, "./") == 0 {
		return repository, "", errors.New("a local path starts with `./` or `../`, and takes no version, branch, commit or subdir")
	}
	repository.URL, err = gitcache.RepositoryURL(remote.Address)
	if err != nil {
		return repository, "", err
	}
	if remote.File.Checkout != "" && strings.HasPrefix(strings.ToLower(repository.URL), "file:") {
		return repository, "", errors.New("a remote module cannot import a repository of this machine")
	}
	subdir = path.Clean(remote.Subdir)
	if !filepath.IsLocal(subdir) {
		return repository, "", errors.New("its subdir lies outside the repository")
	}
	return repository, subdir, repository.Validate()
}

// replaces reports whether a revision that is asked for wins over the selected one.
func (l *loader) replaces(s *selection, asked gitcache.Repository, at source.Span, strategy plan.Strategy) bool {
	selected := s.repository
	selected.URL = asked.URL
	if selected == asked || strategy == plan.KeepPrevious {
		return false
	}
	if strategy == plan.OverridePrevious {
		return true
	}
	order, ordered := compareVersions(asked.Version, selected.Version)
	switch {
	case strategy == plan.RaiseError || !ordered:
		l.Report(diag.New(VersionConflict, at, "`%s` conflicts with `%s`", asked, selected).See(s.span, "the other is imported here"))
		return false
	case order == 0 && (asked.Commit != selected.Commit || asked.Branch != selected.Branch):
		l.Report(diag.New(OtherRevision, at, "`%s` is used in place of `%s`", selected, asked).See(s.span, "it is imported first here"))
	}
	if strategy == plan.PreferOlder {
		return order < 0
	}
	return order > 0
}

func (l *loader) fetch(wave []*selection) {
	var done atomic.Int64
	progress := func(step int64) {
		if l.request.Progress != nil {
			l.request.Progress("fetching", int(done.Add(step)), len(wave))
		}
	}
	progress(0)
	var group errgroup.Group
	group.SetLimit(parallelFetches)
	for _, s := range wave {
		group.Go(func() error {
			s.checkout, s.err = l.request.Remotes.Fetch(l.request.Context, s.repository, l.request.Offline)
			progress(1)
			return nil
		})
	}
	_ = group.Wait() // each selection keeps its own error
}

// buildRemote leaves the diagnostics with the selection: they count only if the graph imports it.
func (l *loader) buildRemote(s *selection) {
	s.settled = true
	if s.err != nil {
		s.diagnostics = diag.List{diag.New(FetchFailed, s.span, "cannot fetch `%s`: %v", s.repository, s.err)}
		return
	}
	if s.checkout.Stale != nil {
		const format = "using the cached `%s`, which may be out of date: %v"
		s.diagnostics = diag.List{diag.New(StaleRemote, s.span, format, s.repository, s.checkout.Stale)}
	}
	found := plan.File{Origin: module.Remote, Checkout: s.checkout.Dir, Version: s.repository.Revision()}
	shown := path.Join(s.repository.Name(), s.subdir)
	found, problem := l.declaration(found, filepath.Join(s.checkout.Dir, s.subdir), shown, s.span)
	if problem != nil {
		s.diagnostics = append(s.diagnostics, *problem)
		return
	}
	s.module = l.Build(l.file(found), s.job)
}

// target returns the module that an import leads to, or nil.
func (l *loader) target(edge plan.Import) *plan.Module {
	m := edge.Module
	if s := l.remotes[edge.Remote]; s != nil {
		m = s.module
	}
	for m != nil && m.Placeholder {
		m = m.Target
	}
	return m
}
