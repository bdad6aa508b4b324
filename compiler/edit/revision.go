package edit

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/internal/splice"
	"ex/compiler/source"
)

// A revision is one file's text after one step, with the way back to the text before it.
type revision struct {
	// before is empty for a file that the step creates, and has another path for one that it moves.
	before    *source.File
	isCreated bool
	text      splice.Text
	// kept has the earlier place of each part that an edit keeps, by its start and end in text.
	kept map[[2]uint32]source.Span
	// borrowed are the parts that are copies from other files, in order. In text they count as written.
	borrowed []splice.Kept
}

// revise applies the edits with the given indices, which are all for one file, and sets their starts in the new text.
func revise(before *source.File, edits []Edit, indices []int, starts []uint32) (*revision, diag.List) {
	slices.SortStableFunc(indices, func(a, b int) int {
		return cmp.Or(cmp.Compare(edits[a].Span.Start, edits[b].Span.Start), cmp.Compare(edits[a].Span.End, edits[b].Span.End))
	})
	r := &revision{before: before, kept: map[[2]uint32]source.Span{}}
	var previous Edit
	for position, index := range indices {
		e := edits[index]
		if position > 0 && e.Span == previous.Span && e.Text == previous.Text && e.Span.Start < e.Span.End {
			starts[index] = starts[indices[position-1]]
			continue
		}
		if sharesBlankLines(previous, e) {
			e.Span.Start = previous.Span.End
		}
		if e.Span.Start < previous.Span.End {
			return nil, diag.List{diag.New(overlappingEdits, e.Span, "two edits change the same code").See(previous.Span, "the other edit is here")}
		}
		r.text.Copy(before.Text, previous.Span.End, e.Span.Start)
		starts[index] = r.text.Len()
		r.write(e)
		previous = e
	}
	r.text.Copy(before.Text, previous.Span.End, uint32(len(before.Text)))
	return r, nil
}

// sharesBlankLines reports whether two deletions overlap only in the white space between what they delete.
func sharesBlankLines(first, second Edit) bool {
	overlaps := second.Span.Start < first.Span.End && first.Span.End <= second.Span.End
	return overlaps && first.Text == "" && second.Text == "" &&
		strings.TrimSpace(second.Span.File.Text[second.Span.Start:first.Span.End]) == ""
}

// write appends the text of an edit.
func (r *revision) write(e Edit) {
	written := splice.Origin{From: e.Span.Start, To: e.Span.End}
	start := r.text.Len()
	done := 0
	for _, kept := range e.Kept {
		r.text.Append(e.Text[done:kept.Start], written)
		origin := splice.Origin{From: kept.From.Start, To: kept.From.End, Kept: true}
		if kept.From.File.Path != r.before.Path {
			origin = written
			r.borrowed = append(r.borrowed, splice.Kept{From: kept.From, Start: int(start) + kept.Start, End: int(start) + kept.End})
		}
		r.text.Append(e.Text[kept.Start:kept.End], origin)
		r.kept[[2]uint32{start + uint32(kept.Start), start + uint32(kept.End)}] = kept.From
		done = kept.End
	}
	r.text.Append(e.Text[done:], written)
}

// back returns where the byte at offset comes from. A nil revision is a file that did not change.
func (r *revision) back(offset uint32) splice.Origin {
	if r == nil {
		return splice.Origin{From: offset, To: offset, Kept: true}
	}
	return r.text.Back(offset)
}

// trace is like back, but follows a copy into the file that it is from. That is nil for a nil revision.
func (r *revision) trace(offset uint32) (*source.File, splice.Origin) {
	if r == nil {
		return nil, r.back(offset)
	}
	index := sort.Search(len(r.borrowed), func(index int) bool { return r.borrowed[index].End > int(offset) })
	if index == len(r.borrowed) || r.borrowed[index].Start > int(offset) {
		return r.before, r.back(offset)
	}
	part := r.borrowed[index]
	from := min(part.From.Start+offset-uint32(part.Start), part.From.End)
	return part.From.File, splice.Origin{From: from, To: from, Kept: true}
}

// trace returns where a byte of a current file stood when the session began, in whatever file.
func (s *Session) trace(file *source.File, offset uint32) (*source.File, splice.Origin) {
	at := splice.Origin{From: offset, To: offset, Kept: true}
	for _, step := range slices.Backward(s.steps) {
		if file == nil || step[file.Path] == nil {
			continue
		}
		r := step[file.Path]
		firstFile, first := r.trace(at.From)
		lastFile, last := r.trace(at.To)
		if firstFile.Path != lastFile.Path {
			firstFile, first, last = r.before, r.back(at.From), r.back(at.To)
		}
		file = firstFile
		at = splice.Origin{From: min(first.From, last.From), To: max(first.To, last.To), Kept: at.Kept && first.Kept}
	}
	return file, at
}

// A history is the revisions of one file, oldest first, under whatever paths.
type history []*revision

func (h history) original() *source.File { return h[0].before }

func (h history) text() string { return h[len(h)-1].text.String() }

// back is like [revision.back], through every step.
func (h history) back(offset uint32) splice.Origin {
	at := splice.Origin{From: offset, To: offset, Kept: true}
	for _, r := range slices.Backward(h) {
		first, last := r.back(at.From), r.back(at.To)
		at = splice.Origin{From: min(first.From, last.From), To: max(first.To, last.To), Kept: at.Kept && first.Kept}
	}
	return at
}
