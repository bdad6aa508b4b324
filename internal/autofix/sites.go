package autofix

import (
	"slices"
	"sort"

	"ex/compiler/diag"
	"ex/compiler/source"
	"ex/internal/report"
)

// A kind is the findings with one code in one file.
type kind struct {
	path string
	code diag.Code
}

func kindOf(d diag.Diagnostic) kind {
	if d.Span.File == nil {
		return kind{code: d.Code}
	}
	return kind{d.Span.File.Path, d.Code}
}

// A site is the place of a finding whose fix has been written, in the file's current text.
//
// Sites tell a fix that makes progress from one that would go on for ever. Unwrapping `same(same(1))` leaves one finding
// where there were two, and splitting `!(a && b && c)` leaves a shorter one. Turning `h(1)` into `h(1 + 1)` does neither,
// so that fix is futile.
type site struct {
	kind
	start, end uint32
	// before is what it had of its kind before the fix.
	before extent
}

// An extent is how many findings there are, and how many bytes they cover together.
type extent struct{ count, size int }

func extentOf(spans []source.Span) extent {
	all := extent{count: len(spans)}
	for _, span := range spans {
		all.size += int(span.End - span.Start)
	}
	return all
}

func (e extent) isLessThan(other extent) bool {
	return e.count < other.count || e.count == other.count && e.size < other.size
}

// A census has the places of one pass's findings, in order.
type census map[kind][]source.Span

func censusOf(findings []report.Finding) census {
	c := census{}
	for _, finding := range findings {
		k := kindOf(finding.Diagnostic)
		c[k] = append(c[k], finding.Span)
	}
	for _, spans := range c {
		slices.SortFunc(spans, source.Span.Compare)
	}
	return c
}

// within returns the findings that start in a site. Its end counts as within, since a site can be empty.
func (c census) within(s site) []source.Span {
	spans := c[s.kind]
	first := sort.Search(len(spans), func(index int) bool { return spans[index].Start >= s.start })
	last := sort.Search(len(spans), func(index int) bool { return spans[index].Start > s.end })
	return spans[first:last]
}

func (c census) siteOf(d diag.Diagnostic) site {
	s := site{kind: kindOf(d), start: d.Span.Start, end: d.Span.End}
	s.before = extentOf(c.within(s))
	return s
}

// A place tells the findings of one pass apart.
type place struct {
	kind
	start uint32
}

func placeOf(d diag.Diagnostic) place { return place{kindOf(d), d.Span.Start} }

// futileAt returns the findings in those sites that have no less than before their fix.
func (c census) futileAt(sites []site) map[place]bool {
	futile := map[place]bool{}
	for _, s := range sites {
		spans := c.within(s)
		if extentOf(spans).isLessThan(s.before) {
			continue
		}
		for _, span := range spans {
			futile[place{s.kind, span.Start}] = true
		}
	}
	return futile
}

// follow moves sites to where some edits put them, and drops those that are deleted.
func follow(sites []site, edits []source.Edit) []site {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b source.Edit) int { return a.Span.Compare(b.Span) })
	byPath := map[string]shifts{}
	for _, e := range edits {
		byPath[e.Span.File.Path] = byPath[e.Span.File.Path].with(e)
	}
	var moved []site
	for _, s := range sites {
		wasEmpty := s.start == s.end
		s.start = byPath[s.path].newStart(s.start)
		s.end = byPath[s.path].newEnd(s.end)
		if wasEmpty || s.start < s.end {
			moved = append(moved, s)
		}
	}
	return moved
}

// A shift is the range of one edit, in the old text and in the new.
type shift struct{ oldStart, oldEnd, newStart, newEnd uint32 }

// shifts are those of one file, in order.
type shifts []shift

func (all shifts) with(e source.Edit) shifts {
	start := all.past(len(all), e.Span.Start)
	return append(all, shift{e.Span.Start, e.Span.End, start, start + uint32(len(e.Text))})
}

// past returns the new offset of a byte that lies after the first count edits, and before the next.
func (all shifts) past(count int, offset uint32) uint32 {
	if count == 0 {
		return offset
	}
	return all[count-1].newEnd + offset - all[count-1].oldEnd
}

// newStart returns where a range starts after the edits. It takes in an edit that covers its start, or is inserted there.
func (all shifts) newStart(offset uint32) uint32 {
	before := sort.Search(len(all), func(index int) bool { return all[index].oldEnd > offset || all[index].oldStart == offset })
	if before < len(all) && all[before].oldStart <= offset {
		return all[before].newStart
	}
	return all.past(before, offset)
}

// newEnd is like newStart, for the end of a range.
func (all shifts) newEnd(offset uint32) uint32 {
	before := sort.Search(len(all), func(index int) bool { return all[index].oldEnd > offset })
	if before < len(all) && all[before].oldStart < offset {
		return all[before].newEnd
	}
	return all.past(before, offset)
}
