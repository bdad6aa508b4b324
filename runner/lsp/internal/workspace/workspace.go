// Package workspace holds what an editor has open, and the projects that it belongs to.
//
// A [Workspace] is a sequence of [Snapshot]s, one for each change. A change cancels the work on the snapshot before it,
// and the next one takes over its analysis as soon as that work has stopped. So a change itself costs next to nothing,
// and whoever next asks a question pays for only what the change has touched.
package workspace

import (
	"context"
	"flag"
	"maps"
	"slices"
	"sync"

	"ex/compiler"
)

// A Workspace is the state of one editor. It is safe for concurrent use.
type Workspace struct {
	mutex   sync.Mutex
	life    context.Context
	current *Snapshot
}

// A JobMaker returns a new job, with the flags that change it.
type JobMaker = func() (*compiler.Job, *flag.FlagSet)

// New returns a workspace that loads its projects as the jobs say, and never fetches. Its work stops when life ends.
func New(life context.Context, newJob JobMaker) *Workspace {
	first := &Snapshot{newJob: newJob, documents: map[string]*Document{}, layout: newLayout(searchLater(nil))}
	first.run, first.cancel = context.WithCancel(life)
	return &Workspace{life: life, current: first}
}

// Acquire returns the current snapshot. The caller must release it, and soon once it is stale, since the next waits for that.
func (w *Workspace) Acquire() *Snapshot {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.current.users.Add(1)
	return w.current
}

// SetFolders replaces the folders that the editor has open.
func (w *Workspace) SetFolders(folders []Folder) {
	w.advance(func(next *Snapshot) {
		next.folders = folders
		next.layout = newLayout(searchLater(folders))
	})
}

// Open makes a document's text count in the place of the file on disk.
func (w *Workspace) Open(document *Document) {
	isSaved := document.isSaved()
	w.advance(func(next *Snapshot) {
		next.put(document)
		if !isSaved {
			next.forgetLayoutUnlessSource(document)
		}
	})
}

// Edit replaces an open document with its next version.
func (w *Workspace) Edit(document *Document) {
	w.advance(func(next *Snapshot) {
		next.put(document)
		next.edits++
		next.forgetLayoutUnlessSource(document)
	})
}

// Close makes the file on disk count again.
func (w *Workspace) Close(document *Document) {
	path := document.File.Path
	isSaved := document.isSaved()
	w.advance(func(next *Snapshot) {
		next.documents = maps.Clone(next.documents)
		delete(next.documents, path)
		if !isSaved {
			next.edits++
			next.change.suspect = func(other string) bool { return other == path }
			next.layout = newLayout(next.layout.targets)
		}
	})
}

// Suspect says that the files which a test selects may have changed on disk, and that others may have come or gone.
func (w *Workspace) Suspect(test func(path string) bool) {
	w.advance(func(next *Snapshot) {
		next.change.suspect = test
		next.layout = newLayout(searchLater(next.folders))
	})
}

// Reload says that files may have come or gone, though none has changed.
func (w *Workspace) Reload() {
	w.Suspect(func(string) bool { return false })
}

// SearchAgain looks for projects that have come or gone. It disturbs no work if there are none.
func (w *Workspace) SearchAgain() {
	w.mutex.Lock()
	folders := w.current.folders
	known := w.current.layout.targets
	w.mutex.Unlock()
	if !slices.Equal(search(folders), known()) {
		w.Reload()
	}
}

// advance makes the current snapshot stale, and puts a changed copy in its place.
func (w *Workspace) advance(apply func(next *Snapshot)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	last := w.current
	last.cancel()
	next := &Snapshot{
		newJob: last.newJob, folders: last.folders, documents: last.documents, focus: last.focus, edits: last.edits,
		layout: last.layout, previous: last,
	}
	next.run, next.cancel = context.WithCancel(w.life)
	apply(next)
	w.current = next
}
