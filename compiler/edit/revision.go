package edit

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"ex/compiler/diag"
	"ex/compiler/source"
)

// A revision is one file's text after one step, with the way back to the text before it.
type revision struct {
	before *source.File
	text   string
	// pieces cover text, in order.
	pieces []piece
}

// A piece is a run of new text. It is either kept from an earlier range, or written in the place of one.
type piece struct {
	start uint32
	origin
}

// An origin is a range of earlier text.
type origin struct {
	from, to uint32
	kept     bool
}

// revise applies the edits with the given indices, which are all for one file, and sets their starts in the new text.
func revise(before *source.File, edits []Edit, indices []int, starts []uint32) (*revision, diag.List) {
	slices.SortStableFunc(indices, func(a, b int) int {
		return cmp.Or(cmp.Compare(edits[a].Span.Start, edits[b].Span.Start), cmp.Compare(edits[a].Span.End, edits[b].Span.End))
	})
	r := &revision{before: before}
	size, pieces := len(before.Text), 1
	for _, index := range indices {
		e := &edits[index]
		size, pieces = size+max(len(e.Text)-int(e.Span.End-e.Span.Start), 0), pieces+2+2*len(e.Kept)
	}
	r.pieces = make([]piece, 0, pieces)
	var text strings.Builder
	text.Grow(size)
	add := func(part string, from origin) {
		if part != "" {
			r.pieces = append(r.pieces, piece{uint32(text.Len()), from})
			text.WriteString(part)
		}
	}
	var previous Edit
	for position, index := range indices {
		e := edits[index]
		if position > 0 && e.Span == previous.Span && e.Text == previous.Text && e.Span.Start < e.Span.End {
			starts[index] = starts[indices[position-1]]
			continue
		}
		if e.Span.Start < previous.Span.End {
			return nil, diag.List{diag.New(OverlappingEdits, e.Span, "two edits change the same code").See(previous.Span, "the other edit is here")}
		}
		add(before.Text[previous.Span.End:e.Span.Start], origin{previous.Span.End, e.Span.Start, true})
		starts[index] = uint32(text.Len())
		written, done := origin{e.Span.Start, e.Span.End, false}, 0
		for _, kept := range e.Kept {
			add(e.Text[done:kept.Start], written)
			add(e.Text[kept.Start:kept.End], origin{kept.From.Start, kept.From.End, true})
			done = kept.End
		}
		add(e.Text[done:], written)
		previous = e
	}
	add(before.Text[previous.Span.End:], origin{previous.Span.End, uint32(len(before.Text)), true})
	r.text = text.String()
	return r, nil
}

// back returns where the byte at offset comes from: one earlier offset if it is kept, or else the range
// that its edit replaced. A nil revision is a file that did not change.
func (r *revision) back(offset uint32) origin {
	if r == nil {
		return origin{offset, offset, true}
	}
	index := sort.Search(len(r.pieces), func(i int) bool { return r.pieces[i].start > offset }) - 1
	if index < 0 {
		return origin{0, uint32(len(r.before.Text)), false}
	}
	p := r.pieces[index]
	if !p.kept {
		return p.origin
	}
	at := min(p.from+offset-p.start, p.to)
	return origin{at, at, true}
}

// A history is the revisions of one file, oldest first.
type history []*revision

func (h history) original() *source.File { return h[0].before }

func (h history) text() string { return h[len(h)-1].text }

// back is like [revision.back], through every step.
func (h history) back(offset uint32) origin {
	at := origin{offset, offset, true}
	for _, r := range slices.Backward(h) {
		first, last := r.back(at.from), r.back(at.to)
		at = origin{min(first.from, last.from), max(first.to, last.to), at.kept && first.kept}
	}
	return at
}
