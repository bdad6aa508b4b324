package edit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"ex/compiler"
	"ex/compiler/internal/textfile"
	"ex/compiler/source"
)

// A draftStep is a step that has not been taken, for a look at what it would do. It implements [drafting.Draft].
type draftStep struct {
	session       *Session
	before, after []Target
	edits         []Edit
	files         []FileChange
	// starts has the offset of each edit in the new text of its file.
	starts []uint32
	// revisions are by the paths after the step.
	revisions map[string]*revision
}

// try makes edits and file changes to a copy of the current code.
func (s *Session) try(edits []Edit, files []FileChange) (*draftStep, error) {
	draft := &draftStep{session: s, before: s.current, after: s.current, edits: edits, files: files}
	draft.starts = make([]uint32, len(edits))
	draft.revisions = map[string]*revision{}
	byFile := map[string][]int{}
	for index, e := range edits {
		if file := e.Span.File; file == nil || e.Span.Start > e.Span.End || int(e.Span.End) > len(file.Text) {
			return nil, fmt.Errorf("the edit to %q has no place in a file", e.Text)
		}
		byFile[e.Span.File.Path] = append(byFile[e.Span.File.Path], index)
	}
	all, err := s.withEditedFiles(files, slices.Sorted(maps.Keys(byFile)))
	if err != nil {
		return nil, err
	}
	change := compiler.Change{Texts: map[string]string{}}
	for _, file := range all {
		if file.From != "" && file.From != file.To {
			change.Removed = append(change.Removed, file.From)
		}
		if file.To == "" {
			continue
		}
		r, err := s.revise(draft, file, byFile[cmp.Or(file.From, file.To)])
		if err != nil {
			return nil, err
		}
		draft.revisions[file.To] = r
		if r.text.String() != r.before.Text || file.From != file.To {
			change.Texts[file.To] = r.text.String()
		}
	}
	if len(change.Texts) > 0 || len(change.Removed) > 0 {
		draft.after = withChange(s.current, change)
	}
	return draft, nil
}

// revise makes the edits with the given indices to a file.
func (s *Session) revise(draft *draftStep, change FileChange, indices []int) (*revision, error) {
	edits := draft.edits
	file := source.NewFile(change.To, "")
	if change.From != "" {
		if len(indices) > 0 {
			if reason, editable := s.requireEditable(edits[indices[0]].Span); !editable {
				return nil, s.Refuse(reason)
			}
		}
		var err error
		file, err = s.current[0].Context.Read(change.From)
		if err != nil {
			return nil, err
		}
	}
	for _, index := range indices {
		if edits[index].Span.File.Text != file.Text {
			return nil, fmt.Errorf("an edit to %s was made for an earlier text of it", source.DisplayPath(file.Path))
		}
	}
	r, overlaps := revise(file, edits, indices, draft.starts)
	switch {
	case overlaps != nil:
		return nil, s.Refuse(overlaps...)
	case r.text.Len() > source.MaxFileSize:
		return nil, fmt.Errorf("after the edits to %s, %w", source.DisplayPath(file.Path), textfile.ErrTooLarge)
	}
	r.isCreated = change.From == ""
	return r, nil
}

func (d *draftStep) Targets() []Target { return d.after }

func (d *draftStep) Start(index int) uint32 { return d.starts[index] }

func (d *draftStep) Accept() error { return d.session.accept(d) }

// accept takes the step that a draft describes, unless a name would change its meaning.
func (s *Session) accept(draft *draftStep) error {
	if draft.before[0].Context != s.current[0].Context {
		return errors.New("the draft was made before the last step")
	}
	if draft.after[0].Context == s.current[0].Context {
		return nil
	}
	affected, outcome, err := s.compareMeanings(draft)
	if err != nil {
		return s.refuseIncomplete(err)
	}
	if len(outcome.changed) > 0 {
		return s.Refuse(outcome.changed...)
	}
	s.record(draft, affected)
	return nil
}

// record notes a step. It changes no map or slice that a copy of the session has.
func (s *Session) record(draft *draftStep, affected scope) {
	s.affected = maps.Clone(s.affected)
	maps.Copy(s.affected, affected)
	s.files = maps.Clone(s.files)
	s.recordFileChanges(draft.files)
	for path, r := range draft.revisions {
		s.files[path] = append(slices.Clip(s.files[path]), r)
	}
	s.steps = append(slices.Clip(s.steps), draft.revisions)
	s.current = draft.after
}
