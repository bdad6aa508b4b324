package autofix

import (
	"slices"
	"sort"

	"ex/compiler/source"
)

// claims are the edits that are taken, by the path of their file and in order of place.
type claims map[string][]source.Edit

// An identity tells edits apart. Two fixes can have an edit in common, such as one that adds an import.
type identity struct {
	path, text string
	start, end uint32
}

func identityOf(e source.Edit) identity {
	return identity{e.Span.File.Path, e.Text, e.Span.Start, e.Span.End}
}

// claim takes the edits of one fix, unless one of them collides with a different one that is taken.
func (c claims) claim(edits []source.Edit) bool {
	if slices.ContainsFunc(edits, c.collides) {
		return false
	}
	for _, e := range edits {
		taken := c[e.Span.File.Path]
		at := sort.Search(len(taken), func(index int) bool { return taken[index].Span.Compare(e.Span) > 0 })
		c[e.Span.File.Path] = slices.Insert(taken, at, e)
	}
	return true
}

// firstReaching returns the index of the first edit of e's file that does not lie wholly before e.
func (c claims) firstReaching(e source.Edit) int {
	taken := c[e.Span.File.Path]
	return sort.Search(len(taken), func(index int) bool {
		return taken[index].Span.End > e.Span.Start || taken[index].Span.Start >= e.Span.Start
	})
}

// collides reports whether e shares a byte with a different edit, or starts where one does, so that their order would matter.
func (c claims) collides(e source.Edit) bool {
	rest := c[e.Span.File.Path][c.firstReaching(e):]
	if len(rest) == 0 || identityOf(rest[0]) == identityOf(e) {
		return false
	}
	return rest[0].Span.Start < e.Span.End || rest[0].Span.Start == e.Span.Start
}
