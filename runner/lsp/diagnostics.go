package lsp

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"ex/compiler/diag"
	"ex/internal/report"
	"ex/runner/lsp/internal/workspace"
)

// quietTime is how long typing has to stop before whole projects are checked.
const quietTime = 200 * time.Millisecond

// keepDiagnosing publishes the diagnostics of each snapshot, until the session ends.
func (s *server) keepDiagnosing() {
	for s.life.Err() == nil {
		r := s.newRequest(s.workspace.Acquire())
		r.diagnose()
		r.snapshot.Release()
	}
}

// diagnose checks the document that is being typed in at once, and all the rest after a pause.
// It returns when the snapshot is stale.
func (r *request) diagnose() {
	current := r.snapshot.Context()
	r.inBackground(r.diagnoseFocus)
	if !pause(current, quietTime) {
		return
	}
	r.inBackground(r.compareWithDisk)
	r.inBackground(r.diagnoseDocuments)
	r.inBackground(r.diagnoseProjects)
	r.inBackground(r.followInputs)
	retry := firstRetry
	for {
		select {
		case <-current.Done():
			return
		case <-time.After(retry):
			r.inBackground(r.retryLoading)
			retry = min(2*retry, lastRetry)
		case <-r.disk.noticed:
			r.inBackground(r.compareWithDisk)
			r.inBackground(r.followInputs)
		}
	}
}

// inBackground does some work that no request waits for, unless the snapshot is stale.
func (r *request) inBackground(work func() error) {
	current := r.snapshot.Context()
	if current.Err() != nil {
		return
	}
	if err := r.guard(current, "diagnostics", work); err != nil && current.Err() == nil {
		r.log(protocol.MessageTypeError, "%v", err)
	}
}

func (r *request) diagnoseFocus() error {
	if document := r.snapshot.Focus(); document != nil {
		return r.diagnoseDocument(document)
	}
	return nil
}

func (r *request) diagnoseDocuments() error {
	for _, document := range r.snapshot.Documents() {
		if err := r.diagnoseDocument(document); err != nil {
			return err
		}
	}
	return nil
}

func (r *request) diagnoseDocument(document *workspace.Document) error {
	file, err := r.snapshot.File(document.File.Path)
	if errors.Is(err, workspace.ErrNoSource) { // a manifest, whose diagnostics come with its project's
		return nil
	}
	if err != nil {
		return err
	}
	r.publish(file.Path(), r.displayOf(file))
	return r.snapshot.Context().Err()
}

// displayOf returns what is shown in an open source, as far as the file alone tells.
func (r *request) displayOf(file *workspace.File) display {
	shown := display{found: file.Diagnostics(), late: r.publisher.lateMovedTo(file.Tree.File)}
	if r.features.dimming {
		shown.config = file.Context.Job().Config
		for _, branch := range file.DeadBranches() {
			shown.inactive = append(shown.inactive, branch.Span())
		}
	}
	return shown
}

// diagnoseProjects checks all the code of every project, and lints the open documents.
func (r *request) diagnoseProjects() error {
	projects, err := r.snapshot.Projects()
	if err != nil {
		return err
	}
	byPath := map[string][]report.Finding{}
	for _, path := range r.publisher.paths() {
		byPath[path] = nil // so that what was mended is taken back
	}
	faults := map[string]bool{}
	for _, project := range projects {
		found, limit := project.Diagnostics()
		if err := r.snapshot.Context().Err(); err != nil {
			return err
		}
		if limit != nil {
			r.logOnce(project.Target + ": " + limit.Error())
		}
		fault := project.SettingsFault()
		if fault != nil {
			faults[fault.Error()] = true
		}
		for _, d := range found {
			if d.Span.File == nil || !filepath.IsAbs(d.Span.File.Path) {
				r.logOnce(project.Target + ": " + d.Message)
			} else {
				byPath[d.Span.File.Path] = append(byPath[d.Span.File.Path], d)
			}
		}
	}
	for _, fault := range r.publisher.replaceFaults(faults) {
		r.show(protocol.MessageTypeError, "%s", fault)
	}
	for path, found := range byPath {
		if r.snapshot.Document(path) == nil {
			r.publish(path, display{found: found})
		}
	}
	for _, document := range r.snapshot.Documents() {
		if err := r.review(document.File.Path, byPath[document.File.Path]); err != nil {
			return err
		}
	}
	return nil
}

// review publishes all about an open document: with its lints, and with what checking whole projects has found in it.
func (r *request) review(path string, found []report.Finding) error {
	file, err := r.snapshot.File(path)
	if errors.Is(err, workspace.ErrNoSource) {
		r.publish(path, display{found: found})
		return nil
	}
	if err != nil {
		return err
	}
	r.publish(path, r.wholeDisplayOf(file, found))
	return r.snapshot.Context().Err()
}

// wholeDisplayOf is like displayOf, with the file's lints and with what checking whole projects has found in it.
func (r *request) wholeDisplayOf(file *workspace.File, found []report.Finding) display {
	shown := r.displayOf(file)
	lints, err := file.Lints()
	if err != nil && r.snapshot.Context().Err() == nil {
		r.logOnce("cannot lint " + file.Path() + ": " + err.Error())
	}
	shown.late = withoutRepeats(slices.Concat(found, lints), shown.found)
	return shown
}

// findingsNow returns what a source will show after the next pause. An editor that fixes on save does not wait for that.
func (r *request) findingsNow(file *workspace.File) ([]report.Finding, error) {
	found, _ := file.Project.Diagnostics() // a limit is logged when they are published
	isElsewhere := func(d report.Finding) bool { return d.Span.File == nil || d.Span.File.Path != file.Path() }
	shown := r.wholeDisplayOf(file, slices.DeleteFunc(found, isElsewhere))
	return shown.all(), r.snapshot.Context().Err()
}

// withoutRepeats returns each diagnostic of one file once, though several projects give it, unless it is known.
func withoutRepeats(found, known []report.Finding) (fresh []report.Finding) {
	type identity struct {
		start, end uint32
		code       diag.Code
		message    string
	}
	isSeen := map[identity]bool{}
	for index, d := range slices.Concat(known, found) {
		message, _, _ := strings.Cut(d.Message, " (if ") // a check of all configurations adds the condition
		id := identity{d.Span.Start, d.Span.End, d.Code, message}
		if index >= len(known) && !isSeen[id] {
			fresh = append(fresh, d)
		}
		isSeen[id] = true
	}
	return fresh
}
