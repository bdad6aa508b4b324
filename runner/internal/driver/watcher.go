package driver

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"ex/compiler"
	"ex/internal/host"
)

const (
	// settleTime is the silence that ends a burst of events, such as one save. A burst is cut at maxBurst.
	settleTime = 3 * time.Millisecond
	maxBurst   = 250 * time.Millisecond
	// targetPollTime is how often --watch looks for the changes that send no event.
	targetPollTime = 250 * time.Millisecond
	// retryTime is how often a graph that did not load is tried again without an event.
	retryTime = time.Second
)

// A Watcher waits for changes on disk. Events only tell it where to look: the files' contents decide,
// so neither an editor's temporary files nor the transformer's own output cause a run.
//
// An event comes only from within a watched folder. None comes when a folder above it is replaced, or when a link
// on the way to it is pointed elsewhere. So the watcher also polls where each path leads.
type Watcher struct {
	events *fsnotify.Watcher
	// missed says that events may have been lost, as when there are too many or a moved folder is deleted.
	missed chan struct{}
	// pollTime is how often it looks for the changes that send no event.
	pollTime time.Duration
	// destinations has what each path led to at the last look, or nil if to nothing.
	destinations map[string]fs.FileInfo
}

// A watcher waits for changes to one target.
type watcher struct {
	*Watcher
	// job has the target as the user named it, since which file a folder means can change.
	job compiler.Job
}

// A changeSet has the names of files and folders that events have mentioned.
type changeSet struct {
	names map[string]bool
	all   bool
}

func (s *changeSet) isEmpty() bool { return !s.all && len(s.names) == 0 }

// include goes by names alone, since symbolic links give one file many paths.
func (s *changeSet) include(path string) bool {
	names := strings.Split(path, string(filepath.Separator))
	return s.all || slices.ContainsFunc(names, func(name string) bool { return s.names[name] })
}

func newWatcher(job compiler.Job) (*watcher, error) {
	var err error
	job.Target, err = filepath.Abs(job.Target) // the current folder may be moved away
	if err != nil {
		return nil, err
	}
	disk, err := NewWatcher(targetPollTime)
	if err != nil {
		return nil, err
	}
	return &watcher{Watcher: disk, job: job}, nil
}

// NewWatcher returns a watcher that polls at the given interval.
func NewWatcher(pollTime time.Duration) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch for changes: %w", err)
	}
	w := &Watcher{events: events, missed: make(chan struct{}, 1), pollTime: pollTime}
	// fsnotify holds its lock until an error is taken, so whoever calls its methods cannot be the one to take them.
	go func() {
		for range events.Errors {
			select {
			case w.missed <- struct{}{}:
			default:
			}
		}
	}()
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() { _ = w.events.Close() } // nothing is lost if it fails

// next blocks until the target differs from what ctx saw, and returns a context for it.
func (w *watcher) next(ctx *compiler.TransformerContext) (*compiler.TransformerContext, error) {
	for {
		folders, routes, incomplete := w.inputs(ctx)
		suspect, err := w.Suspects(ctx.Context(), folders, routes, incomplete)
		if err != nil {
			return nil, err
		}
		if fresh, err := compiler.NewContext(ctx.Context(), w.job); err == nil && fresh.Job().Target != ctx.Job().Target {
			return fresh, nil
		}
		if refreshed := host.Of(ctx).Refresh(suspect); refreshed != nil {
			return refreshed, nil
		}
	}
}

// Suspects blocks until there is reason to compare some [compiler.TransformerContext.Inputs] with the disk, and returns
// a test for the paths that may have changed. With an error, the test has what was noticed until then.
func (w *Watcher) Suspects(run context.Context, folders, routes []string, incomplete bool) (func(path string) bool, error) {
	paths := slices.Concat(folders, routes)
	changed := &changeSet{names: map[string]bool{}}
	retry := time.Now().Add(retryTime)
	for {
		w.poll(paths, changed)
		if err := w.follow(folders, changed); err != nil {
			return changed.include, err
		}
		if !changed.isEmpty() || incomplete && time.Now().After(retry) {
			return changed.include, nil
		}
		if err := w.wait(run, changed); err != nil || !changed.isEmpty() {
			return changed.include, err
		}
	}
}

// inputs adds to those of a context the places where a nearer manifest may appear: the target as the user named it,
// and each folder from there up to the project's.
func (w *watcher) inputs(ctx *compiler.TransformerContext) (folders, routes []string, incomplete bool) {
	folders, routes, incomplete = host.Of(ctx).Inputs()
	folders = append(folders, w.job.Target)
	project := filepath.Dir(ctx.Job().Target)
	// A manifest is looked for above both the real path and the one with links.
	for _, folder := range []string{nearestFolder(w.job.Target), filepath.Dir(w.job.Target)} {
		for ; isBelow(folder, project); folder = filepath.Dir(folder) {
			folders = append(folders, folder)
		}
	}
	return folders, routes, incomplete
}

func isBelow(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && relative != "." && filepath.IsLocal(relative)
}

// poll notes the paths that lead to something else than at the last look, or that it has not looked at before.
func (w *Watcher) poll(paths []string, changed *changeSet) {
	now := make(map[string]fs.FileInfo, len(paths))
	for _, path := range paths {
		info, _ := os.Stat(path) // nil if it leads nowhere
		now[path] = info
		before, known := w.destinations[path]
		if known && sameDestination(before, info) {
			continue
		}
		changed.names[filepath.Base(path)] = true
		if known && before != nil && before.IsDir() {
			_ = w.events.Remove(path) // if it is watched, the watch is on the folder that was there
		}
	}
	w.destinations = now
}

// sameDestination also compares a file's time, since a linked file can lie in a folder that is not watched.
func sameDestination(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && (a.IsDir() || a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size())
}

// follow watches the folders. What is in a newly watched one is suspect: it may have changed since it was read.
func (w *Watcher) follow(folders []string, changed *changeSet) error {
	watched := w.events.WatchList()
	slices.Sort(watched)
	for _, folder := range folders {
		if _, known := slices.BinarySearch(watched, folder); known {
			continue
		}
		folder = nearestFolder(folder)
		at, known := slices.BinarySearch(watched, folder)
		if known {
			continue
		}
		switch err := w.events.Add(folder); {
		case err == nil, errors.Is(err, fs.ErrNotExist):
			watched = slices.Insert(watched, at, folder)
			changed.names[filepath.Base(folder)] = true
		case !errors.Is(err, fs.ErrPermission): // which loading has reported
			return fmt.Errorf("cannot watch %s (is the system's limit on watched folders reached?): %w", folder, err)
		}
	}
	return nil
}

// nearestFolder returns the real path of a folder, or of the one that would see it appear.
func nearestFolder(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			if info, err := os.Stat(resolved); err == nil && info.IsDir() {
				return resolved
			}
		}
	}
	return path
}

// wait collects one burst of events, or none if it is time to poll.
func (w *Watcher) wait(run context.Context, changed *changeSet) error {
	var cut <-chan time.Time
	silence := time.After(w.pollTime)
	for {
		select {
		case <-run.Done():
			return context.Canceled
		case <-silence:
			return nil
		case <-cut:
			return nil
		case <-w.missed:
			changed.all = true
		case event := <-w.events.Events:
			changed.names[filepath.Base(event.Name)] = true
			if event.Has(fsnotify.Rename) {
				w.forget(event.Name)
			}
		}
		silence = time.After(settleTime)
		if cut == nil {
			cut = time.After(maxBurst)
		}
	}
}

// forget stops watching under a folder that has moved, so that whatever takes its place is watched afresh.
func (w *Watcher) forget(moved string) {
	for _, folder := range w.events.WatchList() {
		if strings.HasPrefix(folder+string(filepath.Separator), moved+string(filepath.Separator)) {
			_ = w.events.Remove(folder) // it may have gone by itself
		}
	}
}
