package edit

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"ex/compiler/internal/textfile"
	"ex/compiler/source"
)

// A Draft is a step that has not been taken, for a look at what it would do.
type Draft struct {
	before, after []Target
	edits         []Edit
	// starts has the offset of each edit in the new text of its file.
	starts    []uint32
	revisions map[string]*revision
}

// Try makes edits to a copy of the current code.
func (s *Session) Try(edits []Edit) (*Draft, error) {
	byFile := map[string][]int{}
	for index, e := range edits {
		if file := e.Span.File; file == nil || e.Span.Start > e.Span.End || int(e.Span.End) > len(file.Text) {
			return nil, fmt.Errorf("the edit to %q has no place in a file", e.Text)
		}
		byFile[e.Span.File.Path] = append(byFile[e.Span.File.Path], index)
	}
	draft := &Draft{before: s.current, after: s.current, edits: edits, starts: make([]uint32, len(edits)), revisions: map[string]*revision{}}
	texts := map[string]string{}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		r, err := s.revise(draft, byFile[path])
		if err != nil {
			return nil, err
		}
		draft.revisions[path] = r
		if r.text.String() != r.before.Text {
			texts[path] = r.text.String()
		}
	}
	if len(texts) > 0 {
		draft.after = withTexts(s.current, texts)
	}
	return draft, nil
}

func (s *Session) revise(draft *Draft, indices []int) (*revision, error) {
	edits := draft.edits
	first := edits[indices[0]].Span
	if reason, editable := s.RequireEditable(first); !editable {
		return nil, s.Refuse(reason)
	}
	file, err := s.current[0].Context.Read(first.File.Path)
	if err != nil {
		return nil, err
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
	return r, nil
}

// Targets returns the code with the draft's edits, in the order of [Session.Targets].
func (d *Draft) Targets() []Target { return d.after }

// Start returns the offset, in the new text of its file, of the edit with the given index.
func (d *Draft) Start(index int) uint32 { return d.starts[index] }

// Accept takes the step that a draft describes, unless a name would change its meaning.
func (s *Session) Accept(draft *Draft) error {
	if draft.before[0].Context != s.current[0].Context {
		return errors.New("the draft was made before the last step")
	}
	if draft.after[0].Context == s.current[0].Context {
		return nil
	}
	affected, outcome, err := s.compareMeanings(draft)
	if err != nil {
		return s.RefuseIncomplete(err)
	}
	if len(outcome.changed) > 0 {
		return s.Refuse(outcome.changed...)
	}
	maps.Copy(s.affected, affected)
	for path, r := range draft.revisions {
		s.files[path] = append(s.files[path], r)
	}
	s.current = draft.after
	return nil
}
