package workspace

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
)

// A Snapshot is the workspace between two changes. It is safe for concurrent use.
// Nothing that comes from it, such as a file or a symbol, may be used once it is released.
type Snapshot struct {
	newJob  JobMaker
	folders []Folder
	// documents are keyed by real path.
	documents map[string]*Document
	// focus is the path of the document that was last opened or edited.
	focus string
	// edits counts the changes of text that have led here.
	edits  int
	layout *layout

	run    context.Context
	cancel context.CancelFunc
	users  sync.WaitGroup

	// previous and change are kept only until the snapshot has taken over the projects.
	previous *Snapshot
	change   change
	takeover sync.Once

	mutex    sync.Mutex
	projects map[string]*Project
}

// A change is how a snapshot differs from the one before it.
type change struct {
	// document, if set, was opened or edited.
	document *Document
	// suspect, if set, selects the files that may have changed on disk.
	suspect func(path string) bool
}

// Release ends a use that [Workspace.Acquire] began.
func (s *Snapshot) Release() { s.users.Done() }

// Context is cancelled when the snapshot becomes stale. From then on its answers mean nothing.
func (s *Snapshot) Context() context.Context { return s.run }

// HasSameTexts reports whether no document was edited between two snapshots, so that positions mean the same in both.
func (s *Snapshot) HasSameTexts(other *Snapshot) bool { return s.edits == other.edits }

// Document returns the open document with a real path, or nil.
func (s *Snapshot) Document(path string) *Document { return s.documents[path] }

// Documents returns the open documents, in order of path.
func (s *Snapshot) Documents() []*Document {
	byPath := func(a, b *Document) int { return strings.Compare(a.File.Path, b.File.Path) }
	return slices.SortedFunc(maps.Values(s.documents), byPath)
}

// Focus returns the document that was last opened or edited, or nil if it is closed.
func (s *Snapshot) Focus() *Document { return s.documents[s.focus] }

// Folders returns those that the editor has open. Callers must not change the list.
func (s *Snapshot) Folders() []Folder { return s.folders }

// texts returns the text of each open document, by its path.
func (s *Snapshot) texts() map[string]string {
	texts := make(map[string]string, len(s.documents))
	for path, document := range s.documents {
		texts[path] = document.File.Text
	}
	return texts
}

func (s *Snapshot) put(document *Document) {
	s.documents = maps.Clone(s.documents)
	s.documents[document.File.Path] = document
	s.focus = document.File.Path
	s.change.document = document
}

// forgetLayoutUnlessSource is for a document whose text has changed. One that is not known as a source may be a manifest.
func (s *Snapshot) forgetLayoutUnlessSource(document *Document) {
	if !s.layout.isSource(document.File.Path) {
		s.layout = newLayout(s.layout.targets)
	}
}

// takeOverProjects waits until nobody uses the previous snapshot, and then takes its projects.
func (s *Snapshot) takeOverProjects() {
	s.takeover.Do(func() {
		s.projects = map[string]*Project{}
		if s.previous == nil {
			return
		}
		s.previous.users.Wait()
		s.previous.takeOverProjects()
		for target, project := range s.previous.projects {
			s.projects[target] = project.next(s)
		}
		s.previous = nil
	})
}

// project returns the project of a target, which it starts if it is new.
func (s *Snapshot) project(target string) *Project {
	s.takeOverProjects()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.projects[target] == nil {
		s.projects[target] = newProject(s, target)
	}
	return s.projects[target]
}

// Projects returns those of the folders, and then those of the open documents. It lets go of all others.
func (s *Snapshot) Projects() ([]*Project, error) {
	targets := slices.Clone(s.roots())
	for _, document := range s.Documents() {
		if target := s.targetOf(document.File.Path); target != "" && !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	if err := s.run.Err(); err != nil {
		return nil, err
	}
	projects := make([]*Project, len(targets))
	for index, target := range targets {
		projects[index] = s.project(target)
	}
	s.takeOverProjects()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	maps.DeleteFunc(s.projects, func(target string, _ *Project) bool { return !slices.Contains(targets, target) })
	return projects, nil
}

// ProjectOf returns the project that a source or a manifest is checked with.
func (s *Snapshot) ProjectOf(path string) (*Project, error) {
	if target := s.targetOf(path); target != "" {
		return s.project(target), nil
	}
	return nil, ErrNoSource
}
