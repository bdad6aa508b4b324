package catalog

import (
	"cmp"

	"ex/compiler/model"
	"ex/compiler/syntax"
)

// MaxUses is how many users of one item are listed.
const MaxUses = 40

// A Use is a place at which an item is used.
type Use struct {
	File *File
	// User is the declaration around the place, if that is documented.
	User  *Item
	Token syntax.TokenID
	Role  model.Role
}

// findUses notes, for each documented item, the documented declarations and the other files that use it.
func (c *Catalog) findUses() {
	var files []*File
	for _, m := range c.Modules {
		files = append(files, m.Files...)
	}
	// A user counts once: a declaration's uses are adjacent, and the rest of a file counts as one user.
	type tally struct{ lastUser, lastFile int32 }
	tallies := make([]tally, len(c.numbered))
	for fileIndex, file := range files {
		var open []*Item
		waiting, fileNumber := file.items, int32(fileIndex+1)
		for _, ref := range file.Refs {
			if ref.target < 0 || ref.Role == model.Mention || (ref.Role == model.Definition) != (c.definitions[ref.target].Kind == model.Namespace) {
				continue
			}
			item := c.numbered[ref.target].shownAs
			if item.Page == nil {
				continue
			}
			if item.Kind == model.Namespace {
				ties := item.tie()
				ties.openings = append(ties.openings, Use{File: file, Token: ref.Token})
				continue
			}
			for ; len(waiting) > 0 && waiting[0].first <= ref.Token; waiting = waiting[1:] {
				// A component's props share its node, and a payload is part of its case.
				if inner := waiting[0]; inner.parent == nil || inner.parent.Kind != model.Component && inner.parent.Kind != model.Case {
					open = append(open, inner)
				}
			}
			for len(open) > 0 && open[len(open)-1].last < ref.Token {
				open = open[:len(open)-1]
			}
			use := Use{File: file, Token: ref.Token, Role: ref.Role}
			if len(open) > 0 {
				user := open[len(open)-1].shownAs
				if user.liesIn(item) || item.Container == user && user.Kind == model.Component {
					continue
				}
				if user.Page != nil && user.Kind != model.Namespace {
					use.User = user
				}
			}
			switch seen := &tallies[item.index]; {
			case use.User != nil && seen.lastUser != use.User.index:
				seen.lastUser = use.User.index
			case use.User == nil && seen.lastFile != fileNumber:
				seen.lastFile = fileNumber
			default:
				continue
			}
			if item.UseCount++; item.UseCount <= MaxUses {
				item.Uses = append(item.Uses, use)
			}
		}
	}
}

// liesIn reports whether i is outer, one of its members, or a member of one of those.
func (i *Item) liesIn(outer *Item) bool {
	for depth := 0; i != nil && depth < 3; depth++ {
		if i == outer {
			return true
		}
		i = cmp.Or(i.Container, i.parent)
	}
	return false
}
