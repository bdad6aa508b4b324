package lsp

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"go.lsp.dev/protocol"

	"ex/internal/host"
	"ex/runner/internal/driver"
	"ex/runner/lsp/internal/workspace"
)

const (
	// pollTime is how often the server looks for the changes that send no event, such as a folder that is replaced.
	pollTime = 2 * time.Second
	// searchShare bounds the time that goes into searching the folders for new projects, to one part in so many.
	searchShare = 10
	// idleSearchShare does that for the searches that no event has asked for.
	idleSearchShare = 100
	// A project that does not load is tried again after firstRetry, and then after twice as long each time.
	firstRetry = time.Second
	lastRetry  = time.Minute
)

// A diskWatch passes messages between the goroutine that checks the projects and the one that watches their files.
// The server watches by itself, since many editors do not, and none does outside of its folders.
type diskWatch struct {
	mutex  sync.Mutex
	inputs inputs
	// restart makes the watcher take up new inputs.
	restart context.CancelFunc
	// suspects select the files that may have changed, and noticed has a value when one is added.
	suspects []func(path string) bool
	noticed  chan struct{}
}

// inputs are as [ex/compiler.TransformerContext.Inputs] gives them, for all projects.
type inputs struct {
	folders, routes []string
}

func newDiskWatch() *diskWatch {
	return &diskWatch{restart: func() {}, noticed: make(chan struct{}, 1)}
}

// followInputs has the watcher look at all that the projects have read, and where a manifest for an open document may appear.
func (r *request) followInputs() error {
	projects, err := r.snapshot.Projects()
	if err != nil {
		return err
	}
	var all inputs
	for _, project := range projects {
		folders, routes, _ := host.Of(project.Context()).Inputs()
		all.folders = append(all.folders, folders...)
		all.routes = append(all.routes, routes...)
	}
	for _, folder := range r.snapshot.Folders() {
		all.folders = append(all.folders, folder.Path)
		for _, document := range r.snapshot.Documents() {
			for dir := filepath.Dir(document.File.Path); folder.Has(dir) && dir != folder.Path; dir = filepath.Dir(dir) {
				all.folders = append(all.folders, dir)
			}
		}
	}
	all.folders = slices.Compact(slices.Sorted(slices.Values(all.folders)))
	all.routes = slices.Compact(slices.Sorted(slices.Values(all.routes)))
	if r.snapshot.Context().Err() == nil {
		r.disk.setInputs(all)
	}
	return nil
}

func (w *diskWatch) setInputs(all inputs) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if slices.Equal(all.folders, w.inputs.folders) && slices.Equal(all.routes, w.inputs.routes) {
		return
	}
	w.inputs = all
	w.restart()
}

// current returns the inputs, and a context that ends when they change.
func (w *diskWatch) current(life context.Context) (context.Context, inputs) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.restart()
	run, cancel := context.WithCancel(life)
	w.restart = cancel
	return run, w.inputs
}

func (w *diskWatch) addSuspects(tests ...func(string) bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.suspects = append(w.suspects, tests...)
	select {
	case w.noticed <- struct{}{}:
	default:
	}
}

func (w *diskWatch) takeSuspects() (tests []func(string) bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	tests, w.suspects = w.suspects, nil
	return tests
}

// keepWatching reports what may have changed on disk, until the session ends.
func (s *server) keepWatching() {
	if err := s.watch(); err != nil && s.life.Err() == nil {
		s.show(protocol.MessageTypeWarning, "ex does not follow changes on disk any more: %v", err)
	}
}

func (s *server) watch() error {
	watcher, err := driver.NewWatcher(pollTime)
	if err != nil {
		return err
	}
	defer watcher.Close()
	for s.life.Err() == nil {
		run, watched := s.disk.current(s.life)
		suspect, err := watcher.Suspects(run, watched.folders, watched.routes, false)
		if err != nil && run.Err() == nil {
			return err
		}
		s.disk.addSuspects(suspect)
		start := time.Now()
		s.workspace.SearchAgain()
		pause(s.life, searchShare*time.Since(start))
	}
	return nil
}

// keepSearching looks for new projects now and then, until the session ends. Only the folders that projects read are
// watched, so a manifest that appears in any other sends no event.
func (s *server) keepSearching() {
	for wait := pollTime; pause(s.life, wait); {
		start := time.Now()
		s.workspace.SearchAgain()
		wait = max(pollTime, idleSearchShare*time.Since(start))
	}
}

// compareWithDisk makes the snapshot stale if a suspect has really changed. Most have not, as when an open document
// is saved, and then no work is disturbed.
func (r *request) compareWithDisk() error {
	suspects := r.disk.takeSuspects()
	if len(suspects) == 0 {
		return nil
	}
	return r.compareSuspects(suspects)
}

// requireCurrentDisk compares all files with the disk, without waiting for the watcher. A refactoring would otherwise
// miss a use that another program has just written. If one differs, the snapshot is stale and the question starts again.
func (r *request) requireCurrentDisk() error {
	r.workspace.SearchAgain()
	err := r.compareSuspects([]func(string) bool{anyPath})
	return cmp.Or(err, r.snapshot.Context().Err())
}

func anyPath(string) bool { return true }

func (r *request) compareSuspects(suspects []func(path string) bool) error {
	projects, err := r.snapshot.Projects()
	differs := slices.ContainsFunc(projects, func(project *workspace.Project) bool { return project.DiffersFromDisk(suspects) })
	switch {
	case r.snapshot.Context().Err() != nil:
		r.disk.addSuspects(suspects...)
	case differs:
		r.workspace.Suspect(func(path string) bool {
			return slices.ContainsFunc(suspects, func(test func(string) bool) bool { return test(path) })
		})
		r.refreshViews()
	}
	return err
}

// retryLoading makes the snapshot stale if a project that did not load would now load differently.
// What it lacks can appear where nothing is watched, as when another run fetches a remote module.
func (r *request) retryLoading() error {
	projects, err := r.snapshot.Projects()
	differs := slices.ContainsFunc(projects, func(project *workspace.Project) bool {
		_, _, isIncomplete := host.Of(project.Context()).Inputs()
		return isIncomplete && project.DiffersFromDisk(nil)
	})
	if differs && r.snapshot.Context().Err() == nil {
		r.workspace.Reload()
		r.refreshViews()
	}
	return err
}

// DidChangeWatchedFiles takes an editor's word for a change, so that its next question already sees it.
func (r *request) DidChangeWatchedFiles(_ context.Context, params *protocol.DidChangeWatchedFilesParams) error {
	var changed []workspace.Folder // a file counts as a folder with only itself in it
	for _, event := range params.Changes {
		if path, ok := r.pathOf(event.URI); ok && (r.snapshot.Document(path) == nil || event.Type != protocol.FileChangeTypeChanged) {
			changed = append(changed, workspace.Folder{Path: path})
		}
	}
	if len(changed) > 0 {
		r.workspace.Suspect(func(path string) bool {
			return slices.ContainsFunc(changed, func(folder workspace.Folder) bool { return folder.Has(path) })
		})
		r.refreshViews()
	}
	return nil
}

// refreshViews asks the editor to ask again for what it shows in the text, which may have changed though the text has not.
// An editor that fails to do so only shows it a little longer.
func (s *server) refreshViews() {
	if s.features.tokensRefresh {
		go func() { _ = s.client.SemanticTokensRefresh(s.life) }()
	}
	if s.features.hintsRefresh {
		go func() { _ = s.client.InlayHintRefresh(s.life) }()
	}
}

// pause waits for some time, and reports false if the context ends first.
func pause(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-ctx.Done():
		return false
	}
}
